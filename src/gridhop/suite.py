"""What a problem offers to `check`, `gen` and `export`: test inputs, and known mistakes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import islice
from random import Random
from typing import Any, Generic, Literal, NamedTuple, Protocol

from gridhop.problem import Case, Format

Tier = Literal["likely", "allowed"]
Verdict = Literal["AC", "WA", "PE", "TLE", "MLE", "OLE", "RE", "CE"]
# What is wrong with a run, its layout aside.
Fault = Literal["wrong", "missing", "extra", "TLE", "MLE", "OLE", "RE"]
MAX_CASES = 1024  # In one file of either tier.
ODD_LAYOUT = ""  # Stands among the ids of layout mistakes for one that has no name.


@dataclass(frozen=True)
class Input(Generic[Case]):
    """One input file."""

    cases: tuple[Case, ...]
    final_newline: bool = True

    def of(self, cases: Iterable[Case]) -> "Input[Case]":
        """Other cases, with the same ending."""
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


class Garbled(NamedTuple):
    """Output that is no answer."""

    text: str


class Said(NamedTuple):
    """One answer as a program printed it: what it means, and the ids of its layout mistakes."""

    answer: object
    layout: frozenset[str] = frozenset()


@lru_cache(maxsize=64)
def resembles(words: str, sentence: str) -> bool:
    """Are a program's words this sentence, give or take a slip?"""
    return SequenceMatcher(None, words.strip().lower()[:200], sentence.lower()).ratio() > 0.7


def agreeing(first: Iterable[object], second: Iterable[object]) -> int:
    """How many items the two share before they differ or one ends."""
    return [*(a == b for a, b in zip(first, second, strict=False)), False].index(False)


@dataclass(frozen=True)
class Outcome:
    """How one run of a program went."""

    stopped: Literal["TLE", "MLE", "OLE", "RE"] | None
    code: int
    stdout: str
    stderr: str
    seconds: float
    read_input: bool


@dataclass(frozen=True)
class Trial(Generic[Case]):
    """A program's run on an input, beside the right output."""

    suite: "Suite[Case]"
    input: Input[Case]
    expected: str
    outcome: Outcome

    @property
    def stdin(self) -> str:
        return self.suite.write(self.input)

    @cached_property
    def actual(self) -> str:
        return self.outcome.stdout.replace("\r\n", "\n")

    @cached_property
    def wanted(self) -> list[Any]:
        return [said.answer for said in self.suite.read_output(self.expected)]

    @cached_property
    def got(self) -> list[Any]:
        return [said.answer for said in self._said]

    @cached_property
    def _said(self) -> list[Said]:
        return self.suite.read_output(self.actual)

    @cached_property
    def right(self) -> int:
        """How many answers are right before the first that is wrong or missing."""
        return agreeing(self.got, self.wanted)

    @cached_property
    def fault(self) -> Fault | None:
        if self.outcome.stopped or self.actual == self.expected:
            return self.outcome.stopped
        if self.right < min(len(self.got), len(self.wanted)):
            return "wrong"
        if len(self.got) == len(self.wanted):
            return None
        return "missing" if len(self.got) < len(self.wanted) else "extra"

    @cached_property
    def layout(self) -> frozenset[str]:
        """The layout mistakes, judged on right answers only, since misreading garbles layout."""
        if self.actual == self.expected or self.fault not in (None, "wrong"):
            return frozenset()
        if len(self.got) != len(self.wanted):
            return frozenset()
        pairs = zip(self._said, self.wanted, strict=True)
        ids = frozenset().union(*(said.layout for said, wanted in pairs if said.answer == wanted))
        return ids if ids or self.fault else frozenset([ODD_LAYOUT])

    @property
    def verdict(self) -> Verdict:
        if self.outcome.stopped or self.actual == self.expected:
            return self.outcome.stopped or "AC"
        # A blank in the wrong cell of a board is a wrong answer, though only white space differs.
        is_readable = not any(isinstance(answer, Garbled) for answer in self.got)
        if self.fault and is_readable:
            return "WA"
        return "PE" if "".join(self.actual.split()) == "".join(self.expected.split()) else "WA"


class Probe(Protocol[Case]):
    """Runs the program on these cases: briefly, unless `patient`, and ended as the failure was."""

    def __call__(
        self, *cases: Case, final_newline: bool | None = None, patient: bool = False
    ) -> Trial[Case]: ...


@dataclass(frozen=True)
class Diagnosis(Generic[Case]):
    """Proof of a mistake."""

    # Rewrites an input so that the mistake cannot show, which lets the search find others.
    # None if the mistake may spoil any input.
    dodge: Callable[[Input[Case]], Input[Case]] | None = None
    detail: str = ""
    witness: Trial[Case] | None = None  # A plainer counterexample than the one that was found.


@dataclass(frozen=True)
class Mistake(Generic[Case]):
    id: str
    advice: str
    # Given a shrunk failure, probes whether this is its cause. None for a mistake of layout alone.
    diagnose: Callable[[Trial[Case], Probe[Case]], Diagnosis[Case] | None] | None = None


@dataclass(frozen=True)
class Suite(Generic[Case]):
    """Each problem has one as `suite.SUITE`."""

    format: Format[Case, Any]
    write_case: Callable[[Case], str]
    end: str  # The last line of an input.
    limits: Mapping[str, int]  # Of the likely tier, by the names that the package's files use.
    tier: Callable[[Input[Case]], Tier | None]  # None if it is in neither.
    groups: Sequence[Group[Case]]
    smaller: Callable[[Case], list[Case]]  # Strictly simpler cases, the simplest first.
    read_output: Callable[[str], list[Said]]
    mistakes: Sequence[Mistake[Case]]  # In the order in which to try them.

    def write(self, input: Input[Case]) -> str:
        return "".join(map(self.write_case, input.cases)) + self.end + "\n" * input.final_newline

    def expected(self, input: Input[Case]) -> str:
        answers = map(self.format.answer, input.cases)
        return "".join(self.format.text(number, answer) for number, answer in enumerate(answers, 1))
