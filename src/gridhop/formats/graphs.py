"""Follow the edges of a graph as they come, and refuse one that spoils its properties."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter


def end_of_chain(links: dict[int, int], start: int) -> int:
    """Follow the links to a number that has none. The path is halved, as in a disjoint set."""
    while start in links:
        links[start] = start = links.get(links[start], links[start])
    return start


class Edges:
    def __init__(self, properties: Mapping[str, int], first: int, nodes: int) -> None:
        self._has, self._first = properties, first
        self._is_directed = "directed" in properties
        self._components, self._unjoined = nodes, first + 1
        self._leaders: dict[int, int] = {}
        self._edges: set[tuple[int, int]] = set()

    def refusal(self, u: int, v: int, edges_left: int) -> int | None:
        """Return the line of the property that this edge would break, if it would break one."""
        has = self._has
        if u == v and "no loops" in has:
            return has["no loops"]
        if "no repeats" in has and self._pair(u, v) in self._edges:
            return has["no repeats"]
        if self._leader(u) == self._leader(v):
            if "acyclic" in has and (u == v or not self._is_directed):
                return has["acyclic"]
            if "connected" in has and edges_left < self._components - 1:
                return has["connected"]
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
        if "connected" in self._has and self._components > 1:
            return self._has["connected"]
        if "acyclic" in self._has and self._is_directed:
            sorter: TopologicalSorter[int] = TopologicalSorter()
            for u, v in self._edges:
                sorter.add(v, u)
            try:
                sorter.prepare()
            except CycleError:
                return self._has["acyclic"]
        return None

    def _pair(self, u: int, v: int) -> tuple[int, int]:
        return (u, v) if u < v or self._is_directed else (v, u)

    def _leader(self, node: int) -> int:
        return end_of_chain(self._leaders, node)
