"""A small view of the syntax, which is the same for C, C++ and Python."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from tree_sitter import Node

from gridhop.programs.source.source import Source
from gridhop.programs.source.syntax import text_of, tree_of, without_comments

COMPARISONS = "<", "<=", ">", ">=", "==", "!="
_WITH_SIDES = {
    *("binary_expression", "assignment_expression"),
    *("binary_operator", "boolean_operator", "comparison_operator"),
    *("assignment", "augmented_assignment"),
}
_FORMS = {
    **dict.fromkeys(_WITH_SIDES, "operation"),
    **dict.fromkeys(["number_literal", "integer", "float"], "number"),
    **dict.fromkeys(["true", "false"], "truth"),
    **dict.fromkeys(["string_literal", "char_literal", "string"], "string"),
    **dict.fromkeys(["call_expression", "call"], "call"),
    **dict.fromkeys(["subscript_expression", "subscript"], "cell"),
    **dict.fromkeys(["field_expression", "attribute"], "field"),
    **dict.fromkeys(["unary_expression", "unary_operator", "not_operator"], "prefix"),
    **dict.fromkeys(["break_statement", "continue_statement"], "jump"),
    "update_expression": "count",
    "identifier": "name",
    "parenthesized_expression": "brackets",
    "expression_statement": "statement",
}


class Operation(NamedTuple):
    left: Node
    operator: Node
    right: Node

    @property
    def sign(self) -> str:
        return text_of(self.operator)


class Dialect(Protocol):
    """This is what the edits must know of a language, and of one program in it."""

    is_python: bool

    @property
    def aliases(self) -> Mapping[str, str]:
        """Return what its macros and its names of types stand for."""

    def nodes(self) -> Iterator[Node]:
        """Yield those that may be edited."""

    def is_number(self, node: Node) -> bool:
        """May it be one?"""

    def is_variable(self, name: Node) -> bool:
        """Is a variable used here? It may also be declared, or the name may be a function's."""

    def like(self, name: Node) -> list[str]:
        """Return the variables that could stand in its place, the nearest first."""

    def numbers_at(self, node: Node) -> list[str]:
        """Return the variables that may be numbers there, the nearest first."""


def view_of(source: Source) -> Node:
    """Its offsets count characters, since all that is not ASCII has become a letter."""
    code = without_comments(source.text, source.language.grammar, keep_strings=True)
    return tree_of(re.sub(r"[^\0-\x7f]", "x", code), source.language.grammar)


def form_of(node: Node | None) -> str:
    return _FORMS.get(node.type, node.type) if node else ""


def operations_in(node: Node | None) -> list[Operation]:
    """Python's `a < b < c` has two."""
    if not node or form_of(node) != "operation":
        return []
    parts = [child for child in node.children if child.type != "line_continuation"]
    return list(map(Operation, parts[::2], parts[1::2], parts[2::2]))


def sign_of(node: Node | None) -> str:
    return next((operation.sign for operation in operations_in(node)), "")


def is_an_assignment(node: Node | None) -> bool:
    return node is not None and "assignment" in node.type


def is_a_target(node: Node) -> bool:
    parent = node.parent
    if parent and parent.type in ("pattern_list", "tuple_pattern", "update_expression"):
        return True
    is_set = parent and (is_an_assignment(parent) or parent.type.startswith("for_"))
    is_read_into = sign_of(parent) == ">>" and "cin" in text_of(parent or node)
    has_its_address = parent and parent.type == "pointer_expression"
    return bool(
        is_read_into
        or has_its_address
        or (parent and is_set and parent.child_by_field_name("left") == node)
    )


def name_called_in(node: Node | None) -> str:
    function = node.child_by_field_name("function") if node else None
    return re.split(r"\W", text_of(function))[-1] if function else ""


def arguments_of(call: Node) -> list[Node]:
    listing = call.child_by_field_name("arguments")
    if not listing or listing.type != "argument_list":
        return []
    return [one for one in listing.named_children if one.type != "keyword_argument"]


def call_given(node: Node) -> Node | None:
    """Return the call that has this as an argument."""
    return node.parent.parent if node.parent and node.parent.type == "argument_list" else None


def index_of(cell: Node) -> Node | None:
    index = next(
        filter(None, map(cell.child_by_field_name, ("indices", "index", "subscript"))), None
    )
    is_a_list = index is not None and index.type == "subscript_argument_list"
    return index.named_child(0) if index and is_a_list and index.named_children else index


def unbracketed(node: Node) -> Node:
    while form_of(node) == "brackets" and node.named_child_count == 1:
        node = node.named_children[0]
    return node


def is_a_condition(node: Node) -> bool:
    parent = node.parent
    if parent and parent.type in ("condition_clause", "parenthesized_expression"):
        node, parent = parent, parent.parent
    is_a_switch = parent is not None and parent.type == "switch_statement"
    return bool(parent and parent.child_by_field_name("condition") == node and not is_a_switch)


def binds_tightly(node: Node) -> bool:
    """Would a sum need brackets in its place?"""
    parent = node.parent
    if form_of(parent) == "operation":
        is_subtracted = any(one.sign == "-" and one.right == node for one in operations_in(parent))
        return is_subtracted or sign_of(parent) in ("*", "/", "//", "%", "**")
    is_its_start = parent is not None and parent.start_byte == node.start_byte
    if form_of(parent) in ("cell", "field"):
        return is_its_start
    return parent is not None and parent.type in (
        "unary_expression",
        "unary_operator",
        "cast_expression",
    )
