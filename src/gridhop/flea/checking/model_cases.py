"""The fleas whose answers a model of a program is fitted to."""

from collections.abc import Iterator
from functools import cache
from random import Random

from gridhop.flea.checking.facts import jumps_of
from gridhop.flea.checking.groups import LIKELY_VALUE, latest_landings, residues
from gridhop.flea.reader import MAX_SIDE
from gridhop.flea.rules import Case, colour


@cache
def model_cases() -> list[Case]:
    """They are shuffled, so that a slow program's first few answers are a fair sample."""
    rng = Random("survey")
    small = [*residues(2), *rng.sample(list(residues(3)), 450)]
    for side in (4, 5, 6, 10, 12) * 70:
        small.append(Case(side, *(rng.randint(least, 4 * side) for least in (0, 0, 1, 1))))
    far = [_shifted(case, rng.choice([10, 300, 40_000])) for case in rng.sample(small, 120)]
    small += [
        Case(side, x, 1, side // turns, 2 * side)
        for side in (12, 60)
        for turns in (2, 3, 4, 6)
        for x in (0, 1)
    ]
    late = [case for side in (5, 20, 100, MAX_SIDE) for case in early_and_late(side)]
    cases = list(dict.fromkeys([*filter(_meets_both_colours, [*small, *far]), *late]))
    rng.shuffle(cases)
    return cases


def _meets_both_colours(case: Case) -> bool:
    """If it does after its start, even a program with no cap and swapped colours will stop."""
    later = (case.after(jumps) for jumps in range(1, 2 * case.side + 1))
    return {"black", "white"} <= {colour(case.side, at.x, at.y) for at in later}


def _shifted(case: Case, tiles: int) -> Case:
    return case._replace(x=case.x + 2 * case.side * tiles, y=case.y + 2 * case.side * tiles)


def _mirrored(case: Case) -> Case:
    return Case(case.side, case.y, case.x, case.dy, case.dx)


def early_and_late(side: int) -> Iterator[Case]:
    """These fleas land after few jumps and after many, up to the most that there can be."""
    counts = {1, 2, 3, 4, 6, 11, 21, 51, 101, 201, 501, side // 2, side - 2, side - 1, side}
    for jumps in sorted(count for count in counts if 1 <= count <= side):
        creeping = Case(side, side + 1 - jumps, 1, 1, 2 * side)
        yield from (creeping, _mirrored(creeping))
    for case in latest_landings(side, 4):
        yield from (c for c in (case, _mirrored(case), _shifted(case, 1)) if jumps_of(c) >= 0)


def variants(case: Case) -> list[Case]:
    """Return fleas that are like this one, for a failure that the usual cases have missed."""
    cases = [case, _mirrored(case), _shifted(case, 1), _shifted(case, 2)]
    cases += early_and_late(case.side)
    cases += [Case(*(factor * value for value in case)) for factor in (2, 3, 5)]
    return [c for c in cases if c.side <= MAX_SIDE and max(c) <= LIKELY_VALUE and jumps_of(c) >= 0]
