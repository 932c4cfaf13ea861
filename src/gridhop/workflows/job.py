"""All that the user has asked for, apart from how it is to be reported."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.problems.choices import Choices, problem_of
from gridhop.problems.files import ProblemError
from gridhop.problems.ownership import without_other_problems, without_own_output
from gridhop.problems.problem import Problem, Reading, Role
from gridhop.programs.running.timing import Stopwatch
from gridhop.programs.source.source import BuildSettings

_NEEDS_NO_REFERENCE = N_(
    "an interactor needs no reference; leave that out, or in stress add --no-reference"
)


@dataclass(frozen=True)
class Job:
    sources: Sequence[Path]  # Each is a file, or for a class it may be a folder.
    # These are the reference, the generator and the validator. A format is among the choices.
    helpers: Mapping[Role, Path] = field(default_factory=dict)
    choices: Choices = field(default_factory=Choices)
    building: BuildSettings = field(default_factory=BuildSettings)
    seed: int = 1
    seconds: float | None = None  # A search takes so long.
    arguments: Sequence[str] | None = None  # These are for the generator.
    trusts_reference: bool = False  # A judge has accepted it, so it is not checked.
    stopwatch: Stopwatch = field(default_factory=Stopwatch)

    @property
    def draws_inputs(self) -> bool:
        return bool(self.choices.format or "generator" in self.helpers)

    @property
    def own_files(self) -> list[Path]:
        """Return the coach's programs and format, which may lie among the students' files."""
        named = self.choices.format, self.choices.checker, self.choices.interactor
        return [*self.helpers.values(), *filter(None, named)]

    @property
    def files_with_no_row(self) -> list[Path]:
        """The reference is not among these, since it may be the best student's program."""
        return [path for path in self.own_files if path != self.helpers.get("reference")]

    def problem(
        self, readings: Sequence[Reading], sources: Sequence[Path], *, is_class: bool
    ) -> Problem:
        """Raises ProblemError."""
        problem = problem_of(self.choices, readings)
        if problem.interactor and "reference" in self.helpers:
            raise ProblemError(tr(_NEEDS_NO_REFERENCE))
        if "reference" in self.helpers:
            problem = replace(problem, main_solution=None)
        helpers = [*self.own_files, *problem.programs.values()]
        if not is_class:
            problem = without_other_problems(problem, sources[0], helpers)
        problem = without_own_output(problem, sources)
        used = set(map(str, [*sources, *helpers]))
        return replace(problem, unused=[(at, why) for at, why in problem.unused if at not in used])
