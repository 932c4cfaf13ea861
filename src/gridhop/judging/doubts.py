"""Failures that may be no mistake: why gridhop cannot tell, and what would settle each."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf

from gridhop.i18n import N_, tr
from gridhop.judging.failure import Failure
from gridhop.judging.judge import Checked, Judge, OutputCheck, Question
from gridhop.judging.judgement import Doubt, Failed, Judgement, Passed, Undecided
from gridhop.judging.outputs import TextCheck
from gridhop.problems.problem import Tolerance

_WHAT_TO_ADD: dict[Doubt, str] = {
    "only rounding differs": N_(
        "the outputs differ only in how real numbers are written or rounded, so gridhop cannot "
        "tell; add --tolerance 1e-6 if the judge allows an error, or --compare lines if it does not"
    ),
    "an error is allowed": N_(
        "the statement speaks of an error in the answer, but gridhop cannot tell how large it may "
        "be; add --tolerance, or --compare lines if the answer must be exact"
    ),
    "several answers are right": N_(
        "the statement allows several answers, so gridhop cannot tell whether a different output "
        "is wrong; it found no crash and no exceeded limit. Add --checker FILE, with a program "
        "that is given the files of the input, the output and the answer, and exits with 0 to "
        "accept the output or with 1 to reject it. If only one answer is right, add --compare lines"
    ),
    "a check speaks against the reference": N_(
        "the outputs differ, but a check speaks against the reference there, so gridhop cannot "
        "tell which is wrong; mend the reference, or add --trust-reference if a judge accepted it"
    ),
    "the reference has never run cleanly": N_(
        "the outputs differ, but the reference has not run cleanly on any input, so gridhop cannot "
        "tell which is wrong; try smaller inputs, or add --trust-reference if a judge accepted it"
    ),
    "the generator overflowed": N_(
        "the program fails only on inputs that the generator overflowed to make, so they may be "
        "invalid; mend the generator, or add a --validator that checks them"
    ),
    "the checker has accepted nothing": N_(
        "the checker has accepted nothing, not even the answer, so it has proved nothing; "
        "if it is called in another way, add --checker-type. {said}"
    ),
}
_ROUNDING = Tolerance(1e-6, 1e-6)
_FRACTION = re.compile(rb"(?<!\S)[+-]?\d*\.\d*(?:[eE][+-]?\d+)?(?!\S)")
_WHOLE_ANSWERS = 100


def what_to_add(undecided: Undecided) -> str:
    said = undecided.failure.notes[:1] if undecided.failure else ()
    return tr(_WHAT_TO_ADD[undecided.doubt], said=" ".join("".join(said).split()))


class SeenAnswers:
    """Learns whether any right answer has a real number. Whole numbers must be exact."""

    def __init__(self) -> None:
        self.have_a_fraction = False
        self._count = 0

    def note(self, answer: bytes) -> None:
        self._count += 1
        if not self.have_a_fraction and b"." in answer and _FRACTION.search(answer):
            self.have_a_fraction = True

    @property
    def are_surely_whole(self) -> bool:
        """`cout` prints the double 1.0 as 1, so a few whole answers prove nothing."""
        return not self.have_a_fraction and self._count >= _WHOLE_ANSWERS


def doubting_rounding(check: TextCheck, answers: SeenAnswers) -> OutputCheck:
    lenient = replace(check, tolerance=_ROUNDING, is_for_reals_only=True)
    doubting = _doubting(check, lenient, "only rounding differs")

    def noting_the_answer(input: bytes, expected: bytes, actual: bytes) -> Checked:
        answers.note(expected)
        return (check if answers.are_surely_whole else doubting)(input, expected, actual)

    return noting_the_answer


def doubting_numbers(check: TextCheck) -> OutputCheck:
    return _doubting(check, replace(check, tolerance=Tolerance(inf, 0)), "an error is allowed")


def doubting_every_difference(check: TextCheck) -> OutputCheck:
    return _doubting(check, lambda *_: Checked(), "several answers are right")


def _doubting(check: OutputCheck, lenient: OutputCheck, doubt: Doubt) -> OutputCheck:
    def doubting(input: bytes, expected: bytes, actual: bytes) -> Checked:
        checked = check(input, expected, actual)
        if not checked.failure:
            return checked
        beyond_doubt = lenient(input, expected, actual)
        return beyond_doubt if beyond_doubt.failure else checked._replace(doubt=doubt)

    return doubting


@dataclass(frozen=True)
class InputDoubtingJudge(Judge):
    """An input that the generator overflowed to make may be invalid, and so proves nothing."""

    judge: Judge
    note_on_overflow: Callable[[bytes], str | None]

    def judged(self, question: Question) -> Judgement:
        judgement = self.judge.judged(question)
        if not (isinstance(judgement, Failed) and (note := self.note_on_overflow(question.input))):
            return judgement
        failure = judgement.failure.noting(note)
        if not failure.is_the_sources:
            return replace(judgement, failure=failure)
        return Undecided(judgement.cost, "the generator overflowed", failure)

    def pass_on(self, input: bytes, timeout: float) -> Passed | None:
        return self.judge.pass_on(input, timeout)

    def confirm(self, failure: Failure, answer: bytes | None = None) -> Failure | None:
        again = self.judge.confirm(failure, answer)
        note = self.note_on_overflow(failure.input)
        return again.noting(note) if again and note else again
