"""Small edits of a program in C or C++. Each is of a whole expression or statement."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from gridhop.explaining import budgets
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
from gridhop.programs.source.syntax import nodes_in, text_of, tree_of
from gridhop.programs.source.variant import Unbuilt, Variant

_HEADER = f"""#pragma GCC system_header
#include <stdio.h>
static int gridhop_read_edit(void) {{
    int number = -1;
    FILE *file = fopen("{CHOICE}", "r");
    if (file && fscanf(file, "%d", &number)) fclose(file);
    return number;
}}
static int gridhop_chosen = -2;
#define gridhop_edit (gridhop_chosen == -2 ? gridhop_chosen = gridhop_read_edit() : gridhop_chosen)
"""
_OPERATORS = ARITHMETIC | {"&&": ["||"], "||": ["&&"]}
# What is in these must be known while the program is compiled.
_CONSTANT = {
    *("array_declarator", "template_argument_list", "sizeof_expression", "enumerator"),
    *("static_assert_declaration", "lambda_capture_specifier", "parameter_list", "ERROR"),
}
_PRINTS = re.compile(r"(?:std::)?(?:cout\s*<<|printf\s*\(|puts\s*\(|putchar\s*\()")
_LONGEST_BYTES = 400
_MOST_NAMES = 6  # A variable is tried as so many others of its type, the nearest first.


def edits_of(source: Source, expected: str) -> list[SmallEdit]:
    top = tree_of(source.text, source.language.grammar)
    finder = _Finder(top, expected)
    return [edit for node in _editable(top, False) for edit in finder.edits_at(node)]


def with_edits(solution: Solution, edits: Sequence[SmallEdit]) -> Switched:
    """Each build that fails drops the edits on the lines at fault."""
    source, data = solution.source, solution.source.text.encode()
    flags, support = ["-include", "gridhop_edit.h", "-Wno-narrowing"], {"gridhop_edit.h": _HEADER}
    for number in range(budgets.EDIT_BUILDS):
        runner = solution.runner_of(Variant("edited", _switched(data, edits), (), flags, support))
        if not isinstance(runner, Unbuilt):
            break
        at_fault = runner.lines_of(source.path.name)
        spared = Kind.COMPARISON if number == 0 else None  # A comparison is rarely the trouble.
        edits = [
            one for one in edits if one.kind is spared or at_fault.isdisjoint(_lines_of(one, data))
        ]
    return Switched(runner, edits)


def _lines_of(edit: SmallEdit, data: bytes) -> range:
    return range(data.count(b"\n", 0, edit.start) + 1, data.count(b"\n", 0, edit.end) + 2)


def _switched(data: bytes, edits: Sequence[SmallEdit]) -> str:
    """Put `edit == n ? new : old` round each place. The old text may have places of its own."""
    marks: list[tuple[int, int, int, bytes]] = []
    for number, (_, start, end, text) in enumerate(edits):
        is_a_statement = data[end - 1 : end] == b";"
        new = " ".join(text.split("\n"))
        opening, closing = (
            (f"{{ if (gridhop_edit == {number}) {{ {new} }} else ", "}")
            if is_a_statement
            else (f"(gridhop_edit == {number} ? ({new}) : (", "))")
        )
        # At one offset, the inner places close first, and then the outer ones open first.
        marks += [(start, 1, -end, opening.encode()), (end, 0, -start, closing.encode())]
    pieces, at = [], 0
    for offset, _, _, mark in sorted(marks, key=lambda mark: mark[:3]):
        pieces += [data[at:offset], mark]
        at = offset
    return b"".join([*pieces, data[at:]]).decode()


def _editable(node: Node, is_in_a_function: bool) -> Iterator[Node]:
    is_constant = node.type == "declaration" and re.match(
        r"(?:static\s+)?const(?:expr)?\b", text_of(node)
    )
    if node.type in _CONSTANT or node.type.startswith("preproc_") or is_constant:
        return
    is_in_a_function |= node.type == "compound_statement"
    is_short = node.end_byte - node.start_byte < _LONGEST_BYTES
    if is_in_a_function and is_short and "//" not in text_of(node):
        yield node
    label = node.child_by_field_name("value") if node.type == "case_statement" else None
    for child in node.named_children:
        if child != label:
            yield from _editable(child, is_in_a_function)


class _Finder:
    def __init__(self, top: Node, expected: str) -> None:
        self._expected = expected
        self._declared = list(_declarations(top))

    def edits_at(self, node: Node) -> Iterator[SmallEdit]:
        text = text_of(node)
        for kind, new in self._changes(node, text):
            if new != text:
                yield SmallEdit(kind, node.start_byte, node.end_byte, new)

    def _changes(self, node: Node, text: str) -> Iterator[tuple[Kind, str]]:
        match node.type:
            case "binary_expression" | "assignment_expression":
                yield from _with_other_operators(node)
            case "expression_statement" if text.endswith(";"):
                yield from _other_statements(text)
            case "break_statement" | "continue_statement" if _is_in_a_loop(node):
                yield Kind.OPERATOR, "break;" if text.startswith("continue") else "continue;"
            case "number_literal" if found := re.fullmatch(r"(0|[1-9]\d{0,8})([lLuU]*)", text):
                yield from (
                    (Kind.CONSTANT, f"{other}{found[2]}") for other in near_constants(int(found[1]))
                )
            case "true" | "false" if text in ("true", "false"):
                yield Kind.CONSTANT, "false" if text == "true" else "true"
            case "string_literal" if node.parent and node.parent.type != "concatenated_string":
                words = text[1:-1].removesuffix("\\n")
                others = respelt(words, self._expected) if words else []
                yield from ((Kind.WORDS, text.replace(words, other)) for other in others)
            case "call_expression" | "field_expression":
                yield from _twins(node, text)
            case "identifier":
                yield from self._other_variables(node, text)
        if self._may_be_off_by_one(node):
            yield from ((Kind.OFF_BY_ONE, f"{text} {sign} 1") for sign in "+-")

    def _other_variables(self, node: Node, name: str) -> Iterator[tuple[Kind, str]]:
        parent = node.parent
        assert parent
        if not _is_a_use(node, parent):
            return
        types = {other: kind for other, kind, scope in self._declared if node.start_byte in scope}
        # A variable that is compared with itself would switch its branch off.
        beside = (
            {text_of(one) for one in parent.named_children}
            if parent.type == "binary_expression"
            else {name}
        )
        others = [
            other
            for other in reversed(types)
            if types[other] == types.get(name) and other not in beside
        ]
        yield from ((Kind.VARIABLE, other) for other in others[:_MOST_NAMES])

    def _may_be_off_by_one(self, node: Node) -> bool:
        """It is a bound, an index or a side of a comparison, and seems a whole number."""
        parent = node.parent
        if not parent or not (node.type == "identifier" or _operator(node) in ("+", "-", "*", "/")):
            return False
        if node.type == "identifier":
            kinds = [
                kind
                for name, kind, scope in self._declared
                if name == text_of(node) and node.start_byte in scope
            ]
            if not (
                kinds and re.fullmatch(r"(?i)(?:unsigned|long|int\w*|ll|size_t| )+", kinds[-1])
            ):
                return False
        is_an_index = (
            parent.type == "subscript_argument_list" or node == parent.child_by_field_name("index")
        )
        is_a_bound = (
            parent.type == "argument_list"
            and _is_a_loop_macro(parent)
            and not _is_a_macros_variable(node)
        )
        return bool(is_an_index or is_a_bound or _operator(parent) in COMPARISONS)


def _operator(node: Node) -> str:
    operator = node.child_by_field_name("operator")
    return (
        text_of(operator)
        if operator and node.type != "pointer_expression" and node.child_by_field_name("left")
        else ""
    )


def _with_other_operators(node: Node) -> Iterator[tuple[Kind, str]]:
    operator, sign, data = node.child_by_field_name("operator"), _operator(node), node.text or b""
    assert operator
    before, after = (
        data[: operator.start_byte - node.start_byte].decode(),
        data[operator.end_byte - node.start_byte :].decode(),
    )
    yield from ((Kind.COMPARISON, before + other + after) for other in COMPARISONS.get(sign, ()))
    yield from ((Kind.OPERATOR, before + other + after) for other in _OPERATORS.get(sign, ()))
    if sign in ("+", "-") and after.strip() == "1":
        yield Kind.OFF_BY_ONE, before.strip()
    if (
        sign == "="
        and node.parent
        and node.parent.type in ("condition_clause", "parenthesized_expression")
    ):
        yield Kind.COMPARISON, f"{before}=={after}"
    if sign in ("&&", "||"):  # All the comparisons of one condition may be off in the same way.
        for old, new in ((r"(?<![<>-])([<>])(?![<>=])", r"\1="), (r"(?<![<>])([<>])=", r"\1")):
            yield Kind.COMPARISON, re.sub(old, new, text_of(node))


def _other_statements(text: str) -> Iterator[tuple[Kind, str]]:
    if _PRINTS.match(text) and not re.search(r"\+\+|--", text):
        yield Kind.STRAY_PRINT, ";"
    if erasing := re.fullmatch(r"([\w\[\]]+)\.erase\((?!.*(?:find|begin|end)\()(.*)\);", text):
        yield Kind.CALL, f"{erasing[1]}.erase({erasing[1]}.find({erasing[2]}));"


def _twins(node: Node, text: str) -> Iterator[tuple[Kind, str]]:
    function = node.child_by_field_name("function")
    if (
        node.type == "field_expression"
        and node.parent
        and node.parent.child_by_field_name("function") == node
    ):
        return
    head = text_of(function) if function else text
    if (name := re.split(r"\W", head)[-1]) in TWINS:
        yield Kind.CALL, head.removesuffix(name) + TWINS[name] + text.removeprefix(head)


def _is_a_use(name: Node, parent: Node) -> bool:
    """Is a variable used here? It may also be declared, or the name may be a function's."""
    is_declared = name in parent.children_by_field_name("declarator") or (
        "declarator" in parent.type and name != parent.child_by_field_name("value")
    )
    is_a_function = name == parent.child_by_field_name("function") or parent.type in (
        "qualified_identifier",
        "template_function",
    )
    return not (is_declared or is_a_function or _is_a_macros_variable(name))


