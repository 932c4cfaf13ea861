"""Writes a traced Python program's values as text, as showing.c does. It suits Python 3.8.

None of the program's own code is run, and no iterator is used up.
"""

from __future__ import annotations

from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

limits: dict[str, int] = {}  # The probe fills these in.

NEVER_CHANGE = {int, float, str, bool, bytes, type(None)}
_LONGEST_TEXT, _LARGEST_BITS = 200, 600
_OPEN, _NEXT, _CLOSE, _CUT = "\x01\x02\x03\x04"
_LISTS = {"list", "deque", "array", "bytearray", "ndarray"}
_CONTAINERS = {
    *_LISTS,
    "tuple",
    "set",
    "frozenset",
    "dict",
    "defaultdict",
    "Counter",
    "OrderedDict",
}


def brief(value: Any) -> str:
    text = _plain(value, 3, limits["BRIEF_ITEMS"])
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "..."


def with_cells(value: Any) -> str:
    if not _is_a_list(value):
        return _plain(value, 3, limits["TABLE_SIDE"])
    if not (len(value) and _is_a_list(value[0])):
        return _row(value, limits["LIST_ITEMS"])
    is_deeper = len(value[0]) and _is_a_list(value[0][0])
    side = limits["BRIEF_ITEMS" if is_deeper else "TABLE_SIDE"]
    rows = [_row(row, side) if _is_a_list(row) else _cell(row) for row in islice(value, side)]
    return _marked(rows, len(value))


def _is_a_list(value: Any) -> bool:
    return _name_of(type(value)) in _LISTS and getattr(value, "ndim", 1) > 0


def _name_of(kind: type) -> str:
    return "" if kind.__module__ == "__main__" else kind.__name__


def _row(value: Any, most: int) -> str:
    items = list(islice(value, most))
    are_small_numbers = set(map(type, items)) == {int} and max(map(abs, items)) < 1e30
    return _marked(list(map(repr if are_small_numbers else _cell, items)), len(value))


def _marked(cells: list[str], count: int) -> str:
    cut = [f"{_CUT}{count}"] if count > len(cells) else []
    return _OPEN + _NEXT.join(cells + cut) + _CLOSE


def _cell(value: Any) -> str:
    return _plain(value, 2, limits["BRIEF_ITEMS"])


def _plain(value: Any, depth: int, most: int) -> str:
    kind = type(value)
    if kind is int and value.bit_length() > _LARGEST_BITS:
        return f"<{value.bit_length()} bits>"
    if kind in (str, bytes) and len(value) > _LONGEST_TEXT:
        return repr(value[:_LONGEST_TEXT]) + "..."
    if kind in NEVER_CHANGE or kind in (range, complex):
        return repr(value)
    home = kind.__module__.partition(".")[0]
    if home in ("decimal", "fractions") or (home == "numpy" and not getattr(value, "ndim", 1)):
        return str(value)
    if home == "__main__" and isinstance(value, tuple):
        value = (*tuple.__iter__(value),)
    elif home == "__main__" and hasattr(value, "__dict__") and not isinstance(value, type):
        value = vars(value)
    return _container(value, depth, most) if _name_of(type(value)) in _CONTAINERS else "?"


def _container(value: Any, depth: int, most: int) -> str:
    def inner(item: Any) -> str:
        return _plain(item, depth - 1, limits["BRIEF_ITEMS"])

    count = most if depth else 0
    if isinstance(value, dict):
        words = [f"{inner(key)}: {inner(item)}" for key, item in islice(value.items(), count)]
    else:
        words = [inner(item) for item in islice(value, count)]
    if len(value) > len(words):
        words.append("...")
    text = ", ".join(words)
    if isinstance(value, tuple):
        return f"({text},)" if len(value) == 1 else f"({text})"
    if isinstance(value, (set, frozenset)):
        return f"{{{text}}}" if value else "set()"
    return f"{{{text}}}" if isinstance(value, dict) else f"[{text}]"
