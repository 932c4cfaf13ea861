"""Put a probe round each statement and condition of C or C++, whose macros are expanded."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap

from tree_sitter import Node

from gridhop.explaining.tracing.c_functions import (
    head_of,
    helpers_among,
    is_a_method,
    name_of,
    only_reads_input,
    parameters_of,
    return_type_of,
)
from gridhop.explaining.tracing.c_values import Values, rendered
from gridhop.explaining.tracing.c_variables import Declared, Scopes, type_name
from gridhop.explaining.tracing.preprocessing import Expanded
from gridhop.explaining.tracing.steps import Instruction, Instrumented
from gridhop.programs.source.syntax import Edit, Grammar, edited, nodes_in, text_of, tokens, tree_of

_SIMPLE = "expression_statement", "throw_statement", "break_statement", "continue_statement"
_CLASSES = "struct_specifier", "class_specifier"
_HOLD_DEFINITIONS = {
    *("translation_unit", "declaration_list", "template_declaration", "linkage_specification"),
    *("friend_declaration", "type_definition"),
}


def instrumented(
    program: Expanded, grammar: Grammar, without_values: Collection[int] | None
) -> Instrumented:
    """No value is logged in these rows of the expanded text. None stands for every row."""
    # A probe takes a variable's address, which `register` forbids.
    keywords = [one for one in tokens(program.text, grammar) if one.text == "register"]
    top = tree_of(edited(program.text, [Edit(one.start, one.end, "") for one in keywords]), grammar)
    probes = _Probes(program.lines, top, grammar == "cpp", without_values)
    return replace(probes.program, text=probes.definition(top))


class _Probes:
    """Each method returns the new text of a node, which has as many lines as the old."""

    def __init__(
        self, lines: Sequence[int], top: Node, is_cpp: bool, without_values: Collection[int] | None
    ) -> None:
        self.program = Instrumented()
        self._is_cpp, self._lines, self._without_values = is_cpp, lines, without_values
        self._scopes = Scopes(self.program.variables, is_cpp)
        functions = [node for node in nodes_in(top) if node.type == "function_definition"]
        self._helpers = helpers_among(functions)
        own = set(map(name_of, functions)) - self._helpers
        self._values = Values(
            self._scopes, self.program.sites, own, self._has_values, self._inside_an_expression
        )
        self._functions: list[Node] = []
        self._reading_loop: Instruction | None = None
        self._struct_showers: list[str] = []  # In C, each follows the declaration of its struct.

    # Definitions.

    def definition(self, node: Node) -> str:
        if node.type == "function_definition":
            return self._function(node)
        if node.type in _CLASSES:
            return self._class(node)
        if node.type == "namespace_definition":
            name = node.child_by_field_name("name")
            with self._scopes.namespace(text_of(name) if name else ""):
                return rendered(node, self.definition)
        if node.type == "translation_unit" and not self._is_cpp:
            return rendered(node, self._definition_in_c)
        if node.type == "declaration":
            return self._global(node)
        if node.type == "field_declaration":
            return rendered(node, self._part_of_a_global)
        return rendered(node, self.definition) if node.type in _HOLD_DEFINITIONS else text_of(node)

    def _global(self, node: Node) -> str:
        text = rendered(node, self._part_of_a_global)
        is_in_a_class = bool(node.parent and node.parent.type == "field_declaration_list")
        is_a_template = bool(node.parent and node.parent.type == "template_declaration")
        if (
            is_in_a_class
            or is_a_template
            or node.has_error
            or re.match(r"(?:extern|friend)\b", text)
        ):
            return text
        calls = (
            f"gridhop_global({variable.number}, {self._registration(variable, node)})"
            for variable in self._scopes.declare(node, "global")
        )
        return " ".join([text, *self._new_struct_showers(), *calls])

    def _definition_in_c(self, node: Node) -> str:
        text = self.definition(node)
        if node.type == "type_definition" and (shower := self._scopes.shower_for(node)):
            names = node.children_by_field_name("declarator")
            self._scopes.struct_showers |= dict.fromkeys(map(text_of, names), shower)
        return " ".join([text, *self._new_struct_showers()]) if text.endswith(";") else text

    def _new_struct_showers(self) -> list[str]:
        showers, self._struct_showers = self._struct_showers, []
        return showers

    def _part_of_a_global(self, node: Node) -> str:
        if node.type == "lambda_expression":
            return self._function(node)
        return (
            self._class(node) if node.type in _CLASSES else rendered(node, self._part_of_a_global)
        )

    def _function(self, node: Node) -> str:
        body, name = node.child_by_field_name("body"), name_of(node)
        if not (body and body.type == "compound_statement" and self._line(body)):
            return text_of(node)
        is_constant = re.search(r"\bconst(?:expr|eval)\b", head_of(node))
        # While a destructor runs, other variables of the same block may be gone already.
        if is_constant or name in self._helpers or name.startswith("~"):
            return text_of(node)
        self._functions.append(node)
        self.program.functions.append(name)
        entry = f"gridhop_enter({len(self.program.functions) - 1})"
        with self._scopes.inner(is_a_function=True):
            if is_a_method(node):
                itself = self._scopes.add("this", "parameter")._replace(name="(*this)")
                entry += f"{self._registration(itself, node)};"
            entry += self._binding_step(node, parameters_of(node))
            new_body = "{" + entry + self._statement(body)[1:]
        self._functions.pop()
        return rendered(node, lambda child: new_body if child == body else text_of(child))

    def _class(self, node: Node) -> str:
        if not (body := node.child_by_field_name("body")):
            return text_of(node)
        with self._scopes.inner():
            members = [one for one in body.named_children if one.type == "field_declaration"]
            declared = [(one, self._scopes.declare(one, "field")) for one in members]
            fields = [
                field
                for one, own in declared
                if not re.search(r"\bstatic\b", text_of(one))
                for field in own
            ]
            new_body = rendered(body, self.definition)
        text = rendered(node, lambda child: new_body if child == body else text_of(child))
        if not (fields and self._has_values(body)):
            return text
        if not self._is_cpp:
            return self._with_a_shower_in_c(node, text, fields)
        calls = "".join(
            f'::gridhop::item({field.name}, "{", " * bool(at)}{field.name}: ");'
            for at, field in enumerate(fields)
        )
        return f"{text[:-1]} public: void gridhop_show() const {{ {calls} }} }}"

    def _with_a_shower_in_c(self, node: Node, text: str, fields: Sequence[Declared]) -> str:
        if self._functions:
            return text
        shower = f"gridhop_show_at_{node.start_byte}"
        if not (name := node.child_by_field_name("name")):
            text = text.replace("struct", f"struct {shower}_type", 1)
        calls = "".join(
            f'gridhop_put("{", " * bool(at)}{field.name}: ");'
            f"gridhop_put_array({field.layout(f'x->{field.name}', '(long[]){{{}}}')});"
            for at, field in enumerate(fields)
        )
        self._struct_showers.append(
            f"static int {shower}(const void *address, long size) {{"
            f"const struct {text_of(name) if name else f'{shower}_type'} *x = address;"
            f'gridhop_open_cell("{{"); {calls} gridhop_close_cell("}}"); return 1; }}'
        )
        self._scopes.struct_showers[type_name(node)] = shower
        return text

    def _inside_an_expression(self, node: Node) -> str | None:
        if node.type == "lambda_expression":
            return self._function(node)
        return text_of(node) if node.type == "compound_statement" else None

    # Statements.

    def _statement(self, node: Node) -> str:
        if node.type in _SIMPLE and text_of(node) != ";" and not node.has_error:
            return f"{{ gridhop_step({self._new_step(node)}) {self._values.expression(node)} }}"
        match node.type:
            case "return_statement" if not node.has_error:
                return f"{{ gridhop_step({self._new_step(node)}) {self._return(node)} }}"
            case "declaration":
                return self._declaration(node)
            case "compound_statement" | "catch_clause" | "try_statement":
                with self._scopes.inner():
                    return rendered(node, self._statement)
            case "switch_statement":
                return self._in_its_scope(node, partial(rendered, render_child=self._statement))
            case "if_statement" | "while_statement" | "do_statement":
                return self._in_its_scope(node, self._branch)
            case "case_statement" | "labeled_statement":
                return rendered(node, self._statement)
            case "for_statement":
                return self._loop(node, self._for)
            case "for_range_loop":
                return self._loop(node, self._range_for)
        return self._class(node) if node.type in _CLASSES else text_of(node)

    def _in_its_scope(self, node: Node, render: Callable[[Node], str]) -> str:
        """Its head may call a function before any probe has dropped the last block's variables."""
        start = f"gridhop_scope({self._scopes.slots});"
        with self._scopes.inner():
            return f"{{ {start} {render(node)} }}"

    def _return(self, node: Node) -> str:
        function, parts = self._functions[-1], node.named_children
        kind = return_type_of(function)
        is_a_bare_list = kind == "auto" and bool(parts) and parts[0].type == "initializer_list"
        if not (kind and parts and self._has_values(node)) or is_a_bare_list:
            return self._values.expression(node)
        value = self._values.expression(node).strip()[len("return") : -1]
        if kind == "auto":
            return f"return ::gridhop::Returning(), ({value});"
        if parts[0].type != "initializer_list":
            value = f"({value})"
        shower = "" if "*" in kind else self._scopes.shower_for(function)
        result = f"&gridhop_r, {shower or 'gridhop_shower_of(gridhop_r)'}, sizeof gridhop_r"
        return f"{kind} gridhop_r = {value}; gridhop_returned({result}); return gridhop_r;"

    def _branch(self, node: Node) -> str:
        """A variable that its condition declares is registered as each branch starts."""
        declared: list[Declared] = []

        def part_of_the_condition(part: Node) -> str:
            if part.type not in ("declaration", "init_statement"):
                return self._condition(part) if part.is_named else text_of(part)
            for one in [part, *part.named_children]:
                if one.type == "declaration":
                    declared.extend(self._scopes.declare(one, "parameter"))
            return text_of(part)

        def render(part: Node) -> str:
            if part == node.child_by_field_name("condition"):
                is_constant = any(child.type == "constexpr" for child in node.children)
                return text_of(part) if is_constant else rendered(part, part_of_the_condition)
            if part.type == "else_clause":
                return rendered(part, render)
            start = "".join(f"{self._registration(one, part)};" for one in declared)
            return self._body(part, start) if part.is_named else text_of(part)

        return rendered(node, render)

    def _body(self, node: Node, start: str = "") -> str:
        with self._scopes.inner():
            return f"{{ {start} {self._statement(node)} }}"

    def _condition(self, node: Node) -> str:
        step, test = self._new_step(node), self._values.expression(node)
        return f"gridhop_condition((gridhop_begin({step}), ({test}) ? 1 : 0))"

    def _effect(self, node: Node) -> str:
        step, effect = self._new_step(node), self._values.expression(node)
        return f"(gridhop_begin({step}), (void)({effect}), gridhop_end(0))"

    def _loop(self, node: Node, render: Callable[[Node, Node], str]) -> str:
        if not (body := node.child_by_field_name("body")):
            return text_of(node)
        outside = self._reading_loop
        if not outside and only_reads_input(body, self._helpers):
            self._reading_loop = Instruction(self._line(node), " ".join(text_of(node).split()))
        text = self._in_its_scope(node, lambda _: render(node, body))
        self._reading_loop = outside
        return text

    def _for(self, node: Node, body: Node) -> str:
        """A declaration goes before the loop, where probes can stand round it."""
        start, test, update = map(node.child_by_field_name, ("initializer", "condition", "update"))
        is_broken = any(part and part.has_error for part in (start, test, update))
        if is_broken or (test and test.type == "declaration"):
            return text_of(node)
        before = ""
        if start and start.type == "declaration":
            before = self._declaration(start)
        elif start:
            before = f"{self._effect(start)};"
        new_test = self._condition(test) if test else ""
        head = f"{before} for (; {new_test}; {self._effect(update) if update else ''})"
        lost_lines = head_of(node).count("\n") - head.count("\n")
        return head + "\n" * lost_lines + self._body(body)

    def _range_for(self, node: Node, body: Node) -> str:
        new_body = self._body(body, self._binding_step(node, [node]))
        return rendered(node, lambda child: new_body if child == body else text_of(child))

    # Declarations.

    def _binding_step(self, node: Node, declarations: Sequence[Node]) -> str:
        """This is the step in which parameters, or a loop's variables, get their values."""
        if not declarations:
            return ""
        step = self._new_step(node, head_of(node))
        declared = [
            (one, part) for part in declarations for one in self._scopes.declare(part, "parameter")
        ]
        return f"{{ gridhop_step({step}) {''.join(starmap(self._after_declaring, declared))} }}"

    def _declaration(self, node: Node) -> str:
        start = text_of(node).partition("=")[0]
        if node.has_error or re.search(r"\b(?:extern|typedef)\b", start):
            return text_of(node)
        step, after = self._new_step(node), list[str]()

        def render(part: Node) -> str:
            if part not in node.children_by_field_name("declarator"):
                return self._class(part) if part.type in _CLASSES else text_of(part)
            value = part.child_by_field_name("value")
            declared = self._scopes.declare(node, "block", only=part)
            after.extend(self._after_declaring(one, part) for one in declared)
            if not value or all(one.kind == "constant" for one in declared):
                return text_of(part)
            return rendered(
                part, lambda one: self._values.expression(one) if one == value else text_of(one)
            )

        text = rendered(node, render)
        return f"gridhop_begin({step}); {text} {''.join(after)} gridhop_end(0);"

    def _after_declaring(self, variable: Declared, node: Node) -> str:
        registration = f"{self._registration(variable, node)};"
        now_set = self._values.now_set(variable) if self._has_values(node) else ""
        if variable.is_unset:  # A container has a value even so.
            now_set = now_set and f"if (!gridhop_is_plain({variable.name})) {now_set}"
        return registration + now_set

    def _registration(self, variable: Declared, node: Node) -> str:
        """Unless every write is seen, nothing is known to be unset."""
        tracks_unset = self._without_values == set()
        head = (
            node.child_by_field_name("declarator") if node.type == "function_definition" else node
        )
        return variable.registration(self._has_values(head or node), tracks_unset)

    # Places.

    def _new_step(self, node: Node, code: str | None = None) -> str:
        """Return the number of a new statement, and how many variables are in scope there."""
        code = " ".join((code or text_of(node)).split())
        self.program.statements.append(Instruction(self._line(node), code, self._reading_loop))
        return f"{len(self.program.statements) - 1}, {self._scopes.slots}"

    def _line(self, node: Node) -> int:
        return self._lines[min(node.start_point.row, len(self._lines) - 1)]

    def _has_values(self, node: Node) -> bool:
        if self._without_values is None:
            return False
        rows = range(node.start_point.row, node.end_point.row + 1)
        return not any(row in rows for row in self._without_values)
