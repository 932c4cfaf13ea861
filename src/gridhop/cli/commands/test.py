"""`gridhop test`."""

import argparse
import json
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from gridhop.cli import pages
from gridhop.cli.arguments import add_verbose
from gridhop.cli.concluding import Report, Wanted, add_result_options, conclude, saved, wanted_of
from gridhop.cli.console import Refusal, ignoring_closed_pipe, refusal_as_json, say
from gridhop.cli.files import check_spreadsheet_name, write_file
from gridhop.cli.jobs import (
    add_comparing_options,
    add_running_options,
    add_search_options,
    job_of,
    say_if_python_is_not_used,
)
from gridhop.cli.new_tests import print_weak_tests, with_new_tests_saved
from gridhop.cli.report import classes, contest, table
from gridhop.cli.report import test as report
from gridhop.cli.report.rules import say_what_is_not_used, say_what_is_used
from gridhop.cli.running import progress_of, say_this_is_no_sandbox, workspace_for
from gridhop.i18n import N_, tr
from gridhop.judging.result import findings_in
from gridhop.marking.scorecard import Scorecard
from gridhop.marking.submissions import is_class, with_wildcards_expanded
from gridhop.marking.whole_class import Mark, exit_code_of_all
from gridhop.workflows.job import Job
from gridhop.workflows.plans import ContestPlan, Exercise, plan_of, standings_of
from gridhop.workflows.test import Marksheet, marked
from gridhop.workflows.workspace import Workspace

ABOUT = N_(
    "Run a program on tests, or mark a whole class on them. It may be any problem.\n\n"
    "The programs run with your rights: this is no sandbox."
)
EXAMPLES = """\
  gridhop test mine.cpp
  gridhop test mine.cpp --input tests --interactor judge.cpp
  gridhop test class --input data.zip --csv marks.csv -o marks.html
  gridhop test source --reads "{problem}.in" --writes "{problem}.out"
  gridhop test class --input data --reference std.cpp --generator format.txt"""
FOOTNOTE = N_("A program that fails exits 1. Otherwise, one that could not be run exits 2.")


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
    add(
        "--input", dest="inputs", metavar="PATH", type=Path, action="append", default=[], help=about
    )
    about = tr("keep the failing input; for a class, the new tests that stress testing finds")
    add_result_options(parser, about, tr("print one JSON object for each file"))
    add("--csv", metavar="FILE", type=Path, help=tr("write a row for each file, for a spreadsheet"))
    add_comparing_options(parser)
    add_running_options(parser)
    add = add_search_options(parser).add_argument
    about = tr("a right program, for inputs with no answer")
    add("--reference", metavar="FILE", type=Path, help=about)
    about = tr("stress test each program that passes, with this generator or format")
    add("--generator", metavar="FILE", type=Path, help=about)
    add_verbose(parser)


def run(args: argparse.Namespace) -> int:
    paths = with_wildcards_expanded(args.paths)
    with (
        refusal_as_json(args.json, lambda error: report.record(Mark(paths[0], error=error), 0)),
        job_of(args, paths) as job,
        ExitStack() as workspaces,
    ):
        if args.csv:
            check_spreadsheet_name(args.csv, [*job.choices.inputs, *paths, *job.own_files])
        if args.csv and args.output and args.csv.resolve() == args.output.resolve():
            raise Refusal(tr("--csv and -o name the same file"), str(args.csv))
        wanted = wanted_of(args, job)
        if args.explain and is_class(paths):
            raise Refusal(tr("--explain is for one program; name only that one"))
        plan = plan_of(job, [wanted.save] if wanted.save else [])
        exercises = plan.exercises if isinstance(plan, ContestPlan) else {"gridhop": plan}
        sources = [source for one in exercises.values() for source in one.submissions.sources]
        say_if_python_is_not_used(args, job, sources)
        if is_class(paths):
            say_this_is_no_sandbox()
        for name, exercise in exercises.items():
            say_what_is_used(exercise.problem, name)
        if isinstance(plan, ContestPlan):
            say_what_is_not_used(plan.unused)
            sheets = {name: _marked(job, one, workspaces)[0] for name, one in exercises.items()}
            sheets = {name: with_new_tests_saved(one, wanted.save) for name, one in sheets.items()}
            return _report_contest(plan, sheets, wanted, args.csv)
        sheet, workspace = _marked(job, plan, workspaces)
        sheet = with_new_tests_saved(sheet, wanted.save)
        if is_class(paths):
            code = _report_class(sheet, plan.submissions.skipped, wanted)
        else:
            code = _report_one(sheet, wanted, workspace)
        if args.csv:
            write_file(args.csv, table.spreadsheet(classes.spreadsheet_rows(sheet)))
        return code


def _marked(job: Job, exercise: Exercise, workspaces: ExitStack) -> tuple[Marksheet, Workspace]:
    workspace = workspaces.enter_context(workspace_for(job, exercise.problem, exercise.language))
    with progress_of(workspace):
        sheet = marked(workspace, exercise.submissions)
    for place, warning in sheet.warnings:
        say(place, "warning", warning)
    return sheet, workspace


def _report_one(sheet: Marksheet, wanted: Wanted, workspace: Workspace) -> int:
    [mark] = sheet.marks
    report.say_remarks(mark)
    show, record = partial(report.print_one, mark.card), partial(report.record, mark, sheet.total)
    name = mark.card.caught_by[0] if mark.card and mark.card.caught_by else None
    return conclude(
        report.result_of(mark), Report(mark.file, show, record, saved_name=name), wanted, workspace
    )


def _report_class(sheet: Marksheet, skipped: int, wanted: Wanted) -> int:
    _save_the_uncaught(sheet.marks, wanted.save)
    with ignoring_closed_pipe():
        if wanted.json:
            for mark in sheet.marks:
                print(json.dumps(report.record(mark, sheet.total)))
        else:
            classes.print_class(sheet, skipped)
            print_weak_tests(sheet, wanted.save)
    if wanted.page:
        from gridhop.cli.report.marks_page import class_page

        pages.write_marks(wanted.page, class_page(sheet))
    return exit_code_of_all(mark.verdict for mark in sheet.marks)


def _report_contest(
    plan: ContestPlan, sheets: Mapping[str, Marksheet], wanted: Wanted, csv: Path | None
) -> int:
    _save_the_uncaught([mark for sheet in sheets.values() for mark in sheet.marks], wanted.save)
    standings = standings_of(plan, sheets)
    with ignoring_closed_pipe():
        if wanted.json:
            print(*map(json.dumps, contest.records(standings)), sep="\n")
        else:
            contest.print_standings(standings)
            for sheet in sheets.values():
                print_weak_tests(sheet, wanted.save)
    if wanted.page:
        from gridhop.cli.report.marks_page import contest_page

        pages.write_marks(wanted.page, contest_page(standings))
    if csv:
        write_file(csv, table.spreadsheet(contest.spreadsheet_rows(standings)))
    results = [result for standing in standings for result in standing.results.values()]
    if any(result.missing for result in results):
        return 1
    return exit_code_of_all(result.verdict for result in results)


def _save_the_uncaught(marks: Sequence[Mark[Scorecard]], folder: Path | None) -> None:
    wrong = [mark.card for mark in marks if mark.card and mark.card.fails_only_under_stress]
    for card in wrong:
        if not card.caught_by:
            for failure in findings_in(saved(card.result(), folder, "uncaught")):
                if failure.saved_as:
                    say(str(failure.saved_as), "note", tr("this input is saved, but is no test"))
    if folder and not wrong:
        say("--save", "note", tr("this is not used, since there is no new test to keep"))
