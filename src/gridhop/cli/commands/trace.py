"""`gridhop trace`."""

import argparse
import json
import sys
from pathlib import Path

from gridhop.cli import pages
from gridhop.cli.console import Refusal, ignoring_closed_pipe, say
from gridhop.cli.jobs import add_running_options, job_of, say_if_python_is_not_used
from gridhop.cli.report import parts
from gridhop.cli.report import trace as report
from gridhop.cli.report.parts import say_how_it_was_built
from gridhop.cli.running import progress_of, workspace_for
from gridhop.explaining.page import Shown
from gridhop.explaining.tracing.steps import Trace
from gridhop.explaining.tracing.tracer import trace_of
from gridhop.explaining.words import ending_of
from gridhop.i18n import N_, tr
from gridhop.judging.failure import Failure, compile_failure
from gridhop.problems.choices import problem_of
from gridhop.problems.files import File, file_at, file_of
from gridhop.problems.tests import Test, as_meant, as_saved
from gridhop.programs.languages import language_of
from gridhop.programs.running.run import Limits
from gridhop.programs.source.source import CompileError

ABOUT = N_(
    "Run a program in C, C++ or Python on one input, and show each step with its values.\n\n"
    "The program runs with your rights: this is no sandbox."
)
EXAMPLES = """\
  gridhop trace mine.cpp wa.in
  echo 3 1 2 | gridhop trace mine.py
  gridhop trace mine.cpp wa.in --watch best
  gridhop trace mine.cpp wa.in -o trace.html"""
FOOTNOTE = N_("A program that crashes or does not end exits 1. One that cannot be traced exits 2.")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, help=tr("the program to trace"))
    about = tr("the input (default: standard input)")
    add("input", metavar="INPUT", nargs="?", default="-", help=about)
    about = tr("show only the steps that change this variable; it may be repeated")
    add("--watch", metavar="NAME", action="append", default=[], help=about)
    pages.add_output(parser)
    add("--json", action="store_true", help=tr("print one JSON object for each step"))
    add_running_options(parser)


def run(args: argparse.Namespace) -> int:
    language = language_of(args.source)
    if not (language and language.can_be_traced):
        raise Refusal(tr("gridhop can trace only C, C++ and Python"), str(args.source))
    pages.check_name(args.output, [args.source, args.input])
    input = as_meant(as_saved(Test("", _input_file(args.input)))).input
    with job_of(args, [args.source]) as job:
        say_if_python_is_not_used(args, job, job.sources)
        problem = problem_of(job.choices, [])
        with workspace_for(job, problem, language) as workspace, progress_of(workspace):
            solution = workspace.build_source(args.source)
            if not isinstance(solution, CompileError):
                workspace.status = lambda: (tr("tracing"), None)
                trace = trace_of(solution, input, problem.limits, watched=args.watch)
        if isinstance(solution, CompileError):
            return _report_compile_error(args, solution)
        say_how_it_was_built(str(args.source), solution.build)
        _report(args, trace, input, problem.limits)
        if stopped := trace.plain.stopped:
            for hint in solution.build.hints(is_past_a_limit=stopped in ("TLE", "MLE")):
                say(str(args.source), "note", hint)
            return 1
        return 2 if trace.why_not else 0


def _report_compile_error(args: argparse.Namespace, error: CompileError) -> int:
    if args.json:
        raise Refusal(str(error), str(args.source))
    with ignoring_closed_pipe():
        parts.print_compile_error(compile_failure(error))
    if args.output:
        say("-o", "note", tr("this is not used, since the source does not compile"))
    return 1


def _report(args: argparse.Namespace, trace: Trace, input: bytes, limits: Limits) -> None:
    with ignoring_closed_pipe():
        if args.json:
            for record in report.records(trace):
                print(json.dumps(record))
        elif trace.why_not or not (args.output or args.watch):
            report.print_trace(trace, limits)
        elif not args.output:
            report.print_changes(trace, limits)
    if args.json and trace.why_not:
        say(str(args.source), "error", trace.why_not)
    if args.output:
        run = Failure("AC", input, None, trace.plain.stdout)
        pages.write(args.output, Shown(args.source, run, trace, ending_of(trace, limits)))


def _input_file(name: str) -> File:
    if name != "-":
        return file_at(Path(name))
    if sys.stdin is None:
        raise Refusal(tr("standard input is closed; name a file"))
    if sys.stdin.isatty():
        say(
            "gridhop",
            "note",
            tr("type the input, and end it with Ctrl-D, or on Windows with Ctrl-Z and Enter"),
        )
    return file_of("<stdin>", sys.stdin.buffer.read())
