"""Follow a strategy, or a record, to pick the value of each draw."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from math import isqrt
from random import Random

from gridhop.stress.budgets import LARGEST_SIZE
from gridhop.stress.draws.strategies import Strategy, StrategyPicker

Pick = Callable[[int, int], int]  # Returns a whole number from `low` to `high`, both included.
# The values of a run come from new strategies, or from the values that each site had before.
Plan = StrategyPicker | Mapping[int, Sequence[int]]


def simplest(low: int, high: int) -> int:
    """Return the number in this range that is nearest to 0."""
    return low if low > 0 else high if high < 0 else 0


def clamped(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value


class Picks:
    """Has a method for each kind of strategy, which takes its settings."""

    def __init__(self, rng: Random, earlier: Sequence[int] = ()) -> None:
        self._rng, self._earlier, self._between = rng, earlier, uniform(rng)

    def of(self, strategy: Strategy) -> Pick:
        pick: Pick = getattr(self, strategy[0])(*strategy[1:])
        return pick

    def uniform(self) -> Pick:
        return self._between

    def near_simplest(self, reach: int) -> Pick:
        between = self._between

        def pick(low: int, high: int) -> int:
            if low >= 0:
                return between(low, high if high < low + reach else low + reach)
            centre = simplest(low, high)
            return between(max(low, centre - reach), min(high, centre + reach))

        return pick

    def near_top(self, reach: int) -> Pick:
        return lambda low, high: self._between(max(low, high - reach), high) if reach else high

    def near_bottom(self, reach: int) -> Pick:
        return lambda low, high: self._between(low, min(high, low + reach)) if reach else low

    def scaled_down(self, shift: int) -> Pick:
        """The result of `random()` is often multiplied by a limit, so small ones matter."""
        return lambda low, high: self._between(low, max(low, high >> shift))

    def any_length(self) -> Pick:
        """Each number of binary digits is as likely as any other."""

        def pick(low: int, high: int) -> int:
            centre, reach = simplest(low, high), 1 << self._between(0, (high - low).bit_length())
            return self._between(max(low, centre - reach), min(high, centre + reach))

        return pick

    def near_round_number(self) -> Pick:
        """Each number is at or beside a power, a square, or a number that ends in zeros."""
        anything, choice = self.any_length(), self._rng.choice

        def pick(low: int, high: int) -> int:
            value = anything(low, high)
            size = abs(value) or 1
            ten = 10 ** int(size.bit_length() * 0.3)
            size = choice([1 << size.bit_length(), ten, size // ten * ten, isqrt(size) ** 2])
            return clamped((size if value > 0 else -size) + choice([-1, 0, 0, 1]), low, high)

        return pick

    def mostly(self, percent: int, usual: Strategy, rare: Strategy) -> Pick:
        common, other, chance = self.of(usual), self.of(rare), self._rng.random
        return lambda low, high: (common if chance() < percent / 100 else other)(low, high)

    def drifting(self, start: Strategy, steps: tuple[int, int]) -> Pick:
        """Each number is near the last: equal, rising, falling or wandering."""
        first, between = self.of(start), self._between
        last: int | None = None

        def pick(low: int, high: int) -> int:
            nonlocal last
            last = first(low, high) if last is None else clamped(last + between(*steps), low, high)
            return last

        return pick

    def in_runs(self, start: Strategy, percent: int) -> Pick:
        """The numbers come in stretches of one value, as in a string with long runs of a letter."""
        fresh = self.of(start)
        last: int | None = None

        def pick(low: int, high: int) -> int:
            nonlocal last
            if last is None or not low <= last <= high or self._rng.random() > percent / 100:
                last = fresh(low, high)
            return last

        return pick

    def repeating(self, start: Strategy, period: int) -> Pick:
        """A short pattern repeats, as in a periodic string or an array that alternates."""
        fresh = self.of(start)
        cycle: deque[int] = deque(maxlen=period)

        def pick(low: int, high: int) -> int:
            cycle.append(clamped(cycle[0], low, high) if len(cycle) == period else fresh(low, high))
            return cycle[-1]

        return pick

    def following(self, step: int) -> Pick:
        """Each number is at or beside the last that any site drew, as the edges of a path are."""
        earlier = self._earlier

        def pick(low: int, high: int) -> int:
            if earlier and low <= earlier[-1] + step <= high and self._rng.random() < 0.9:
                return earlier[-1] + step
            return self._between(low, high)

        return pick

    def echoing(self, otherwise: Strategy) -> Pick:
        """Each number is at or beside one that was drawn before, or the sum or product of two."""
        fresh, rng = self.of(otherwise), self._rng

        def pick(low: int, high: int) -> int:
            if self._earlier and rng.random() < 0.8:
                a, b = rng.choice(self._earlier), rng.choice(self._earlier)
                value = rng.choice([a, a, a, a, a - 1, a + 1, -a, 2 * a, a + b, a - b, a * b])
                if low <= value <= high:
                    return value
            return fresh(low, high)

        return pick


def uniform(rng: Random) -> Pick:
    fraction = rng.random

    def pick(low: int, high: int) -> int:
        if high - low < 2**48:  # Then a float is exact enough, and several times as quick.
            return low + int(fraction() * (high - low + 1))
        return rng.randint(low, high)

    return pick


def site_picks(plan: Plan, site: int, is_fraction: bool, earlier: list[int]) -> tuple[Pick, Pick]:
    """Return how a new site picks its first value, and the rest. `earlier` is the run's own."""
    if not isinstance(plan, StrategyPicker):
        pick = _replaying(plan.get(site, ()))
        return pick, pick
    rng, usual_strategy, first_strategy, ceiling, is_echoed = plan.next_site(is_fraction)
    picks = Picks(rng, earlier)
    usual = picks.of(usual_strategy)
    first = picks.of(first_strategy) if first_strategy else usual
    if ceiling:
        first, usual = _under(ceiling, first), _under(ceiling, usual)
    return _noted(first, earlier), _noted(usual, earlier) if is_echoed else usual


def _noted(pick: Pick, earlier: list[int]) -> Pick:
    def noting(low: int, high: int) -> int:
        earlier.append(value := pick(low, high))
        return value

    return noting


def _under(ceiling: int, pick: Pick) -> Pick:
    """Hold down a site's first draws, which may be sizes, each in a turn of an outer loop."""
    left = ceiling

    def held(low: int, high: int) -> int:
        nonlocal left
        left -= 1
        may_be_size = left >= 0 and 0 <= low <= ceiling < high <= LARGEST_SIZE
        return pick(low, ceiling if may_be_size else high)

    return held


def _replaying(values: Sequence[int]) -> Pick:
    """Pick these values, each clamped to the range that is now asked for.

    After them come the simplest values, and then ever wider ones, so that a rejection loop ends.
    """
    waiting, between, extra = iter(values), uniform(Random(0)), -1

    def pick(low: int, high: int) -> int:
        nonlocal extra
        if (value := next(waiting, None)) is not None:
            return clamped(value, low, high)
        extra += 1
        centre = simplest(low, high)
        return between(max(low, centre - extra), min(high, centre + extra))

    return pick
