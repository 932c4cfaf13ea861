"""Compare two outputs as a judge would."""

import re
from decimal import Decimal
from itertools import zip_longest
from typing import Literal

from gridhop.i18n import tr
from gridhop.judging.judge import Checked
from gridhop.programs.failure import Difference, Failure, Place
from gridhop.programs.verdicts import agreeing, difference_at, verdict_of_difference

Mode = Literal["lines", "words", "exact"]

_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?")
_PIECES = {"lines": r"\S+|\s", "exact": r"\S+|\s", "words": r"\S+"}


def compare_texts(
    mode: Mode, tolerance: float | None, input: str, expected: str, actual: str
) -> Checked:
    if not (found := difference(expected, actual, mode, tolerance)):
        is_forgiven = mode == "lines" and expected != actual
        return Checked(blanks_differ=is_forgiven and trimmed(expected) == trimmed(actual))
    note = difference_at(*found.actual) if actual else tr("It printed nothing.")
    verdict = verdict_of_difference(expected, actual)
    return Checked(Failure(verdict, input, expected, actual, [note], found))


def difference(
    expected: str, actual: str, mode: Mode, tolerance: float | None
) -> Difference | None:
    """Return where the two first differ, if they do."""
    if expected == actual:
        return None
    if mode == "lines":
        expected, actual = trimmed(expected), trimmed(actual)
    if expected == actual or (mode == "words" and expected.split() == actual.split()):
        return None
    pieces = (re.finditer(_PIECES[mode], text) for text in (expected, actual))
    for wanted, got in zip_longest(*pieces):
        if not (wanted and got and _agree(wanted[0], got[0], tolerance)):
            alike = agreeing(wanted[0], got[0]) if wanted and got else 0
            return Difference(_place(expected, wanted, alike), _place(actual, got, alike))
    return None


def trimmed(text: str) -> str:
    """Remove blanks at the ends of lines, and empty lines at the end."""
    return "\n".join([line.rstrip(" \t\r") for line in text.split("\n")]).rstrip("\n")


def _agree(wanted: str, got: str, tolerance: float | None) -> bool:
    if wanted == got:
        return True
    if tolerance is None or not (_NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(got)):
        return False
    right = Decimal(wanted)  # Not floats, which cannot tell large integers apart.
    return abs(Decimal(got) - right) <= Decimal(str(tolerance)) * max(abs(right), Decimal(1))


def _place(text: str, piece: re.Match[str] | None, skip: int) -> Place:
    at = piece.start() + skip if piece else len(text)
    return Place(text.count("\n", 0, at), at - text.rfind("\n", 0, at) - 1)
