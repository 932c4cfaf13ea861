"""Work out bounds from the rules, so that each value leaves room for those that are drawn later.

From `K < N <= 9` follows `K <= 8`. This is Fourier-Motzkin elimination, from the last value to the
first. A derived rule always follows from the stated ones, so it never refuses a valid input.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import ceil, floor, inf

from gridhop.formats.errors import FormatError
from gridhop.formats.model import (
    Block,
    Bound,
    Choice,
    Comparison,
    Format,
    Repetition,
    Rule,
    Sum,
    Variable,
)
from gridhop.formats.polynomial import Atom, Interval, Polynomial, number, single
from gridhop.i18n import N_, tr

NO_INPUT = N_(
    "no input can meet this limit together with the others; look at its numbers and signs"
)
_MOST_RULES = 60  # For one value. Any more that could be derived are left to trial and error.


def attach(format: Format, rule: Rule) -> bool:
    """Give a rule to the last value that it needs, if all that it needs is known by then."""
    atoms = rule.atoms()
    hosts = [v for v in format.variables() if v.key in atoms or v.previous_key in atoms]
    if not hosts:
        return False
    known: set[Atom] = {v.key for block in hosts[-1].block.enclosing() for v in block.variables}
    for repetition in hosts[-1].block.repetitions():
        known |= {repetition.key, *(total.key for total in repetition.sums)}
        known |= {v.key for v in repetition.parallel} | {
            v.previous_key for v in repetition.previous
        }
    if atoms <= known and not any(old[::2] == rule[::2] for old in hosts[-1].rules):
        hosts[-1].rules.append(rule)
    return atoms <= known


def look_ahead(format: Format) -> None:
    """This may be done again once there are more rules."""
    _find_ranges(format)
    for repetition in format.repetitions():
        _derive(format, repetition.parent, [Comparison(repetition.count, ">=")], repetition.line)
        for total in repetition.sums:
            _leave_room_in_sum(format, repetition, total)
        _count_edges(format, repetition)
    for variable in reversed(format.variables()):
        _sort_rules(variable)
        _count_values(format, variable)
        _sort_rules(variable)
        _eliminate(format, variable)
    _find_ranges(format)
    _find_counts(format)


def _derive(format: Format, block: Block, tests: list[Comparison], line: int) -> None:
    """Add what must hold whenever this block is entered."""
    for test in tests:
        if test.left.constant is not None and test.holds({}):
            continue
        atoms, conditions = set(test.left.atoms()), []
        for inner in reversed(block.enclosing()[1:]):
            owner = inner.owner
            if atoms & {v.key for v in inner.variables} or (
                isinstance(owner, Repetition) and atoms & {v.key for v in owner.parallel}
            ):
                break
            if isinstance(owner, Choice):
                conditions.append(
                    Comparison(single(owner.variable.key) - owner.kinds.index(inner), "==")
                )
            elif owner and owner.count.interval(_ranges(format))[0] < 1:
                conditions.append(Comparison(owner.count - 1, ">="))
        rule = Rule((test,), line, tuple(conditions), is_derived=True)
        if not rule.atoms():
            raise FormatError(tr(NO_INPUT), line)
        attach(format, rule)


def _ranges(format: Format) -> dict[Atom, Interval]:
    ranges: dict[Atom, Interval] = {v.key: v.outer_range for v in format.variables()}
    for repetition in format.repetitions():
        ranges[repetition.key] = repetition.first, repetition.last.interval(ranges)[1]
    return ranges


def _sort_rules(variable: Variable) -> None:
    """A rule that is linear in the value is a bound. Any other is only tried on each value."""
    least = (
        variable.allowed[0]
        if variable.allowed
        else 0
        if variable.choices or variable.characters
        else -inf
    )
    most = (
        variable.allowed[-1]
        if variable.allowed
        else len(variable.choices) - 1
        if variable.choices
        else inf
    )
    variable.bounds, variable.filters = [], []
    outer = {v.key for block in variable.block.enclosing()[:-1] for v in block.variables}
    for rule in variable.rules:
        [(left, sign), *others] = rule.tests
        parts = left.linear_in(variable.key)
        is_in_condition = any(variable.key in c.left.atoms() for c in rule.conditions)
        if others or sign == "!=" or not parts or is_in_condition:
            variable.filters.append(rule)
            continue
        for side in (1, -1) if sign == "==" else (1,):
            slope, rest = parts[0] * side, parts[1] * side
            if not rule.conditions and slope.constant and rest.constant is not None and sign != ">":
                end = Fraction(-rest.constant, slope.constant)
                least, most = (
                    (max(least, ceil(end)), most)
                    if slope.constant > 0
                    else (least, min(most, floor(end)))
                )
                if least > most and not any(b.owner for b in variable.block.enclosing()):
                    raise FormatError(tr(NO_INPUT), rule.line)
            else:
                varies = not rule.atoms() <= outer | {variable.key}
                variable.bounds.append(Bound(slope, rest, sign == ">", rule, varies))
    variable.fixed_range = least, most


def _sides(format: Format, variable: Variable) -> tuple[list[Bound], list[Bound]]:
    """Return its lower and its upper bounds that always hold."""
    ranges, (least, most) = _ranges(format), variable.fixed_range
    line = max((rule.line for rule in variable.rules if not rule.is_derived), default=variable.line)
    rule = Rule((), line)
    lows = [Bound(number(1), number(-least), False, rule, False)] if isinstance(least, int) else []
    highs = [Bound(number(-1), number(most), False, rule, False)] if isinstance(most, int) else []
    for bound in variable.bounds:
        smallest, largest = bound.slope.interval(ranges)
        if not bound.rule.conditions and (smallest > 0 or largest < 0):
            (lows if smallest > 0 else highs).append(bound)
    return lows, highs


def _eliminate(format: Format, variable: Variable) -> None:
    lows, highs = _sides(format, variable)
    for low, high in list(product(lows, highs))[:_MOST_RULES]:
        left = low.slope * high.rest - high.slope * low.rest
        test = Comparison(left, ">" if low.is_strict or high.is_strict else ">=")
        _derive(format, variable.block, [test], max(low.rule.line, high.rule.line))


def _count_values(format: Format, variable: Variable) -> None:
    """Values that all differ are no more than their range has, and rising ones leave room."""
    owner, value = variable.block.owner, single(variable.key)
    strict = variable.strict_order
    if not isinstance(owner, Repetition) or not (strict or variable.distinct):
        return
    line = strict.line if strict else variable.distinct.line if variable.distinct else 0
    lows, highs = (
        [b for b in side if not b.varies and b.slope.constant in (1, -1)]
        for side in _sides(format, variable)
    )
    tests = [
        Comparison(low.rest + high.rest + 1 - owner.count, ">=")
        for low, high in product(lows, highs)
    ]
    _derive(format, variable.block, tests, line)
    for bound in (highs if variable.order > 0 else lows) if strict else ():
        _derive(
            format,
            variable.block,
            [Comparison(bound.slope * value + bound.rest - owner.items_left, ">=")],
            line,
        )


def _leave_room_in_sum(format: Format, repetition: Repetition, total: Sum) -> None:
    [(left, sign), *others] = total.rule.tests
    block = next(b for b in format.top.all_blocks() if total in b.sums)
    smallest, largest = total.term.interval(_ranges(format))
    for side in () if others or sign == "!=" else (1, -1) if sign == "==" else (1,):
        parts = (left * side).linear_in(total.key)
        if not (parts and (slope := parts[0].constant)):
            continue
        best = largest if slope > 0 else smallest  # This is the most that each later item can help.
        is_direct = block is repetition.body
        if isinstance(best, float) or not (is_direct or (slope < 0 and best >= 0)):
            continue
        later = repetition.items_left * best if is_direct else number(0)
        reached = single(total.key) + total.term + later
        _derive(format, block, [Comparison(reached * slope + parts[1], ">=")], total.rule.line)
        if is_direct:
            whole = Comparison(repetition.count * best * slope + parts[1], ">=")
            _derive(format, repetition.parent, [whole], total.rule.line)


def _count_edges(format: Format, repetition: Repetition) -> None:
    if not (graph := repetition.graph):
        return
    nodes, edges, has = single(graph.nodes.key), repetition.count, graph.properties
    pairs = nodes * (nodes - 1) * (2 if "directed" in has and "acyclic" not in has else 1)
    needs = {
        "connected": edges - (nodes - 1),
        "acyclic": None if "directed" in has else nodes - 1 - edges,
        "no repeats": pairs + (number(0) if "no loops" in has else nodes * 2) - edges * 2,
    }
    for name, left in needs.items():
        if left is not None and name in has:
            _derive(format, repetition.parent, [Comparison(left, ">=")], has[name])


def _find_ranges(format: Format) -> None:
    for variable in format.variables():
        _sort_rules(variable)
        lows, highs = _sides(format, variable)
        ranges = _ranges(format)

        def ends(bounds: list[Bound], ranges: dict[Atom, Interval] = ranges) -> Iterator[Fraction]:
            for bound in bounds:
                rest = bound.rest.interval(ranges)[1]
                if bound.slope.constant and not isinstance(rest, float):
                    yield Fraction(-rest, bound.slope.constant)

        variable.outer_range = (
            max(map(ceil, ends(lows)), default=-inf),
            min(map(floor, ends(highs)), default=inf),
        )


def _find_counts(format: Format) -> None:
    """Find the values that say how long a list is, and those that number the items of one."""
    by_key: dict[Atom, Variable] = {variable.key: variable for variable in format.variables()}

    def plain(polynomial: Polynomial) -> Variable | None:
        return by_key.get((polynomial - polynomial.offset).atom)

    for variable in format.variables():
        for bound in variable.bounds:
            count, first = plain(bound.rest), bound.rest.offset + 1
            is_plain = (
                bound.slope.constant == -1 and not bound.rule.conditions and not variable.decimals
            )
            least = variable.outer_range[0]
            if (
                count
                and is_plain
                and count.block is not variable.block
                and -1 <= first <= 1
                and 0 <= least <= 2
            ):
                first = 0 if least == 0 and first <= 0 else 1
                variable.names = variable.names if least == 0 and first else (count, first)
    for repetition in format.repetitions():
        count = plain(repetition.last)
        # The length of a string may be fixed by a limit such as |S| = N.
        equal = [b for b in (count.bounds if count else ()) if b.rule.tests[0].sign == "=="]
        repetition.count_variable = next(filter(None, (plain(b.rest) for b in equal)), count)
    for repetition in format.repetitions():
        sized = [r for r in repetition.body.repetitions() if r.last.constant is None]
        for outer in sized:
            for count in {outer.count_variable, *map(by_key.get, outer.last.atoms())}:
                if count:
                    inside = [r for r in sized if r.parent in count.block.all_blocks()]
                    count.size_degree = max(count.size_degree, len(inside), 1)
