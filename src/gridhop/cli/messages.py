"""Errors and warnings, in the form `PLACE: error: what was found; what to do`."""

import sys
from contextlib import suppress

from gridhop.phrases import printable


class Refusal(Exception):
    """Bad input or usage, which ends the command with exit 2."""

    def __init__(self, message: str, place: str = "gridhop") -> None:
        super().__init__(message)
        self.place = place


def say(place: str, level: str, message: str) -> None:
    with suppress(OSError):  # There is nowhere left to report that.
        print(printable(f"{place}: {level}: {message}"), file=sys.stderr, flush=True)
