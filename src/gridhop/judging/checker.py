"""Ask a problem's checker, which must show that it can both reject and accept an output."""

import re
from dataclasses import dataclass, field, replace

from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quoted
from gridhop.judging.conventions import CALLINGS, FULL_MARKS, Ruling, Score, ruling_of, words_of
from gridhop.judging.failure import Failure
from gridhop.judging.judge import Checked
from gridhop.judging.verdicts import how_it_ended
from gridhop.problems.files import ProblemError
from gridhop.problems.problem import Helper, Problem
from gridhop.programs.running.run import Limits, Outcome
from gridhop.programs.running.runner import HelperRunner

# No judge holds a checker to the solution's limits.
HELPER_LIMITS = Limits(seconds=30, memory_mib=2048, output_bytes=64 << 20)
_USUAL_FULL_MARKS = 100
_RUBBISH = b"-987654321 ?#gridhop#? x\n" * 3

_ACCEPTS_ANYTHING = N_(
    "called as {convention} says, this checker accepts an empty output and rubbish too, so it "
    "cannot be trusted; if it follows another convention, add --checker-type with one of: {others}"
)
_SWAPS_ITS_FILES = N_(
    "called as {convention} says, this checker accepts wrong numbers as the output, and rejects "
    "them as the answer, so it takes its files in another order; add --checker-type with one of: "
    "{others}"
)
_OTHER_CONVENTION = N_(
    "It was called as {convention} says. If it follows another convention, add --checker-type."
)
_REJECTS = {
    "checker": N_("The checker rejects this output."),
    "interactor": N_("The interactor rejects it."),
}


@dataclass
class TrackRecord:
    """What a checker has been seen to do, on any test."""

    is_tried: bool = False  # It has been given wrong outputs, and did as it should.
    has_accepted: bool = False


@dataclass(frozen=True)
class Checker:
    helper: Helper
    runner: HelperRunner
    problem: Problem
    record: TrackRecord = field(default_factory=TrackRecord)

    def __call__(self, input: bytes, expected: bytes, actual: bytes) -> Checked:
        # Where the right output is empty, a good checker may read none of it.
        if expected.strip() or actual.strip():
            self.require_trust(input, expected)
        checked = self._checked(input, expected, actual)
        if not checked.failure or checked.share:
            self.record.has_accepted = True
        elif checked.failure.is_the_sources and not self._has_accepted(input, expected):
            return checked._replace(doubt="the checker has accepted nothing")
        return checked

    def require_trust(self, input: bytes, answer: bytes) -> None:
        """Raises ProblemError if the checker accepts anything, or swaps the output and answer."""
        if self.record.is_tried:
            return
        if self._accepts(input, answer, b"") and self._accepts(input, answer, _RUBBISH):
            raise self._distrust(_ACCEPTS_ANYTHING)
        wrong = re.sub(rb"\d+", lambda number: b"7" + number[0][:8], answer)
        if self._accepts(input, answer, wrong) and not self._accepts(input, wrong, answer):
            raise self._distrust(_SWAPS_ITS_FILES)
        self.record.is_tried = True

    def _distrust(self, message: str) -> ProblemError:
        convention = self.helper.convention
        others = ", ".join(name for name in CALLINGS if name not in (convention, "uoj", "hydro"))
        return ProblemError(
            tr(message, convention=convention, others=others), str(self.helper.path)
        )

    def _has_accepted(self, input: bytes, answer: bytes) -> bool:
        if not self.record.has_accepted and self._accepts(input, answer, answer):
            self.record.has_accepted = True
        return self.record.has_accepted

    def _accepts(self, input: bytes, answer: bytes, output: bytes) -> bool:
        return not self._checked(input, answer, output).failure

    def _checked(self, input: bytes, expected: bytes, actual: bytes) -> Checked:
        outcome = self._ask(input, expected, actual)
        ruling = self._ruling(outcome)
        if isinstance(ruling, Score) and self._goes_by_the_answer(ruling):
            own = outcome if actual == expected else self._ask(input, expected, expected)
            ruling = _out_of_the_answers(ruling, self._ruling(own))
        about = Failure("WA", input, expected, actual, culprit="checker")
        return checked_by(self.helper, ruling, outcome, about)

    def _ask(self, input: bytes, answer: bytes, output: bytes) -> Outcome:
        calling = CALLINGS[self.helper.convention]
        texts = {"input": input, "output": output, "answer": answer}
        files = {calling.names.get(name, name): data for name, data in texts.items()}
        stdin = output if calling.output_is_stdin else b""
        arguments = arguments_of(self.helper, self.problem)
        return self.runner(stdin, HELPER_LIMITS, arguments, files | files_for(self.helper))

    def _ruling(self, outcome: Outcome) -> Ruling:
        return helpers_ruling(self.helper, outcome, self.problem)

    def _goes_by_the_answer(self, score: Score) -> bool:
        """Many checkers for Lemon write the test's own marks, whatever they are told."""
        is_told = self.problem.full_marks is not None
        return not score.is_out_of_known or (self.helper.convention == "lemon" and not is_told)


