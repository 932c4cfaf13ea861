"""The simpler cases that shrinking tries in place of a puzzle."""

from collections.abc import Iterator

from gridhop.puzzle.checking.groups import CENTRE, LIKELY_MOVES, gap_after, tidy
from gridhop.puzzle.rules import GAP, MOVES, Case


def simpler(case: Case) -> list[Case]:
    """Return strictly simpler cases, the simplest first."""
    found = {*_with_tidy_tiles(case), *_with_plain_moves(case), *_with_fewer_moves(case)}
    return sorted((c for c in found if _size(c) < _size(case)), key=_size)


def _size(case: Case) -> tuple[int, int, int, str, int, str]:
    cells, lines = case
    gap = cells.index(GAP)
    untidy = sum(a != b for a, b in zip(cells, tidy(gap), strict=True))
    return len(lines), untidy, len(set(lines)), lines, abs(gap - CENTRE), cells


def _with_tidy_tiles(case: Case) -> Iterator[Case]:
    neat = tidy(case.cells.index(GAP))
    yield Case(neat, case.lines)
    yield Case(tidy(CENTRE), case.lines)
    if "Z" in case.cells:
        yield Case(neat.replace(neat[case.cells.index("Z")], "Z"), case.lines)


def _with_plain_moves(case: Case) -> Iterator[Case]:
    length = len(case.lines)
    yield Case(case.cells, case.moves)
    yield Case(case.cells, "")
    yield Case(tidy(CENTRE), ("AB" * length)[:length])
    for gap in (CENTRE, case.cells.index(GAP), gap_after(case)):
        yield from (Case(tidy(gap), move) for move in ("", *MOVES))


def _with_fewer_moves(case: Case) -> Iterator[Case]:
    """Cut a stretch from the end, from the start, or if the list is short from anywhere."""
    cells, lines = case
    length = len(lines)
    for size in {1, 2, *(length >> shift for shift in range(1, length.bit_length()))}:
        yield Case(cells, lines[:-size])
        yield Case(tidy(gap_after(Case(cells, lines[:size]))), lines[size:].lstrip())
        if length <= 16 * size and length <= 2 * LIKELY_MOVES:
            for start in range(0, length, (size + 1) // 2):
                yield Case(cells, lines[:start] + lines[start + size :])
