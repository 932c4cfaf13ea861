"""Wrap each variable, cell and field of a C or C++ expression in a call that logs it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from tree_sitter import Node

from gridhop.explaining.tracing.steps import Mention, Use
from gridhop.programs.source.syntax import nodes_in, operator_of, text_of

# Nothing in these is worked out while the program runs.
_NOT_EVALUATED = {
    *("sizeof_expression", "alignof_expression", "decltype", "template_argument_list"),
    *("type_descriptor", "qualified_identifier", "lambda_capture_specifier", "requires_clause"),
    *("field_designator", "subscript_designator", "ERROR", "template_function"),
}
_USE_NAMES: dict[Use, str] = {
    "read": "GRIDHOP_READ",
    "set": "GRIDHOP_SET",
    "update": "GRIDHOP_UPDATE",
    "passed": "GRIDHOP_PASSED",
}


class Declared(NamedTuple):
    kind: Literal["plain", "constant", "opaque array"] = "plain"
    dimensions: int = 0
    number: int = -1  # A local that starts with no value has that of the site which declares it.


class Scopes:
    def __init__(self) -> None:
        self._scopes: list[dict[str, Declared]] = [{}]

    @contextmanager
    def inner(self) -> Iterator[None]:
        self._scopes.append({})
        yield
        self._scopes.pop()

    def declare(self, name: str, variable: Declared) -> None:
        self._scopes[-1][name] = variable

    def variable(self, name: str) -> Declared | None:
        """A constant is none, since it may be needed while the program is compiled."""
        found = next((scope[name] for scope in reversed(self._scopes) if name in scope), None)
        return found if found and found.kind != "constant" else None

    def has_variable_in(self, node: Node) -> bool:
        names = (one for one in nodes_in(node) if one.type in ("identifier", "type_identifier"))
        return any(self.variable(text_of(name)) for name in names)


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
        own_functions: Collection[str],
        has_values: Callable[[Node], bool],
        render_other: Callable[[Node], str | None],
    ) -> None:
        """`render_other` takes the nodes that hold statements, such as lambdas."""
        self.sites: list[Mention] = []
        self._scopes, self._own_functions = scopes, own_functions
        self._has_values, self._render_other = has_values, render_other

    def expression(self, node: Node) -> str:
        if node.type in _NOT_EVALUATED:
            return text_of(node)
        if (other := self._render_other(node)) is not None:
            return other
        if self._has_values(node) and (variable := self._root_of(node)):
            return self._touch(node, variable)
        return rendered(node, self.expression)

    def site_for(self, name: str, use: Use) -> int:
        self.sites.append(Mention([name], use))
        return len(self.sites) - 1

    def _root_of(self, node: Node) -> Declared | None:
        """Return the variable that this names, or names a part of."""
        if node.type == "identifier":
            return self._scopes.variable(text_of(node))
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
        is_a_whole_array = variable.kind == "opaque array" and _indices(node) < variable.dimensions
        if is_a_whole_array:  # It may hold garbage, or have a size that no template can take.
            return f"gridhop_whole({self._path(node, None, [])})"
        if use is None or _is_called(node):
            return self._path(node, None, [])
        name: list[str | None] = []
        self.sites.append(Mention(name, use, variable.number))
        return f"gridhop_touch({number}, {_USE_NAMES[use]}, {self._path(node, number, name)})"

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
            return "passed" if node.type == "identifier" else None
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
        return "read" if may_free_it and node.type != "identifier" else "passed"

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