def arguments_of(helper: Helper, problem: Problem) -> list[str]:
    full = f"{_full_marks_to_pass(problem):g}"
    usual = [full if word == FULL_MARKS else word for word in CALLINGS[helper.convention].arguments]
    return [*usual, *problem.helper_arguments]


def files_for(helper: Helper) -> dict[str, bytes]:
    """Return what a helper expects to find in its folder, beside the test."""
    return {"feedback/.kept": b""} if helper.convention == "icpc" else {}


def helpers_ruling(helper: Helper, outcome: Outcome, problem: Problem) -> Ruling:
    """A score is out of the package's full marks, if it gives any."""
    ruling = ruling_of(CALLINGS[helper.convention], outcome, _full_marks_to_pass(problem))
    full = problem.full_marks
    if not isinstance(ruling, Score) or ruling.is_out_of_known or full is None:
        return ruling
    if helper.convention != "icpc" and ruling.out_of == 100:  # `partially correct` is a percentage.
        return Score(ruling.points, 100)
    return Score(ruling.points, full)


def checked_by(helper: Helper, ruling: Ruling, outcome: Outcome, about: Failure) -> Checked:
    """`about` has the texts, and the helper's role as its culprit."""
    words = words_of(CALLINGS[helper.convention], outcome)
    if ruling == "AC":
        return Checked()
    if ruling is None:
        seen = how_it_ended(outcome, HELPER_LIMITS) or [
            quoted(tr("It gave no result that gridhop can read."), words)
        ]
        notes = [*seen, tr(_OTHER_CONVENTION, convention=helper.convention)]
        return Checked(replace(about, verdict=outcome.stopped or "RE", notes=notes))
    if isinstance(ruling, Score):
        return _scored(ruling, words, about)
    note = quoted(tr(_REJECTS[about.culprit]), words)
    return Checked(replace(about, verdict=ruling, notes=[note], culprit="source"))


def _scored(score: Score, words: list[str], about: Failure) -> Checked:
    points, most, is_known = score
    if points > most and not is_known:
        message = N_("It gives {points:g} points, but does not say what full marks are.")
        return Checked(about.noting(quoted(tr(message, points=points), words)))
    if points >= most:
        return Checked()
    message = N_("This output gets {points:g} points, where full marks are {most:g}.")
    note = quoted(tr(message, points=points, most=most), words)
    share = max(points, 0) / most if most > 0 else 0
    return Checked(replace(about, notes=[note], culprit="source"), share)


def _out_of_the_answers(score: Score, answers: Ruling) -> Score:
    """Where nothing gives full marks, they are what the right answer gets."""
    if isinstance(answers, Score) and answers.points > 0:
        return Score(score.points, answers.points)
    return score


def _full_marks_to_pass(problem: Problem) -> float:
    return _USUAL_FULL_MARKS if problem.full_marks is None else problem.full_marks
