"""The marks of a class or a contest, as one page that needs no network."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from io import BytesIO
from itertools import islice
from pathlib import Path
from string import Template
from typing import NamedTuple

from rich.text import Text

from gridhop import i18n
from gridhop.cli.new_tests import how_weak
from gridhop.cli.report import classes, contest
from gridhop.cli.report.parts import compile_error, heading
from gridhop.cli.report.table import summary, verdict_cell
from gridhop.cli.report.test import subtask_title
from gridhop.i18n import tr
from gridhop.i18n.quoting import printable
from gridhop.judging.failure import Failure, Place
from gridhop.judging.result import findings_in
from gridhop.marking.scorecard import Scorecard
from gridhop.marking.standings import Standing
from gridhop.marking.whole_class import Mark
from gridhop.text import decode, packaged_text
from gridhop.workflows.test import Marksheet

_MOST_BYTES = 4_500_000
_ROOMS = 4000, 1000, 250, 60, 20  # Each text gets the most characters with which the page fits.
_LINES_BEFORE = 3
_COLOURS = {"green": "right", "red": "wrong", "yellow": "unsure", "dim": "faint"}


class Cell(NamedTuple):
    text: Text | str
    key: float | None = None  # With none, it is sorted by its text.
    about: Mark[Scorecard] | None = None  # A click shows how this program first fails.


def class_page(sheet: Marksheet) -> str:
    titles = [tr("file"), tr("verdict"), tr("score"), *map(subtask_title, sheet.subtasks)]
    titles += [*(test.name for test in sheet.tests), tr("note")]
    summaries = [summary([mark.verdict for mark in sheet.marks], 0)]
    if wrong := sum(mark.card.fails_only_under_stress for mark in sheet.marks if mark.card):
        summaries.append(how_weak(wrong))
    return _page(titles, [_class_row(mark, sheet) for mark in sheet.marks], summaries)


def contest_page(standings: Sequence[Standing]) -> str:
    titles = [tr("student"), tr("rank"), *standings[0].results, tr("total")]
    return _page(titles, list(map(_contest_row, standings)), [])


def _class_row(mark: Mark[Scorecard], sheet: Marksheet) -> list[Cell]:
    score = mark.card.score if mark.card else None
    cells = [Cell(mark.name), Cell(verdict_cell(mark.verdict)), _number(score)]
    cells += [
        _number(None if isinstance(one, str) else one)
        for one in classes.subtask_scores(mark, sheet)
    ]
    cells += [*map(Cell, classes.test_cells(mark, sheet)), Cell(classes.remark(mark))]
    return [cell._replace(about=mark) for cell in cells]


def _contest_row(standing: Standing) -> list[Cell]:
    problems = [
        Cell(
            result.error or contest.problem_cell(result, False),
            _number(result.score).key,
            result.mark,
        )
        for result in standing.results.values()
    ]
    rank = Cell(str(standing.rank or "--"), standing.rank or 1e9)
    return [Cell(standing.student), rank, *problems, _number(standing.total)]


def _number(score: float | None) -> Cell:
    return Cell("--", -1) if score is None else Cell(f"{score:g}", score)


def _page(titles: Sequence[str], rows: Sequence[Sequence[Cell]], summaries: Sequence[str]) -> str:
    marks = {cell.about.file: cell.about for row in rows for cell in row if cell.about}
    failing = [mark for mark in marks.values() if mark.verdict != "AC"]
    numbers = {mark.file: number for number, mark in enumerate(failing)}
    # Each failure is read once, since its test may be large.
    versions = [_details_in_each_room(mark) for mark in failing]
    head = "".join(f'<th scope="col"><button>{_text(title)}</button></th>' for title in titles)
    advice = tr("Click a cell to see the first failing test, or a title to sort by it.")
    for room in _ROOMS:
        page = Template(packaged_text(__package__, "marks.html")).substitute(
            language="zh-Hans" if i18n.current() == "zh" else "en",
            title=_text(tr("Marks")),
            summary=_paragraphs([*summaries, advice]),
            head=head,
            rows="\n".join(_row(row, numbers) for row in rows),
            details="\n".join(f"<template>{details[room]}</template>" for details in versions),
            close=_text(tr("Close")),
        )
        if len(page.encode()) <= _MOST_BYTES:
            break
    return page


def _row(cells: Sequence[Cell], numbers: Mapping[Path, int]) -> str:
    """If every cell is about one program, the row says so once."""
    failures = [numbers.get(cell.about.file) if cell.about else None for cell in cells]
    if len(set(failures)) == 1:
        return f"<tr{_opening(failures[0])}>{''.join(_cell(cell, None) for cell in cells)}</tr>"
    return f"<tr>{''.join(map(_cell, cells, failures))}</tr>"


def _opening(failure: int | None) -> str:
    return "" if failure is None else f' data-failure="{failure}" tabindex="0"'


def _cell(cell: Cell, failure: int | None) -> str:
    colour = _COLOURS.get(str(cell.text.style)) if isinstance(cell.text, Text) else None
    attributes = f" class={colour}" if colour else ""
    if cell.key is not None:
        attributes += f' data-key="{cell.key:g}"'
    return f"<td{attributes}{_opening(failure)}>{_text(str(cell.text))}"


def _details_in_each_room(mark: Mark[Scorecard]) -> dict[int, str]:
    card, failure = mark.card, None
    if card and card.first_failure:
        failure = card.first_failure()
    elif card:
        failure = next(iter(findings_in(card.result())), None)
    return {room: _details(mark, failure, room) for room in _ROOMS}


def _details(mark: Mark[Scorecard], failure: Failure | None, room: int) -> str:
    title = f"<h2>{_text(mark.name)}</h2>"
    remarks = [classes.full_remark(mark)]
    if not failure:
        return title + _paragraphs(remarks)
    if failure.verdict == "CE":
        words = _text(compile_error(failure)[:room])
        return f"{title}{_paragraphs([heading('CE')])}<pre>{words}</pre>"
    expected, actual = failure.difference or (None, None)
    texts = [
        _figure(tr("Input"), failure.input, None, room),
        _figure(tr("Expected"), failure.expected, expected, room),
        _figure(tr("Output"), failure.actual, actual, room),
    ]
    notes = [sentence[: max(room, 200)] for sentence in failure.sentences()]
    return f"{title}{_paragraphs([*remarks, *notes])}<div>{''.join(texts)}</div>"


def _figure(label: str, data: bytes | None, place: Place | None, room: int) -> str:
    if data is None:
        return ""
    markup = _excerpt(data, place, room) if data else _aside(tr("(nothing)"))
    return f"<figure><figcaption>{_text(label)}</figcaption><pre>\n{markup}</pre></figure>"


def _excerpt(data: bytes, place: Place | None, room: int) -> str:
    """Return the part round the first difference, with the word that differs marked."""
    line, column = place or Place()
    is_small = len(data) <= room
    first = 0 if is_small else max(line - _LINES_BEFORE, 0)
    lines = list(islice(BytesIO(data), first, line + room))
    before = decode(b"".join(lines[: line - first]))
    rest = decode(b"".join(lines[line - first :])[: 4 * (column + room)])
    before, rest = before + rest[:column], rest[column:]
    start = 0 if is_small else max(len(before) - room // 3, 0)
    parts = [_cut(first or start), _text(before[start:])]
    if place:
        word = re.match(r"\S{1,40}|\s|$", rest)
        assert word
        shown = word[0].replace("\n", "↵\n") or "∎"  # The second stands for the end.
        parts.append(f"<mark>{_text(shown)}</mark>")
        rest = rest[word.end() :]
    return "".join([*parts, _text(rest[:room]), _cut(len(rest) > room or len(lines) >= room)])


def _cut(is_cut: object) -> str:
    return _aside(tr("(cut)")) if is_cut else ""


def _aside(words: str) -> str:
    return f"<i>{_text(words)}</i>"


def _paragraphs(sentences: Sequence[str]) -> str:
    return "".join(f"<p>{_text(sentence)}</p>" for sentence in sentences if sentence)


def _text(words: str) -> str:
    return escape(printable(words), quote=False)
