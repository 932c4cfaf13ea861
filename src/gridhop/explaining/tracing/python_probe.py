"""Runs inside a traced Python program, and writes the same two files as probe.c does.

It imports nothing of gridhop's, and suits Python 3.8.
"""

from __future__ import annotations  # PyPy would evaluate those of attributes.

import mmap
import os
import sys
import threading
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_VALUE, _MOST_ITEMS = 200, 12
_NEVER_CHANGE = int, float, str, bool, bytes, type(None)
_OWN_FRAMES = 40  # The probes' calls must not count against the program's recursion.


class _Step:
    def __init__(self, statement: int, is_recorded: bool) -> None:
        self.statement, self.is_recorded = statement, is_recorded
        self.values = 0
        self.pending: list[tuple[int, Any]] = []
        self.indices: dict[int, list[Any]] = {}

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, *_: object) -> None:
        _run.end(self, -1, is_crashing=kind is not None and kind is not SystemExit)


class _Run:
    def __init__(self, statements: int, most_runs: int, most_steps: int, most_values: int) -> None:
        self.most_runs, self.steps_left, self.most_values = most_runs, most_steps, most_values
        with open("gridhop-trace-counts", "w+b") as file:
            file.write(bytes(8 * (2 + statements)))
            file.flush()
            self.counts = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
        self.log = open("gridhop-trace-log", "wb", buffering=0)  # noqa: SIM115
        self.open: list[_Step] = []
        self.unrecorded: set[int] = set()

    def write(self, *words: object) -> None:
        self.log.write(" ".join(map(str, words)).encode(errors="backslashreplace") + b"\n")

    def mark(self, kind: str, number: int) -> None:
        skipped, offsets = self.unrecorded or {-1}, (_offset(sys.stdout), _offset(sys.stderr))
        self.write(
            kind, number, len(self.open), self.counts[0], min(skipped), max(skipped), *offsets
        )
        self.unrecorded = set()

    def begin(self, statement: int) -> _Step:
        counts = self.counts
        is_recorded = counts[2 + statement] < self.most_runs and self.steps_left > 0
        counts[2 + statement] += 1
        counts[0] += 1
        counts[1] = statement
        if is_recorded:
            self.steps_left -= 1
            self.mark("B", statement)
        else:
            self.unrecorded.add(statement)
        self.open.append(step := _Step(statement, is_recorded))
        return step

    def end(self, step: _Step, result: int, is_crashing: bool = False) -> None:
        """A statement that an exception leaves is logged with no end."""
        while step in self.open[-_OWN_FRAMES:]:
            ended = self.open.pop()
            if ended.is_recorded and not is_crashing:
                self.mark("E", result if ended is step else -1)
                for number, value in ended.pending:
                    self.write("W", number, _shown(value))
        if self.open and not is_crashing:
            self.counts[1] = self.open[-1].statement

    def recording(self) -> _Step | None:
        step = self.open[-1] if self.open else None
        return step if step and step.is_recorded and step.values < self.most_values else None


def start(statements: int, most_runs: int, most_steps: int, most_values: int) -> None:
    global _run
    _run = _Run(statements, most_runs, most_steps, most_values)
    sys.setrecursionlimit(sys.getrecursionlimit() + _OWN_FRAMES)
    for stream in (sys.stdout, sys.stderr):  # A CR would put the offsets out.
        stream.reconfigure(newline="\n")  # type: ignore[union-attr]
    start_thread = threading.Thread.start

    def start_and_wait(thread: threading.Thread) -> None:
        """A thread is there for its large stack, so it is traced as a call."""
        start_thread(thread)
        thread.join()

    threading.Thread.start = start_and_wait  # type: ignore[method-assign, assignment]


def begin(statement: int) -> _Step:
    return _run.begin(statement)


step = begin


def condition(begun: _Step, value: object) -> bool:
    _run.end(begun, int(result := bool(value)))
    return result


def index(site: int, value: Any) -> Any:
    if step := _run.recording():
        step.indices.setdefault(site, []).append(value)
        _run.write("I", site, _shown(value).strip("()") if type(value) is tuple else _shown(value))
    return value


def read(site: int, value: Any) -> Any:
    if step := _run.recording():
        _run.write("R", site, 0, 0, _shown(value))
        if not isinstance(value, _NEVER_CHANGE):
            step.pending.append((step.values, value))
        step.values += 1
    return value


def wrote(site: int, value: Any, parts: list[str | None]) -> None:
    """`value` is the variable, and the parts lead from it to the cell that was set."""
    if not (step := _run.recording()):
        return
    indices = iter(step.indices.get(site, ()))
    for part in parts:
        if part is None:
            value = value[next(indices)]
        elif part.startswith("."):
            value = getattr(value, part[1:])
    _run.write("R", site, 0, 0, "")
    step.pending.append((step.values, value))
    step.values += 1


def _offset(stream: Any) -> int:
    try:
        stream.flush()
        return os.lseek(stream.fileno(), 0, os.SEEK_CUR)
    except (OSError, ValueError, AttributeError):
        return -1


def _shown(value: Any) -> str:
    text = _text(value, 3)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "..."


def _text(value: Any, depth: int) -> str:
    """None of the program's own code is run, and no iterator is used up."""
    kind = type(value)
    if kind is int and value.bit_length() > 600:
        return f"<{value.bit_length()} bits>"
    if kind in _NEVER_CHANGE:
        return repr(value[: _LONGEST_VALUE + 1] if kind in (str, bytes) else value)
    home = kind.__module__.partition(".")[0]
    if home in ("decimal", "fractions") or (home == "numpy" and not getattr(value, "ndim", 1)):
        return str(value)
    if home == "__main__" and hasattr(value, "__dict__") and not isinstance(value, type):
        value, kind = vars(value), dict
    if kind.__name__ not in _CONTAINERS:
        return ""
    is_mapping = isinstance(value, dict)
    items = list(islice(value.items() if is_mapping else value, _MOST_ITEMS + 1 if depth else 0))
    if is_mapping:
        words = [f"{_text(key, depth - 1)}: {_text(item, depth - 1) or '?'}" for key, item in items]
    else:
        words = [_text(item, depth - 1) or "?" for item in items]
    if len(words) > _MOST_ITEMS or (len(value) and not depth):
        words[_MOST_ITEMS:] = ["..."]
    brackets = "{}" if is_mapping or kind in (set, frozenset) else "()" if kind is tuple else "[]"
    return brackets[0] + ", ".join(words) + brackets[1]


_CONTAINERS = {
    *("list", "tuple", "set", "frozenset", "dict", "deque", "defaultdict", "Counter"),
    *("OrderedDict", "array", "bytearray", "ndarray"),
}
_run = object.__new__(_Run)  # `start` makes the real one. PyPy refuses a bare annotation here.
