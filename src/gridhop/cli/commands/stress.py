"""`gridhop stress`."""

import argparse
import json
import sys
from collections.abc import Mapping
from pathlib import Path

from gridhop.cli import explaining, pages
from gridhop.cli import problem as options
from gridhop.cli.arguments import add_verbose
from gridhop.cli.console import Refusal, ignoring_closed_pipe, print_result, refusal_as_json, say
from gridhop.cli.files import try_to_save
from gridhop.cli.helpers import helper_programs, prepare_for, refusing_what_cannot_be_used
from gridhop.cli.progress import progress
from gridhop.cli.report import parts
from gridhop.cli.report import stress as report
from gridhop.i18n import N_, tr
from gridhop.judging.builder import BuildFailed, BuildOptions
from gridhop.judging.doubts import what_to_add
from gridhop.judging.judgement import Undecided
from gridhop.problems.problem import Problem
from gridhop.programs.caching.precompiler import precompiling
from gridhop.programs.failure import FAILED, Failure, Role, compile_failure
from gridhop.programs.languages import language_of
from gridhop.programs.source import CompileError, WantHeader
from gridhop.programs.timing import Stopwatch
from gridhop.stress.blame import where_the_reference_gave_out
from gridhop.stress.conclusion import Conclusion
from gridhop.stress.stress import Stress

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

_LIMITS = {"seconds", "memory_mib", "full_marks"}
_NO_GENERATOR = N_("name a GENERATOR, or give inputs with --input")
_TOO_FEW = N_(
    "name a SOURCE, a REFERENCE and a GENERATOR, or give inputs with --input; "
    "if you have no reference, add --no-reference"
)
_BLANKS_DIFFER = N_(
    "its output differs from a known answer in blanks at line ends or line breaks at the end; "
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
        "--input",
        metavar="PATH",
        type=Path,
        action="append",
        default=[],
        help=tr("first try this file, folder or zip of tests"),
    )
    options.add_search_options(parser)
    options.add_judging_options(parser)
    add("--save", metavar="DIR", type=Path, help=tr("write each counterexample as .in and .out"))
    add("--json", action="store_true", help=tr("print one JSON object"))
    explaining.add_options(parser)
    add_verbose(parser)


def run(args: argparse.Namespace) -> int:
    with (
        precompiling() as want_header,
        refusal_as_json(args.json, lambda error: report.error_record(error, args.seed)),
        refusing_what_cannot_be_used(),
    ):
        _sort_out_the_files(args)
        pages.check_name(args.output, [args.source, args.reference, args.generator, *args.input])
        problem = _problem(args)
        try:
            return _stress(args, problem, want_header)
        except BuildFailed as failed:
            if failed.role != "source" or not isinstance(failed.error, CompileError):
                raise
            _report_compile_error(args, failed.error)
            return 1


def _sort_out_the_files(args: argparse.Namespace) -> None:
    if args.no_reference:
        if args.generator:
            raise Refusal(tr("with --no-reference, name only the SOURCE and the GENERATOR"))
        args.reference, args.generator = None, args.reference
    if not ((args.reference or args.no_reference) and (args.generator or args.input)):
        raise Refusal(tr(_NO_GENERATOR if args.no_reference else _TOO_FEW))


def _problem(args: argparse.Namespace) -> Problem:
    readings = options.readings_of(args.input) if args.input else []
    problem = options.problem_of(args, readings, [args.source], with_samples=True)
    if any(own.keys() - _LIMITS for own in problem.own_settings.values()):
        message = N_("its tests are compared in different ways, which only gridhop test can follow")
        raise Refusal(tr(message), "--input")
    options.say_what_is_used(problem)
    return problem.with_loosest_limits()


