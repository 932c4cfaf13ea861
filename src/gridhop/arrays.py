"""Read and write text at many offsets at once, for the batch paths."""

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
