"""All that is known of a problem, and where each part of it came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict, cast

from gridhop.problems.files import File, Files
from gridhop.problems.scoring import Scoring
from gridhop.problems.tests import Test
from gridhop.programs.running.run import Limits
from gridhop.programs.source.source import FileNames

if TYPE_CHECKING:
    from gridhop.formats.model import Format

# Users choose among the first three. Some judges' own checkers need the others.
Mode = Literal[
    "lines",
    "words",
    "exact",
    "exact lines",
    "exact lines, then empty ones",
    "exact lines, then blanks",
    "words by line",
]
Role = Literal["source", "reference", "generator", "validator", "checker", "interactor"]
Convention = Literal["testlib", "icpc", "lemon", "hustoj", "cms", "syzoj", "qduoj", "uoj", "hydro"]


class Tolerance(NamedTuple):
    """A number may differ by either of these."""

    absolute: float
    relative: float


class Helper(NamedTuple):
    """A checker, an interactor, or the solution that gives a package its answers."""

    path: Path  # For one from a package, this only names it.
    convention: Convention = "testlib"
    # One from a package is among these, with all that it needs. They are by their paths from it.
    files: Files | None = None


class Unmet(NamedTuple):
    """A rule that gridhop cannot honour. It stops the run, unless a later setting replaces it."""

    place: str
    message: str
    replaced_by: Sequence[str] = ()


class Settings(TypedDict, total=False):
    """What one place says of a problem. The keys are fields of `Problem`."""

    tests: Sequence[Test]
    scoring: Scoring
    seconds: float
    memory_mib: int
    compare: Mode
    tolerance: Tolerance | None
    ignores_case: bool
    allows_an_error: bool
    has_several_answers: bool
    checker: Helper | None
    interactor: Helper
    main_solution: Helper | None
    convention: Convention
    helper_arguments: Sequence[str]
    full_marks: float | None
    testlib: File
    reads: Sequence[str]
    writes: Sequence[str]
    format: "Format"


class Reading(NamedTuple):
    """All that a reader has made of a folder, a package or a statement."""

    origin: str
    settings: Settings
    own_settings: Mapping[Test, Settings] = {}  # For some tests, these beat the others.
    unmet: Sequence[Unmet] = ()
    unused: Sequence[tuple[str, str]] = ()  # Each is a place, and why it was not used.


@dataclass(frozen=True)
class Problem:
    tests: Sequence[Test] = ()
    scoring: Scoring | None = None
    tests_may_be_pasted: bool = True  # Those that a package gives points are a judge's own.
    seconds: float = Limits.seconds
    memory_mib: int = Limits.memory_mib
    compare: Mode = "lines"
    tolerance: Tolerance | None = None
    ignores_case: bool = False
    allows_an_error: bool = False  # Its statement says so, but not how large.
    has_several_answers: bool = False
    checker: Helper | None = None
    interactor: Helper | None = None
    helper_arguments: Sequence[str] = ()  # These follow the usual ones.
    full_marks: float | None = None  # A helper's points are out of these. With 0, it may give none.
    main_solution: Helper | None = None  # It answers the tests that have no answer.
    convention: Convention | None = None  # The package calls its own helper so.
    testlib: File | None = None  # This is a copy of testlib.h that came with the tests.
    reads: Sequence[str] = ()  # A solution's input is in a file with one of these names.
    writes: Sequence[str] = ()
    files_are_a_rule: bool = False  # Then the source gets no input or output but these.
    format: "Format | None" = None
    # For each field above that is not a default, this is the option or the file that gave it.
    origins: Mapping[str, str] = field(default_factory=dict)
    own_settings: Mapping[Test, Settings] = field(default_factory=dict)
    unmet: Sequence[Unmet] = ()
    unused: Sequence[tuple[str, str]] = ()

    @staticmethod
    def of(readings: Iterable[Reading]) -> "Problem":
        return reduce(Problem.with_reading, readings, Problem())

    def not_using(self, place: str, why: str) -> "Problem":
        return replace(self, unused=[*self.unused, (place, why)])

    def with_settings(self, origin: str, settings: Settings) -> "Problem":
        """These settings beat all that came before."""
        return replace(
            self,
            **settings,
            origins={**self.origins, **dict.fromkeys(settings, origin)},
            own_settings={test: _without(own, settings) for test, own in self.own_settings.items()},
            unmet=[rule for rule in self.unmet if settings.keys().isdisjoint(rule.replaced_by)],
        )

    def with_reading(self, reading: Reading) -> "Problem":
        problem = self.with_settings(reading.origin, reading.settings)
        return replace(
            problem,
            tests_may_be_pasted=not problem.scoring,
            own_settings={**problem.own_settings, **reading.own_settings},
            unmet=[*problem.unmet, *reading.unmet],
            unused=[*problem.unused, *reading.unused],
        )

    def for_test(self, test: Test) -> "Problem":
        return replace(self, **self.own_settings.get(test, {}))

    def with_loosest_limits(self) -> "Problem":
        """A new input belongs to no test, so it gets the most that any of them does."""
        each = [self.for_test(test) for test in self.tests] or [self]
        seconds, mib = max(one.seconds for one in each), max(one.memory_mib for one in each)
        return replace(self, seconds=seconds, memory_mib=mib, own_settings={})

    @property
    def limits(self) -> Limits:
        return Limits(self.seconds, self.memory_mib)

    @property
    def file_names(self) -> FileNames:
        return FileNames(self.reads, self.writes)

    @property
    def helpers(self) -> dict[Role, Helper]:
        roles: dict[Role, Helper | None] = {
            "checker": self.checker,
            "interactor": self.interactor,
            "reference": self.main_solution,
        }
        return {role: helper for role, helper in roles.items() if helper}

    @property
    def programs(self) -> dict[Role, Path]:
        """Return the problem's own programs, which are built beside the solutions."""
        return {role: helper.path for role, helper in self.helpers.items()}

    @property
    def names_its_comparison(self) -> bool:
        return "compare" in self.origins


def _without(settings: Settings, others: Settings) -> Settings:
    return cast(Settings, {key: value for key, value in settings.items() if key not in others})
