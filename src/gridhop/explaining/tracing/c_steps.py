"""Put a probe round each statement and condition of C or C++, whose macros are expanded."""

import re
from collections.abc import Collection, Iterator
from typing import Literal

from tree_sitter import Node

from gridhop.explaining.tracing.c_values import Declared, Scopes, Values, rendered
from gridhop.explaining.tracing.preprocessing import Expanded
from gridhop.explaining.tracing.steps import Instruction, Instrumented
from gridhop.programs.source.syntax import Grammar, nodes_in, text_of, tree_of

# A variable gets its value as a parameter or from a loop's head, or is declared by a statement
# of a block, or else is a global, a field, or one that no probe follows.
Home = Literal["parameter", "block", "elsewhere"]

_SIMPLE = {
    *("expression_statement", "return_statement", "throw_statement"),
    *("break_statement", "continue_statement"),
}
_CLASSES = "struct_specifier", "class_specifier"
_HOLD_DEFINITIONS = {
    *("translation_unit", "namespace_definition", "declaration_list", "template_declaration"),
    *("linkage_specification", "friend_declaration", "type_definition"),
}
_NAMED_AS_A_HELPER = re.compile(
    r"(?i)_*(?:fast_?|quick_?|q)?(?:read|rd|re|scan|in|input|get|gc|gi|nc|next|write|wr|wt|print|pr"
    r"|out|output|put|pc|debug|dbg|dump|operator *(?:<<|>>))"
    r"(?:_?(?:int|ll|long|ch|char|str|ln|line|vec))?_*\d?"
)
_READS_OR_PRINTS = re.compile(
    r"getchar|putchar|scanf|printf|f?read|fwrite|puts|\bc(?:in|out|err)\b|stream"
)


def instrumented(
    program: Expanded, grammar: Grammar, without_values: Collection[int] | None
) -> Instrumented:
    """No value is logged on these lines of the expanded text, or on any if that is None."""
    top = tree_of(program.text, grammar)
    probes = _Probes(program, top, grammar == "cpp", without_values)
    return Instrumented(probes.definition(top), probes.statements, probes.values.sites)


