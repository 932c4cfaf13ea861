"""Read a format's text, and make sure that it describes some input."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import inf
from random import Random

from gridhop.formats.errors import FormatError, InvalidInput, at_line
from gridhop.formats.lookahead import NO_INPUT, look_ahead
from gridhop.formats.model import Block, Choice, Format, Repetition, Variable
from gridhop.formats.parsing import facts, properties, story
from gridhop.formats.parsing.blocks import build_blocks, names_in
from gridhop.formats.parsing.layout import layout_of
from gridhop.formats.parsing.limits import stated_in
from gridhop.formats.parsing.rules import APART, add_rules, add_some_item, no_alphabet
from gridhop.formats.parsing.sections import Text, sections_of
from gridhop.formats.polynomial import Atom, Interval
from gridhop.formats.printing import printed
from gridhop.formats.reading import read_input
from gridhop.formats.sources import Replayed
from gridhop.formats.walk import Broken, TooLarge, Unbounded, Walk
from gridhop.i18n import N_, tr

MOST_VALUES = 6_000_000  # So many numbers of 64 bits still fit in 128 MiB.
CAPPED = N_("this format allows inputs of more than 6 million values; gridhop tries none so large")
_COUNTS_NOTHING = N_(
    "{name} counts nothing here; if it is the number of cases, list them as case_1, ..., "
    "case_{name}, and describe one below a line case:"
)
_TRIALS, _TRIAL_VALUES = 60, 20_000
_TRIAL_REACHES = [1, 2, 3, 5, 10, 30, 1000]


def load_format(text: str) -> Format:
    """Raises FormatError."""
    sections = sections_of(text)
    format = Format(Block(), sections.originals, [sample.text for sample in sections.samples])
    build_blocks(layout_of(sections.layout), format)
    names = names_in(format)
    stated = [one for limit in sections.limits for one in stated_in(limit, names)]
    stated += story.stated_promises(sections.story, names)
    _apply(format, stated, story.is_directed(sections.story))
    properties.require_alphabets(format, stated)
    for variable in format.variables():
        _require_limits(variable)
    _fit_to_samples(format, sections.samples)
    story.require_promises_kept(sections.story, format, names)
    _require_some_input(format)
    if _largest_size(format) > MOST_VALUES:
        format.notes.append((format.repetitions()[0].line, tr(CAPPED)))
    first = format.variables()[:1]
    if (
        first
        and format.top.parts[0] == first
        and first[0].name in "tT"
        and not first[0].size_degree
    ):
        format.notes.append((first[0].line, tr(_COUNTS_NOTHING, name=first[0].name)))
    return format


def _apply(format: Format, stated: Sequence[facts.Stated], is_directed: bool) -> None:
    """Types come first, since |S| depends on them. Graphs come last, since they need bounds."""
    for one in stated:
        with at_line(one.line):
            if isinstance(one.fact, facts.Alphabet | facts.Decimals):
                properties.add_type(format, one.fact, one)
    for one in stated:
        with at_line(one.line):
            match one.fact:
                case facts.AnyOf():
                    add_rules(format, one.fact, one)
                case facts.SomeItem():
                    add_some_item(format, one.fact, one)
                case facts.Ordered():
                    properties.add_order(format, one.fact, one)
                case facts.AllDifferent():
                    properties.add_distinct(format, one.fact, one)
                case facts.Permutation():
                    properties.add_permutation(format, one.fact, one)
    with at_line(stated[-1].line if stated else 1):
        look_ahead(format)
    properties.find_graphs(format)
    for one in stated:
        if isinstance(fact := one.fact, facts.GraphIs):
            if is_directed and "both ways" in fact.properties:
                raise FormatError(tr(APART), one.line)
            # A tree that is drawn with arrows is still a tree.
            if is_directed and not fact.properties >= {"connected", "acyclic"}:
                fact = fact._replace(properties=fact.properties | {"directed"})
            with at_line(one.line):
                properties.add_graph(format, fact, one)
                look_ahead(format)
    for row in _rows_of_values(format):
        is_of_letters = all(v.choices and _is_one_character(v) for v in row.body.variables)
        if row.touches_dots and is_of_letters:
            row.separator = ""
        elif not all(map(_is_one_character, row.body.variables)):
            row.separator = " "


def _rows_of_values(format: Format) -> list[Repetition]:
    """Leave out the strings, and the rows whose items are strings."""
    return [
        row
        for row in format.repetitions()
        if row.separator != "\n" and not row.body.children and not row.key.startswith("item of")
    ]


def _is_one_character(variable: Variable) -> bool:
    if variable.choices:
        return all(len(word) == 1 for word in variable.choices)
    return variable.outer_range[0] >= 0 and variable.outer_range[1] <= 9 and not variable.decimals


def _require_limits(variable: Variable) -> None:
    if variable.characters and not variable.characters.choices:
        raise no_alphabet(variable)
    slopes = [bound.slope.constant for bound in variable.bounds]
    has_low = variable.fixed_range[0] > -inf or any(s is None or s > 0 for s in slopes)
    has_high = variable.fixed_range[1] < inf or any(s is None or s < 0 for s in slopes)
    if not (has_low and has_high) and not variable.name.endswith(" character"):
        raise _no_limit(variable)


def _no_limit(variable: Variable) -> FormatError:
    message = N_(
        "{name} needs both a lower and an upper limit; add a line such as 1 <= {name} <= 100"
    )
    return FormatError(tr(message, name=variable.label_in_limits), variable.line)


def _fit_to_samples(format: Format, samples: Sequence[Text]) -> None:
    """A statement may show blanks in a row of characters that has none, or the other way round."""
    rows = [
        row for row in _rows_of_values(format) if all(map(_is_one_character, row.body.variables))
    ][:4]
    written, first_error = [row.separator for row in rows], None
    for flips in product([False, True], repeat=len(rows)):
        for row, separator, flip in zip(rows, written, flips, strict=True):
            row.separator = separator if not flip else "" if separator else " "
        try:
            for sample in samples:
                read_input(format, sample.text)
        except InvalidInput as error:
            message = tr(
                "this sample does not fit the format, as gridhop read it: {why}", why=error
            )
            first_error = first_error or FormatError(message, sample.line + error.line - 1)
        else:
            return
    assert first_error
    raise first_error


def _require_some_input(format: Format) -> None:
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
            raise _no_limit(error.variable) from None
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


def most_values(format: Format) -> int:
    """Return how many values an input may have, which is fewer if they are very long."""
    digits = [len(str(end)) for v in format.variables() for end in v.outer_range if v.block.owner]
    return MOST_VALUES * 20 // max([20, *digits])


def _budget(format: Format) -> int:
    return most_values(format) if _smallest_size(format) <= most_values(format) else 0


def _smallest_size(format: Format) -> float:
    return _size(format.top, {v.key: v.outer_range for v in format.variables()}, 0)


def _largest_size(format: Format) -> float:
    """This is 0 where a limit on a sum or a product makes it hard to tell."""
    variables = format.variables()
    has_product = any(b.slope.constant is None for v in variables for b in v.bounds)
    if has_product or any(repetition.sums for repetition in format.repetitions()):
        return 0
    return _size(format.top, {v.key: v.outer_range for v in variables}, 1)


def _size(block: Block, ranges: dict[Atom, Interval], end: int) -> float:
    total = float(len(block.variables))
    for child in block.children:
        if isinstance(child, Choice):
            total += (max if end else min)(_size(kind, ranges, end) for kind in child.kinds)
        else:
            total += float(min(max(child.count.interval(ranges)[end], 0), 10**18)) * _size(
                child.body, ranges, end
            )
    return total
