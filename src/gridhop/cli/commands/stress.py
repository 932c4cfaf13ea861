"""`gridhop stress`."""

import argparse
import json
from pathlib import Path
from typing import get_args

from gridhop.cli import judging
from gridhop.cli.arguments import add_verbose
from gridhop.cli.console import Refusal, ignoring_closed_pipe, print_result, refusal_as_json, say
from gridhop.cli.files import try_to_save
from gridhop.cli.precompiling import precompiling
from gridhop.cli.process import prepare_to_run_programs
from gridhop.cli.progress import progress
from gridhop.cli.report import parts
from gridhop.cli.report import stress as report
from gridhop.i18n import N_, tr
from gridhop.judging.setup import BuildFailed
from gridhop.programs.failure import FAILED, Role, compile_failure
from gridhop.programs.run import CannotRun
from gridhop.programs.source import WantHeader
from gridhop.programs.timing import Stopwatch
from gridhop.stress.conclusions import where_the_reference_gave_out
from gridhop.stress.counterexample import Result
from gridhop.stress.stress import Job, Stress

ABOUT = N_(
    "Find an input on which a program differs from a right one, and shrink it.\n\n"
    "The programs run with your rights: this is no sandbox."
)
EXAMPLES = """\
  gridhop stress my.cpp std.cpp data.cpp
  gridhop stress mine.cpp accepted.cpp format.txt
  gridhop stress mine.cpp gen.cpp --no-reference --args "100 {seed}"
  gridhop stress mine.py brute.py gen.py --seconds 60 --save failures
  gridhop stress mine.c accepted.cpp --input tests --tolerance 1e-6"""
FOOTNOTE = N_("The exit code is 1 if SOURCE fails, and 2 if one of the other programs does.")

_NO_GENERATOR = N_("name a GENERATOR, or give inputs with --input")
_TOO_FEW = N_(
    "name a SOURCE, a REFERENCE and a GENERATOR, or give inputs with --input; "
    "if you have no reference, add --no-reference"
)
_BLANKS_DIFFER = N_(
    "its output differs from a known answer in blanks at line ends or empty lines at the end; "
    "most judges ignore that, but UVa would not; see it with --compare exact"
)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, help=tr("the program to test"))
    about = tr("an accepted or brute-force program")
    add("reference", metavar="REFERENCE", type=Path, nargs="?", help=about)
    about = tr("a program that prints one random input, or the input's format in a .txt or .md")
    add("generator", metavar="GENERATOR", type=Path, nargs="?", help=about)
    about = tr("take the second file as the generator, and look for crashes and hangs")
    add("--no-reference", action="store_true", help=about)
    add(
        "--input", metavar="PATH", type=Path, help=tr("first try this file, folder or zip of tests")
    )
    judging.add_search_options(parser)
    judging.add_judging_options(parser)
    add("--save", metavar="DIR", type=Path, help=tr("write each counterexample as .in and .out"))
    add("--json", action="store_true", help=tr("print one JSON object"))
    add_verbose(parser)


def run(args: argparse.Namespace) -> int:
    with (
        precompiling() as want_header,
        refusal_as_json(args.json, lambda error: report.error_record(error, args.seed)),
    ):
        return _run(args, _job(args, want_header))


def _run(args: argparse.Namespace, job: Job) -> int:
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)  # Better to fail now than after the work.
    prepare_to_run_programs(max(map(job.rules.memory_mib, job.programs)))
    stress = Stress(job, stopwatch := Stopwatch())
    try:
        with progress(stress.status, delay=0.3):
            result, source, file_notes = stress.run()
    except CannotRun as error:
        raise Refusal(str(error), str(error.program or "gridhop")) from None
    except BuildFailed as failed:
        return _report_build(args, failed)
    parts.say_how_it_was_built(str(args.source), source)
    for path, note in file_notes.items():
        say(str(path), "note", note)
    if args.verbose:
        parts.say_where_the_time_went(stopwatch)
    code = _report(args, result)
    if result.is_interrupted:
        say("gridhop", "note", tr("shrinking was interrupted, so a smaller input may fail too"))
        raise KeyboardInterrupt
    return code


def _job(args: argparse.Namespace, want_header: WantHeader) -> Job:
    if args.no_reference:
        if args.generator:
            raise Refusal(tr("with --no-reference, name only the SOURCE and the GENERATOR"))
        args.reference, args.generator = None, args.reference
    if not ((args.reference or args.no_reference) and (args.generator or args.input)):
        raise Refusal(tr(_NO_GENERATOR if args.no_reference else _TOO_FEW))
    cases = judging.as_compared(args, judging.cases_at(args.input)) if args.input else []
    cases.sort(key=lambda case: len(case.input))
    rules = judging.rules_of(args, args.source, want_header)
    return judging.job_of(args, judging.programs_of(args, get_args(Role)), rules, cases)


def _report_build(args: argparse.Namespace, failed: BuildFailed) -> int:
    if failed.role != "source" or isinstance(failed.error, CannotRun):
        raise judging.refusal_of(failed, args)
    with ignoring_closed_pipe():
        if args.json:
            print(json.dumps(report.record(compile_failure(failed.error), 0, args.seed)))
        else:
            parts.print_compile_error(failed.error)
    return 1


def _report(args: argparse.Namespace, result: Result) -> int:
    for warning in result.warnings:
        say("gridhop", "warning", warning)
    if gave_out := where_the_reference_gave_out(result.tally):
        say(str(args.reference), "warning", gave_out)
    if result.tally.blanks_differ:
        say(str(args.source), "warning", tr(_BLANKS_DIFFER))
    failure, saved = result.failure, None
    if failure and failure.input and args.save:
        culprit = failure.culprit
        name = failure.verdict.lower() if culprit == "source" else f"{culprit}-failed"
        saved = try_to_save(args.save, name, failure.input, failure.expected)
    if failure and failure.culprit in FAILED:
        say(str(getattr(args, failure.culprit)), "error", tr(FAILED[failure.culprit]))
        with ignoring_closed_pipe():
            report.print_other_failure(failure, saved)
        if args.json:
            error = "\n".join([tr(FAILED[failure.culprit]), *failure.notes])
            print_result(json.dumps(report.error_record(error, args.seed, result.tally.compared)))
        return 2
    small, small_saved = result.memory_error, None
    if small and args.save:
        small_saved = try_to_save(args.save, "memory-error", small.input, None)
    with ignoring_closed_pipe():
        if args.json:
            print(json.dumps(report.record(failure, result.tally.compared, args.seed, small)))
        elif failure:
            if small:
                report.print_memory_error(small, small_saved)
            seed = args.seed if result.is_generated else None
            report.print_failure(failure, result.tally.compared, seed, saved)
        else:
            report.print_pass(result.tally, has_reference=bool(args.reference))
    return 1 if failure else 0
