"""Choose a few new tests that catch the wrong programs which the old ones have passed."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from gridhop.judging.failure import Failure


class NewTest(NamedTuple):
    input: bytes
    answer: bytes | None  # An interactive problem needs none.
    catches: Mapping[Path, Failure]
    name: str = ""
    is_saved: bool = False


def fewest(candidates: Sequence[NewTest]) -> list[NewTest]:
    """Return a small set that catches all that any of them does. Shorter inputs win a tie."""
    chosen: list[NewTest] = []
    left = _caught_by(candidates)
    while left:
        best = max(candidates, key=lambda one: (len(left & one.catches.keys()), -len(one.input)))
        chosen.append(best)
        left -= best.catches.keys()
    for test in sorted(chosen, key=lambda one: -len(one.input)):
        others = [other for other in chosen if other is not test]
        if test.catches.keys() <= _caught_by(others):
            chosen = others
    return chosen


def _caught_by(tests: Sequence[NewTest]) -> set[Path]:
    return {file for test in tests for file in test.catches}
