"""Let Clang, which is a Mac's `g++`, build what a judge's GCC builds."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridhop.i18n import tr
from gridhop.programs.source.syntax import (
    Edit,
    edited,
    nodes_in,
    span_of,
    text_of,
    tree_of,
    wrapped_in,
)

if TYPE_CHECKING:
    from tree_sitter import Node

# GCC at most warns of these. An older Clang does not know them all.
C_FLAGS = (
    "-Wno-unknown-warning-option",
    "-Wno-implicit-int",
    "-Wno-implicit-function-declaration",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-error=return-type",
    "-Wno-error=return-mismatch",
)
CPP_FLAGS = (
    "-Wno-narrowing",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-Wno-error=parentheses",
    # GCC's library has kept what the standard took out.
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
)
# No flag allows these, so the copy is rewritten.
REFUSES_A_GNU_FORM = re.compile(
    r"type specifier is required for all declarations|requires a type specifier for all"
    r"|variable-sized object may not be initialized"
    r"|invalid operands to binary expression \('const (?s:.*)(?:not marked const|lose const)"
)
ZEROED = "gridhop_zeroed_"
_ONLY_GCC_TAKES = re.compile(
    r"no member named '_Find_(?:first|next)'|variable-sized object may not be initialized"
    r"|array declaration not allowed at file scope|non-constexpr function '(?:log|sqrt|pow|ceil)"
)
_ONLY_ZEROS = re.compile(r"(?:[{},\s]|0(?:\.0*|LL|ll)?|false)+")


def hint_on(errors: str) -> str | None:
    if not _ONLY_GCC_TAKES.search(errors):
        return None
    return tr(
        "This compiler is Clang, and a judge's GCC may accept what it refuses here. "
        "On a Mac, run brew install gcc, and name it as in export CXX=g++-15"
    )


def without_gnu_forms(text: str) -> str:
    """Give `main()` its type and `operator<` its `const`, and zero `int a[n] = {0}` by a call."""
    edits: list[Edit] = []
    for node in nodes_in(tree_of(text, "cpp")):
        if _is_main_with_no_type(node):
            start, _ = span_of(node, text)
            edits.append(Edit(start, start, "signed "))
        elif node.type == "function_declarator" and re.match(r"operator *[<>] *\(", text_of(node)):
            edits += _made_const(node, text)
        elif _declares_local_variables(node):
            for declarator in node.children_by_field_name("declarator"):
                edits += _zeroed_by_a_call(declarator, text)
    return edited(text, edits)


def _is_main_with_no_type(node: "Node") -> bool:
    if node.type != "function_definition" or node.child_by_field_name("type"):
        return False
    return bool(re.match(r"main\s*\(", text_of(node)))


def _made_const(operator: "Node", text: str) -> Iterator[Edit]:
    """libc++ compares items that are const."""
    parameters = [node for node in nodes_in(operator) if node.type == "parameter_declaration"]
    for parameter in parameters:
        if not re.search(r"\bconst\b", text_of(parameter)):
            yield from wrapped_in(parameter, text, "const ", "")
    is_a_method = len(parameters) == 1
    if is_a_method and text_of(operator).endswith(")"):
        yield from wrapped_in(operator, text, "", " const")


def _declares_local_variables(node: "Node") -> bool:
    if node.type != "declaration" or not node.parent or node.parent.type != "compound_statement":
        return False
    kinds = {part.type for part in node.children}
    return kinds.isdisjoint(["storage_class_specifier", "type_qualifier"])


def _zeroed_by_a_call(declarator: "Node", text: str) -> Iterator[Edit]:
    """A second variable makes the call, so that it comes before the rest of the declaration."""
    array = declarator.child_by_field_name("declarator")
    value = declarator.child_by_field_name("value")
    if not (array and value and _has_a_named_size(array) and _ONLY_ZEROS.fullmatch(text_of(value))):
        return
    name = text_of(array).partition("[")[0].strip()
    item = name + "[0]" * sum(part.type == "array_declarator" for part in nodes_in(array))
    only_if_plain = f"sizeof(char[__is_trivial(__typeof__({item})) ? 1 : -1])"
    call = f"__builtin_memset({name}, 0, sizeof {name} * {only_if_plain})"
    start, end = span_of(array, text)[1], span_of(value, text)[1]
    line_ends = "\n" * text.count("\n", start, end)
    yield Edit(start, end, f", *{ZEROED}{name} = ({call}, nullptr){line_ends}")


def _has_a_named_size(array: "Node") -> bool:
    names = [part for part in nodes_in(array) if part.type == "identifier"]
    return array.type == "array_declarator" and len(names) > 1
