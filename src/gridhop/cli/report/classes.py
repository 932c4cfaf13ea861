"""The report of `test` on a class, and its spreadsheet."""

import re
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from gridhop.cli.console import console
from gridhop.cli.report.table import (
    Cells,
    fits,
    one_line,
    print_folded,
    print_remarks,
    print_rows,
    summary,
    titles,
    verdict_cell,
)
from gridhop.cli.report.test import TOO_WEAK, row_cell, subtask_title
from gridhop.i18n import N_, tr
from gridhop.judging.failure import Failure
from gridhop.judging.result import findings_in
from gridhop.judging.verdicts import VERDICTS
from gridhop.marking.scorecard import OnTest, Scorecard
from gridhop.marking.whole_class import Mark
from gridhop.problems.scoring import rounded
from gridhop.text import decode
from gridhop.workflows.test import Marksheet

_LINKERS_WORDS = re.compile(
    r"(?:undefined reference|multiple definition|undefined symbol:).*|\"_.*\", referenced"
)
_REASON_CHARACTERS = 600
_KEY = N_("Each test is one character: {key}.")


def print_class(sheet: Marksheet, skipped: int) -> None:
    out, marks = console(), sheet.marks
    starts = [titles([tr("file"), tr("verdict"), tr("score")]), *map(_start, marks)]
    subtasks = [titles(map(subtask_title, sheet.subtasks))]
    subtasks += [
        [f"{score:g}" if score != "" else "" for score in subtask_scores(mark, sheet)]
        for mark in marks
    ]
    tests = [
        titles(one_line(test.name) for test in sheet.tests),
        *(test_cells(mark, sheet) for mark in marks),
    ]
    notes = [titles([tr("note")]), *([remark(mark)] for mark in marks)]
    if fits(out, whole := _beside(starts, subtasks, tests, notes)):
        print_rows(out, whole)
    else:
        if fits(out, without_notes := _beside(starts, subtasks, tests)):
            print_rows(out, without_notes)
        else:
            _print_narrow(out, starts, sheet)
        print_remarks(out, [(mark.name, remark(mark)) for mark in marks])
    out.print("\n" + summary([mark.verdict for mark in marks], skipped), style="bold")


def spreadsheet_rows(sheet: Marksheet) -> Iterator[Sequence[str | float]]:
    names = [*(test.name for test in sheet.tests), *map(subtask_title, sheet.subtasks)]
    yield [tr("file"), tr("verdict"), tr("score"), *names, *cost_titles(), tr("note")]
    for mark in sheet.marks:
        score = mark.card.score if mark.card and mark.card.score is not None else ""
        tests = [cell.plain for cell in test_cells(mark, sheet)]
        details = [*tests, *subtask_scores(mark, sheet), *costs(mark.card)]
        yield [mark.name, mark.verdict or "", score, *details, full_remark(mark)]


def cost_titles() -> list[str]:
    return [tr("slowest (s)"), tr("peak memory (MiB)")]


def costs(card: Scorecard | None) -> list[str | float]:
    if not (card and card.rows):
        return ["", ""]
    slowest = max(row.seconds for row in card.rows)
    return [round(slowest, 2), round(max(row.memory_mib for row in card.rows))]


def remark(mark: Mark[Scorecard]) -> str:
    if not (card := mark.card):
        return " ".join(str(mark.error).split())[:_REASON_CHARACTERS]
    if card.verdict == "CE":
        return _cause(findings_in(card.result())[0]).partition("\n")[0]
    too_weak = [tr(TOO_WEAK)] if card.fails_only_under_stress else []
    if card.caught_by:
        too_weak = [tr("passes every test, but fails the new test {name}", name=card.caught_by[0])]
    return "; ".join([*too_weak, *filter(None, [card.doubt]), *card.notes, *card.warnings])


def full_remark(mark: Mark[Scorecard]) -> str:
    """A spreadsheet has room to name the first failing test too."""
    row = mark.card.first_failing_test if mark.card else None
    first = tr("first fails {test} ({verdict})", test=row.name, verdict=row.verdict) if row else ""
    return "; ".join(filter(None, [first, remark(mark)]))


def _beside(*parts: Sequence[Cells]) -> list[Cells]:
    return [[cell for part in row for cell in part] for row in zip(*parts, strict=True)]


def _start(mark: Mark[Scorecard]) -> Cells:
    score = mark.card.score if mark.card else None
    return [mark.name, verdict_cell(mark.verdict), "" if score is None else f"{score:g}"]


def subtask_scores(mark: Mark[Scorecard], sheet: Marksheet) -> list[str | float]:
    if mark.card and mark.card.subtasks:
        return [rounded(subtask.score) for subtask in mark.card.subtasks]
    return [""] * len(sheet.subtasks)


def test_cells(mark: Mark[Scorecard], sheet: Marksheet) -> list[Text]:
    if mark.card and mark.card.rows:
        return [row_cell(row) for row in mark.card.rows]
    return [Text() for _ in sheet.tests]


def _print_narrow(out: Console, starts: Sequence[Cells], sheet: Marksheet) -> None:
    rows = [mark.card.rows if mark.card else () for mark in sheet.marks]
    tests = [titles([tr("tests")]), *([Text().join(map(_character, own))] for own in rows)]
    points = [titles([tr("subtasks")])]
    for mark in sheet.marks:
        points.append(
            [" ".join(f"{score:g}" for score in subtask_scores(mark, sheet) if score != "")]
        )
    print_folded(out, _beside(starts, points, tests) if sheet.subtasks else _beside(starts, tests))
    meanings = {_character(row).plain: _meaning(row) for own in rows for row in own}
    if meanings:
        key = ", ".join(f"{character} = {words}" for character, words in sorted(meanings.items()))
        out.print("\n" + tr(_KEY, key=key), style="dim")


def _character(row: OnTest) -> Text:
    if 0 < row.share < 1:
        return Text("%", "yellow")
    if row.verdict == "skipped":
        return Text("-", "dim")
    return Text(row.verdict[0] if row.verdict else "?", verdict_cell(row.verdict).style)


def _meaning(row: OnTest) -> str:
    if 0 < row.share < 1:
        return tr("Part of the marks")
    if row.verdict == "skipped":
        return tr("Skipped")
    return tr(VERDICTS[row.verdict]) if row.verdict else tr("Not judged")


def _cause(compile_error: Failure) -> str:
    if compile_error.notes:
        return compile_error.notes[0]
    words = decode(compile_error.actual)
    if symbol := _LINKERS_WORDS.search(words):
        return symbol[0][:200]
    complaints = (line.strip() for line in words.splitlines() if "error" in line.lower())
    return next(complaints, "")[:200]
