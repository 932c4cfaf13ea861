"""Sort the lines of a file, or of a whole statement, into layout, limits, story and samples."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridhop.formats.errors import FormatError, at_line
from gridhop.formats.parsing.plain import DOTS, numbered_lines, plain, refuse_a_bad_copy
from gridhop.i18n import tr


class Text(NamedTuple):
    line: int
    text: str


@dataclass
class Sections:
    layout: list[Text] = field(default_factory=list)
    limits: list[Text] = field(default_factory=list)
    story: list[Text] = field(default_factory=list)
    samples: list[Text] = field(default_factory=list)
    originals: dict[int, str] = field(default_factory=dict)


_HEADINGS = {
    "sample": r"(?:sample|example) input\s*#?\d*(?:\s*copy)?"
    r"|(?:输入样例|样例输入)\s*#?\d*|输入\s*#\d+",
    "input": r"input(?: format)?|输入(?:格式|描述)?",
    "limits": r"constraints?|limits?|数据范围(?:与约定|与提示)?|约束(?:条件)?|限制(?:条件)?",
    "story": r"problem(?: statement)?|statement|story|notes?|题目(?:描述|背景)|问题描述",
    "other": r"output(?: format)?|(?:sample|example) output\s*#?\d*(?:\s*copy)?|输出(?:格式|描述)?"
    r"|(?:输出样例|样例输出|输出)\s*#?\d*|输入输出样例",
}
_DECORATION = re.compile(r"(?:[-*_=]\s*){3,}|```\w*|~~~|Copy|复制|</?pre>|>")
_PLACEHOLDER = r"(?i:query|case|test_?case|test|event|operation|op)"
# These words say nothing but that a layout follows.
_INTRODUCTION = re.compile(
    r"(?i)(?:(?:the|a|an|input|is|are|given|from|standard|in|following|formats?|forms?|here|where"
    r"|each|of|which|and|denotes|represents?|means|one|two|three|four|five|these|them|first|lines?"
    r"|below|then|follows?|test|cases?|query|queries|events?|operations?|description|for|to|be|as"
    r"|processed|has|types|kinds|either|or|[a-z]-th|i|with|by|formatted"
    rf"|{_PLACEHOLDER}_\{{?[a-z]\}}?)\b\}}?|[\s,.:]|输入|按|以下|如下|格式|从|标准|给出|每[个组]|询问|测试|数据|为|的)+"
)
_CASES_FOLLOW = re.compile(r"(?i)\b([A-Z]) (?:test cases|lines)\b")
_LIMIT = re.compile(
    r"[<>=∈∑\u3400-\u9fff]|(?i:\b(?:is|are|the|has|have|consists?|sum|of|graph|tree|no|all)\b)"
)
_LONGEST_LINE = 1000


def sections_of(text: str) -> Sections:
    lines = [Text(*line) for line in numbered_lines(text) if not line[1].lstrip().startswith("//")]
    kinds = [_heading(line.text) for line in lines]
    is_statement = bool({"story", "other", "sample"} & set(kinds))
    has_lost_powers = is_statement and not any(re.search("[\\^⁰-⁹²³]", line.text) for line in lines)
    result = Sections(originals={line: text.strip() for line, text in lines})
    section, inputs = "story" if is_statement else "input", []
    sample: list[Text] | None = None
    for line, heading in zip(lines, kinds, strict=True):
        if sample is not None and (heading or line.text.startswith("```")) and sample:
            result.samples.append(_sample(sample))
            sample = None
        if heading or re.fullmatch(r"```input\d*\s*", line.text):
            section = heading or "sample"
            sample = [] if section == "sample" else None
        elif sample is not None:
            if sample or (line.text.strip() and not _DECORATION.fullmatch(line.text.strip())):
                sample.append(line)
        elif section == "story":
            result.story.append(line)
        elif section in ("input", "limits"):
            with at_line(line.line):
                if len(line.text) > _LONGEST_LINE:
                    raise FormatError(
                        tr("this line is too long; give each limit a line of its own")
                    )
                refuse_a_bad_copy(
                    line.text, has_lost_powers=has_lost_powers and section == "limits"
                )
            if section == "input" or not is_statement:
                inputs.append(line)
            elif words := _content(line.text):
                result.limits.append(Text(line.line, words))
    if sample:
        result.samples.append(_sample(sample))
    _sort_input(inputs, result)
    return result


def _heading(text: str) -> str | None:
    words = text.strip(" \t#*:：【】[]")
    return next((kind for kind, form in _HEADINGS.items() if re.fullmatch(form, words, re.I)), None)


def _sample(lines: Sequence[Text]) -> Text:
    indent = min(len(text) - len(text.lstrip()) for _, text in lines if text.strip())
    return Text(
        lines[0].line, "\n".join(text[indent:].rstrip() for _, text in lines).rstrip() + "\n"
    )


def _content(text: str) -> str:
    """Return the plain words of a line, without Markdown's bullets and rules."""
    if _DECORATION.fullmatch(text.strip()):
        return ""
    return plain(re.sub(r"^\s*(?:>(?!=)|[-*•]\s)", "", text))


def _sort_input(lines: Sequence[Text], result: Sections) -> None:
    """A statement gives the layout of a case or of each kind of query in a paragraph of its own."""
    paragraphs: list[list[Text]] = [[]]
    introductions: list[Text] = []
    for line, original in lines:
        text = _content(original)
        words = _CASES_FOLLOW.sub("", text)
        if len(text.split()) > 3 - 3 * (not text.isascii()) and _INTRODUCTION.fullmatch(words):
            introductions.append(Text(line, text))
            paragraphs.append([])
        elif _LIMIT.search(text):
            result.limits.append(Text(line, text))
        elif text:
            paragraphs[-1].append(Text(line, text))
    main, *others = [paragraph for paragraph in paragraphs if paragraph] or [[]]
    result.layout += main
    if others and not any(
        text.endswith(":") and text != ":" for p in (main, *others) for _, text in p
    ):
        result.layout += _as_block(main, others, introductions)
    else:
        result.layout += [line for paragraph in others for line in paragraph]


def _as_block(
    main: Sequence[Text], others: Sequence[Sequence[Text]], introductions: Sequence[Text]
) -> Iterator[Text]:
    line = others[0][0].line
    placeholder = re.search(rf"(?m)^({_PLACEHOLDER})_", "\n".join(text for _, text in main))
    count = _CASES_FOLLOW.search(" ".join(text for _, text in introductions))
    if not placeholder:
        if not count:
            message = tr(
                "gridhop cannot tell where this part of the layout belongs; list the cases as "
                "case_1, ..., case_T, and put a line case: above this one"
            )
            raise FormatError(message, line)
        yield from (Text(line, text) for text in ("case_1", DOTS, f"case_{count[1]}"))
    yield Text(line, f"{placeholder[1] if placeholder else 'case'}:")
    has_kinds = any(re.search(r"(?i)\b(?:one of|either)\b", text) for _, text in introductions)
    has_kinds |= all(re.match(r"\d+\b", text) for paragraph in others for _, text in paragraph)
    for number, one in enumerate(one for paragraph in others for one in paragraph):
        starts_kind = has_kinds and re.match(r"[^A-Za-z:…]", one.text)
        if number and starts_kind:
            yield Text(one.line, "or")
        elif number and any(one is paragraph[0] for paragraph in others):
            raise FormatError(
                tr("if this is another kind of query, put a line or above it"), one.line
            )
        if one.text != "or" or not has_kinds:
            yield one
