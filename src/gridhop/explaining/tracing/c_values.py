"""Wrap each variable, cell and field of a C or C++ expression in a call that logs it."""

import re
from collections.abc import Callable, Collection

from tree_sitter import Node

from gridhop.explaining.tracing.c_variables import Declared, Scopes
from gridhop.explaining.tracing.steps import Mention, Use
from gridhop.programs.source.syntax import called_in, operator_of, text_of

# Nothing in these is worked out while the program runs.
_NOT_EVALUATED = {
    *("sizeof_expression", "alignof_expression", "decltype", "template_argument_list"),
    *("type_descriptor", "lambda_capture_specifier", "requires_clause"),
    *("field_designator", "subscript_designator", "ERROR", "template_function"),
}
_USE_NAMES: dict[Use, str] = {
    "read": "GRIDHOP_READ",
    "set": "GRIDHOP_SET",
    "update": "GRIDHOP_UPDATE",
    "passed": "GRIDHOP_PASSED",
    "refilled": "GRIDHOP_PASSED",
}
_NAMES = "identifier", "qualified_identifier"
_REFILLS = re.compile(r"(?:std::)?(?:memset|memcpy|fill|fill_n|iota|copy)|.*\.(?:assign|fill)")


def rendered(node: Node, render_child: Callable[[Node], str]) -> str:
    """Return a node's text, with each child's replaced."""
    data, start = node.text or b"", node.start_byte
    pieces, at = [], 0
    for child in node.children:
        pieces += [data[at : child.start_byte - start].decode(), render_child(child)]
        at = child.end_byte - start
    return "".join(pieces) + data[at:].decode()


class Values:
    def __init__(
        self,
        scopes: Scopes,
        sites: list[Mention],
        own_functions: Collection[str],
        has_values: Callable[[Node], bool],
        render_other: Callable[[Node], str | None],
    ) -> None:
        """`render_other` takes the nodes that hold statements, such as lambdas."""
        self.sites = sites
        self._scopes, self._own_functions = scopes, own_functions
        self._has_values, self._render_other = has_values, render_other

    def expression(self, node: Node) -> str:
        if node.type in _NOT_EVALUATED:
            return text_of(node)
        if (other := self._render_other(node)) is not None:
            return other
        if operator_of(node) == "&" and (cell := node.child_by_field_name("argument")):
            owner = self._root_of(cell)
            if owner and owner.is_unset and self._use_of(cell, owner) is None:
                return f"gridhop_escapes({owner.name}, {rendered(node, self.expression)})"
        if self._has_values(node) and (variable := self._root_of(node)):
            return self._touch(node, variable)
        return text_of(node) if node.type in _NAMES else rendered(node, self.expression)

    def now_set(self, variable: Declared) -> str:
        """Return a statement which logs that a new variable has its value."""
        if variable.kind != "plain":
            return ""
        self.sites.append(Mention([variable.name], "set", variable.number))
        site = len(self.sites) - 1
        return f"(void)gridhop_touch({site}, {variable.number}, GRIDHOP_SET, {variable.name});"

    def _root_of(self, node: Node) -> Declared | None:
        """Return the variable that this names, or names a part of."""
        if node.type in _NAMES:
            return self._scopes.variable(text_of(node).replace(" ", ""))
        inner = node.child_by_field_name("argument")
        is_part = (
            (node.type == "subscript_expression" and _index_of(node))
            or (node.type == "field_expression" and not _is_called(node))
            or (
                node.type == "pointer_expression"
                and operator_of(node) == "*"
                and inner
                and inner.type == "identifier"
            )
        )
        return self._root_of(inner) if inner and is_part else None

    def _touch(self, node: Node, variable: Declared) -> str:
        use, number = self._use_of(node, variable), len(self.sites)
        is_an_array = _indices(node) < variable.dimensions
        if is_an_array and variable.kind == "opaque array":
            return f"gridhop_whole({self._path(node, None, [])})"
        if use is None or _is_called(node):
            return self._path(node, None, [])
        if is_an_array and use == "read":  # It becomes a pointer, through which it may be set.
            use = "passed"
        if use == "passed" and _is_refilled(node):
            use = "refilled"
        name: list[str | None] = []
        self.sites.append(Mention(name, use, variable.number))
        path = self._path(node, number, name)
        return f"gridhop_touch({number}, {variable.number}, {_USE_NAMES[use]}, {path})"

    def _path(self, node: Node, site: int | None, name: list[str | None]) -> str:
        """Return its text with the indices wrapped, and add the parts of its name to `name`."""
        inner = node.child_by_field_name("argument")
        if not inner or node.type == "pointer_expression":
            name.append(text_of(node).replace(" ", ""))
            return text_of(node)
        start = self._path(inner, site, name)
        if not (index := _index_of(node)):
            name.append(rest := text_of(node).removeprefix(text_of(inner)).replace(" ", ""))
            return start + rest
        name += ["[", None, "]"]
        inside = self.expression(index)
        return (
            f"{start}[{inside}]" if site is None else f"{start}[gridhop_index({site}, ({inside}))]"
        )

    def _use_of(self, node: Node, variable: Declared) -> Use | None:
        """Return None if only its address is taken, since that may lie past an end."""
        parent = node.parent
        assert parent
        if parent.type == "assignment_expression" and parent.child_by_field_name("left") == node:
            return "set" if operator_of(parent) == "=" else "update"
        if parent.type == "update_expression":
            return "update"
        if parent.type == "pointer_expression" and operator_of(parent) == "&":
            if "scanf" in _function_given(parent):
                return "set"
            return "passed" if node.type in _NAMES else None
        if parent.type == "binary_expression" and operator_of(parent) == ">>":
            is_read_into = parent.child_by_field_name("right") == node and self._is_a_stream(parent)
            return "set" if is_read_into else "read"
        if parent.type == "field_expression":  # One of its methods is called.
            return "passed"
        if parent.type == "binary_expression" and variable.dimensions > _indices(node):
            return "passed"  # As in sort(a + 1, a + n + 1).
        return self._use_as_argument(node) if parent.type == "argument_list" else "read"

    def _use_as_argument(self, node: Node) -> Use:
        """A cell is not read again if the call may have freed it."""
        function = _function_given(node)
        may_free_it = function in self._own_functions or "." in function or "->" in function
        return "read" if may_free_it and node.type not in _NAMES else "passed"

    def _is_a_stream(self, shift: Node) -> bool:
        while shift.type == "binary_expression" and (left := shift.child_by_field_name("left")):
            shift = left
        return text_of(shift).rpartition(":")[2] in ("cin", "fin", "in", "is", "ss", "iss", "inf")


def _index_of(node: Node) -> Node | None:
    if node.type != "subscript_expression":
        return None
    listed = node.child_by_field_name("indices")
    indices = listed.named_children if listed else [node.child_by_field_name("index")]
    is_plain = len(indices) == 1 and indices[0] and indices[0].type != "initializer_list"
    return indices[0] if is_plain else None


def _indices(path: Node) -> int:
    inner = path.child_by_field_name("argument")
    return (path.type != "field_expression") + _indices(inner) if inner else 0


def _is_called(node: Node) -> bool:
    return bool(node.parent and node.parent.child_by_field_name("function") == node)


def _function_given(argument: Node) -> str:
    call = argument.parent.parent if argument.parent else None
    function = call.child_by_field_name("function") if call else None
    return text_of(function) if function else ""


def _is_refilled(node: Node) -> bool:
    call: Node | None = node
    while call and not _REFILLS.fullmatch(called_in(call)) and not call.type.endswith("statement"):
        call = call.parent
    return bool(call and call.type == "call_expression")
