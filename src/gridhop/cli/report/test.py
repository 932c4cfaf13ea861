"""The reports of `test`: on one program, and on a class."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.text import Text

from gridhop.cli.console import console, say
from gridhop.cli.report.parts import heading, memory, print_compile_error, record_of
from gridhop.cli.report.stress import print_details
from gridhop.cli.report.table import one_line, print_rows, summary, verdict_cell
from gridhop.i18n import N_, joined, tr, tr_n
from gridhop.judging.cases import TestCase
from gridhop.marking.marks import CaseResult, Mark
from gridhop.marking.submissions import name_of_file
from gridhop.programs.source import CompileError
from gridhop.programs.verdicts import VERDICTS

_TOO_WEAK = N_("It passes every test, but fails on an input that stress testing found.")


def record(mark: Mark, total: int) -> dict[str, object]:
    tests = [
        {
            "name": name,
            "verdict": verdict,
            "seconds": round(seconds, 3),
            "memory_mib": round(mib, 1),
        }
        for name, verdict, seconds, mib, _ in mark.results
    ]
    return {
        "file": name_of_file(mark.file),
        "verdict": mark.verdict,
        "passed": mark.passed,
        "total": total,
        "score": mark.score,
        "tests": tests,
        "findings": [record_of(mark.failure)] if mark.failure else [],
        **({"error": mark.error} if mark.error else {}),
    }


def say_remarks(mark: Mark) -> None:
    place = name_of_file(mark.file)
    for note in mark.notes:
        say(place, "note", note)
    for warning in mark.warnings:
        say(place, "warning", warning)
    if mark.error:
        say(place, "error", mark.error)


def print_one(mark: Mark, saved: Path | None) -> None:
    if mark.compile_error:
        print_compile_error(mark.compile_error)
    if not (mark.results and mark.verdict):
        return
    out = console()
    print_rows(
        out, [(r.name, _cell(r), f"{r.seconds:.2f} s", memory(r.memory_mib)) for r in mark.results]
    )
    if failure := mark.failure:
        out.print("\n" + heading(failure.verdict), style="bold red")
        print_details(out, failure, saved, can_save=mark.is_from_stress)
    line = tr_n(
        "{code}: {verdict}. It passed {passed:,} of {count:,} test, and scores {score:g}.",
        "{code}: {verdict}. It passed {passed:,} of {count:,} tests, and scores {score:g}.",
        len(mark.results),
        code=mark.verdict,
        verdict=tr(VERDICTS[mark.verdict]),
        passed=mark.passed,
        score=mark.score,
    )
    line = joined([line, tr(_TOO_WEAK)]) if mark.is_from_stress else line
    out.print("\n" + line, style="bold red" if failure else "bold green")


def print_class(marks: Sequence[Mark], cases: Sequence[TestCase], skipped: int) -> None:
    out = console()
    rows: list[list[str | Text]] = [[Text(title, "bold") for title in _titles(cases)]]
    for mark in marks:
        cells = list(map(_cell, mark.results)) or [Text()] * len(cases)
        score = "" if mark.score is None else f"{mark.score:g}"
        copies = (cell.copy() for cell in cells)
        rows.append(
            [name_of_file(mark.file), verdict_cell(mark.verdict), score, *copies, _remark(mark)]
        )
    print_rows(out, rows)
    out.print(
        "\n" + summary([mark.verdict for mark in marks], skipped), style="bold", soft_wrap=True
    )
    if caught := sum(mark.is_from_stress for mark in marks):
        warning = tr_n(
            "The tests are too weak: {count:,} program passes them all, but is wrong.",
            "The tests are too weak: {count:,} programs pass them all, but are wrong.",
            caught,
        )
        out.print(warning, style="yellow", soft_wrap=True)


def spreadsheet_rows(
    marks: Sequence[Mark], cases: Sequence[TestCase]
) -> Iterator[Sequence[str | float]]:
    yield _titles(cases)
    for mark in marks:
        cells = [_cell(result).plain for result in mark.results] or [""] * len(cases)
        score = "" if mark.score is None else mark.score
        yield [name_of_file(mark.file), mark.verdict or "", score, *cells, _remark(mark)]


def _titles(cases: Sequence[TestCase]) -> list[str]:
    return [
        tr("file"),
        tr("verdict"),
        tr("score"),
        *(one_line(case.name) for case in cases),
        tr("note"),
    ]


def _cell(result: CaseResult) -> Text:
    cell = verdict_cell(result.verdict)
    return cell.append(f" {result.share:.0%}") if 0 < result.share < 1 else cell


def _cause(error: CompileError) -> str:
    complaints = (line.strip() for line in str(error).splitlines() if "error" in line.lower())
    return error.hint or next(complaints, "")[:200]


def _remark(mark: Mark) -> str:
    own = [tr(_TOO_WEAK)] if mark.is_from_stress else []
    if words := mark.error or (mark.compile_error and _cause(mark.compile_error)):
        own = [words.partition("\n")[0]]
    return "; ".join(filter(None, [*own, *mark.warnings, *mark.notes]))
