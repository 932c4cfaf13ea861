"""Find the limits that hold for all the data, among the hints at the end of a Luogu statement."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from gridhop.formats.statement.notation import Text
from gridhop.prose import phrases
from gridhop.prose.limits import COMPARES
from gridhop.prose.sentences import HAN, sentences_in

_Scope = Literal["unsaid", "all", "some", "sample"]
_HEADING = re.compile(r"#+ ?.*|【[^】]{1,16}】:?|[^,<>=|]{1,12}:?")
_STARTS_AS_A_LIMIT = re.compile(rf"(?:数据)?保证|[^{HAN}]*[<>]")
_NEXT_SCOPE = re.compile(r"[;,] ?(?=对于)")


def limits_among(hints: Sequence[Text]) -> Iterator[Text]:
    scope: _Scope = "unsaid"
    last_line = 0
    for line, sentence in sentences_in(hints):
        for text in _NEXT_SCOPE.split(re.sub(r"^【[^】]*】:?(?=.)", "", sentence)):
            if found := phrases.FOR_ALL_DATA.search(text[:40]):
                scope, text = "all", text[found.end() :]
            elif phrases.FOR_SOME_DATA.search(text):
                scope = "some"
            elif _HEADING.fullmatch(text) and (heading := _scope_of(text)):
                scope, text = heading, ""
            elif phrases.OF_A_SAMPLE.search(text):
                scope = "sample"
            elif scope in ("some", "sample") and line != last_line and _is_a_promise(text):
                scope = "unsaid"
            if text and _is_a_limit(text, scope, is_in_its_line=line == last_line or bool(found)):
                yield Text(line, text)
            last_line = line


def limits_for_all_data(lines: Sequence[Text]) -> Iterator[Text]:
    """These may also stand at the end of the story, or of the output's description."""
    for line, text in sentences_in(lines):
        found = phrases.FOR_ALL_DATA.match(text)
        if found and not found[0].isascii() and COMPARES.search(text):
            yield Text(line, text[found.end() :])


def _scope_of(heading: str) -> _Scope | None:
    if phrases.OF_A_SAMPLE.search(heading):
        return "sample"
    if phrases.OF_LIMITS.search(heading):
        return "all"
    return "unsaid" if re.match("[#【]|说明|提示", heading) else None


def _is_a_promise(text: str) -> bool:
    return bool(re.match("(?:输入|测试)?(?:数据)?保证", text))


def _is_a_limit(text: str, scope: _Scope, *, is_in_its_line: bool) -> bool:
    is_an_aside = phrases.ASIDE.search(text) and not re.search("[<>]|保证", text)
    if scope in ("some", "sample") or is_an_aside:
        return False
    if scope == "all":
        return bool(
            COMPARES.search(text)
            or phrases.PROMISES.search(text)
            or (is_in_its_line and not text.endswith(":"))
        )
    speaks_of_the_data = phrases.OF_THE_DATA.search(text) and phrases.PROMISES.search(text)
    return bool(_STARTS_AS_A_LIMIT.match(text) or speaks_of_the_data)
