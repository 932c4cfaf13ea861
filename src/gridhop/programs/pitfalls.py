"""Things that beginners write and judges refuse, found in the source."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridhop.i18n import N_

C_STYLE = re.compile(
    r"(?P<comment>//.*|/\*(?s:.*?)\*/)"
    r"""|(?<!include )(?<!include)"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
)


class Pitfall(NamedTuple):
    pattern: str
    hint: str
    may_build: bool = False  # Then it earns a warning when it does.
    unless: str | None = None  # A pattern which shows that the writer has seen to it.
    in_strings: bool = False


TYPING = [
    Pitfall(
        "[\uff01-\uff5e、。‘’“”【】《》]",
        N_("{found} is full-width punctuation; type it again with an English input method"),
    ),
    Pitfall(
        "[\xa0\u2000-\u200f\u202f\u3000\ufeff]",
        N_(
            "this line has a no-break space or another invisible character, as code pasted from a "
            "web page often does; replace each with an ordinary blank"
        ),
    ),
]


class Occurrence(NamedTuple):
    line: int
    found: str
    pitfall: Pitfall


def without_comments(
    text: str, comments_and_strings: re.Pattern[str], *, keep_strings: bool = False
) -> str:
    """Blank the comments, and the insides of the strings. Lines keep their place."""

    def blanked(match: re.Match[str]) -> str:
        if match["comment"]:
            return re.sub(".", " ", match[0])
        return match[0] if keep_strings else re.sub("[^\"'\n]", " ", match[0])

    return comments_and_strings.sub(blanked, text)


def occurrences(
    text: str, comments_and_strings: re.Pattern[str], pitfalls: Sequence[Pitfall]
) -> Iterator[Occurrence]:
    for pitfall in pitfalls:
        code = without_comments(text, comments_and_strings, keep_strings=pitfall.in_strings)
        if not (pitfall.unless and re.search(pitfall.unless, code)):
            for match in re.finditer(pitfall.pattern, code):
                yield Occurrence(code.count("\n", 0, match.start()) + 1, match[0].strip(), pitfall)
