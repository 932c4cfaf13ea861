"""Make sure that a format describes some input, and note what may surprise its writer."""

from collections import Counter
from collections.abc import Iterator
from math import inf
from random import Random

from gridhop.formats.building.bounds import NO_INPUT
from gridhop.formats.building.value_types import no_alphabet
from gridhop.formats.errors import FormatError
from gridhop.formats.model import Format, Role, Variable
from gridhop.formats.printing import printed
from gridhop.formats.sizes import MOST_VALUES, largest_size, most_values, smallest_size
from gridhop.formats.sources import Replayed
from gridhop.formats.walk import Broken, TooLarge, Unbounded, Walk
from gridhop.i18n import N_, tr

CAPPED = N_("this format allows inputs of more than 6 million values; gridhop tries none so large")
_COUNTS_NOTHING = N_(
    "{name} counts nothing here; if it is the number of cases, list them as case_1, ..., "
    "case_{name}, and describe one below a line case:"
)
_TRIALS, _TRIAL_VALUES = 60, 20_000
_TRIAL_REACHES = [1, 2, 3, 5, 10, 30, 1000]


def notes_on(format: Format) -> Iterator[tuple[int, str]]:
    if largest_size(format) > MOST_VALUES:
        yield format.repetitions()[0].line, tr(CAPPED)
    match format.top.parts[0]:
        case (Variable() as first,) if first.name in ("t", "T") and not first.size_degree:
            yield first.line, tr(_COUNTS_NOTHING, name=first.name)


def missing_limits(format: Format) -> Iterator[FormatError]:
    for variable in format.variables():
        if variable.characters and not variable.characters.choices:
            yield no_alphabet(variable)
        if variable.role is Role.CHARACTER:
            continue
        has_low, has_high = _limited_sides(variable)
        if not (has_low and has_high):
            yield no_limit(variable.label_in_limits, variable.line, has_low, has_high)


def _limited_sides(variable: Variable) -> tuple[bool, bool]:
    """Is it limited from below, and from above?"""
    slopes = [bound.slope.constant for bound in variable.bounds]
    if None in slopes:  # A bound whose slope varies may limit either side.
        return True, True
    least, most = variable.fixed_range
    has_low = least > -inf or any(slope > 0 for slope in filter(None, slopes))
    has_high = most < inf or any(slope < 0 for slope in filter(None, slopes))
    return has_low, has_high


def no_limit(name: str, line: int, has_low: bool = False, has_high: bool = False) -> FormatError:
    message = N_(
        "{name} needs both a lower and an upper limit; add a line such as 1 <= {name} <= 100"
    )
    low, high = "" if has_low else "... <= ", "" if has_high else " <= ..."
    return FormatError(tr(message, name=name), line, low + name + high)


def require_some_input(format: Format) -> None:
    """Try the simplest values, and then other small ones."""
    variables, rng, lines, has_input = format.variables(), Random(0), Counter[int](), False
    for trial in range(_TRIALS):
        reach = _TRIAL_REACHES[trial % len(_TRIAL_REACHES)]
        columns = {v: [rng.randint(0, reach) for _ in range(20 if trial else 0)] for v in variables}
        try:
            printed(
                format,
                Walk(Replayed(columns), _TRIAL_VALUES if trial else _budget(format)).over(format),
            )
            has_input = True
        except Unbounded as error:
            assert error.variable
            raise no_limit(error.variable.label_in_limits, error.variable.line) from None
        except Broken as error:
            lines[error.line] += 1
        except TooLarge:
            if not trial:
                message = tr("even the smallest input of this format has more than 128 MiB")
                raise FormatError(message, format.repetitions()[0].line) from None
        if has_input and trial >= 10:
            return
    if not (has_input or format.samples):
        raise FormatError(tr(NO_INPUT), max(lines, key=lines.__getitem__, default=1))


def _budget(format: Format) -> int:
    return most_values(format) if smallest_size(format) <= most_values(format) else 0
