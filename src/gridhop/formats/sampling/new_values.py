"""Propose the values of a new input. A format knows which are sizes, and which lists are graphs."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from math import isqrt, prod
from random import Random
from typing import Literal

import numpy as np

from gridhop.formats.model import Format, Graph, Property, Repetition, Variable
from gridhop.formats.polynomial import single
from gridhop.formats.sampling.bulk import whole_list
from gridhop.formats.sampling.counted import spread
from gridhop.formats.sampling.shapes import Integers, disguised, simple_graph
from gridhop.formats.walk import Columns, Walk, count_of, is_plain_row

PickValue = Callable[[int, int], int]
# "small" sizes are drawn like any value, but within the budget. The others are as large as they can
# be, and "fitted" ones as large as the budget lets them be.
Sizes = Literal["small", "full", "fitted"]

_BULK_ITEMS = 500  # NumPy pays off from about here.
_MOST_NODES = 2**31


class NewValues:
    is_given = False

    def __init__(
        self,
        format: Format,
        new_picks: Callable[[], tuple[PickValue, PickValue]],
        rng: Random,
        sizes: Sizes,
        turn: int | None = None,
    ) -> None:
        """`new_picks` gives a variable's first and later picks. `turn` counts large inputs."""
        self._new_picks, self._rng, self._sizes, self._turn = new_picks, rng, sizes, turn
        self._picks: dict[Variable, tuple[PickValue, PickValue]] = {}
        self._proposed: dict[Variable, Iterator[int]] = {}
        self._bounding = {v.names[0] for v in format.variables() if v.names}
        self._has_few_nodes = rng.random() < 0.8  # Then queries meet the same nodes again.
        self._shares_sums = rng.random() < 0.7 if turn is None else turn != 0
        self._shapes_graphs = rng.random() < 0.5 or turn is not None
        self._manners: dict[Variable, str] = {}

    @cached_property
    def _array_rng(self) -> np.random.Generator:
        return np.random.default_rng(self._rng.getrandbits(64))

    def value(self, variable: Variable, low: int, high: int, walk: Walk) -> int:
        if (
            variable in self._proposed
            and (value := next(self._proposed[variable], None)) is not None
        ):
            return value
        if any(total.counted for total in variable.block.sums):
            return spread(variable, partial(self._any, variable, low, high), walk, self._rng)
        if variable.block.sums and self._shares_sums:
            high = self._share(variable, low, high, walk)
        if variable.size_degree:
            return self._size(variable, low, high, walk)
        if variable in self._bounding and self._sizes == "small" and self._has_few_nodes:
            high = min(high, low + int(walk.budget) // 3)
        elif variable in self._bounding and self._turn is not None:
            return self._large(variable, low, high)
        return self._any(variable, low, high)

    def _any(self, variable: Variable, low: int, high: int) -> int:
        if variable.allowed:
            return variable.allowed[self._pick(variable)(0, len(variable.allowed) - 1)]
        return self._pick(variable)(low, high)

    def begin(self, repetition: Repetition, count: int, walk: Walk) -> Columns | None:
        graph, body = repetition.graph, repetition.body
        edges = self._edges(graph, count, walk) if graph and count else {}
        is_whole = all(len(ends) == count for ends in edges.values()) and (
            edges or not (graph and graph.properties)
        )
        pays_off = count >= _BULK_ITEMS and (self._turn is not None or not is_plain_row(repetition))
        if pays_off and is_whole:
            whole = whole_list(repetition, count, walk, edges, self._array_rng, self._turn)
            if whole:
                return whole
        for variable in body.variables:
            self._proposed.pop(variable, None)
            low, high, _ = walk.range_of(variable, for_all_items=True)
            if variable in edges:
                self._proposed[variable] = iter(edges[variable].tolist())
                continue
            is_at_once = variable.order or (is_plain_row(repetition) and not variable.size_degree)
            if (
                is_at_once
                and isinstance(low, int)
                and isinstance(high, int)
                and low <= high
                and count
            ):
                pick = self._pick(variable)
                column = [pick(low, high) for _ in range(count)]
                if not variable.order:
                    return {variable: column}
                self._proposed[variable] = iter(sorted(column, reverse=variable.order < 0))
        return None

    def _pick(self, variable: Variable) -> PickValue:
        if variable in self._picks:
            return self._picks[variable][1]
        self._picks[variable] = first, later = self._new_picks()
        return later if variable.block.owner else first

    def _share(self, variable: Variable, low: int, high: int, walk: Walk) -> int:
        """Keep one item from taking all that is left of a sum."""
        for repetition in variable.block.repetitions():
            for total in repetition.sums:
                if variable.key in total.term.atoms():
                    left = int(repetition.items_left.value(walk.values)) + 1
                    room = total.rule.tests[0].left.value(walk.values)
                    high = (
                        min(
                            high, max(low, int(room) * (1 if self._turn is not None else 2) // left)
                        )
                        if room > 0
                        else high
                    )
        return high

    def _size(self, variable: Variable, low: int, high: int, walk: Walk) -> int:
        if self._sizes != "full":
            around = prod(max(count_of(r, walk.values), 1) for r in variable.block.repetitions())
            room = walk.budget / around / (2 if self._sizes == "small" else 4)
            high = min(high, max(low, int(room ** (1 / variable.size_degree))))
        if self._turn is None:
            return self._pick(variable)(low, high)
        return self._large(variable, low, high)

    def _large(self, variable: Variable, low: int, high: int) -> int:
        """The first large inputs have one case, the most cases, and then a dense graph."""
        if variable not in self._manners:
            is_case_count = any(
                r.count_variable is variable
                and any(v.size_degree and not v.characters for v in r.body.variables)
                for r in variable.block.children
                if isinstance(r, Repetition)
            )
            is_node_count = variable in self._bounding
            firsts = [
                "least" if is_case_count else "most",
                "most",
                "root" if is_case_count or is_node_count else "most",
            ]
            later = self._rng.choice(
                ["most", "most", "most", "root", "any", "least" if is_case_count else "most"]
            )
            self._manners[variable] = [*firsts, later][min(self._turn or 0, 3)]
        match self._manners[variable]:
            case "least":
                return max(low, min(high, 1))
            case "root":
                return max(low, min(high, isqrt(2 * max(high, 0)) + 1))
            case "any":
                return self._rng.randint(low, high)
        return high

    def _edges(self, graph: Graph, count: int, walk: Walk) -> dict[Variable, Integers]:
        (u, v), nodes, has = graph.ends, walk.values[graph.nodes.key], graph.properties
        is_plain = not (has or u.block.distinct)
        if not 2 <= nodes <= _MOST_NODES or not u.names or (not self._shapes_graphs and count < 20):
            return {}
        if is_plain and (
            self._turn == 0 or self._rng.random() < 0.5
        ):  # They may be no edges at all.
            return {}
        is_connected = Property.CONNECTED in has or Property.HAS_ROUTE in has
        low, high = simple_graph(nodes, count, is_connected, self._array_rng, self._turn)
        rise = single(v.key) - single(u.key)
        must_rise = any(
            (rule.tests[0].left - rise).constant is not None and rule.tests[0].sign == ">="
            for rule in v.rules
        )
        may_turn = not (Property.DIRECTED in has and Property.ACYCLIC in has)
        ends = disguised(low, high, nodes, self._array_rng, may_turn=may_turn, must_rise=must_rise)
        return {end: numbers + u.names[1] for end, numbers in zip(graph.ends, ends, strict=True)}
