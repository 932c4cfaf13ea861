"""Checks for overflow in Java and Pascal, which do what the sanitizers do for C."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from gridhop.i18n import tr
from gridhop.programs.running.run import Outcome
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.programs.source.source import Checks, Inspection, Source
from gridhop.programs.source.syntax import (
    Edit,
    edited,
    nodes_in,
    span_of,
    text_of,
    tree_of,
    wrapped_in,
)
from gridhop.programs.source.variant import Variant
from gridhop.text import packaged_text

if TYPE_CHECKING:
    from tree_sitter import Node

_CHANGE_SOMETHING = "method_invocation", "update_expression", "assignment_expression"


def overflows_in(line_number: str, source: Source, outcome: Outcome) -> Inspection:
    """The pattern finds the number of each line that the checks name."""
    message = tr("A number here does not fit in its type or its array.")
    lines = map(int, re.findall(line_number, outcome.stderr))
    name = source.path.name
    complaints = [Diagnostic("runtime", name, line, message, source.line(line)) for line in lines]
    return Inspection(complaints, is_whole=not outcome.stopped)


def java_checks(source: Source) -> list[Checks]:
    nodes = nodes_in(tree_of(source.text, "java"))
    edits = [edit for node in nodes for edit in _checking(node, source.text)]
    text = edited(source.text, edits) + "\n" + packaged_text(__package__, "GridhopChecks.java")
    return [
        Checks(Variant("checked", text), partial(overflows_in, r"gridhop: overflow at line (\d+)"))
    ]


def _checking(node: "Node", text: str) -> Iterator[Edit]:
    field, line = node.child_by_field_name, node.start_point.row + 1
    left, sign, right, value = map(field, ("left", "operator", "right", "value"))
    if node.type == "cast_expression" and value and _is_to_int(node) and _may_vary(value):
        yield from wrapped_in(value, text, f" GridhopChecks.narrowed({line}, ", ")")
    if not (left and sign and right):
        return
    if sign.type in ("+", "-", "*") and _may_vary(node):
        yield from wrapped_in(node, text, f" GridhopChecks.of({line}, ", ")")
        yield Edit(*span_of(sign, text), f", '{sign.type}',")
    elif sign.type in ("+=", "-=", "*=") and _can_be_repeated(left):
        call = f" GridhopChecks.step({line}, {text_of(left)}, '{sign.type[0]}', "
        yield from wrapped_in(right, text, call, ")")


def _is_to_int(cast: "Node") -> bool:
    return [text_of(name) for name in cast.children_by_field_name("type")] == ["int"]


def _may_vary(node: "Node") -> bool:
    """A call is no constant, which a `case` needs."""
    is_a_label = node.parent is not None and node.parent.type == "switch_label"
    return not is_a_label and any(part.type == "identifier" for part in nodes_in(node))


def _can_be_repeated(node: "Node") -> bool:
    is_on_one_line = node.start_point.row == node.end_point.row
    return is_on_one_line and not any(part.type in _CHANGE_SOMETHING for part in nodes_in(node))
