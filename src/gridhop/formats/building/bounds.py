"""Sort the rules of one value into constant ends, bounds that vary, and filters."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, inf
from typing import NamedTuple

from gridhop.formats.errors import FormatError
from gridhop.formats.model import Bound, Rule, Variable
from gridhop.i18n import N_, tr

NO_INPUT = N_(
    "no input can meet this limit together with the others; look at its numbers and signs"
)


class Sorted(NamedTuple):
    fixed_range: tuple[int | float, int | float]
    bounds: tuple[Bound, ...]
    filters: tuple[Rule, ...]


def sorted_rules(variable: Variable, rules: Sequence[Rule]) -> Sorted:
    """A rule that is linear in the value is a bound. Any other is only tried on each value."""
    (least, most), bounds, filters = _range_of_type(variable), [], []
    for rule in rules:
        if not (own := _bounds_in(rule, variable)):
            filters.append(rule)
        for bound in own:
            slope, rest = bound.slope.constant, bound.rest.constant
            if rule.conditions or bound.is_strict or not slope or rest is None:
                bounds.append(bound)
                continue
            end = Fraction(-rest, slope)
            least, most = (
                (max(least, ceil(end)), most) if slope > 0 else (least, min(most, floor(end)))
            )
            if least > most and not variable.block.owner:
                raise FormatError(tr(NO_INPUT), rule.line)
    return Sorted((least, most), tuple(bounds), tuple(filters))


def _range_of_type(variable: Variable) -> tuple[int | float, int | float]:
    if variable.allowed:
        return variable.allowed[0], variable.allowed[-1]
    if variable.choices:
        return 0, len(variable.choices) - 1
    return 0 if variable.characters else -inf, inf


def _bounds_in(rule: Rule, variable: Variable) -> list[Bound]:
    [(left, sign), *others] = rule.tests
    parts = left.linear_in(variable.key)
    is_in_a_condition = any(variable.key in one.left.atoms() for one in rule.conditions)
    if others or sign == "!=" or not parts or is_in_a_condition:
        return []
    outer = {v.key for block in variable.block.enclosing()[:-1] for v in block.variables}
    varies = not rule.atoms() <= outer | {variable.key}
    sides = (1, -1) if sign == "==" else (1,)
    return [Bound(parts[0] * side, parts[1] * side, sign == ">", rule, varies) for side in sides]