class _Probes:
    """Each method returns the new text of a node, which has as many lines as the old."""

    def __init__(
        self, program: Expanded, top: Node, is_cpp: bool, without_values: Collection[int] | None
    ) -> None:
        self.statements: list[Instruction] = []
        self._is_cpp = is_cpp
        self._lines, self._without_values, self._scopes = program.lines, without_values, Scopes()
        functions = [node for node in nodes_in(top) if node.type == "function_definition"]
        self._helpers = _helpers(functions)
        own = {_name_of(function) for function in functions} - self._helpers
        self.values = Values(self._scopes, own, self._has_values, self._inside_an_expression)

    # Definitions.

    def definition(self, node: Node) -> str:
        if node.type == "function_definition":
            return self._function(node)
        if node.type in _CLASSES:
            return self._class(node)
        if node.type in ("declaration", "field_declaration"):
            self._declare(node, "elsewhere")
            return rendered(node, self._part_of_a_global)
        return rendered(node, self.definition) if node.type in _HOLD_DEFINITIONS else text_of(node)

    def _part_of_a_global(self, node: Node) -> str:
        if node.type == "lambda_expression":
            return self._function(node)
        return (
            self._class(node) if node.type in _CLASSES else rendered(node, self._part_of_a_global)
        )

    def _function(self, node: Node) -> str:
        body = node.child_by_field_name("body")
        is_constant = body and re.search(
            r"\bconst(?:expr|eval)\b", text_of(node).removesuffix(text_of(body))
        )
        if (
            not body
            or body.type != "compound_statement"
            or is_constant
            or _name_of(node) in self._helpers
            or not self._line(body)
        ):
            return text_of(node)
        with self._scopes.inner():
            names = [
                name for part in _parameters(node) for name in self._declare(part, "parameter")
            ]
            entry = self._arrival(node, body, names) if names else ""
            new_body = "{" + entry + self._statement(body)[1:]
        return rendered(node, lambda child: new_body if child == body else text_of(child))

    def _class(self, node: Node) -> str:
        if not (body := node.child_by_field_name("body")):
            return text_of(node)
        with self._scopes.inner():
            members = [one for one in body.named_children if one.type == "field_declaration"]
            fields = [
                name
                for one in members
                for name in self._declare(one, "elsewhere")
                if "static" not in text_of(one)
            ]
            new_body = rendered(body, self.definition)
        if self._has_values(body) and self._is_cpp and fields:
            calls = "".join(
                f'::gridhop::item({name}, "{", " if at else "{"}{name}: ");'
                for at, name in enumerate(fields)
            )
            method = f'void gridhop_show() const {{ {calls} gridhop_put("}}"); }}'
            new_body = f"{new_body[:-1]} public: {method} }}"
        return rendered(node, lambda child: new_body if child == body else text_of(child))

    def _inside_an_expression(self, node: Node) -> str | None:
        if node.type == "lambda_expression":
            return self._function(node)
        return text_of(node) if node.type == "compound_statement" else None

    # Statements.

    def _statement(self, node: Node) -> str:
        if node.type in _SIMPLE and text_of(node) != ";" and not node.has_error:
            return f"{{ gridhop_step({self._number(node)}) {self.values.expression(node)} }}"
        match node.type:
            case "declaration":
                return self._declaration(node)
            case "compound_statement" | "switch_statement" | "catch_clause" | "try_statement":
                with self._scopes.inner():
                    return rendered(node, self._statement)
            case "if_statement" | "while_statement" | "do_statement" | "else_clause":
                with self._scopes.inner():
                    return rendered(node, self._part_of_a_branch)
            case "case_statement" | "labeled_statement":
                return rendered(node, self._statement)
            case "for_statement":
                return self._for(node)
            case "for_range_loop":
                return self._range_for(node)
        return self._class(node) if node.type in _CLASSES else text_of(node)

    def _body(self, node: Node) -> str:
        return f"{{ {self._statement(node)} }}"

    def _part_of_a_branch(self, node: Node) -> str:
        parent = node.parent
        assert parent
        if node == parent.child_by_field_name("condition"):
            is_constant = any(child.type == "constexpr" for child in parent.children)
            return text_of(node) if is_constant else rendered(node, self._part_of_a_condition)
        if node.type == "else_clause":
            return self._statement(node)
        return self._body(node) if node.is_named else text_of(node)

    def _part_of_a_condition(self, node: Node) -> str:
        if node.type in ("declaration", "init_statement"):
            for declaration in nodes_in(node):
                if declaration.type == "declaration":
                    self._declare(declaration, "elsewhere")
            return text_of(node)
        return self._condition(node) if node.is_named else text_of(node)

    def _condition(self, node: Node) -> str:
        number, test = self._number(node), self.values.expression(node)
        return f"gridhop_condition((gridhop_begin({number}), ({test}) ? 1 : 0))"

    def _effect(self, node: Node) -> str:
        number, effect = self._number(node), self.values.expression(node)
        return f"(gridhop_begin({number}), (void)({effect}), gridhop_end(0))"

    def _for(self, node: Node) -> str:
        """A declaration goes before the loop, where probes can stand round it."""
        start, test, update, body = map(
            node.child_by_field_name, ("initializer", "condition", "update", "body")
        )
        if (
            not body
            or any(part and part.has_error for part in (start, test, update))
            or (test and test.type == "declaration")
        ):
            return text_of(node)
        with self._scopes.inner():
            before = ""
            if start:
                before = (
                    self._declaration(start)
                    if start.type == "declaration"
                    else f"{self._effect(start)};"
                )
            new_test = self._condition(test) if test else ""
            head = f"for (; {new_test}; {self._effect(update) if update else ''})"
            lost_lines = text_of(node).removesuffix(text_of(body)).count("\n") - (
                before + head
            ).count("\n")
            return f"{{ {before} {head}" + "\n" * lost_lines + f"{self._body(body)} }}"

    def _range_for(self, node: Node) -> str:
        if not (body := node.child_by_field_name("body")):
            return text_of(node)
        with self._scopes.inner():
            names = self._declare(node, "parameter")
            new_body = f"{{ {self._arrival(node, body, names)} {self._statement(body)} }}"
        return rendered(node, lambda child: new_body if child == body else text_of(child))

    def _arrival(self, node: Node, body: Node, names: list[str]) -> str:
        """This is the step in which parameters, or a loop's variables, get their values."""
        head = text_of(node).removesuffix(text_of(body))
        shown = [name for name in names if self._has_values(node) and self._scopes.variable(name)]
        return (
            f"{{ gridhop_step({self._number(node, head)}) {''.join(map(self._now_set, shown))} }}"
        )

    # Declarations.

    def _declaration(self, node: Node) -> str:
        if node.has_error or re.search(
            r"\b(?:constexpr|extern|typedef)\b", text_of(node).partition("=")[0]
        ):
            self._declare(node, "elsewhere")
            return text_of(node)
        number = self._number(node)
        after: list[str] = []

        def part(child: Node) -> str:
            if child not in node.children_by_field_name("declarator"):
                return self._class(child) if child.type in _CLASSES else text_of(child)
            value = child.child_by_field_name("value")
            names = self._declare(node, "block", only=child)
            is_constant = not any(map(self._scopes.variable, names))
            after.extend(
                self._after_declaring(name)
                for name in names
                if not is_constant and self._has_values(child)
            )
            if not value or is_constant:
                return text_of(child)
            return rendered(
                child, lambda one: self.values.expression(one) if one == value else text_of(one)
            )

        text = rendered(node, part)
        return f"gridhop_begin({number}); {text} {''.join(after)} gridhop_end(0);"

    def _after_declaring(self, name: str) -> str:
        variable = self._scopes.variable(name)
        assert variable
        if variable.number < 0:
            return self._now_set(name)
        if variable.kind == "opaque array":
            return f"gridhop_declared_array({variable.number}, {name});"
        return f"gridhop_declared({variable.number}, {name});"

    def _now_set(self, name: str) -> str:
        variable = self._scopes.variable(name)
        if not variable or variable.kind == "opaque array":
            return ""
        return f"(void)gridhop_touch({self.values.site_for(name, 'set')}, GRIDHOP_SET, {name});"

    def _declare(self, node: Node, home: Home, only: Node | None = None) -> list[str]:
        """Bring a declaration's variables into scope, and return their names."""
        names = []
        for declarator in [only] if only else node.children_by_field_name("declarator"):
            for name in _names_in(declarator):
                if variable := self._variable(node, declarator, name, home):
                    self._scopes.declare(name, variable)
                    names.append(name)
        return names

    def _variable(
        self, declaration: Node, declarator: Node, name: str, home: Home
    ) -> Declared | None:
        """Return None if this declares a function."""
        layers = list(_layers(declarator))
        if any(layer.type == "function_declarator" for layer in layers):
            is_a_variable = home != "elsewhere" and _has_arguments(layers)
            return Declared() if is_a_variable else None
        qualifiers = {text_of(child) for child in declaration.children}
        value = declarator.child_by_field_name("value")
        if _has_no_address(declaration, qualifiers) or self._is_constant(qualifiers, value, home):
            return Declared("constant")

        sizes = [
            one.child_by_field_name("size") for one in layers if one.type == "array_declarator"
        ]
        if home == "parameter":  # One that is written as an array is a pointer.
            return Declared("opaque array", len(sizes)) if sizes else Declared()
        is_unset = home == "block" and not value and "static" not in qualifiers
        number = self.values.site_for(name, "set") if is_unset else -1
        is_text = len(sizes) == 1 and "char" in qualifiers
        holds_garbage = bool(sizes) and is_unset and not is_text
        has_a_varying_size = any(size and self._scopes.has_variable_in(size) for size in sizes)
        if holds_garbage or has_a_varying_size:
            return Declared("opaque array", len(sizes), number)
        return Declared("plain", len(sizes), number)

    def _is_constant(self, qualifiers: set[str], value: Node | None, home: Home) -> bool:
        """The compiler may need its value, so no probe can stand round it."""
        if "constexpr" in qualifiers:
            return True
        if "const" not in qualifiers or home == "parameter":
            return False
        if home == "elsewhere":
            return True
        return value is not None and not (self._scopes.has_variable_in(value) or _has_a_call(value))

    # Places.

    def _number(self, node: Node, code: str | None = None) -> int:
        self.statements.append(
            Instruction(self._line(node), " ".join((code or text_of(node)).split()))
        )
        return len(self.statements) - 1

    def _line(self, node: Node) -> int:
        return self._lines[min(node.start_point.row, len(self._lines) - 1)]

    def _has_values(self, node: Node) -> bool:
        without = self._without_values
        return without is not None and not any(
            node.start_point.row <= row <= node.end_point.row for row in without
        )


