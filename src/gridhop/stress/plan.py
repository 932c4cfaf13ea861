"""The inputs to ask for, in an order that a seed repeats."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

TINY, SMALL, MEDIUM, BIG, HUGE, VAST = 30, 300, 5000, 50_000, 2_000_000, 6_000_000  # Draws.

_HUGE_EVERY = 250


class Attempt(NamedTuple):
    number: int  # From 1.
    seed: int
    budget: int  # Of draws.

    @property
    def turn(self) -> int:
        """How many huge attempts come before it."""
        return (self.number - 1) // _HUGE_EVERY


def attempts(seed: int, first: int = 1) -> Iterator[Attempt]:
    """Mostly small inputs, since most failures that are hard to find need no size."""
    for number in count(first):
        if number % (3 * _HUGE_EVERY) == 2 * _HUGE_EVERY:
            budget = VAST
        elif number % _HUGE_EVERY == 0:
            budget = HUGE
        elif number % 75 == 0:
            budget = BIG
        elif number % 12 == 11:
            budget = MEDIUM
        else:
            budget = SMALL if number > 8 and number % 5 < 2 else TINY
        yield Attempt(number, (seed - 1) * 1_000_003 % 2**30 + number, budget)
