"""`gridhop check`."""

import argparse
import json
import os
from itertools import compress
from pathlib import Path
from typing import Any

from gridhop.classics.check.check import Check, Options
from gridhop.classics.check.classic import Input
from gridhop.classics.check.suite import Suite
from gridhop.cli.arguments import (
    LIMITS_AND_BUILDING,
    add_build_options,
    add_seed,
    add_verbose,
    say_not_used,
    seed_of,
)
from gridhop.cli.classics.inputs import name_of, reading
from gridhop.cli.classics.report import check as report
from gridhop.cli.classics.report import marks
from gridhop.cli.classics.report.check import JsonObject
from gridhop.cli.classics.table import add_problem, suite_of
from gridhop.cli.classics.workers import Workers
from gridhop.cli.console import Refusal, ignoring_closed_pipe, refusal_as_json, say
from gridhop.cli.files import check_folder_name, check_spreadsheet_name, try_to_save, write_file
from gridhop.cli.jobs import build_settings
from gridhop.cli.progress import progress
from gridhop.cli.report import table
from gridhop.cli.report.parts import (
    print_compile_error,
    say_how_it_was_built,
    say_where_the_time_went,
)
from gridhop.cli.running import (
    prepare_to_run_programs,
    refusing_what_cannot_be_used,
    say_this_is_no_sandbox,
)
from gridhop.i18n import N_, tr, tr_n
from gridhop.judging.failure import compile_failure
from gridhop.marking.submissions import class_at, is_class, with_wildcards_expanded
from gridhop.marking.whole_class import Marker, exit_code_of_all
from gridhop.problems.files import shown_path
from gridhop.programs.caching.precompiler import precompiling
from gridhop.programs.languages import language_of
from gridhop.programs.running.run import CannotRun, Limits
from gridhop.programs.running.scratch import scratch
from gridhop.programs.running.timing import Stopwatch
from gridhop.programs.source.source import CompileError
from gridhop.text import agreeing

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
FOOTNOTE = N_(
    "A failure on input that a judge is likely to use exits 1. A failure on rarer input "
    "is only a warning."
)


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
    add_build_options(parser.add_argument_group(tr(LIMITS_AND_BUILDING)))
    parser.set_defaults(time_limit=Limits.seconds, memory_limit=Limits.memory_mib)
    add("--strict", action="store_true", help=tr("exit 1 on a failure in the allowed tier too"))
    add("--save", metavar="DIR", type=Path, help=tr("write each counterexample as .in and .out"))
    add("--json", action="store_true", help=tr("print one JSON object for each file"))
    add("--csv", metavar="FILE", type=Path, help=tr("write a row for each file, for a spreadsheet"))
    add_verbose(parser)


def run(args: argparse.Namespace) -> int:
    if args.csv:
        check_spreadsheet_name(args.csv, [args.input, *args.paths, *(args.run or "").split()])
    if bool(args.paths) == bool(args.run):
        raise Refusal(tr("name either a SOURCE file or --run 'COMMAND'"))
    own = None if args.input is None else _own_input(suite_of(args.problem), args.input)
    check_folder_name(args.save)
    if args.input is not None:
        say_not_used(args, ["seed"], tr("this is not used, since no input is drawn"))
    if args.run:
        say_not_used(args, ["flags", "python"], tr("this is not used, since nothing is built"))
    prepare_to_run_programs(args.memory_limit)
    paths = with_wildcards_expanded(args.paths)
    limits = Limits(args.time_limit, args.memory_limit)
    options = Options(seed_of(args), own, limits, build_settings(args))
    stopwatch = Stopwatch()
    if not is_class(paths) and paths and paths[0].is_file() and not language_of(paths[0]):
        say(str(paths[0]), "note", tr("for any other language, build it and use --run 'COMMAND'"))
    if is_class(paths):
        records = _check_class(args, paths, options, stopwatch)
    else:
        with precompiling() as want_header:
            options = options._replace(building=options.building._replace(want_header=want_header))
            records = _check_one(args, paths, options, stopwatch)
    if args.verbose:
        say_where_the_time_went(stopwatch)
    if args.strict and any(record["findings"] for record in records):
        return 1
    return exit_code_of_all(record["verdict"] for record in records)


