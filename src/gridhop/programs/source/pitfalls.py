"""Things that beginners write and judges refuse, found in the source."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridhop.i18n import N_
from gridhop.programs.source.syntax import Grammar, line_at, without_comments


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


def occurrences(text: str, grammar: Grammar, pitfalls: Sequence[Pitfall]) -> Iterator[Occurrence]:
    for pitfall in pitfalls:
        code = without_comments(text, grammar, keep_strings=pitfall.in_strings)
        if not (pitfall.unless and re.search(pitfall.unless, code)):
            for match in re.finditer(pitfall.pattern, code):
                yield Occurrence(line_at(code, match.start()), match[0].strip(), pitfall)
