"""The report of `test` on one program."""

from rich.text import Text

from gridhop.cli.console import console, say, told
from gridhop.cli.report.parts import memory, print_compile_error, print_text
from gridhop.cli.report.result import findings_record, print_findings
from gridhop.cli.report.table import Cells, one_line, print_rows, verdict_cell
from gridhop.i18n import N_, joined, tr, tr_n
from gridhop.judging.result import CannotTell, Result, findings_in
from gridhop.judging.verdicts import VERDICTS, Verdict
from gridhop.marking.scorecard import OnTest, Scorecard
from gridhop.marking.whole_class import Mark
from gridhop.problems.scoring import Earned, rounded

TOO_WEAK = N_("It passes every test, but fails on an input that stress testing found.")


def result_of(mark: Mark[Scorecard]) -> Result:
    return mark.card.result() if mark.card else CannotTell(str(mark.error))


def record(mark: Mark[Scorecard], total: int, result: Result | None = None) -> dict[str, object]:
    card = mark.card
    error = card.doubt if card else mark.error
    return {
        "file": mark.name,
        "verdict": mark.verdict,
        "passed": card.passed if card else 0,
        "total": total,
        "score": card.score if card else None,
        "tests": [_row_record(row) for row in card.counted] if card else [],
        "subtasks": [_subtask_record(subtask) for subtask in card.subtasks] if card else [],
        "caught_by": list(card.caught_by) if card else [],
        "findings": findings_record(result or result_of(mark)),
        "warnings": list(dict.fromkeys([*told, *_own_warnings(mark)])),
        "notes": list(card.notes) if card else [],
        **({"error": error} if error else {}),
    }


def _own_warnings(mark: Mark[Scorecard]) -> list[str]:
    return [f"{mark.name}: {warning}" for warning in mark.card.warnings] if mark.card else []


def _subtask_record(subtask: Earned) -> dict[str, object]:
    name, score, points = subtask
    return {"name": name, "score": rounded(score), "points": rounded(points)}


def _row_record(row: OnTest) -> dict[str, object]:
    return {
        "name": row.name,
        "verdict": row.verdict,
        "seconds": round(row.seconds, 3),
        "memory_mib": round(row.memory_mib, 1),
    }


def say_remarks(mark: Mark[Scorecard]) -> None:
    if not mark.card:
        return
    if mark.card.verdict and mark.card.doubt:
        say(mark.name, "warning", mark.card.doubt)
    for note in mark.card.notes:
        say(mark.name, "note", note)
    for warning in mark.card.warnings:
        say(mark.name, "warning", warning)


def print_one(card: Scorecard | None, result: Result) -> None:
    if not card:
        return
    if card.verdict == "CE":
        print_compile_error(findings_in(result)[0])
        return
    out = console()
    print_rows(out, list(map(_test_row, card.rows)))
    for row in card.rows:
        if row.unjudged_output is not None:
            print_text(
                out, tr("Your output on {test}", test=one_line(row.name)), row.unjudged_output
            )
    if findings_in(result):
        out.print()
        print_findings(out, result)
    if card.subtasks:
        out.print()
        print_rows(out, [_subtask_row(subtask) for subtask in card.subtasks])
    if card.verdict:
        style = "bold green" if card.verdict == "AC" else "bold red"
        out.print("\n" + _last_line(card, card.verdict), style=style)


def _test_row(row: OnTest) -> Cells:
    if row.verdict == "skipped":
        return [row.name, row_cell(row), "", ""]
    return [row.name, row_cell(row), f"{row.seconds:.2f} s", memory(row.memory_mib)]


def subtask_title(name: str) -> str:
    return tr("subtask {number}", number=name) if name.isdecimal() else one_line(name)


def _subtask_row(subtask: Earned) -> list[str]:
    score, points = rounded(subtask.score), rounded(subtask.points)
    return [subtask_title(subtask.name), tr("{score:g} of {points:g}", score=score, points=points)]


def _last_line(card: Scorecard, verdict: Verdict) -> str:
    if card.score is None:
        return tr("{code}: {verdict}.", code=verdict, verdict=tr(VERDICTS[verdict]))
    line = tr_n(
        "{code}: {verdict}. It passed {passed:,} of {count:,} test, and scores {score:g}.",
        "{code}: {verdict}. It passed {passed:,} of {count:,} tests, and scores {score:g}.",
        len(card.counted),
        code=verdict,
        verdict=tr(VERDICTS[verdict]),
        passed=card.passed,
        score=card.score,
    )
    return joined([line, tr(TOO_WEAK)]) if card.fails_only_under_stress else line


def row_cell(row: OnTest) -> Text:
    if row.verdict == "skipped":
        return Text(tr("skipped"), "dim")
    cell = verdict_cell(row.verdict)
    return cell.append(f" {row.share:.0%}") if 0 < row.share < 1 else cell
