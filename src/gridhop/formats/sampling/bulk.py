"""Draw a long list all at once, with NumPy. A list with rarer rules is left to the walk."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from gridhop.formats.model import Repetition, Rule, Variable
from gridhop.formats.sampling.shapes import TREES, Integers
from gridhop.formats.walk import Columns, Walk

_LARGEST = 2**60  # Sums of a few such values fit in 64 bits.
_REDRAWS = 20


def _any_length(low: Any, high: Any, count: int, rng: Generator) -> Any:
    reach = 1 << rng.integers(0, int(np.max(high - low)).bit_length() + 1, count)
    centre = np.clip(0, low, high)
    return rng.integers(np.maximum(low, centre - reach), np.minimum(high, centre + reach) + 1)


def _uniform(low: Any, high: Any, count: int, rng: Generator) -> Any:
    return rng.integers(low, high + 1, count)


# The first three are those of the first three large inputs. A value out of range is then clipped.
_SHAPES: list[Callable[[Any, Any, int, Generator], Any]] = [
    _uniform,
    lambda low, high, count, rng: np.broadcast_to(high, count),
    lambda low, high, count, rng: np.clip(0, low, high) + rng.integers(0, 3, count),
    lambda low, high, count, rng: np.broadcast_to(low, count),
    lambda low, high, count, rng: np.sort(_uniform(low, high, count, rng)),
    lambda low, high, count, rng: np.sort(_uniform(low, high, count, rng))[::-1],
    lambda low, high, count, rng: np.full(count, _uniform(low, high, count, rng)[0]),
    lambda low, high, count, rng: np.where(rng.random(count) < 0.5, low, high),
    lambda low, high, count, rng: high - rng.integers(0, 4, count),
    _any_length,
    _uniform,
    _uniform,
]


def whole_list(
    repetition: Repetition,
    count: int,
    walk: Walk,
    edges: dict[Variable, Integers],
    rng: Generator,
    turn: int | None,
) -> Columns | None:
    """`edges` has the ends of a graph with all its properties, if the list is one."""
    body = repetition.body
    is_covered = all(set(distinct.variables) == set(edges) for distinct in body.distinct)
    looks_at_others = repetition.parallel or repetition.mirrored or repetition.disjoint
    if (
        body.children
        or body.sums
        or looks_at_others
        or repetition.needs_each_item
        or not is_covered
    ):
        return None
    values: dict[Any, Any] = {**walk.values, repetition.key: np.arange(count) + repetition.first}
    for variable in body.variables:
        least, most = variable.outer_range
        if not all(map(_is_linear, variable.rules)) or not -_LARGEST <= least <= most <= _LARGEST:
            return None
        if variable in edges and not (variable.distinct or variable.order):
            column: Integers | None = edges[variable]
        elif variable.order or variable.distinct:
            column = (
                None if variable in edges else _all_at_once(variable, repetition, count, walk, rng)
            )
        else:
            column = _column(variable, count, values, rng, turn)
        if column is None:
            return None
        values[variable.key], values[variable.previous_key] = column, np.roll(column, 1)
        low, high = variable.fixed_range
        if (
            column.min() < low
            or column.max() > high
            or not _holds(variable.rules, values, count).all()
        ):
            return None
        if variable.allowed and not np.isin(column, variable.allowed).all():
            return None
    return {variable: values[variable.key].tolist() for variable in body.variables}


def _is_linear(rule: Rule) -> bool:
    """Only then is it sure not to overflow."""
    return all(
        not one.left.functions()
        and all(
            len(fs) < 2 and abs(c.numerator) <= (2 if fs else _LARGEST) for fs, c in one.left.terms
        )
        and len(one.left.terms) <= 4
        for one in rule.tests + rule.conditions
    )


def _holds(rules: Sequence[Rule], values: dict[Any, Any], count: int) -> Any:
    signs: dict[str, Any] = {
        ">=": np.greater_equal,
        ">": np.greater,
        "==": np.equal,
        "!=": np.not_equal,
    }
    result = np.ones(count, bool)
    for rule in rules:
        is_met = np.zeros(count, bool)
        for left, sign in rule.tests:
            is_met |= signs[sign](left.value(values), 0)
        for left, sign in rule.conditions:
            is_met |= ~signs[sign](left.value(values), 0)
        result &= is_met
    return result


def _column(
    variable: Variable, count: int, values: dict[Any, Any], rng: Generator, turn: int | None
) -> Integers | None:
    low: Any = variable.outer_range[0]
    high: Any = variable.outer_range[1]
    if any(variable.previous_key in rule.atoms() for rule in variable.rules):
        return None
    for slope, rest, _, rule, _ in variable.bounds:
        if not rule.conditions and (factor := slope.constant):
            if factor > 0:
                low = np.maximum(low, -(rest.value(values) // factor))
            else:
                high = np.minimum(high, rest.value(values) // -factor)
    if np.any(low > high):
        return None
    if np.ndim(high) and (np.diff(high) == 1).all():  # Each is the parent of the next node.
        shape_of_tree = TREES[rng.integers(len(TREES)) if turn is None else turn % len(TREES)]
        wanted = high[0] + shape_of_tree(np.arange(1, count + 1), rng)
    else:
        shape = _SHAPES[turn if turn is not None and turn < 3 else rng.integers(len(_SHAPES))]
        wanted = shape(low, high, count, rng)
    column: Integers = np.clip(wanted, low, high)
    if variable.allowed:
        return rng.choice(np.array(variable.allowed), count)
    for _ in range(_REDRAWS):
        if (is_met := _holds(variable.rules, {**values, variable.key: column}, count)).all():
            break
        column = np.where(is_met, column, _uniform(low, high, count, rng))
    return column


def _all_at_once(
    variable: Variable, repetition: Repetition, count: int, walk: Walk, rng: Generator
) -> Integers | None:
    """Draw a column that is in order, or whose values all differ."""
    low, high, _ = walk.range_of(variable, for_all_items=True)
    if isinstance(low, float) or isinstance(high, float):
        return None
    if variable.distinct and variable.distinct.repetition is not repetition:
        return None
    step = int(bool(variable.distinct or variable.strict_order))
    if (high := high - step * (count - 1)) < low:
        return None
    shape = _SHAPES[rng.integers(len(_SHAPES))]
    column: Integers = np.sort(np.clip(shape(low, high, count, rng), low, high)) + step * np.arange(
        count
    )
    direction = variable.order or rng.choice([0, 0, 0, 1, -1])
    return column[::direction] if direction else rng.permutation(column)
