"""`gridhop test`."""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from gridhop.cli import explaining, pages
from gridhop.cli import problem as options
from gridhop.cli.arguments import add_verbose
from gridhop.cli.classes import class_at
from gridhop.cli.console import Refusal, ignoring_closed_pipe, print_result, refusal_as_json, say
from gridhop.cli.contest import MarksheetOf, mark_contest
from gridhop.cli.files import check_spreadsheet_name, try_to_save, write_file
from gridhop.cli.helpers import helper_programs, prepare_for, refusing_what_cannot_be_used
from gridhop.cli.progress import progress
from gridhop.cli.report import classes, parts, table
from gridhop.cli.report import test as report
from gridhop.i18n import N_, tr
from gridhop.judging.builder import Builder, BuildOptions
from gridhop.marking.marker import Marker
from gridhop.marking.marks import Mark, exit_code
from gridhop.marking.scorecard import Scorecard
from gridhop.marking.students import Student, students_at
from gridhop.marking.submissions import Submissions, is_class, with_wildcards_expanded
from gridhop.marking.testing import Marksheet, marked_on_tests, stress_tested
from gridhop.problems.contest import Contest, contest_at
from gridhop.problems.finding import USUAL_FOLDERS, has_tests, usual_reading
from gridhop.problems.problem import Helper, Problem, Reading
from gridhop.programs.caching.precompiler import precompiling
from gridhop.programs.languages import language_of
from gridhop.programs.scratch import scratch
from gridhop.programs.source import Language
from gridhop.programs.timing import Stopwatch

ABOUT = N_(
    "Run a program on tests, or mark a whole class on them. It may be any problem.\n\n"
    "The programs run with your rights: this is no sandbox."
)
EXAMPLES = """\
  gridhop test mine.cpp
  gridhop test mine.cpp --input tests --interactor judge.cpp
  gridhop test class --input data.zip --csv marks.csv
  gridhop test source --reads "{problem}.in" --writes "{problem}.out"
  gridhop test class --input data --reference std.cpp --generator format.txt"""
FOOTNOTE = N_("A program that fails exits 1. Otherwise, one that could not be run exits 2.")
_ANOTHER_LAYOUT = N_(
    "this looks like a contest, but no program lies where one would, as in "
    "source/STUDENT/{problem}.cpp; move them so, or name one problem's folder with --input"
)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = tr(
        "a file in C, C++, Java, Python, JavaScript, Rust, Go or Pascal; or several, or folders"
    )
    add("paths", metavar="SOURCE", nargs="+", type=Path, help=about)
    about = tr(
        "a file, folder or zip of tests, a package or a statement "
        "(default: test, tests, data or the current folder)"
    )
    add("--input", metavar="PATH", type=Path, action="append", default=[], help=about)
    add(
        "--reference",
        metavar="FILE",
        type=Path,
        help=tr("a right program, for inputs with no answer"),
    )
    about = tr("stress test each program that passes, with this generator or format")
    add("--generator", metavar="FILE", type=Path, help=about)
    options.add_search_options(parser)
    options.add_judging_options(parser)
    add(
        "--save",
        metavar="DIR",
        type=Path,
        help=tr("keep each input that stress testing finds, as a new test"),
    )
    add("--json", action="store_true", help=tr("print one JSON object for each file"))
    add("--csv", metavar="FILE", type=Path, help=tr("write a row for each file, for a spreadsheet"))
    explaining.add_options(parser)
    add_verbose(parser)


