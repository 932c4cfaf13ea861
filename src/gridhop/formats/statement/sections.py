"""Sort the lines of a file, or of a whole statement, into layout, limits, story and samples."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gridhop.formats.errors import FormatError
from gridhop.formats.statement.input_section import content, layout_and_limits
from gridhop.formats.statement.notation import Notation, Text
from gridhop.formats.statement.plain import fault_of_copy, numbered_lines
from gridhop.i18n import N_, tr
from gridhop.statements.pages import without_tags
from gridhop.statements.statement import Section, statement_of

_LONGEST_LINE, _MOST_LINES = 1000, 300


_IN_DOUBT = N_(
    "this line of a draft is still in doubt; reword it and take the ? away, or put // before it"
)


class Sections(NamedTuple):
    lines: Mapping[Section, Sequence[Text]]
    samples: Sequence[Text]
    originals: Mapping[int, str]
    has_lost_powers: bool


def sections_of(text: str) -> Sections:
    statement = statement_of(text)
    lines = [Text(*line) for line in numbered_lines(text) if not line[1].lstrip().startswith("//")]
    sections: dict[Section, list[Text]] = defaultdict(list)
    for line, words in lines:
        section = _read_as(statement.sections[line - 1], statement.is_whole)
        sections[section].append(Text(line, without_tags(words)))
    samples = [Text(one.line, _unindented(one.input)) for one in statement.examples if one.input]
    keeps_powers = any(re.search("[$^⁰-⁹²³]|<sup|tex-span", line.text) for line in lines)
    originals = {line: text.strip() for line, text in lines}
    return Sections(sections, samples, originals, statement.is_whole and not keeps_powers)


def notation_of(sections: Sections) -> Notation:
    """Raises FormatError if there is no notation to be had."""
    lines = sections.lines
    _refuse_what_is_too_long([*lines["input"], *lines["limits"]])
    layout, limits = layout_and_limits(lines["input"], [*lines["story"], *lines["limits"]])
    stated = [Text(line, content(text)) for line, text in lines["limits"] if content(text)]
    faults = [
        *_bad_copies(lines["input"], False),
        *_bad_copies(lines["limits"], sections.has_lost_powers),
        *(FormatError(tr(_IN_DOUBT), *one) for one in [*stated, *limits] if one.text[0] == "?"),
    ]
    at_fault = {fault.line for fault in faults}
    return Notation(
        layout,
        [limit for limit in [*stated, *limits] if limit.line not in at_fault],
        lines["story"],
        [*lines["remarks"], *lines["hints"]],
        sections.samples,
        sections.originals,
        sorted(faults, key=lambda fault: fault.line),
    )


def _read_as(section: Section, is_whole: bool) -> Section:
    if is_whole:
        return "story" if section == "top" else section
    return "input" if section in ("top", "limits") else section  # A typed limit may be anywhere.


def _refuse_what_is_too_long(lines: Sequence[Text]) -> None:
    written = [line for line in lines if line.text.strip(" >")]
    for line, text in written:
        if len(text) > _LONGEST_LINE:
            raise FormatError(tr("this line is too long; give each limit a line of its own"), line)
    if len(written) > _MOST_LINES:
        message = N_("a layout and its limits may have {count} lines at most; is this an input?")
        raise FormatError(tr(message, count=_MOST_LINES), written[_MOST_LINES].line)


def _bad_copies(lines: Sequence[Text], has_lost_powers: bool) -> Iterator[FormatError]:
    for line, text in lines:
        if fault := fault_of_copy(text, line, has_lost_powers=has_lost_powers):
            yield fault


def _unindented(sample: str) -> str:
    return "".join(line.rstrip() + "\n" for line in textwrap.dedent(sample).splitlines())
