"""Answer a run of clean puzzles at once: capital letters, one blank, and short lists of moves."""

import re
from collections.abc import Callable

import numpy as np

from gridhop.classics.solving.arrays import BLANK, NEWLINE, ZERO, Array, leading, put_text, rows_at
from gridhop.classics.solving.solver import NO_BATCH, Batch
from gridhop.puzzle.batch.lockstep import PLACES, advance, cells_of, steps_of, unmoved
from gridhop.puzzle.batch.printing import Lanes
from gridhop.puzzle.rules import CELLS, SIDE

_BOARD_BYTES = CELLS + SIDE
_LINE_ENDS = np.arange(_BOARD_BYTES) % (SIDE + 1) == SIDE
_UNTIDY = re.compile(rb"\A *\n|0 |0\n *\n|[^\n]{5} \n")
_MOST_BLANKS = 8  # At the end of a line.
_ROUNDS = 16  # Lanes whose lists have ended are dropped after each so many.


def solve_block(block: memoryview, longest: int, write: Callable[[Lanes], Array]) -> Batch:
    given = np.frombuffer(block, np.uint8)
    is_untidy = _UNTIDY.search(block[:4096])
    padding = np.zeros(_BOARD_BYTES + _ROUNDS, np.uint8)
    text = np.concatenate([_tidied(given) if is_untidy else given, padding])
    steps = steps_of(text)
    starts, lengths = _find_puzzles(text, steps, longest)
    if not len(starts):
        return NO_BATCH
    size = int(starts[-1] + _BOARD_BYTES + lengths[-1]) + 2
    if is_untidy:  # Tidying keeps every 0.
        size = int(np.flatnonzero(given == ZERO)[len(starts) - 1])
        size += int((given[size:] == NEWLINE).argmax()) + 1
    lines = int(np.count_nonzero(given[:size] == NEWLINE))
    return Batch(
        size, lines, len(starts), lambda: write(_replayed(text, steps, starts, lengths)).data
    )


def _replayed(text: Array, steps: Array, starts: Array, lengths: Array) -> Lanes:
    order = np.argsort(-lengths.astype(np.int16), kind="stable")  # Longest first.
    starts, lengths = starts[order], lengths[order]
    letters = rows_at(text, starts, _BOARD_BYTES).T[~_LINE_ENDS]
    gaps = ((letters == BLANK) * PLACES[:, np.newaxis]).max(axis=0)
    first_gaps, moves = gaps.copy(), starts + _BOARD_BYTES
    tiles, legal = unmoved(len(starts)), np.ones(len(starts), bool)
    for done in range(0, lengths[0], _ROUNDS):
        live = np.count_nonzero(lengths > done)
        some = rows_at(steps, moves[:live] + done, _ROUNDS).T.copy()
        left = np.minimum(lengths[:live] - done, _ROUNDS).astype(np.uint8)
        some *= np.arange(_ROUNDS, dtype=np.uint8)[:, np.newaxis] < left
        legal[:live] &= advance(tiles[:, :live], gaps[:live], some)
    tiles += (letters == BLANK) * (gaps - tiles)
    return Lanes(order, letters, cells_of(tiles), cells_of(gaps), legal, first_gaps, steps, moves)


def _tidied(text: Array) -> Array:
    """Drop the blanks after a full row or a 0, and the empty lines between puzzles."""
    newlines = np.flatnonzero(text == NEWLINE)
    starts, ends = np.concatenate([[0], newlines + 1])[:-1], newlines.copy()
    closes = np.zeros(len(newlines) + 1, bool)  # Which lines have a 0.
    closes[np.searchsorted(newlines, np.flatnonzero(text == ZERO))] = True
    shortest = np.where(closes[:-1], starts, starts + SIDE)
    keep, lines = np.ones(len(text), bool), np.arange(len(newlines))
    for _ in range(_MOST_BLANKS):
        lines = lines[(ends[lines] > shortest[lines]) & (text[ends[lines] - 1] == BLANK)]
        ends[lines] -= 1
        keep[ends[lines]] = False
    # A line of one blank is as good as empty. Each such line looks back to the last full one.
    is_empty = (ends == starts) | ((ends == starts + 1) & (text[starts] == BLANK))
    last_full = np.maximum.accumulate(np.where(is_empty, -1, np.arange(len(newlines))))
    between = is_empty & ((last_full < 0) | closes[last_full])
    keep[newlines[between]] = keep[starts[between]] = False
    tidied: Array = text[keep]
    return tidied


def _find_puzzles(text: Array, steps: Array, longest: int) -> tuple[Array, Array]:
    """Where each of the leading clean puzzles starts, and how many bytes its moves take."""
    zeros = np.flatnonzero(text == ZERO)
    starts = np.concatenate([[0], zeros + 2])[:-1]
    lengths = zeros - starts - _BOARD_BYTES
    boards = rows_at(text, starts, _BOARD_BYTES).T
    cells = boards[~_LINE_ENDS]
    count = leading(
        (text[zeros + 1] == NEWLINE)
        & (lengths >= 0)
        & (lengths < longest)
        & (boards[_LINE_ENDS] == NEWLINE).all(axis=0)
        & ((cells - ord("A") < 26) | (cells == BLANK)).all(axis=0)
        & ((cells == BLANK).sum(axis=0, dtype=np.uint8) == 1)
    )
    # Apart from boards and closing zeros, there must be nothing but moves and white space.
    odd = (steps == 0) & (text != NEWLINE) & (text != ZERO) & (text != BLANK)
    put_text(odd, starts[:count], "\0" * _BOARD_BYTES)
    count = min(count, int(np.searchsorted(zeros, odd.argmax())))
    return starts[:count], lengths[:count]
