"""`gridhop check`."""

import argparse
import json
import os
from itertools import compress
from pathlib import Path
from typing import Any

from gridhop import i18n
from gridhop.check.check import Check
from gridhop.check.suite import Input, Suite
from gridhop.cli import marking
from gridhop.cli.arguments import add_build_options, add_seed
from gridhop.cli.console import Refusal, ignoring_closed_pipe, say
from gridhop.cli.files import write_file, write_test
from gridhop.cli.inputs import name_of, reading
from gridhop.cli.problems import add_problem, suite_of
from gridhop.cli.process import prepare_to_run_programs
from gridhop.cli.progress import Status, progress
from gridhop.cli.report import check as report
from gridhop.cli.report import marks
from gridhop.cli.report.parts import print_compile_error, say_how_it_was_built
from gridhop.i18n import N_, tr, tr_n
from gridhop.programs.build import build
from gridhop.programs.command import from_command
from gridhop.programs.run import CannotRun, Limits
from gridhop.programs.scratch import scratch
from gridhop.programs.source import CompileError
from gridhop.programs.verdicts import agreeing

ABOUT = N_(
    "Test a solution, shrink the input that it fails on, and name its mistake.\n"
    "\n"
    "The solution runs with your rights: this is no sandbox."
)
EXAMPLES = """\
  gridhop check flea mine.cpp
  gridhop check puzzle Main.java --save failures
  gridhop check flea homework --csv marks.csv
  gridhop check flea --run 'node flea.js' --input mine.txt"""
FOOTNOTE = N_("A failure in the likely tier exits 1. One only in the allowed tier is a warning.")


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    add = parser.add_argument
    add(
        "paths",
        metavar="SOURCE",
        nargs="*",
        type=Path,
        help=tr(
            "a file in C, C++, Java, Python, JavaScript, Rust, Go or Pascal; or several, or folders"
        ),
    )
    add("--run", metavar="COMMAND", help=tr("test this command instead of a source file"))
    add("--input", metavar="FILE", help=tr("use the cases in this file instead of gridhop's"))
    add_seed(parser)
    add_build_options(parser)
    add("--strict", action="store_true", help=tr("exit 1 on a failure in the allowed tier too"))
    add("--save", metavar="DIR", type=Path, help=tr("write each counterexample as .in and .out"))
    add("--json", action="store_true", help=tr("print one JSON object for each file"))
    add("--csv", metavar="FILE", type=Path, help=tr("write a row for each file, for a spreadsheet"))


def run(args: argparse.Namespace) -> int:
    if bool(args.paths) == bool(args.run):
        raise Refusal(tr("name either a SOURCE file or --run 'COMMAND'"))
    suite = suite_of(args.problem)
    own = None if args.input is None else _own_input(suite, args.input)
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)  # Better to fail now than after the work.
    if args.csv and (args.csv.is_dir() or not args.csv.absolute().parent.is_dir()):
        raise Refusal(tr("name a file in a folder that exists"), str(args.csv))
    prepare_to_run_programs(args.memory_limit)
    paths = marking.with_wildcards_expanded(args.paths)
    if len(paths) > 1 or (paths and paths[0].is_dir()):
        return _check_many(args, paths, own)
    return _check_one(args, paths[0] if paths else None, own)


def _check_one(args: argparse.Namespace, source: Path | None, own: Input[Any] | None) -> int:
    suite = suite_of(args.problem)
    check = Check(suite, Limits(args.time_limit, args.memory_limit))
    file = marking.name_of_file(source) if source else None
    place = file or "--run"
    try:
        with scratch() as folder, progress(check.status, delay=0.3):
            if source:
                built = build(source, folder, args.memory_limit, args.flags)
            else:
                built = from_command(
                    args.run, folder, check.limits, suite.write(Input(tuple(suite.plain)))
                )
            result = check.run(built, args.seed, own)
    except CannotRun as error:
        raise Refusal(str(error), place) from None
    except CompileError as error:
        record = report.compile_record(args.problem, file, error)
        _write_csv(args, [record])
        with ignoring_closed_pipe():
            if args.json:
                print(json.dumps(record))
            else:
                print_compile_error(error)
        return 1

    say_how_it_was_built(place, built)
    if result.cut_short:
        say(
            place,
            "note",
            tr("to save time, ran only part of: {groups}", groups=", ".join(result.cut_short)),
        )
    for remark in result.remarks if args.json or not result.findings else ():
        say(place, "note", remark)
    saved = [
        args.save
        and write_test(args.save, report.name_of_finding(f), f.trial.stdin, f.trial.expected)
        for f in result.findings
    ]
    record = report.record(args.problem, file, result)
    _write_csv(args, [record])
    with ignoring_closed_pipe():
        if args.json:
            print(json.dumps(record))
        else:
            report.print_result(args.problem, result, saved)
    return int(_fails(record, args.strict))


