"""Find the range that `rand() % n + 1` hides, and tell it to `steer.c` before the draw.

The range only guides the choice of a value that `rand` could return anyway. So a wrong guess here
costs some coverage, and never makes an input invalid.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from gridhop.programs.source.syntax import (
    MACROS,
    Edit,
    bare,
    c_nodes,
    called_in,
    edited,
    nodes_in,
    operator_of,
    span_of,
    text_of,
    wrapped_in,
)

if TYPE_CHECKING:
    from tree_sitter import Node

ENGINES = r"mt19937(?:_64)?|default_random_engine|minstd_rand0?|ranlux\d+\w*|knuth_b|random_device"
_HARMLESS_CALLS = {
    *("size", "length", "min", "max", "strlen", "abs", "sqrt", "pow"),
    *("int", "long", "unsigned", "ll", "LL"),
}


def with_ranges(text: str) -> str:
    nodes = c_nodes(text, "cpp")
    sources = _raw_sources(nodes)
    edits: list[Edit] = []
    unsafe = [range(*macro.byte_range) for macro in nodes if _is_given_side_effects(macro, nodes)]
    for node in nodes:
        if operator_of(node) == "%" and not any(node.start_byte in macro for macro in unsafe):
            edits += _told(node, sources, text)
    return edited(text, edits)


def _told(remainder: "Node", sources: Collection[str], text: str) -> Iterator[Edit]:
    dividend, modulus = _sides(remainder)
    factor, draw = _sides(dividend) if operator_of(dividend) == "*" else (None, dividend)
    draw, offset = _uncast(draw), _offset(remainder)
    if dividend.type == "cast_expression" and operator_of(draw) == "+":
        # The parser takes `(low) + rand()` for a cast of `+rand()`.
        draw, offset = draw.named_children[0], f"gridhop_number(({text_of(_sides(dividend)[0])}))"
    if not (_is_a_draw(draw, sources) and _can_be_repeated(modulus)):
        return
    if factor and _is_a_draw(first := _last_factor(factor), ["rand"]):
        yield Edit(*span_of(first, text), "gridhop_first_factor()")
    expect = f"gridhop_expect(gridhop_number({text_of(modulus)}), {offset})"
    yield from wrapped_in(draw, text, f"({expect}, ", ")")


def _offset(remainder: "Node") -> str:
    term = remainder
    while term.parent and bare(term.parent) == remainder:
        term = term.parent
    if not term.parent or (sign := operator_of(term.parent)) not in ("+", "-"):
        return "0"
    left, right = _sides(term.parent)
    if term == left and _is_a_number(right):
        return f"{sign}gridhop_number({text_of(right)})"
    if term == right and sign == "+" and _is_a_number(left):
        return f"gridhop_number({text_of(left)})"
    return "0"


def _raw_sources(nodes: Sequence["Node"]) -> set[str]:
    """Return the names that give an engine's values as they are: engines, and plain wrappers."""
    names = {"rand", "random", "lrand48"}
    for node in nodes:
        declarator = node.child_by_field_name("declarator")
        made_as = node.child_by_field_name("type") or node.child_by_field_name("value")
        if declarator and made_as and re.match(rf"(?:std::)?(?:{ENGINES})\b", text_of(made_as)):
            names |= {_first_word(one) for one in node.children_by_field_name("declarator")}
    for node in nodes:
        name = node.child_by_field_name("declarator") or node.child_by_field_name("name")
        body = node.child_by_field_name("body") or node.child_by_field_name("value")
        if name and body and node.type in (*MACROS, "function_definition"):
            words = re.findall(r"[^\s(){};]+", text_of(body).replace("return", "", 1))
            if len(words) == 1 and words[0] in names:
                names.add(_first_word(name))
    return names


def _is_given_side_effects(macro: "Node", nodes: Sequence["Node"]) -> bool:
    if macro.type != "preproc_function_def":
        return False
    name = text_of(macro.named_children[0])
    return any(_has_side_effects(use, name) for use in nodes if called_in(use) == name)


def _has_side_effects(expression: "Node", also_harmless: str = "") -> bool:
    for node in nodes_in(expression):
        if node.type in ("update_expression", "assignment_expression") or node.is_error:
            return True
        function = re.split(r"\.|->", called_in(node))[-1]
        if function and function not in (*_HARMLESS_CALLS, also_harmless):
            return True
    return False


def _can_be_repeated(expression: "Node") -> bool:
    """The range is worked out a second time, so doing that must change nothing."""
    return "\n" not in text_of(expression) and not _has_side_effects(expression)


def _is_a_number(term: "Node") -> bool:
    return _can_be_repeated(term) and not re.search("['\"]", text_of(term))


def _is_a_draw(node: "Node", sources: Collection[str]) -> bool:
    return called_in(node) in sources and not node.named_children[-1].named_children


def _last_factor(product: "Node") -> "Node":
    return _uncast(_sides(product)[1] if operator_of(product) == "*" else product)


def _uncast(node: "Node") -> "Node":
    return _uncast(node.named_children[-1]) if node.type == "cast_expression" else node


def _sides(operation: "Node") -> tuple["Node", "Node"]:
    return operation.named_children[0], operation.named_children[-1]


def _first_word(node: "Node") -> str:
    return "".join(re.findall(r"\w+", text_of(node))[:1])
