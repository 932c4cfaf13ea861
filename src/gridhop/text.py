"""Turn bytes into text, and undo what editors, Windows and web pages do to it."""

import codecs
from collections.abc import Iterable
from typing import NamedTuple

from gridhop.i18n import tr

BYTE_ORDER_MARKS = (
    *(codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    *(codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
)
_ENCODINGS = ["utf-8", "gbk", "cp1252", "latin-1"]  # The last takes any bytes at all.
_DIRECTION_MARKS = [0x61C, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_TYPED = {
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([0x09, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0xFE63], "-"),
    **dict.fromkeys([0x1A, 0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF], ""),
    **dict.fromkeys(_DIRECTION_MARKS, ""),
    ord("、"): ",",
    ord("。"): ".",
}


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def is_guessed(self) -> bool:
        return not self.encoding.startswith("utf")


def decoded(data: bytes) -> Decoded:
    if data.isascii():
        return Decoded(data.decode(), "utf-8")
    if data in BYTE_ORDER_MARKS:  # This is an empty file, which the library takes for a failure.
        return Decoded("", "utf-8")
    from bs4.dammit import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=_ENCODINGS)
    return Decoded(str(found.unicode_markup), str(found.original_encoding))


def decode(data: bytes) -> str:
    return decoded(data).text


def decode_file(data: bytes) -> str:
    """A whole file, however it was saved, with LF line ends."""
    return decode(data).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def without_crlf(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data  # One byte is found far sooner.


def as_typed(text: str) -> str:
    """ASCII for full-width forms, odd blanks and dashes; nothing for invisible marks or Ctrl-Z."""
    return text if text.isascii() and text.isprintable() else text.translate(_TYPED)


def not_text() -> str:
    return tr(
        "found a NUL byte, so this is not text, or is UTF-16 with no byte-order mark; "
        "save it as UTF-8"
    )


def packaged_text(package: str | None, name: str) -> str:
    """Return a file that is installed with gridhop."""
    from importlib.resources import files

    return files(package or "gridhop").joinpath(*name.split("/")).read_text("utf-8")


def agreeing(first: Iterable[object], second: Iterable[object]) -> int:
    """Count the items that the two share before they differ or one ends."""
    return [*(a == b for a, b in zip(first, second, strict=False)), False].index(False)
