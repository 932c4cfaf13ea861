"""A known mistake, and the proof that a program makes it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from gridhop.check.lab import Lab
from gridhop.check.remedy import Remedy
from gridhop.check.suite import Input
from gridhop.check.trial import Trial
from gridhop.reading.format import Case


@dataclass(frozen=True)
class Proof(Generic[Case]):
    witness: Input[Case]
    remedy: Remedy[Case] | None  # None if the mistake may spoil any input, which ends the search.
    detail: str = ""  # What was seen, beyond the facts that the witness shows.
    shows: Callable[[Trial[Case]], object] = lambda trial: trial.fault  # Must hold on a second run.


# Looks for a mistake, first with cases of its own, and later with a shrunk failure as well.
Sign = Callable[[Lab[Case], Trial[Case] | None], Proof[Case] | None]


@dataclass(frozen=True)
class Mistake(Generic[Case]):
    id: str
    what: str  # What the program does,
    mend: str  # and what to do about it. The docs' tables hold the same two sentences.
    signs: Sequence[Sign[Case]] = ()  # A mistake of layout needs none: `read_output` sees it.
    tips: Mapping[str, str] = field(default_factory=dict)  # By the name of a language.
