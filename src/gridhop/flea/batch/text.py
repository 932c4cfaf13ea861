"""Answer a run of clean lines at once: each is empty, or has five numbers of up to nine digits."""

import numpy as np

from gridhop.classics.solving.arrays import (
    BLANK,
    NEWLINE,
    ZERO,
    Array,
    Filled,
    laid_out,
    leading,
    windows,
)
from gridhop.classics.solving.solver import NO_BATCH, Batch
from gridhop.flea.batch.lockstep import SIDE_LIMIT, first_jumps

_MAX_DIGITS = 9  # So that x + jumps * dx fits 63 bits.
_MARGIN = 4


def solve_block(block: memoryview, first: int | None, lands: str, never: str) -> Batch:
    """Answer the leading clean lines. With `first`, each template starts with its case's number."""
    padded = np.frombuffer(b" " * _MARGIN + block, np.uint8)
    ends, lengths, line_ends = _find_numbers(padded[_MARGIN:])
    cases = _cases(padded, ends, lengths)
    if not (count := cases.shape[1]):
        return NO_BATCH
    size = int(line_ends[count - 1]) + 1
    lines = int(np.count_nonzero(padded[: _MARGIN + size] == NEWLINE))
    return Batch(size, lines, count, lambda: _answers(first, cases, lands, never).data)


def _find_numbers(text: Array) -> tuple[Array, Array, Array]:
    """Find the end and length of each number in the leading clean lines, and each case's end."""
    ends = np.flatnonzero(text - ZERO > 9)  # Bytes below "0" wrap round, so one test finds both.
    after = text.take(ends)
    lengths = np.diff(ends.astype(np.int32), prepend=np.int32(-1)) - 1
    is_newline = after == NEWLINE
    is_blank = (after == BLANK) | (after == ord("\t"))
    is_separator = is_blank | (after == ord(",")) | (after == ord(";"))
    clean = leading((is_separator | is_newline) & (lengths <= _MAX_DIGITS))
    newlines, is_number = np.flatnonzero(is_newline[:clean]), lengths[:clean] > 0
    line_ends = ends.take(newlines)
    if is_number.all():
        numbers_so_far: Array = newlines + 1
    else:  # Some separators follow others.
        numbers = np.flatnonzero(is_number)
        ends, lengths = ends.take(numbers), lengths.take(numbers)
        numbers_so_far = np.cumsum(is_number, dtype=np.int32).take(newlines)
    on_line = np.diff(numbers_so_far, prepend=0)
    lines = leading((on_line == 5) | (on_line == 0))
    line_ends = line_ends[:lines][on_line[:lines] == 5]
    return ends[: 5 * len(line_ends)], lengths[: 5 * len(line_ends)], line_ends


def _cases(padded: Array, ends: Array, lengths: Array) -> Array:
    """The cases as five rows, up to the first case whose side is out of range."""
    quads = windows(padded, "<u4")  # Thanks to the margin, item i is the four bytes before i.
    numbers = _value(quads[ends], lengths)
    for place in range(4, lengths.max(initial=0), 4):
        longer = np.flatnonzero(lengths > place)
        numbers[longer] += _value(quads[ends[longer] - place], lengths[longer] - place) * 10**place
    cases = np.ascontiguousarray(numbers.reshape(-1, 5).T)
    count = leading((cases[0] >= 1) & (cases[0] < SIDE_LIMIT))
    return cases[:, :count]


def _value(quads: Array, lengths: Array) -> Array:
    """The number in the last `lengths` bytes of each four.

    Read little-endian, the text "abcd" is a + b 2^8 + c 2^16 + d 2^24, once each byte is cut to its
    low four bits, which turns an ASCII digit into its value. Bytes before the number become 0.

    Multiplying by 10 2^8 + 1 adds ten times each byte to the next, so bytes 1 and 3 hold 10a + b
    and 10c + d. No sum passes 255, so nothing carries. Shifted down and masked, those two are
    16-bit halves, and 100 2^16 + 1 joins them in the same way: the top half is 100 ab + cd.
    """
    unused_bits = (8 * np.maximum(4 - lengths, 0)).view(np.uint32)
    digits = quads & (np.uint32(0x0F0F0F0F) << unused_bits)
    pairs = ((digits * (10 * 2**8 + 1)) >> 8) & 0x00FF00FF
    value: Array = (pairs * (100 * 2**16 + 1)) >> 16
    return value


def _answers(first: int | None, cases: Array, lands: str, never: str) -> Array:
    jumps = first_jumps(cases)
    landed, trapped = np.flatnonzero(jumps >= 0), np.flatnonzero(jumps < 0)
    _, x, y, dx, dy = cases.take(landed, axis=1)
    k = jumps.take(landed)

    def kind(indices: Array, template: str, *numbers: Array) -> tuple[Array, Filled]:
        return indices, Filled(template, numbers if first is None else [first + indices, *numbers])

    kinds = [kind(landed, lands, k, x + k * dx, y + k * dy), kind(trapped, never)]
    return laid_out(len(jumps), kinds)[0]
