"""`gridhop trace`."""

import argparse
import json
import sys
from pathlib import Path

from gridhop.cli import pages
from gridhop.cli.arguments import add_build_options, add_named_files
from gridhop.cli.console import Refusal, ignoring_closed_pipe, say
from gridhop.cli.helpers import prepare_for, refusing_what_cannot_be_used
from gridhop.cli.progress import progress
from gridhop.cli.report import parts
from gridhop.cli.report import trace as report
from gridhop.explaining.page import Shown
from gridhop.explaining.tracing.tracer import can_trace, trace_of
from gridhop.explaining.words import ending_of
from gridhop.i18n import N_, tr
from gridhop.judging.builder import Builder, BuildFailed, BuildOptions
from gridhop.problems.files import File, file_at, file_of
from gridhop.problems.problem import Problem
from gridhop.problems.tests import Test, as_meant, as_saved
from gridhop.programs.caching.precompiler import precompiling
from gridhop.programs.failure import Failure
from gridhop.programs.languages import language_of
from gridhop.programs.scratch import scratch
from gridhop.programs.source import CompileError
from gridhop.programs.timing import Stopwatch

ABOUT = N_(
    "Run a program in C, C++ or Python on one input, and show each step with its values.\n\n"
    "The program runs with your rights: this is no sandbox."
)
EXAMPLES = """\
  gridhop trace mine.cpp wa.in
  echo 3 1 2 | gridhop trace mine.py
  gridhop trace mine.cpp wa.in -o trace.html"""
FOOTNOTE = N_("A program that crashes or does not end exits 1. One that cannot be traced exits 2.")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, help=tr("the program to trace"))
    add(
        "input",
        metavar="INPUT",
        nargs="?",
        default="-",
        help=tr("the input (default: standard input)"),
    )
    add_named_files(parser)
    add_build_options(parser)
    parser.set_defaults(time_limit=Problem.seconds, memory_limit=Problem.memory_mib)
    add("--json", action="store_true", help=tr("print one JSON object for each step"))
    pages.add_output(parser)


def run(args: argparse.Namespace) -> int:
    if not can_trace(language := language_of(args.source)):
        raise Refusal(tr("gridhop can trace only C, C++ and Python"), str(args.source))
    pages.check_name(args.output, [args.source, args.input])
    problem = Problem(
        seconds=args.time_limit,
        memory_mib=args.memory_limit,
        reads=args.reads or (),
        writes=args.writes or (),
    )
    input = as_meant(as_saved(Test("", _input_file(args.input)))).input
    prepare_for(problem, [])
    with precompiling() as want_header, scratch() as folder, refusing_what_cannot_be_used():
        builder = Builder(
            problem, BuildOptions(args.flags, language, want_header, args.python), Stopwatch()
        )
        try:
            with progress(lambda: (tr("tracing"), None), delay=0.3), builder.ending:
                build = builder.build("source", args.source, folder)
                trace = trace_of(build, builder.runner, input, problem.limits)
        except BuildFailed as failed:
            if not isinstance(failed.error, CompileError) or args.json:
                raise
            with ignoring_closed_pipe():
                parts.print_compile_error(failed.error)
            return 1
        parts.say_how_it_was_built(str(args.source), build)
        with ignoring_closed_pipe():
            if args.json:
                for record in report.records(trace):
                    print(json.dumps(record))
            elif not args.output or trace.why_not:
                report.print_trace(trace, problem.limits)
        for hint in build.hints_on(trace.plain.stopped or "AC"):
            say(str(args.source), "note", hint)
        if args.json and trace.why_not:
            say(str(args.source), "error", trace.why_not)
        if args.output:
            run = Failure("AC", input, None, trace.plain.stdout)
            pages.write(
                args.output, Shown(args.source, run, trace, ending_of(trace, problem.limits))
            )
    return 1 if trace.plain.stopped else 2 if trace.why_not else 0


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
