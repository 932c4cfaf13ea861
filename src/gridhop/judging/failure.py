"""A failure as it is reported, and the second run that must confirm it first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from gridhop.i18n import N_, tr
from gridhop.judging.verdicts import Verdict
from gridhop.problems.problem import Role
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.programs.source.source import CompileError

Rerun = TypeVar("Rerun")

_FAILED = {
    "reference": N_("the reference failed, so the source cannot be judged"),
    "generator": N_("the generator failed, so the source cannot be judged"),
    "checker": N_("the checker failed, so the source cannot be judged"),
    "interactor": N_("the interactor failed, so the source cannot be judged"),
}
_RERUNS = 4  # A failure that depends on what happens to be in memory may not show every time.


class Place(NamedTuple):
    """A line and a column, both counted from 0."""

    line: int = 0
    column: int = 0


class Difference(NamedTuple):
    expected: Place = Place()
    actual: Place = Place()


class FromTest(NamedTuple):
    """The input is one of the user's own, as it was given."""

    file: str


class FromGenerator(NamedTuple):
    """The input was drawn, or shrunk from one that was."""

    seed: int


class ShrunkFromTest(NamedTuple):
    file: str


Origin = FromTest | FromGenerator | ShrunkFromTest


CauseKind = Literal["overflow", "precision", "unset", "memory", "edit", "slow", "state"]
ExperimentKind = Literal["overflow", "precision", "unset", "size", "edit"]


class Experiment(NamedTuple):
    kind: ExperimentKind
    outcome: Literal[
        "helped",
        "needs many lines",
        "did not help",
        "ran out of time",
        "could not be built",
        "could not be checked",
    ]


class Cause(NamedTuple):
    """Something that was seen, and that leads from a failure to a line."""

    kind: CauseKind
    line: int | None
    before: str | None = None  # These are the text of that line.
    after: str | None = None
    times: int = 0  # So many other inputs pass with the change, or so many times the line ran.


@dataclass(frozen=True)
class Failure:
    verdict: Verdict
    input: bytes = b""
    expected: bytes | None = None  # It is None if no right answer is known.
    actual: bytes = b""
    notes: Sequence[str] = ()  # These say what was seen.
    difference: Difference | None = None
    culprit: Role = "source"
    origin: Origin | None = None  # A judge does not know it, so its caller adds it.
    diagnostics: Sequence[Diagnostic] = ()
    is_seen_only_by_sanitizers: bool = False
    causes: Sequence[Cause] = ()
    experiments: Sequence[Experiment] = ()
    original: "Failure | None" = None  # It came from the generator before any constant was lowered.
    saved_as: Path | None = None

    @property
    def is_the_sources(self) -> bool:
        return self.culprit == "source"

    @property
    def is_past_a_limit(self) -> bool:
        return self.verdict in ("TLE", "MLE")

    @property
    def is_a_difference(self) -> bool:
        return self.verdict in ("WA", "PE")

    def noting(self, *notes: str) -> "Failure":
        return replace(self, notes=[*self.notes, *notes])

    def with_diagnostics(self, *diagnostics: Diagnostic) -> "Failure":
        return replace(self, diagnostics=[*self.diagnostics, *diagnostics])

    def sentences(self) -> list[str]:
        """Return all that a person is told, beside the input and the outputs."""
        sentences = list(self.notes)
        match self.origin:
            case FromTest(file):
                sentences.append(tr("This input is {file}, as it was given.", file=file))
            case ShrunkFromTest(file):
                sentences.append(tr("This input was shrunk from {file}.", file=file))
        return [*sentences, *(diagnostic.note() for diagnostic in self.diagnostics)]


def who_failed(failure: Failure) -> str:
    return tr(_FAILED[failure.culprit])


def compile_failure(error: CompileError) -> Failure:
    return Failure("CE", actual=str(error).encode(), notes=[error.hint] if error.hint else [])


def confirm(
    rerun: Callable[[], Rerun], fails: Callable[[Rerun], object], is_slow: Callable[[Rerun], bool]
) -> Rerun | None:
    """Return a new run that fails too. A slow run is not repeated, since each costs as much."""
    for _ in range(_RERUNS):
        if fails(again := rerun()):
            return again
        if is_slow(again):
            break
    return None
