"""Put a probe round each statement and condition of a Python program."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain

from gridhop.explaining.tracing.steps import Instruction, Instrumented, Mention, Use

PROBE = "gridhop_python_probe"  # The program knows the module python_probe.py by this name.
_SIMPLE = (
    *(ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.Delete, ast.Assert),
    *(ast.Raise, ast.Break, ast.Continue),
)
_READS_OR_PRINTS = re.compile(r"\b(?:input|readline|print|write|stdin)\b")
_READS = re.compile(r"\b(?:input|readline)\(")
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


def instrumented(text: str, limits: Mapping[str, int], *, has_values: bool) -> Instrumented:
    """Raises SyntaxError."""
    module = ast.parse(text)
    probes = _Probes(module, has_values)
    body = probes.block(module.body)
    futures = [
        one for one in body if isinstance(one, ast.ImportFrom) and one.module == "__future__"
    ]
    tables = probes.owners, [*probes.scopes, probes.globals], limits
    start = ast.parse(f"import {PROBE}\n{PROBE}.start{tables}").body
    module.body = [*futures, *start, *(one for one in body if one not in futures)]
    return replace(probes.program, text=ast.unparse(ast.fix_missing_locations(module)))


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """Leave out the functions, classes and comprehensions inside it."""
    for child in ast.iter_child_nodes(scope):
        if not isinstance(child, (ast.FunctionDef, ast.Lambda, ast.ClassDef, *_COMPREHENSIONS)):
            yield child
            yield from _own_nodes(child)


def _variables_of(scope: ast.Module | ast.FunctionDef) -> list[str]:
    names, others = [], set()
    for node in _own_nodes(scope):
        match node:
            case ast.arg(name) | ast.Name(name, ast.Store()):
                names.append(name)
            case ast.Global(declared) | ast.Nonlocal(declared) if isinstance(
                scope, ast.FunctionDef
            ):
                others.update(declared)
    return [name for name in dict.fromkeys(names) if name not in others]


def _call(function: str, *arguments: ast.expr | int) -> ast.Call:
    values = [ast.Constant(one) if isinstance(one, int) else one for one in arguments]
    return ast.Call(ast.Attribute(ast.Name(PROBE, ast.Load()), function, ast.Load()), values, [])


class _Probes(ast.NodeTransformer):
    """`block` takes statements, and `visit` takes expressions."""

    def __init__(self, module: ast.Module, has_values: bool) -> None:
        self.program = Instrumented()
        self.owners: list[int] = []  # Each statement lies in the function with this number.
        self.scopes: list[dict[str, int]] = []  # Each function has the numbers of its variables.
        set_in_functions = (one.names for one in ast.walk(module) if isinstance(one, ast.Global))
        self.globals = self._declared(
            dict.fromkeys(chain(_variables_of(module), *set_in_functions))
        )
        self._has_values, self._function = has_values, -1
        self._visible = self.globals
        self._reading_loop: Instruction | None = None

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [self._statement(statement) for statement in statements]

    def _declared(self, names: Iterable[str]) -> dict[str, int]:
        numbers = {name: number for number, name in enumerate(names, len(self.program.variables))}
        self.program.variables += numbers
        return numbers

    def _statement(self, node: ast.stmt) -> ast.stmt:
        if isinstance(node, _SIMPLE):
            return node if _pauses(node) or _is_a_string(node) else self._simple(node)
        if isinstance(node, ast.FunctionDef):
            is_compiled = "jit" in ast.dump(ast.Tuple(node.decorator_list))
            return node if is_compiled or _is_a_helper(node) else self._definition(node)
        if isinstance(node, ast.For):
            return self._for(node)
        if isinstance(node, ast.If | ast.While) and not _pauses(node.test):
            number = self._number(node.test)
            node.test = _call("condition", _call("begin", number), self.visit(node.test))
        return self._with_its_blocks(node)

    def _with_its_blocks(self, node: ast.stmt) -> ast.stmt:
        for part in [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
            for name in ("body", "orelse", "finalbody"):
                if statements := getattr(part, name, None):
                    setattr(part, name, self.block(statements))
        return node

    def _definition(self, node: ast.FunctionDef) -> ast.stmt:
        outside = self._function, self._visible
        scope = self._declared(_variables_of(node))
        self._function, self._visible = len(self.scopes), self._visible | scope
        self.scopes.append(scope)
        self.program.functions.append(node.name)
        parameters: list[ast.expr] = [ast.Name(one.arg, ast.Load()) for one in node.args.args]
        arrival = [self._arrival(node, parameters)] if parameters else []
        declarations = [one for one in node.body if isinstance(one, ast.Global | ast.Nonlocal)]
        rest = [one for one in node.body if one not in declarations]
        node.body = [*declarations, *arrival, *self.block(rest)]
        self._function, self._visible = outside
        return node

    def _for(self, node: ast.For) -> ast.stmt:
        outside = self._reading_loop
        if all(isinstance(one, _SIMPLE) and _READS.search(ast.unparse(one)) for one in node.body):
            self._reading_loop = Instruction(node.lineno, " ".join(ast.unparse(node).split()))
        arrival = self._arrival(node, _targets(node.target))
        self._with_its_blocks(node)
        node.body.insert(0, arrival)
        self._reading_loop = outside
        return node

    def _simple(self, node: ast.stmt) -> ast.stmt:
        number, before, after = self._number(node), [], []
        if isinstance(node, ast.Assign | ast.AugAssign) or (
            isinstance(node, ast.AnnAssign) and node.value
        ):
            assert node.value
            node.value = self.visit(node.value)
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for target in (one for whole in targets for one in _targets(whole)):
                if isinstance(node, ast.AugAssign) and _is_safe_to_repeat(target):
                    before.append(ast.Expr(self.visit(_loaded(target))))
                after += self._after_setting(target)
        elif isinstance(node, ast.Return) and node.value:
            node.value = _call("returned", self.visit(node.value))
        elif not isinstance(node, ast.AnnAssign):
            node = self.generic_visit(node)  # type: ignore[assignment]
        return ast.With([ast.withitem(_call("begin", number))], [*before, node, *after])

    def _arrival(self, node: ast.stmt, targets: list[ast.expr]) -> ast.stmt:
        """This is the step in which parameters, or a loop's variables, get their values."""
        number = self._number(node, _head_of(node))
        names = [target for target in targets if isinstance(target, ast.Name)]
        body = [statement for name in names for statement in self._after_setting(name)]
        return ast.With([ast.withitem(_call("begin", number))], body or [ast.Pass()])

    def _after_setting(self, target: ast.expr) -> list[ast.stmt]:
        """Its indices are kept as it is set, since working them out again could give others."""
        if not (root := self._root_of(target)):
            return []
        site = self._site(target, "set")
        parts = ast.parse(repr(self.program.sites[site].name[1:]), mode="eval").body
        variable = self._visible[root.id]
        return [ast.Expr(_call("wrote", site, variable, ast.Name(root.id, ast.Load()), parts))]

    def visit(self, node: ast.AST) -> ast.expr:
        is_loaded = isinstance(getattr(node, "ctx", None), ast.Load)
        if isinstance(node, ast.expr) and is_loaded and self._root_of(node):
            return _call("read", self._site(node, "passed"), node)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute | ast.Name):
            if isinstance(node.func, ast.Attribute):
                node.func.value = self.visit(node.func.value)
            node.args = [self.visit(one) for one in node.args]
            for keyword in node.keywords:
                keyword.value = self.visit(keyword.value)
            return node
        if isinstance(node, ast.Lambda):
            return node
        if isinstance(node, _COMPREHENSIONS):  # Its own variables come and go within one step.
            node.generators[0].iter = self.visit(node.generators[0].iter)
            return node
        return self.generic_visit(node)  # type: ignore[return-value]

    def _root_of(self, node: ast.expr) -> ast.Name | None:
        """Return the variable that this names, or names a part of."""
        if isinstance(node, ast.Name):
            return node if self._has_values and node.id in self._visible else None
        has_one_index = isinstance(node, ast.Subscript) and not any(
            isinstance(one, ast.Slice | ast.Starred) for one in ast.walk(node.slice)
        )
        is_public = isinstance(node, ast.Attribute) and not node.attr.startswith("__")
        return (
            self._root_of(node.value)
            if isinstance(node, ast.Subscript | ast.Attribute) and (has_one_index or is_public)
            else None
        )

    def _site(self, path: ast.expr, use: Use) -> int:
        """Wrap the indices of the path, too."""
        number, name = len(self.program.sites), list[str | None]()
        root = self._root_of(path)
        assert root
        self.program.sites.append(Mention(name, use, self._visible[root.id]))
        while isinstance(path, ast.Subscript | ast.Attribute):
            if isinstance(path, ast.Subscript):
                name[:0] = ["[", None, "]"]
                path.slice = _call("index", number, self.visit(path.slice))
            else:
                name.insert(0, f".{path.attr}")
            path = path.value
        name.insert(0, ast.unparse(path))
        return number

    def _number(self, node: ast.stmt | ast.expr, code: str | None = None) -> int:
        code = code or ast.unparse(node)
        self.program.statements.append(Instruction(node.lineno, code, self._reading_loop))
        self.owners.append(self._function)
        return len(self.owners) - 1


def _head_of(node: ast.stmt) -> str:
    lines = ast.unparse(node).split("\n")
    return next(line for line in lines if not line.startswith("@"))


def _targets(target: ast.expr) -> list[ast.expr]:
    if isinstance(target, ast.Tuple | ast.List):
        return [one for part in target.elts for one in _targets(part)]
    return _targets(target.value) if isinstance(target, ast.Starred) else [target]


def _loaded(target: ast.expr) -> ast.expr:
    return ast.parse(ast.unparse(target), mode="eval").body


def _is_safe_to_repeat(target: ast.expr) -> bool:
    return not any(isinstance(node, ast.Call | ast.NamedExpr) for node in ast.walk(target))


def _pauses(node: ast.AST) -> bool:
    """A step cannot stay open while its generator is paused."""
    return any(isinstance(one, ast.Yield | ast.YieldFrom | ast.Await) for one in ast.walk(node))


def _is_a_string(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_a_helper(function: ast.FunctionDef) -> bool:
    """A call to a function of one line that reads or prints is a single step."""
    is_short = len(function.body) == 1 and isinstance(function.body[0], ast.Return | ast.Expr)
    return is_short and bool(_READS_OR_PRINTS.search(ast.unparse(function.body[0])))