def _check_one(
    args: argparse.Namespace, paths: list[Path], options: Options, stopwatch: Stopwatch
) -> list[JsonObject]:
    file = shown_path(paths[0]) if paths else None
    place, check = file or "--run", Check(suite_of(args.problem), options, stopwatch)
    with refusal_as_json(args.json, lambda error: report.record(args.problem, file, error)):
        try:
            with progress(check.status, delay=0.3):
                result = check.run(args.run or paths[0])
        except CannotRun as error:
            raise Refusal(str(error), place) from None
    if not isinstance(result, CompileError):
        if result.build:
            say_how_it_was_built(place, result.build)
        if groups := ", ".join(result.cut_short):
            say(place, "note", tr("to save time, ran only part of: {groups}", groups=groups))
        for remark in report.remarks(result) if args.json or not result.findings else ():
            say(place, "note", remark)
    record = report.record(args.problem, file, result)
    saved = _save(args.save, record) if args.save else [None] * len(record["findings"])
    with ignoring_closed_pipe():
        if args.json:
            print(json.dumps(record))
        elif isinstance(result, CompileError):
            print_compile_error(compile_failure(result))
        else:
            report.print_result(result, record, saved)
    _write_csv(args, [record])
    return [record]


def _check_class(
    args: argparse.Namespace, paths: list[Path], options: Options, stopwatch: Stopwatch
) -> list[JsonObject]:
    with refusing_what_cannot_be_used():
        found = class_at(paths, [args.save] if args.save else [])
    say_this_is_no_sandbox()
    marker = Marker(found)
    with scratch() as folder, progress(marker.status, delay=0.3):
        workers = Workers(args.problem, options, folder)
        marked = marker.side_by_side(workers.check, workers.end)
    records, rows = [], []
    for mark in marked:
        card = mark.card
        record = card.record if card else report.record(args.problem, mark.name, str(mark.error))
        records.append(record)
        rows.append(record | {"warnings": card.warnings if card else []})
        stopwatch.add(card.seconds if card else {})
    with ignoring_closed_pipe():
        if args.json:
            print(*map(json.dumps, records), sep="\n")
        else:
            marks.print_marks(rows, found.skipped, suite_of(args.problem))
    if args.json and found.skipped:
        say("gridhop", "note", table.skipped_files(found.skipped))
    if args.save:
        _save_apart(args.save, [mark.file for mark in marked], records)
    _write_csv(args, rows)
    return records


def _write_csv(args: argparse.Namespace, records: list[JsonObject]) -> None:
    if args.csv:
        named = [record | {"file": record["file"] or args.run} for record in records]
        write_file(args.csv, table.spreadsheet(marks.spreadsheet_rows(named)))


def _save(folder: Path, record: JsonObject) -> list[Path | None]:
    findings = [] if record["verdict"] == "CE" else record["findings"]
    return [
        try_to_save(folder, report.saved_name(f), f["input"].encode(), f["expected"].encode())
        for f in findings
    ]


def _save_apart(folder: Path, files: list[Path], records: list[JsonObject]) -> None:
    """Each file gets a folder, which is named by its path from where the paths part."""
    paths = [Path(os.path.abspath(file)).parts for file in files]
    shared = min(agreeing(paths[0][:-1], parts[:-1]) for parts in paths)
    for parts, record in zip(paths, records, strict=True):
        _save(folder.joinpath(*(part.strip(":\\/") for part in parts[shared:])), record)


def _own_input(suite: Suite[Any], path: str) -> Input[Any]:
    """Read the user's cases, without those that no solution need handle."""
    with reading(path) as scanner:
        cases = list(map(suite.cleaned, suite.solver.cases(scanner)))
    tiers = [suite.tier(Input((case,))) for case in cases]
    odd = [number for number, tier in enumerate(tiers, 1) if tier is None]
    is_only_the_end = scanner.bytes_read and suite.tier(Input(())) == "allowed"
    if not (cases or is_only_the_end):
        raise Refusal(tr("there is no case in this file"), name_of(path))
    if odd and len(odd) == len(cases):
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
