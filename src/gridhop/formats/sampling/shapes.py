"""Graphs of the shapes that break programs: paths, stars, deep trees and dense graphs."""

from collections.abc import Callable
from math import isqrt

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Integers = NDArray[np.int64]

# Each gives the parents of the nodes 1, 2, 3 and so on. Every parent is an earlier node.
TREES: list[Callable[[Integers, Generator], Integers]] = [
    lambda nodes, rng: rng.integers(nodes),
    lambda nodes, rng: nodes - 1,  # A path.
    lambda nodes, rng: nodes * 0,  # A star.
    lambda nodes, rng: np.maximum(nodes - 2, 0),  # Two long arms.
    lambda nodes, rng: np.minimum(nodes - 1, len(nodes) // 2),  # A broom.
    lambda nodes, rng: np.maximum(nodes - rng.integers(1, 4, len(nodes)), 0),  # A deep tree.
    lambda nodes, rng: (nodes - 1) // 2,  # A binary tree.
    lambda nodes, rng: rng.integers(nodes),
]


def simple_graph(
    nodes: int, edges: int, is_connected: bool, rng: Generator, turn: int | None = None
) -> tuple[Integers, Integers]:
    """Return the lower and the higher ends, from 0. There are fewer edges if no more fit.

    The first turns have the first shapes, so that a few large inputs cover them.
    """
    shape = TREES[rng.integers(len(TREES)) if turn is None else turn % len(TREES)]
    has_tree = is_connected or shape is not TREES[-1]
    children = np.arange(1, min(nodes, edges + 1) if has_tree else 1)
    codes = (shape(children, rng) if len(children) else children) * nodes + children
    wanted = min(edges, nodes * (nodes - 1) // 2)
    if len(codes) < wanted:
        codes = _with_more_edges(codes, nodes, wanted, rng)
    return np.divmod(codes, nodes)


def _with_more_edges(codes: Integers, nodes: int, wanted: int, rng: Generator) -> Integers:
    """An edge's code is low * nodes + high."""
    clique = min(isqrt(2 * wanted) + 2, nodes)
    if nodes * (nodes - 1) <= 8 * wanted or rng.random() < 0.2:
        low, high = np.triu_indices(nodes if nodes * (nodes - 1) <= 8 * wanted else clique, 1)
        others = rng.permutation(np.setdiff1d(low * nodes + high, codes, assume_unique=True))
        return np.concatenate([codes, others[: wanted - len(codes)]])
    reach = nodes if rng.random() < 0.7 else min(4 * wanted // nodes + 3, nodes)
    closing = np.array(
        [nodes - 1] if rng.random() < 0.5 else [], np.int64
    )  # It makes a path a ring.
    codes = np.concatenate([codes, closing[~np.isin(closing, codes)]])
    while (missing := wanted - len(codes)) > 0:
        one = rng.integers(nodes, size=missing + missing // 8 + 4)
        other = (one + rng.integers(1, reach, len(one))) % nodes
        new = np.sort(np.minimum(one, other) * nodes + np.maximum(one, other))
        new = new[np.append(True, new[1:] != new[:-1])]
        known = np.append(np.sort(codes), -1)
        new = rng.permutation(new[known[np.searchsorted(known[:-1], new)] != new])
        codes = np.concatenate([codes, new[:missing]])
    return codes


def disguised(
    low: Integers, high: Integers, nodes: int, rng: Generator, *, may_turn: bool, must_rise: bool
) -> tuple[Integers, Integers]:
    """Perhaps renumber the nodes, reorder the edges, and turn some of them round."""
    way = rng.integers(4)
    if way == 1:
        low, high = nodes - 1 - low, nodes - 1 - high
    elif way > 1 and nodes <= 4 * len(low) + 100:
        numbers = rng.permutation(nodes)
        low, high = numbers[low], numbers[high]
    if rng.random() < 0.5:
        order = rng.permutation(len(low))
        low, high = low[order], high[order]
    if must_rise:
        return np.minimum(low, high), np.maximum(low, high)
    if may_turn:
        # An edge between the ends of a path is the one to turn, for a cycle through all the nodes.
        is_closing = np.abs(high - low) == nodes - 1
        turned = rng.random(len(low)) < 0.5 if rng.random() < 0.5 else is_closing
        return np.where(turned, high, low), np.where(turned, low, high)
    return low, high
