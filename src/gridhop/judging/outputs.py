"""Compare two outputs as a judge would."""

import decimal
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import zip_longest

from gridhop.i18n import N_, tr
from gridhop.judging.failure import Difference, Failure, Place
from gridhop.judging.judge import Checked
from gridhop.judging.verdicts import difference_at, verdict_of_difference
from gridhop.problems.problem import Mode, Tolerance
from gridhop.text import agreeing, decode

_NUMBER = re.compile(rb"[+-]?(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?\d{1,3})?")
_WORD, _WORD_OR_BLANK = re.compile(rb"\S+"), re.compile(rb"\S+|\s")
_BLANK_LINE_ENDS = b" \n", b"\t\n", b"\r\n"
_PLAIN_FRACTION = re.compile(rb"-?\d+\.\d+")
_BLOCK_BYTES = 1 << 12
# Floats cannot tell large integers apart, and the usual context overflows at a million digits.
_ANY_SIZE = decimal.Context(Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)

_ONLY_CASE = N_("Only the case differs. If the judge allows that, add --ignore-case.")
_ONLY_ENCODING = N_("The text is the same, but its encoding differs, as UTF-8 does from GBK.")


@dataclass(frozen=True)
class TextCheck:
    mode: Mode = "lines"
    tolerance: Tolerance | None = None
    ignores_case: bool = False
    # With this, only a number with a decimal point may differ, and it may have been rounded too.
    is_for_reals_only: bool = False

    def __call__(self, input: bytes, expected: bytes, actual: bytes) -> Checked:
        if expected == actual:
            return Checked()
        # The same words may be in GBK on one side, and in UTF-8 on the other.
        wanted, got = _in_utf_8(expected), _in_utf_8(actual)
        if self.mode == "exact" and not self.tolerance and wanted == got:
            return Checked(Failure("WA", input, expected, actual, [tr(_ONLY_ENCODING)]))
        if not (found := self.difference(wanted, got)):
            return Checked(blanks_differ=self.mode == "lines" and _only_ends_differ(wanted, got))
        notes = [difference_at(*found.actual) if actual else tr("It printed nothing.")]
        start = _start_of_first_other_line(wanted, got)
        wanted, got = wanted[start:], got[start:]
        if not replace(self, ignores_case=True).difference(wanted, got):
            notes.append(tr(_ONLY_CASE))
        verdict = verdict_of_difference(wanted, got)
        return Checked(Failure(verdict, input, expected, actual, notes, found))

    def difference(self, expected: bytes, actual: bytes) -> Difference | None:
        """Return where the two first differ, if they do."""
        start = _start_of_first_other_line(expected, actual)
        if not (found := self._difference(expected[start:], actual[start:])):
            return None
        lines_before = expected.count(b"\n", 0, start)
        return Difference(*(place._replace(line=lines_before + place.line) for place in found))

    def _difference(self, expected: bytes, actual: bytes) -> Difference | None:
        if self.ignores_case:
            expected, actual = expected.lower(), actual.lower()
        expected, actual = _as_compared(expected, self.mode), _as_compared(actual, self.mode)
        if expected == actual:
            return None
        start = _start_of_first_other_line(expected, actual)
        piece = _WORD if self.mode == "words" else _WORD_OR_BLANK
        if self.mode == "words" and expected[start:].split() == actual[start:].split():
            return None
        pairs = zip_longest(piece.finditer(expected, start), piece.finditer(actual, start))
        for wanted, got in pairs:
            if not (wanted and got and self._agree(wanted[0], got[0])):
                alike = agreeing(wanted[0], got[0]) if wanted and got else 0
                return Difference(_place(expected, wanted, alike), _place(actual, got, alike))
        return None

    def _agree(self, wanted: bytes, got: bytes) -> bool:
        if wanted == got:
            return True
        if self.tolerance is None or not (_NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(got)):
            return False
        if self.is_for_reals_only and not (b"." in wanted or _PLAIN_FRACTION.fullmatch(got)):
            return False
        with decimal.localcontext(_ANY_SIZE):
            absolute, relative = (Decimal(str(size)) for size in self.tolerance)
            right = Decimal(wanted.decode())
            error = abs(Decimal(got.decode()) - right)
            if self.is_for_reals_only and b"." in wanted:
                half_of_the_last_digit = Decimal(5).scaleb(int(right.as_tuple().exponent) - 1)
                absolute = max(absolute, half_of_the_last_digit)
            return error <= max(absolute, relative * abs(right))


def _in_utf_8(output: bytes) -> bytes:
    return output if output.isascii() else decode(output).encode()


def _only_ends_differ(expected: bytes, actual: bytes) -> bool:
    return expected != actual and _trimmed(expected) == _trimmed(actual)


def _as_compared(output: bytes, mode: Mode) -> bytes:
    match mode:
        case "lines":
            return _trimmed(output)
        case "exact lines":
            return output.removesuffix(b"\n")
        case "exact lines, then empty ones":
            return output.rstrip(b"\n")
        case "exact lines, then blanks":
            last_word_end = len(output.rstrip())
            return output[:last_word_end] + output[last_word_end:].partition(b"\n")[0]
        case "words by line":
            return b"\n".join([b" ".join(line.split()) for line in output.rstrip().split(b"\n")])
    return output


def _trimmed(output: bytes) -> bytes:
    """Remove blanks at the ends of lines, and empty lines at the end."""
    if any(end in output for end in _BLANK_LINE_ENDS):
        output = b"\n".join([line.rstrip(b" \t\r") for line in output.split(b"\n")])
    return output.rstrip(b" \t\r\n")


def _start_of_first_other_line(expected: bytes, actual: bytes) -> int:
    """Return a place before which the two are the same. Whole blocks are quick to compare."""
    at, end = 0, min(len(expected), len(actual))
    while at + _BLOCK_BYTES <= end and actual.startswith(expected[at : at + _BLOCK_BYTES], at):
        at += _BLOCK_BYTES
    while at and not expected[at - _BLOCK_BYTES : at].strip():  # Empty lines may be the last ones.
        at -= _BLOCK_BYTES
    block = expected[max(at - _BLOCK_BYTES, 0) : at]
    return expected.rfind(b"\n", 0, at - len(block) + len(block.rstrip())) + 1


def _place(output: bytes, piece: re.Match[bytes] | None, skip: int) -> Place:
    at = piece.start() + skip if piece else len(output)
    before_in_line = output[output.rfind(b"\n", 0, at) + 1 : at]
    return Place(output.count(b"\n", 0, at), len(before_in_line.decode(errors="ignore")))
