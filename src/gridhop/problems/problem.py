"""All that is known of a problem, and where each part of it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypedDict

from gridhop.problems.tests import Test
from gridhop.programs.failure import Role
from gridhop.programs.named_files import FileNames
from gridhop.programs.run import Limits

if TYPE_CHECKING:
    from gridhop.formats.model import Format

Mode = Literal["lines", "words", "exact"]


class Settings(TypedDict, total=False):
    """What one place says of a problem. The keys are fields of `Problem`."""

    tests: Sequence[Test]
    seconds: float
    memory_mib: int
    compare: Mode
    tolerance: float
    ignores_case: bool
    checker: Path
    interactor: Path
    reads: Sequence[str]
    writes: Sequence[str]
    format: "Format"


@dataclass(frozen=True)
class Problem:
    tests: Sequence[Test] = ()
    seconds: float = Limits.seconds
    memory_mib: int = Limits.memory_mib
    compare: Mode = "lines"
    tolerance: float | None = None
    ignores_case: bool = False
    checker: Path | None = None
    interactor: Path | None = None
    reads: Sequence[str] = ()  # A solution's input is in a file with one of these names.
    writes: Sequence[str] = ()
    format: "Format | None" = None
    # For each field that is not a default, this is the option or the file that gave it.
    origins: Mapping[str, str] = field(default_factory=dict)

    def with_settings(self, origin: str, settings: Settings) -> "Problem":
        """These settings beat all that came before."""
        origins = {**self.origins, **dict.fromkeys(settings, origin)}
        return replace(self, **settings, origins=origins)

    @property
    def limits(self) -> Limits:
        return Limits(self.seconds, self.memory_mib)

    @property
    def file_names(self) -> FileNames:
        return FileNames(self.reads, self.writes)

    @property
    def programs(self) -> dict[Role, Path]:
        """Return the problem's own programs, which are built beside the solutions."""
        roles: dict[Role, Path | None] = {"checker": self.checker, "interactor": self.interactor}
        return {role: path for role, path in roles.items() if path}
