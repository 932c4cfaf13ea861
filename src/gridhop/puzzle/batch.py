"""Answer a run of clean puzzles at once: capital letters, one blank, and short lists of moves."""

import numpy as np

from gridhop.arrays import (
    BLANK,
    NEWLINE,
    ZERO,
    Array,
    digit_counts,
    leading,
    put_numbers,
    put_text,
    rows_at,
)
from gridhop.problem import NO_RUN, Run
from gridhop.puzzle.lockstep import PLACES, advance, cells_of, steps_of, unmoved
from gridhop.puzzle.rules import CELLS, SIDE

_BOARD_BYTES = CELLS + SIDE
_LINE_ENDS = np.arange(_BOARD_BYTES) % (SIDE + 1) == SIDE
_BLANK_BOARD = (" " * (2 * SIDE - 1) + "\n") * SIDE
_ROUNDS = 16  # Lanes whose lists have ended are dropped after each so many.


def solve_block(block: memoryview, number: int, longest: int, header: str, no_board: str) -> Run:
    text = np.frombuffer(b"".join([block, bytes(_BOARD_BYTES + _ROUNDS)]), np.uint8)
    steps = steps_of(text)
    starts, lengths = _find_puzzles(text, steps, longest)
    if not len(starts):
        return NO_RUN
    size = int(starts[-1] + _BOARD_BYTES + lengths[-1]) + 2

    order = np.argsort(-lengths.astype(np.int16), kind="stable")  # Longest first.
    starts, lengths = starts[order], lengths[order]
    letters = rows_at(text, starts, _BOARD_BYTES).T[~_LINE_ENDS]
    gaps = ((letters == BLANK) * PLACES[:, np.newaxis]).max(axis=0)
    tiles, legal = unmoved(len(starts)), np.ones(len(starts), bool)
    for done in range(0, lengths[0], _ROUNDS):
        live = np.count_nonzero(lengths > done)
        some = rows_at(steps, starts[:live] + _BOARD_BYTES + done, _ROUNDS).T.copy()
        left = np.minimum(lengths[:live] - done, _ROUNDS).astype(np.uint8)
        some *= np.arange(_ROUNDS, dtype=np.uint8)[:, np.newaxis] < left
        legal[:live] &= advance(tiles[:, :live], gaps[:live], some)
    tiles += (letters == BLANK) * (gaps - tiles)

    output = _print(number, order, letters, tiles, legal, header, no_board)
    return Run(size, int(np.count_nonzero(text[:size] == NEWLINE)), len(starts), output.data)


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
    # Apart from boards and closing zeros, there must be nothing but moves and line ends.
    odd = (steps == 0) & (text != NEWLINE) & (text != ZERO)
    put_text(odd, starts[:count], "\0" * _BOARD_BYTES)
    count = min(count, int(np.searchsorted(zeros, odd.argmax())))
    return starts[:count], lengths[:count]


def _print(
    first: int, order: Array, letters: Array, tiles: Array, legal: Array, header: str, no_board: str
) -> Array:
    """Lane i holds puzzle `first + order[i]`, which is never the first of its input."""
    before, after = ("\n" + header).split("{}")
    numbers = first + np.arange(len(order))
    bodies = np.empty(len(order), np.intp)
    bodies[order] = np.where(legal, len(_BLANK_BOARD), len(no_board))
    sizes = len(before + after) + digit_counts(numbers) + bodies
    ends = np.cumsum(sizes)

    text = np.empty(ends[-1], np.uint8)
    put_numbers(text, ends - bodies - len(after), numbers)
    put_text(text, ends - sizes, before)
    put_text(text, ends - bodies - len(after), after)
    body_starts = (ends - bodies)[order]
    put_text(text, body_starts[~legal], no_board)
    if not legal.all():
        body_starts, letters, tiles = body_starts[legal], letters[:, legal], tiles[:, legal]
    put_text(text, body_starts, _BLANK_BOARD)
    for letter, offset in zip(letters, 2 * cells_of(tiles), strict=True):
        text[body_starts + offset] = letter
    return text
