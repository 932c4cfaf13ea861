"""The reports of `test`: on one program, and on a class."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.text import Text

from gridhop.cli.console import console, say, told
from gridhop.cli.report.parts import finding_of, heading, memory, print_compile_error, print_text
from gridhop.cli.report.stress import print_details
from gridhop.cli.report.table import one_line, print_rows, summary, verdict_cell
from gridhop.i18n import N_, joined, tr, tr_n
from gridhop.marking.marks import Mark
from gridhop.marking.scorecard import Row, Scorecard
from gridhop.problems.tests import Test
from gridhop.programs.source import CompileError
from gridhop.programs.verdicts import VERDICTS, Verdict

_TOO_WEAK = N_("It passes every test, but fails on an input that stress testing found.")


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
        "findings": [finding_of(card.failure())] if card and card.verdict and card.failure else [],
        "warnings": list(dict.fromkeys([*told, *_own_warnings(mark)])),
        **({"error": error} if error else {}),
    }


def _own_warnings(mark: Mark[Scorecard]) -> list[str]:
    return [f"{mark.name}: {warning}" for warning in mark.card.warnings] if mark.card else []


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
        out, [(r.name, _cell(r), f"{r.seconds:.2f} s", memory(r.memory_mib)) for r in card.rows]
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
    if card.verdict:
        style = "bold green" if card.verdict == "AC" else "bold red"
        out.print("\n" + _last_line(card, card.verdict), style=style)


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
    return joined([line, tr(_TOO_WEAK)]) if card.fails_only_under_stress else line


def print_class(marks: Sequence[Mark[Scorecard]], tests: Sequence[Test], skipped: int) -> None:
    out = console()
    rows: list[list[str | Text]] = [[Text(title, "bold") for title in _titles(tests)]]
    for mark in marks:
        score = "" if _score(mark) is None else f"{_score(mark):g}"
        cells = _cells(mark, len(tests))
        rows.append([mark.name, verdict_cell(mark.verdict), score, *cells, _remark(mark)])
    print_rows(out, rows)
    out.print(
        "\n" + summary([mark.verdict for mark in marks], skipped), style="bold", soft_wrap=True
    )
    if caught := sum(mark.card.fails_only_under_stress for mark in marks if mark.card):
        warning = tr_n(
            "The tests are too weak: {count:,} program passes them all, but is wrong.",
            "The tests are too weak: {count:,} programs pass them all, but are wrong.",
            caught,
        )
        out.print(warning, style="yellow", soft_wrap=True)


def spreadsheet_rows(
    marks: Sequence[Mark[Scorecard]], tests: Sequence[Test]
) -> Iterator[Sequence[str | float]]:
    yield _titles(tests)
    for mark in marks:
        cells = [cell.plain for cell in _cells(mark, len(tests))]
        score = "" if (number := _score(mark)) is None else number
        yield [mark.name, mark.verdict or "", score, *cells, _remark(mark)]


def _score(mark: Mark[Scorecard]) -> float | None:
    return mark.card.score if mark.card else None


def _titles(tests: Sequence[Test]) -> list[str]:
    names = [one_line(test.name) for test in tests]
    return [tr("file"), tr("verdict"), tr("score"), *names, tr("note")]


def _cells(mark: Mark[Scorecard], count: int) -> list[Text]:
    if mark.card and mark.card.rows:
        return [_cell(row) for row in mark.card.rows]
    return [Text() for _ in range(count)]


def _cell(row: Row) -> Text:
    cell = verdict_cell(row.verdict)
    return cell.append(f" {row.share:.0%}") if 0 < row.share < 1 else cell


def _cause(error: CompileError) -> str:
    complaints = (line.strip() for line in str(error).splitlines() if "error" in line.lower())
    return error.hint or next(complaints, "")[:200]


def _remark(mark: Mark[Scorecard]) -> str:
    if not (card := mark.card):
        return str(mark.error).partition("\n")[0]
    if card.compile_error:
        return _cause(card.compile_error).partition("\n")[0]
    too_weak = [tr(_TOO_WEAK)] if card.fails_only_under_stress else []
    return "; ".join([*too_weak, *filter(None, [card.doubt]), *card.warnings, *card.notes])
