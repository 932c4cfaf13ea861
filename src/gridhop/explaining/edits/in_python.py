"""Small edits of a Python program."""

import ast
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from gridhop.explaining.edits.edit import (
    ARITHMETIC,
    CHOICE,
    COMPARISONS,
    TWINS,
    Kind,
    SmallEdit,
    Switched,
    near_constants,
    respelt,
)
from gridhop.judging.solution import Solution
from gridhop.programs.source.source import Source
from gridhop.programs.source.variant import Variant

_SIGNS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.And: "and",
    ast.Or: "or",
}
_OPERATORS = ARITHMETIC | {"/": ["//"], "and": ["or"], "or": ["and"]}
_MOST_NAMES = 8  # A variable is tried as so many others, the nearest first.
_DRIVER = """\
def gridhop_edited():
    with open({choice!r}) as file:
        start, end, text = {edits!r}[int(file.read())]
    source = {source!r}
    return compile(source[:start] + text.encode() + source[end:], __file__, "exec")
exec(gridhop_edited())
"""


def edits_of(source: Source, expected: str) -> list[SmallEdit]:
    finder = _Finder(source.text, expected)
    return [edit for node in ast.walk(finder.module) for edit in finder.edits_at(node)]


def with_edits(solution: Solution, edits: Sequence[SmallEdit]) -> Switched:
    table = [edit[1:] for edit in edits]
    driver = _DRIVER.format(choice=CHOICE, edits=table, source=solution.source.text.encode())
    return Switched(solution.runner_of(Variant("edited", driver)), edits)


class _Finder:
    def __init__(self, text: str, expected: str) -> None:
        self.module, self._expected, self._data = ast.parse(text), expected, text.encode()
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._data.split(b"\n"))]
        self._parents = {
            child: node for node in ast.walk(self.module) for child in ast.iter_child_nodes(node)
        }
        self._stored = [
            (node.arg if isinstance(node, ast.arg) else node.id, node.lineno)
            for node in ast.walk(self.module)
            if isinstance(node, ast.arg)
            or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        ]

    def edits_at(self, node: ast.AST) -> Iterator[SmallEdit]:
        if any(isinstance(outer, ast.JoinedStr) for outer in self._outer(node)):
            return  # Python 3.11 does not say where the parts of an f-string are.
        match node:
            case ast.Compare(left, operators, others):
                for before, operator, after in zip(
                    [left, *others], operators, others, strict=False
                ):
                    yield from self._signs(Kind.COMPARISON, before, operator, after)
            case ast.BinOp(left, operator, right):
                yield from self._signs(Kind.OPERATOR, left, operator, right)
                if isinstance(operator, ast.Add | ast.Sub) and getattr(right, "value", None) == 1:
                    yield self._edit(Kind.OFF_BY_ONE, node, self._text(left))
            case ast.BoolOp(operator, values):
                for before, after in pairwise(values):
                    yield from self._signs(Kind.OPERATOR, before, operator, after)
            case ast.AugAssign(target, operator, value):
                yield from self._signs(Kind.OPERATOR, target, operator, value, "=")
            case ast.Expr(ast.Call(ast.Name("print"))):
                yield self._edit(Kind.STRAY_PRINT, node, "pass")
            case ast.Constant(value):
                yield from self._constants(node, value)
            case ast.Name(name, ast.Load()):
                yield from self._names(node, name)
            case ast.Attribute(_, name) if name in TWINS:
                yield self._edit(Kind.CALL, node, self._text(node).removesuffix(name) + TWINS[name])
            case ast.Break() | ast.Continue():
                yield self._edit(
                    Kind.OPERATOR, node, "continue" if isinstance(node, ast.Break) else "break"
                )
        if isinstance(node, ast.expr) and self._may_be_off_by_one(node):
            yield from (
                self._edit(Kind.OFF_BY_ONE, node, f"{self._text(node)} {sign} 1") for sign in "+-"
            )

    def _signs(
        self, kind: Kind, before: ast.expr, operator: ast.AST, after: ast.expr, ending: str = ""
    ) -> Iterator[SmallEdit]:
        sign = _SIGNS.get(type(operator), "?") + ending
        start = self._data.find(sign.encode(), self._span(before)[1], self._span(after)[0])
        for other in (COMPARISONS | _OPERATORS).get(sign, ()) if start >= 0 else ():
            yield SmallEdit(kind, start, start + len(sign), other)

    def _constants(self, node: ast.expr, value: object) -> Iterator[SmallEdit]:
        text = self._text(node)
        if isinstance(value, bool):
            yield self._edit(Kind.CONSTANT, node, str(not value))
        elif isinstance(value, int):
            yield from (
                self._edit(Kind.CONSTANT, node, str(other)) for other in near_constants(value)
            )
        elif isinstance(value, str) and value.strip() and value in text:
            yield from (
                self._edit(Kind.WORDS, node, text.replace(value, other))
                for other in respelt(value, self._expected)
            )

    def _names(self, node: ast.expr, name: str) -> Iterator[SmallEdit]:
        if name in TWINS:
            yield self._edit(Kind.CALL, node, TWINS[name])
        if not any(name == stored for stored, _ in self._stored):
            return
        parent = self._parents[node]
        # A variable that is compared with itself would switch its branch off.
        beside = (
            {one.id for one in ast.iter_child_nodes(parent) if isinstance(one, ast.Name)}
            if isinstance(parent, ast.Compare)
            else {name}
        )
        nearest = sorted(
            self._stored, key=lambda stored: (stored[1] > node.lineno, abs(stored[1] - node.lineno))
        )
        others = [other for other in dict(nearest) if other not in beside]
        yield from (self._edit(Kind.VARIABLE, node, other) for other in others[:_MOST_NAMES])

    def _may_be_off_by_one(self, node: ast.expr) -> bool:
        """It is a bound, an index or a side of a comparison, and no mere number."""
        parent = self._parents.get(node)
        is_arithmetic = isinstance(node, ast.BinOp) and isinstance(
            node.op, ast.Add | ast.Sub | ast.Mult | ast.FloorDiv
        )
        if not (is_arithmetic or isinstance(node, ast.Name | ast.Call | ast.Subscript)):
            return False
        if isinstance(parent, ast.Call):
            return node in parent.args and getattr(parent.func, "id", "") in ("range", "print")
        is_an_index = isinstance(parent, ast.Subscript) and node is parent.slice
        return is_an_index or isinstance(parent, ast.Compare | ast.Slice)

    def _outer(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self._parents:
            yield (node := self._parents[node])

    def _span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        start = self._line_starts[node.lineno - 1] + node.col_offset
        return start, self._line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)

    def _text(self, node: ast.expr | ast.stmt) -> str:
        return self._data[slice(*self._span(node))].decode()

    def _edit(self, kind: Kind, node: ast.expr | ast.stmt, text: str) -> SmallEdit:
        return SmallEdit(kind, *self._span(node), text)