def _is_in_a_loop(node: Node) -> bool:
    while node.parent and node.type != "switch_statement":
        node = node.parent
    return node.type != "switch_statement"


def _is_a_loop_macro(arguments: Node) -> bool:
    function = arguments.parent.child_by_field_name("function") if arguments.parent else None
    return bool(function and re.match(r"(?i)_?r?(?:rep|for|per|fo|loop)", text_of(function)))


def _is_a_macros_variable(node: Node) -> bool:
    parent = node.parent
    return bool(
        parent
        and parent.type == "argument_list"
        and _is_a_loop_macro(parent)
        and node == parent.named_children[0]
    )


def _declarations(top: Node) -> Iterator[tuple[str, str, range]]:
    """Yield each variable's name and type, and the bytes in which it is in scope."""
    for node in nodes_in(top):
        if node.type == "identifier" and _is_a_macros_variable(node):
            yield text_of(node), "int", range(node.end_byte, _end_of_a_macros_loop(node))
        if node.type not in ("declaration", "parameter_declaration") or not (
            kind := node.child_by_field_name("type")
        ):
            continue
        scope = node.parent
        while scope and scope.type in (
            "parameter_list",
            "function_declarator",
            "abstract_function_declarator",
        ):
            scope = scope.parent
        for declarator in node.children_by_field_name("declarator"):
            head = text_of(declarator).partition("=")[0]
            if (
                scope
                and (found := re.fullmatch(r"&?\s*(\w+)\s*((?:\[.*\]\s*)*)(\(.*\))?\s*", head))
                and not (found[3] and scope == top)
            ):
                yield (
                    found[1],
                    text_of(kind) + "[]" * found[2].count("["),
                    range(declarator.end_byte, scope.end_byte),
                )


def _end_of_a_macros_loop(variable: Node) -> int:
    """The parser takes the macro for a call, and the loop's body for the next statement."""
    statement = variable
    while statement.parent and statement.parent.type != "compound_statement":
        statement = statement.parent
    is_whole = text_of(statement).endswith((";", "}"))
    return (statement if is_whole else statement.next_named_sibling or statement).end_byte
