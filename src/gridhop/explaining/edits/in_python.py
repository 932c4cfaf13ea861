"""What the edits must know of a program in Python."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from gridhop.explaining.edits.view import (
    form_of,
    is_a_target,
    is_an_assignment,
    name_called_in,
    sign_of,
)
from gridhop.programs.source.syntax import nodes_in, text_of

_LEFT_ALONE = "import_statement", "import_from_statement", "decorator", "parameters", "type"
_BINDING = "parameters", "lambda_parameters", "typed_parameter", "pattern_list", "tuple_pattern"
_MAKES_NO_NUMBER = re.compile(
    r"[\[{\"']|f[\"']|lambda\b|(?:list|set|dict|sorted|deque|defaultdict|Counter|str|input)\(.*\)$"
)


class PythonDialect:
    is_python = True
    aliases: Mapping[str, str] = {}

    def __init__(self, top: Node) -> None:
        self._top = top
        self._bindings = [node for node in nodes_in(top) if _binds(node)]
        self._names = set(map(text_of, self._bindings))
        others = {text_of(name) for name in self._bindings if _is_given_no_number(name)}
        indexed = (node.named_children[0] for node in nodes_in(top) if node.type == "subscript")
        self._no_numbers = others | set(map(text_of, indexed))

    def nodes(self) -> Iterator[Node]:
        mentions = Counter(text_of(node) for node in nodes_in(self._top) if not node.children)
        waiting = [self._top]
        while waiting:
            node = waiting.pop()
            name = node.child_by_field_name("name") if node.type.endswith("_definition") else None
            is_unused = name and mentions[text_of(name)] == 1 and not text_of(name).startswith("__")
            if not (
                is_unused or node.type in _LEFT_ALONE or "setrecursionlimit" in name_called_in(node)
            ):
                yield node
                waiting += reversed(node.named_children)

    def is_number(self, node: Node) -> bool:
        if form_of(node) == "name":
            return text_of(node) in self._names - self._no_numbers
        if form_of(node) == "operation":
            is_arithmetic = sign_of(node) in (
                "+",
                "-",
                "*",
                "/",
                "//",
                "%",
                "**",
                "<<",
                ">>",
                "&",
                "^",
            )
            return is_arithmetic and not _MAKES_NO_NUMBER.match(text_of(node))
        if form_of(node) == "call":
            is_an_action = form_of(node.parent) == "statement"
            makes_items = name_called_in(node) in ("range", "map", "split", "enumerate", "zip")
            return not (is_an_action or makes_items or _MAKES_NO_NUMBER.match(text_of(node)))
        return form_of(node) in (
            "cell",
            "number",
            "brackets",
            "prefix",
            "field",
        ) and not _is_called(node)

    def is_variable(self, name: Node) -> bool:
        parent = name.parent
        is_a_label = parent and name in (
            parent.child_by_field_name("attribute"),
            parent.child_by_field_name("name"),
        )
        return text_of(name) in self._names and not (is_a_label or _is_called(name))

    def like(self, name: Node) -> list[str]:
        is_number = text_of(name) not in self._no_numbers
        nearest = self._nearest(name)
        return sorted(nearest, key=lambda other: (other not in self._no_numbers) != is_number)

    def numbers_at(self, node: Node) -> list[str]:
        return [name for name in self._nearest(node) if name not in self._no_numbers]

    def _nearest(self, node: Node) -> list[str]:
        function = _function_round(node)

        def is_visible(binding: Node) -> bool:
            home = _function_round(binding)
            is_round_it = not home or home.start_byte <= node.start_byte < home.end_byte
            return is_round_it and (
                binding.start_byte < node.end_byte or home != function or is_in_its_line(binding)
            )

        def is_in_its_line(binding: Node) -> bool:
            return binding.start_point.row == node.start_point.row

        visible = filter(is_visible, self._bindings)
        by_distance = sorted(visible, key=lambda binding: abs(node.start_byte - binding.start_byte))
        return list(
            dict.fromkeys(text_of(binding) for binding in by_distance if text_of(binding) != "_")
        )


def _binds(node: Node) -> bool:
    parent = node.parent
    return node.type == "identifier" and bool(
        parent and (parent.type in _BINDING or is_a_target(node))
    )


def _is_given_no_number(name: Node) -> bool:
    value = name.parent.child_by_field_name("right") if name.parent else None
    return bool(value and is_an_assignment(name.parent) and _MAKES_NO_NUMBER.match(text_of(value)))


def _is_called(node: Node) -> bool:
    return bool(node.parent and node.parent.child_by_field_name("function") == node)


def _function_round(node: Node) -> Node | None:
    outer = node.parent
    while outer and outer.type != "function_definition":
        outer = outer.parent
    return outer
