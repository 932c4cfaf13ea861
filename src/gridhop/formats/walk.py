"""The one walk over a format. It takes each value from a source, and holds it to the rules.

A value of a file that breaks a rule is an error. A drawn one is moved to the nearest that does not.
So drawing, replaying and validating cannot disagree.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import inf
from random import Random
from typing import NamedTuple, Protocol

from gridhop.formats.graphs import Edges, end_of_chain
from gridhop.formats.model import (
    Block,
    Choice,
    Disjoint,
    Distinct,
    Format,
    Property,
    Repetition,
    Variable,
)
from gridhop.formats.polynomial import Atom

Columns = dict[Variable, list[int]]  # Each variable's values, in the order of the text.
End = int | float  # An end of a range is infinite if no rule gives it.

_RETRIES = 100  # For one item, with ever more distant values.
_NEIGHBOURS = 40


class Broken(Exception):
    """The rule at this line of the format cannot be met. The variable was the last to be taken."""

    def __init__(self, line: int, variable: Variable | None) -> None:
        self.line, self.variable = line, variable


class Unbounded(Broken):
    """No rule gives this variable a lower bound, or none gives it an upper one."""


class TooLarge(Exception):
    """The input would pass its budget of values, or of time."""


class ValueSource(Protocol):
    is_given: bool  # Its values are those of a file, and must stay as they are.

    def value(self, variable: Variable, low: int, high: int, walk: "Walk") -> int: ...

    def begin(self, repetition: Repetition, count: int, walk: "Walk") -> Columns | None:
        """A list starts. The source may return all its values at once, if it is sure of them."""


class Pass(NamedTuple):
    """One pass through a repetition, in terms of the walk's record."""

    repetition: Repetition
    counted_at: int | None  # This is where its count variable was drawn.
    starts: Sequence[int]  # Each item starts at one of these, and the last is their end.


