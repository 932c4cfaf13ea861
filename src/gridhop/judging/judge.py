"""What every kind of judge offers, and how any of them is asked about a test."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.judging.failure import Failure, FromTest, confirm
from gridhop.judging.judgement import Cost, Doubt, Failed, Judgement, Passed, failure_in
from gridhop.problems.problem import Problem
from gridhop.problems.tests import Contents, Test, as_meant, as_saved
from gridhop.programs.running.run import Outcome
from gridhop.text import decoded

_PASSES_WITH_LINE_END = N_("Its last line has no line end. With one, the program passes.")
_NOT_UTF_8 = N_("The input is not in UTF-8, and the program got its bytes as they are.")
_SHOWN_BYTES = 1 << 20


class Checked(NamedTuple):
    """Says whether one output is right."""

    failure: Failure | None = None
    share: float = 0  # A failure may still earn this share of full marks.
    blanks_differ: bool = False  # They differ only at the ends of lines, and that was forgiven.
    doubt: Doubt | None = None  # With this, the failure may be none.

    @property
    def sure_failure(self) -> Failure | None:
        return None if self.doubt else self.failure


# Takes the input, the answer and the output.
OutputCheck = Callable[[bytes, bytes, bytes], Checked]


class Question(NamedTuple):
    input: bytes
    timeout: float  # Each program has the full time limit, unless its timeout is shorter.
    reference_timeout: float  # If it is 0, the reference is left out.
    answer: bytes | None
    is_final: bool  # Then each run is just as a judge's would be, and waits for no other input.


class Judge(ABC):
    @abstractmethod
    def judged(self, question: Question) -> Judgement: ...

    def compare(
        self,
        input: bytes,
        timeout: float = inf,
        reference_timeout: float = inf,
        answer: bytes | None = None,
        *,
        is_final: bool = False,
    ) -> Judgement:
        return self.judged(Question(input, timeout, reference_timeout, answer, is_final))

    def pass_on(self, input: bytes, timeout: float) -> Passed | None:
        """Return a pass that needs no more thought. Anything else is for `judged` to say."""
        return None

    def confirm(self, failure: Failure, answer: bytes | None = None) -> Failure | None:
        """Return the failure of a second run under the full limits, unless that run passes."""
        return confirm(
            lambda: failure_in(self.compare(failure.input, answer=answer, is_final=True)),
            fails=lambda other: other and other.culprit == failure.culprit,
            is_slow=lambda _: failure.verdict == "TLE",
        )


def cost_of(input: bytes, run: Outcome) -> Cost:
    return Cost(len(input), run.seconds, run.memory_mib)


def contents_of(test: Test, problem: Problem) -> list[Contents]:
    """Return the test as it is to be run, and then as it was saved, if that differs."""
    saved = as_saved(test)
    if saved.answer is None:
        return [as_meant(saved)]
    if problem.compare == "exact" or not problem.tests_may_be_pasted:
        return [saved]
    meant = as_meant(saved)
    return [saved] if meant == saved else [meant, saved]


def judged_on_test(judge: Judge, versions: list[Contents]) -> Judgement:
    """What gridhop has put right in a pasted sample must not fail a program."""
    judgements = (judge.compare(input, answer=answer) for input, answer in versions)
    first = next(judgements)
    if not isinstance(first, Failed):
        return first
    return next((other for other in judgements if not isinstance(other, Failed)), first)


def traced_to_test(failure: Failure, test: Test, contents: Contents, judge: Judge) -> Failure:
    """Say where a failing input came from, and what is odd about the way it was saved."""
    input, answer = contents
    if input and not input.endswith(b"\n"):
        with_line_end = judge.compare(input + b"\n", answer=answer)
        if isinstance(with_line_end, Passed):
            failure = failure.noting(tr(_PASSES_WITH_LINE_END))
    if len(input) <= _SHOWN_BYTES and decoded(input).is_guessed:
        failure = failure.noting(tr(_NOT_UTF_8))
    return replace(failure, origin=FromTest(test.input.place))


def against_its_answer(references: Failure, test: Test) -> Failure:
    if not references.is_a_difference:
        return references
    note = tr("Its output is not the answer that lies beside {file}.", file=test.input.place)
    return replace(references, notes=[note, *references.notes])
