"""Find the constants that a C or C++ generator prints, and let each run set them."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gridhop.programs.source.syntax import (
    MACROS,
    Grammar,
    c_nodes,
    called_in,
    edited,
    operator_of,
    text_of,
    wrapped_in,
)
from gridhop.stress.generators.constants import Constant, count_in

if TYPE_CHECKING:
    from tree_sitter import Node

_CAST_OR_SUFFIX = re.compile(r"\((?:int|long long|ll|LL)\)|(?<=\d)[uUlL]+\b|'")
_PRINTERS = re.compile(r"f?printf|print(?:ln)?|write(?:ln)?|to_string")


class _Definition(NamedTuple):
    name: "Node"
    value: "Node"
    is_fixed: bool  # It is a macro or a const, so each use must be set in its place.


class _Found(NamedTuple):
    constant: Constant
    places: Sequence["Node"]  # Each of these stands for its value.


def constants_in(text: str, grammar: Grammar) -> list[Constant]:
    return [found.constant for found in _found(text, grammar)]


def with_constants_settable(text: str, grammar: Grammar) -> str:
    edits = []
    for number, (_, places) in enumerate(_found(text, grammar)):
        for place in places:
            edits += wrapped_in(place, text, f"gridhop_constant({number}, ", ")")
    return edited(text, edits)


def _found(text: str, grammar: Grammar) -> Iterator[_Found]:
    nodes = c_nodes(text, grammar)
    for name, value, is_fixed in filter(None, map(_definition_at, nodes)):
        if not (count := count_in(_CAST_OR_SUFFIX.sub("", text_of(value).partition("//")[0]))):
            continue
        uses = [node for node in nodes if _is_a_use(node, name)]
        if not any(map(_is_printed, uses)) or any(map(_is_set, uses)):
            continue
        constant = Constant(text_of(name), value.start_point.row + 1, count)
        if not is_fixed:
            yield _Found(constant, [value])
        elif not any(_fixes_a_length(use, nodes) for use in uses):
            later = (use for use in uses if use.start_byte > name.start_byte)
            yield _Found(constant, [use for use in later if not _array_sized_by(use)])


def _definition_at(node: "Node") -> _Definition | None:
    if node.type not in ("preproc_def", "init_declarator") and operator_of(node) != "=":
        return None
    name, value = (
        node.named_children[0],
        node.child_by_field_name("value") or node.named_children[-1],
    )
    if name.type != "identifier" or value.type in ("argument_list", "initializer_list"):
        return None
    qualifiers = {text_of(part) for part in node.parent.children} if node.parent else set()
    return _Definition(
        name, value, node.type in MACROS or bool(qualifiers & {"const", "constexpr"})
    )


def _is_a_use(node: "Node", name: "Node") -> bool:
    is_a_name = node.type in ("identifier", "type_identifier")
    return is_a_name and node.text == name.text and node.start_byte != name.start_byte


def _is_printed(use: "Node") -> bool:
    """It is printed as it is, and not as a part of some other value."""
    if not (parent := use.parent):
        return False
    if operator_of(parent) == "<<":
        return use == parent.named_children[-1] and not text_of(parent)[0].isdecimal()
    return bool(_PRINTERS.fullmatch(called_in(parent.parent)))


def _is_set(use: "Node") -> bool:
    """`while (t--)` only counts it down."""
    if not (parent := use.parent):
        return False
    if parent.type in ("assignment_expression", "init_declarator"):
        return use == parent.named_children[0]
    if parent.type == "pointer_expression":
        return operator_of(parent) == "&"
    return operator_of(parent) == "++" or (
        operator_of(parent) == ">>" and use == parent.named_children[-1]
    )


def _fixes_a_length(use: "Node", nodes: Sequence["Node"]) -> bool:
    """It is the size of a template, or of an array that a loop or an algorithm takes whole."""
    if any(outer.type == "template_argument_list" for outer in _outwards(use)):
        return True
    array = _array_sized_by(use)
    return any(_is_taken_whole(node) for node in nodes if array and node.text == array.encode())


def _is_taken_whole(array: "Node") -> bool:
    if not (parent := array.parent):
        return False
    return parent.type == "for_range_loop" or called_in(parent.parent) in ("end", "size")


def _array_sized_by(use: "Node") -> str | None:
    """The size of an array must stay a constant, and may stay large."""
    arrays = (outer for outer in _outwards(use) if outer.type == "array_declarator")
    return next((text_of(array).partition("[")[0].strip() for array in arrays), None)


def _outwards(node: "Node") -> Iterator["Node"]:
    while node.parent:
        yield (node := node.parent)
