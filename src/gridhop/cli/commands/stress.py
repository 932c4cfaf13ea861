"""`gridhop stress`."""

import argparse
import json
from pathlib import Path
from typing import get_args

from gridhop.cli.arguments import add_build_options, add_seed, add_verbose, between, split_words
from gridhop.cli.console import Refusal, ignoring_closed_pipe, print_result, refusal_as_json, say
from gridhop.cli.examples import examples_in
from gridhop.cli.files import try_to_save
from gridhop.cli.formats import breaches, is_format, opened_format
from gridhop.cli.process import prepare_to_run_programs
from gridhop.cli.progress import progress
from gridhop.cli.report import parts
from gridhop.cli.report import stress as report
from gridhop.i18n import N_, tr
from gridhop.judging.text import Mode, TextCheck
from gridhop.programs.failure import Role, compile_failure
from gridhop.programs.named_files import FileNames
from gridhop.programs.run import CannotRun, Limits
from gridhop.programs.timing import Stopwatch
from gridhop.stress.conclusions import where_the_reference_gave_out
from gridhop.stress.counterexample import Example, Result
from gridhop.stress.stress import BuildFailed, Job, Stress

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
FOOTNOTE = N_("A fault of SOURCE exits 1. One of the other programs exits 2.")

_NO_GENERATOR = N_("name a GENERATOR, or give inputs with --input")
_TOO_FEW = N_(
    "name a SOURCE, a REFERENCE and a GENERATOR, or give inputs with --input; "
    "if you have no reference, add --no-reference"
)
_BLANKS_DIFFER = N_(
    "its output differs from a known answer in blanks at line ends or empty lines at the end; "
    "most judges ignore that, but UVa would not; see it with --compare exact"
)
_DOES_NOT_COMPILE = {
    "reference": N_("the reference does not compile:\n{words}"),
    "generator": N_("the generator does not compile:\n{words}"),
    "checker": N_("the checker does not compile:\n{words}"),
}
_FAILED = {
    "reference": N_("the reference failed, so the source cannot be judged"),
    "generator": N_("the generator failed, so the source cannot be judged"),
    "checker": N_("the checker failed, so the source cannot be judged"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, help=tr("the program to test"))
    add(
        "reference",
        metavar="REFERENCE",
        type=Path,
        nargs="?",
        help=tr("an accepted or brute-force program"),
    )
    add(
        "generator",
        metavar="GENERATOR",
        type=Path,
        nargs="?",
        help=tr("a program that prints one random input, or the input's format in a .txt or .md"),
    )
    add(
        "--args",
        metavar="WORDS",
        type=split_words,
        help=tr('the generator\'s arguments, such as "100 {{seed}}"'),
    )
    add(
        "--no-reference",
        action="store_true",
        help=tr("take the second file as the generator, and look for crashes and hangs"),
    )
    add(
        "--input",
        metavar="PATH",
        type=Path,
        help=tr("first try this file, or each .in in this folder"),
    )
    add(
        "--seconds",
        metavar="N",
        type=between(0.1, 86400.0),
        default=10,
        help=tr("how long to search (default: 10)"),
    )
    add(
        "--compare",
        choices=get_args(Mode),
        default="lines",
        help=tr("lines ignores blanks at line ends (default); words ignores all white space"),
    )
    add(
        "--tolerance",
        metavar="E",
        type=between(0.0, 1e9),
        help=tr("numbers may differ by this much, absolutely or relatively"),
    )
    add("--ignore-case", action="store_true", help=tr("take YES, Yes and yes for the same"))
    add(
        "--checker",
        metavar="FILE",
        type=Path,
        help=tr("a program that judges the output, called as testlib's checkers are"),
    )
    add(
        "--reads",
        metavar="NAME",
        action="append",
        default=[],
        help=tr("a solution reads its input from this file, if gridhop cannot tell"),
    )
    add(
        "--writes",
        metavar="NAME",
        action="append",
        default=[],
        help=tr("a solution writes its output to this file, if gridhop cannot tell"),
    )
    add_seed(parser)
    add_build_options(parser)
    add("--save", metavar="DIR", type=Path, help=tr("write each counterexample as .in and .out"))
    add("--json", action="store_true", help=tr("print one JSON object"))
    add_verbose(parser)


def run(args: argparse.Namespace) -> int:
    with refusal_as_json(args.json, lambda error: report.error_record(error, args.seed)):
        return _run(args)


def _run(args: argparse.Namespace) -> int:
    if args.no_reference:
        if args.generator:
            raise Refusal(tr("with --no-reference, name only the SOURCE and the GENERATOR"))
        args.reference, args.generator = None, args.reference
    if not ((args.reference or args.no_reference) and (args.generator or args.input)):
        raise Refusal(tr(_NO_GENERATOR if args.no_reference else _TOO_FEW))
    programs = {role: path for role in get_args(Role) if (path := getattr(args, role))}
    examples, format = examples_in(args.input) if args.input else [], None
    if is_format(args.generator):
        if args.args is not None:
            raise Refusal(tr("--args is for a generator program, and a format takes none"))
        format = opened_format(programs.pop("generator"))
        for breach in breaches(format, examples):
            raise breach
        samples = enumerate(format.samples, 1)
        examples[:0] = (Example(tr("sample {number}", number=n), text, None) for n, text in samples)
    if args.tolerance and args.tolerance > 1:
        message = N_("a tolerance of {tolerance:g} accepts almost any number; did you mean 1e-6?")
        say("--tolerance", "warning", tr(message, tolerance=args.tolerance))
    limits = Limits(args.time_limit, args.memory_limit)
    job = Job(
        programs,
        examples,
        limits,
        args.flags,
        TextCheck(args.compare, args.tolerance, args.ignore_case),
        args.seed,
        args.seconds,
        args.args,
        FileNames(args.reads, args.writes),
        format,
    )
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)  # Better to fail now than after the work.
    prepare_to_run_programs(max(map(job.memory_mib, programs)))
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
    return _report(args, result)


def _report_build(args: argparse.Namespace, failed: BuildFailed) -> int:
    error, place = failed.error, str(getattr(args, failed.role))
    if isinstance(error, CannotRun):
        raise Refusal(str(error), place)
    if failed.role != "source":
        raise Refusal(tr(_DOES_NOT_COMPILE[failed.role], words=parts.compile_error(error)), place)
    with ignoring_closed_pipe():
        if args.json:
            print(json.dumps(report.record(compile_failure(error), 0, args.seed)))
        else:
            parts.print_compile_error(error)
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
    if failure and failure.culprit in _FAILED:
        say(str(getattr(args, failure.culprit)), "error", tr(_FAILED[failure.culprit]))
        with ignoring_closed_pipe():
            report.print_other_failure(failure, saved)
        if args.json:
            error = "\n".join([tr(_FAILED[failure.culprit]), *failure.notes])
            print_result(json.dumps(report.error_record(error, args.seed, result.tally.compared)))
        return 2
    with ignoring_closed_pipe():
        if args.json:
            print(json.dumps(report.record(failure, result.tally.compared, args.seed)))
        elif failure:
            seed = args.seed if result.is_generated else None
            report.print_failure(failure, result.tally.compared, seed, saved)
        else:
            report.print_pass(result.tally, has_reference=bool(args.reference))
    return 1 if failure else 0
