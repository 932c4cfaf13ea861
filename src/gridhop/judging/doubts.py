"""Differences that may be no mistake, where nothing says how the judge would take them."""

import re
from dataclasses import replace

from gridhop.i18n import N_, tr
from gridhop.judging.judge import Checked, OutputCheck
from gridhop.judging.judgement import Undecided
from gridhop.judging.outputs import TextCheck
from gridhop.problems.problem import Tolerance

_WHAT_TO_ADD = {
    "only rounding differs": N_(
        "the outputs differ only in how real numbers are written or rounded, so gridhop cannot "
        "tell; add --tolerance 1e-6 if the judge allows an error, or --compare lines if it does not"
    ),
    "several answers are right": N_(
        "the statement allows several answers, so gridhop cannot tell whether a different output "
        "is wrong; it found no crash and no exceeded limit. Add --checker FILE, with a program "
        "that is given the files of the input, the output and the answer, and exits with 0 to "
        "accept the output or with 1 to reject it"
    ),
}
_ROUNDING = Tolerance(1e-6, 1e-6)
_FRACTION = re.compile(rb"(?<!\S)[+-]?\d*\.(\d*)(?:[eE][+-]?\d+)?(?!\S)")
_FIXED_DECIMALS = range(1, 6)  # With more, a problem nearly always allows an error.
_WHOLE_ANSWERS = 100


def what_to_add(undecided: Undecided) -> str:
    return tr(_WHAT_TO_ADD[undecided.doubt])


class AnswerDecimals:
    """Learns whether the right answers all have the same few decimals, or none at all."""

    def __init__(self) -> None:
        self._counts: set[int] = set()
        self._answers: set[int] = set()  # These are the hashes of two different ones at most.
        self._seen = 0

    def note(self, answer: bytes) -> None:
        self._seen += 1
        if len(self._counts) > 1 or b"." not in answer:
            return
        if counts := {len(found[1]) for found in _FRACTION.finditer(answer)}:
            self._counts |= counts
            if len(self._answers) < 2:
                self._answers.add(hash(answer.strip()))

    @property
    def are_fixed(self) -> bool:
        is_one_count = len(self._counts) == 1 and min(self._counts) in _FIXED_DECIMALS
        return not self._counts or (is_one_count and len(self._answers) > 1)

    @property
    def are_surely_whole(self) -> bool:
        """`cout` prints the double 1.0 as 1, so a few whole answers prove nothing."""
        return not self._counts and self._seen >= _WHOLE_ANSWERS


def doubting_rounding(check: TextCheck, decimals: AnswerDecimals) -> OutputCheck:
    """`decimals` is told of each right answer that the check sees."""
    lenient = replace(check, tolerance=_ROUNDING, is_for_reals_only=True)

    def doubting(input: bytes, expected: bytes, actual: bytes) -> Checked:
        decimals.note(expected)
        checked = check(input, expected, actual)
        if not checked.failure or decimals.are_surely_whole:
            return checked
        beyond_rounding = lenient(input, expected, actual)
        if beyond_rounding.failure:
            return beyond_rounding
        return checked._replace(doubt="only rounding differs")

    return doubting


def doubting_every_difference(check: TextCheck) -> OutputCheck:
    def doubting(input: bytes, expected: bytes, actual: bytes) -> Checked:
        checked = check(input, expected, actual)
        return checked._replace(doubt="several answers are right") if checked.failure else checked

    return doubting
