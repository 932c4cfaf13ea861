"""Turn a traced run's log into steps.

Each line of the log starts with a letter:

    B statement depth total first last printed errors   A step begins. `total` counts all steps so
                    far. `first` and `last` are the statements that ran unrecorded since the last
                    B or E. `printed` and `errors` are offsets in the two streams.
    E result ...    It ends, with the same numbers. `result` is that of a condition, or else -1.
    I site value    An index of a site's name has this value.
    R site value    A site is reached, and holds this. They count from 0 in each step.
    T value         The step returns this.
    W number value  After the E, what was reached with this number now holds this.
    V call slot variable place value    A variable of a call is new, or has changed. With no
                    value, it is gone. The globals are call 0.
    S calls         All has been read, as a step begins. Each call is `serial,function,slots`, and
                    a lone number counts calls that are left out.
    C calls         The same, as the step makes a call.
    A calls         The same, after the step.
    K step          The step with this number has changed a watched variable.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from gridhop.explaining.tracing.plan import Counts
from gridhop.explaining.tracing.steps import (
    UNSET,
    UNSHOWN,
    Call,
    Gap,
    Instrumented,
    Mention,
    Stack,
    Step,
    Touch,
    Variable,
)
from gridhop.text import decode


class _Reached(NamedTuple):
    touch: Touch
    before: str


@dataclass
class _Open:
    step: Step
    reached: list[_Reached] = field(default_factory=list)
    indices: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))


def watched_steps_in(log: bytes) -> list[int]:
    return sorted(map(int, re.findall(rb"(?m)^K (\d+)\n", log)))


class LogReader:
    def __init__(self, program: Instrumented, streams: tuple[bytes, bytes]) -> None:
        self._program, self._streams = program, streams
        self._steps: list[Step | Gap] = []
        self._open: list[_Open] = []
        self._ended: _Open | None = None
        self._counted, self._offsets = 0, [0, 0]
        self._variables: dict[int, dict[int, Variable]] = defaultdict(dict)  # By call and slot.
        self._calls: dict[int, dict[str, Call]] = defaultdict(dict)  # These are still up to date.
        self._stack: Stack = ()
        self._has_changed = False

    def steps(self, log: bytes, counts: Counts, *, has_crashed: bool) -> list[Step | Gap]:
        for line in log.split(b"\n")[:-1]:
            self._read(decode(line))
        self._finish(counts, has_crashed)
        return self._steps

    def _read(self, line: str) -> None:
        kind, _, rest = line.partition(" ")
        number, _, value = rest.partition(" ")
        match kind:
            case "B":
                self._begin(*map(int, rest.split()))
            case "E":
                self._end(*map(int, rest.split()))
            case "I":
                self._open[-1].indices[int(number)].append(value or UNSHOWN)
            case "R":
                self._reach(int(number), value)
            case "T":
                self._current(self._open[-1]).returns = rest
            case "W":
                self._write(int(number), value)
            case "V":
                self._hold(*rest.split(" ", 4))
            case "S" | "C" | "A":
                self._take_state(kind, rest.split())

    def _finish(self, counts: Counts, has_crashed: bool) -> None:
        """A crash may come in a step that was only counted, or after a call has returned."""
        has_run = [number for number, runs in enumerate(counts.runs) if runs]
        self._skip_to(counts.total, min(has_run, default=0), max(has_run, default=0))
        newest = self._steps[-1] if self._steps else None
        is_at_the_crash = isinstance(newest, Step) and newest.statement == counts.last_statement
        if has_crashed and counts.total and not is_at_the_crash:
            callers = [one for one in self._open if one.step.statement == counts.last_statement]
            if callers:
                self._current(callers[-1])
            else:
                self._steps.append(self._new_step(counts.last_statement, len(self._open)))
        if has_crashed or isinstance(newest, Gap) or self._open:
            errors = self._offsets[1] if has_crashed else len(self._streams[1])
            self._take_output(len(self._streams[0]), errors)

    # Steps.

    def _begin(
        self, statement: int, depth: int, total: int, first: int, last: int, *offsets: int
    ) -> None:
        self._drop_steps_left_by_an_exception(depth)
        self._skip_to(total - 1, first, last)
        self._take_output(*offsets)
        self._counted = total
        self._steps.append(step := self._new_step(statement, depth))
        self._open.append(_Open(step))

    def _end(
        self, result: int, depth: int, total: int, first: int, last: int, *offsets: int
    ) -> None:
        self._drop_steps_left_by_an_exception(depth + 1)
        self._ended = self._open.pop()
        has_skipped = self._skip_to(total, first, last)
        if not has_skipped and list(offsets) != self._offsets:
            self._current(self._ended)
        self._take_output(*offsets)
        if result >= 0:
            self._current(self._ended).condition = bool(result)

    def _drop_steps_left_by_an_exception(self, depth: int) -> None:
        while self._open and self._open[-1].step.depth >= depth:
            self._open.pop()

    def _new_step(self, statement: int, depth: int) -> Step:
        return Step(statement, self._program.statements[statement], depth)

    def _current(self, opened: _Open) -> Step:
        """Once other steps have come between, the rest of a statement is a step of its own."""
        if self._steps[-1] is not opened.step:
            step = self._new_step(opened.step.statement, opened.step.depth)
            step.is_resumed = True
            if isinstance(self._steps[-1], Step):
                step.before = step.after = self._without_later_calls(opened.step.after)
            self._steps.append(step)
            opened.step = step
        return opened.step

    def _skip_to(self, total: int, first: int, last: int) -> bool:
        if total <= self._counted:
            return False
        skipped = self._program.statements[first : last + 1] or self._program.statements
        lines = [statement.line for statement in skipped]
        self._steps.append(Gap(total - self._counted, min(lines), max(lines)))
        self._counted = total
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

    # What a step reads and sets.

    def _reach(self, number: int, value: str) -> None:
        opened, site = self._open[-1], self._program.sites[number]
        touch = _touch(site, opened.indices[number])
        opened.reached.append(_Reached(touch, value))
        is_only_handed_on = value == UNSET and site.use in ("passed", "refilled")
        if site.use == "set" or is_only_handed_on or value in ("", UNSHOWN):
            return
        step = self._current(opened)
        step.reads.setdefault(touch.name, None if value == UNSET else value)
        step.touches.append(touch._replace(use="read"))

    def _write(self, number: int, value: str) -> None:
        assert self._ended
        touch, before = self._ended.reached[number]
        is_left_alone = touch.use in ("passed", "refilled") and value == before
        if not is_left_alone and value not in ("", UNSHOWN, UNSET):
            self._current(self._ended).writes[touch.name] = value
        if not is_left_alone or touch.use == "refilled":
            self._current(self._ended).touches.append(touch)

    # What the program holds.

    def _hold(self, call: str, slot: str, variable: str, place: str, text: str) -> None:
        variables, number = self._variables[int(call)], int(variable)
        if text:
            variables[int(slot)] = Variable(self._program.variables[number], number, place, text)
        else:
            variables.pop(int(slot), None)
        self._calls.pop(int(call), None)
        self._has_changed = True

    def _take_state(self, kind: str, calls: Sequence[str]) -> None:
        opened = self._ended if kind == "A" else self._open[-1]
        assert opened
        is_news = self._has_changed or self._steps[-1] is opened.step
        step = self._current(opened) if is_news else None
        self._stack, self._has_changed = tuple(map(self._call, calls)), False
        if step:
            step.after = self._stack
        if step and kind == "S":
            step.before = self._stack

    def _call(self, words: str) -> Call:
        if words.isdecimal():
            return Call("...", left_out=int(words))
        serial, function, slots = map(int, words.split(","))
        if words not in self._calls[serial]:
            held = self._variables[serial]
            variables = tuple(held[slot] for slot in range(slots) if slot in held)
            name = self._program.functions[function] if serial else None
            self._calls[serial][words] = Call(name, variables, serial)
        return self._calls[serial][words]

    def _without_later_calls(self, callers: Stack) -> Stack:
        serials = {call.serial for call in callers}
        return tuple(call for call in self._stack if call.serial in serials)


def _touch(site: Mention, indices: list[str]) -> Touch:
    """The indices are used up. In a recursion, the newest are this use's own."""
    first_own = max(len(indices) - site.name.count(None), 0)
    own = indices[first_own:]
    del indices[first_own:]
    waiting = iter(own)
    name = "".join(next(waiting, UNSHOWN) if part is None else part for part in site.name)
    # An index after a field is not one of the variable's own.
    leading = takewhile(lambda part: part in ("[", None, "]"), site.name[1:])
    return Touch(name, site.use, site.variable, own[: list(leading).count(None)])
