"""Follow the edges of a graph as they come, and refuse one that spoils its properties."""

from collections import defaultdict
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from gridhop.formats.model import Property, Route
from gridhop.formats.polynomial import Atom


def end_of_chain(links: dict[int, int], start: int) -> int:
    """Follow the links to a number that has none. The path is halved, as in a disjoint set."""
    while start in links:
        links[start] = start = links.get(links[start], links[start])
    return start


class Edges:
    def __init__(self, properties: Mapping[Property, int], first: int, nodes: int) -> None:
        self._has, self._first, self._nodes = properties, first, nodes
        self._is_directed = Property.DIRECTED in properties
        self._components, self._unjoined = nodes, first + 1
        self._leaders: dict[int, int] = {}
        self._edges: set[tuple[int, int]] = set()

    def refusal(self, u: int, v: int, edges_left: int) -> int | None:
        """Return the line of the property that this edge would break, if it would break one."""
        has = self._has
        if u == v and Property.NO_LOOPS in has:
            return has[Property.NO_LOOPS]
        if Property.NO_REPEATS in has and self._pair(u, v) in self._edges:
            return has[Property.NO_REPEATS]
        if self._leader(u) == self._leader(v):
            if Property.ACYCLIC in has and (u == v or not self._is_directed):
                return has[Property.ACYCLIC]
            if Property.CONNECTED in has and edges_left < self._components - 1:
                return has[Property.CONNECTED]
        return None

    def add(self, u: int, v: int) -> None:
        self._edges.add(self._pair(u, v))
        u, v = sorted([self._leader(u), self._leader(v)])
        if u != v:
            self._leaders[v] = u
            self._components -= 1

    def joining_edge(self) -> tuple[int, int]:
        """Return the simplest edge that joins two parts."""
        while self._unjoined in self._leaders:
            self._unjoined += 1
        return self._first, self._unjoined

    def final_refusal(self) -> int | None:
        if Property.CONNECTED in self._has and self._components > 1:
            return self._has[Property.CONNECTED]
        if Property.ACYCLIC in self._has and self._is_directed:
            sorter: TopologicalSorter[int] = TopologicalSorter()
            for u, v in self._edges:
                sorter.add(v, u)
            try:
                sorter.prepare()
            except CycleError:
                return self._has[Property.ACYCLIC]
        return None

    def has_route(self, route: Route, values: Mapping[Atom, int]) -> bool:
        neighbours = defaultdict(list)
        for u, v in self._edges:
            neighbours[u].append(v)
            if not self._is_directed:
                neighbours[v].append(u)
        reached, waiting = set[int](), [int(route.start.value(values))]
        while waiting:
            if (node := waiting.pop()) not in reached:
                reached.add(node)
                waiting += neighbours[node]
        return route.end.value(values) in reached if route.end else len(reached) == self._nodes

    def _pair(self, u: int, v: int) -> tuple[int, int]:
        return (u, v) if u < v or self._is_directed else (v, u)

    def _leader(self, node: int) -> int:
        return end_of_chain(self._leaders, node)
