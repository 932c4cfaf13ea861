"""Turn what a program has printed into text."""

from gridhop.text import decode


class _Recoded(str):
    """Text that was not printed as UTF-8. It keeps its bytes, for an exact comparison."""

    data: bytes


def as_text(output: bytes) -> str:
    """This is the one place where a program's CRLF becomes LF."""
    output = output.replace(b"\r\n", b"\n")
    text = decode(output)
    if text.isascii() or text.encode() == output:
        return text
    recoded = _Recoded(text)
    recoded.data = output
    return recoded


def bytes_of(text: str) -> bytes:
    return text.data if isinstance(text, _Recoded) else text.encode()
