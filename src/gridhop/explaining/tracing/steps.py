"""What a trace is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal, NamedTuple

from gridhop.programs.running.run import Outcome

MOST_VALUES = 24  # One step records so many of the values that it reads and sets.
OUTER_CALLS, INNER_CALLS = 10, 90  # The calls between these are only counted.
UNSET, UNSHOWN = "_", "?"

# A place is read, is set with no regard to what it held, is updated, or may be changed by a call.
# A call such as memset refills it, and so sets cells that it does not change.
Use = Literal["read", "set", "update", "passed", "refilled"]


class Instruction(NamedTuple):
    """It is a statement or a condition, as the instrumenter has numbered it."""

    line: int
    code: str
    reading_loop: "Instruction | None" = None  # It is part of this loop, which only reads input.


class Mention(NamedTuple):
    """It is a place in the source that names a variable, or a cell of one."""

    name: Sequence[str | None]  # None stands for an index.
    use: Use
    variable: int  # This numbers its declaration.


@dataclass
class Instrumented:
    text: str = ""
    statements: list[Instruction] = field(default_factory=list)
    sites: list[Mention] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)  # Each declaration has its name here,
    functions: list[str] = field(default_factory=list)  # and so has each function.


class Variable(NamedTuple):
    name: str
    number: int  # This is that of its declaration.
    place: str  # Two names for one thing have the same.
    text: str  # values.py says what its marks mean.


class Call(NamedTuple):
    function: str | None  # It is None for the globals.
    variables: Sequence[Variable] = ()
    serial: int = 0
    left_out: int = 0  # It only stands for so many calls.


Stack = Sequence[Call]  # The globals come first, and the running call last.


class Touch(NamedTuple):
    name: str
    use: Use
    variable: int
    indices: Sequence[str]


@dataclass
class Step:
    statement: int
    instruction: Instruction
    depth: int  # So many statements are under way.
    reads: dict[str, str | None] = field(default_factory=dict)  # None is a value that is not set.
    writes: dict[str, str] = field(default_factory=dict)
    touches: list[Touch] = field(default_factory=list)
    condition: bool | None = None
    returns: str | None = None
    printed: bytes = b""
    errors: bytes = b""  # This went to standard error.
    is_resumed: bool = False  # It is the rest of a statement, after a call from it has returned.
    before: Stack = ()
    after: Stack = ()

    @property
    def line(self) -> int:
        return self.instruction.line


@dataclass
class Gap:
    """Steps that were counted, but are not shown."""

    count: int
    first_line: int
    last_line: int
    printed: bytes = b""
    errors: bytes = b""


class Trace(NamedTuple):
    plain: Outcome  # This is the run with no probes in it.
    steps: Sequence[Step | Gap] = ()
    runs_by_line: Mapping[int, int] = {}
    why_not: str | None = None  # This says why there are no steps to show.
    is_cut_off: bool = False
    turn: int = 0  # At its end, so many steps came again and again, with the same values.
    has_more_changes: bool = False  # A watched variable changed more often than is shown.
    is_watched_in_part: bool = False  # A watched variable is larger than what the probes read.


def step_that_printed(offset: int, steps: Sequence[Step | Gap]) -> int:
    """Return the index of the step that printed this byte, or else of the last."""
    ends = accumulate(len(step.printed) for step in steps)
    return next((at for at, end in enumerate(ends) if end > offset), max(len(steps) - 1, 0))
