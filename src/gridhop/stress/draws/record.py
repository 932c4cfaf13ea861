"""An input with the draws that made it, and the loops that can be seen in those draws."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

Loop = list[range]  # For each turn, the indices of its draws.


class Draw(NamedTuple):
    site: int  # Stands for the place in the generator that asked for it.
    value: int
    simplest: int  # Of the range that was asked for.
    high: int

    @property
    def distance(self) -> int:
        return abs(self.value - self.simplest)

    def at(self, distance: int) -> "Draw":
        """Return the same draw, so far from the simplest value and on the same side of it."""
        signed = distance if self.value >= self.simplest else -distance
        return Draw(self.site, self.simplest + signed, self.simplest, self.high)


class Items(NamedTuple):
    """One list in an input. Its numbers are indices of draws."""

    counted_at: int  # This draw says how long it is.
    first: int  # This is the number of its first item, as the format writes it.
    starts: Sequence[int]  # Each item starts at one of these, and the last is their end.
    ends: tuple[int, int] | None = None  # In an item that is an edge, these are its two nodes.


class Structure(NamedTuple):
    """A format knows this of its draws. For a program, it can only be guessed."""

    lists: Sequence[Items] = ()
    # For a count, these are the number of its first item, and the draws that name its items.
    names: Mapping[int, tuple[int, Sequence[int]]] = {}


class Sample(NamedTuple):
    text: bytes
    draws: Sequence[Draw] = ()
    part: int = 0  # A run may write several inputs, and this counts them from 0.
    structure: Structure = Structure()

    def size(self) -> tuple[int, int, int]:
        return len(self.text), len(self.draws), sum(draw.distance for draw in self.draws)


def possible_counts(draws: Sequence[Draw]) -> list[int]:
    """Return the indices of draws that may say how long a loop is. Their sites are less busy."""
    uses = Counter(draw.site for draw in draws)
    busiest = max(uses.values(), default=0)
    rare = [i for i, draw in enumerate(draws) if uses[draw.site] == 1 or uses[draw.site] < busiest]
    fewest_first = sorted(rare, key=lambda index: uses[draws[index].site])
    if len(draws) > 2000:  # Then a list's own items are too many to try as counts.
        fewest_first = [index for index in fewest_first if uses[draws[index].site] < 50]
    return sorted(fewest_first[:40])


def scope(draws: Sequence[Draw], count: int) -> range:
    """Return the draws that a count may govern: up to the next turn of a loop round it."""
    first = next(i for i, draw in enumerate(draws) if draw.site == draws[count].site)
    outer = {draw.site for draw in draws[: first + 1]}
    ends = (i for i in range(count + 1, len(draws)) if draws[i].site in outer)
    return range(count + 1, next(ends, len(draws)))


def loops(draws: Sequence[Draw], within: range) -> list[Loop]:
    """Sites whose draws interleave make one loop, and its first site begins each turn."""
    last = {draws[index].site: index for index in within}
    found, start = [], within.start
    while start < within.stop:
        end, index = start + 1, start
        while index < end:
            end = max(end, last[draws[index].site] + 1)
            index += 1
        heads = [i for i in range(start, end) if draws[i].site == draws[start].site]
        if len(heads) > 1:
            found.append([range(a, b) for a, b in pairwise([*heads, end])])
        start = end
    return found
