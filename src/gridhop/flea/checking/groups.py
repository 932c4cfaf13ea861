"""The flea's tiers, and its seeded test cases."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random

from gridhop.classics.check.classic import MAX_CASES, Group, Input, Tier
from gridhop.flea.reader import MAX_SIDE
from gridhop.flea.rules import Case
from gridhop.i18n import N_

LIKELY_VALUE = 10**6
ALLOWED_VALUE = 10**10

SAMPLE = [
    Case(10, 2, 3, 3, 2),
    Case(100, 49, 73, 214, 38),
    Case(25, 0, 0, 5, 25),
    Case(407, 1270, 1323, 1, 1),
    Case(18, 72, 6, 18, 6),
    Case(407, 1270, 1170, 100, 114),
]
# Landings after 2, 1 and 0 jumps, with no border, repeat, zero or large number on the way.
PLAIN = [Case(8, 5, 2, 2, 1), Case(8, 7, 3, 2, 1), Case(8, 9, 2, 2, 1)]


def tier(input: Input[Case]) -> Tier | None:
    cases = input.cases
    if not all(1 <= c.side <= MAX_SIDE and min(c) >= 0 and max(c) <= ALLOWED_VALUE for c in cases):
        return None
    return "likely" if all(c.dx and c.dy and max(c) <= LIKELY_VALUE for c in cases) else "allowed"


def reduced(side: int, x: int, y: int, dx: int, dy: int) -> Case:
    """Return the same flea in the first 2S x 2S tile, with steps from 1 to 2S."""
    tile = 2 * side
    return Case(side, x % tile, y % tile, dx % tile or tile, dy % tile or tile)


def residues(*sides: int) -> Iterator[Case]:
    for side in sides:
        starts, steps = range(2 * side), range(1, 2 * side + 1)
        yield from (Case(side, *rest) for rest in product(starts, starts, steps, steps))


def late_landing(rng: Random, side: int) -> Case:
    """Return a flea that creeps across a square or along a diagonal. Most of these land."""
    x, y, step = rng.randrange(2 * side), rng.randrange(side), rng.randrange(2 * side)
    kinds = [
        (x % side, y, rng.choice([1, 2, -1]), 0),
        (y, x % side, 0, rng.choice([1, 2, -1])),
        (x + 2, x, step, step),
        (x, x + rng.randint(1, 4), 1, 1),
        (x, side - x + 2, step, -step),
    ]
    return reduced(side, *rng.choice(kinds))


def _side(rng: Random) -> int:
    return rng.choice([rng.randint(2, 30), rng.randint(2, MAX_SIDE), MAX_SIDE - rng.randrange(4)])


def _borders(rng: Random) -> Iterator[Case]:
    while True:
        side = _side(rng)
        near = [rng.randrange(8) * side // 2 + rng.choice([0, 0, 0, 1, side - 1]) for _ in range(4)]
        yield Case(side, near[0], near[1], near[2] or side, near[3] or side)


def latest_landings(side: int, count: int) -> Iterator[Case]:
    """The first flea lands after S + 3 jumps, the most possible, and the next a jump sooner."""
    latest = Case(side, side // 2 + 1, 0, side // 2 - 1, side // 2)
    return (reduced(side, *latest.after(k)[1:], latest.dx, latest.dy) for k in range(count))


def _late(rng: Random) -> Iterator[Case]:
    for side in (MAX_SIDE, 100, 20):
        yield from latest_landings(side, 6)
    while True:
        yield late_landing(rng, _side(rng))


def _never(rng: Random) -> Iterator[Case]:
    while True:
        side = _side(rng)
        x, y, step = rng.randrange(side), rng.randrange(side), rng.randrange(2 * side)
        kinds = [
            (x, x, step, step),
            (x, side - x, step, -step),
            (x, side, step, side),
            (0, y, 0, step),
            (x, y, side, side),
        ]
        yield reduced(side, *rng.choice(kinds))


def _raised(rng: Random, top_start: int, top_step: int) -> Iterator[Case]:
    """Add multiples of 2S to fleas of every kind, to bring their numbers near the tops."""
    for cases in zip(_late(rng), _never(rng), _borders(rng), strict=True):
        for side, *rest in cases:
            tops = top_start, top_start, top_step, top_step
            room = [(top - value) // (2 * side) for value, top in zip(rest, tops, strict=True)]
            tiles = [rng.choice([most, rng.randint(most // 2, most)]) for most in room]
            yield Case(side, *(v + 2 * side * n for v, n in zip(rest, tiles, strict=True)))


def _random(rng: Random) -> Iterator[Case]:
    while True:
        top = rng.choice([20, 2000, LIKELY_VALUE])
        x, y = rng.randint(0, top), rng.randint(0, top)
        yield Case(
            rng.randint(1, min(top, MAX_SIDE)), x, y, rng.randint(1, top), rng.randint(1, top)
        )


def _zero_steps(rng: Random) -> Iterator[Case]:
    for case in _borders(rng):
        yield case._replace(**rng.choice([{"dx": 0}, {"dy": 0}, {"dx": 0, "dy": 0}]))


_large = partial(_raised, top_start=LIKELY_VALUE, top_step=LIKELY_VALUE)
_far = partial(_raised, top_start=LIKELY_VALUE, top_step=10**7)
_huge = partial(_raised, top_start=ALLOWED_VALUE, top_step=ALLOWED_VALUE)

GROUPS = [
    Group("sample", "likely", N_("the statement's sample"), lambda _: SAMPLE),
    Group(
        "small",
        "likely",
        N_("every start and step for S up to 5"),
        lambda _: residues(1, 2, 3, 4, 5),
    ),
    Group(
        "borders", "likely", N_("starts and steps on or beside borders"), _borders, 2 * MAX_CASES
    ),
    Group("late", "likely", N_("landings after up to S + 3 jumps"), _late, MAX_CASES),
    Group("never", "likely", N_("fleas that keep to a border or a diagonal"), _never, 256),
    Group("large", "likely", N_("starts and steps up to 10^6"), _large, MAX_CASES),
    Group("random", "likely", N_("uniform cases, small and large"), _random, 4 * MAX_CASES),
    Group("zero-steps", "allowed", N_("dx or dy of 0"), _zero_steps, 512),
    Group("far", "allowed", N_("inputs that fit 32 bits, with landings that do not"), _far, 256),
    Group("huge", "allowed", N_("starts and steps up to 10^10"), _huge, 256),
]
