"""`gridhop stress`."""

import argparse
from functools import partial
from pathlib import Path

from gridhop.cli.arguments import add_verbose, seed_of
from gridhop.cli.concluding import Report, Wanted, add_result_options, conclude, wanted_of
from gridhop.cli.console import Refusal, refusal_as_json, say
from gridhop.cli.jobs import (
    add_comparing_options,
    add_running_options,
    add_search_options,
    job_of,
    say_if_python_is_not_used,
)
from gridhop.cli.report import stress as report
from gridhop.cli.report.parts import say_how_it_was_built
from gridhop.cli.report.rules import say_what_is_used
from gridhop.cli.running import progress_of, workspace_for
from gridhop.i18n import N_, tr
from gridhop.judging.audit import Reference
from gridhop.judging.failure import compile_failure
from gridhop.judging.result import CannotTell, SourceFailed
from gridhop.judging.solution import Solution
from gridhop.programs.languages import language_of
from gridhop.programs.source.source import CompileError
from gridhop.stress.blame import where_the_reference_gave_out
from gridhop.stress.counterexample import Conclusion
from gridhop.stress.tally import Tally
from gridhop.workflows.stress import problem_to_stress, stress
from gridhop.workflows.workspace import Workspace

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
    "its output differs from a known answer in blanks at line ends or line breaks at the end; "
    "most judges ignore that, but UVa would not; see it with --compare exact"
)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, help=tr("the program to test"))
    about = tr("an accepted or brute-force program")
    add("reference", metavar="REFERENCE", type=Path, nargs="?", help=about)
    about = tr(
        "a program that prints one random input, or a statement or a format in a .md, .html or .txt"
    )
    add("generator", metavar="GENERATOR", type=Path, nargs="?", help=about)
    about = tr("first try this file, folder or zip of tests")
    add(
        "--input", dest="inputs", metavar="PATH", type=Path, action="append", default=[], help=about
    )
    add_result_options(
        parser, tr("write each counterexample as .in and .out"), tr("print one JSON object")
    )
    about = tr("take the second file as the generator, and look for crashes and hangs")
    add_search_options(parser).add_argument("--no-reference", action="store_true", help=about)
    add_comparing_options(parser)
    add_running_options(parser)
    add_verbose(parser)


def run(args: argparse.Namespace) -> int:
    with refusal_as_json(
        args.json, lambda error: report.record(CannotTell(error), 0, seed_of(args))
    ):
        _sort_out_the_files(args)
        with job_of(args, [args.source]) as job:
            wanted, problem = wanted_of(args, job), problem_to_stress(job)
            say_if_python_is_not_used(args, job, job.sources)
            say_what_is_used(problem)
            with workspace_for(
                job, problem.with_loosest_limits(), language_of(args.source)
            ) as workspace:
                return _stress(workspace, args.source, wanted)


def _sort_out_the_files(args: argparse.Namespace) -> None:
    """With --no-reference the second file is the generator, so this moves it there."""
    if args.no_reference:
        if args.generator:
            raise Refusal(tr("with --no-reference, name only the SOURCE and the GENERATOR"))
        args.reference, args.generator = None, args.reference
    if not ((args.reference or args.no_reference) and (args.generator or args.inputs)):
        raise Refusal(tr(_NO_GENERATOR if args.no_reference else _TOO_FEW))


def _stress(workspace: Workspace, source: Path, wanted: Wanted) -> int:
    with progress_of(workspace):
        solution = workspace.build_source(source, for_a_search=True)
    if isinstance(solution, CompileError):
        conclusion = Conclusion(SourceFailed(compile_failure(solution)), Tally(), [])
        return conclude(conclusion.result, _report_of(conclusion, workspace), wanted, workspace)
    say_how_it_was_built(str(source), solution.build)
    with progress_of(workspace):
        conclusion = stress(workspace, workspace.problem, solution)
    _say_the_warnings(conclusion, solution, workspace.reference)
    return conclude(
        conclusion.result, _report_of(conclusion, workspace), wanted, workspace, solution
    )


def _report_of(conclusion: Conclusion, workspace: Workspace) -> Report:
    job, tally = workspace.job, conclusion.tally
    show = partial(report.print_stressed, tally=tally, has_reference=bool(workspace.reference))
    record = partial(report.record, inputs=tally.compared, seed=job.seed)
    return Report(job.sources[0], show, record, conclusion.is_interrupted)


def _say_the_warnings(conclusion: Conclusion, own: Solution, reference: Reference | None) -> None:
    for solution in [own, reference.solution] if reference else [own]:
        if note := solution.runner.note():
            say(str(solution.source.path), "warning", note)
    for warning in conclusion.warnings:
        say("gridhop", "warning", warning)
    if reference and (gave_out := where_the_reference_gave_out(conclusion.tally)):
        say(str(reference.solution.source.path), "warning", gave_out)
    if "blanks differ" in conclusion.tally.caveats:
        say(str(own.source.path), "warning", tr(_BLANKS_DIFFER))
