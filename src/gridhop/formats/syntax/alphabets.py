"""Read a list of characters or of choices, such as "lowercase letters and digits" or "L or R"."""

import re
import string
from collections.abc import Sequence
from itertools import pairwise

from gridhop.formats.errors import NotUnderstood
from gridhop.formats.statement.plain import DOTS, QUOTED, unquoted

_LETTERS = r"(?: english| latin)? (?:letters?|alphabets?|characters?)"
_CLASSES = {
    rf"(?:upper|lower)-? ?case (?:and|or) (?:upper|lower)-? ?case{_LETTERS}": string.ascii_letters,
    rf"(?:english )?lower-? ?case{_LETTERS}": string.ascii_lowercase,
    rf"(?:english )?upper-? ?case{_LETTERS}": string.ascii_uppercase,
    r"(?:english |latin )?letters?": string.ascii_letters,
    r"(?:decimal )?digits?(?! from)": string.digits,
    r"spaces?|blanks?": " ",
}


_SPAN = re.compile(
    r"(?:(?:[a-z]+ ){0,2}(?:digits|letters) (?:from )?|from )?"
    r"(?P<start>(?P<first>\S)(?:, ?\S)*?)"
    rf"(?: through | to |-|, ?{DOTS},?(?: or| and)? ?)(?P<last>\S)(?![^\s,])",
    re.IGNORECASE,
)
# This only spells out the class before it, as in "digits (0, ..., 9)".
_SPELT_OUT = re.compile(r" \((?P<span>[^()]+)\)")
_SEPARATOR = re.compile(rf" ?,? (?:and|or)(?: |(?={QUOTED}))| ?, ?(?=\S)|$")


def words_in(text: str, *, is_choice: bool = False) -> list[str]:
    """A choice may also list numbers or words."""
    if re.search(QUOTED, text):
        text = re.sub(r"(?i)\b(?:the )?characters? (?=\S)(?!only)", "", text)
    text = text.removeprefix("the ")
    words: list[str] = []
    while text:
        new, text = _first_words(text, is_choice)
        if not (separator := _SEPARATOR.match(text)):
            raise NotUnderstood(text)
        words, text = [*words, *new], text[separator.end() :]
    if not words or (is_choice and any(" " in word for word in words)):
        raise NotUnderstood("")
    return list(dict.fromkeys(words))


def _first_words(text: str, is_choice: bool) -> tuple[Sequence[str], str]:
    """Return what the first item of the list stands for, and the rest of the text."""
    if (span := _SPAN.match(text)) and _counts_up(span["start"]):
        first, last = (ord(unquoted(end)) for end in (span["first"], span["last"]))
        return list(map(chr, range(first, min(last, first + 99) + 1))), text[span.end() :]
    for pattern, characters in _CLASSES.items():
        if named := re.match(rf"(?i)(?:an? )?(?:{pattern})\b", text):
            rest = text[named.end() :]
            if spelt := _SPELT_OUT.match(rest):
                return words_in(spelt["span"]), rest[spelt.end() :]
            return characters, rest
    one = rf"{QUOTED}|-?\d+\b|[A-Z][A-Za-z]*\b|\S" if is_choice else rf"{QUOTED}|\S"
    if not (found := re.match(one, text)):
        raise NotUnderstood(text)
    return [unquoted(found[0])], text[found.end() :]


def _counts_up(start: str) -> bool:
    """In `.`, `1`, `2`, ..., `9`, the span begins only at the 1."""
    codes = map(ord, re.findall(r"(?:^|, ?)(\S)", unquoted(start)))
    return all(code + 1 == following for code, following in pairwise(codes))
