"""Read what a program under test has printed, forgiving its wording."""

import re

from gridhop.flea.format import LANDS, NEVER, text
from gridhop.flea.rules import Landing
from gridhop.suite import Garbled, Said, resembles

_START = r"After|The flea c"
_SENTENCE = re.compile(rf"\s*\S(?:(?!{_START}).)*\n?(?:\s+\Z)?")
_NUMBER = re.compile(r"-?[0-9]{1,30}")
_WORDING = frozenset(["wording"])


def read_output(output: str) -> list[Said]:
    return [_read(sentence) for sentence in _SENTENCE.findall(output.rstrip() and output)]


def _read(sentence: str) -> Said:
    numbers, words = _NUMBER.findall(sentence), _NUMBER.sub("{}", sentence)
    if len(numbers) == 3 and resembles(words, LANDS):
        landing = Landing(*map(int, numbers))
    elif not numbers and resembles(words, NEVER):
        landing = None
    else:
        return Said(Garbled(sentence))
    return Said(landing) if sentence == text(0, landing) else Said(landing, _WORDING)
