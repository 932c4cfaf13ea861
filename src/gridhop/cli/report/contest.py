"""The report of `test` on a contest, its spreadsheet and its JSON."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.text import Text

from gridhop.cli.console import console
from gridhop.cli.report import classes, test
from gridhop.cli.report.table import Cells, fits, one_line, print_folded, print_remarks, titles
from gridhop.i18n import tr
from gridhop.marking.scorecard import Scorecard
from gridhop.marking.standings import OnProblem, Standing
from gridhop.marking.whole_class import Mark
from gridhop.problems.scoring import rounded


def print_standings(standings: Sequence[Standing]) -> None:
    out = console()
    has_room = fits(out, _rows(standings, is_brief=False))
    print_folded(out, _rows(standings, is_brief=not has_room))
    remarks = [
        (f"{standing.student}, {problem}", _remark(result, has_room))
        for standing in standings
        for problem, result in standing.results.items()
    ]
    print_remarks(out, remarks)


def spreadsheet_rows(standings: Sequence[Standing]) -> Iterator[Sequence[str | float]]:
    problems = list(standings[0].results)
    details = [tr("tests"), tr("subtasks"), *classes.cost_titles(), tr("note")]
    detail_titles = [f"{problem}: {title}" for problem in problems for title in details]
    yield [*_titles(standings), *detail_titles]
    for standing in standings:
        results = standing.results.values()
        total = "" if standing.total is None else standing.total
        scores = [_score(result) for result in results]
        cells = [cell for result in results for cell in _details(result)]
        yield [standing.rank or "", standing.student, *scores, total, *cells]


def records(standings: Sequence[Standing]) -> Iterator[dict[str, object]]:
    for standing in standings:
        for problem, result in standing.results.items():
            absent: Mark[Scorecard] = Mark(Path(), error=result.missing or result.error)
            record = test.record(result.mark or absent, result.total)
            if not result.mark:
                record |= {"file": None, "score": result.score}
            yield {"student": standing.student, "problem": problem, **record}


def _titles(standings: Sequence[Standing]) -> list[str]:
    return [tr("rank"), tr("student"), *standings[0].results, tr("total")]


def _rows(standings: Sequence[Standing], *, is_brief: bool) -> list[Cells]:
    rows = [titles(_titles(standings))]
    for standing in standings:
        cells = [problem_cell(result, is_brief) for result in standing.results.values()]
        total = "--" if standing.total is None else f"{standing.total:g}"
        rows.append([str(standing.rank or "--"), standing.student, *cells, Text(total, "bold")])
    return rows


def problem_cell(result: OnProblem, is_brief: bool) -> Text:
    if result.missing:
        why = _briefly(result.missing) if is_brief else result.missing
        return Text(f"0 ({one_line(why)})", "red")
    if result.score is None:
        return Text("--", "yellow")
    if result.verdict == "AC":
        return Text(f"{result.score:g}", "green")
    return Text(f"{result.score:g} ({result.verdict})", "red")


def _briefly(missing: str) -> str:
    return missing if missing == tr("no file") else tr("see below")


def _remark(result: OnProblem, is_missing_shown: bool) -> str:
    if result.mark:
        return classes.remark(result.mark)
    if result.missing and not is_missing_shown and _briefly(result.missing) != result.missing:
        return result.missing
    return result.error or ""


def _score(result: OnProblem) -> str | float:
    return "" if result.score is None else result.score


def _details(result: OnProblem) -> list[str | float]:
    card = result.mark.card if result.mark else None
    tests = (
        " ".join(test.row_cell(row).plain.replace(" ", ":") for row in card.rows) if card else ""
    )
    subtasks = " ".join(f"{rounded(one.score):g}" for one in card.subtasks) if card else ""
    note = classes.full_remark(result.mark) if result.mark else result.missing or result.error or ""
    return [tests or result.verdict or "", subtasks, *classes.costs(card), note]