def _check_many(args: argparse.Namespace, paths: list[Path], own: Input[Any] | None) -> int:
    files, skipped = marking.submissions(paths)
    if not files:
        raise Refusal(tr("there is no source file here"), str(paths[0]))
    say("gridhop", "note", tr("each program runs with your rights: this is no sandbox"))
    limits = Limits(args.time_limit, args.memory_limit)
    job = marking.Job(args.problem, args.seed, own, limits, args.flags, i18n.current())
    done: list[None] = []

    def status() -> Status:
        label = tr("checked {done:,} of {files:,}", done=len(done), files=len(files))
        return label, len(done) / len(files)

    with progress(status, delay=0.3):
        records = marking.marked(job, files, lambda: done.append(None))
    with ignoring_closed_pipe():
        if args.json:
            print(*map(json.dumps, records), sep="\n")
        else:
            marks.print_marks(records, skipped, suite_of(args.problem))
    if args.json and skipped:
        say("gridhop", "note", marks.skipped_files(skipped))
    _write_csv(args, records)
    if args.save:
        _save_apart(args.save, files, records)
    if any(_fails(record, args.strict) for record in records):
        return 1
    return 2 if any("error" in record for record in records) else 0


def _fails(record: marking.Record, is_strict: bool) -> bool:
    return record["verdict"] not in ("AC", None) or (is_strict and bool(record["findings"]))


def _write_csv(args: argparse.Namespace, records: list[marking.Record]) -> None:
    if args.csv:
        write_file(
            args.csv, marks.spreadsheet([{**r, "file": r["file"] or args.run} for r in records])
        )


def _save_apart(folder: Path, files: list[Path], records: list[marking.Record]) -> None:
    """In a folder for each file, named by its path from where the paths part."""
    paths = [Path(os.path.abspath(file)).parts for file in files]
    shared = min(agreeing(paths[0][:-1], parts[:-1]) for parts in paths)
    for parts, record in zip(paths, records, strict=True):
        home = folder.joinpath(*(part.strip(":\\/") for part in parts[shared:]))
        for finding in record["findings"]:
            if finding["verdict"] != "CE":
                write_test(
                    home,
                    report.name(finding["tier"], finding["mistake"], finding["verdict"]),
                    finding["input"],
                    finding["expected"],
                )


def _own_input(suite: Suite[Any], path: str) -> Input[Any]:
    """The user's cases, without those that no solution need handle."""
    with reading(path) as scanner:
        cases = list(map(suite.cleaned, suite.format.cases(scanner)))
    tiers = [suite.tier(Input((case,))) for case in cases]
    odd = [number for number, tier in enumerate(tiers, 1) if tier is None]
    if not cases:
        raise Refusal(tr("there is no case in this file"), name_of(path))
    if len(odd) == len(cases):
        message = tr("no case here is within the allowed tier; 'gridhop solve --strict' says more")
        raise Refusal(message, name_of(path))
    if odd:
        message = tr_n(
            "left out {count:,} case beyond the allowed tier, the first being case {first}",
            "left out {count:,} cases beyond the allowed tier, the first being case {first}",
            len(odd),
            first=odd[0],
        )
        say(name_of(path), "warning", message)
    return Input(tuple(compress(cases, tiers)), scanner.final_newline)
