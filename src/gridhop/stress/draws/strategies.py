"""A strategy is the way in which one site in a generator draws its numbers during one run.

Giving each site its own strategy makes few items with huge values, many equal items and so on,
with no need to know which draw is a size. Strategies are data, and `picks` says what each means.
"""

from random import Random
from typing import Any, NamedTuple

from gridhop.stress.budgets import LARGE, SMALL

# The name of a kind, and then its settings. In the tables below, a list stands for any one of its
# items, and `_settled` makes that choice.
Strategy = tuple[Any, ...]


def _mostly(usual: Strategy, rare: Strategy) -> Strategy:
    return "mostly", [50, 50, 80, 95], usual, rare


UNIFORM: Strategy = ("uniform",)
_TOP, _BOTTOM = ("near_top", 0), ("near_bottom", 0)
_BROAD = [UNIFORM, ("any_length",)]
_SMALL = [("near_simplest", reach) for reach in (1, 2, 3, 5, 10, 30, 100)]
_ENDS = [_mostly(_TOP, _BOTTOM), _mostly(_BOTTOM, _TOP)]
_EXTREME = [_TOP, _TOP, _BOTTOM, ("near_top", 3), ("near_bottom", 3), *_ENDS]
_MIXED = [
    _mostly(_SMALL[2], UNIFORM),
    _mostly(UNIFORM, _ENDS[0]),
    _mostly(_SMALL[3], _TOP),
    _mostly(_TOP, UNIFORM),
    _mostly(_BOTTOM, UNIFORM),
]
_STEPS = [(0, 0), (0, 0), (0, 1), (1, 1), (-1, 0), (-1, -1), (-1, 1), (1, 9)]
_DRIFTING = "drifting", _BROAD, _STEPS
_PATTERNS = [
    ("near_round_number",),
    _DRIFTING,
    ("in_runs", [UNIFORM, *_SMALL], [50, 80, 99]),
    ("repeating", [UNIFORM, *_SMALL[:3] * 2], [2, 3, 4]),
]
_ECHOES = [*[("echoing", [*_BROAD, *_SMALL])] * 4, ("following", [0, 0, 1, -1])]
_ANY = [*_SMALL, *_EXTREME, *_MIXED, *_PATTERNS, *_BROAD * 4, *_ECHOES]
_QUICK = [*[UNIFORM] * 6, _TOP, _TOP, _TOP, _BOTTOM, *_ENDS, _SMALL[1], _DRIFTING]
_SCALED_DOWN = "scaled_down", list(range(1, 31))
_FRACTION = [*[UNIFORM, _SCALED_DOWN] * 4, _TOP, _BOTTOM, *_ENDS, *_MIXED[3:]]
# There may be time for only a few large runs, so the first are not left to chance. Each has the
# largest sizes, and draws all its items with one of these.
FIRST_LARGE = [UNIFORM, _TOP, _SMALL[1]]


def _settled(choices: Any, rng: Random) -> Any:
    if isinstance(choices, list):
        return _settled(rng.choice(choices), rng)
    if isinstance(choices, tuple):
        return tuple([_settled(part, rng) for part in choices])
    return choices


class SitePlan(NamedTuple):
    rng: Random  # Each site has its own, so that a rehearsal gets the same strategies.
    usual: Strategy
    first: Strategy | None  # The first draw may be a size, and so may have a strategy of its own.
    ceiling: int | None = None  # Draws that may be sizes stay under this.
    is_echoed: bool = False  # Other sites may echo all its draws, and not only the first.


class StrategyPicker:
    """Hands out the strategies of one run, which may make `budget` draws."""

    def __init__(
        self, rng: Random, budget: int, items: Strategy | None = None, ceiling: int | None = None
    ) -> None:
        """A large run may have one strategy for all its items, and a ceiling on its sizes."""
        self._rng, self._budget, self._items, self._ceiling = rng, budget, items, ceiling
        # Many sites seldom agree by chance, so in some runs most of them share one strategy.
        self._shared = rng.choice(rng.choice([_SMALL, _ANY]))
        self._sharing = rng.choice([0, 0, 0, 0.7, 1])

    def next_site(self, is_fraction: bool) -> SitePlan:
        rng = Random(self._rng.getrandbits(32))
        if self._budget >= LARGE:
            usual = _settled(self._items or (_FRACTION if is_fraction else _QUICK), rng)
            is_largest = self._items or rng.random() < 0.75
            return SitePlan(rng, usual, _TOP if is_largest else None, self._ceiling)
        first = None
        if is_fraction:
            usual = _settled(_FRACTION, rng)
        else:
            usual = _settled(self._shared if rng.random() < self._sharing else _ANY, rng)
            if self._budget >= SMALL and rng.random() < 0.4:
                first = "near_simplest", self._budget // rng.choice([2, 5, 20])
        return SitePlan(rng, usual, first, is_echoed=self._budget <= SMALL)


class Narrow(StrategyPicker):
    """Keeps every value small, so that repeats and near-equal values are common."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._small = "near_simplest", rng.choice([2, 4, 7, 12, 25, 60, 200])

    def next_site(self, is_fraction: bool) -> SitePlan:
        rng = Random(self._rng.getrandbits(32))
        near_the_last = "drifting", self._small, (-1, 1)
        choices = [*[self._small] * 6, *_SMALL[:4], ("echoing", self._small), near_the_last]
        return SitePlan(
            rng, _settled(_FRACTION if is_fraction else choices, rng), None, is_echoed=True
        )


class Ordinary(StrategyPicker):
    """Gives every site uniform draws, so that the inputs are those that the user designed."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def next_site(self, is_fraction: bool) -> SitePlan:
        return SitePlan(Random(self._rng.getrandbits(32)), UNIFORM, None)
