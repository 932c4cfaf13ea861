"""Sort the lines of a file, or of a whole statement, into layout, limits, story and samples."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gridhop.formats.errors import FormatError, at_line
from gridhop.formats.statement.input_section import content, layout_and_limits, refuse_prose
from gridhop.formats.statement.notation import Notation, Text
from gridhop.formats.statement.plain import numbered_lines, refuse_a_bad_copy
from gridhop.i18n import N_, tr
from gridhop.statements.statement import Section, statement_of

_LONGEST_LINE, _MOST_LINES = 1000, 300


def notation_of(text: str) -> Notation:
    """Raises FormatError if there is no notation to be had."""
    statement = statement_of(text)
    lines = [Text(*line) for line in numbered_lines(text) if not line[1].lstrip().startswith("//")]
    sections: dict[Section, list[Text]] = defaultdict(list)
    for line in lines:
        sections[_read_as(statement.sections[line.line - 1], statement.is_whole)].append(line)
    samples = [Text(one.line, _unindented(one.input)) for one in statement.examples if one.input]
    refuse_prose(sections["input"])
    _refuse_what_is_too_long([*sections["input"], *sections["limits"]])
    layout, limits = layout_and_limits(sections["input"], [*sections["story"], *sections["limits"]])
    stated = [Text(line, content(text)) for line, text in sections["limits"] if content(text)]
    has_lost_powers = statement.is_whole and not any(
        re.search("[\\^⁰-⁹²³]", line.text) for line in lines
    )
    faults = [
        *_bad_copies(sections["input"], False),
        *_bad_copies(sections["limits"], has_lost_powers),
    ]
    return Notation(
        layout,
        [*stated, *limits],
        sections["story"],
        sections["remarks"],
        samples,
        {line: text.strip() for line, text in lines},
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
        try:
            with at_line(line):
                refuse_a_bad_copy(text, has_lost_powers=has_lost_powers)
        except FormatError as error:
            yield error


def _unindented(sample: str) -> str:
    return "".join(line.rstrip() + "\n" for line in textwrap.dedent(sample).splitlines())
