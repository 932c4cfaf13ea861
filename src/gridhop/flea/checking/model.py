"""A wrong solution as a few independent choices, fitted to the program's answers.

Its landings show which points it takes for white, and whether the start counts. Given those, the
fleas that it calls trapped show when it gives up. A choice is named only if it predicts them.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from gridhop.flea.checking.facts import is_on_path, jumps_of
from gridhop.flea.rules import Case, Landing, colour

Jumps = Mapping[Case, int]
Measure = Callable[[Case, int], float]
Test = Callable[[Case, int], object]  # It says whether to give up at this jump.
View = Callable[[Case, int], Hashable]  # All that the program sees of a flea after so many jumps.

_ENOUGH = 3  # Fewer cases than this prove nothing.
_NEAR_SQUARES = 4


class Model(NamedTuple):
    """Each wrong choice has a list of the cases that show it."""

    stops_on_border: list[Case]
    mistakes_colour: list[Case]
    skips_start: list[Case]
    hits_cap: list[Case]
    stops_at_repeat: list[Case]
    takes_shortcut: list[Case]
    landings: Jumps
    misses: Jumps  # It calls these trapped, though by its own colours they land at these jumps.


def _band(side: int, value: int) -> Hashable:
    square, rest = divmod(value, side)
    return (square % 2, rest == 0) if value else "axis"


def _zone(case: Case, jumps: int) -> Hashable:
    _, x, y = case.after(jumps)
    return _band(case.side, x), _band(case.side, y)


def _square(case: Case, jumps: int) -> Hashable:
    return case.side, *((at // case.side, at % case.side == 0) for at in case.after(jumps)[1:])


def _point(case: Case, jumps: int) -> Hashable:
    return case.side, case.x + jumps * case.dx, case.y + jumps * case.dy


def _with_own_start(view: View) -> View:
    return lambda case, jumps: (view(case, jumps), jumps == 0)


# The simplest first: white goes by the zone of the 2S x 2S tile, or else by the very point; and
# the start is judged like any other point, or else by a test of its own.
_VIEWS = [_zone, _with_own_start(_zone), _point, _with_own_start(_point)]


@lru_cache(maxsize=4)
def fit(answers: tuple[tuple[Case, object], ...]) -> Model | None:
    landings = {
        c: a.jumps
        for c, a in answers
        if isinstance(a, Landing) and is_on_path(c, a) and a.jumps <= 4 * c.side
    }
    trapped = [case for case, answer in answers if answer is None]
    if len(landings) < 2 * _ENOUGH or len(landings) + len(trapped) < 0.8 * len(answers):
        return None
    if len(landings) + len(trapped) <= len(answers) - 4 * _ENOUGH:
        # Some answers are off the path, so whatever spoils those may trap fleas as well.
        trapped = [case for case in trapped if max(case) < 100 and jumps_of(case) < 100]
    for view in _VIEWS:
        if white := _white(view, landings):
            if 0 not in landings.values():  # It skips the start, so it may miss a return to it.
                trapped = [case for case in trapped if view(case, 2 * case.side) not in white]
            return _model(landings, dict(_missed(trapped, view, white)))
    return None


def _white(view: View, landings: Jumps) -> set[Hashable]:
    """Return where the program lands, or nothing if it also jumps on from such a place."""
    white = {view(case, jumps) for case, jumps in landings.items()}
    passed = (view(case, k) for case, jumps in landings.items() for k in range(jumps))
    return white if white.isdisjoint(passed) else set()


def _missed(trapped: list[Case], view: View, white: set[Hashable]) -> Iterator[tuple[Case, int]]:
    for case in trapped:
        jumps = next((k for k in range(2 * case.side + 1) if view(case, k) in white), None)
        if jumps is not None:
            yield case, jumps


def _colour(case: Case, jumps: int) -> str:
    return colour(case.side, *case.after(jumps)[1:])


def _model(landings: Jumps, misses: Jumps) -> Model:
    first = 0 if 0 in landings.values() else 1
    late = {c for c, n in landings.items() if "white" in (_colour(c, k) for k in range(first, n))}
    border = [c for c, n in landings.items() if _colour(c, n) == "border" and c not in late]
    # To pass only some points of a white square may be a mistake about its border.
    passed = late if _white(_with_own_start(_square), landings) else set()
    miscoloured = [c for c, n in landings.items() if _colour(c, n) == "black" or c in passed]
    skipped = [case for case in landings if first and _colour(case, 0) == "white"]
    model = Model(border, miscoloured, skipped, [], [], [], landings, misses)
    # Stopping within a few squares looks the same as taking all further squares for black.
    if len(misses) < _ENOUGH or any(
        _is_threshold(squares, landings, misses) and _most(squares, landings) < _NEAR_SQUARES
        for squares in _SQUARES
    ):
        return model
    capped, repeated, other = _ways_of_giving_up(landings, misses)
    return model._replace(hits_cap=capped, stops_at_repeat=repeated, takes_shortcut=other)


_SQUARES: list[Measure] = [
    lambda case, jumps: max(case.after(jumps)[1:]) // case.side,
    lambda case, jumps: case.after(jumps).x // case.side,
    lambda case, jumps: case.after(jumps).y // case.side,
]
# What a cap may limit, other than the number of jumps.
_REACHES: list[Measure] = [
    *_SQUARES,
    lambda case, jumps: max(case.after(jumps)[1:]),
    lambda case, jumps: min(case.after(jumps)[1:]),
    lambda case, jumps: sum(case.after(jumps)[1:]),
    lambda case, jumps: case.after(jumps).x,
    lambda case, jumps: case.after(jumps).y,
    lambda case, jumps: jumps * case.dx / case.side,
    lambda case, jumps: jumps * case.dy / case.side,
]


def _most(measure: Measure, cases: Jumps) -> float:
    return max(measure(case, jumps) for case, jumps in cases.items())


def _is_threshold(measure: Measure, landings: Jumps, misses: Jumps) -> bool:
    most = _most(measure, landings)
    return all(measure(case, jumps) > most for case, jumps in misses.items())


def _has_limited_reach(landings: Jumps, misses: Jumps) -> bool:
    """The limit may be tested where the flea lands, or before it makes that jump."""
    if any(_is_threshold(reach, landings, misses) for reach in _REACHES):
        return True
    found, missed = (
        {c: jumps - 1 for c, jumps in cases.items() if jumps} for cases in (landings, misses)
    )
    has_both = bool(found) and len(missed) == len(misses)
    return has_both and any(_is_threshold(reach, found, missed) for reach in _REACHES)


def _past_cap(landings: Jumps, misses: Jumps) -> list[Case]:
    """Return the misses that come later than any landing which is found on such squares."""
    latest: dict[int, int] = {}
    for case, jumps in landings.items():
        latest[case.side] = max(jumps, latest.get(case.side, 0))
    return [case for case, jumps in misses.items() if jumps > latest.get(case.side, 0)]


def _whole(case: Case, *lengths: int) -> list[bool]:
    """Say of each length whether it is a whole number of squares."""
    return [length % case.side == 0 for length in lengths]


def _period(case: Case) -> int:
    """After so many jumps the position repeats mod S."""
    return case.side // gcd(case.side, case.dx, case.dy)


def _repeats_on_each_axis(case: Case, jumps: int) -> bool:
    """Each coordinate has repeated mod 2S, or else lies on a border and has repeated mod S."""
    axes = zip(case.after(jumps)[1:], (case.dx, case.dy), strict=True)
    return jumps >= _period(case) and all(
        at % case.side == 0 or _period(case) * step % (2 * case.side) == 0 for at, step in axes
    )


_REPEATS: list[Test] = [
    lambda case, jumps: jumps >= _period(case),
    lambda case, jumps: jumps and any(_whole(case, jumps * case.dx, jumps * case.dy)),
    lambda case, jumps: jumps >= _period(case) and _colour(case, jumps) == "border",
    _repeats_on_each_axis,
]
_SHORTCUTS: list[Test] = [
    lambda case, _: all(_whole(case, case.dx, case.dy)),
    lambda case, _: any(_whole(case, case.dx, case.dy)),
    lambda case, _: all(_whole(case, case.dx - case.dy)),
    lambda case, _: case.dx == case.dy,
    lambda case, jumps: all(_whole(case, *case.after(jumps)[1:])),
    lambda case, jumps: any(_whole(case, *case.after(jumps)[1:])),
    lambda case, jumps: jumps and case.after(jumps).x % case.side == 0,
]


def _stopped_by(test: Test, landings: Jumps, misses: Jumps) -> set[Case]:
    """Return the misses that the test explains, or none if the program ever goes on past it."""

    def overdue(case: Case, jumps: int) -> int:
        return next((jumps - k for k in range(jumps + 1) if test(case, k)), -1)

    # It may look at the colour before it tests, and may leave the start out of its table.
    if any(overdue(case, jumps) > 1 for case, jumps in landings.items()):
        return set()
    most = _most(overdue, landings)
    return {case for case, jumps in misses.items() if overdue(case, jumps) > most}


def _ways_of_giving_up(landings: Jumps, misses: Jumps) -> tuple[list[Case], list[Case], list[Case]]:
    """Return the misses that are due to a cap, to a repeat mod S, and to a shortcut."""
    capped = _past_cap(landings, misses)
    early = sorted(misses.keys() - capped)
    if not early or _has_limited_reach(landings, misses):
        return list(misses), [], []
    for test in [*_SHORTCUTS, *_REPEATS] if len(early) >= _ENOUGH else []:
        if (stopped := _stopped_by(test, landings, misses)).issuperset(early):
            late = [case for case in capped if case not in stopped]
            late = late if len(late) >= _ENOUGH else []
            return (late, early, []) if test in _REPEATS else (late, [], early)
    return [], [], []
