"""What every kind of judge offers, and what it says of one input."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple, Protocol

from gridhop.i18n import N_, tr
from gridhop.judging.cases import TestCase
from gridhop.programs.failure import Failure, confirm


class Checked(NamedTuple):
    """Says whether one output is right."""

    failure: Failure | None = None
    share: float = 0  # A failure may still earn this share of full marks.
    blanks_differ: bool = False  # They differ only at the ends of lines, and that was forgiven.


OutputCheck = Callable[[str, str, str], Checked]  # Takes the input, the answer and the output.


@dataclass(frozen=True)
class Comparison:
    """Says what happened on one input. If all went well, it holds no text."""

    input_bytes: int
    failure: Failure | None = None
    is_compared: bool = True  # Otherwise the reference gave no answer that can be trusted.
    ruled_out: Failure | None = None  # This is how the reference gave out, if it did.
    is_silent: bool = False  # The reference has printed nothing so far, on any input.
    postponed: Failure | None = None  # Other inputs must first show whether this one counts.
    seconds: float = 0
    memory_mib: float = 0
    share: float = 0  # A failure may still earn this share of full marks.
    reference_seconds: float = 0
    blanks_differ: bool = False
    lacks_checker: bool = False  # An interactor has written a file, which nothing has judged.


class Judge(Protocol):
    def compare(
        self,
        input: str,
        timeout: float = inf,
        reference_timeout: float = inf,
        answer: str | None = None,
    ) -> Comparison:
        """Each program has the full time limit, unless its timeout is shorter.

        The reference is left out if its timeout is 0.
        """

    def confirm(self, failure: Failure, answer: str | None = None) -> Failure | None:
        """Return the failure of a second run under the full limits, unless that run passes."""


def compare_on_test(judge: Judge, case: TestCase) -> Comparison:
    """A line end that gridhop added must not fail a program."""
    comparison = judge.compare(case.input, answer=case.answer)
    if comparison.failure and case.as_saved:
        as_saved = compare_on_test(judge, case.as_saved)
        return comparison if as_saved.failure else as_saved
    return comparison


def notes_on_test(judge: Judge, case: TestCase) -> list[str]:
    """Say where a failing input came from, and whether it fails only for want of a line end."""
    notes = [tr("This input is {file}, as it was given.", file=case.file)]
    if case.input and not case.input.endswith("\n"):
        ended = judge.compare(case.input + "\n", answer=case.answer)
        if ended.is_compared and not ended.failure:
            message = N_("Its last line has no line end. With one, the program passes.")
            notes.append(tr(message))
    return notes


def confirmed(compare: Callable[[], Comparison], failure: Failure) -> Failure | None:
    again = confirm(
        compare,
        fails=lambda run: run.failure and run.failure.culprit == failure.culprit,
        is_slow=lambda _: failure.verdict == "TLE",
    )
    return again.failure if again else None
