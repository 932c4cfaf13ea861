"""A wrong solution as a few independent choices, fitted to the program's answers.

Its landings show which points it takes for white, and whether the start counts. Given those, the
fleas that it calls trapped show when it gives up. Each choice is the simplest that predicts them.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from gridhop.flea.checking.facts import is_on_path, jumps_of
from gridhop.flea.rules import Case, Landing, colour

Jumps = Mapping[Case, int]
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
        white = {view(case, jumps) for case, jumps in landings.items()}
        if not any(view(c, k) in white for c, jumps in landings.items() for k in range(jumps)):
            if 0 not in landings.values():  # It skips the start, so it may miss a return to it.
                trapped = [case for case in trapped if view(case, 2 * case.side) not in white]
            return _model(landings, dict(_missed(trapped, view, white)))
    return None


def _missed(trapped: list[Case], view: View, white: set[Hashable]) -> Iterator[tuple[Case, int]]:
    for case in trapped:
        jumps = next((k for k in range(2 * case.side + 1) if view(case, k) in white), None)
        if jumps is not None:
            yield case, jumps


def _colour(case: Case, jumps: int) -> str:
    return colour(case.side, *case.after(jumps)[1:])


def _model(landings: Jumps, misses: Jumps) -> Model:
    first = 0 if 0 in landings.values() else 1
    border = [case for case, jumps in landings.items() if _colour(case, jumps) == "border"]
    miscoloured = [
        case
        for case, jumps in landings.items()
        if _colour(case, jumps) == "black"
        or any(_colour(case, k) == "white" for k in range(first, jumps))
    ]
    skipped = [case for case in landings if first and _colour(case, 0) == "white"]
    model = Model(border, miscoloured, skipped, [], [], [], landings, misses)
    if len(misses) < _ENOUGH:
        return model
    if any(
        _is_threshold(squares, landings, misses) and _most(squares, landings) < _NEAR_SQUARES
        for squares in (_squares_out, _squares_across, _squares_up)
    ):
        return model._replace(mistakes_colour=[*miscoloured, *misses])
    capped, repeated, other = _ways_of_giving_up(landings, misses)
    return model._replace(hits_cap=capped, stops_at_repeat=repeated, takes_shortcut=other)


def _squares_across(case: Case, jumps: int) -> int:
    return case.after(jumps).x // case.side


def _squares_up(case: Case, jumps: int) -> int:
    return case.after(jumps).y // case.side


def _squares_out(case: Case, jumps: int) -> int:
    return max(_squares_across(case, jumps), _squares_up(case, jumps))


# What a cap may limit, other than the number of jumps.
_REACHES: list[Callable[[Case, int], int]] = [
    _squares_out,
    lambda case, jumps: max(case.after(jumps)[1:]),
    lambda case, jumps: min(case.after(jumps)[1:]),
    lambda case, jumps: sum(case.after(jumps)[1:]),
    lambda case, jumps: case.after(jumps).x,
    lambda case, jumps: case.after(jumps).y,
]


def _most(measure: Callable[[Case, int], int], cases: Jumps) -> int:
    return max(measure(case, jumps) for case, jumps in cases.items())


def _is_threshold(measure: Callable[[Case, int], int], landings: Jumps, misses: Jumps) -> bool:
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


def _past_cap(landings: Jumps, misses: Jumps, depends_on: Callable[[Case], Hashable]) -> list[Case]:
    """Return the misses that come later than any landing which is found for a like flea."""
    latest: dict[Hashable, int] = {}
    for case, jumps in landings.items():
        latest[depends_on(case)] = max(jumps, latest.get(depends_on(case), 0))
    return [case for case, jumps in misses.items() if jumps > latest.get(depends_on(case), 0)]


def first_repeat(case: Case) -> int:
    """After so many jumps the position repeats mod S."""
    return case.side // gcd(case.side, case.dx, case.dy)


def _repeats_on_the_axes(case: Case) -> list[int]:
    return [case.side // gcd(case.side, step) for step in (case.dx, case.dy)]


def first_repeat_on_an_axis(case: Case) -> int:
    return min(_repeats_on_the_axes(case))


def _ways_of_giving_up(landings: Jumps, misses: Jumps) -> tuple[list[Case], list[Case], list[Case]]:
    """Return the misses that are due to a cap, to a repeat mod S, and to some other test."""
    capped = _past_cap(landings, misses, lambda case: case.side)
    rest = {case: jumps for case, jumps in misses.items() if case not in capped}
    if not rest or _has_limited_reach(landings, misses):
        return list(misses), [], []
    if len(rest) < _ENOUGH:
        return [], [], []
    # Other tests, such as a count of borders, also strike only once an axis has repeated. But they
    # let some fleas go on for longer than either axis takes.
    goes_on = any(jumps > max(_repeats_on_the_axes(case)) for case, jumps in landings.items())
    for repeat in [first_repeat] if goes_on else [first_repeat, first_repeat_on_an_axis]:
        # A test for steps of a whole or a half square misses only the shortest cycles.
        if (
            all(jumps >= repeat(case) for case, jumps in rest.items())
            and max(map(repeat, rest)) > 2
        ):
            before_repeat = [case for case in capped if misses[case] < repeat(case)]
            return (before_repeat if len(before_repeat) >= _ENOUGH else []), list(rest), []
    by_step = _past_cap(landings, misses, lambda case: (case.side, case.dx, case.dy))
    if len(by_step) == len(misses) and min(misses.values()) > 1:
        return list(misses), [], []
    # A cap shows beside a shortcut only if it stops unlike fleas on the largest squares.
    largest = max(case.side for case in landings)
    late = [case for case in capped if case.side == largest]
    is_capped = len({(case.dx, case.dy) for case in late}) > 1 and not any(
        case.side == largest for case in rest
    )
    return (late if is_capped else []), [], list(rest)
