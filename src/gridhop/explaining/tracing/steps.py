"""What a trace is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gridhop.programs.running.run import Outcome

# A statement is recorded so many times, and a run so many steps. The rest are only counted.
MOST_RUNS, MOST_STEPS = 200, 20_000
MOST_VALUES = 24  # One step records so many.

# A place is read, is set with no regard to what it held, is updated, or may be changed by a call.
Use = Literal["read", "set", "update", "passed"]


class Instruction(NamedTuple):
    """It is a statement or a condition, as the instrumenter has numbered it."""

    line: int
    code: str


class Mention(NamedTuple):
    """It is a place in the source that names a variable, or a cell of one."""

    name: Sequence[str | None]  # None stands for an index.
    use: Use
    variable: int = -1  # This numbers the declaration of a local that starts with no value.


class Instrumented(NamedTuple):
    text: str
    statements: Sequence[Instruction]
    sites: Sequence[Mention]


class SeenValue(NamedTuple):
    text: str | None  # It is None if the variable has not been set.
    set_at: int | None = None  # This is the index of the step that set it, if that is certain.


@dataclass
class Step:
    statement: int
    line: int
    code: str
    depth: int  # So many calls are under way.
    reads: dict[str, SeenValue] = field(default_factory=dict)
    writes: dict[str, str] = field(default_factory=dict)
    condition: bool | None = None
    printed: bytes = b""
    errors: bytes = b""  # This went to standard error.
    is_resumed: bool = False  # It is the rest of a statement, after a call from it has returned.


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
