"""Undo what editors, Windows and web pages do to text."""

import codecs
from collections.abc import Iterator

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # First, because it begins with the UTF-16 mark.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_TYPED = {
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([0x09, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0xFE63], "-"),
    **dict.fromkeys([0x1A, 0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF], ""),
    ord("、"): ",",
    ord("。"): ".",
}


def is_undecided(head: bytes) -> bool:
    """Could more bytes change what `wide_encoding` says?"""
    return len(head) < 2 or (len(head) < 4 and any(mark.startswith(head) for mark in _MARKS))


def wide_encoding(head: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec of a file that starts with `head`, if it is one of those."""
    for mark, codec in _MARKS.items():
        if head.startswith(mark):
            return codec
    if len(head) >= 2 and head[:2].count(0) == 1:
        return "utf-16-le" if head[0] else "utf-16-be"
    return None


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


def with_lf(chunks: Iterator[bytes], *, keep_lone_cr: bool) -> Iterator[bytes]:
    """The same stream with LF for CRLF and CR, even where a CRLF is split between chunks."""
    after_cr = False
    for chunk in chunks:
        if chunk and keep_lone_cr:
            chunk, after_cr = b"\r" * after_cr + chunk.removesuffix(b"\r"), chunk.endswith(b"\r")
        elif chunk:
            # A CR ends its line at once, so that its case is answered without another read.
            chunk, after_cr = chunk.removeprefix(b"\n" * after_cr), chunk.endswith(b"\r")
        if b"\r" in chunk:
            chunk = chunk.replace(b"\r\n", b"\n")
            if not keep_lone_cr:
                chunk = chunk.replace(b"\r", b"\n")
        yield chunk


def as_typed(text: str) -> str:
    """ASCII for full-width forms, odd blanks and dashes; nothing for invisible marks or Ctrl-Z."""
    return text if text.isascii() and text.isprintable() else text.translate(_TYPED)
