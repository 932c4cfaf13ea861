"""Read what a program under test has printed, forgiving its wording."""

import re
from decimal import Decimal

from gridhop.classics.check.answers import Garbled, ParsedAnswer, resembles
from gridhop.flea.rules import Landing
from gridhop.flea.solver import LANDS, NEVER, text

_START = r"After|The flea c"
_SENTENCE = re.compile(rf"\s*\S(?:(?!{_START}).)*\n?(?:\s+\Z)?")
_NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,20})?(?:[eE]\+?[0-9]{1,2})?")  # 9.0 and 1e+06 too.
_EXACT = re.compile("(0|[1-9][0-9]{0,29})".join(map(re.escape, LANDS.split("{}"))))
_WORDING = frozenset(["wording"])


def read_output(output: str) -> list[ParsedAnswer]:
    return [_read(sentence) for sentence in _SENTENCE.findall(output.rstrip() and output)]


def in_other_words(parsed: list[ParsedAnswer]) -> list[ParsedAnswer]:
    """Take any sentence with three numbers for a landing, and any with none for no escape."""

    def guess(answer: object) -> object:
        if not isinstance(answer, Garbled):
            return answer
        numbers = list(map(_whole, _NUMBER.findall(answer.text)))
        return Landing(*numbers) if len(numbers) == 3 else answer if numbers else None

    return [one._replace(answer=guess(one.answer)) for one in parsed]


def _whole(number: str) -> int:
    return int(Decimal(number))


def _read(sentence: str) -> ParsedAnswer:
    if sentence == NEVER:
        return ParsedAnswer(None)
    if exact := _EXACT.fullmatch(sentence):
        return ParsedAnswer(Landing(*map(int, exact.groups())))
    numbers, words = _NUMBER.findall(sentence), _NUMBER.sub("{}", sentence)
    if len(numbers) == 3 and resembles(words, LANDS):
        landing = Landing(*map(_whole, numbers))
    elif not numbers and resembles(words, NEVER):
        landing = None
    else:
        return ParsedAnswer(Garbled(sentence, is_stray=True))
    return ParsedAnswer(landing, frozenset() if sentence == text(0, landing) else _WORDING)
