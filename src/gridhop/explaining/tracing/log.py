"""Turn a traced run's log into steps.

Each line of the log starts with a letter:

    B statement depth total first last printed errors   A step begins. `total` counts all steps so
                    far. `first` and `last` are the statements that ran unrecorded since the last
                    B or E. `printed` and `errors` are offsets in the two streams.
    E result ...    It ends, with the same numbers. `result` is that of a condition, or else -1.
    I site value    An index of a site's name has this value.
    R site address size value   A site is reached, and holds this. They count from 0 in each step.
    W number value  After the E, what was reached with this number now holds this.
    U variable address size     A local is declared with no value.
    H address size  A whole array is handed on, and may be written by the library.
    F               The step has more values than are recorded.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridhop.explaining.tracing.steps import MOST_RUNS, Gap, Instrumented, Mention, SeenValue, Step
from gridhop.text import decode


class _Reached(NamedTuple):
    site: Mention
    name: str
    place: object  # This tells one variable or cell from another.
    span: range  # These are its addresses.
    before: str


@dataclass
class _Open:
    step: Step
    reached: list[_Reached] = field(default_factory=list)
    indices: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))


class _Unset:
    """Knows the locals that have no value yet. It forgets them all at any doubt."""

    def __init__(self) -> None:
        self._declared: dict[tuple[int, int], tuple[range, list[range]]] = {}

    def declare(self, variable: int, span: range) -> None:
        self._declared[variable, span.start] = span, []

    def note_set(self, span: range) -> None:
        for key, (whole, set_parts) in list(self._declared.items()):
            if span.start <= whole.start and whole.stop <= span.stop:
                del self._declared[key]
            elif _overlap(span, whole):
                set_parts.append(span)

    def holds(self, variable: int, span: range) -> bool:
        return any(
            number == variable
            and span.start in whole
            and not any(_overlap(span, part) for part in set_parts)
            for (number, _), (whole, set_parts) in self._declared.items()
        )

    def forget(self) -> None:
        self._declared.clear()


def _overlap(first: range, second: range) -> bool:
    return first.start < second.stop and second.start < first.stop


class Ending(NamedTuple):
    """The probes' counts say this of a run, however it has ended."""

    total: int
    last_statement: int
    runs: Sequence[int]  # For each statement.


def steps_in(
    log: bytes,
    program: Instrumented,
    streams: tuple[bytes, bytes],
    ending: Ending,
    *,
    has_crashed: bool,
) -> list[Step | Gap]:
    reader = _LogReader(program, streams)
    for line in log.split(b"\n")[:-1]:
        reader.read(decode(line))
    return reader.finish(ending, has_crashed)


