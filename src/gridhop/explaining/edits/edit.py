"""One small edit, and the changes that are worth trying in any language."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from enum import IntEnum
from typing import NamedTuple

from gridhop.programs.files.solution_runner import SolutionRunner
from gridhop.programs.source.variant import Unbuilt

CHOICE = "gridhop-edit"  # In a run's folder, this file holds the number of the edit that is on.

COMPARISONS = {
    "<": ["<=", ">"],
    "<=": ["<", ">=", "=="],
    ">": [">=", "<"],
    ">=": [">", "<=", "=="],
    "==": ["!=", "<=", ">="],
    "!=": ["==", "<", ">"],
}
ARITHMETIC = {"+": ["-"], "-": ["+"], "*": ["+"], "+=": ["-=", "="], "-=": ["+="]}
TWINS = {
    "min": "max",
    "max": "min",
    "first": "second",
    "second": "first",
    "front": "back",
    "back": "front",
}
TWINS |= {"lower_bound": "upper_bound", "upper_bound": "lower_bound"}
TWINS |= {"bisect_left": "bisect_right", "bisect_right": "bisect_left", "bisect": "bisect_left"}


class Kind(IntEnum):
    """If several edits pass, the first kind is shown, since it is the likeliest to be meant."""

    STRAY_PRINT = 0
    WORDS = 1
    COMPARISON = 2
    CONSTANT = 3
    CALL = 4
    OPERATOR = 5
    OFF_BY_ONE = 6
    VARIABLE = 7


class SmallEdit(NamedTuple):
    kind: Kind
    start: int  # These count bytes of UTF-8.
    end: int
    text: str

    def applied_to(self, source: str) -> str:
        data = source.encode()
        return (data[: self.start] + self.text.encode() + data[self.end :]).decode()


class Switched(NamedTuple):
    """One build, which has each of these edits behind a switch."""

    runner: SolutionRunner | Unbuilt
    edits: Sequence[SmallEdit]


def near_constants(number: int) -> Iterator[int]:
    yield number + 1
    if number:
        yield number - 1
    if number >= 10:  # A digit may have been lost, or a bound may be too tight.
        yield from (number * 10, number * 2)
    if number >= 100 and number % 10 == 0:
        yield number // 10


def respelt(words: str, expected: str) -> list[str]:
    """Return what the right output has that is nearly these words."""
    lines = [line.strip() for line in expected.splitlines()[:50]]
    known = dict.fromkeys([*lines, *(word for line in lines for word in line.split()[:50])])
    known_words = {
        one.lower(): one for one in known if any(map(str.isalpha, one)) and one.isprintable()
    }
    close = get_close_matches(words.lower(), known_words, 2, 0.6)
    return [
        known_words[one]
        for one in close
        if known_words[one] != words and not set(known_words[one]) & set("\\\"'")
    ]