class Walk:
    def __init__(
        self,
        source: ValueSource,
        budget: float = inf,
        is_late: Callable[[], bool] = lambda: False,
        *,
        recorded: bool = False,
    ) -> None:
        self.values: dict[Atom, int] = {}
        self.columns: Columns = defaultdict(list)
        self.taken, self.budget = 0, budget
        self.record: list[tuple[Variable, int, End, End]] = []
        self.passes: list[Pass] = []
        self.namings: dict[int, list[int]] = defaultdict(list)  # Draws that number a count's items.
        self._source, self._is_late, self._recorded = source, is_late, recorded
        self._drawn_at: dict[Variable, int] = {}
        self._seen: dict[Distinct, set[object]] = {}
        self._next_free: dict[Variable, tuple[dict[int, int], dict[int, int]]] = {}
        self._edges: dict[Block, Edges] = {}
        self._parents: dict[Block, tuple[Variable, dict[int, int]]] = {}
        self._taken_before: dict[Block, dict[Disjoint, set[tuple[int, ...]]]] = {}
        self._rng: Random | None = None

    def over(self, format: Format) -> Columns:
        self._block(format.top)
        return self.columns

    def range_of(self, variable: Variable, *, for_all_items: bool = False) -> tuple[End, End, int]:
        """Return its bounds, and the line of the last rule that narrowed them."""
        (low, high), values, line = variable.fixed_range, self.values, variable.line
        for slope, rest, is_strict, rule, varies in variable.bounds:
            if (varies and for_all_items) or (
                rule.conditions and not all(c.holds(values) for c in rule.conditions)
            ):
                continue
            try:
                a, b = slope.value(values), rest.value(values)
            except ArithmeticError:
                return 1, 0, rule.line
            if a > 0 and (end := -b // a + 1 if is_strict else -(b // a)) > low:
                low, line = end, rule.line
            elif a < 0 and (end := -(b // a) - 1 if is_strict else b // -a) < high:
                high, line = end, rule.line
            elif not a and (b < 0 or (is_strict and not b)):
                return 1, 0, rule.line
        return low, high, line

    def _block(self, block: Block) -> None:
        values = self.values
        ranges = self._own_values(block)
        for variable, (low, high) in zip(block.variables, ranges, strict=True):
            self.columns[variable].append(value := values[variable.key])
            if variable.distinct:
                up, down = self._next_free[variable]
                up[value], down[value] = value + 1, value - 1
            if variable.is_looked_up:
                indices = (values[one.key] for one in variable.indexed_by)
                values[variable.item_key, *indices] = value
            if self._recorded:
                self._note(variable, value, low, high)
        self.taken += len(ranges)
        for total in block.sums:
            values[total.key] += int(total.term.value(values))
        for child in block.children:
            if isinstance(child, Choice):
                self._block(child.kinds[values[child.variable.key]])
            else:
                self._repeat(child)
        for distinct in block.distinct:
            if (key := self._key(distinct)) in self._seen[distinct]:
                raise Broken(distinct.line, distinct.variables[-1])
            self._seen[distinct].add(key)

    def _own_values(self, block: Block) -> list[tuple[End, End]]:
        """Find values for the block's own variables that meet every rule together."""
        proposed: dict[Variable, int] = {}
        for retry in range(_RETRIES):
            try:
                ranges = [self._take(variable, proposed) for variable in block.variables]
                self._accept_item(block)
            except Unbounded:
                raise
            except Broken as broken:
                if self._source.is_given or retry == _RETRIES - 1 or not proposed:
                    raise
                self._propose_others(block, broken, proposed, retry)
            else:
                break
        return ranges

    def _take(self, variable: Variable, proposed: dict[Variable, int]) -> tuple[End, End]:
        low, high, line = (
            self.range_of(variable) if variable.bounds else (*variable.fixed_range, variable.line)
        )
        if self._source.is_given:
            self.values[variable.key] = value = self._source.value(variable, 0, 0, self)
            if (
                not low <= value <= high
                or variable.filters
                or variable.distinct
                or variable.allowed
            ):
                self._require_valid(variable, value)
            return low, high
        if isinstance(low, float) or isinstance(high, float):
            raise Unbounded(variable.line, variable)
        if low > high:
            raise Broken(line, variable)
        if variable not in proposed:
            proposed[variable] = self._source.value(variable, low, high, self)
        value = proposed[variable]
        self.values[variable.key] = value = low if value < low else high if value > high else value
        if variable.filters or variable.distinct or variable.allowed:
            for nearby in self._nearest(variable, value, low, high):
                self.values[variable.key] = nearby
                if not (line := self._refusal(variable)):
                    break
            else:
                raise Broken(line, variable)
        return low, high

    def _nearest(self, variable: Variable, value: int, low: int, high: int) -> Iterator[int]:
        if variable.allowed:
            allowed = (number for number in variable.allowed if low <= number <= high)
            yield from sorted(allowed, key=lambda number: abs(number - value))
            return
        if variable.distinct:
            free = (end_of_chain(skips, value) for skips in self._next_free[variable])
            yield from (number for number in free if low <= number <= high)
        yield value
        steps = (value + step * sign for step in range(1, _NEIGHBOURS) for sign in (1, -1))
        yield from (number for number in steps if low <= number <= high)
        for end in (low, high):
            yield from (
                end + (value - end >> shift) for shift in range(1, (value - end).bit_length() + 1)
            )

    def _refusal(self, variable: Variable) -> int:
        """Return the line of a rule that refuses the variable's value, or else 0."""
        if variable.distinct and self.values[variable.key] in self._next_free[variable][0]:
            return variable.distinct.line
        return next((rule.line for rule in variable.filters if not rule.holds(self.values)), 0)

    def _require_valid(self, variable: Variable, value: int) -> None:
        """A derived rule is passed over, since a stated one will then fail later."""
        for rule in variable.rules:
            if not (rule.is_derived or rule.holds(self.values)):
                raise Broken(rule.line, variable)
        if variable.distinct and value in self._next_free[variable][0]:
            raise Broken(variable.distinct.line, variable)
        if variable.allowed and value not in variable.allowed:
            raise Broken(variable.type_line, variable)

    def _accept_item(self, block: Block) -> None:
        for disjoint, taken in self._taken_before.get(block, {}).items():
            if tuple(self.values[variable.key] for variable in disjoint.variables) in taken:
                raise Broken(disjoint.line, disjoint.variables[-1])
        for distinct in block.distinct:
            has_strings = any(variable.characters for variable in distinct.variables)
            if not has_strings and self._key(distinct) in self._seen[distinct]:
                raise Broken(distinct.line, distinct.variables[-1])
        if block in self._parents:
            self._accept_parent(block)
        if (
            (edges := self._edges.get(block))
            and isinstance(owner := block.owner, Repetition)
            and owner.graph
        ):
            u, v = (self.values[end.key] for end in owner.graph.ends)
            if line := edges.refusal(
                u, v, int(owner.last.value(self.values)) - self.values[owner.key]
            ):
                raise Broken(line, owner.graph.ends[1])
            edges.add(u, v)

    def _accept_parent(self, block: Block) -> None:
        variable, parents = self._parents[block]
        node, parent = self.values[block.repetitions()[-1].key], self.values[variable.key]
        if end_of_chain(parents, parent) == node:
            raise Broken(variable.tree_line, variable)
        parents[node] = parent

    def _propose_others(
        self, block: Block, broken: Broken, proposed: dict[Variable, int], retry: int
    ) -> None:
        rng = self._rng = self._rng or Random(0)
        graph = block.owner.graph if isinstance(block.owner, Repetition) else None
        if graph and block in self._edges and broken.variable in graph.ends and retry == 2:
            proposed.update(zip(graph.ends, self._edges[block].joining_edge(), strict=True))
            return
        for variable in block.variables:
            if variable in proposed:
                low, high = variable.outer_range
                least, most, _ = self.range_of(variable)
                reach = int(min(1 << retry // 2, max(most - least, 1), high - low))
                proposed[variable] = self.values[variable.key] + rng.randint(-reach, reach)
            if variable is broken.variable:
                break

    def _key(self, distinct: Distinct) -> object:
        parts: list[object] = []
        for variable in distinct.variables:
            value = self.values[variable.key]
            characters = self.columns[variable.characters] if variable.characters else None
            parts.append(
                value if characters is None else tuple(characters[len(characters) - value :])
            )
        return frozenset(parts) if distinct.is_unordered else tuple(parts)

    def _note(self, variable: Variable, value: int, low: End, high: End) -> None:
        self._drawn_at[variable] = len(self.record)
        if variable.names and variable.names[0] in self._drawn_at:
            self.namings[self._drawn_at[variable.names[0]]].append(len(self.record))
        self.record.append((variable, value, low, high))

    def _repeat(self, repetition: Repetition) -> None:
        values, body = self.values, repetition.body
        count = count_of(repetition, values)
        if self.taken + count * max(len(body.variables), 1) > self.budget or self._is_late():
            raise TooLarge
        self._reset(repetition)
        starts = [len(self.record)]
        if whole := self._source.begin(repetition, count, self):
            self._add_whole(repetition, whole, starts)
        else:
            parallel = [
                (v.key, self.columns[v][len(self.columns[v]) - count :])
                for v in repetition.parallel
            ]
            for item in range(count):
                values[repetition.key] = repetition.first + item
                for key, column in parallel:
                    values[key] = column[item]
                for variable in repetition.mirrored:
                    self._look_across(variable, repetition, count)
                self._block(body)
                for variable in repetition.previous:
                    values[variable.previous_key] = values[variable.key]
                starts.append(len(self.record))
                if item % 1024 == 1023 and self._is_late():
                    raise TooLarge
            if body in self._edges and (line := self._edges[body].final_refusal()):
                raise Broken(line, body.variables[-1])
            graph = repetition.graph
            if graph and graph.route and not self._edges[body].has_route(graph.route, values):
                raise Broken(graph.properties[Property.HAS_ROUTE], body.variables[-1])
        for total in repetition.sums:
            if not total.rule.holds(values):
                raise Broken(total.rule.line, next(iter(body.variables), None))
        if self._recorded:
            counted_at = self._drawn_at.get(repetition.count_variable)  # type: ignore[arg-type]
            self.passes.append(Pass(repetition, counted_at, starts))

    def _look_across(self, variable: Variable, row: Repetition, size: int) -> None:
        steps = self.values[row.parent.repetitions()[-1].key] - self.values[row.key]
        across = self.columns[variable][-steps * (size - 1)] if steps > 0 else 0
        self.values[variable.mirror_key] = across

    def _items_of(self, variables: Sequence[Variable]) -> set[tuple[int, ...]]:
        """Return those of the last pass through their list."""
        count = count_of(variables[0].block.repetitions()[-1], self.values)
        columns = [self.columns[variable] for variable in variables]
        return set(zip(*(column[len(column) - count :] for column in columns), strict=True))

    def _reset(self, repetition: Repetition) -> None:
        if repetition.disjoint:
            taken = {one: self._items_of(one.others) for one in repetition.disjoint}
            self._taken_before[repetition.body] = taken
        self.values.update(dict.fromkeys([total.key for total in repetition.sums], 0))
        self.values.update(dict.fromkeys([v.previous_key for v in repetition.previous], 0))
        for distinct in repetition.distinct:
            self._seen[distinct] = set()
            if distinct.variables[0].distinct == distinct:
                self._next_free[distinct.variables[0]] = {}, {}
        for variable in repetition.body.variables:
            if variable.tree_line:
                self._parents[repetition.body] = variable, {}
        if (graph := repetition.graph) and graph.properties and (names := graph.ends[0].names):
            self._edges[repetition.body] = Edges(
                graph.properties, names[1], self.values[graph.nodes.key]
            )

    def _add_whole(self, repetition: Repetition, whole: Columns, starts: list[int]) -> None:
        for variable, column in whole.items():
            self.columns[variable] += column
            self.taken += len(column)
        if self._recorded:
            ranges = [self.range_of(variable, for_all_items=True)[:2] for variable in whole]
            for item in zip(*whole.values(), strict=True):
                for variable, value, (low, high) in zip(whole, item, ranges, strict=True):
                    self._note(variable, value, low, high)
                starts.append(len(self.record))


def count_of(repetition: Repetition, values: dict[Atom, int]) -> int:
    try:
        count = repetition.last.value(values) - repetition.first + 1
    except ArithmeticError:
        count = -1
    if count < 0 or count.denominator != 1:
        raise Broken(repetition.line, None)
    return int(count)


def is_plain_row(repetition: Repetition) -> bool:
    """Are its items single values, each with the same range and with no other rule?"""
    body = repetition.body
    if len(body.variables) != 1 or body.children or body.sums or body.distinct:
        return False
    if repetition.disjoint or repetition.needs_each_item:
        return False
    [only] = body.variables
    return not (only.filters or only.distinct or only.allowed or any(b.varies for b in only.bounds))
