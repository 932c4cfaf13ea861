"""List the small edits of a program, the simplest first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from tree_sitter import Node

from gridhop.explaining.edits.edit import Kind, SmallEdit
from gridhop.explaining.edits.in_c import CDialect
from gridhop.explaining.edits.in_python import PythonDialect
from gridhop.explaining.edits.kinds import Finder
from gridhop.explaining.edits.view import Dialect, form_of, view_of
from gridhop.programs.source.source import Source
from gridhop.programs.source.syntax import Edit, text_of

_REPEATABLE = Kind.WORDS, Kind.COMPARISON, Kind.CONSTANT, Kind.CALL, Kind.OPERATOR
_REPEATABLE_IN_CONTEXT = *_REPEATABLE, Kind.OFF_BY_ONE, Kind.IDIOM, Kind.VARIABLE, Kind.FAR_CONSTANT


def edits_of(source: Source, expected: str) -> list[SmallEdit]:
    top = view_of(source)
    dialect = CDialect(top) if source.language.is_c else PythonDialect(top)
    found = Finder(source, dialect, expected).edits()
    simplest = {edit.changes: edit for edit in sorted(found, reverse=True)}
    singles = [edit for edit in simplest.values() if _changes_something(edit, source.text)]
    together = [*_repeated(singles, top, source.text), *_exchanges(dialect)]
    edits = [*singles, *(SmallEdit(Kind.SEVERAL_PLACES, one) for one in dict.fromkeys(together))]
    return sorted(edits, key=lambda edit: (edit.kind, len(edit.changes), edit.changes))


def _changes_something(edit: SmallEdit, text: str) -> bool:
    return any(text[start:end] != new for start, end, new in edit.changes)


def _repeated(singles: Sequence[SmallEdit], top: Node, text: str) -> Iterator[tuple[Edit, ...]]:
    """One slip may be all through a line, in each copy of an expression, or in one constant."""
    groups: dict[tuple[object, ...], list[Edit]] = defaultdict(list)
    for kind, changes in singles:
        if kind not in _REPEATABLE_IN_CONTEXT or len(changes) > 1:
            continue
        start, end, new = change = changes[0]
        old, node = text[start:end], top.descendant_for_byte_range(start, end)
        assert node and node.parent
        round_it = "".join(text_of(node.parent).split())
        groups[old, new, round_it, start - node.parent.start_byte].append(change)
        groups[old, new, node.start_point.row].append(change)
        is_telling = len(old) > 1 and form_of(node) in ("number", "string")
        if is_telling or kind is Kind.CALL:
            groups[old, new].append(change)
    return (tuple(sorted(group)) for group in groups.values() if len(group) > 1)


def _exchanges(dialect: Dialect) -> Iterator[tuple[Edit, ...]]:
    """Two variables may have changed places all through a line."""
    lines: dict[int, dict[str, list[Node]]] = defaultdict(lambda: defaultdict(list))
    for node in dialect.nodes():
        if form_of(node) == "name" and dialect.is_variable(node) and dialect.is_number(node):
            lines[node.start_point.row][text_of(node)].append(node)
    for names in lines.values():
        for first, second in combinations(list(names)[:6], 2):
            pairs = [(node, second) for node in names[first]] + [
                (node, first) for node in names[second]
            ]
            yield tuple(sorted(Edit(node.start_byte, node.end_byte, new) for node, new in pairs))
