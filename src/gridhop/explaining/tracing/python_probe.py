"""Runs inside a traced Python program, and writes the same two files as probe.c does.

It imports nothing of gridhop's, and suits Python 3.8.
"""

from __future__ import annotations

import mmap
import os
import sys
import threading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from gridhop.explaining.tracing import python_showing as showing
else:
    import gridhop_python_showing as showing

_OWN_FRAMES = 40  # The probes' calls must not count against the program's recursion.
_SHALLOW = 200  # With fewer statements under way, no recursion is near its limit.
_NEWEST = 8  # A watched local is looked at in so many calls.


class _Call:
    def __init__(self, frame: FrameType, function: int, serial: int) -> None:
        self.frame, self.function, self.serial = frame, function, serial
        self.logged: dict[int, str] = {}
        self.watched: dict[int, str] = {}

    def names(self) -> dict[str, Any]:
        return self.frame.f_locals if self.serial else self.frame.f_globals


class _Step:
    def __init__(self, number: int, statement: int, is_recorded: bool, frame: FrameType) -> None:
        self.number, self.statement, self.is_recorded = number, statement, is_recorded
        self.frame, self.is_newest, self.is_flagged = frame, True, False
        self.values = 0
        self.pending: list[tuple[int, Any]] = []
        self.indices: dict[int, list[Any]] = {}

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, *_: object) -> None:
        _run.end(self, -1, is_crashing=kind is not None and kind is not SystemExit)


class _Plan:
    def __init__(self) -> None:
        with open("gridhop-trace-plan", "rb") as file:
            words = memoryview(file.read()).cast("q").tolist()
        self.most_runs, self.most_steps, self.last_step, self.offset, count = words[:5]
        self.watched, self.flagged = set(words[5 : 5 + count]), 0
        self.ends = words[5 + count :][::-1]

    def wants(self, runs: int, number: int) -> bool:
        while self.ends and number >= self.ends[-2]:
            del self.ends[-2:]
        if runs >= self.most_runs and not (self.ends and number >= self.ends[-1]):
            return False
        self.most_steps -= 1
        return self.most_steps >= 0


class _Run:
    def __init__(self, owners: list[int], scopes: list[dict[str, int]], top: FrameType) -> None:
        """Each statement has the number of its function. The globals are the last scope."""
        self.owners, self.scopes, self.plan = owners, scopes, _Plan()
        with open("gridhop-trace-counts", "w+b") as file:
            file.write(bytes(8 * (3 + len(owners))))
            file.flush()
            self.counts = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
        self.log = open("gridhop-trace-log", "wb", buffering=0)  # noqa: SIM115
        self.open: list[_Step] = []
        self.unrecorded: set[int] = set()
        self.functions: dict[object, int] = {}  # These are by their code.
        self.calls, self.calls_made = [_Call(top, -1, 0)], 0
        self.depths = {top: 0}
        self.recursion_limit = sys.getrecursionlimit() + _OWN_FRAMES

    def write(self, *words: object) -> None:
        self.log.write(" ".join(map(str, words)).encode(errors="backslashreplace") + b"\n")

    def mark(self, kind: str, number: int) -> None:
        skipped, offsets = self.unrecorded or {-1}, (_offset(sys.stdout), _offset(sys.stderr))
        self.write(
            kind, number, len(self.open), self.counts[0], min(skipped), max(skipped), *offsets
        )
        self.unrecorded = set()

    def begin(self, statement: int, frame: FrameType) -> _Step:
        counts, plan = self.counts, self.plan
        if (number := counts[0]) == plan.last_step:
            os._exit(0)
        is_time_to_look = plan.offset >= 0 and number % showing.limits["LOOK_EVERY"] == 0
        if is_time_to_look and not counts[2] and _offset(sys.stdout) > plan.offset:
            counts[2] = number
        if len(self.open) > _SHALLOW and sys.getrecursionlimit() == self.recursion_limit:
            _keep_to_the_usual_limit(frame, self.recursion_limit - _OWN_FRAMES)
        if not counts[3 + statement]:
            self.functions[frame.f_code] = self.owners[statement]
        if self.open and self.open[-1].is_newest:
            self.pause(self.open[-1])
        step = _Step(number, statement, plan.wants(counts[3 + statement], number), frame)
        counts[3 + statement] += 1
        counts[0], counts[1] = number + 1, statement
        if step.is_recorded:
            self.mark("B", statement)
            self.log_state("S", frame)
        else:
            self.unrecorded.add(statement)
        self.open.append(step)
        return step

    def pause(self, caller: _Step) -> None:
        caller.is_newest = False
        if self.plan.watched:
            self.look_at_the_watched(caller)
        if caller.is_recorded:
            self.log_state("C", caller.frame)

    def end(self, step: _Step, result: int, is_crashing: bool = False) -> None:
        """A statement that an exception leaves is logged with no end."""
        while step in self.open[-_OWN_FRAMES:]:
            ended = self.open.pop()
            if ended.is_recorded and not is_crashing:
                self.mark("E", result if ended is step else -1)
                for number, value in ended.pending:
                    self.write("W", number, showing.brief(value))
                self.log_state("A", ended.frame)
        if self.plan.watched:
            self.look_at_the_watched(step)
        if self.open and not is_crashing:
            self.counts[1] = self.open[-1].statement

    def recording(self) -> _Step | None:
        step = self.open[-1] if self.open else None
        if not (step and step.is_recorded and step.values < showing.limits["MOST_VALUES"]):
            return None
        step.is_newest = True
        return step

    def follow_calls_to(self, innermost: FrameType) -> None:
        """Only the frames that are new are walked, since a recursion may be deep."""
        new, frame = [], innermost
        while frame not in self.depths:
            new.append(frame)
            frame = frame.f_back or self.calls[0].frame  # A thread starts from the globals.
        while len(self.calls) > self.depths[frame] + 1:
            del self.depths[self.calls.pop().frame]
        for frame in reversed(new):
            if self.functions.get(frame.f_code, -1) >= 0:
                self.calls_made += 1
                self.depths[frame] = len(self.calls)
                self.calls.append(_Call(frame, self.functions[frame.f_code], self.calls_made))

    def log_state(self, kind: str, frame: FrameType) -> None:
        self.follow_calls_to(frame)
        outer, inner = 1 + showing.limits["OUTER_CALLS"], showing.limits["INNER_CALLS"]
        texts: dict[int, str] = {}
        shown = [*self.calls[:outer], *self.calls[max(outer, len(self.calls) - inner) :]]
        words = [self.logged_call(call, texts) for call in shown]
        if len(shown) < len(self.calls):
            words.insert(outer, str(len(self.calls) - len(shown)))
        self.write(kind, *words)

    def logged_call(self, call: _Call, texts: dict[int, str]) -> str:
        names, scope = call.names(), self.scopes[call.function]
        for slot, (name, variable) in enumerate(scope.items()):
            line = "- "
            if name in names:
                value = names[name]
                if id(value) not in texts:
                    texts[id(value)] = showing.with_cells(value)
                is_shared = texts[id(value)].startswith("\x01")
                place = id(value) if is_shared else f"{call.serial}:{slot}"
                line = f"{place} {texts[id(value)]}"
            if call.logged.get(slot, "- ") != line:
                call.logged[slot] = line
                self.write("V", call.serial, slot, variable, line)
        return f"{call.serial},{call.function},{len(scope)}"

    def look_at_the_watched(self, step: _Step) -> None:
        self.follow_calls_to(step.frame)
        for call in {self.calls[0], *self.calls[1:2], *self.calls[-_NEWEST:]}:
            for name, variable in self.scopes[call.function].items():
                if variable in self.plan.watched and name in (names := call.names()):
                    text = showing.with_cells(names[name])
                    if call.watched.get(variable) != text:
                        call.watched[variable] = text
                        self.flag(step)

    def flag(self, step: _Step) -> None:
        if step.is_flagged:
            return
        step.is_flagged = True
        self.write("K", step.number)
        self.plan.flagged += 1
        if self.plan.flagged > showing.limits["MOST_WATCHED"]:
            self.plan.watched = set()


