"""Say which steps of a run to record. A first run shows what matters in a long one."""

from array import array
from bisect import bisect_right
from collections.abc import Collection, Sequence
from typing import NamedTuple

PLAN_FILE = "gridhop-trace-plan"
WHOLE_STEPS = 3000  # A run of up to so many steps is recorded whole.
LOOK_EVERY = 128  # The probes look at the length of the output so often.
MOST_WATCHED = 1000
_FIRST_RUNS_STEPS, _BEFORE_THE_PIECE, _AFTER_THE_PIECE, _LAST_STEPS = 1200, 900, 50, 700
_NEVER = 2**62


class Counts(NamedTuple):
    """The probes keep these of a run, however it ends."""

    total: int
    last_statement: int
    printed_by: int  # By this step, the output had passed the plan's offset. It may be 0.
    runs: Sequence[int]  # There is one for each statement.


class Plan(NamedTuple):
    most_runs: int = 0  # The first so many runs of each statement are recorded,
    windows: Sequence[range] = ()  # and so are these steps.
    last_step: int = -1  # The program is ended here.
    offset: int = -1  # The step that prints this byte is looked for.
    watched: Sequence[int] = ()  # The steps that change these variables are looked for.

    def as_bytes(self) -> bytes:
        windows = sorted(self.windows, key=lambda window: window.start)
        words = [self.most_runs, WHOLE_STEPS + _LAST_STEPS, self.last_step, self.offset]
        words += [len(self.watched), *self.watched]
        words += [end for window in windows for end in (window.start, window.stop)]
        return array("q", words).tobytes()


def from_the_start(offset: int | None) -> Plan:
    return Plan(windows=[range(WHOLE_STEPS)], offset=-1 if offset is None else offset)


def what_matters(first: Counts, *, is_cut_off: bool) -> Plan:
    """Keep the first turns of each loop, the steps round the wanted output, and the last ones."""
    # A run that was cut off may get less far the next time.
    end = max(first.total // 2, WHOLE_STEPS) if is_cut_off else first.total
    windows = [range(end - _LAST_STEPS, _NEVER)]
    if first.printed_by:
        start = max(first.printed_by - _BEFORE_THE_PIECE, 0)
        windows.append(range(start, first.printed_by + _AFTER_THE_PIECE))
    most_runs = most_turns(first.runs, _FIRST_RUNS_STEPS)
    return Plan(most_runs, windows, end if is_cut_off else -1)


def most_turns(runs: Collection[int], room: int) -> int:
    """Return how many runs of each statement fit in so many steps. It is at least 1."""

    def steps_with(turns: int) -> int:
        return sum(min(count, turns) for count in runs)

    return max(bisect_right(range(1, room + 1), room, key=steps_with), 1)
