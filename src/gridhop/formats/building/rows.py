"""Decide whether the items of a row have blanks between them, and check the samples."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from gridhop.formats.building.revising import revised
from gridhop.formats.errors import FormatError, InvalidInput
from gridhop.formats.model import Format, Repetition, Variable
from gridhop.formats.reading import read_input
from gridhop.formats.statement.notation import Text
from gridhop.i18n import N_, tr

_MOST_DOUBTFUL_ROWS = 4
_MISFIT = N_("this sample does not fit the format, as gridhop read it: {why}")


def with_separators(format: Format) -> Format:
    rows = []
    for row in _rows_of_values(format):
        is_of_letters = all(v.choices and _is_one_character(v) for v in row.body.variables)
        if row.touches_dots and is_of_letters:
            rows.append(replace(row, separator=""))
        elif not all(map(_is_one_character, row.body.variables)):
            rows.append(replace(row, separator=" "))
    return revised(format, *rows)


def fitted_to_samples(format: Format, samples: Sequence[Text]) -> Format:
    """A statement may show blanks in a row of characters that has none, or the other way round."""
    doubtful = [
        row for row in _rows_of_values(format) if all(map(_is_one_character, row.body.variables))
    ]
    both_ways = [
        (row, replace(row, separator="" if row.separator else " "))
        for row in doubtful[:_MOST_DOUBTFUL_ROWS]
    ]
    errors = []
    for rows in product(*both_ways):
        candidate = revised(format, *rows)
        if not (error := _misfit(candidate, samples)):
            return replace(candidate, samples=[sample.text for sample in samples])
        errors.append(error)
    raise errors[0]


def _misfit(format: Format, samples: Sequence[Text]) -> FormatError | None:
    for sample in samples:
        try:
            read_input(format, sample.text)
        except InvalidInput as error:
            return FormatError(tr(_MISFIT, why=error), sample.line + error.line - 1)
    return None


def _rows_of_values(format: Format) -> list[Repetition]:
    """Leave out the strings, and the rows whose items are strings."""
    rows = [row for row in format.repetitions() if row.separator != "\n"]
    return [row for row in rows if not (row.body.children or row.is_a_string)]


def _is_one_character(variable: Variable) -> bool:
    if variable.choices:
        return all(len(word) == 1 for word in variable.choices)
    return variable.outer_range[0] >= 0 and variable.outer_range[1] <= 9 and not variable.decimals
