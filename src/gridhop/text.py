"""Undo what editors, Windows and web pages do to text."""

import codecs
import re
from collections.abc import Iterator

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # First, because it begins with the UTF-16 mark.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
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
_LONGEST_TITLE = 400
_TITLE = re.compile(rb"[^\r\n]*[\r\n]")
# A first line that may be all that is typed, and so must be answered without another byte.
_WHOLE_INPUT = re.compile(rb"[Zz]\s|(?:[^0-9\0]*+[0-9]++){5}")


def is_undecided(head: bytes) -> bool:
    """Could more bytes change what `wide_encoding` says?"""
    if len(head) < 2 or (len(head) < 4 and any(mark.startswith(head) for mark in _MARKS)):
        return True
    if wide_encoding(head) or len(head) > _LONGEST_TITLE:
        return False
    title = _TITLE.match(head)
    return title is None or (title.end() == len(head) and not _WHOLE_INPUT.match(title[0]))


def wide_encoding(head: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec of a file that starts with `head`, if it is one of those."""
    for mark, codec in _MARKS.items():
        if head.startswith(mark):
            return codec
    if len(head) >= 2 and head[:2].count(0) == 1:
        return "utf-16-le" if head[0] else "utf-16-be"
    # A title in Chinese has no NUL bytes, but the end of its line has one.
    title = _TITLE.match(head, 0, _LONGEST_TITLE)
    if title is None or _WHOLE_INPUT.match(title[0]):
        return None
    if title.end() % 2:
        return "utf-16-le" if head[title.end() : title.end() + 1] == b"\0" else None
    return "utf-16-be" if head[title.end() - 2] == 0 else None


def is_guessed(data: bytes) -> bool:
    """Does `decode` have to guess at the encoding?"""
    return not data.isascii() and decode(data).encode() != data


def decode(data: bytes) -> str:
    """Text in UTF-8, GBK or Windows-1252, whichever fits."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    # GBK would fuse a Western no-break space with the letter after it.
    if not data.replace(b"\xa0", b"").isascii():
        try:
            return data.decode("gb18030")
        except UnicodeDecodeError:
            pass
    return data.decode("cp1252", "replace")


def decode_file(data: bytes) -> str:
    """A whole file, however it was saved, with LF line ends."""
    codec = wide_encoding(data)
    text = data.decode(codec, "replace") if codec else decode(data.removeprefix(codecs.BOM_UTF8))
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def with_lf(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The same stream with LF for CRLF and for CR.

    A CR ends its line at once, so that its case is answered without another read. An LF that then
    begins the next chunk is the rest of that line end.
    """
    after_cr = False
    for chunk in chunks:
        rest = chunk.removeprefix(b"\n") if after_cr else chunk
        if chunk:
            after_cr = chunk.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest


def without_crlf(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The same stream with LF for CRLF only. A CR that ends a chunk waits for what follows it."""
    held = b""
    for chunk in chunks:
        text = held + chunk
        held = b"\r" if text.endswith(b"\r") else b""
        yield text.removesuffix(held).replace(b"\r\n", b"\n")


def as_typed(text: str) -> str:
    """ASCII for full-width forms, odd blanks and dashes; nothing for invisible marks or Ctrl-Z."""
    return text if text.isascii() and text.isprintable() else text.translate(_TYPED)
