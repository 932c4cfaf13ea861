"""What a problem offers to `check`, `gen` and `export`: its test inputs, and its known mistakes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from gridhop.classics.check.classic import MAX_CASES, Classic, Group, Input, Observation, Tier
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.trial import Predicate, Trial
from gridhop.classics.check.workaround import Workaround
from gridhop.classics.solving.solver import Case

__all__ = [
    "MAX_CASES",
    "Detector",
    "Group",
    "Input",
    "Mistake",
    "Observation",
    "Proof",
    "Suite",
    "Tier",
]


@dataclass(frozen=True)
class Proof(Generic[Case]):
    input: Input[Case]
    workaround: Workaround[Case] | None  # None ends the search: the mistake may spoil any input.
    detail: str = ""  # What was seen, beyond the facts that the input shows.
    shows: Predicate[Case] = lambda trial: trial.fault  # This must hold on a second run.


# A detector looks for a mistake with cases of its own, and later with a shrunk failure as well.
Detector = Callable[[ProgramRunner[Case], Trial[Case] | None], Proof[Case] | None]


@dataclass(frozen=True)
class Mistake(Generic[Case]):
    id: str
    what: str  # What the program does,
    fix: str  # and what to do about it. The docs' tables hold the same two sentences.
    detectors: Sequence[Detector[Case]] = ()  # `read_output` sees a mistake of layout without any.
    tips: Mapping[str, str] = field(default_factory=dict)  # By the name of a language.


@dataclass(frozen=True, kw_only=True)
class Suite(Classic[Case]):
    """Each problem has one as `checking.suite.SUITE`."""

    mistakes: Sequence[Mistake[Case]]  # In the order in which to look for them.
