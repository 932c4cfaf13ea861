"""Many 5x5 boards at once, each in a lane of its own, all making one move a round.

A place is the byte 8 * row + column. Lanes follow where each tile is, not what each cell holds,
because that takes no indexing: the tile at the gap's new place steps the other way.
"""

from math import isqrt

import numpy as np

from gridhop.classics.solving.arrays import Array, leading
from gridhop.puzzle.rules import CELLS, GAP, MOVES, SIDE, Case, Illegal, replay

PLACES = np.array([8 * (cell // SIDE) + cell % SIDE for cell in range(CELLS)], np.uint8)

_MAX_LANES = 8192  # So that all their tiles stay in the cache.
_MAX_ROUNDS = 200


def steps_of(text: Array) -> Array:
    """What each byte adds to the gap's place: nothing, unless it is a move."""
    a, b, left, right = ((text == ord(move)).view(np.uint8) for move in MOVES)
    steps: Array = (b - a) * 8 + right - left
    return steps


def unmoved(lanes: int) -> Array:
    """For each cell, and each lane, the place of the tile that starts there."""
    return np.repeat(PLACES[:, np.newaxis], lanes, axis=1)


def advance(tiles: Array, gaps: Array, steps: Array) -> Array:
    """Take a row of `steps` a round, changing `tiles` and `gaps`. Returns the legal lanes.

    The row of `tiles` for the gap's own first cell ends up meaningless.
    """
    path = np.empty_like(steps)
    hit = np.empty(tiles.shape, bool)
    shift = hit.view(np.uint8)
    gap = gaps
    for step, place in zip(steps, path, strict=True):
        gap = np.add(gap, step, out=place)
        np.equal(tiles, gap, out=hit)
        shift *= step
        tiles -= shift
    gaps[:] = gap
    legal: Array = (path.max(axis=0) <= PLACES[-1]) & ((path & 7).max(axis=0) < SIDE)
    return legal


def is_off_board(places: Array) -> Array:
    is_off: Array = (places > PLACES[-1]) | (places & 7 >= SIDE)
    return is_off


def cells_of(places: Array) -> Array:
    cells: Array = places - (places >> 3) * (8 - SIDE)
    return cells


def replay_long(case: Case) -> str | Illegal:
    """Cut the list into lanes, find each lane's permutation, and compose them."""
    cells, done = case.cells, 0
    while (left := len(case.lines) - done) > _MAX_ROUNDS:
        rounds = min(isqrt(left) // 4, _MAX_ROUNDS)
        lanes = min(left // rounds, _MAX_LANES)
        moves = case.lines[done : done + lanes * rounds].encode("ascii", "replace")
        cells, legal = _play_lanes(cells, np.frombuffer(moves, "u1").reshape(lanes, rounds))
        done += legal * rounds
        if legal < lanes:
            break
    # The plain replay finishes the list, or finds the illegal move in the next lane.
    final = replay(Case(cells, case.lines[done : done + _MAX_ROUNDS]))
    if isinstance(final, Illegal):
        return final._replace(before=final.before + done - case.lines.count("\n", 0, done))
    return final


def _play_lanes(cells: str, text: Array) -> tuple[str, int]:
    """The cells after the leading legal rows of `text`, and how many rows those are."""
    text = np.ascontiguousarray(text.T)
    steps = steps_of(text)
    totals = steps.sum(axis=0, dtype=np.uint8)
    starts = PLACES[cells.index(GAP)] + totals.cumsum(dtype=np.uint8) - totals
    tiles, gaps = unmoved(len(starts)), starts.copy()
    are_moves = ((steps != 0) | (text == ord("\n"))).all(axis=0)
    legal = leading(advance(tiles, gaps, steps) & are_moves)
    if not legal:
        return cells, 0
    goes_to = cells_of(tiles[:, :legal].T).astype(np.intp, order="C")
    goes_to[np.arange(legal), cells_of(starts[:legal])] = cells_of(gaps[:legal])
    return "".join(cells[cell] for cell in _compose(goes_to).argsort()), legal


def _compose(permutations: Array) -> Array:
    """The first row, then the second, and so on, as one permutation."""
    while (count := len(permutations)) > 1:
        seconds = np.arange(1, count, 2)[:, np.newaxis] * CELLS
        pairs = permutations.take(permutations[: count - 1 : 2] + seconds)
        permutations = np.concatenate([pairs, permutations[count - count % 2 :]])
    return permutations.ravel()
