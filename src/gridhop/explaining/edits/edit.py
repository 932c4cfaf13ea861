"""One small edit of a program."""

from enum import IntEnum, auto
from typing import NamedTuple

from gridhop.programs.source.syntax import Edit, edited


class Kind(IntEnum):
    """If several edits pass, the first kind is shown, since it is the likeliest to be meant."""

    STRAY_PRINT = auto()
    WORDS = auto()
    COMPARISON = auto()
    CONSTANT = auto()
    CALL = auto()
    OPERATOR = auto()
    OFF_BY_ONE = auto()
    IDIOM = auto()  # Such as rounding up, or keeping a remainder positive.
    ORDER = auto()
    VARIABLE = auto()
    REMOVAL = auto()
    SEVERAL_PLACES = auto()
    FAR_CONSTANT = auto()
    VALUE_FOR_VALUE = auto()  # This often works by accident, so only its line is shown.


class SmallEdit(NamedTuple):
    kind: Kind
    changes: tuple[Edit, ...]

    def applied_to(self, source: str) -> str:
        return edited(source, self.changes)
