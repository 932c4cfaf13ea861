"""Put a probe round each statement and condition of a Python program."""

import ast
import re

from gridhop.explaining.tracing.steps import (
    MOST_RUNS,
    MOST_STEPS,
    MOST_VALUES,
    Instruction,
    Instrumented,
    Mention,
    Use,
)

PROBE = "gridhop_probe"  # The program knows the module python_probe.py by this name.
_SIMPLE = (
    *(ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.Delete, ast.Assert),
    *(ast.Raise, ast.Break, ast.Continue),
)
_READS_OR_PRINTS = re.compile(r"\b(?:input|readline|print|write|stdin)\b")
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


def instrumented(text: str, *, has_values: bool) -> Instrumented:
    """Raises SyntaxError."""
    module = ast.parse(text)
    probes = _Probes(_variables(module) if has_values else set())
    body = probes.block(module.body)
    futures = [
        one for one in body if isinstance(one, ast.ImportFrom) and one.module == "__future__"
    ]
    sizes = len(probes.statements), MOST_RUNS, MOST_STEPS, MOST_VALUES
    start = ast.parse(f"import {PROBE}\n{PROBE}.start{sizes}").body
    module.body = [*futures, *start, *(one for one in body if one not in futures)]
    return Instrumented(
        ast.unparse(ast.fix_missing_locations(module)), probes.statements, probes.sites
    )


def _variables(module: ast.Module) -> set[str]:
    names = {node.arg for node in ast.walk(module) if isinstance(node, ast.arg)}
    stored = (
        node
        for node in ast.walk(module)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    )
    return names | {node.id for node in stored}


def _call(function: str, *arguments: ast.expr | int) -> ast.Call:
    values = [ast.Constant(one) if isinstance(one, int) else one for one in arguments]
    return ast.Call(ast.Attribute(ast.Name(PROBE, ast.Load()), function, ast.Load()), values, [])


class _Probes(ast.NodeTransformer):
    """`block` takes statements, and `visit` takes expressions."""

    def __init__(self, variables: set[str]) -> None:
        self.statements: list[Instruction] = []
        self.sites: list[Mention] = []
        self._variables = variables

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [self._statement(statement) for statement in statements]

    def _statement(self, node: ast.stmt) -> ast.stmt:
        if isinstance(node, _SIMPLE):
            return node if _pauses(node) or _is_a_string(node) else self._simple(node)
        if isinstance(node, ast.FunctionDef) and (
            _is_a_helper(node) or "jit" in ast.dump(ast.Tuple(node.decorator_list))
        ):
            return node
        arrival = []
        if isinstance(node, ast.If | ast.While) and not _pauses(node.test):
            number = self._number(node.test)
            node.test = _call("condition", _call("begin", number), self.visit(node.test))
        elif isinstance(node, ast.For):
            arrival = [self._arrival(node, _targets(node.target))]
        elif isinstance(node, ast.FunctionDef) and node.args.args:
            arrival = [
                self._arrival(node, [ast.Name(one.arg, ast.Load()) for one in node.args.args])
            ]
        for part in [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
            for name in ("body", "orelse", "finalbody"):
                if statements := getattr(part, name, None):
                    setattr(part, name, self.block(statements))
        if isinstance(node, ast.For | ast.FunctionDef):
            declarations = [one for one in node.body if isinstance(one, ast.Global | ast.Nonlocal)]
            node.body = [
                *declarations,
                *arrival,
                *(one for one in node.body if one not in declarations),
            ]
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
        elif not isinstance(node, ast.AnnAssign):
            node = self.generic_visit(node)  # type: ignore[assignment]
        return ast.With([ast.withitem(_call("step", number))], [*before, node, *after])

    def _arrival(self, node: ast.stmt, targets: list[ast.expr]) -> ast.stmt:
        """This is the step in which parameters, or a loop's variables, get their values."""
        number = self._number(node, _head_of(node))
        names = [target for target in targets if isinstance(target, ast.Name)]
        body = [statement for name in names for statement in self._after_setting(name)]
        return ast.With([ast.withitem(_call("step", number))], body or [ast.Pass()])

    def _after_setting(self, target: ast.expr) -> list[ast.stmt]:
        """Its indices are kept as it is set, since working them out again could give others."""
        if not (root := self._root_of(target)):
            return []
        site = self._site(target, "set")
        parts = ast.parse(repr(self.sites[site].name[1:]), mode="eval").body
        return [ast.Expr(_call("wrote", site, ast.Name(root.id, ast.Load()), parts))]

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
            return node if node.id in self._variables else None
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
        number, name = len(self.sites), list[str | None]()
        self.sites.append(Mention(name, use))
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
        self.statements.append(Instruction(node.lineno, code or ast.unparse(node)))
        return len(self.statements) - 1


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
