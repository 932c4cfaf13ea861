"""Compare two outputs as a judge would."""

import decimal
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import zip_longest
from typing import Literal

from gridhop.i18n import tr
from gridhop.judging.judge import Checked
from gridhop.programs.failure import Difference, Failure, Place
from gridhop.programs.output import bytes_of
from gridhop.programs.verdicts import agreeing, difference_at, verdict_of_difference

Mode = Literal["lines", "words", "exact"]

_NUMBER = re.compile(r"[+-]?(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?\d{1,3})?")
_PIECES = {"lines": r"\S+|\s", "exact": r"\S+|\s", "words": r"\S+"}
# Floats cannot tell large integers apart, and the usual context overflows at a million digits.
_ANY_SIZE = decimal.Context(Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)


@dataclass(frozen=True)
class TextCheck:
    mode: Mode = "lines"
    tolerance: float | None = None
    ignores_case: bool = False

    def __call__(self, input: str, expected: str, actual: str) -> Checked:
        if found := self.difference(expected, actual):
            notes = [difference_at(*found.actual) if actual else tr("It printed nothing.")]
            if not replace(self, ignores_case=True).difference(expected, actual):
                notes.append(
                    tr("Only the case differs. If the judge allows that, add --ignore-case.")
                )
            verdict = verdict_of_difference(expected, actual)
            return Checked(Failure(verdict, input, expected, actual, notes, found))
        if self.mode == "exact" and expected == actual and bytes_of(expected) != bytes_of(actual):
            note = tr("The text is the same, but its encoding differs, as UTF-8 does from GBK.")
            return Checked(Failure("WA", input, expected, actual, [note]))
        is_forgiven = self.mode == "lines" and expected != actual
        return Checked(blanks_differ=is_forgiven and _trimmed(expected) == _trimmed(actual))

    def difference(self, expected: str, actual: str) -> Difference | None:
        """Return where the two first differ, if they do."""
        if expected == actual:
            return None
        if self.ignores_case:
            expected, actual = expected.lower(), actual.lower()
        if self.mode == "lines":
            expected, actual = _trimmed(expected), _trimmed(actual)
        if expected == actual or (self.mode == "words" and expected.split() == actual.split()):
            return None
        pieces = (re.finditer(_PIECES[self.mode], text) for text in (expected, actual))
        for wanted, got in zip_longest(*pieces):
            if not (wanted and got and self._agree(wanted[0], got[0])):
                alike = agreeing(wanted[0], got[0]) if wanted and got else 0
                return Difference(_place(expected, wanted, alike), _place(actual, got, alike))
        return None

    def _agree(self, wanted: str, got: str) -> bool:
        if wanted == got:
            return True
        if self.tolerance is None or not (_NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(got)):
            return False
        with decimal.localcontext(_ANY_SIZE):
            error, size = abs(Decimal(got) - Decimal(wanted)), max(abs(Decimal(wanted)), Decimal(1))
            return error <= Decimal(str(self.tolerance)) * size


def _trimmed(text: str) -> str:
    """Remove blanks at the ends of lines, and empty lines at the end."""
    return "\n".join([line.rstrip(" \t\r") for line in text.split("\n")]).rstrip("\n")


def _place(text: str, piece: re.Match[str] | None, skip: int) -> Place:
    at = piece.start() + skip if piece else len(text)
    return Place(text.count("\n", 0, at), at - text.rfind("\n", 0, at) - 1)
