"""The simpler cases that shrinking tries in place of a flea."""

from collections.abc import Iterator

from gridhop.flea.checking.groups import reduced, residues
from gridhop.flea.rules import Case


def simpler(case: Case) -> list[Case]:
    """Return strictly simpler cases, the simplest first."""
    found = {
        *residues(1, 2),
        reduced(*case),
        *_with_one_number_lower(case),
        *_on_smaller_squares(case),
        _slid_to_an_axis(case),
        case._replace(dx=1, dy=1),
    }
    valid = (c for c in found if min(c) >= 0 and c.side and _size(c) < _size(case))
    return sorted(valid, key=_size)


def _size(case: Case) -> tuple[int, ...]:
    return sum(case), *case


def _halves(number: int) -> list[int]:
    """Return the number, its half, its quarter, and so on down to 1."""
    return [number >> shift for shift in range(number.bit_length())]


def _with_one_number_lower(case: Case) -> Iterator[Case]:
    tile = 2 * case.side
    for field in ("x", "y", "dx", "dy"):
        value = getattr(case, field)
        nearby = [value - 1, value - case.side]
        part_way = [value - step for step in _halves(value // 2)]
        by_whole_tiles = [value - tiles * tile for tiles in _halves(value // tile)]
        smallest = [0, 1, 2, value % tile, value % tile + tile]
        for lower in (*smallest, *nearby, *part_way, *by_whole_tiles):
            yield case._replace(**{field: lower})


def _on_smaller_squares(case: Case) -> Iterator[Case]:
    for side in {1, 2, 3, 4, 5, *(case.side - step for step in _halves(case.side // 2))}:
        yield case._replace(side=side)
        yield Case(*(value * side // case.side for value in case))
        yield Case(*(_beside_same_half(value, case.side, side) for value in case))
        # Fleas that creep across their square, and so land late.
        yield Case(side, 0, 1, 1, 2 * side)
        yield Case(side, 1, 1, 1, 2 * side)


def _beside_same_half(value: int, old_side: int, new_side: int) -> int:
    """Keep a number's distance from the nearest multiple of half a side."""
    halves = (2 * value + old_side // 2) // old_side
    return value - halves * old_side // 2 + halves * new_side // 2


def _slid_to_an_axis(case: Case) -> Case:
    distance = min(case.x, case.y)
    return case._replace(x=case.x - distance, y=case.y - distance)