def start(owners: list[int], scopes: list[dict[str, int]], limits: dict[str, int]) -> None:
    global _run
    showing.limits.update(limits)
    _run = _Run(owners, scopes, sys._getframe(1))
    sys.setrecursionlimit(_run.recursion_limit)
    for stream in (sys.stdout, sys.stderr):  # A CR would put the offsets out.
        stream.reconfigure(newline="\n")  # type: ignore[union-attr]
    start_thread = threading.Thread.start

    def start_and_wait(thread: threading.Thread) -> None:
        """A thread is there for its large stack, so it is traced as a call."""
        start_thread(thread)
        thread.join()

    threading.Thread.start = start_and_wait  # type: ignore[method-assign, assignment]


def begin(statement: int) -> _Step:
    return _run.begin(statement, sys._getframe(1))


def condition(begun: _Step, value: object) -> bool:
    _run.end(begun, int(result := bool(value)))
    return result


def index(site: int, value: Any) -> Any:
    if _run.open and (_run.plan.watched or _run.open[-1].is_recorded):
        _run.open[-1].indices.setdefault(site, []).append(value)
    if _run.recording():
        text = showing.brief(value)
        _run.write("I", site, text.strip("()") if type(value) is tuple else text)
    return value


def read(site: int, value: Any) -> Any:
    if step := _run.recording():
        _run.write("R", site, showing.brief(value))
        if type(value) not in showing.NEVER_CHANGE:
            step.pending.append((step.values, value))
        step.values += 1
    return value


def wrote(site: int, variable: int, value: Any, parts: list[str | None]) -> None:
    """`value` is the variable, and the parts lead from it to the cell that was set."""
    if variable in _run.plan.watched:
        _flag_a_far_cell(_run.open[-1], site)
    if not (step := _run.recording()):
        return
    indices = iter(step.indices.get(site, ()))
    for part in parts:
        if part is None:
            value = value[next(indices)]
        elif part.startswith("."):
            value = getattr(value, part[1:])
    _run.write("R", site, "")
    step.pending.append((step.values, value))
    step.values += 1


def returned(value: Any) -> Any:
    if _run.open and _run.open[-1].is_recorded:
        _run.write("T", showing.brief(value))
    return value


def _flag_a_far_cell(step: _Step, site: int) -> None:
    """It may lie past the part that is read, so a change would not show."""
    indices = step.indices.get(site, ())
    near = range(showing.limits["LIST_ITEMS" if len(indices) == 1 else "TABLE_SIDE"])
    if any(type(index) is not int or index not in near for index in indices):
        _run.flag(step)


def _keep_to_the_usual_limit(innermost: FrameType, limit: int) -> None:
    """The room for the probes must not let the program go deeper than it really can."""
    frame: FrameType | None = innermost
    for _ in range(limit):
        frame = frame and frame.f_back
    if frame:
        raise RecursionError("maximum recursion depth exceeded")


def _offset(stream: Any) -> int:
    try:
        stream.flush()
        return os.lseek(stream.fileno(), 0, os.SEEK_CUR)
    except (OSError, ValueError, AttributeError):
        return -1


_run = object.__new__(_Run)  # `start` makes the real one. PyPy refuses a bare annotation here.
