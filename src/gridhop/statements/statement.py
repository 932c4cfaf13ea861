"""A statement, split into its sections and its samples."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from gridhop.statements.headings import Heading, heading_in
from gridhop.statements.samples import FENCE, INDENT, below_heading, fenced

# The lines before any heading are the top. The remarks stand under Output, and beside the samples.
Section = Literal["top", "story", "input", "limits", "remarks", "hints", "sample", "heading"]

_SECTIONS: dict[Heading, Section] = {
    "story": "story",
    "input": "input",
    "limits": "limits",
    "output": "remarks",
    "examples": "remarks",
    "hints": "hints",
}
_STREAM = re.compile(r"(?i)standard (?:in|out)put|std(?:in|out)|\w+\.(?:txt|in|out)")
_COMMENT = re.compile(r"\s*//\s*\w")


class Example(NamedTuple):
    """A sample, as the statement gives it."""

    line: int  # Its input starts here, counting from 1.
    input: str
    output: str | None = None


class Statement(NamedTuple):
    lines: Sequence[str]
    sections: Sequence[Section]  # There is one for each line.
    examples: Sequence[Example]
    is_whole: bool  # It has more than a typed layout with its limits would.

    @property
    def prose(self) -> str:
        pairs = zip(self.lines, self.sections, strict=True)
        return "\n".join(line for line, section in pairs if section != "sample")


class _Block(NamedTuple):
    is_input: bool
    lines: range
    number: str  # Some statements give all their inputs, and then all their outputs.


def statement_of(text: str) -> Statement:
    lines, blocks = text.split("\n"), list[_Block]()
    sections: list[Section] = []
    section: Section = "top"
    is_below_examples = is_whole = False
    while (at := len(sections)) < len(lines):
        is_below_examples |= _starts_the_examples(lines, at)
        heading = heading_in(lines[at], is_below_examples=is_below_examples)
        if heading in ("input", "output") and _names_a_stream(lines, at):
            heading = None
        if block := _block_at(lines, at, heading):
            blocks.append(block)
            sections += ["heading"] * (block.lines.start - at)
            sections += ["sample"] * len(block.lines)
            section, is_whole = "remarks", True
        elif section == "hints":
            sections.append(section)  # Its own headings say which data a limit is for.
        elif heading in _SECTIONS:
            sections.append("heading")
            is_about_the_samples = heading == "story" and bool(blocks)
            section = "remarks" if is_about_the_samples else _SECTIONS[heading]
            is_whole |= section in ("story", "remarks")
        else:
            sections.append(section)
    return Statement(lines, sections, _examples(lines, blocks), is_whole)


def _names_a_stream(lines: Sequence[str], at: int) -> bool:
    """Codeforces has "input" above "standard input", among the limits at the top."""
    below = next((line.strip() for line in lines[at + 1 : at + 4] if line.strip()), "")
    return bool(_STREAM.fullmatch(below))


def _starts_the_examples(lines: Sequence[str], at: int) -> bool:
    """With no such heading, an Input that has no letter is a sample too, since it names nothing."""
    heading = heading_in(lines[at])
    if heading != "input":
        return heading == "examples"
    below = "".join(lines[one] for one in below_heading(lines, at, is_output=False))
    return any(map(str.isdecimal, below)) and not any(map(str.isalpha, below))


def _block_at(lines: Sequence[str], at: int, heading: Heading | None) -> _Block | None:
    number = "".join(re.findall(r"\d+", lines[at])[:1])
    if (fence := FENCE.fullmatch(lines[at])) and fence["side"]:
        return _Block(fence["side"] == "input", fenced(lines, at), number)
    if heading in ("sample input", "sample output"):
        is_output = heading == "sample output"
        return _Block(not is_output, below_heading(lines, at, is_output=is_output), number)
    return None


def _examples(lines: Sequence[str], blocks: Sequence[_Block]) -> list[Example]:
    examples: list[Example] = []
    places: dict[str, int] = {}
    for is_input, span, number in blocks:
        text = _text([lines[at] for at in span if not _COMMENT.match(lines[at])])
        if is_input:
            places[number] = len(examples)
            examples.append(Example(span.start + 1, text))
        elif examples and examples[at := places.get(number, -1)].output is None:
            examples[at] = examples[at]._replace(output=text)
    return examples


def _text(lines: Sequence[str]) -> str:
    if all(line.startswith(INDENT) for line in lines if line.strip()):
        lines = [line[len(INDENT) :] for line in lines]
    text = "\n".join(lines).replace("\xa0", " ").rstrip("\n")
    return text + "\n" if text else ""