def _helpers(functions: list[Node]) -> set[str]:
    """Return the names of those that only read or print. A call to one is a single step."""
    helpers: set[str] = set()
    for function in functions:
        name, text = _name_of(function), text_of(function)
        calls_a_helper = any(re.search(rf"\b{re.escape(other)}\b", text) for other in helpers)
        if _NAMED_AS_A_HELPER.fullmatch(name) and (_READS_OR_PRINTS.search(text) or calls_a_helper):
            helpers.add(name)
    return helpers


def _layers(declarator: Node) -> Iterator[Node]:
    """Yield it and the declarators inside it, down to the name."""
    layer: Node | None = declarator
    while layer:
        yield layer
        is_wrapped = layer.type in ("reference_declarator", "parenthesized_declarator")
        layer = (
            layer.named_children[-1]
            if is_wrapped and layer.named_children
            else layer.child_by_field_name("declarator")
        )


def _names_in(declarator: Node) -> list[str]:
    *_, last = _layers(declarator)
    if last.type == "structured_binding_declarator":
        return [text_of(name) for name in last.named_children]
    return [text_of(last)] if last.type in ("identifier", "field_identifier") else []


def _name_of(function: Node) -> str:
    declarator = function.child_by_field_name("declarator")
    if function.type == "lambda_expression" or not declarator:
        return ""
    *_, last = _layers(declarator)
    return text_of(last).rpartition("::")[2]


def _parameters(function: Node) -> list[Node]:
    declarator = function.child_by_field_name("declarator")
    listings = (
        (layer.child_by_field_name("parameters") for layer in _layers(declarator))
        if declarator
        else ()
    )
    listing = next(filter(None, listings), None)
    kinds = "parameter_declaration", "optional_parameter_declaration"
    return [one for one in listing.named_children if one.type in kinds] if listing else []


def _has_arguments(layers: list[Node]) -> bool:
    """The parser reads `vector<int> a(n)` as a function `a`, which takes a nameless `n`."""
    parameters = layers[0].child_by_field_name("parameters")
    if len(layers) != 2 or not parameters or not parameters.named_children:
        return False
    return not any(node.type in ("identifier", "primitive_type") for node in nodes_in(parameters))


def _has_no_address(declaration: Node, qualifiers: set[str]) -> bool:
    is_a_bit_field = any(child.type == "bitfield_clause" for child in declaration.children)
    return is_a_bit_field or "register" in qualifiers


def _has_a_call(node: Node) -> bool:
    return any(one.type in ("call_expression", "lambda_expression") for one in nodes_in(node))
