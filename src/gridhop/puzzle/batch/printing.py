"""Write the answers to many puzzles at once."""

import json
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridhop.classics.solving.arrays import Array, Filled, laid_out, rows_at, windows
from gridhop.puzzle.batch.lockstep import is_off_board, steps_of
from gridhop.puzzle.rules import CELLS, MOVES, SIDE, Illegal

_BLANK_BOARD = (" " * (2 * SIDE - 1) + "\n") * SIDE
_LOOK_AHEAD = 16


class Lanes(NamedTuple):
    """Puzzles that have been played. Each array has an item, or a column, for each lane."""

    order: Array  # Which puzzle of the block the lane holds.
    letters: Array  # For each cell, the tile that starts there,
    cells: Array  # and the cell where it ends.
    gaps: Array  # The cell where the gap ends.
    legal: Array
    first_gaps: Array  # The place where the gap starts.
    steps: Array  # Of the whole block,
    moves: Array  # and where in it each lane's moves start.


def as_text(first: int, lanes: Lanes, header: str, no_board: str) -> Array:
    """Write the judge's output. The block starts at puzzle `first`, which is never number 1."""
    boards, others = lanes.order[lanes.legal], lanes.order[~lanes.legal]
    with_board = Filled("\n" + header + _BLANK_BOARD, [first + boards])
    without = Filled("\n" + header + no_board, [first + others])
    text, ends = laid_out(len(lanes.order), [(boards, with_board), (others, without)])
    starts = ends.take(boards) - len(_BLANK_BOARD)
    for letter, cell in _final_tiles(lanes):
        text[starts + 2 * cell] = letter
    return text


def _of_legal(lanes: Lanes, array: Array) -> Array:
    return array if lanes.legal.all() else array[..., lanes.legal]


def _final_tiles(lanes: Lanes) -> Iterator[tuple[Array, Array]]:
    """For each tile, its letter and its final cell in every legal lane."""
    return zip(_of_legal(lanes, lanes.letters), _of_legal(lanes, lanes.cells), strict=True)


def _json_body(gap: int) -> str:
    cells = [None if cell == gap else "?" for cell in range(CELLS)]
    board = [cells[start : start + SIDE] for start in range(0, CELLS, SIDE)]
    return json.dumps({"board": board, "illegal": None})[1:] + "\n"


def as_json(first: int, lanes: Lanes) -> Array:
    boards, others = lanes.order[lanes.legal], lanes.order[~lanes.legal]
    bodies = [_json_body(gap) for gap in range(CELLS)]
    kinds = [(boards, Filled('{"case": {}, ' + bodies[0], [first + boards]))]
    indices, steps = _first_illegal(lanes)
    move_steps = steps_of(np.frombuffer("".join(MOVES).encode(), np.uint8))
    for move, step in zip(MOVES, move_steps, strict=True):
        record = json.dumps({"case": -1, "board": None, "illegal": Illegal(-1, move).record()})
        which = steps == step
        numbers = [first + others[which], indices[which]]
        kinds.append((others[which], Filled(record.replace("-1", "{}") + "\n", numbers)))
    text, ends = laid_out(len(lanes.order), kinds)

    size, gaps = len(bodies[0]), _of_legal(lanes, lanes.gaps)
    starts = ends.take(boards) - size
    if len(starts):
        by_gap = np.frombuffer("".join(bodies).encode(), f"V{size}")
        windows(text, f"V{size}")[starts] = by_gap[gaps]
    # `null` is one character longer than a tile, and so moves those after it along.
    offsets = np.array([at for at, mark in enumerate(_json_body(-1)) if mark == "?"], np.uint8)
    for letter, cell in _final_tiles(lanes):
        # The gap's own turn writes the u of `null` again.
        written = np.where(cell == gaps, ord("u"), letter)
        text[starts + (offsets.take(cell) + (cell > gaps))] = written
    return text


def _first_illegal(lanes: Lanes) -> tuple[Array, Array]:
    """For each lane that is not legal: the index of its first illegal move, and its step."""
    at, gaps = lanes.moves[~lanes.legal], lanes.first_gaps[~lanes.legal]
    indices, found = np.zeros(len(at), np.intp), np.zeros(len(at), np.uint8)
    waiting = np.arange(len(at))
    while len(waiting):
        steps = rows_at(lanes.steps, at, _LOOK_AHEAD)
        path = gaps[:, np.newaxis] + steps.cumsum(axis=1, dtype=np.uint8)
        has_left = np.logical_or.accumulate(is_off_board(path), axis=1)
        indices[waiting] += ((steps != 0) & ~has_left).sum(axis=1)
        found[waiting] = steps[np.arange(len(waiting)), has_left.argmax(axis=1)]
        inside = ~has_left[:, -1]
        waiting, at, gaps = waiting[inside], at[inside] + _LOOK_AHEAD, path[inside, -1]
    return indices, found
