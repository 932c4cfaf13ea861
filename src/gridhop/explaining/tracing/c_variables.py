"""The variables of C or C++: what a declaration declares, and the call that tells the probes."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Literal, NamedTuple

from tree_sitter import Node

from gridhop.programs.source.syntax import nodes_in, text_of

# A variable is a parameter, or gets its value from the head of a loop or a branch, or is declared
# by a statement of a block, or is a global or a field.
Home = Literal["parameter", "block", "global", "field"]

_MOST_RANK = 8


class Declared(NamedTuple):
    name: str
    number: int
    slot: int  # A local has this place among those of its function. A global has -1.
    # No probe may stand round a constant. An opaque array may have a size that no template takes.
    kind: Literal["plain", "constant", "opaque array"] = "plain"
    dimensions: int = 0
    rank: int = 0  # So many indices lead to a cell. A string is one cell.
    is_unset: bool = False
    shower: str = ""  # C cannot choose this by the type of a struct or a pointer.

    def registration(self, has_values: bool, minds_unset: bool) -> str:
        """Return the call that puts it on the list of its function's variables."""
        start = f"gridhop_declare({self.slot}, {self.number}"
        if not has_values or self.rank > _MOST_RANK:
            return f"{start}, 0, 0, gridhop_show_nothing, 0, sizeof 0)"
        cell = self.name + "[0]" * self.rank
        is_unset = f"gridhop_is_plain({cell})" if self.is_unset and minds_unset else "0"
        return f"{start}, {is_unset}, {self.layout(self.name)})"

    def layout(self, path: str, wrapped: str = "{}") -> str:
        """Return its address, the shower of its cells, its rank, and its sizes."""
        parts = [path + "[0]" * depth for depth in range(self.rank + 1)]
        shower = self.shower or f"gridhop_shower_of({parts[-1]})"
        sizes = wrapped.format(", ".join(f"sizeof({part})" for part in parts))
        return f"(const void *)&{path}, {shower}, {self.rank}, {sizes}"


