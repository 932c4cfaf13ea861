"""Messages, in the form `PLACE: error: what was found; what to do`, and the console for results."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Literal

from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import printable
from gridhop.system.own import is_closed_pipe

if TYPE_CHECKING:
    from rich.console import Console

_LEVELS = {
    "error": N_("{place}: error: {message}"),
    "warning": N_("{place}: warning: {message}"),
    "note": N_("{place}: note: {message}"),
}


class Refusal(Exception):
    """Bad input or usage, which ends the command with exit 2."""

    def __init__(self, message: str, place: str = "gridhop") -> None:
        super().__init__(message)
        self.place = place


told: list[str] = []  # These are the command's warnings so far, for its JSON.


def say(place: str, level: Literal["error", "warning", "note"], message: str) -> None:
    line = printable(tr(_LEVELS[level], place=place, message=message))
    if level == "warning":
        told.append(f"{place}: {message}")
    with suppress(OSError):  # There is nowhere left to report that.
        print(line, file=sys.stderr, flush=True)


@contextmanager
def ignoring_closed_pipe() -> Iterator[None]:
    """Print a result whose exit code must stand, even if nobody reads it to the end.

    Keep other work out of the block: on Windows, many other errors look like a closed pipe.
    """
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise


@contextmanager
def refusal_as_json(is_wanted: bool, record_of: Callable[[str], object]) -> Iterator[None]:
    """A program that asked for JSON gets an object, even if the command cannot give a verdict."""
    import json

    try:
        yield
    except (Refusal, OSError) as error:
        words = str(error)
        if isinstance(error, OSError) and error.filename:
            words = f"{error.filename}: {error.strerror}"
        if is_wanted:
            print_result(json.dumps(record_of(words)))
        raise


def print_result(text: str) -> None:
    with ignoring_closed_pipe():
        print(text)


def console(*, stderr: bool = False) -> "Console":
    """Make a Rich console that prints strings as they are, and never reads them as markup."""
    from rich.console import Console

    class PlainConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich itself would exit with code 1.

    return PlainConsole(stderr=stderr, markup=False, highlight=False, emoji=False)
