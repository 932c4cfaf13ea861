"""What a problem's `read_output` makes of a program's output."""

from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple


class Garbled(NamedTuple):
    """Output that is no answer."""

    text: str
    is_stray: bool = False  # Nothing shows that it was meant for one.


class ParsedAnswer(NamedTuple):
    """This holds what one printed answer means, and the ids of its layout mistakes."""

    answer: object
    layout: frozenset[str] = frozenset()


def is_stray(answer: object) -> bool:
    return isinstance(answer, Garbled) and answer.is_stray


@lru_cache(maxsize=1024)
def resembles(words: str, sentence: str) -> bool:
    """Are a program's words this sentence, give or take a typo?"""
    return SequenceMatcher(None, words.strip().lower()[:200], sentence.lower()).ratio() > 0.7
