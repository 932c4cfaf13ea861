"""Read what a program under test has printed, forgiving its layout.

An answer is the final cells, or None for no final configuration.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gridhop.classics.check.answers import Garbled, ParsedAnswer, resembles
from gridhop.puzzle.rules import GAP, SIDE
from gridhop.puzzle.solver import HEADER, NO_BOARD

_HEADER = re.compile(
    r"((?:[Pp][A-Za-z]?[a-z]{3,5}|PUZZLE|Case) ?#? ?-?\d+(?: ?[:.：])?(?: *\n)?|Puzzle ?#? ?:?\n)"
)
_ROW = re.compile(r"[A-Z \t]{5,20}")
_JUDGES_COLUMNS = list(range(0, 2 * SIDE, 2))


class _Section(NamedTuple):
    """The part of the output that belongs to one puzzle."""

    header: str  # Empty if it is missing.
    lines: list[str]  # The last is what follows the last newline.


class _Found(NamedTuple):
    """A board or the message, at these lines."""

    answer: str | None
    layout: set[str]
    lines: range


def read_output(output: str) -> list[ParsedAnswer]:
    preamble, sections = _split(output)
    parsed = [ParsedAnswer(Garbled(preamble, is_stray=True))] if preamble.strip() else []
    # Unless the last answer shows otherwise, a message that has no empty line after it may as
    # well lack its own newline, which is a mistake of wording.
    messages_end = output.endswith("\n") and _is_message(output.rstrip().rpartition("\n")[2])
    for number, section in enumerate(sections, 1):
        found = _best(section.lines)
        if found is None:
            parsed.append(ParsedAnswer(Garbled("\n".join(section.lines).strip("\n"))))
            continue
        before, after = section.lines[: found.lines.start], section.lines[found.lines.stop :]
        stray = "\n".join(line for line in [*before, *after] if line.strip())
        layout = set(found.layout)
        if section.header != HEADER.format(number) or not after or (before and not stray):
            layout.add("wording")
        wanted_after = [""] if number == len(sections) else ["", ""]
        is_clear = found.answer is not None or messages_end or len(after) > 1
        if after and after != wanted_after and is_clear and not stray:
            layout.add("blank-line")
        if number == 1 and "\n" in preamble and preamble.isspace():
            layout.add("blank-line")
        parsed.append(ParsedAnswer(found.answer, frozenset(layout)))
        if stray:
            parsed.append(ParsedAnswer(Garbled(stray, is_stray=True)))
    return parsed


def _split(output: str) -> tuple[str, list[_Section]]:
    """Return what comes before the first answer, and then the sections."""
    parts = ["", *_HEADER.split(output)]
    sections = []
    for header, body in zip(parts[::2], parts[1::2], strict=True):
        lines = body.split("\n")
        if len(parts) == 2:
            lines = list(_with_prompts_apart(lines))
        cuts = list(_headless_starts(lines, header, has_headers=len(parts) > 2))
        for start, end in pairwise([0, *cuts]):
            sections.append(_Section(header, [*lines[start:end], ""]))
            header = ""
        sections.append(_Section(header, lines[cuts[-1] if cuts else 0 :]))
    return "\n".join(sections[0].lines), sections[1:]


def _with_prompts_apart(lines: list[str]) -> Iterator[str]:
    """A prompt with no newline runs into the first row, which is as long as the row below."""
    for line, below in pairwise([*lines, ""]):
        prompt, row = line[: -len(below)], line[-len(below) :]
        is_prompt = prompt.strip().endswith((":", "：", "?", "？", ">"))
        if is_prompt and _ROW.fullmatch(row) and _ROW.fullmatch(below):
            yield from (prompt, row)
        else:
            yield line


def _headless_starts(lines: list[str], header: str, *, has_headers: bool) -> Iterator[int]:
    """Yield where answers with no header begin. Every one may lack it, or just the message."""
    is_headless = not header
    for number, found in enumerate(_answers_in(lines)):
        start = found.lines.start
        stands_apart = is_headless or (number > 0 and not lines[start - 1])
        if not has_headers or (found.answer is None and stands_apart):
            is_headless = True
            yield start


def _best(lines: list[str]) -> _Found | None:
    """Among echoes and debugging, take the message, or else the last well-spaced board."""

    def rank(found: _Found) -> tuple[bool, bool, int]:
        return found.answer is None, "cell-spacing" not in found.layout, found.lines.start

    return max(_answers_in(lines), key=rank, default=None)


def _answers_in(lines: list[str]) -> Iterator[_Found]:
    at = 0
    while at < len(lines):
        apart = at + 2 * SIDE - 1  # Where a board ends if an empty line follows each row.
        if _is_message(lines[at]):
            layout = set() if lines[at] + "\n" == NO_BOARD else {"wording"}
            yield _Found(None, layout, range(at, at + 1))
        elif board := _board(lines[at : at + SIDE]):
            yield _Found(*board, range(at, at + SIDE))
            at += SIDE - 1
        elif not any(lines[at + 1 : apart : 2]) and (board := _board(lines[at:apart:2])):
            yield _Found(board[0], board[1] | {"blank-line"}, range(at, apart))
            at = apart - 1
        at += 1


def _is_message(line: str) -> bool:
    return 20 < len(line) < 200 and resembles(line, NO_BOARD)


def _board(lines: list[str]) -> tuple[str, set[str]] | None:
    """Return the cells and their layout mistakes. The full rows show which columns hold cells."""
    tiles = (len(line) - line.count(" ") - line.count("\t") for line in lines)
    if len(lines) < SIDE or not all(count in (SIDE - 1, SIDE) for count in tiles):
        return None
    rows = [
        {column: mark for column, mark in enumerate(line) if mark not in " \t"} for line in lines
    ]
    columns = sorted(set().union(*rows))
    if len(columns) != SIDE or sum(map(len, rows)) != SIDE * SIDE - 1:
        return None
    layout = set()
    if columns != _JUDGES_COLUMNS or any("\t" in line for line in lines):
        layout.add("cell-spacing")
    if any(len(line) != columns[-1] + 1 for line in lines):
        layout.add("trailing-space")
    return "".join(row.get(column, GAP) for row in rows for column in columns), layout
