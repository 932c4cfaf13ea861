"""Write a notation out. If it stops, all that was read is kept, and each doubt follows a `?`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gridhop.formats.building.promises import is_directed, stated_promises, unkept_promises
from gridhop.formats.building.soundness import missing_limits
from gridhop.formats.errors import FormatError
from gridhop.formats.load import format_of, names_of_layout, unchecked_format
from gridhop.formats.model import Format, Property
from gridhop.formats.statement.notation import Notation, Text, as_line
from gridhop.formats.syntax.formulas import Names
from gridhop.formats.syntax.limits import stated_in
from gridhop.i18n import N_, tr

_FIRST_LIMIT = 10**7  # Limits are numbered from here, since several may share a line.
_MOST_TRIALS = 30
_HOW_TO_FINISH = N_(
    "Reword each line that begins with ?, and take the ? away. Or put // before it."
)


class Draft(NamedTuple):
    text: str
    stop: FormatError | None  # This is why the notation cannot be used as it is.


def draft_of(notation: Notation) -> Draft:
    try:
        format = format_of(notation)
    except FormatError as stop:
        return Draft(_written(notation, list(_limits_and_doubts(notation, stop))), stop)
    return Draft(_written(notation, list(_limits(notation, format))), None)


def _limits(notation: Notation, format: Format) -> Iterator[str]:
    promises = [promise for promise, _ in stated_promises(notation, names_of_layout(notation))]
    yield from (as_line(text) for _, text in [*notation.limits, *promises])
    graphs = (one.graph for one in format.repetitions() if one.graph)
    if is_directed(notation) and any(Property.DIRECTED in one.properties for one in graphs):
        yield "The graph is directed."


def _limits_and_doubts(notation: Notation, stop: FormatError) -> Iterator[str]:
    doubts = [fault.words for fault in notation.faults]
    try:
        understood, format = _without_what_stops(notation)
    except FormatError as error:
        yield from (as_line(text) for _, text in notation.limits)
        stop = error if not notation.faults else stop
    else:
        yield from _limits(understood, format)
        kept = {text for _, text in understood.limits}
        doubts += [text for _, text in notation.limits if text not in kept]
        doubts += [fault.words for fault in unkept_promises(understood, format)]
        missing = [fault.words for fault in missing_limits(format)]
        doubts += [one for one in missing if not _is_in_doubt_already(one, doubts)]
    if not any(doubts):
        doubts = [stop.words or str(stop).splitlines()[0]]
    yield from ("", f"// {tr(_HOW_TO_FINISH)}")
    yield from map(_doubt, dict.fromkeys(filter(None, doubts)))


def _is_in_doubt_already(missing: str, doubts: Sequence[str]) -> bool:
    """Its limit may be among the words that were not read."""
    name = re.escape(re.findall(r"[A-Za-z]\w*?(?=_|\b)", missing)[0])
    above = rf"[<>]=? ?(?:\S+, ?)*\|?{name}[ij]?(?![A-Za-z])"
    below = rf"\b{name}(?:_\S+)?\|?(?: ?[<>]| consists of)"
    return any(re.search(f"{above}|{below}", doubt) for doubt in doubts)


def _without_what_stops(notation: Notation) -> tuple[Notation, Format]:
    """Raises FormatError if the fault is the layout's."""
    names = names_of_layout(notation)
    numbered = (Text(line, text) for line, (_, text) in enumerate(notation.limits, _FIRST_LIMIT))
    limits = [limit for limit in numbered if is_understood(limit.text, names)]
    for _ in range(_MOST_TRIALS):
        understood = replace(notation, limits=limits)
        try:
            return understood, unchecked_format(understood)
        except FormatError as error:
            if error.line < _FIRST_LIMIT:
                raise
            limits = [limit for limit in limits if limit.line != error.line]
    return understood, unchecked_format(understood)


def is_understood(limit: str, names: Names) -> bool:
    try:
        stated_in(Text(0, limit), names)
    except FormatError:
        return False
    return True


def _doubt(words: str) -> str:
    """Its full stop tells it from a query such as `? l r`."""
    line = as_line(words).removeprefix("? ")
    return f"? {line}" if re.search("[<>=\u3400-\u9fff]|[.]$", line) else f"? {line}."


def _written(notation: Notation, limits: Sequence[str]) -> str:
    layout = "\n".join(as_line(text) for _, text in notation.layout)
    layout = re.sub(r"\n(?=\w+:$)", "\n\n", layout, flags=re.MULTILINE)
    rules = "\n".join(limits).strip("\n")
    if not notation.samples:
        return f"{layout}\n\n{rules}"
    samples = [
        f"Sample Input {number}\n```\n{sample.text}```"
        for number, sample in enumerate(notation.samples, 1)
    ]
    return "\n\n".join([f"Input\n{layout}", f"Constraints\n{rules}", *samples])
