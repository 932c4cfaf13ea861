"""Work out bounds from the rules, so that each value leaves room for those that are drawn later.

From `K < N <= 9` follows `K <= 8`. This is Fourier-Motzkin elimination, from the last value to the
first. A derived rule always follows from the stated ones, so it never refuses a valid input.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import ceil, floor, inf

from gridhop.formats.building.bounds import NO_INPUT, sorted_rules
from gridhop.formats.building.counts import with_counts
from gridhop.formats.building.revising import revised
from gridhop.formats.building.scopes import host_of, with_one_more
from gridhop.formats.errors import FormatError
from gridhop.formats.model import (
    Block,
    Bound,
    Choice,
    Comparison,
    Format,
    Property,
    Repetition,
    Rule,
    Sum,
    Variable,
)
from gridhop.formats.polynomial import Atom, Interval, Polynomial, number, single
from gridhop.i18n import tr

_MOST_RULES = 60  # For one value. Any more that could be derived are left to trial and error.


def looked_ahead(format: Format) -> Format:
    """Return the format with all that follows from its rules. This may be done again."""
    search = _Derivation(format)
    search.find_ranges()
    for repetition in format.repetitions():
        search.derive(repetition.parent, Comparison(repetition.count, ">="), repetition.line)
        for total in repetition.sums:
            search.leave_room_in_sum(repetition, total)
            search.leave_the_rest_to_the_last_item(repetition, total)
        search.count_edges(repetition)
    for variable in reversed(format.variables()):
        search.count_values(variable)
        search.eliminate(variable)
    search.find_ranges()
    return with_counts(revised(format, *map(search.with_findings, format.variables())))


class _Derivation:
    """It holds the rules and the ranges that are known so far."""

    def __init__(self, format: Format) -> None:
        self._format = format
        self._rules = {variable: variable.rules for variable in format.variables()}
        self._ranges: dict[Atom, Interval] = {v.key: v.outer_range for v in format.variables()}

    def with_findings(self, variable: Variable) -> Variable:
        rules = self._rules[variable]
        fixed_range, bounds, filters = sorted_rules(variable, rules)
        variable = replace(variable, rules=rules, bounds=bounds, filters=filters)
        return replace(variable, fixed_range=fixed_range, outer_range=self._ranges[variable.key])

    def find_ranges(self) -> None:
        for variable in self._format.variables():
            for around in variable.block.repetitions():
                self._ranges[around.key] = around.first, around.last.interval(self._ranges)[1]
            lows, highs = self._sides(variable)
            least = max(map(ceil, self._ends(lows)), default=-inf)
            self._ranges[variable.key] = least, min(map(floor, self._ends(highs)), default=inf)

    def derive(self, block: Block, test: Comparison, line: int, *only_if: Comparison) -> None:
        """Add what must hold whenever this block is entered."""
        if test.left.constant is not None and test.holds({}):
            return
        conditions = (*only_if, *self._conditions_of_entry(block, set(test.left.atoms())))
        rule = Rule((test,), line, conditions, is_derived=True)
        if not rule.atoms():
            raise FormatError(tr(NO_INPUT), line)
        if host := host_of(self._format, rule):
            self._rules[host] = with_one_more(self._rules[host], rule)

    def eliminate(self, variable: Variable) -> None:
        for low, high in list(product(*self._sides(variable)))[:_MOST_RULES]:
            left = low.slope * high.rest - high.slope * low.rest
            test = Comparison(left, ">" if low.is_strict or high.is_strict else ">=")
            self.derive(variable.block, test, max(low.rule.line, high.rule.line))

    def count_values(self, variable: Variable) -> None:
        """Values that all differ are no more than their range has, and rising ones leave room."""
        owner, strict = variable.block.owner, variable.strict_order
        if not isinstance(owner, Repetition) or not (reason := strict or variable.distinct):
            return
        lows, highs = (
            [bound for bound in side if not bound.varies and bound.slope.constant in (1, -1)]
            for side in self._sides(variable)
        )
        for low, high in product(lows, highs):
            spare = low.rest + high.rest + 1 - owner.count
            self.derive(variable.block, Comparison(spare, ">="), reason.line)
        for bound in (highs if variable.order > 0 else lows) if strict else ():
            room = bound.slope * single(variable.key) + bound.rest
            self.derive(variable.block, Comparison(room - owner.items_left, ">="), reason.line)

    def leave_room_in_sum(self, repetition: Repetition, total: Sum) -> None:
        [(left, sign), *others] = total.rule.tests
        if others or sign == "!=":
            return
        block = next(one for one in repetition.body.all_blocks() if total in one.sums)
        smallest, largest = total.term.interval(self._ranges)
        is_direct = block is repetition.body
        for side in (1, -1) if sign == "==" else (1,):
            parts = (left * side).linear_in(total.key)
            if not (parts and (slope := parts[0].constant)):
                continue
            best = largest if slope > 0 else smallest  # Each later item can help so much at most.
            if isinstance(best, float) or not (is_direct or (slope < 0 and best >= 0)):
                continue
            later = repetition.items_left * best if is_direct else number(0)
            reached = single(total.key) + total.term + later
            self.derive(block, Comparison(reached * slope + parts[1], ">="), total.rule.line)
            if is_direct:
                whole = Comparison(repetition.count * best * slope + parts[1], ">=")
                self.derive(repetition.parent, whole, total.rule.line)

    def leave_the_rest_to_the_last_item(self, repetition: Repetition, total: Sum) -> None:
        """A rule that gives no bound, such as that the sum is even, is met by the last item."""
        [(left, sign), *others] = total.rule.tests
        is_a_bound = sign != "!=" and left.linear_in(total.key)
        if others or is_a_bound or total not in repetition.body.sums:
            return
        reached: dict[Atom, Polynomial] = {total.key: single(total.key) + total.term}
        is_last = Comparison(repetition.items_left, "==")
        test = Comparison(left.replaced(reached.get), sign)
        self.derive(repetition.body, test, total.rule.line, is_last)

    def count_edges(self, repetition: Repetition) -> None:
        if not (graph := repetition.graph):
            return
        nodes, edges, has = single(graph.nodes.key), repetition.count, graph.properties
        is_directed = Property.DIRECTED in has
        twice_the_pairs = (
            nodes * (nodes - 1) * (2 if is_directed and Property.ACYCLIC not in has else 1)
        )
        twice_the_loops = number(0) if Property.NO_LOOPS in has else nodes * 2
        spares = {
            Property.CONNECTED: edges - (nodes - 1),
            Property.ACYCLIC: None if is_directed else nodes - 1 - edges,
            Property.NO_REPEATS: twice_the_pairs + twice_the_loops - edges * 2,
        }
        for property, spare in spares.items():
            if spare is not None and property in has:
                self.derive(repetition.parent, Comparison(spare, ">="), has[property])

    def _conditions_of_entry(self, block: Block, atoms: set[Atom]) -> Iterator[Comparison]:
        """A test of outer values holds only if the blocks between them and this one are entered."""
        for inner in reversed(block.enclosing()[1:]):
            owner = inner.owner
            beside = owner.parallel if isinstance(owner, Repetition) else ()
            if atoms & {variable.key for variable in [*inner.variables, *beside]}:
                return
            if isinstance(owner, Choice):
                yield Comparison(single(owner.variable.key) - owner.kinds.index(inner), "==")
            elif owner and owner.count.interval(self._ranges)[0] < 1:
                yield Comparison(owner.count - 1, ">=")

    def _sides(self, variable: Variable) -> tuple[list[Bound], list[Bound]]:
        """Return its lower and its upper bounds that always hold."""
        rules = self._rules[variable]
        (least, most), bounds, _ = sorted_rules(variable, rules)
        line = max((rule.line for rule in rules if not rule.is_derived), default=variable.line)
        lows, highs, rule = [], [], Rule((), line)
        if isinstance(least, int):
            lows.append(Bound(number(1), number(-least), False, rule, False))
        if isinstance(most, int):
            highs.append(Bound(number(-1), number(most), False, rule, False))
        for bound in bounds:
            smallest, largest = bound.slope.interval(self._ranges)
            if not bound.rule.conditions and (smallest > 0 or largest < 0):
                (lows if smallest > 0 else highs).append(bound)
        return lows, highs

    def _ends(self, bounds: Sequence[Bound]) -> Iterator[Fraction]:
        for bound in bounds:
            rest = bound.rest.interval(self._ranges)[1]
            if bound.slope.constant and not isinstance(rest, float):
                yield Fraction(-rest, bound.slope.constant)
