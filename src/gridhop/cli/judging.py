"""The options that `stress` and `test` share, and what they are turned into."""

import argparse
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import get_args

from gridhop.cli.arguments import add_build_options, add_seed, between, split_words
from gridhop.cli.console import Refusal, say
from gridhop.cli.formats import breaches, is_format, opened_format
from gridhop.cli.report.parts import compile_error
from gridhop.i18n import N_, tr
from gridhop.judging.cases import TestCase, UnreadableTests, cases_in
from gridhop.judging.setup import BuildFailed, Rules
from gridhop.judging.text import Mode, TextCheck
from gridhop.programs.failure import Role
from gridhop.programs.languages import language_of
from gridhop.programs.named_files import FileNames
from gridhop.programs.run import CannotRun, Limits
from gridhop.programs.source import WantHeader
from gridhop.stress.stress import Job

_DOES_NOT_COMPILE = {
    "reference": N_("the reference does not compile:\n{words}"),
    "generator": N_("the generator does not compile:\n{words}"),
    "checker": N_("the checker does not compile:\n{words}"),
    "interactor": N_("the interactor does not compile:\n{words}"),
}


def add_search_options(parser: argparse.ArgumentParser) -> None:
    about = tr('the generator\'s arguments, such as "100 {{seed}}"')
    parser.add_argument("--args", metavar="WORDS", type=split_words, help=about)
    about = tr("how long to search (default: 10)")
    parser.add_argument(
        "--seconds", metavar="N", type=between(0.1, 86400.0), default=10, help=about
    )
    add_seed(parser)


def add_judging_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = tr("lines ignores blanks at line ends (default); words ignores all white space")
    add("--compare", choices=get_args(Mode), default="lines", help=about)
    about = tr("numbers may differ by this much, absolutely or relatively")
    add("--tolerance", metavar="E", type=between(0.0, 1e9), help=about)
    add("--ignore-case", action="store_true", help=tr("take YES, Yes and yes for the same"))
    about = tr("a program that judges the output, called as testlib's checkers are")
    add("--checker", metavar="FILE", type=Path, help=about)
    about = tr("a program that talks to the solution, called as testlib's interactors are")
    add("--interactor", metavar="FILE", type=Path, help=about)
    about = tr("a solution reads its input from this file, if gridhop cannot tell")
    add("--reads", metavar="NAME", action="append", default=[], help=about)
    about = tr("a solution writes its output to this file, if gridhop cannot tell")
    add("--writes", metavar="NAME", action="append", default=[], help=about)
    add_build_options(parser)


def rules_of(args: argparse.Namespace, source: Path, want_header: WantHeader) -> Rules:
    """The flags go to the programs in the language of this source."""
    if args.interactor and args.reference:
        raise Refusal(
            tr("an interactor needs no reference; leave that out, or in stress add --no-reference")
        )
    if args.tolerance and args.tolerance > 1:
        message = N_("a tolerance of {tolerance:g} accepts almost any number; did you mean 1e-6?")
        say("--tolerance", "warning", tr(message, tolerance=args.tolerance))
    limits = Limits(args.time_limit, args.memory_limit)
    text_check = TextCheck(args.compare, args.tolerance, args.ignore_case)
    names = FileNames(args.reads, args.writes)
    return Rules(limits, args.flags, language_of(source), text_check, names, want_header)


def programs_of(args: argparse.Namespace, roles: Iterable[Role]) -> dict[Role, Path]:
    return {role: path for role in roles if (path := getattr(args, role))}


def job_of(
    args: argparse.Namespace, programs: Mapping[Role, Path], rules: Rules, cases: list[TestCase]
) -> Job:
    """A format in the generator's place adds its samples to the cases, which must all fit it."""
    programs, format = dict(programs), None
    if is_format(programs.get("generator")):
        if args.args is not None:
            raise Refusal(tr("--args is for a generator program, and a format takes none"))
        format = opened_format(programs.pop("generator"))
        for breach in breaches(format, cases):
            raise breach
        samples = enumerate(format.samples, 1)
        cases = [
            *(TestCase(tr("sample {number}", number=n), text, None) for n, text in samples),
            *cases,
        ]
    return Job(programs, rules, cases, args.seed, args.seconds, args.args, format)


def cases_at(path: Path) -> list[TestCase]:
    try:
        cases = cases_in(path)
    except UnreadableTests as error:
        raise Refusal(str(error), str(path)) from None
    if not cases:
        raise Refusal(
            tr("there is no input here with a name such as 1.in or input1.txt"), str(path)
        )
    return cases


def as_compared(args: argparse.Namespace, cases: list[TestCase]) -> list[TestCase]:
    """An exact comparison is of the files as they are, so it adds no line ends."""
    return [case.as_saved or case for case in cases] if args.compare == "exact" else cases


def refusal_of(failed: BuildFailed, args: argparse.Namespace) -> Refusal:
    error, place = failed.error, str(getattr(args, failed.role, "gridhop"))
    if isinstance(error, CannotRun) or failed.role == "source":
        return Refusal(str(error), place)
    return Refusal(tr(_DOES_NOT_COMPILE[failed.role], words=compile_error(error)), place)
