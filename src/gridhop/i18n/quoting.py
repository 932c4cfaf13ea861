"""The user's text, made safe to put in a message."""

from collections.abc import Iterable


def quote(text: str) -> str:
    """A piece of the user's text, short and safe to print."""
    return repr(text) if len(text) <= 30 else f"{text[:30]!r}..."


def printable(text: str) -> str:
    """The text with its control characters spelt out, which a terminal would obey or XML refuse."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def quoted(sentence: str, lines: Iterable[str]) -> str:
    """Make a note of one sentence, and then lines that a report shows as they are."""
    return "\n    ".join([sentence, *(line[:200] for line in lines)])
