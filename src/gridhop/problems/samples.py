"""Find the samples of a statement, in Markdown or as a browser copies them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from gridhop.text import as_typed

_INDEX = r"\s*#?\s*\d*"
_COPY = r"(?:\s*(?:copy|复制))?"
_SAMPLE_HEADING = re.compile(
    rf"(?i)(?:(?:sample|example) (?P<english>input|output){_INDEX}"
    rf"|(?:样例{_INDEX}\s*)(?P<after>输入|输出){_INDEX}"
    rf"|(?P<before>输入|输出)(?:样例{_INDEX}|\s*#\s*\d+)){_COPY}"
)
# These are headings of samples only below one such as "Examples".
_BARE_HEADING = re.compile(rf"(?i)(?P<side>input|output|输入|输出){_INDEX}{_COPY}")
_EXAMPLES_FOLLOW = re.compile(rf"(?i)(?:examples?|samples?|样例|示例|输入输出样例){_INDEX}")
_OTHER_HEADING = re.compile(
    rf"(?i)(?:notes?|hints?|source|scoring|constraints|(?:sample )?explanation"
    rf"|说明|提示|说明/提示|来源"
    rf"|数据范围.{{0,6}}|样例.{{0,4}}(?:解释|说明)){_INDEX}"
)
_FENCE = re.compile(r"\s*(?:```|~~~)(?:(?P<side>input|output)\d+\S*|\w*)\s*")
_BUTTON = re.compile(r"(?i)\s*(?:copy|复制)\s*")
_PROSE = re.compile(r"(?:\b[A-Za-z]{2,}\b.*?){4}[.:]\s*$|[\u4e00-\u9fff].{5,}[。：，]")
_WRAPPED_PROSE = re.compile(r"(?=.{60})(?:.*?\s[a-z]{2,}\b){4}")
_RULE = re.compile(r"---|\* \* \*")
_INDENT = "    "

Side = Literal["input", "output"]


class Sample(NamedTuple):
    input: str
    output: str | None


class _Block(NamedTuple):
    side: Side
    lines: range
    number: str = ""  # Some statements give all their inputs, and then all their outputs.


def samples_in(text: str) -> list[Sample]:
    lines = text.split("\n")
    samples: list[Sample] = []
    places: dict[str, int] = {}
    for block in _blocks(lines):
        data = _text(lines[block.lines.start : block.lines.stop])
        if block.side == "input":
            places[block.number] = len(samples)
            samples.append(Sample(data, None))
        elif samples and samples[at := places.get(block.number, -1)].output is None:
            samples[at] = samples[at]._replace(output=data)
    return samples


def without_samples(text: str) -> str:
    lines = text.split("\n")
    in_samples = {number for block in _blocks(lines) for number in block.lines}
    return "\n".join(line for number, line in enumerate(lines) if number not in in_samples)


def _blocks(lines: Sequence[str]) -> Iterator[_Block]:
    at, are_examples = 0, False
    while at < len(lines):
        are_examples |= bool(_EXAMPLES_FOLLOW.fullmatch(_words(lines[at])))
        fence = _FENCE.fullmatch(lines[at])
        if fence and fence["side"]:
            block = _Block("input" if fence["side"] == "input" else "output", _fenced(lines, at))
        elif side := _side_of(lines[at], are_examples):
            block = _Block(side, _below_heading(lines, at, side))
        else:
            at += 1
            continue
        yield block._replace(number="".join(re.findall(r"\d+", lines[at])[:1]))
        at = max(block.lines.stop, at + 1)


def _words(line: str) -> str:
    return as_typed(line[:80]).strip(" \t#*:【】[]")


def _side_of(line: str, are_examples: bool) -> Side | None:
    found = _SAMPLE_HEADING.fullmatch(_words(line))
    found = found or (_BARE_HEADING.fullmatch(_words(line)) if are_examples else None)
    if not found:
        return None
    return "input" if found[found.lastindex or 0].lower() in ("input", "输入") else "output"


def _fenced(lines: Sequence[str], fence: int) -> range:
    ends = (at for at in range(fence + 1, len(lines)) if _FENCE.fullmatch(lines[at]))
    return range(fence + 1, next(ends, len(lines)))


def _below_heading(lines: Sequence[str], heading: int, side: Side) -> range:
    start = heading + 1
    while start < len(lines) and (not lines[start].strip() or _BUTTON.fullmatch(lines[start])):
        start += 1
    if start < len(lines) and _FENCE.fullmatch(lines[start]):
        return _fenced(lines, start)
    ends = (at for at in range(start, len(lines)) if _is_heading(lines[at]))
    end = next(ends, len(lines))
    if indented := _indented(lines, range(start, end)):
        return indented
    end = next((at for at in range(start + 2, end) if _is_a_last_rule(lines, at, end)), end)
    if side == "output" and start < end and not _PROSE.search(lines[start][:300]):
        end = _start_of_explanation(lines, range(start, end))
    return range(start, end)


def _indented(lines: Sequence[str], section: range) -> range | None:
    """Markdown may set a block in by four blanks. Whatever follows an empty line then ends it."""
    is_inside = (not lines[at].strip() or lines[at].startswith(_INDENT) for at in section)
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
    words = _words(line)
    is_named = (
        _side_of(line, True) or _OTHER_HEADING.fullmatch(words) or _EXAMPLES_FOLLOW.fullmatch(words)
    )
    return bool(is_named or re.match(r"#{1,6} +\w{2}", line))


def _text(lines: Sequence[str]) -> str:
    if all(line.startswith(_INDENT) for line in lines if line.strip()):
        lines = [line[4:] for line in lines]
    text = "\n".join(lines).replace("\xa0", " ").rstrip("\n")
    return text + "\n" if text else ""
