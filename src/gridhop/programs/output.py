"""Turn what a program has printed into text."""

from gridhop.reading.encoding import decode


def as_text(output: bytes) -> str:
    """This is the one place where a program's CRLF becomes LF."""
    return decode(output).replace("\r\n", "\n")
