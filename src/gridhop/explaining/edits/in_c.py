"""What the edits must know of a program in C or C++, which is mostly a rough idea of its types."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from gridhop.explaining.edits.view import arguments_of, call_given, form_of, name_called_in, sign_of
from gridhop.explaining.tracing.c_functions import name_of
from gridhop.programs.source.syntax import nodes_in, text_of

# What is in these must be known while the program is compiled.
_CONSTANT = {
    *("array_declarator", "template_argument_list", "sizeof_expression", "enumerator"),
    *("static_assert_declaration", "lambda_capture_specifier", "parameter_list", "ERROR"),
}
_A_NUMBER = re.compile(
    r"(?:(?:unsigned|signed|long|short|int|char|bool|float|double|size_t|u?int\d+_t|__int\d+) ?)+"
)
_A_LIST = re.compile(r"(?:(?:vector|deque)<|(?:unordered_)?map<[^,<]+,)(.*)>|array<(.*),\w+>")
_A_LOOP_MACRO = re.compile(r"(?i)_?r?(?:rep|for|per|fo|loop)\w*")
_GIVES_A_NUMBER = (
    "size",
    "length",
    "count",
    "strlen",
    "abs",
    "sqrt",
    "pow",
    "ceil",
    "floor",
    "round",
)


class Typed(NamedTuple):
    name: str
    type: str  # Each dimension of an array adds [] to it.
    scope: range
    declarator: Node | None = None


class CDialect:
    is_python = False

    def __init__(self, top: Node) -> None:
        self._top = top
        self.aliases = dict(_aliases_in(top))
        self.declared = [*self._variables_in(top), *_loop_macros_variables(top)]
        self._results = {
            name_of(one): self._type_named(one)
            for one in nodes_in(top)
            if one.type == "function_definition"
        }
        fields = (node for node in nodes_in(top) if node.type == "field_declaration")
        self._fields = {one.name: one.type for field in fields for one in self._declared_by(field)}

    def nodes(self) -> Iterator[Node]:
        mentions = Counter(re.findall(r"\w+", text_of(self._top)))
        waiting = [(self._top, False)]
        while waiting:
            node, is_in_a_function = waiting.pop()
            name = name_of(node) if node.type == "function_definition" else "main"
            is_unused = mentions[name] == 1 and name != "main"
            is_a_macro = (
                node.type.startswith("preproc_") and "if" not in node.type and "el" not in node.type
            )
            if node.type in _CONSTANT or is_unused or is_a_macro or is_a_constant(node):
                continue
            if is_in_a_function:
                yield node
            label = node.child_by_field_name("value") if node.type == "case_statement" else None
            is_in_a_function |= node.type == "compound_statement"
            waiting += [
                (one, is_in_a_function) for one in reversed(node.named_children) if one != label
            ]

    def is_number(self, node: Node) -> bool:
        return is_a_number(self._type_of(node))

    def is_variable(self, name: Node) -> bool:
        parent = name.parent
        assert parent
        is_declared = name in parent.children_by_field_name("declarator") or (
            "declarator" in parent.type and name != parent.child_by_field_name("value")
        )
        is_a_function = name == parent.child_by_field_name("function") or parent.type in (
            "qualified_identifier",
            "template_function",
        )
        return not (is_declared or is_a_function or _is_a_macros_variable(name))

    def like(self, name: Node) -> list[str]:
        kind, types = self._type_of(name), self._types_at(name)
        if is_a_number(kind):
            return sorted(
                self.numbers_at(name), key=lambda other: _is_real(types[other]) != _is_real(kind)
            )
        return [other for other in reversed(types) if kind and types[other] == kind]

    def numbers_at(self, node: Node) -> list[str]:
        return [name for name, kind in reversed(self._types_at(node).items()) if is_a_number(kind)]

    def _types_at(self, node: Node) -> dict[str, str]:
        return {one.name: one.type for one in self.declared if node.start_byte in one.scope}

    def _type_of(self, node: Node) -> str:
        """It is empty if it is not known."""
        parts = node.named_children
        match form_of(node):
            case "number":
                return "int"
            case "name":
                is_a_macro = re.match(r"\(?[-\d]", self.aliases.get(text_of(node), ""))
                return self._types_at(node).get(text_of(node), "int" if is_a_macro else "")
            case "brackets" | "prefix" | "cast_expression" if parts:
                return self._type_of(parts[-1])
            case "cell":
                return _item_of(self._type_of(parts[0]))
            case "field":
                return self._type_of_field(self._type_of(parts[0]), text_of(parts[-1]))
            case "call":
                return self._type_of_call(node)
            case "operation" if sign_of(node) in (
                "+",
                "-",
                "*",
                "/",
                "%",
                "<<",
                ">>",
                "&",
                "^",
                "|",
            ):
                is_a_product = sign_of(node) in ("*", "/", "%")
                return "int" if is_a_product or all(map(self.is_number, parts)) else ""
        return ""

    def _type_of_field(self, owner: str, field: str) -> str:
        field = self.aliases.get(field, field)
        if pair := re.fullmatch(r"pair<([\w ]+),([\w ]+)>", owner):
            return pair[1] if field == "first" else pair[2]
        return self._fields.get(field, "")

    def _type_of_call(self, call: Node) -> str:
        name, arguments = name_called_in(call), arguments_of(call)
        if name in ("min", "max") and arguments:
            return self._type_of(arguments[0])
        function = call.child_by_field_name("function")
        if name in ("back", "front", "top") and function and function.named_children:
            return _item_of(re.sub(r"^\w+", "vector", self._type_of(function.named_children[0])))
        return "int" if name in _GIVES_A_NUMBER else self._results.get(name, "")

    def _variables_in(self, top: Node) -> Iterator[Typed]:
        for node in nodes_in(top):
            if node.type in ("declaration", "parameter_declaration", "for_range_loop"):
                yield from self._declared_by(node)

    def _declared_by(self, declaration: Node) -> Iterator[Typed]:
        scope = declaration if declaration.type == "for_range_loop" else declaration.parent
        while scope and (
            "declarator" in scope.type
            or scope.type in ("parameter_list", "declaration_list", "namespace_definition")
        ):
            scope = scope.parent
        for declarator in declaration.children_by_field_name("declarator"):
            head = text_of(declarator).partition("=")[0]
            found = re.fullmatch(r"(?s)([&*]?)\s*(\w+)\s*((?:\[.*\]\s*)*)(\(.*\)|\{.*\})?\s*", head)
            if not (scope and found) or (
                found[4] and scope == self._top and is_a_number(self._type_named(declaration))
            ):
                continue
            dimensions = len(re.findall(r"\]\s*(?:\[|$)", found[3])) + (found[1] == "*")
            kind = self._type_named(declaration) + "[]" * dimensions
            yield Typed(found[2], kind, range(declarator.end_byte, scope.end_byte), declarator)

    def _type_named(self, declaration: Node) -> str:
        kind = declaration.child_by_field_name("type")
        name = text_of(kind) if kind else ""
        for _ in range(3):
            name = re.sub(r"\w+", lambda word: self.aliases.get(word[0], word[0]), name)
        return re.sub(r" ?([<>,]) ?", r"\1", " ".join(name.replace("std::", "").split()))


def is_a_number(kind: str) -> bool:
    return bool(_A_NUMBER.fullmatch(kind))


def is_a_constant(node: Node) -> bool:
    is_declared = node.type == "declaration"
    return is_declared and bool(re.match(r"(?:static\s+)?const(?:expr)?\b", text_of(node)))


def _is_real(kind: str) -> bool:
    return "double" in kind or "float" in kind


def _item_of(kind: str) -> str:
    if kind.endswith("[]"):
        return kind[:-2]
    if found := _A_LIST.fullmatch(kind):
        return found[1] or found[2]
    return "char" if kind == "string" else ""


def _aliases_in(top: Node) -> Iterator[tuple[str, str]]:
    fields = {
        "preproc_def": ("name", "value"),
        "type_definition": ("declarator", "type"),
        "alias_declaration": ("name", "type"),
    }
    for node in nodes_in(top):
        if node.type not in fields:
            continue
        name, meaning = map(node.child_by_field_name, fields[node.type])
        if name and meaning and text_of(name) != "int":
            yield text_of(name), text_of(meaning).strip()


def _is_a_macros_variable(node: Node) -> bool:
    call = call_given(node)
    return bool(
        call and _A_LOOP_MACRO.fullmatch(name_called_in(call)) and node == arguments_of(call)[0]
    )


def _loop_macros_variables(top: Node) -> Iterator[Typed]:
    """The parser takes the macro for a call, and the loop's body for the next statement."""
    for node in nodes_in(top):
        if node.type == "identifier" and _is_a_macros_variable(node):
            statement = node
            while statement.parent and statement.parent.type != "compound_statement":
                statement = statement.parent
            while not text_of(statement).endswith((";", "}")) and statement.next_named_sibling:
                statement = statement.next_named_sibling
            yield Typed(text_of(node), "int", range(node.end_byte, statement.end_byte))
