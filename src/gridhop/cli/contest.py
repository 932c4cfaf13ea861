"""Mark a contest, for `test`: each student's program on its own problem."""

import argparse
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from gridhop.cli import problem as options
from gridhop.cli.console import Refusal, ignoring_closed_pipe, print_result, say
from gridhop.cli.files import write_file
from gridhop.cli.report import contest as report
from gridhop.cli.report.table import spreadsheet
from gridhop.i18n import N_, tr
from gridhop.marking.marks import Mark, exit_code
from gridhop.marking.scorecard import Scorecard
from gridhop.marking.standings import Result, Standing, ranked
from gridhop.marking.students import Entry, Student, entry_of
from gridhop.marking.submissions import Submissions
from gridhop.marking.testing import Marksheet
from gridhop.problems.contest import Contest
from gridhop.problems.finding import has_tests
from gridhop.problems.problem import Problem

MarksheetOf = Callable[[Problem, Submissions], Marksheet]

_FOR_ONE_PROBLEM = "reference", "generator", "checker", "interactor"
_NOT_FOR_A_CONTEST = N_(
    "this is for one problem, and a contest has several; name that problem's folder with --input"
)


def mark_contest(
    args: argparse.Namespace, contest: Contest, students: Sequence[Student], marked: MarksheetOf
) -> int:
    for option in _FOR_ONE_PROBLEM:
        if getattr(args, option) and len(contest.problems) > 1:
            raise Refusal(tr(_NOT_FOR_A_CONTEST), f"--{option}")
    problems = _problems(args, contest, students)
    say("gridhop", "note", tr("each program runs with your rights: this is no sandbox"))
    columns = {
        name: _results([entry_of(one, name, contest) for one in students], problem, marked)
        for name, problem in problems.items()
    }
    standings = ranked(
        [
            Standing(student.name, {name: results[at] for name, results in columns.items()})
            for at, student in enumerate(students)
        ]
    )
    _report(args, standings)
    results = [result for column in columns.values() for result in column]
    if any(result.missing for result in results):
        return 1
    return exit_code(result.verdict for result in results)


def _problems(
    args: argparse.Namespace, contest: Contest, students: Sequence[Student]
) -> dict[str, Problem]:
    """All are read first, so that a fault in the last does not come after all the work."""
    problems = {}
    for name, read in contest.problems.items():
        readings = read()
        if has_tests(readings):
            problem = options.problem_of(args, readings, [], is_class=True)
            problems[name] = options.with_files_as_a_rule(problem, name)
            options.say_what_is_used(problems[name], name)
        elif any(entry_of(student, name, contest).file for student in students):
            raise Refusal(
                tr("there is no input here with a name such as 1.in or input1.txt"),
                readings[-1].origin,
            )
        else:
            say(readings[-1].origin, "warning", tr("this is not used, since it holds no tests"))
    options.say_what_is_not_used(contest.unused())
    return problems


def _results(entries: Sequence[Entry], problem: Problem, marked: MarksheetOf) -> list[Result]:
    sheet = marked(problem, Submissions([entry.file for entry in entries if entry.file]))
    marks: dict[Path | None, Mark[Scorecard]] = {mark.file: mark for mark in sheet.marks}
    return [
        Result(sheet.total, marks.get(file), missing, error) for file, missing, error in entries
    ]


def _report(args: argparse.Namespace, standings: Sequence[Standing]) -> None:
    if args.json:
        for record in report.records(standings):
            print_result(json.dumps(record))
    else:
        with ignoring_closed_pipe():
            report.print_standings(standings)
    if args.csv:
        write_file(args.csv, spreadsheet(report.spreadsheet_rows(standings)))