def run(args: argparse.Namespace) -> int:
    paths, stopwatch = with_wildcards_expanded(args.paths), Stopwatch()
    with (
        precompiling() as want_header,
        scratch() as folder,
        refusal_as_json(args.json, lambda error: report.record(Mark(paths[0], error=error), 0)),
        refusing_what_cannot_be_used(),
    ):
        if args.csv:
            check_spreadsheet_name(args.csv, [*args.input, *paths, *_own_programs(args)])
        if explaining.is_wanted(args) and is_class(paths):
            raise Refusal(tr("--explain and -o are for one program; name only that one"))
        pages.check_name(args.output, [*args.input, *paths])
        building = BuildOptions(args.flags, None, want_header, args.python)
        marked = partial(_marked, args, building, stopwatch, folder)
        contest = contest_at(args.input)
        if students := _students(args, paths, contest):
            code = mark_contest(args, contest, students, marked)
        else:
            code = _mark_one_problem(
                args, paths, contest, marked, partial(_explained, args, building, stopwatch)
            )
        if args.verbose:
            parts.say_where_the_time_went(stopwatch)
        return code


def _mark_one_problem(
    args: argparse.Namespace,
    paths: list[Path],
    contest: Contest,
    marked: MarksheetOf,
    explained: Callable[[Problem, Marksheet], tuple[Marksheet, bool]],
) -> int:
    problem, found = _one_problem(args, paths, contest)
    sheet = marked(problem, found)
    _report(args, sheet, found if is_class(paths) else None)
    sheet, is_interrupted = (sheet, False) if is_class(paths) else explained(problem, sheet)
    for mark in sheet.marks if args.json else ():
        print_result(json.dumps(report.record(mark, sheet.total)))
    if is_interrupted:
        raise KeyboardInterrupt
    return exit_code(mark.verdict for mark in sheet.marks)


def _students(args: argparse.Namespace, paths: list[Path], contest: Contest) -> list[Student]:
    if not (contest.problems and is_class(paths)):
        return []
    own = [*args.input, *map(Path, USUAL_FOLDERS), *_own_programs(args)]
    students = students_at(paths, contest.problems, own)
    if students and len(paths) == 1 and students[0].folder != paths[0]:
        loose = [
            path for path in sorted(paths[0].iterdir()) if language_of(path) and path not in own
        ]
        why = tr("this is not marked, since it lies in no student's folder")
        options.say_what_is_not_used([(str(path), why) for path in loose])
    return students


def _one_problem(
    args: argparse.Namespace, paths: list[Path], contest: Contest
) -> tuple[Problem, Submissions]:
    """One source may be named after a problem of a contest."""
    name = None if is_class(paths) else paths[0].stem
    if own := [one for one in contest.problems if name and one.casefold() == name.casefold()]:
        name, readings = own[0], contest.problems[own[0]]()
    else:
        readings = options.readings_of(args.input) if args.input else _usual_readings(paths)
    found = _submissions(args, paths, readings)
    if is_class(paths):
        _refuse_a_contest_in_another_layout(found, contest)
    problem = options.problem_of(args, readings, found.sources, is_class=is_class(paths))
    problem = options.with_files_as_a_rule(problem, name)
    options.say_what_is_used(problem)
    return problem, found


def _refuse_a_contest_in_another_layout(found: Submissions, contest: Contest) -> None:
    """Each program would be run on every problem's tests."""
    words = {word for path in found.sources for word in re.split(r"[\W_]+", path.stem.casefold())}
    named = [problem for problem in contest.problems if problem.casefold() in words]
    if len(named) > 1 or (named and len(contest.problems) > 1 and len(named[0]) > 1):
        raise Refusal(tr(_ANOTHER_LAYOUT, problem=named[0]))


def _own_programs(args: argparse.Namespace) -> list[Path]:
    return list(
        filter(
            None, [args.reference, args.generator, args.validator, args.checker, args.interactor]
        )
    )


def _usual_readings(paths: list[Path]) -> list[Reading]:
    if has_tests(readings := usual_reading(None if is_class(paths) else paths[0])):
        return readings
    options.say_what_is_not_used([one for reading in readings for one in reading.unused])
    message = N_(
        "found no tests in test, tests, data or the current folder; name them with --input"
    )
    raise Refusal(tr(message))


