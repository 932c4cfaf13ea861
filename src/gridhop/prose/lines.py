"""What the sentences say of the layout, and how the notation writes that."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridhop.formats.statement.notation import Text
from gridhop.formats.statement.plain import DOTS


class Item(NamedTuple):
    """One value, or a row of them."""

    name: str  # A value may have a subscript, as k_1 and u_i do. It is empty if none was given.
    is_a_string: bool = False
    last: str | None = None  # A row ends at this index.
    first: int = 1
    limits: Sequence[str] = ()  # In these, `{one}` and `{all}` stand for it.

    @property
    def stem(self) -> str:
        """This is u for u_i, and still k_1 for k_1."""
        return re.sub(r"_(?:[ij]|\{[ij]\})$", "", self.name)


class Line(NamedTuple):
    place: int
    items: Sequence[Item]
    times: str | None = None  # So many such lines follow each other.
    kinds: Sequence[str] = ()  # Or each is one of these, as `1 l r` is.

    @property
    def is_a_block(self) -> bool:
        """Names such as x_1 and x_2 leave no room for the number of their line."""
        return bool(self.kinds) or any("_" in item.stem for item in self.items)

    def label(self, item: Item) -> str:
        """Return the name by which a limit speaks of any of its values."""
        if self.times and not self.is_a_block:
            return item.stem + ("_{i,j}" if item.last else "_i")
        return f"{item.stem}_i" if item.last else item.stem


class Plan(NamedTuple):
    top: Sequence[Line] = ()
    cases: str | None = None  # So many cases follow the top.
    case: Sequence[Line] = ()

    @property
    def lines(self) -> list[Line]:
        return [*self.top, *self.case]

    @property
    def items(self) -> list[tuple[Line, Item]]:
        return [(line, item) for line in self.lines for item in line.items]

    @property
    def names(self) -> dict[str, int]:
        """Give each name with the number of its subscripts."""
        names = {word: 0 for line in self.lines for kind in line.kinds for word in kind.split()[1:]}
        for line, item in self.items:
            names[item.stem] = bool(item.last) + bool(line.times and not line.is_a_block)
        names.pop("", None)
        return names

    def adding(self, line: Line) -> "Plan":
        if self.cases:
            return self._replace(case=[*self.case, line])
        return self._replace(top=[*self.top, line])

    def with_lines(self, lines: Sequence[Line]) -> "Plan":
        return self._replace(top=lines[: len(self.top)], case=lines[len(self.top) :])


def layout_of_plan(plan: Plan) -> list[Text]:
    blocks = {
        at: "query" if line.kinds else f"item{'s' * at}"
        for at, line in enumerate(plan.lines)
        if line.times and line.is_a_block
    }
    parts = [list(_written(line, blocks.get(at))) for at, line in enumerate(plan.lines)]
    if plan.cases and plan.case:
        heading = [*_listed("case", plan.cases), "case:"]
        parts[len(plan.top)][:0] = heading
    layout = [
        Text(line.place, text)
        for line, part in zip(plan.lines, parts, strict=True)
        for text in part
    ]
    for at, name in blocks.items():
        line = plan.lines[at]
        kinds = "\nor\n".join(line.kinds).split("\n") if line.kinds else [_words(line, None)]
        layout += [Text(line.place, text) for text in (f"{name}:", *kinds)]
    return layout


def _written(line: Line, block: str | None) -> Iterator[str]:
    if not line.times:
        yield _words(line, None)
    elif block:
        yield from _listed(block, line.times)
    else:
        yield from (_words(line, "1"), DOTS, _words(line, line.times))


def _listed(name: str, count: str) -> list[str]:
    return [_indexed(name, "1"), DOTS, _indexed(name, count)]


def _words(line: Line, number: str | None) -> str:
    outer = [number] if number else []
    words = []
    for item in line.items:
        if not item.last:
            words.append(_indexed(item.stem, *outer))
            continue
        last = item.last
        for own in line.items if number else ():  # A line may begin with the length of its row.
            last = re.sub(rf"\b{own.stem}(?:_[ij])?\b", _indexed(own.stem, *outer), last)
        words += (
            _indexed(item.stem, *outer, str(item.first)),
            DOTS,
            _indexed(item.stem, *outer, last),
        )
    return " ".join(words)


def _indexed(name: str, *indices: str) -> str:
    subscript = ",".join(indices).replace(" ", "")
    if len(subscript) > 1:
        return f"{name}_{{{subscript}}}"
    return f"{name}_{subscript}" if subscript else name
