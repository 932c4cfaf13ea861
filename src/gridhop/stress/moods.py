"""A mood is the way in which one place in a generator draws its numbers during one run.

Giving each place its own mood makes few items with huge values, many equal items and so on,
with no need to know which draw is a size.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from math import isqrt
from random import Random

Pick = Callable[[int, int], int]  # A whole number from `low` to `high`, both included.
Mood = Callable[[Random], Pick]

LARGE = 100_000  # A run that may make so many draws is looking for the largest input.
_LARGEST_SIZE = 10**7  # A range that goes higher is one of values.


def simplest(low: int, high: int) -> int:
    """The number nearest to 0."""
    return low if low > 0 else high if high < 0 else 0


def clamped(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value


def uniform(rng: Random) -> Pick:
    fraction = rng.random

    def pick(low: int, high: int) -> int:
        if high - low < 2**48:  # Then a float is exact enough, and several times as quick.
            return low + int(fraction() * (high - low + 1))
        return rng.randint(low, high)

    return pick


def near_simplest(reach: int, rng: Random) -> Pick:
    between = uniform(rng)

    def pick(low: int, high: int) -> int:
        if low >= 0:
            return between(low, high if high < low + reach else low + reach)
        centre = simplest(low, high)
        return between(max(low, centre - reach), min(high, centre + reach))

    return pick


def near_top(reach: int, rng: Random) -> Pick:
    between = uniform(rng)
    return lambda low, high: between(max(low, high - reach), high) if reach else high


def near_bottom(reach: int, rng: Random) -> Pick:
    between = uniform(rng)
    return lambda low, high: between(low, min(high, low + reach)) if reach else low


def any_length(rng: Random) -> Pick:
    """Each number of binary digits is as likely as any other."""
    between = uniform(rng)

    def pick(low: int, high: int) -> int:
        centre, reach = simplest(low, high), 1 << between(0, (high - low).bit_length())
        return between(max(low, centre - reach), min(high, centre + reach))

    return pick


def near_round_number(rng: Random) -> Pick:
    """At or beside a power, a square, or a number that ends in zeros."""
    anything = any_length(rng)

    def pick(low: int, high: int) -> int:
        value = anything(low, high)
        size = abs(value) or 1
        ten = 10 ** int(size.bit_length() * 0.3)
        size = rng.choice([1 << size.bit_length(), ten, size // ten * ten, isqrt(size) ** 2])
        return clamped((size if value > 0 else -size) + rng.choice([-1, 0, 0, 1]), low, high)

    return pick


def mostly(usual: Mood, rare: Mood, rng: Random) -> Pick:
    share, common, other = rng.choice([0.5, 0.5, 0.8, 0.95]), usual(rng), rare(rng)
    return lambda low, high: (common if rng.random() < share else other)(low, high)


def drifting(rng: Random) -> Pick:
    """Each number is near the last: equal, rising, falling or wandering."""
    first, between = rng.choice(_BROAD)(rng), uniform(rng)
    down, up = rng.choice([(0, 0), (0, 0), (0, 1), (1, 1), (-1, 0), (-1, -1), (-1, 1), (1, 9)])
    last: int | None = None

    def pick(low: int, high: int) -> int:
        nonlocal last
        last = first(low, high) if last is None else clamped(last + between(down, up), low, high)
        return last

    return pick


def in_runs(rng: Random) -> Pick:
    """Stretches of one value, as in a string with long runs of a letter."""
    fresh, stays = rng.choice([uniform, *_SMALL])(rng), rng.choice([0.5, 0.8, 0.99])
    last: int | None = None

    def pick(low: int, high: int) -> int:
        nonlocal last
        if last is None or not low <= last <= high or rng.random() > stays:
            last = fresh(low, high)
        return last

    return pick


def repeating(rng: Random) -> Pick:
    """A short pattern over and over, as in a periodic string or an array that alternates."""
    fresh, period = rng.choice([uniform, *_SMALL[:3], *_SMALL[:3]])(rng), rng.randint(2, 4)
    values: deque[int] = deque(maxlen=period)

    def pick(low: int, high: int) -> int:
        values.append(clamped(values[0], low, high) if len(values) == period else fresh(low, high))
        return values[-1]

    return pick


def following(earlier: list[int], rng: Random) -> Pick:
    """The number drawn just before, or one beside it: an edge that goes on from the last, say."""
    fresh, step = uniform(rng), rng.choice([0, 0, 1, -1])

    def pick(low: int, high: int) -> int:
        if earlier and low <= earlier[-1] + step <= high and rng.random() < 0.9:
            return earlier[-1] + step
        return fresh(low, high)

    return pick


def echoing(earlier: list[int], rng: Random) -> Pick:
    """At or beside a number that this run has drawn before, or the sum or product of two."""
    fresh = rng.choice([*_BROAD, *_SMALL])(rng)

    def pick(low: int, high: int) -> int:
        if earlier and rng.random() < 0.8:
            a, b = rng.choice(earlier), rng.choice(earlier)
            value = rng.choice([a, a, a, a, a - 1, a + 1, -a, 2 * a, a + b, a - b, a * b])
            if low <= value <= high:
                return value
        return fresh(low, high)

    return pick


_BROAD: list[Mood] = [uniform, any_length]
_SMALL: list[Mood] = [partial(near_simplest, reach) for reach in (1, 2, 3, 5, 10, 30, 100)]
_TOP, _BOTTOM = partial(near_top, 0), partial(near_bottom, 0)
_ENDS: list[Mood] = [partial(mostly, _TOP, _BOTTOM), partial(mostly, _BOTTOM, _TOP)]
_EXTREME: list[Mood] = [_TOP, _TOP, _BOTTOM, partial(near_top, 3), partial(near_bottom, 3), *_ENDS]
_MIXED: list[Mood] = [
    partial(mostly, _SMALL[2], uniform),
    partial(mostly, uniform, _ENDS[0]),
    partial(mostly, _SMALL[3], _TOP),
    partial(mostly, _TOP, uniform),
    partial(mostly, _BOTTOM, uniform),
]
_PATTERNS: list[Mood] = [near_round_number, drifting, in_runs, repeating]
_ANY: list[Mood] = [*_SMALL, *_EXTREME, *_MIXED, *_PATTERNS, *_BROAD * 4]
_QUICK: list[Mood] = [*[uniform] * 6, _TOP, _TOP, _TOP, _BOTTOM, *_ENDS, _SMALL[1], drifting]
# There may be time for only a few large runs, so the first are not left to chance. Each has the
# largest sizes, and all its items in one mood.
THEMES: list[Mood] = [uniform, _TOP, _SMALL[1]]


def scaled_down(rng: Random) -> Pick:
    """For `random()`, whose result is often multiplied by a limit."""
    between, shift = uniform(rng), rng.randint(1, 30)
    return lambda low, high: between(low, high >> shift)


_FRACTION: list[Mood] = [*[uniform, scaled_down] * 4, _TOP, _BOTTOM, *_ENDS, *_MIXED[3:]]


def _under(ceiling: int, pick: Pick) -> Pick:
    """Hold down a place's first draws, which may be sizes, each in a turn of an outer loop."""
    left = ceiling

    def held(low: int, high: int) -> int:
        nonlocal left
        left -= 1
        may_be_size = left >= 0 and 0 <= low <= ceiling < high <= _LARGEST_SIZE
        return pick(low, ceiling if may_be_size else high)

    return held