def _submissions(
    args: argparse.Namespace, paths: list[Path], readings: list[Reading]
) -> Submissions:
    """The problem's own files and programs may lie among the students'."""
    if not is_class(paths):
        return Submissions(paths)
    homes = [*args.input, *(Path(reading.origin) for reading in readings)]
    helpers = [
        reading.settings.get(role) for reading in readings for role in ("checker", "interactor")
    ]
    own = [helper.path for helper in helpers if isinstance(helper, Helper)]
    return class_at(paths, [*homes, *own, *_own_programs(args), *filter(None, [args.save])])


def _commonest_language(found: Submissions) -> Language | None:
    commonest = Counter(source.suffix.lower() for source in found.sources).most_common(1)
    return language_of(Path(f"source{commonest[0][0]}")) if commonest else None


def _marked(
    args: argparse.Namespace,
    building: BuildOptions,
    stopwatch: Stopwatch,
    scratch_folder: Path,
    problem: Problem,
    found: Submissions,
) -> Marksheet:
    if args.generator and not (args.reference or problem.interactor):
        raise Refusal(tr("--generator needs --reference, to give the answers"))
    building = building._replace(flags_language=_commonest_language(found))
    builder, folder = Builder(problem, building, stopwatch), Path(mkdtemp(dir=scratch_folder))
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)  # Better to fail now than after the work.
    helpers, marker = helper_programs(args), Marker(found)
    prepare_for(builder.problem, helpers)
    with progress(marker.status, delay=0.3):
        sheet = marked_on_tests(marker, builder, args.reference, folder)
        if args.generator:
            sheet = stress_tested(sheet, marker, builder, helpers, options.search_options(args))
    for place, warning in sheet.warnings:
        say(place, "warning", warning)
    return sheet


def _report(args: argparse.Namespace, sheet: Marksheet, whole_class: Submissions | None) -> None:
    marks = sheet.marks
    saved = [_save(args.save, mark.card) for mark in marks]
    if not whole_class:
        report.say_remarks(marks[0])
    with ignoring_closed_pipe():
        if whole_class and not args.json:
            classes.print_class(sheet, whole_class.skipped)
        elif (card := marks[0].card) and not args.json:
            report.print_one(card, saved[0])
    if not whole_class and (card := marks[0].card) and card.doubt:
        with ignoring_closed_pipe():
            sys.stdout.flush()
        say(marks[0].name, "warning" if card.verdict else "error", card.doubt)
    if args.csv:
        write_file(args.csv, table.spreadsheet(classes.spreadsheet_rows(sheet)))


def _explained(
    args: argparse.Namespace,
    building: BuildOptions,
    stopwatch: Stopwatch,
    problem: Problem,
    sheet: Marksheet,
) -> tuple[Marksheet, bool]:
    """Also return whether Ctrl-C has ended the search for the cause."""
    [mark] = sheet.marks
    card = mark.card
    if not (card and card.failure and card.verdict not in (None, "CE")):
        if args.output:
            say(str(args.output), "note", tr("nothing failed, so no page was written"))
        return sheet, False
    if not explaining.is_wanted(args):
        if not (args.json or problem.interactor):
            explaining.offer(mark.file)
        return sheet, False
    from gridhop.explaining.explain import Explainer

    building = building._replace(flags_language=language_of(mark.file))
    explainer = Explainer(
        replace(problem, tests=sheet.tests), {"source": mark.file}, None, building, stopwatch
    )
    failure, is_interrupted = explaining.explain(args, explainer, mark.file, card.failure(), None)
    explained = replace(mark, card=replace(card, failure=lambda: failure))
    return sheet._replace(marks=[explained]), is_interrupted


def _save(folder: Path | None, card: Scorecard | None) -> Path | None:
    if not (folder and card and card.fails_only_under_stress and card.failure):
        return None
    found = card.failure()
    failure = found.original or found  # A new test must keep every rule.
    return try_to_save(folder, "stress", failure.input, failure.expected)
