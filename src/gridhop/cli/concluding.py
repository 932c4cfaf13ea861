"""The one place that saves a `Result`, reports it, explains it and gives its exit code."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gridhop.cli import explaining, pages
from gridhop.cli.console import ignoring_closed_pipe, print_result, say
from gridhop.cli.files import check_folder_name, try_to_save, write_file
from gridhop.cli.report.result import print_helpers_failure
from gridhop.i18n import N_, tr
from gridhop.judging.failure import Failure, FromTest, who_failed
from gridhop.judging.result import (
    CannotTell,
    HelperFailed,
    NoFailure,
    Result,
    SourceFailed,
    findings_in,
    with_each_failure,
)
from gridhop.judging.solution import Solution
from gridhop.problems.files import shown_path
from gridhop.problems.problem import Role
from gridhop.system.shell import shell_word
from gridhop.workflows.job import Job
from gridhop.workflows.workspace import Workspace

_ORIGINAL_IS_SAVED = N_("The input from the generator as it is written is saved as {file}.")
_RESTS_ON_A_STATEMENT = N_(
    "This input keeps to the statement as gridhop read it. To see how it was read:"
)
_EXIT_CODES = {NoFailure: 0, SourceFailed: 1, HelperFailed: 2, CannotTell: 2}


class Wanted(NamedTuple):
    """This is how the user wants a result."""

    json: bool
    save: Path | None
    explanation: bool
    page: Path | None


class Report(NamedTuple):
    source: Path
    show: Callable[[Result], None]
    record: Callable[[Result], object]
    is_interrupted: bool = False  # Ctrl-C has ended the shrinking.
    saved_name: str | None = None


def add_result_options(parser: argparse.ArgumentParser, about_save: str, about_json: str) -> None:
    about = tr("after a failure, look for the line that causes it")
    parser.add_argument("--explain", action="store_true", help=about)
    pages.add_output(parser)
    parser.add_argument("--save", metavar="DIR", type=Path, help=about_save)
    parser.add_argument("--json", action="store_true", help=about_json)


def wanted_of(args: argparse.Namespace, job: Job) -> Wanted:
    pages.check_name(args.output, [*job.sources, *job.own_files, *job.choices.inputs])
    check_folder_name(args.save)
    return Wanted(args.json, args.save, bool(args.explain or args.output), args.output)


def conclude(
    result: Result,
    report: Report,
    wanted: Wanted,
    workspace: Workspace,
    solution: Solution | None = None,
) -> int:
    result = _with_its_statement(result, workspace)
    result = saved(result, wanted.save, report.saved_name)
    with ignoring_closed_pipe():
        if isinstance(result, HelperFailed):
            say(_place_of(result.failure.culprit, workspace), "error", who_failed(result.failure))
            print_helpers_failure(result.failure)
        elif not wanted.json:
            report.show(result)
        sys.stdout.flush()
    if isinstance(result, CannotTell):
        say(shown_path(report.source), "error", result.why)

    is_interrupted, findings = report.is_interrupted, findings_in(result)
    if is_interrupted:
        say("gridhop", "note", tr("shrinking was interrupted, so a smaller input may fail too"))
    elif not findings or findings[0].verdict == "CE":
        _say_what_had_no_use(result, wanted)
    elif wanted.explanation:
        first = findings[0]
        explained, is_interrupted = explaining.explained(
            first, report.source, solution, workspace, page=wanted.page, is_shown=not wanted.json
        )
        result = with_each_failure(result, lambda one: explained if one is first else one)
    elif isinstance(result, SourceFailed) and not wanted.json:
        explaining.offer(report.source, workspace.problem)

    if wanted.json:
        print_result(json.dumps(report.record(result)))
    if is_interrupted:
        raise KeyboardInterrupt
    return _EXIT_CODES[type(result)]


def _with_its_statement(result: Result, workspace: Workspace) -> Result:
    """An input that was drawn from a statement is valid only if gridhop read that rightly."""
    format, path = workspace.problem.format, workspace.job.choices.format
    if not (format and format.is_of_a_statement):
        return result
    command = f"gridhop format {shell_word(str(path)) or 'FILE'}"
    note = f"{tr(_RESTS_ON_A_STATEMENT)}\n    {command}"

    def noted(failure: Failure) -> Failure:
        is_drawn = failure.input and not isinstance(failure.origin, FromTest)
        return failure.noting(note) if is_drawn else failure

    return with_each_failure(result, noted)


def saved(result: Result, folder: Path | None, name: str | None = None) -> Result:
    def save(failure: Failure) -> Failure:
        if not (folder and failure.input):
            return failure
        stem = name or _saved_name(result, failure)
        valid = failure.original or failure
        answer = None if isinstance(result, CannotTell) else valid.expected  # It may be wrong.
        path = try_to_save(folder, stem, valid.input, answer)
        if path and failure.original:  # Its lowered input may be invalid, so it must be no test.
            failure = failure.noting(tr(_ORIGINAL_IS_SAVED, file=path))
            write_file(path := path.with_name(f"{path.stem}-lowered.txt"), failure.input)
        return replace(failure, saved_as=path)

    return with_each_failure(result, save)


def _saved_name(result: Result, failure: Failure) -> str:
    if isinstance(result, HelperFailed):
        return f"{failure.culprit}-failed"
    return "undecided" if isinstance(result, CannotTell) else explaining.saved_name(failure)


def _place_of(role: Role, workspace: Workspace) -> str:
    job = workspace.job
    return str({**job.helpers, **workspace.problem.programs}.get(role, job.choices.format))


def _say_what_had_no_use(result: Result, wanted: Wanted) -> None:
    """There is no failing run to save, to explain or to show."""
    if isinstance(result, NoFailure):
        why = tr("this is not used, since nothing failed")
    elif isinstance(result, SourceFailed):
        why = tr("this is not used, since the source does not compile")
    else:
        why = tr("this is not used, since the source could not be judged")
    options = ["--save"] if wanted.save and not isinstance(result, HelperFailed) else []
    if wanted.explanation:
        options.append("-o" if wanted.page else "--explain")
    if options:
        say(", ".join(options), "note", why)
