"""The text of a value, in which control characters mark the cells of a list or a table.

The probes read only the start of a long list. Of that, only as much is shown as the run has used.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from gridhop.explaining.tracing.steps import Gap, Step

LIST_ITEMS, TABLE_SIDE = 200, 32  # So much is read of a list, and of each side of a table.
BRIEF_ITEMS = 12
_OPEN, _NEXT, _CLOSE, CUT, _OPEN_FIXED = "\x01\x02\x03\x04\x05"
_ITEM = re.compile(r"[\x01\x05][^\x03]*\x03|[^\x02]+")
_LEAST_SHOWN = 4

Extent = tuple[int, int]  # So many items are shown, and so many of each item.


class Items(NamedTuple):
    items: Sequence["Items | str"]
    is_cut: bool
    is_oversized: bool  # It is cut, or is an array that may be far larger than its contents.


@lru_cache(maxsize=4096)
def parsed(text: str) -> Items | str:
    if not text.startswith((_OPEN, _OPEN_FIXED)):
        return text
    inside = text[1:-1]
    is_flat = _CLOSE not in inside
    words = inside.split(_NEXT) if is_flat and inside else _ITEM.findall(inside)
    is_cut = bool(words) and words[-1].startswith(CUT)
    words = words[:-1] if is_cut else words
    is_oversized = is_cut or (text[0] == _OPEN_FIXED and len(words) > BRIEF_ITEMS)
    return Items(words if is_flat else list(map(parsed, words)), is_cut, is_oversized)


def cut_to(value: Items | str, extent: Sequence[int]) -> Items | str:
    if isinstance(value, str):
        return value
    items = value.items[: extent[0]] if value.is_oversized else value.items
    is_cut = value.is_cut or len(items) < len(value.items)
    if len(extent) > 1:
        items = [cut_to(item, extent[1:]) for item in items]
    return Items(items, is_cut, value.is_oversized)


def written(value: Items | str) -> str:
    if isinstance(value, str):
        return value
    return "[" + ", ".join([*map(written, value.items), *["..."] * value.is_cut]) + "]"


def extents_in(steps: Sequence[Step | Gap]) -> Mapping[int, Extent]:
    """For each variable, return how far the run has touched or filled it."""
    extents: dict[int, Extent] = defaultdict(lambda: (_LEAST_SHOWN, _LEAST_SHOWN))

    def widen(variable: int, used: Sequence[int]) -> None:
        (rows, columns), (more_rows, more_columns, *_) = extents[variable], [*used, 0, 0]
        extents[variable] = max(rows, more_rows), max(columns, more_columns)

    recorded = [step for step in steps if isinstance(step, Step)]
    calls = {id(call): call for step in recorded for call in step.after}
    for variable in {one for call in calls.values() for one in call.variables}:
        if isinstance(value := parsed(variable.text), Items):
            widen(variable.number, _filled(value))
    for touch in (touch for step in recorded for touch in step.touches):
        widen(touch.variable, [int(index) + 1 for index in takewhile(str.isdecimal, touch.indices)])
    return extents


def _filled(value: Items) -> Extent:
    """Leave out the cells at the end that are all the same as the very last."""
    rows = [item.items for item in value.items if isinstance(item, Items)]
    if not rows:
        return _length_before(value.items[-1], value.items) if value.items else 0, 0
    last = rows[-1][-1] if rows[-1] else None
    lengths = [_length_before(last, row) for row in rows]
    return _length_before(0, lengths), max(lengths)


def _length_before(last: object, items: Sequence[object]) -> int:
    if items.count(last) == len(items):
        return 0
    return next(at for at in range(len(items), 0, -1) if items[at - 1] != last)
