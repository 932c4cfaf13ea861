"""Sources that hand a walk values which it has had before: those of a record, or of a file."""

from collections.abc import Iterable, Mapping
from itertools import islice

from gridhop.formats.model import Repetition, Variable
from gridhop.formats.walk import Columns, Walk, is_plain_row


class Replayed:
    """After the recorded values come the simplest."""

    is_given = False

    def __init__(self, columns: Mapping[Variable, Iterable[int]]) -> None:
        self._waiting = {variable: iter(column) for variable, column in columns.items()}

    def value(self, variable: Variable, low: int, high: int, walk: Walk) -> int:
        return next(self._waiting.get(variable, iter(())), 0)

    def begin(self, repetition: Repetition, count: int, walk: Walk) -> Columns | None:
        if not (count and is_plain_row(repetition)):
            return None
        [variable] = repetition.body.variables
        low, high, _ = walk.range_of(variable)
        if isinstance(low, float) or isinstance(high, float) or low > high:
            return None
        column = list(islice(self._waiting.get(variable, ()), count))
        column += [0] * (count - len(column))
        return {variable: [low if v < low else high if v > high else v for v in column]}


class Given:
    is_given = True

    def __init__(self, columns: Columns) -> None:
        self._columns = columns

    def value(self, variable: Variable, low: int, high: int, walk: Walk) -> int:
        return self._columns[variable][len(walk.columns[variable])]

    def begin(self, repetition: Repetition, count: int, walk: Walk) -> Columns | None:
        if not (count and is_plain_row(repetition)):
            return None
        [variable] = repetition.body.variables
        start, (low, high, _) = len(walk.columns[variable]), walk.range_of(variable)
        column = self._columns[variable][start : start + count]
        return {variable: column} if low <= min(column) and max(column) <= high else None
