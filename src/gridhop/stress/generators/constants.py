"""A constant that a generator prints, such as a fixed count. Shrinking may lower it."""

import ast
import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

LEAST = 4  # A smaller count makes no input large.
_LARGEST = 10**9
_OPERATIONS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Pow: lambda base, power: base ** min(power, 64),
    ast.LShift: lambda number, bits: number << min(bits, 64),
}


class Constant(NamedTuple):
    name: str
    line: int
    value: int


def count_in(expression: str) -> int | None:
    """Return the value of plain arithmetic on numbers, if it could be a count."""
    with suppress(SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError):
        value = _value(ast.parse(expression.strip(), mode="eval").body)
        if LEAST <= value <= _LARGEST and value == int(value):
            return int(value)
    return None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number) if abs(number) <= _LARGEST:
            return number
        case ast.BinOp(left, operation, right) if type(operation) in _OPERATIONS:
            return _value(ast.Constant(_OPERATIONS[type(operation)](_value(left), _value(right))))
        case ast.Call(ast.Name("int"), [inside]):
            return int(_value(inside))
    raise ValueError