def _stress(args: argparse.Namespace, problem: Problem, want_header: WantHeader) -> int:
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)  # Better to fail now than after the work.
    programs: dict[Role, Path] = {"source": args.source}
    programs |= helper_programs(args)
    prepare_for(problem, programs)
    building, stopwatch = (
        BuildOptions(args.flags, language_of(args.source), want_header, args.python),
        Stopwatch(),
    )
    stress = Stress(problem, programs, options.search_options(args), building, stopwatch)
    with progress(stress.status, delay=0.3):
        conclusion, source, file_notes = stress.run()
    parts.say_how_it_was_built(str(args.source), source)
    for path, note in file_notes.items():
        say(str(path), "warning", note)
    if args.verbose:
        parts.say_where_the_time_went(stopwatch)
    if code := _report_without_a_verdict(args, conclusion, programs | problem.programs):
        return code
    saved = [_save(args.save, explaining.saved_name(one), one) for one in conclusion.failures]
    if not args.json:
        with ignoring_closed_pipe():
            report.print_conclusion(conclusion, saved, has_reference=bool(args.reference))
    failures, is_interrupted = list(conclusion.failures), conclusion.is_interrupted
    if is_interrupted:
        say("gridhop", "note", tr("shrinking was interrupted, so a smaller input may fail too"))
    elif failures and explaining.is_wanted(args):
        from gridhop.explaining.explain import Explainer

        explainer = Explainer(problem, programs, options.search_options(args), building, stopwatch)
        failures[0], is_interrupted = explaining.explain(
            args, explainer, args.source, failures[0], saved[0]
        )
    elif failures and not (args.json or problem.interactor):
        explaining.offer(args.source)
    elif args.output:
        say(str(args.output), "note", tr("nothing failed, so no page was written"))
    if args.json:
        print_result(json.dumps(report.record(failures, conclusion.tally.compared, args.seed)))
    if is_interrupted:
        raise KeyboardInterrupt
    return 1 if failures else 0


def _report_compile_error(args: argparse.Namespace, error: CompileError) -> None:
    with ignoring_closed_pipe():
        if args.json:
            print(json.dumps(report.record([compile_failure(error)], 0, args.seed)))
        else:
            parts.print_compile_error(error)


def _report_without_a_verdict(
    args: argparse.Namespace, conclusion: Conclusion, programs: Mapping[Role, Path]
) -> int:
    """Give the warnings. Return 2 if the source could not be judged, having said why."""
    failure, tally = conclusion.failure, conclusion.tally
    for warning in conclusion.warnings:
        say("gridhop", "warning", warning)
    if gave_out := where_the_reference_gave_out(tally):
        say(str(args.reference), "warning", gave_out)
    if "blanks differ" in tally.caveats:
        say(str(args.source), "warning", tr(_BLANKS_DIFFER))
    if failure and failure.culprit != "source":
        place = programs.get(failure.culprit, args.generator)
        _report_helper(args, failure, str(place), tally.compared)
        return 2
    if doubted := conclusion.doubted:
        _report_doubt(args, doubted, tally.compared)
        return 2
    return 0


def _report_helper(args: argparse.Namespace, failure: Failure, place: str, inputs: int) -> None:
    saved = _save(args.save, f"{failure.culprit}-failed", failure)
    say(place, "error", tr(FAILED[failure.culprit]))
    with ignoring_closed_pipe():
        report.print_other_failure(failure, saved)
    if args.json:
        error = "\n".join([tr(FAILED[failure.culprit]), *failure.sentences()])
        print_result(json.dumps(report.error_record(error, args.seed, inputs)))


def _report_doubt(args: argparse.Namespace, doubted: Undecided, inputs: int) -> None:
    assert doubted.failure
    saved, error = _save(args.save, "undecided", doubted.failure), what_to_add(doubted)
    with ignoring_closed_pipe():
        if args.json:
            print(json.dumps(report.error_record(error, args.seed, inputs)))
        else:
            report.print_doubt(doubted.failure, saved)
            sys.stdout.flush()
    say(str(args.source), "error", error)


def _save(folder: Path | None, name: str, failure: Failure) -> Path | None:
    if not (folder and failure.input):
        return None
    if original := failure.original:
        try_to_save(folder, f"{name}-original", original.input, original.expected)
    return try_to_save(folder, name, failure.input, failure.expected)
