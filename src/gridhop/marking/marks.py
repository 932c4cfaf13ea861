"""How one program did on a set of tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gridhop.programs.failure import Failure
from gridhop.programs.source import CompileError
from gridhop.programs.verdicts import Verdict


class CaseResult(NamedTuple):
    name: str
    verdict: Verdict
    seconds: float
    memory_mib: float
    share: float  # It earns this share of the test's marks.


@dataclass(frozen=True)
class Mark:
    file: Path
    results: Sequence[CaseResult] = ()
    failure: Failure | None = None  # This is its smallest failing test, or one from `stress`.
    is_from_stress: bool = False
    compile_error: CompileError | None = None
    error: str | None = None  # This says why it could not be marked.
    notes: Sequence[str] = ()  # These are on how it was built, and on the files that it uses.
    warnings: Sequence[str] = ()

    @property
    def verdict(self) -> Verdict | None:
        return None if self.error else self.failure.verdict if self.failure else "AC"

    @property
    def passed(self) -> int:
        return sum(result.verdict == "AC" for result in self.results)

    @property
    def score(self) -> float | None:
        """Each test counts equally, out of 100."""
        if self.error:
            return None
        score = round(
            100 * sum(result.share for result in self.results) / (len(self.results) or 1), 2
        )
        return int(score) if score == int(score) else score
