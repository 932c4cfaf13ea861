"""For the page, list what each variable and cell holds from step to step, and which step set it.

The page then only looks values up.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridhop.explaining.tracing.steps import UNSET, Gap, Stack, Step, Use, Variable
from gridhop.explaining.tracing.values import Items, cut_to, extents_in, parsed, written

# A key is "" for a plain value, "3" or "3,4" for a cell, and "shape" for the lengths of a table.
Cells = dict[str, str]
_SHAPE = "shape"


@dataclass
class _Holder:
    """It is one thing in memory, under however many names."""

    number: int
    text: str = ""
    cells: Cells = field(default_factory=dict)
    set_by: dict[str, int | None] = field(default_factory=dict)
    # For each key: the step from which it holds, the text, and the step that set it.
    changes: dict[str, list[tuple[int, str, int | None]]] = field(default_factory=dict)

    def hold(self, key: str, at: int, text: str, set_by: int | None) -> None:
        self.cells[key], self.set_by[key] = text, set_by
        changes = self.changes.setdefault(key, [])
        if changes and changes[-1][0] == at:
            changes.pop()
        changes.append((at, text, set_by))


class Seen(NamedTuple):
    """This is one step, as the page needs it."""

    call: int | None  # It is the index of the running call, which leads to the others.
    read: Sequence[tuple[int, str]]  # Each is a holder and a key.
    set_by: Mapping[str, int]  # For a value that it read, this is the step that set it.


class History:
    def __init__(self, steps: Sequence[Step | Gap]) -> None:
        self._extents = extents_in(steps)
        self._holders: list[_Holder] = []
        self._live: dict[str, _Holder] = {}
        self._calls: dict[tuple[object, ...], int] = {}
        self._stack: Stack = ()
        self.seen = [self._take(at, step) for at, step in enumerate(steps)]

    def holders(self) -> list[Mapping[str, object]]:
        return [holder.changes for holder in self._holders]

    def calls(self) -> list[tuple[object, ...]]:
        """Each has its caller, its function, how many it stands for, and its names and holders."""
        return list(self._calls)

    def _take(self, at: int, step: Step | Gap) -> Seen:
        if isinstance(step, Gap):
            self._forget_who_set(at)
            return Seen(None, (), {})
        if step.before:
            self._move_to(step.before, at, None)
        read = dict(self._cells_of(step, {"read"}))
        set_by = {
            name: setter
            for name, (holder, key) in read.items()
            if holder.cells.get(key) == step.reads.get(name)
            if (setter := holder.set_by.get(key)) is not None
        }
        self._move_to(step.after, at, at if step.before else None)
        self._note_named_writes(step, at)
        marks = [(holder.number, key) for holder, key in read.values()]
        return Seen(self._running_call(), marks, set_by)

    def _forget_who_set(self, at: int) -> None:
        """A step that is left out may have set anything."""
        for holder in self._live.values():
            for key in [key for key, setter in holder.set_by.items() if setter is not None]:
                holder.hold(key, at, holder.cells[key], None)

    def _move_to(self, stack: Stack, at: int, setter: int | None) -> None:
        if stack == self._stack:
            return
        live = {}
        for variable in (variable for call in stack for variable in call.variables):
            if variable.place not in live:
                live[variable.place] = holder = self._live.get(variable.place) or self._new_holder()
                if holder.text != variable.text:
                    self._update(holder, variable, at, setter)
        self._live, self._stack = live, stack

    def _new_holder(self) -> _Holder:
        self._holders.append(_Holder(len(self._holders)))
        return self._holders[-1]

    def _update(self, holder: _Holder, variable: Variable, at: int, setter: int | None) -> None:
        holder.text = variable.text
        cells = _cells(cut_to(parsed(variable.text), self._extents[variable.number]))
        for key, text in cells.items() - holder.cells.items():
            holder.hold(key, at, text, None if text == UNSET else setter)
        for key in holder.cells.keys() - cells.keys():
            holder.hold(key, at, "", None)
            del holder.cells[key], holder.set_by[key]

    def _note_named_writes(self, step: Step, at: int) -> None:
        """A step may set a cell to the value that it had."""
        for _, (holder, key) in self._cells_of(step, {"set", "update"}):
            if key in holder.cells:
                holder.hold(key, at, holder.cells[key], at)
        for _, (holder, _) in self._cells_of(step, {"refilled"}):
            for key in [key for key, setter in holder.set_by.items() if setter not in (at, None)]:
                holder.hold(key, at, holder.cells[key], None)

    def _cells_of(self, step: Step, uses: set[Use]) -> Iterator[tuple[str, tuple[_Holder, str]]]:
        for touch in (touch for touch in step.touches if touch.use in uses):
            innermost_first = (one for call in reversed(self._stack) for one in call.variables)
            if variable := next(
                (one for one in innermost_first if one.number == touch.variable), None
            ):
                yield touch.name, (self._live[variable.place], ",".join(touch.indices[:2]))

    def _running_call(self) -> int | None:
        caller = None
        for call in self._stack:
            names = {one.name: self._live[one.place].number for one in call.variables}
            key = caller, call.function, call.left_out, *names.items()
            caller = self._calls.setdefault(key, len(self._calls))
        return caller


def _cells(value: Items | str) -> Cells:
    if isinstance(value, str):
        return {"": value}
    rows = [item for item in value.items if isinstance(item, Items)]
    if len(rows) < len(value.items) or not rows:
        cells = {str(at): written(item) for at, item in enumerate(value.items)}
        return cells | {_SHAPE: "cut" * value.is_cut + "list"}
    cells = {
        f"{at},{column}": written(item)
        for at, row in enumerate(rows)
        for column, item in enumerate(row.items)
    }
    is_cut = value.is_cut or any(row.is_cut for row in rows)
    return cells | {_SHAPE: "cut" * is_cut + f"table {len(rows)}"}
