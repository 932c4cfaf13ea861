"""Sort the lines of a file, or of a whole statement, into layout, limits, story and samples."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gridhop.formats.errors import FormatError, at_line
from gridhop.formats.statement.input_section import (
    DECORATION,
    content,
    layout_and_limits,
    refuse_prose,
)
from gridhop.formats.statement.notation import Notation, Text
from gridhop.formats.statement.plain import numbered_lines, refuse_a_bad_copy
from gridhop.i18n import N_, tr

_HEADINGS = {
    "sample": r"(?:sample|example) input\s*#?\d*(?:\s*copy)?"
    r"|(?:输入样例|样例输入)\s*#?\d*|输入\s*#\d+",
    "input": r"input(?: format)?|输入(?:格式|描述)?",
    "limits": r"constraints?|limits?|数据范围(?:与约定|与提示)?|约束(?:条件)?|限制(?:条件)?",
    "story": r"problem(?: statement)?|statement|story|notes?|题目(?:描述|背景)|问题描述",
    "other": r"output(?: format)?|(?:sample|example) output\s*#?\d*(?:\s*copy)?|输出(?:格式|描述)?"
    r"|(?:输出样例|样例输出|输出)\s*#?\d*|输入输出样例",
}
_LONGEST_LINE, _MOST_LINES = 1000, 300


def notation_of(text: str) -> Notation:
    """Raises FormatError if there is no notation to be had."""
    lines = [Text(*line) for line in numbered_lines(text) if not line[1].lstrip().startswith("//")]
    is_statement = any(_heading(line.text) in ("story", "other", "sample") for line in lines)
    sections, samples = _sections(lines, "story" if is_statement else "input")
    if not is_statement:  # In a typed file, a limit may stand under any heading.
        sections["input"] = sorted([*sections["input"], *sections.pop("limits", [])])
    refuse_prose(sections["input"])
    _refuse_what_is_too_long([*sections["input"], *sections["limits"]])
    layout, limits = layout_and_limits(sections["input"], [*sections["story"], *sections["limits"]])
    stated = [Text(line, content(text)) for line, text in sections["limits"] if content(text)]
    has_lost_powers = is_statement and not any(re.search("[\\^⁰-⁹²³]", line.text) for line in lines)
    faults = [
        *_bad_copies(sections["input"], False),
        *_bad_copies(sections["limits"], has_lost_powers),
    ]
    return Notation(
        layout,
        [*stated, *limits],
        sections["story"],
        sections["other"],
        samples,
        {line: text.strip() for line, text in lines},
        sorted(faults, key=lambda fault: fault.line),
    )


def _sections(lines: Sequence[Text], first: str) -> tuple[dict[str, list[Text]], list[Text]]:
    """Return the lines under each kind of heading, and the samples."""
    sections: dict[str, list[Text]] = defaultdict(list)
    samples, section, at = [], first, 0
    while at < len(lines):
        line, at = lines[at], at + 1
        is_fence = bool(re.fullmatch(r"```input\d*\s*", line.text))
        if is_fence or _heading(line.text) == "sample":
            sample, at = _sample_at(lines, at, is_fence)
            samples += [_unindented(sample)] if sample else []
            section = "other"
        elif heading := _heading(line.text):
            section = heading
        else:
            sections[section].append(line)
    return sections, samples


def _sample_at(lines: Sequence[Text], start: int, is_fenced: bool) -> tuple[Sequence[Text], int]:
    """Return its lines and where they end. A word such as "limit" in a sample is no heading."""
    while start < len(lines) and DECORATION.fullmatch(lines[start].text.strip() or ">"):
        is_fenced |= lines[start].text.lstrip().startswith("```")
        start += 1
    for end in range(start, len(lines)):
        text = lines[end].text
        heading = None if is_fenced else _heading(text)
        is_plainly_one = heading in ("other", "sample") or (heading and not text.strip().islower())
        if is_plainly_one or text.lstrip().startswith("```"):
            return lines[start:end], end
    return lines[start:], len(lines)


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


def _heading(text: str) -> str | None:
    words = text.strip(" \t#*:：【】[]")
    return next((kind for kind, form in _HEADINGS.items() if re.fullmatch(form, words, re.I)), None)


def _unindented(lines: Sequence[Text]) -> Text:
    indent = min(len(text) - len(text.lstrip()) for _, text in lines if text.strip())
    return Text(
        lines[0].line, "\n".join(text[indent:].rstrip() for _, text in lines).rstrip() + "\n"
    )
