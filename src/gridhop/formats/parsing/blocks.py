"""Build the blocks, variables and repetitions of a model from its layout."""

import re
from collections.abc import Sequence
from typing import Literal

from gridhop.formats.errors import FormatError, NotUnderstood, at_line
from gridhop.formats.model import Block, Choice, Format, Line, Repetition, Variable
from gridhop.formats.parsing.formulas import Name, Names, expression
from gridhop.formats.parsing.layout import Layout, Lines, Paragraph, Row, Value, Words
from gridhop.formats.polynomial import Atom, Polynomial, single
from gridhop.i18n import N_, tr

_ANY_ITEM = N_(
    "it is not clear how many {name}_i there are; write a row as {name}_1 ... {name}_N, "
    "or write its first line, a line of dots and its last line"
)
_NO_COUNT = N_(
    "this list ends at {last}, which is not given before it; "
    "put its count on an earlier line, as in N and then A_1 ... A_N"
)


def build_blocks(layout: Layout, format: Format) -> None:
    builder = _Builder(layout, format)
    builder.paragraph(layout.main, format.top, ())
    for name, kinds in layout.blocks.items():
        if name not in builder.used:
            message = N_("nothing uses this block; list its items as {name}_1, ..., {name}_T")
            raise FormatError(tr(message, name=name), kinds[0][0].line)


def names_in(format: Format) -> Names:
    return {variable.name: variable.subscripts for variable in format.variables()}


def new_repetition(
    parent: Block, key: str, line: int, first: int, separator: Literal["\n", " ", ""]
) -> Repetition:
    repetition = Repetition(key, line, parent, first, separator)
    repetition.body.owner = repetition
    return repetition


def share_index(repetition: Repetition, other: Variable) -> bool:
    """Let the items of a repetition see those of an earlier list that has the same range."""
    owner = other.block.owner
    is_alike = (
        isinstance(owner, Repetition)
        and owner is not repetition
        and (
            (owner.parent, owner.first, owner.last)
            == (repetition.parent, repetition.first, repetition.last)
        )
    )
    if is_alike and other not in repetition.parallel:
        repetition.parallel.append(other)
    return is_alike


