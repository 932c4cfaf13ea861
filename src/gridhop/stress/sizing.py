"""Choose a large run's moods, and rehearse them in miniature, since a wasted run costs seconds.

A rehearsal shows whether the moods get stuck in a rejection loop, and how fast the input grows with
its sizes. A grid is then given sides that fit the budget, where its largest would not.
"""

from collections.abc import Callable
from math import log2
from random import Random

from gridhop.stress.moods import THEMES, Temper

REHEARSAL_DRAWS = 50_000

_TRIES = 4
_SIZE = 32
_BUDGET_SHARE = 0.8
_UNFITTED_EVERY = 5  # For limits such as height * width <= 10^5, whose ends a ceiling would hide.


def rehearsed(
    rng: Random, budget: int, turn: int, draws_with: Callable[[Temper], int | None]
) -> Temper:
    """For the large run of this turn, from 0.

    `draws_with` runs the generator, and gives None if it goes past REHEARSAL_DRAWS.
    """
    themes = [THEMES[turn] if turn < len(THEMES) else None, *[None] * (_TRIES - 1)]
    for theme in themes:
        seed = rng.getrandbits(64)
        full = draws_with(Temper(Random(seed), budget, theme, _SIZE))
        half = full and draws_with(Temper(Random(seed), budget, theme, _SIZE // 2))
        if not (full and half):
            continue
        power = round(log2(full / half))  # 1 for a list, and 2 for a grid.
        if power < 2 or (turn + 1) % _UNFITTED_EVERY == 0:
            return Temper(Random(seed), budget, theme)
        ceiling = _SIZE * (_BUDGET_SHARE * budget / full) ** (1 / power)
        return Temper(Random(seed), budget, theme, int(ceiling))
    return Temper(rng, budget, themes[0])  # Perhaps its size is fixed.
