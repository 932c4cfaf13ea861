"""Test a solution, shrink the input that it fails on, and name its mistake.

The solution runs with your rights: this is no sandbox.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress
from pathlib import Path
from typing import Any

from gridhop import system
from gridhop.cli import report
from gridhop.cli.files import write_test
from gridhop.cli.inputs import name_of, reading
from gridhop.cli.messages import Refusal, say
from gridhop.cli.options import add_seed, between
from gridhop.cli.problems import add_problem, suite_of
from gridhop.cli.progress import progress
from gridhop.judge.build import Build, CannotRun, CompileError, build
from gridhop.judge.check import Check
from gridhop.judge.run import Limits, Program, kill_strays
from gridhop.phrases import counted
from gridhop.suite import Input, Suite

EXAMPLES = """\
  gridhop check flea mine.cpp
  gridhop check puzzle Main.java --save failures
  gridhop check flea --run 'node flea.js' --input mine.txt

A failure in the likely tier exits 1. One only in the allowed tier is a warning."""


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    add = parser.add_argument
    add("source", metavar="SOURCE", nargs="?", type=Path, help="a C, C++, Java or Python file")
    add("--run", metavar="COMMAND", help="test this command instead of a source file")
    add("--input", metavar="FILE", help="use the cases in this file instead of gridhop's")
    add_seed(parser)
    add(
        "--time-limit",
        metavar="SECONDS",
        type=between(0.01, 3600.0),
        default=Limits.seconds,
        help="wall time for each run (default: %(default)s)",
    )
    add(
        "--memory-limit",
        metavar="MIB",
        type=between(16, 1 << 20),
        default=Limits.memory_mib,
        help="memory for each run (default: %(default)s)",
    )
    add("--strict", action="store_true", help="exit 1 on a failure in the allowed tier too")
    add("--save", metavar="DIR", type=Path, help="write each counterexample as .in and .out")
    add("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    if (args.source is None) == (not args.run):
        raise Refusal("name either a SOURCE file or --run 'COMMAND'")
    suite = suite_of(args.problem)
    own = None if args.input is None else _own_input(suite, args.input)
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)  # Better to fail now than after the work.
    check = Check(suite, Limits(args.time_limit, args.memory_limit))
    place = str(args.source or "--run")
    try:
        with _scratch() as folder, progress(check.status, delay=0.3):
            if args.source:
                built = build(args.source, folder, check.limits)
            else:
                built = Build(Program(system.user_command(args.run), folder, in_folder=False))
            result = check.run(built, args.seed, own)
    except CannotRun as error:
        raise Refusal(str(error), place) from None
    except CompileError as error:
        if args.json:
            print(json.dumps(report.compile_record(args.problem, str(error))))
        else:
            report.print_compile_error(str(error))
        return 1

    for note in result.notes:
        say(place, "note", note)
    saved = [
        args.save and write_test(args.save, report.name(f), f.trial.stdin, f.trial.expected)
        for f in result.findings
    ]
    if args.json:
        print(json.dumps(report.record(args.problem, result)))
        for finding in result.findings:
            for note in finding.notes:
                say(place, "note", note)
    else:
        report.print_result(args.problem, result, saved)
    return int(result.verdict != "AC" or bool(args.strict and result.findings))


@contextmanager
def _scratch() -> Iterator[Path]:
    """A temporary folder. Nothing that was started in its name outlives it."""
    system.unwind_when_told_to_end()
    with tempfile.TemporaryDirectory(prefix="gridhop-", ignore_cleanup_errors=True) as name:
        try:
            yield Path(name)
        finally:
            kill_strays(Path(name))


def _own_input(suite: Suite[Any], path: str) -> Input[Any]:
    """The user's cases, without those that no solution need handle."""
    with reading(path) as source:
        cases = list(suite.format.cases(source))
    tiers = [suite.tier(Input((case,))) for case in cases]
    odd = [number for number, tier in enumerate(tiers, 1) if tier is None]
    if len(odd) == len(cases):
        message = "no case here is within the allowed tier; 'gridhop solve --strict' says more"
        raise Refusal(message if cases else "there is no case in this file", name_of(path))
    if odd:
        message = f"left out {counted(len(odd), 'case')} beyond the allowed tier"
        say(name_of(path), "warning", f"{message}, the first being case {odd[0]}")
    return Input(tuple(compress(cases, tiers)), source.final_newline)