class Temper:
    """Hands out the moods of one run, which may make `budget` draws."""

    def __init__(
        self, rng: Random, budget: int, theme: Mood | None = None, ceiling: int | None = None
    ) -> None:
        """A large run may have one of the THEMES, and a ceiling on its sizes."""
        self._rng, self._budget, self._theme, self._ceiling = rng, budget, theme, ceiling
        self._earlier: list[int] = []
        echoes = [*[partial(echoing, self._earlier)] * 4, partial(following, self._earlier)]
        self._moods: list[Mood] = [*_ANY, *echoes]
        # Many places seldom agree by chance, so in some runs most of them share one mood.
        self._shared: Mood = rng.choice(rng.choice([_SMALL, self._moods]))
        self._sharing = rng.choice([0, 0, 0, 0.7, 1])

    def picks(self, _site: int, is_fraction: bool) -> tuple[Pick, Pick]:
        """For a new place: how it draws its first number, which may be a size, and the rest."""
        rng = Random(self._rng.getrandbits(32))  # Its own, so that a rehearsal has the same moods.
        if self._budget >= LARGE:
            return self._large_picks(rng, is_fraction)
        moods = _FRACTION if is_fraction else self._moods
        is_shared = not is_fraction and rng.random() < self._sharing
        usual = (self._shared if is_shared else rng.choice(moods))(rng)
        fills_budget = self._budget > 100 and not is_fraction and rng.random() < 0.4
        first = (
            near_simplest(self._budget // rng.choice([2, 5, 20]), rng) if fills_budget else usual
        )
        return self._noted(first), self._noted(usual) if self._budget <= 300 else usual

    def _large_picks(self, rng: Random, is_fraction: bool) -> tuple[Pick, Pick]:
        usual = (self._theme or rng.choice(_FRACTION if is_fraction else _QUICK))(rng)
        first = _TOP(rng) if self._theme or rng.random() < 0.75 else usual
        if self._ceiling:
            return _under(self._ceiling, first), _under(self._ceiling, usual)
        return first, usual

    def _noted(self, pick: Pick) -> Pick:
        def noting(low: int, high: int) -> int:
            self._earlier.append(value := pick(low, high))
            return value

        return noting


def replaying(values: list[int]) -> Pick:
    """These values, each clamped to the range that is now asked for.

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
