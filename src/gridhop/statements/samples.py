"""Find where a sample starts and ends, in Markdown or as a browser copies it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gridhop.statements.headings import heading_in

FENCE = re.compile(r"\s*(?:```|~~~)(?:(?P<side>input|output)\d*\S*|\w*)\s*")
_BUTTON = re.compile(r"(?i)\s*(?:copy|复制|<pre>)?\s*")
_PROSE = re.compile(r"(?:\b[A-Za-z]{2,}\b.*?){4}[.:]\s*$|[\u4e00-\u9fff].{5,}[。：，]")
_WRAPPED_PROSE = re.compile(r"(?=.{60})(?:.*?\s[a-z]{2,}\b){4}")
_RULE = re.compile(r"---|\* \* \*")
INDENT = "    "


def fenced(lines: Sequence[str], fence: int) -> range:
    ends = (at for at in range(fence + 1, len(lines)) if FENCE.fullmatch(lines[at]))
    return range(fence + 1, next(ends, len(lines)))


def below_heading(lines: Sequence[str], heading: int, *, is_output: bool) -> range:
    start = heading + 1
    while start < len(lines) and _BUTTON.fullmatch(lines[start]):
        start += 1
    if start < len(lines) and FENCE.fullmatch(lines[start]):
        return fenced(lines, start)
    ends = (at for at in range(start, len(lines)) if _is_heading(lines[at]))
    end = next(ends, len(lines))
    if indented := _indented(lines, range(start, end)):
        return indented
    end = next((at for at in range(start + 2, end) if _is_a_last_rule(lines, at, end)), end)
    if is_output and start < end and not _PROSE.search(lines[start][:300]):
        end = _start_of_explanation(lines, range(start, end))
    return range(start, end)


def _indented(lines: Sequence[str], section: range) -> range | None:
    """Markdown may set a block in by four blanks. Whatever follows an empty line then ends it."""
    is_inside = (not lines[at].strip() or lines[at].startswith(INDENT) for at in section)
    end = section.start + len(list(takewhile(bool, is_inside)))
    has_ended = end == section.stop or not lines[end - 1].strip()
    return range(section.start, end) if has_ended else None


def _is_a_last_rule(lines: Sequence[str], at: int, end: int) -> bool:
    is_a_rule = _RULE.fullmatch(lines[at].strip()) and not lines[at - 1].strip()
    return bool(is_a_rule) and not "".join(lines[at + 1 : end]).strip()


def _start_of_explanation(lines: Sequence[str], section: range) -> int:
    """In a browser's copy, nothing but its sentences sets an explanation apart from the output."""
    at = next((at for at in section if _PROSE.search(lines[at][:300])), section.stop)
    while section.start + 1 < at < section.stop and _WRAPPED_PROSE.match(lines[at - 1][:300]):
        at -= 1
    return at


def _is_heading(line: str) -> bool:
    """A word such as "limit", in small letters, is more likely a part of the sample."""
    if re.match(r"#{1,6} +\w{2}", line) or FENCE.fullmatch(line):
        return True
    heading = heading_in(line, is_below_examples=True)
    is_plain_word = line.strip().isalpha() and line.islower()
    return bool(heading) and (heading in ("sample input", "sample output") or not is_plain_word)
