"""Find the constants that a C or C++ generator prints, and let each run set them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridhop.programs.syntax import (
    Edit,
    Grammar,
    Token,
    calls,
    edited,
    line_at,
    tokens,
    without_comments,
)
from gridhop.stress.generators.constants import Constant, count_in

_DEFINITION = re.compile(
    r"(?m)^[ \t]*#[ \t]*define[ \t]+(?P<macro>\w+)[ \t]+(?P<body>\S.*)"
    r"|(?<![\w.>])(?P<name>[A-Za-z_]\w*)\s*=\s*(?P<value>[\d(][^,;{}=]*)(?=[,;])"
)
_CAST_OR_SUFFIX = re.compile(r"\((?:int|long long|ll|LL)\)|(?<=\d)[uUlL]+\b|'")
_PRINTERS = re.compile(r"f?printf|print(?:ln)?|write(?:ln)?|to_string")
_IS_CONST = re.compile(r"\bconst(?:expr)?\b[^;(){}]*$")


class _Found(NamedTuple):
    constant: Constant
    places: Sequence[tuple[int, int]]  # Each of these stands for its value.


def constants_in(text: str, grammar: Grammar) -> list[Constant]:
    return [found.constant for found in _found(text, grammar)]


def with_constants_settable(text: str, grammar: Grammar) -> str:
    edits = []
    for number, (_, places) in enumerate(_found(text, grammar)):
        for start, end in places:
            edits += [Edit(start, start, f"gridhop_constant({number}, "), Edit(end, end, ")")]
    return edited(text, edits)


def _found(text: str, grammar: Grammar) -> Iterator[_Found]:
    code, words = without_comments(text, grammar), tokens(text, grammar)
    printed = _printed(words)
    for found in _DEFINITION.finditer(code):
        name, group = (found["macro"], "body") if found["macro"] else (found["name"], "value")
        count = count_in(_CAST_OR_SUFFIX.sub("", found[group]))
        if not (count and name in printed and _is_set_only_there(name, code, found)):
            continue
        constant = Constant(name, line_at(text, found.start(group)), count)
        if not (found["macro"] or _IS_CONST.search(code[: found.start()])):
            yield _Found(constant, [found.span(group)])
        elif not _sizes_an_array_that_is_used_whole(name, code):
            yield _Found(constant, list(_uses(name, words, code, after=found.end())))


def _printed(words: Sequence[Token]) -> set[str]:
    """Return the names that are printed as they are, and not those that a value is made from."""
    triples = zip(words, words[1:], words[2:], words[3:], strict=False)
    streamed = {
        name.text
        for one, two, name, end in triples
        if one.text + two.text == "<<" and end.text in "<;,"
    }
    arguments = (
        one for call in calls(words) if _PRINTERS.fullmatch(call.name) for one in call.arguments
    )
    return streamed | {words[one[0]].text for one in arguments if len(one) == 1}


def _is_set_only_there(name: str, code: str, definition: re.Match[str]) -> bool:
    """`while (t--)` only counts it down."""
    rest = code[: definition.start()] + code[definition.end() :]
    word = rf"(?<![\w.>]){name}\b"
    return not re.search(
        rf"{word}\s*(?:[-+*/%^|&]?=(?!=)|\+\+)|(?:\+\+|>>|[(,]\s*&)\s*{name}\b", rest
    )


def _sizes_an_array_that_is_used_whole(name: str, code: str) -> bool:
    arrays = re.findall(rf"(\w+)\s*\[[^\]]*\b{name}\b", code)
    is_whole = (re.search(rf":\s*{one}\s*\)|\b(?:end|size)\s*\(\s*{one}\b", code) for one in arrays)
    return any(is_whole) or bool(re.search(rf"\b(?:array|bitset)\s*<[^;]*\b{name}\b", code))


def _uses(name: str, words: Sequence[Token], code: str, after: int) -> Iterator[tuple[int, int]]:
    """The size of an array must stay a constant, and may stay large."""
    sizes = [range(*one.span()) for one in _declared_sizes(code)]
    for word in words:
        if (
            word.text == name
            and word.start >= after
            and not any(word.start in one for one in sizes)
        ):
            yield word.start, word.end


def _declared_sizes(code: str) -> Iterator[re.Match[str]]:
    """Brackets are a size after a type and a name, or after further names and commas."""
    first = r"(?<![\w])(?!return|else|new)\w+[\s>*]+\w+\s*"
    return re.finditer(rf"{first}(?:(?:\[[^\]]*\])*\s*,\s*\w+\s*)*(?:\[[^\]]*\])+", code)
