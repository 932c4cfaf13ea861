"""How one program did on a problem's tests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridhop.programs.failure import Failure
from gridhop.programs.source import CompileError
from gridhop.programs.verdicts import Verdict


class Row(NamedTuple):
    """How it did on one test."""

    name: str
    verdict: Verdict
    seconds: float
    memory_mib: float
    share: float  # It earns this share of the test's marks.


@dataclass(frozen=True)
class Scorecard:
    verdict: Verdict
    rows: Sequence[Row] = ()
    # This gives its smallest failing test, which it reads again, or a failure from `stress`.
    failure: Callable[[], Failure] | None = None
    compile_error: CompileError | None = None
    notes: Sequence[str] = ()  # These are on how it was built, and on the files that it uses.
    warnings: Sequence[str] = ()

    @property
    def passed(self) -> int:
        return sum(row.verdict == "AC" for row in self.rows)

    @property
    def fails_only_under_stress(self) -> bool:
        return self.verdict != "AC" and 0 < self.passed == len(self.rows)

    @property
    def score(self) -> float:
        """Each test counts equally, out of 100."""
        score = round(100 * sum(row.share for row in self.rows) / (len(self.rows) or 1), 2)
        return int(score) if score == int(score) else score
