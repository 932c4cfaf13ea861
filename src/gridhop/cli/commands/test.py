"""`gridhop test`."""

import argparse
import json
from collections import Counter
from pathlib import Path

from gridhop.cli import judging
from gridhop.cli.arguments import add_verbose
from gridhop.cli.console import Refusal, ignoring_closed_pipe, refusal_as_json, say
from gridhop.cli.files import check_spreadsheet_name, refuse_to_replace, try_to_save, write_file
from gridhop.cli.precompiling import precompiling
from gridhop.cli.process import prepare_to_run_programs
from gridhop.cli.progress import progress
from gridhop.cli.report import parts, table
from gridhop.cli.report import test as report
from gridhop.i18n import N_, tr
from gridhop.judging.cases import TestCase, cases_in, natural_order
from gridhop.judging.setup import BuildFailed
from gridhop.marking.marker import Marker
from gridhop.marking.marks import Mark
from gridhop.marking.submissions import (
    Submissions,
    is_class,
    name_of_file,
    submissions,
    with_wildcards_expanded,
)
from gridhop.programs.failure import Role
from gridhop.programs.run import CannotRun
from gridhop.programs.source import WantHeader
from gridhop.programs.timing import Stopwatch

ABOUT = N_(
    "Run a program on tests, or mark a whole class on them. It may be any problem.\n\n"
    "The programs run with your rights: this is no sandbox."
)
EXAMPLES = """\
  gridhop test mine.cpp
  gridhop test mine.cpp --input tests --interactor judge.cpp
  gridhop test class --input data.zip --csv marks.csv
  gridhop test class --input data --reference std.cpp --generator format.txt"""
FOOTNOTE = N_("A program that fails exits 1. Otherwise, one that could not be run exits 2.")

_USUAL_FOLDERS = ["test", "tests", "data", "."]


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = tr(
        "a file in C, C++, Java, Python, JavaScript, Rust, Go or Pascal; or several, or folders"
    )
    add("paths", metavar="SOURCE", nargs="+", type=Path, help=about)
    about = tr("a file, folder or zip of tests (default: test, tests, data or the current folder)")
    add("--input", metavar="PATH", type=Path, help=about)
    add(
        "--reference",
        metavar="FILE",
        type=Path,
        help=tr("a right program, for inputs with no answer"),
    )
    about = tr("stress test each program that passes, with this generator or format")
    add("--generator", metavar="FILE", type=Path, help=about)
    judging.add_search_options(parser)
    judging.add_judging_options(parser)
    add(
        "--save",
        metavar="DIR",
        type=Path,
        help=tr("keep each input that stress testing finds, as a new test"),
    )
    add("--json", action="store_true", help=tr("print one JSON object for each file"))
    add("--csv", metavar="FILE", type=Path, help=tr("write a row for each file, for a spreadsheet"))
    add_verbose(parser)


def run(args: argparse.Namespace) -> int:
    with precompiling() as want_header:
        return _run(args, want_header)


def _run(args: argparse.Namespace, want_header: WantHeader) -> int:
    paths, stopwatch = with_wildcards_expanded(args.paths), Stopwatch()
    with refusal_as_json(args.json, lambda error: report.record(Mark(paths[0], error=error), 0)):
        marks, cases, skipped = _marked(args, paths, stopwatch, want_header)
    saved = {mark.file: _save(args.save, mark) for mark in marks if args.save}
    if not is_class(paths):
        report.say_remarks(marks[0])
    with ignoring_closed_pipe():
        if args.json:
            print(*(json.dumps(report.record(mark, len(cases))) for mark in marks), sep="\n")
        elif is_class(paths):
            report.print_class(marks, cases, skipped)
        else:
            report.print_one(marks[0], saved.get(marks[0].file))
    if args.csv:
        write_file(args.csv, table.spreadsheet(report.spreadsheet_rows(marks, cases)))
    if args.verbose:
        parts.say_where_the_time_went(stopwatch)
    verdicts = {mark.verdict for mark in marks}
    return 1 if verdicts - {"AC", None} else 2 if None in verdicts else 0


def _marked(
    args: argparse.Namespace, paths: list[Path], stopwatch: Stopwatch, want_header: WantHeader
) -> tuple[list[Mark], list[TestCase], int]:
    """Return the marks, the tests that count, and how many files are no source."""
    roles: list[Role] = ["reference", "checker", "interactor"]
    helpers, own = (
        judging.programs_of(args, roles),
        judging.programs_of(args, [*roles, "generator"]),
    )
    if args.csv:
        check_spreadsheet_name(args.csv, [args.input, *paths, *own.values()])
    if args.generator and not (args.reference or args.interactor):
        raise Refusal(tr("--generator needs --reference, to give the answers"))
    home, cases = (args.input, judging.cases_at(args.input)) if args.input else _usual_cases()
    if args.csv:
        refuse_to_replace(args.csv, [case.file for case in cases])
    others = [home, *own.values(), *filter(None, [args.save])]
    found = submissions(paths, others) if is_class(paths) else Submissions(paths)
    if not (found.sources or found.unusable):
        raise Refusal(tr("there is no source file here"), str(paths[0]))
    if is_class(paths):
        say("gridhop", "note", tr("each program runs with your rights: this is no sandbox"))
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)  # Better to fail now than after the work.
    commonest = Counter(source.suffix.lower() for source in found.sources).most_common(1)
    rules = judging.rules_of(
        args, Path(f"source{commonest[0][0]}" if commonest else ""), want_header
    )
    stress = judging.job_of(args, own, rules, []) if args.generator else None
    prepare_to_run_programs(max(map(rules.memory_mib, ["source", *own])))
    marker = Marker(helpers, rules, stress, stopwatch)
    try:
        with progress(marker.status, delay=0.3):
            marks = marker.mark(found.sources, judging.as_compared(args, cases))
    except CannotRun as error:
        raise Refusal(str(error), str(error.program or "gridhop")) from None
    except BuildFailed as failed:
        raise judging.refusal_of(failed, args) from None
    for place, warning in marker.warnings:
        say(place, "warning", warning)
    if not marker.cases:
        raise Refusal(tr("no input here has an answer, so nothing was tested"), str(home))
    marks += [Mark(path, error=why) for path, why in found.unusable.items()]
    return (
        sorted(marks, key=lambda mark: natural_order(name_of_file(mark.file))),
        marker.cases,
        found.skipped,
    )


def _usual_cases() -> tuple[Path, list[TestCase]]:
    for folder in map(Path, _USUAL_FOLDERS):
        if folder.is_dir() and (cases := cases_in(folder, is_shallow=folder == Path())):
            place = tr("the current folder") if folder == Path() else folder
            say("gridhop", "note", tr("using the tests in {folder}", folder=place))
            return folder, cases
    message = N_(
        "found no tests in test, tests, data or the current folder; name them with --input"
    )
    raise Refusal(tr(message))


def _save(folder: Path, mark: Mark) -> Path | None:
    if not (mark.is_from_stress and mark.failure):
        return None
    return try_to_save(folder, "stress", mark.failure.input, mark.failure.expected)
