"""Plain notation: a layout and its limits, each line with its place in the user's file."""

import re
from collections.abc import Mapping, Sequence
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

    @property
    def is_a_statement(self) -> bool:
        return any(text.strip() for _, text in self.story)


def as_line(text: str) -> str:
    """Return a plain line as a user would type it."""
    return re.sub(QUOTED, lambda word: f"`{unquoted(word[0])}`", text).replace(DOTS, "...")