class _Builder:
    def __init__(self, layout: Layout, format: Format) -> None:
        self.used: set[str] = set()
        self._layout, self._format = layout, format
        self._declared: list[Variable] = []
        self._keys = 0

    def paragraph(self, parts: Paragraph, block: Block, named: tuple[str, ...]) -> None:
        """`named` lists the named blocks that this paragraph is inside."""
        for at, part in enumerate(parts):
            with at_line(part.line):
                if isinstance(part, Words):
                    block.parts.append(self._line(part, block, 0))
                    continue
                repetition = self._repetition(block, part.line, part.first, "\n")
                if not named and self._is_unprinted(part.last, parts[at + 1 :]):
                    self._run_to_the_end(repetition, part.last, parts[at + 1 :])
                repetition.last = self._count(part.last, block)
                block.parts.append(repetition)
                self._item(part, repetition.body, named)

    def _item(self, run: Lines, body: Block, named: tuple[str, ...]) -> None:
        first = run.item[0].parts[0]
        is_alone = len(run.item) == len(run.item[0].parts) == 1 and isinstance(first, Value)
        name = first.name.lower() if is_alone and isinstance(first, Value) else ""
        if name in named:
            raise FormatError(tr("{name} is described twice", name=name))
        if not (kinds := self._layout.blocks.get(name)):
            for words in run.item:
                with at_line(words.line):
                    body.parts.append(self._line(words, body, 1))
            return
        self.used.add(name)
        if len(kinds) == 1:
            self.paragraph(kinds[0], body, (*named, name))
            return
        kind = self._variable(f"{name} kind", run.line, body, 0)
        kind.is_printed, kind.allowed = False, range(len(kinds))
        body.parts.append(choice := Choice(kind, body))
        for paragraph in kinds:
            choice.kinds.append(block := Block(choice))
            self.paragraph(paragraph, block, (*named, name))
        _require_told_apart(choice, kinds)

    def _line(self, words: Words, block: Block, own_subscripts: int) -> Line:
        line: Line = []
        for part in words.parts:
            if isinstance(part, Row):
                if len(part.values[0].subscripts) > own_subscripts + 1 + bool(block.owner):
                    raise FormatError(
                        tr("write a matrix as its first row, a line of dots, and its last row")
                    )
                row = self._repetition(block, words.line, part.first, "" if part.is_joined else " ")
                row.last, row.touches_dots = self._count(part.last, block), part.touches_dots
                values = (
                    self._variable(v.name, words.line, row.body, len(v.subscripts))
                    for v in part.values
                )
                row.body.parts.append(list(values))
                line.append(row)
            elif isinstance(part, Value):
                if not block.owner and {"i", "j"} & set(part.subscripts):
                    raise FormatError(tr(_ANY_ITEM, name=part.name))
                is_indexed = own_subscripts or (
                    block.owner and part.subscripts[:1] in [("i",), ("j",)]
                )
                rest = ",".join(part.subscripts[bool(is_indexed) :])
                if rest and is_indexed:
                    rest = f"i,{rest}"
                name = f"{part.name}_{rest}" if rest else part.name
                line.append(self._variable(name, words.line, block, int(bool(is_indexed))))
            else:
                line.append(part)
        return line

    def _repetition(
        self, parent: Block, line: int, first: int, separator: Literal["\n", " ", ""]
    ) -> Repetition:
        self._keys += 1
        return new_repetition(parent, f"item {self._keys}", line, first, separator)

    def _variable(self, name: str, line: int, block: Block, subscripts: int) -> Variable:
        """Only different kinds of query may share a name."""
        namesakes = [other for other in self._declared if other.name == name]
        if any(not _are_in_different_kinds(block, other.block) for other in namesakes):
            raise FormatError(
                tr("{name} stands twice in the layout; give one another name", name=name)
            )
        variable = Variable(name, f"{name} {len(namesakes)}", line, block, subscripts)
        self._declared.append(variable)
        block.variables.append(variable)
        return variable

    def _is_unprinted(self, last: str, rest: Paragraph) -> bool:
        is_fixed = all(
            isinstance(p, Words) and all(isinstance(w, str) for w in p.parts) for p in rest
        )
        is_new = re.fullmatch("[A-Za-z]", last) and all(v.name != last for v in self._declared)
        return bool(is_new) and is_fixed

    def _run_to_the_end(self, repetition: Repetition, name: str, rest: Paragraph) -> None:
        self._variable(name, repetition.line, repetition.parent, 0).is_printed = False
        repetition.closing_line = [
            str(w) for p in rest[:1] if isinstance(p, Words) for w in p.parts
        ]
        note = tr("{name} has no place in the layout, so it is not printed", name=name)
        self._format.notes.append((repetition.line, note))

    def _count(self, text: str, block: Block) -> Polynomial:
        def key_of(atom: Atom) -> Polynomial | None:
            if not isinstance(atom, Name):
                return None
            for variable in (v for v in self._declared if v.name == atom.text):
                if variable.block in block.enclosing() or (
                    atom.subscripts and any(share_index(r, variable) for r in block.repetitions())
                ):
                    return single(variable.key)
            raise NotUnderstood(atom.text)

        try:
            last = expression(text, {v.name: v.subscripts for v in self._declared}).replaced(key_of)
        except NotUnderstood:
            raise FormatError(tr(_NO_COUNT, last=text)) from None
        if not is_resolved(last) or any(c.denominator > 1 for _, c in last.terms if last.constant):
            raise FormatError(tr(_NO_COUNT, last=text))
        return last


def is_resolved(polynomial: Polynomial) -> bool:
    """Is it made only of keys and of functions that a walk can work out?"""
    odd = polynomial.functions() & {"tuple", "set", "sum", "series", "length"}
    return not odd and all(isinstance(atom, str) for atom in polynomial.atoms())


def _are_in_different_kinds(one: Block, other: Block) -> bool:
    pairs = zip(one.enclosing(), other.enclosing(), strict=False)
    return any(a is not b and a.owner is b.owner for a, b in pairs)


def _require_told_apart(choice: Choice, kinds: Sequence[Paragraph]) -> None:
    starts: list[tuple[str, ...]] = []
    for block, paragraph in zip(choice.kinds, kinds, strict=True):
        start = fixed_start(block)
        if any(start[: len(other)] == other[: len(start)] for other in starts):
            message = tr("each kind must begin with a fixed word of its own, as in 1 p x and 2 l r")
            raise FormatError(message, paragraph[0].line)
        starts.append(start)


def fixed_start(block: Block) -> tuple[str, ...]:
    first = block.parts[0] if isinstance(block.parts[0], list) else []
    length = next((at for at, part in enumerate(first) if not isinstance(part, str)), len(first))
    return tuple(map(str, first[:length]))
