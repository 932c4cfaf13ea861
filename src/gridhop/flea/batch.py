"""Answer a run of clean lines at once: five numbers of up to nine digits, one separator apart."""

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
    windows,
)
from gridhop.flea.lockstep import SIDE_LIMIT, first_jumps
from gridhop.problem import NO_RUN, Run

_MAX_DIGITS = 9  # So that x + jumps * dx fits 63 bits.
_BLOCK_BYTES = 1 << 19  # So that the arrays stay in the cache.
_MARGIN = 4


def solve_block(block: memoryview, lands: str, never: str) -> Run:
    size, cases = _parse(block[:_BLOCK_BYTES])
    if not size:
        return NO_RUN
    count = cases.shape[1]
    return Run(size, count, count, _print(cases, first_jumps(cases), lands, never).data)


def _parse(block: memoryview) -> tuple[int, Array]:
    """The size of the leading clean lines, and their cases as five rows."""
    padded = np.frombuffer(b" " * _MARGIN + block, np.uint8)
    text = padded[_MARGIN:]
    ends = np.flatnonzero(text - ZERO > 9)
    after = text.take(ends)
    lengths = np.diff(ends.astype(np.int32), prepend=np.int32(-1)) - 1
    fits = (after == BLANK) | (after == ord("\t")) | (after == ord(","))
    fits[4::5] = after[4::5] == NEWLINE
    count = leading(fits & (lengths >= 1) & (lengths <= _MAX_DIGITS)) // 5 * 5
    ends, lengths = ends[:count], lengths[:count]

    quads = windows(padded, "<u4")  # Thanks to the margin, item i is the four bytes before i.
    numbers = _value(quads[ends], lengths)
    for place in range(4, lengths.max(initial=0), 4):
        longer = np.flatnonzero(lengths > place)
        numbers[longer] += _value(quads[ends[longer] - place], lengths[longer] - place) * 10**place
    cases = np.ascontiguousarray(numbers.reshape(-1, 5).T)
    count = leading((cases[0] >= 1) & (cases[0] < SIDE_LIMIT))
    return (int(ends[5 * count - 1]) + 1 if count else 0), cases[:, :count]


def _value(quads: Array, lengths: Array) -> Array:
    """The number in the last `lengths` bytes of each four."""
    unused = (np.maximum(4 - lengths, 0) << 3).view(np.uint32)
    digits = quads & (np.uint32(0x0F0F0F0F) << unused)
    pairs = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF
    value: Array = pairs * (100 << 16 | 1) >> 16
    return value


def _print(cases: Array, jumps: Array, lands: str, never: str) -> Array:
    landed = np.flatnonzero(jumps >= 0)
    _, x, y, dx, dy = cases.take(landed, axis=1)
    k = jumps.take(landed)
    numbers = [k, x + k * dx, y + k * dy]
    words = lands.split("{}")
    widths = [len(word) + digit_counts(n) for word, n in zip(words, numbers, strict=False)]
    sizes = np.full(len(jumps), len(never))
    sizes[landed] = sum(widths) + len(words[-1])
    starts = np.cumsum(sizes) - sizes
    marks = [starts.take(landed)]  # Where each word starts.
    for width in widths:
        marks.append(marks[-1] + width)

    text = np.empty(starts[-1] + sizes[-1], np.uint8)
    # Right to left, and the words last, so that what a number spills is overwritten.
    for number, ends in zip(numbers[::-1], marks[::-1], strict=False):
        put_numbers(text, ends, number)
    for word, mark in zip(words, marks, strict=True):
        put_text(text, mark, word)
    put_text(text, starts[jumps < 0], never)
    return text
