"""Beam search: at each depth, keep only the boards that look nearest to the goal.

A board's score is the sum, over its tiles, of the Manhattan distance and the squared
straight-line distance to home, plus a penalty for each linear conflict. The squares make the
search bring far tiles in early, instead of leaving them stranded behind solved ones.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gridhop.classics.solving.arrays import Array
from gridhop.puzzle.routing.reach import Task
from gridhop.puzzle.rules import MOVES, neighbours

MAX_SIDE = 6  # The table of conflicts has (side + 1) ** side entries.

_CONFLICT = 4  # The penalty for each tile that must step out of its line.
_INDEX_BITS, _HASH_BITS = 22, 29  # With the score above them, they make one sort key.
# So a beam may be at most 2**20 boards wide, with three children each.


class _Tables(NamedTuple):
    """What a tile adds to a board from a cell, by [home * cells + cell]."""

    score: Array
    hash: Array
    code: Array  # To the code of its home row [0] and of its home column [1].
    line: Array  # Which codes those are.
    conflicts: Array  # The penalty for a line, by its code.


def beam_path(
    task: Task, width: int, longest: int, report: Callable[[float], None]
) -> list[int] | None:
    """A path of at most `longest` moves, if the search finds one. `report` gets the share done."""
    size, tables = len(task.homes), _tables(task)
    ways = neighbours(task.height, task.width)
    exits = np.array([[way.get(move, -1) for move in MOVES] for way in ways])
    entries = np.array(task.homes) * size + np.arange(size)
    boards = np.array([task.homes], np.uint8)
    codes = np.zeros((1, task.height + task.width), np.int32)
    np.add.at(codes[0], tables.line[:, entries], tables.code[:, entries])
    scores = np.array([tables.score[entries].sum() + tables.conflicts[codes].sum()], np.int32)
    hashes: Array = np.zeros(1, np.uint32)
    gaps = befores = np.array([task.homes.index(task.gap_home)])
    first_score = int(scores[0])
    history: list[Array] = []  # For each board of each depth, its parent and its gap.

    while scores[0]:
        if len(history) == longest:
            return None
        # Score every child without making it.
        targets = exits.take(gaps, axis=0)
        moves = np.flatnonzero((targets >= 0) & (targets != befores[:, np.newaxis]))
        parents, to = moves >> 2, targets.take(moves)
        tiles = boards.take(parents * size + to).astype(np.intp) * size
        old, new = tiles + to, tiles + gaps.take(parents)
        # Sliding along a line keeps its order, so only the line that is crossed can change.
        crossed = (moves >> 1 & 1) * size * size
        code = codes.take(parents * codes.shape[1] + tables.line.take(crossed + old))
        new_code = code + tables.code.take(crossed + new) - tables.code.take(crossed + old)
        scores = scores.take(parents) + tables.score.take(new) - tables.score.take(old)
        scores += tables.conflicts.take(new_code) - tables.conflicts.take(code)
        hashes = hashes.take(parents) ^ tables.hash.take(old) ^ tables.hash.take(new)

        kept = _best_distinct(scores, hashes, width)
        parents, to, old, new, scores, hashes = (
            values.take(kept) for values in (parents, to, old, new, scores, hashes)
        )
        befores, gaps = gaps.take(parents), to
        boards, codes = boards.take(parents, axis=0), codes.take(parents, axis=0)
        each = np.arange(len(kept))
        boards.ravel()[each * size + befores] = old // size
        for line, change in zip(tables.line, tables.code, strict=True):
            lines = each * codes.shape[1] + line.take(old)
            codes.ravel()[lines] += change.take(new) - change.take(old)
        history.append(parents.astype(np.uint32) << 8 | gaps.astype(np.uint32))
        report(1 - min(scores[0] / first_score, 1) ** 0.5)

    path, index = [], 0
    for layer in reversed(history):
        index, gap = divmod(int(layer[index]), 256)
        path.append(gap)
    return path[::-1]


def _best_distinct(scores: Array, hashes: Array, count: int) -> Array:
    """The indices of the lowest scores, with one for each hash."""
    keys = (scores.astype(np.uint64) << _HASH_BITS | hashes) << _INDEX_BITS
    keys |= np.arange(len(keys), dtype=np.uint64)
    keys.sort()
    is_new = np.concatenate([[True], (keys[1:] ^ keys[:-1]) >> _INDEX_BITS != 0])
    best: Array = keys.take(np.flatnonzero(is_new)[:count]) & (1 << _INDEX_BITS) - 1
    return best.astype(np.intp)


def _tables(task: Task) -> _Tables:
    size, base = len(task.homes), max(task.height, task.width) + 1
    home, cell = np.indices((size, size)).reshape(2, -1)
    (home_row, home_column), (row, column) = divmod(home, task.width), divmod(cell, task.width)
    down, across, is_tile = abs(row - home_row), abs(column - home_column), home != task.gap_home
    score = down + across + down**2 + across**2
    # A line's code has a digit for each cell: where in the line its tile belongs, from 1, or 0.
    code = [
        (down == 0) * (home_column + 1) * base**column,
        (across == 0) * (home_row + 1) * base**row,
    ]
    # An arithmetic scramble rather than a random generator, whose stream might change.
    mixed = (np.arange(1, size * size + 1, dtype=np.uint64) * 0x9E3779B97F4A7C15) ** 3
    return _Tables(
        score=(score * is_tile).astype(np.int32),
        hash=((mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9 >> 64 - _HASH_BITS).astype(np.uint32),
        code=(np.array(code) * is_tile).astype(np.int32),
        line=np.array([home_row, task.height + home_column]),
        conflicts=_CONFLICT * _must_leave(base),
    )


def _must_leave(base: int) -> Array:
    """For each code, how many tiles must leave the line so that the rest are in order."""
    digits = np.indices((base,) * (base - 1), np.int8).reshape(base - 1, -1)[::-1]
    rising = np.zeros_like(digits)  # The longest rising run that ends at each cell.
    for cell, digit in enumerate(digits):
        longest = (rising[:cell] * (digits[:cell] < digit)).max(axis=0, initial=0)
        rising[cell] = (longest + 1) * (digit > 0)
    count: Array = (digits > 0).sum(axis=0) - rising.max(axis=0)
    return count.astype(np.int32)
