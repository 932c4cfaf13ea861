"""Delete items and nodes whole, where the generator says which draws make each of them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise

from gridhop.formats.graphs import end_of_chain
from gridhop.stress.budgets import FEW_DRAWS
from gridhop.stress.draws.record import Draw, Items, Sample
from gridhop.stress.shrinking.shrinker import Shrinker

_MOST_COUNTS = 40
_MOST_PIECES = 16  # A long list is cut into no more pieces than this, unless that helps.


class _Gone:
    """The items that are to go, as ranges of their numbers from 0."""

    def __init__(self, ranges: Sequence[range]) -> None:
        self.ranges = [one for one in ranges if one]
        self._starts = [one.start for one in self.ranges]
        self._before = [0, *accumulate(one.stop - one.start for one in self.ranges)]
        self.count = self._before[-1]

    def __contains__(self, number: int) -> bool:
        at = bisect_right(self._starts, number)
        return at > 0 and number < self.ranges[at - 1].stop

    def renumbered(self, number: int) -> int:
        """An item that goes gets the number of the last one before it that stays."""
        at = bisect_right(self._starts, number)
        unreached = max(self.ranges[at - 1].stop - 1 - number, 0) if at else 0
        return max(number - self._before[at] + unreached, 0)


def delete_whole_items(shrinker: Shrinker) -> None:
    number = 0
    while number < len(counts := _counts(shrinker.best)):
        _delete_from(shrinker, counts[number])
        number += 1


def _counts(sample: Sample) -> list[int]:
    """Lists that are not named by other items go first, since that frees the items they name."""
    lists, names = sample.structure
    return sorted(
        {*(items.counted_at for items in lists), *names}, key=lambda at: (at in names, at)
    )[:_MOST_COUNTS]


def _delete_from(shrinker: Shrinker, count: int) -> None:
    def is_deleted(*ranges: range) -> bool:
        gone = _Gone(ranges)
        return bool(gone.count) and any(map(shrinker.tries, _without(shrinker.best, count, gone)))

    def total() -> int:
        return shrinker.draws[count].value if count < len(shrinker.draws) else 0

    if count >= len(shrinker.draws) or shrinker.draws[count].simplest == shrinker.draws[count].high:
        return
    if names := shrinker.best.structure.names.get(count):
        named = sorted({shrinker.draws[at].value - names[0] for at in names[1]})
        is_deleted(*(range(a + 1, b) for a, b in pairwise([-1, *named, total()])))
    size = max(total() // 2, 1)
    while size and (total() <= _MOST_PIECES * size or len(shrinker.draws) <= FEW_DRAWS >= total()):
        stop = total()
        while stop > 0:
            is_deleted(range(max(stop - size, 0), stop))
            stop = min(stop - size, total())
        size = min(size // 2, total() // 2)


def _without(sample: Sample, count: int, gone: _Gone) -> Iterator[list[Draw]]:
    """Yield ways to do without these items. They differ in what becomes of their names."""
    draws, (lists, all_names) = sample.draws, sample.structure
    first, names = all_names.get(count, (0, ()))
    is_name = set(names)
    graphs = [one for one in lists if one.ends and one.starts[0] + one.ends[0] in is_name]
    own = [
        span
        for one in lists
        if one.counted_at == count and one not in graphs
        for span in _spans(one, gone, draws[count].value)
    ]

    def changed(targets: dict[int, int], dropped: list[tuple[Items, int]]) -> list[Draw]:
        result = list(draws)
        for at in names:
            number = draws[at].value - first
            result[at] = draws[at]._replace(
                value=gone.renumbered(targets.get(number, number)) + first
            )
        fewer = Counter(one.counted_at for one, _ in dropped)
        fewer[count] = gone.count
        for at, less in fewer.items():
            result[at] = draws[at]._replace(value=draws[at].value - less)
        spans = sorted([*own, *((one.starts[item], one.starts[item + 1]) for one, item in dropped)])
        kept, start = [], 0
        for begin, end in spans:
            kept += result[start:begin]
            start = max(start, end)
        return kept + result[start:]

    others = [one for one in lists if one.counted_at != count]
    lost = [at for at in names if draws[at].value - first in gone]
    if (holders := _holders(others, lost)) and not any(
        graph.counted_at == count for graph in graphs
    ):
        yield changed({}, holders)
    yield changed(*_contracted(graphs, draws, first, gone))


def _spans(items: Items, gone: _Gone, total: int) -> Iterator[tuple[int, int]]:
    """Yield the draws of the items that go. A list may be an item shorter than its count."""
    length, skipped = len(items.starts) - 1, max(items.first - 1, 0)
    for one in gone.ranges:
        size = one.stop - one.start
        start = max(min(one.start - skipped, length - size), 0) if length < total else one.start
        yield items.starts[min(start, length)], items.starts[min(start + size, length)]


def _holders(lists: Sequence[Items], draws: Sequence[int]) -> list[tuple[Items, int]]:
    """Return the items that hold any of these draws, in the innermost list that does."""
    found, left = [], list(draws)
    for items in lists:  # An inner list ends before the outer one, and so comes first.
        if len(left) and items.starts[0] <= left[-1] and left[0] < items.starts[-1]:
            inside = {at for at in left if items.starts[0] <= at < items.starts[-1]}
            found += [
                (items, item) for item in {bisect_right(items.starts, at) - 1 for at in inside}
            ]
            left = [at for at in left if at not in inside]
    return found


def _contracted(
    graphs: Sequence[Items], draws: Sequence[Draw], first: int, gone: _Gone
) -> tuple[dict[int, int], list[tuple[Items, int]]]:
    """Merge each node that goes into a neighbour, which keeps a tree a tree."""
    merged: dict[int, int] = {}
    target = partial(end_of_chain, merged)
    edges = [
        ((graph, item), [draws[start + end].value - first for end in graph.ends or ()])
        for graph in graphs
        for item, start in enumerate(graph.starts[:-1])
    ]
    for _, ends in edges:
        stays, goes = sorted(map(target, ends), key=gone.__contains__)
        if goes in gone and stays != goes:
            merged[goes] = stays
    seen, dropped = set(), []
    for edge, ends in edges:
        pair = frozenset(map(target, ends))
        if any(end in merged for end in ends) and (len(pair) == 1 or pair in seen):
            dropped.append(edge)
        seen.add(pair)
    return {node: target(node) for node in list(merged)}, dropped
