"""What `check` needs to know of a problem to run a program on it and read its answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Any, Generic, Literal, NamedTuple

from gridhop.classics.check.answers import ParsedAnswer
from gridhop.classics.solving.solver import Case, Solver

Tier = Literal["likely", "allowed"]
MAX_CASES = 1024  # In one file of either tier.


@dataclass(frozen=True)
class Input(Generic[Case]):
    """One input file."""

    cases: tuple[Case, ...]
    final_newline: bool = True

    def of(self, cases: Iterable[Case]) -> "Input[Case]":
        """Return an input that has other cases and the same ending."""
        return replace(self, cases=tuple(cases))

    def split(self, size: int) -> "list[Input[Case]]":
        starts = range(0, len(self.cases) or 1, size)
        return [self.of(self.cases[start : start + size]) for start in starts]


@dataclass(frozen=True)
class Group(Generic[Case]):
    """Seeded cases that probe one thing."""

    name: str
    tier: Tier
    purpose: str
    cases: Callable[[Random], Iterable[Case]]  # May be endless.
    count: int | None = None  # How many of them to take by default.
    per_file: int = MAX_CASES
    final_newline: bool = True

    def input(self, seed: int, count: int | None = None) -> Input[Case]:
        cases = islice(self.cases(Random(f"{seed} {self.name}")), count or self.count)
        return Input(tuple(cases), self.final_newline)

    def files(self, seed: int, count: int | None = None) -> dict[str, Input[Case]]:
        parts = self.input(seed, count).split(self.per_file)
        if len(parts) == 1:
            return {self.name: parts[0]}
        return {f"{self.name}-{number:02}": part for number, part in enumerate(parts, 1)}


class Observation(NamedTuple):
    """What is wrong with one answer."""

    kind: str  # Wrong answers of one kind are reported once.
    sentence: str


@dataclass(frozen=True)
class Classic(Generic[Case]):
    solver: Solver[Case, Any]
    write_case: Callable[[Case], str]
    end: str  # The last line of an input.
    output_per_byte: int  # No right output is longer than so many times its input.
    limits: Mapping[str, int]  # Of the likely tier, by the names that the package's files use.
    tier: Callable[[Input[Case]], Tier | None]  # None if it is in neither.
    groups: Sequence[Group[Case]]
    plain: Sequence[Case]  # Three that only a mistake in reading or printing is likely to spoil.
    simpler: Callable[[Case], list[Case]]  # Strictly simpler cases, the simplest first.
    answer: Callable[[Case], object]  # The right one, in the form that `read_output` gives.
    read_output: Callable[[str], list[ParsedAnswer]]
    is_read_rightly: Callable[[Case, Any], bool]  # As far as an answer, right or not, can show.
    fact: Callable[[Case, Any], Observation]  # Given a wrong answer that could be read.
    is_costly: Callable[[Case], bool]  # For a slow program,
    why_costly: str  # and the sentence that says so.
    lenient_judge: str  # Says what a judge that ignores trailing blanks lets through.
    cleaned: Callable[[Case], Case] = lambda case: case  # A user's case, as a judge would write it.

    def write(self, input: Input[Case]) -> str:
        end = self.end + "\n" if input.final_newline else self.end
        return "".join(map(self.write_case, input.cases)) + end

    def expected(self, input: Input[Case]) -> str:
        answers = map(self.solver.answer, input.cases)
        return "".join(self.solver.text(number, answer) for number, answer in enumerate(answers, 1))
