"""A test, and the few things that are put right when it is read."""

from dataclasses import dataclass
from typing import NamedTuple

from gridhop.problems.files import File
from gridhop.text import BYTE_ORDER_MARKS, decode, decoded, without_crlf

_MOST_PASTED_BYTES = 1 << 20


@dataclass(frozen=True, eq=False)
class Test:
    name: str  # This is short, for a table.
    input: File
    answer: File | None = None
    reference_seconds: float | None = None  # The answer is the reference's, if there are any.


class Contents(NamedTuple):
    input: bytes
    answer: bytes | None = None


def as_saved(test: Test) -> Contents:
    return Contents(_plain(test.input), _plain(test.answer) if test.answer else None)


def as_meant(saved: Contents) -> Contents:
    """Give a pasted sample the plain blanks and the last line ends that it lost.

    An answer that has its own line end may be right only for the input as it is.
    """
    input = _with_plain_blanks(saved.input)
    if saved.answer is None:
        return Contents(_ended(input))
    answer = _with_plain_blanks(saved.answer)
    if answer == _ended(answer):
        return Contents(input, answer)
    return Contents(_ended(input), _ended(answer))


def _plain(file: File) -> bytes:
    data = file.read(-1)
    if data.startswith(BYTE_ORDER_MARKS):
        data = decode(data).encode()
    return without_crlf(data)


def _with_plain_blanks(data: bytes) -> bytes:
    if len(data) > _MOST_PASTED_BYTES or b"\xa0" not in data:
        return data
    text, encoding = decoded(data)
    return text.replace("\xa0", " ").encode(encoding) if "\xa0" in text else data


def _ended(data: bytes) -> bytes:
    return data if data.endswith(b"\n") or not data else data + b"\n"
