"""The report of `test` on one program."""

from pathlib import Path

from rich.text import Text

from gridhop.cli.console import console, say, told
from gridhop.cli.report.parts import finding_of, heading, memory, print_compile_error, print_text
from gridhop.cli.report.stress import print_details
from gridhop.cli.report.table import one_line, print_rows, verdict_cell
from gridhop.i18n import N_, joined, tr, tr_n
from gridhop.marking.marks import Mark
from gridhop.marking.scorecard import Row, Scorecard
from gridhop.problems.scoring import Earned, rounded
from gridhop.programs.verdicts import VERDICTS, Verdict

TOO_WEAK = N_("It passes every test, but fails on an input that stress testing found.")


def record(mark: Mark[Scorecard], total: int) -> dict[str, object]:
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
        "findings": [finding_of(card.failure())] if card and card.verdict and card.failure else [],
        "warnings": list(dict.fromkeys([*told, *_own_warnings(mark)])),
        "notes": list(card.notes) if card else [],
        **({"error": error} if error else {}),
    }


def _own_warnings(mark: Mark[Scorecard]) -> list[str]:
    return [f"{mark.name}: {warning}" for warning in mark.card.warnings] if mark.card else []


def _subtask_record(subtask: Earned) -> dict[str, object]:
    name, score, points = subtask
    return {"name": name, "score": rounded(score), "points": rounded(points)}


def _row_record(row: Row) -> dict[str, object]:
    return {
        "name": row.name,
        "verdict": row.verdict,
        "seconds": round(row.seconds, 3),
        "memory_mib": round(row.memory_mib, 1),
    }


def say_remarks(mark: Mark[Scorecard]) -> None:
    if not mark.card:
        say(mark.name, "error", str(mark.error))
        return
    for note in mark.card.notes:
        say(mark.name, "note", note)
    for warning in mark.card.warnings:
        say(mark.name, "warning", warning)


def print_one(card: Scorecard, saved: Path | None) -> None:
    if card.compile_error:
        print_compile_error(card.compile_error)
        return
    out = console()
    print_rows(
        out, [(r.name, row_cell(r), f"{r.seconds:.2f} s", memory(r.memory_mib)) for r in card.rows]
    )
    for row in card.rows:
        if row.unjudged_output is not None:
            print_text(
                out, tr("Your output on {test}", test=one_line(row.name)), row.unjudged_output
            )
    if card.failure and card.verdict:
        out.print("\n" + heading(card.verdict), style="bold red")
        print_details(out, card.failure(), saved, can_save=card.fails_only_under_stress)
    elif card.failure:
        out.print("\n" + tr("A difference that may be no mistake"), style="bold yellow")
        print_details(out, card.failure(), None, can_save=False)
    if card.subtasks:
        out.print()
        print_rows(out, [_subtask_row(subtask) for subtask in card.subtasks])
    if card.verdict:
        style = "bold green" if card.verdict == "AC" else "bold red"
        out.print("\n" + _last_line(card, card.verdict), style=style)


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


def row_cell(row: Row) -> Text:
    cell = verdict_cell(row.verdict)
    return cell.append(f" {row.share:.0%}") if 0 < row.share < 1 else cell
