"""What can be wrong with a format, or with an input that should fit it."""

from collections.abc import Iterator
from contextlib import contextmanager

from gridhop.i18n import tr


class FormatError(Exception):
    """The format's own file has a fault, at this line. A draft shows the words after a `?`."""

    def __init__(self, message: str, line: int = 0, words: str = "") -> None:
        super().__init__(message)
        self.line, self.words = line, words


class NotUnderstood(FormatError):
    """The text is none of the forms that were tried, so another may still fit."""


class InvalidInput(Exception):
    """An input breaks the format, at this line of the input."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        error.line = error.line or line
        raise
    except RecursionError:
        raise FormatError(tr("this has too many brackets; write it more simply"), line) from None