class _LogReader:
    def __init__(self, program: Instrumented, streams: tuple[bytes, bytes]) -> None:
        self._program, self._streams = program, streams
        self._steps: list[Step | Gap] = []
        self._open: list[_Open] = []
        self._ended: _Open | None = None
        self._unset = _Unset()
        self._last_writes: dict[object, tuple[int, str]] = {}
        self._counted, self._offsets = 0, [0, 0]

    def read(self, line: str) -> None:
        kind, _, rest = line.partition(" ")
        match kind:
            case "B":
                self._begin(*map(int, rest.split()))
            case "E":
                self._end(*map(int, rest.split()))
            case "I":
                site, value = rest.split(" ", 1)
                self._open[-1].indices[int(site)].append(value or "?")
            case "R":
                site, address, size, value = rest.split(" ", 3)
                self._reach(int(site), _span(address, size), value)
            case "W":
                number, value = rest.split(" ", 1)
                self._write(int(number), value)
            case "U":
                variable, address, size = rest.split()
                self._unset.declare(int(variable), _span(address, size))
            case "H":
                self._unset.note_set(_span(*rest.split()))
                self._last_writes.clear()
            case "F":
                self._unset.forget()

    def finish(self, ending: Ending, has_crashed: bool) -> list[Step | Gap]:
        """A crash may come in a step that was only counted, or after a call has returned."""
        unrecorded = [number for number, runs in enumerate(ending.runs) if runs > MOST_RUNS]
        first, last = min(unrecorded, default=0), max(unrecorded, default=len(ending.runs) - 1)
        self._skip_to(ending.total, first, last)
        statement = ending.last_statement
        newest = self._steps[-1] if self._steps else None
        if (
            has_crashed
            and ending.total
            and not (isinstance(newest, Step) and newest.statement == statement)
        ):
            self._steps.append(self._new_step(statement, len(self._open)))
        if has_crashed or (self._steps and isinstance(self._steps[-1], Gap)) or self._open:
            self._take_output(
                len(self._streams[0]), self._offsets[1] if has_crashed else len(self._streams[1])
            )
        return self._steps

    def _begin(
        self,
        statement: int,
        depth: int,
        total: int,
        first: int,
        last: int,
        printed: int,
        errors: int,
    ) -> None:
        self._drop_steps_left_by_an_exception(depth)
        self._skip_to(total - 1, first, last)
        self._take_output(printed, errors)
        self._counted = total
        self._steps.append(step := self._new_step(statement, depth))
        self._open.append(_Open(step))

    def _end(
        self, result: int, depth: int, total: int, first: int, last: int, printed: int, errors: int
    ) -> None:
        self._drop_steps_left_by_an_exception(depth + 1)
        has_skipped = self._skip_to(total, first, last)
        if not has_skipped and [printed, errors] != self._offsets:
            self._current()
        self._take_output(printed, errors)
        if result >= 0:
            self._current().condition = bool(result)
        self._ended = self._open.pop()
        for reached in self._ended.reached:
            if reached.site.use != "read":
                self._unset.note_set(reached.span)

    def _drop_steps_left_by_an_exception(self, depth: int) -> None:
        while self._open and self._open[-1].step.depth >= depth:
            self._open.pop()

    def _new_step(self, statement: int, depth: int) -> Step:
        return Step(statement, *self._program.statements[statement], depth)

    def _current(self, opened: _Open | None = None) -> Step:
        """Once other steps have come between, the rest of a statement is a step of its own."""
        opened = opened or self._open[-1]
        if self._steps[-1] is not opened.step:
            opened.step = self._new_step(opened.step.statement, opened.step.depth)
            opened.step.is_resumed = True
            self._steps.append(opened.step)
        return opened.step

    def _skip_to(self, total: int, first: int, last: int) -> bool:
        if total <= self._counted:
            return False
        lines = [statement.line for statement in self._program.statements[first : last + 1]]
        self._steps.append(Gap(total - self._counted, min(lines), max(lines)))
        self._counted = total
        self._unset.forget()
        self._last_writes.clear()
        return True

    def _take_output(self, *offsets: int) -> None:
        """What has been written since the last mark belongs to the newest step."""
        if not self._steps:
            return
        pieces = []
        for stream, offset in enumerate(offsets):
            pieces.append(self._streams[stream][self._offsets[stream] : max(offset, 0)])
            self._offsets[stream] = max(offset, self._offsets[stream])
        self._steps[-1].printed += pieces[0]
        self._steps[-1].errors += pieces[1]

    def _reach(self, number: int, span: range, value: str) -> None:
        opened, site = self._open[-1], self._program.sites[number]
        name = _name(site, opened.indices[number])
        # Python gives no addresses, and there a name means one thing only within one call.
        place = (span.start, len(span)) if span else (opened.step.depth, name)
        is_unset = site.variable >= 0 and self._unset.holds(site.variable, span)
        opened.reached.append(_Reached(site, name, place, span, value))
        if site.use == "set":
            self._unset.note_set(span)
        elif is_unset and site.use != "passed":
            self._current().reads.setdefault(name, SeenValue(None))
        elif value and not is_unset:
            set_at, written = self._last_writes.get(place, (None, ""))
            self._current().reads.setdefault(
                name, SeenValue(value, set_at if written == value else None)
            )
        if site.use == "passed":  # A callee may set it by another name.
            self._unset.note_set(span)

    def _write(self, number: int, value: str) -> None:
        assert self._ended
        reached = self._ended.reached[number]
        if value and (reached.site.use != "passed" or value != reached.before):
            self._current(self._ended).writes[reached.name] = value
            self._last_writes[reached.place] = len(self._steps) - 1, value


def _span(address: str, size: str) -> range:
    return range(int(address), int(address) + int(size))


def _name(site: Mention, indices: list[str]) -> str:
    """The indices are used up. In a recursion, the newest are this use's own."""
    count = site.name.count(None)
    own = iter(indices[len(indices) - count :])
    name = "".join(next(own, "?") if part is None else part for part in site.name)
    del indices[len(indices) - count :]
    return name
