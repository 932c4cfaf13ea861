"""Put the line ends of a stream right, without waiting for more of it than is needed."""

from collections.abc import Iterator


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
