"""How one program did on a problem's tests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

from gridhop.judging.failure import Failure
from gridhop.judging.result import Result, SourceFailed
from gridhop.judging.verdicts import Verdict
from gridhop.problems.scoring import Earned


class OnTest(NamedTuple):
    """How it did on one test."""

    name: str
    verdict: Verdict | Literal["skipped"] | None  # It is None if gridhop cannot tell.
    seconds: float = 0
    memory_mib: float = 0
    share: float = 0  # It earns this share of the test's marks.
    counts: bool = True  # An input with no answer does not.
    unjudged_output: bytes | None = None


@dataclass(frozen=True)
class Scorecard:
    verdict: Verdict | None
    result: Callable[[], Result]  # This reads the failing test again, since a class has many.
    rows: Sequence[OnTest] = ()
    doubt: str | None = None  # This says why it has no verdict or no score.
    notes: Sequence[str] = ()  # These are on how it was built, and on the files that it uses.
    warnings: Sequence[str] = ()
    fails_only_under_stress: bool = False
    score: float | None = None  # It has none if gridhop cannot tell about some test.
    subtasks: Sequence[Earned] = ()
    first_failure: Callable[[], Failure] | None = None  # The result has the smallest.
    caught_by: Sequence[str] = ()  # It passes every test, but fails these new ones.

    @property
    def counted(self) -> list[OnTest]:
        return [row for row in self.rows if row.counts]

    @property
    def passed(self) -> int:
        return sum(row.verdict == "AC" for row in self.counted)

    @property
    def first_failing_test(self) -> OnTest | None:
        return next((row for row in self.rows if row.verdict not in ("AC", "skipped", None)), None)

    def failing_under_stress(self, failure: Failure) -> "Scorecard":
        return replace(
            self,
            verdict=failure.verdict,
            doubt=None,
            result=partial(SourceFailed, failure),
            first_failure=lambda: failure,
            fails_only_under_stress=True,
        )
