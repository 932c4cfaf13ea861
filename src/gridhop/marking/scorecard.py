"""How one program did on a problem's tests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridhop.judging.result import Result
from gridhop.judging.verdicts import Verdict
from gridhop.problems.scoring import Earned


class OnTest(NamedTuple):
    """How it did on one test."""

    name: str
    verdict: Verdict | None  # It is None if gridhop cannot tell.
    seconds: float
    memory_mib: float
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

    @property
    def counted(self) -> list[OnTest]:
        return [row for row in self.rows if row.counts]

    @property
    def passed(self) -> int:
        return sum(row.verdict == "AC" for row in self.counted)