class Scopes:
    def __init__(self, names: list[str], is_cpp: bool) -> None:
        """The name of each variable that is declared is added to `names`."""
        self.slots = 0  # The function has so many variables in scope.
        self.struct_showers: dict[str, str] = {}  # In C, these are by the name of the type.
        self._names, self._is_cpp = names, is_cpp
        self._scopes: list[dict[str, Declared]] = [{}]
        self._namespace = ""

    @contextmanager
    def inner(self, *, is_a_function: bool = False) -> Iterator[None]:
        slots = self.slots
        self.slots = 0 if is_a_function else slots
        self._scopes.append({})
        yield
        self._scopes.pop()
        self.slots = slots

    @contextmanager
    def namespace(self, name: str) -> Iterator[None]:
        outside = self._namespace
        self._namespace += f"{name}::" if name else ""
        yield
        self._namespace = outside

    def variable(self, name: str) -> Declared | None:
        """A constant is none, since it may be needed while the program is compiled."""
        locals_first = [] if "::" in name else list(reversed(self._scopes[1:]))
        candidates = [scope.get(name) for scope in locals_first]
        candidates += map(self._scopes[0].get, [self._namespace + name, name.removeprefix("::")])
        found = next(filter(None, candidates), None)
        return found if found and found.kind != "constant" else None

    def has_variable_in(self, node: Node) -> bool:
        names = (one for one in nodes_in(node) if one.type in ("identifier", "type_identifier"))
        return any(self.variable(text_of(name)) for name in names)

    def declare(self, declaration: Node, home: Home, only: Node | None = None) -> list[Declared]:
        """Bring a declaration's variables into scope."""
        declarators = [only] if only else declaration.children_by_field_name("declarator")
        return [
            self._described(self.add(name, home), declaration, declarator, home)
            for declarator in declarators
            if not _declares_a_function(declarator, home, self._scopes[0])
            for name in _names_in(declarator)
        ]

    def add(self, name: str, home: Home) -> Declared:
        is_local = home in ("parameter", "block")
        self._names.append(self._namespace + name if home == "global" else name)
        declared = Declared(name, len(self._names) - 1, self.slots if is_local else -1)
        self.slots += is_local
        return declared

    def shower_for(self, declaration: Node) -> str:
        kind = declaration.child_by_field_name("type")
        return self.struct_showers.get(type_name(kind), "") if kind else ""

    def _described(
        self, new: Declared, declaration: Node, declarator: Node, home: Home
    ) -> Declared:
        layers = [layer.type for layer in layers_of(declarator)]
        sizes = [
            one.child_by_field_name("size")
            for one in layers_of(declarator)
            if one.type == "array_declarator"
        ]
        qualifiers = {text_of(child) for child in declaration.children}
        value = declarator.child_by_field_name("value")
        is_a_pointer = "pointer_declarator" in layers or (home == "parameter" and bool(sizes))

        rank = len(list(takewhile("array_declarator".__eq__, reversed(layers[:-1]))))
        rank = 0 if home == "parameter" else rank
        shower = "" if self._is_cpp else self.shower_for(declaration)
        if is_a_pointer and not self._is_cpp:
            shower = "gridhop_show_pointer"
        elif rank and not is_a_pointer and qualifiers & {"char", "unsigned", "signed"} == {"char"}:
            rank, shower = rank - 1, "gridhop_show_string"

        mentions = sum(
            text_of(node) == new.name for node in nodes_in(declaration) if not node.children
        )
        has_no_value = not value and "function_declarator" not in layers and mentions == 1
        is_unset = home == "block" and has_no_value and qualifiers.isdisjoint({"static", "const"})
        new = new._replace(dimensions=len(sizes), rank=rank, is_unset=is_unset, shower=shower)

        is_a_bit_field = any(child.type == "bitfield_clause" for child in declaration.children)
        has_a_varying_size = any(size and self.has_variable_in(size) for size in sizes)
        if is_a_bit_field or self._is_constant(qualifiers, value, home):
            new = new._replace(kind="constant")
        elif has_a_varying_size or (sizes and home == "parameter"):
            new = new._replace(kind="opaque array")
        self._bring_into_scope(new, home)
        return new

    def _bring_into_scope(self, variable: Declared, home: Home) -> None:
        if home == "global":
            self._scopes[0][self._names[variable.number]] = variable
            self._scopes[0].setdefault(variable.name, variable)  # A `using` may bring it in.
        else:
            self._scopes[-1][variable.name] = variable

    def _is_constant(self, qualifiers: set[str], value: Node | None, home: Home) -> bool:
        """The compiler may need its value, so no probe can stand round it."""
        if "constexpr" in qualifiers:
            return True
        if "const" not in qualifiers or home == "parameter":
            return False
        if home != "block":
            return True
        return value is not None and not (self.has_variable_in(value) or _has_a_call(value))


def type_name(kind: Node) -> str:
    name = kind.child_by_field_name("name") if kind.type == "struct_specifier" else kind
    return text_of(name) if name else f"at {kind.start_byte}"


def layers_of(declarator: Node) -> Iterator[Node]:
    """Yield it and the declarators inside it, down to the name."""
    layer: Node | None = declarator
    while layer:
        yield layer
        is_wrapped = layer.type in ("reference_declarator", "parenthesized_declarator")
        if is_wrapped and layer.named_children:
            layer = layer.named_children[-1]
        else:
            layer = layer.child_by_field_name("declarator")


def _names_in(declarator: Node) -> list[str]:
    *_, last = layers_of(declarator)
    if last.type == "structured_binding_declarator":
        return [text_of(name) for name in last.named_children]
    return [text_of(last)] if last.type in ("identifier", "field_identifier") else []


def _declares_a_function(declarator: Node, home: Home, known: Collection[str]) -> bool:
    """The parser reads `vector<int> a(n)` as a function `a`, which takes a nameless `n`."""
    layers = list(layers_of(declarator))
    if not any(layer.type == "function_declarator" for layer in layers):
        return False
    parameters = layers[0].child_by_field_name("parameters")
    if home == "field" or len(layers) != 2 or not parameters or not parameters.named_children:
        return True
    if any(node.type in ("identifier", "primitive_type") for node in nodes_in(parameters)):
        return True
    kinds = (text_of(node) for node in nodes_in(parameters) if node.type == "type_identifier")
    return home == "global" and not all(kind in known for kind in kinds)


def _has_a_call(node: Node) -> bool:
    return any(one.type in ("call_expression", "lambda_expression") for one in nodes_in(node))
