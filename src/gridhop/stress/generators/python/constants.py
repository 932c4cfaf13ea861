"""Find the constants that a Python generator prints, and let each run set them."""

import ast
from collections import Counter
from collections.abc import Iterator

from gridhop.stress.generators.constants import Constant, count_in

SETTER = "_gridhop_constant"  # It takes a constant's number and its own value.
_PRINTERS = "print", "write", "writelines", "input_write", "input_writeln"


def constants_in(text: str | bytes) -> list[Constant]:
    return [constant for constant, _ in _found(ast.parse(text))]


def with_constants_settable(text: str | bytes) -> ast.Module:
    tree = ast.parse(text)
    numbers = {value: number for number, (_, value) in enumerate(_found(tree))}

    class Wrapper(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if not (isinstance(node, ast.expr) and node in numbers):
                return self.generic_visit(node)
            call = ast.Call(ast.Name(SETTER, ast.Load()), [ast.Constant(numbers[node]), node], [])
            return ast.copy_location(call, node)

    Wrapper().visit(tree)
    return ast.fix_missing_locations(tree)


def _found(tree: ast.Module) -> list[tuple[Constant, ast.expr]]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    stores = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
    printed = {name for node in ast.walk(tree) if _is_a_print(node) for name in _shown_by(node)}
    return [
        (Constant(name, value.lineno, count), value)
        for name, value in _assignments(tree)
        if stores[name] == 1 and name in printed and (count := count_in(ast.unparse(value)))
    ]


def _assignments(tree: ast.Module) -> Iterator[tuple[str, ast.expr]]:
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if len(names) == len(values):
                pairs = zip(names, values, strict=True)
                yield from ((one.id, value) for one, value in pairs if isinstance(one, ast.Name))
            case ast.Assign([ast.Name(name), *_], value):
                yield name, value
            case ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                yield name, value


def _is_a_print(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name in _PRINTERS
    return False


def _shown_by(node: ast.AST) -> Iterator[str]:
    """Yield the names that are printed as they are, and not those that a value is made from."""
    parts: list[ast.expr] = []
    match node:
        case ast.Name(name):
            yield name
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments):
            parts = arguments if name in (*_PRINTERS, "str", "format") else []
        case ast.JoinedStr(pieces) | ast.Tuple(pieces):
            parts = pieces
        case ast.FormattedValue(value) | ast.BinOp(ast.Constant(str()), ast.Mod(), value):
            parts = [value]
        case ast.BinOp(left, ast.Add(), right):
            parts = [side for side in (left, right) if not isinstance(side, ast.Name)]
    yield from (name for part in parts for name in _shown_by(part))
