"""Plain notation: a layout and its limits, each line with its place in the user's file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridhop.formats.errors import FormatError
from gridhop.formats.statement.plain import DOTS, QUOTED, unquoted

EMPTY_LINE = "(empty line)"


class Text(NamedTuple):
    line: int
    text: str


@dataclass(frozen=True)
class Notation:
    layout: Sequence[Text]
    limits: Sequence[Text]
    # A statement has these too. They are searched for promises, and the samples must fit.
    story: Sequence[Text]
    remarks: Sequence[Text]  # These stand under Output, and beside the samples.
    samples: Sequence[Text]
    originals: Mapping[int, str]
    faults: Sequence[FormatError]  # Its lines can be shown, but cannot be trusted.


def written(notation: Notation, stop: FormatError | None) -> str:
    """Return a file that reads as the notation does, with a comment at the line that stops it."""
    limits = list(notation.limits)
    shown = {text.line for text in [*notation.layout, *limits]}
    if stop and stop.line not in shown:
        limits += [text for text in [*notation.story, *notation.remarks] if text.line == stop.line]
    layout, rules = ("\n".join(_lines(part, stop)) for part in (notation.layout, limits))
    if not notation.samples:
        return f"{layout}\n\n{rules}"
    samples = [
        f"Sample Input {number}\n```\n{sample.text}```"
        for number, sample in enumerate(notation.samples, 1)
    ]
    return "\n\n".join([f"Input\n{layout}", f"Constraints\n{rules}", *samples])


def _lines(texts: Sequence[Text], stop: FormatError | None) -> Iterator[str]:
    for line, text in texts:
        if stop and line == stop.line:
            yield from (f"// {words}" for words in str(stop).splitlines())
            stop = None
        yield re.sub(QUOTED, lambda word: f"`{unquoted(word[0])}`", text).replace(DOTS, "...")
