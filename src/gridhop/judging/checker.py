"""Ask the user's checker, which is called as testlib's are and ends as they do."""

import re
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.judging.judge import Checked
from gridhop.programs.failure import Failure, Role
from gridhop.programs.run import Limits, Outcome
from gridhop.programs.runner import HelperRunner
from gridhop.programs.verdicts import Verdict, has_crashed, how_it_ended, quoted
from gridhop.text import decode

_REJECTIONS: dict[int, Verdict] = {1: "WA", 2: "PE"}
_POINTS_CODE = 7
_POINTS = re.compile(r"(?m)^points ([-+]?[\d.]*\d(?:e[-+]?\d{1,2})?)")
_PARTLY = re.compile(r"(?m)^partially correct \((\d{1,9})\)")


class Score(NamedTuple):
    points: float
    usually_out_of: float  # That is 1 for `points`, and 100 for `partially correct`.


def score_in(outcome: Outcome) -> Score | None:
    if outcome.stopped not in (None, "RE"):
        return None
    if partly := _PARTLY.search(outcome.stderr):  # Its exit code is the score, even 0.
        return Score(int(partly[1]), 100)
    if outcome.code == _POINTS_CODE and (points := _POINTS.search(outcome.stderr)):
        return Score(float(points[1]), 1)
    return None


def ask_checker(
    checker: HelperRunner, limits: Limits, input: bytes, expected: bytes, actual: bytes
) -> Checked:
    def ask(output: bytes) -> Outcome:
        files = {"input": input, "output": output, "answer": expected}
        return checker(b"", limits, list(files), files)

    outcome, full = ask(actual), None
    if score_in(outcome):  # Full marks are what the right answer gets.
        full = score_in(outcome if actual == expected else ask(expected))
    return ruling(outcome, limits, Failure("WA", input, expected, actual, culprit="checker"), full)


def ruling(outcome: Outcome, limits: Limits, about: Failure, full: Score | None = None) -> Checked:
    """Read how a program that is written with testlib ended. `about` has the texts and its role."""

    def failure(verdict: Verdict, notes: list[str], culprit: Role = "source") -> Failure:
        return Failure(verdict, about.input, about.expected, about.actual, notes, culprit=culprit)

    words = (outcome.stderr + decode(outcome.stdout)).strip().splitlines()[:6]
    if score := score_in(outcome):
        most = (
            full.points
            if full and (full.points or full.usually_out_of == 1)
            else score.usually_out_of
        )
        if score.points > most and not full:
            message = N_("It gives {points:g} points, but does not say what full marks are.")
            note = quoted(tr(message, points=score.points), words)
            return Checked(failure("WA", [note], about.culprit))
        if score.points >= most:
            return Checked()
        message = N_("This output gets {points:g} points, where full marks are {most:g}.")
        note = quoted(tr(message, points=score.points, most=most), words)
        return Checked(failure("WA", [note]), share=max(score.points, 0) / most if most > 0 else 0)
    if not outcome.stopped:
        return Checked()
    if outcome.stopped != "RE" or outcome.code not in _REJECTIONS or has_crashed(outcome):
        return Checked(failure(outcome.stopped, how_it_ended(outcome, limits), about.culprit))
    is_checker = about.culprit == "checker"
    sentence = (
        tr("The checker rejects this output.") if is_checker else tr("The interactor rejects it.")
    )
    note = quoted(sentence, words)
    return Checked(failure(_REJECTIONS[outcome.code], [note]))
