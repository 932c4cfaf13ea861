"""Pieces of messages."""


def quote(text: str) -> str:
    """A piece of the user's text, short and safe to print."""
    return repr(text[:30]) + "..." * (len(text) > 30)


def printable(text: str) -> str:
    """The text with its control characters spelt out, which a terminal would obey or XML refuse."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
