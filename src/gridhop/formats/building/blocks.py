"""Build the blocks, variables and repetitions of a model from its layout."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from gridhop.formats.building.revising import tie
from gridhop.formats.errors import FormatError, NotUnderstood, at_line
from gridhop.formats.model import Block, Choice, Format, Line, Repetition, Role, Variable
from gridhop.formats.polynomial import Atom, Polynomial, single
from gridhop.formats.syntax.formulas import Name, Names, expression
from gridhop.formats.syntax.layout import Layout, Lines, Paragraph, Row, Value, Words
from gridhop.i18n import N_, tr

MOST_NAMES = 100
_ANY_ITEM = N_(
    "it is not clear how many {name}_i there are; write a row as {name}_1 ... {name}_N, "
    "or write its first line, a line of dots and its last line"
)
_NO_COUNT = N_(
    "this list ends at {last}, which is not given before it; "
    "put its count on an earlier line, as in N and then A_1 ... A_N, "
    'or end it with a fixed line such as 0 or "END"'
)


def skeleton(layout: Layout, texts: Mapping[int, str], strings: Collection[str] = ()) -> Format:
    """Return a format with no limits yet. The variables with these keys are strings."""
    builder, top = _Builder(layout, strings), Block("top")
    builder.fill(top, layout.main, ())
    for name, kinds in layout.blocks.items():
        if name not in builder.used:
            message = N_("nothing uses this block; list its items as {name}_1, ..., {name}_T")
            raise FormatError(tr(message, name=name), kinds[0][0].line)
    return Format(top, texts, notes=builder.notes)


def names_in(format: Format) -> Names:
    return {one.name: one.subscripts for one in format.variables() if one.role is Role.VALUE}


def runs_beside(repetition: Repetition, other: Variable) -> bool:
    """Is the other an item of another list that has the same range?"""
    owner = other.block.owner
    if not isinstance(owner, Repetition) or owner is repetition:
        return False
    has_same_range = (owner.first, owner.last) == (repetition.first, repetition.last)
    return has_same_range and owner.parent is repetition.parent


def is_resolved(polynomial: Polynomial) -> bool:
    """Is it made only of keys and of functions that a walk can work out?"""
    odd = polynomial.functions() & {"tuple", "set", "sum", "series", "length"}
    return not odd and all(isinstance(atom, str) for atom in polynomial.atoms())


class _Builder:
    def __init__(self, layout: Layout, strings: Collection[str]) -> None:
        self.used: set[str] = set()
        self.notes: list[tuple[int, str]] = []
        self._layout, self._strings = layout, strings
        self._declared: list[Variable] = []
        self._variables: dict[Block, list[Variable]] = defaultdict(list)
        self._lists = 0

    def fill(self, block: Block, paragraph: Paragraph, named: tuple[str, ...]) -> None:
        """`named` lists the named blocks that this paragraph is inside."""
        parts: list[Line | Repetition] = []
        for at, part in enumerate(paragraph):
            with at_line(part.line):
                if isinstance(part, Words):
                    parts.append(self._line(part, block, 0))
                else:
                    parts.append(self._run(part, block, named, paragraph[at + 1 :]))
        self._finish(block, parts)

    def _finish(self, block: Block, parts: Sequence[Line | Repetition | Choice]) -> None:
        tie(block, parts=tuple(parts), variables=tuple(self._variables[block]))

    def _run(self, run: Lines, block: Block, named: tuple[str, ...], rest: Paragraph) -> Repetition:
        closing_line = self._closing_line(run.last, rest, is_in_a_case=bool(named))
        if closing_line is not None:
            tie(self._variable(run.last, run.line, block, 0), is_printed=False)
            note = tr("{name} has no place in the layout, so it is not printed", name=run.last)
            self.notes.append((run.line, note))
        repetition = self._repetition(block, run.line, run.first, run.last, "\n")
        tie(repetition, closing_line=closing_line)
        self._fill_item(repetition.body, run, named)
        return repetition

    def _closing_line(self, last: str, rest: Paragraph, *, is_in_a_case: bool) -> list[str] | None:
        """Return what ends a list whose count is not printed. The input's own end is no words."""
        is_known = any(variable.name == last for variable in self._declared)
        if is_known or not re.fullmatch("[A-Za-z]", last):
            return None
        if not rest:
            return None if is_in_a_case else []
        words = rest[0].parts if isinstance(rest[0], Words) else ()
        is_fixed = words and all(isinstance(word, str) for word in words)
        return list(map(str, words)) if is_fixed else None

    def _fill_item(self, body: Block, run: Lines, named: tuple[str, ...]) -> None:
        match [part for words in run.item for part in words.parts]:
            case [Value() as only] if len(run.item) == 1:
                name = only.name.lower()
            case _:
                name = ""
        if name in named:
            raise FormatError(tr("{name} is described twice", name=name))
        if not (kinds := self._layout.blocks.get(name)):
            lines = []
            for words in run.item:
                with at_line(words.line):
                    lines.append(self._line(words, body, 1))
            self._finish(body, lines)
            return
        self.used.add(name)
        if len(kinds) == 1:
            self.fill(body, kinds[0], (*named, name))
        else:
            self._finish(body, [self._choice(body, kinds, run.line, (*named, name))])

    def _choice(
        self, parent: Block, kinds: Sequence[Paragraph], line: int, named: tuple[str, ...]
    ) -> Choice:
        kind = self._variable(f"{named[-1]} kind", line, parent, 0)
        tie(kind, role=Role.KIND, is_printed=False, allowed=range(len(kinds)))
        choice = Choice(f"choice by {kind.key}", kind, parent)
        blocks = [Block(f"kind {number} of {kind.key}", choice) for number in range(len(kinds))]
        for block, paragraph in zip(blocks, kinds, strict=True):
            self.fill(block, paragraph, named)
        tie(choice, kinds=tuple(blocks))
        _require_told_apart(choice, kinds)
        return choice

    def _line(self, words: Words, block: Block, own_subscripts: int) -> Line:
        parts: list[str | Variable | Repetition] = []
        for part in words.parts:
            if isinstance(part, Row):
                parts.append(self._row(part, words.line, block, own_subscripts))
            elif isinstance(part, Value):
                parts.append(self._lone_value(part, words.line, block, own_subscripts))
            else:
                parts.append(part)
        return tuple(parts)

    def _row(self, row: Row, line: int, block: Block, own_subscripts: int) -> Repetition:
        if len(row.values[0].subscripts) > own_subscripts + 1 + bool(block.owner):
            message = N_("write a matrix as its first row, a line of dots, and its last row")
            raise FormatError(tr(message))
        repetition = self._repetition(
            block, line, row.first, row.last, "" if row.is_joined else " "
        )
        tie(repetition, touches_dots=row.touches_dots)
        body = repetition.body
        values = [self._variable(one.name, line, body, len(one.subscripts)) for one in row.values]
        self._finish(body, [tuple(map(self._printed_as, values))])
        return repetition

    def _lone_value(
        self, value: Value, line: int, block: Block, own_subscripts: int
    ) -> Variable | Repetition:
        if not block.owner and {"i", "j"} & set(value.subscripts):
            raise FormatError(tr(_ANY_ITEM, name=value.name))
        is_any_item = block.owner and value.subscripts[:1] in [("i",), ("j",)]
        is_indexed = bool(own_subscripts or is_any_item)
        rest = ",".join(value.subscripts[is_indexed:])
        if rest and is_indexed:
            rest = f"i,{rest}"
        name = f"{value.name}_{rest}" if rest else value.name
        return self._printed_as(self._variable(name, line, block, int(is_indexed)))

    def _printed_as(self, variable: Variable) -> Variable | Repetition:
        """A string is a row of characters, and its variable stands for their number."""
        if variable.key not in self._strings:
            return variable
        key, line, length = f"item of {variable.key}", variable.line, single(variable.key)
        row = _new_repetition(key, line, variable.block, 1, length, "")
        character = Variable(
            variable.name, f"character of {variable.key}", line, row.body, role=Role.CHARACTER
        )
        tie(row.body, parts=((character,),), variables=(character,))
        tie(variable, characters=character, is_printed=False)
        return row

    def _repetition(
        self, parent: Block, line: int, first: int, last: str, separator: Literal["\n", " ", ""]
    ) -> Repetition:
        self._lists += 1
        end = self._count(last, parent)
        return _new_repetition(f"item {self._lists}", line, parent, first, end, separator)

    def _variable(self, name: str, line: int, block: Block, subscripts: int) -> Variable:
        """Only different kinds of query may share a name."""
        if len(self._declared) == MOST_NAMES:
            message = N_("a layout may name {count} values at most; write a list as A_1 ... A_N")
            raise FormatError(tr(message, count=MOST_NAMES))
        namesakes = [other for other in self._declared if other.name == name]
        if any(not _are_in_different_kinds(block, other.block) for other in namesakes):
            message = N_("{name} stands twice in the layout; give one another name")
            raise FormatError(tr(message, name=name))
        variable = Variable(name, f"{name} {len(namesakes)}", line, block, subscripts)
        self._declared.append(variable)
        self._variables[block].append(variable)
        return variable

    def _count(self, text: str, block: Block) -> Polynomial:
        def key_of(atom: Atom) -> Polynomial | None:
            if not isinstance(atom, Name):
                return None
            for variable in (one for one in self._declared if one.name == atom.text):
                if variable.block in block.enclosing():
                    return single(variable.key)
                for around in block.repetitions() if atom.subscripts else ():
                    if runs_beside(around, variable):
                        tie(around, parallel=tuple(dict.fromkeys([*around.parallel, variable])))
                        return single(variable.key)
            raise NotUnderstood(atom.text)

        names = {variable.name: variable.subscripts for variable in self._declared}
        try:
            last = expression(text, names).replaced(key_of)
        except NotUnderstood:
            raise FormatError(tr(_NO_COUNT, last=text)) from None
        is_a_fraction = last.constant and last.constant.denominator > 1
        if is_a_fraction or not is_resolved(last):
            raise FormatError(tr(_NO_COUNT, last=text))
        return last


def _new_repetition(
    key: str,
    line: int,
    parent: Block,
    first: int,
    last: Polynomial,
    separator: Literal["\n", " ", ""],
) -> Repetition:
    repetition = Repetition(key, line, parent, first, last, separator, Block(f"body of {key}"))
    tie(repetition.body, owner=repetition)
    return repetition


def _are_in_different_kinds(one: Block, other: Block) -> bool:
    pairs = zip(one.enclosing(), other.enclosing(), strict=False)
    return any(a is not b and a.owner is b.owner for a, b in pairs)


def _require_told_apart(choice: Choice, kinds: Sequence[Paragraph]) -> None:
    starts: list[tuple[str, ...]] = []
    for block, paragraph in zip(choice.kinds, kinds, strict=True):
        start = block.fixed_start
        if any(start[: len(other)] == other[: len(start)] for other in starts):
            message = tr("each kind must begin with a fixed word of its own, as in 1 p x and 2 l r")
            raise FormatError(message, paragraph[0].line)
        starts.append(start)
