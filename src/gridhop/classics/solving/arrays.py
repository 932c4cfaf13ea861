"""Read and write text at many offsets at once, for the batch paths."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
NEWLINE, BLANK, ZERO = b"\n 0"

_QUADS = (np.indices((10,) * 4, np.uint8).reshape(4, -1).T + ZERO).copy().view("V4").ravel()


def leading(good: Array) -> int:
    """How many items come before the first false one."""
    return len(good) if good.all() else int(good.argmin())


def windows(text: Array, dtype: str) -> Array:
    """A view whose item i starts at byte i of `text`, so that its items overlap."""
    return np.ndarray((len(text) - np.dtype(dtype).itemsize + 1,), dtype, text, strides=(1,))


def rows_at(text: Array, starts: Array, width: int) -> Array:
    """The `width` bytes from each start, a row each."""
    return windows(text, f"V{width}")[starts].view(np.uint8).reshape(-1, width)


def put_text(text: Array, starts: Array, piece: str) -> None:
    if len(starts):
        windows(text, f"V{len(piece)}")[starts] = np.void(piece.encode())


def digit_counts(numbers: Array) -> Array:
    counts = np.ones(len(numbers), np.uint8)
    for power in range(1, len(str(numbers.max(initial=0)))):
        counts += numbers >= 10**power
    return counts


def put_numbers(text: Array, ends: Array, numbers: Array) -> None:
    """Write each number to end at its offset. Up to three bytes before it become zeros."""
    while len(numbers):
        ends = ends - 4
        high = numbers // 10_000
        windows(text, "V4")[ends] = _QUADS.take(numbers - high * 10_000)
        longer = np.flatnonzero(high > 0)
        ends, numbers = ends[longer], high[longer]


class Filled:
    """A template whose `{}` are filled from arrays of numbers, once for each of their items."""

    def __init__(self, template: str, numbers: Sequence[Array]) -> None:
        self._words, self._numbers = template.split("{}"), numbers
        pairs = zip(self._words, numbers, strict=False)
        self._widths = [len(word) + digit_counts(number) for word, number in pairs]
        self.sizes: Any = sum(self._widths, np.intp(len(self._words[-1])))

    def put(self, text: Array, starts: Array) -> None:
        """Write a copy at each start. The first word must have at least three characters."""
        marks = [starts]  # Where each word starts.
        for width in self._widths:
            marks.append(marks[-1] + width)
        # Right to left, and the words last, so that what a number spills is overwritten.
        for number, ends in zip(self._numbers[::-1], marks[::-1], strict=False):
            put_numbers(text, ends, number)
        for word, mark in zip(self._words, marks, strict=True):
            put_text(text, mark, word)


def laid_out(count: int, kinds: Sequence[tuple[Array, Filled]]) -> tuple[Array, Array]:
    """The text of so many answers, given the indices that each kind has; and where each ends."""
    sizes = np.empty(count, np.intp)
    for indices, filled in kinds:
        sizes[indices] = filled.sizes
    ends = np.cumsum(sizes)
    text, starts = np.empty(ends[-1], np.uint8), ends - sizes
    for indices, filled in kinds:
        filled.put(text, starts.take(indices))
    return text, ends
