"""The options that `stress` and `test` share, and the one `Problem` that is made of them."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import cast, get_args

from gridhop.cli.arguments import add_build_options, add_seed, between, split_words
from gridhop.cli.console import Refusal, say
from gridhop.cli.formats import breaches, is_format, opened_format
from gridhop.i18n import N_, tr
from gridhop.problems.files import file_of
from gridhop.problems.pairing import tests_at
from gridhop.problems.problem import Mode, Problem, Settings
from gridhop.problems.tests import Test
from gridhop.stress.stress import SearchOptions

# Each of these options gives one setting of the problem.
_SETTINGS = {
    "--time-limit": "seconds",
    "--memory-limit": "memory_mib",
    "--compare": "compare",
    "--tolerance": "tolerance",
    "--ignore-case": "ignores_case",
    "--checker": "checker",
    "--interactor": "interactor",
    "--reads": "reads",
    "--writes": "writes",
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
    add("--compare", choices=get_args(Mode), help=about)
    about = tr("numbers may differ by this much, absolutely or relatively")
    add("--tolerance", metavar="E", type=between(0.0, 1e9), help=about)
    add(
        "--ignore-case",
        action="store_const",
        const=True,
        help=tr("take YES, Yes and yes for the same"),
    )
    about = tr("a program that judges the output, called as testlib's checkers are")
    add("--checker", metavar="FILE", type=Path, help=about)
    about = tr("a program that talks to the solution, called as testlib's interactors are")
    add("--interactor", metavar="FILE", type=Path, help=about)
    about = tr("a solution reads its input from this file, if gridhop cannot tell")
    add("--reads", metavar="NAME", action="append", help=about)
    about = tr("a solution writes its output to this file, if gridhop cannot tell")
    add("--writes", metavar="NAME", action="append", help=about)
    add_build_options(parser)


def problem_at(path: Path) -> Problem:
    if not (tests := tests_at(path)):
        message = tr("there is no input here with a name such as 1.in or input1.txt")
        raise Refusal(message, str(path))
    return Problem().with_settings(str(path), {"tests": tests})


def with_options(problem: Problem, args: argparse.Namespace) -> Problem:
    """An option beats whatever else has spoken of the problem."""
    if is_format(args.generator):
        if args.args is not None:
            raise Refusal(tr("--args is for a generator program, and a format takes none"))
        format = opened_format(args.generator)
        problem = problem.with_settings(str(args.generator), {"format": format})
    for option, name in _SETTINGS.items():
        value = getattr(args, option.removeprefix("--").replace("-", "_"))
        if value is not None:
            problem = problem.with_settings(option, cast(Settings, {name: value}))
    if problem.interactor and args.reference:
        message = N_(
            "an interactor needs no reference; leave that out, or in stress add --no-reference"
        )
        raise Refusal(tr(message))
    if args.tolerance and args.tolerance > 1:
        message = N_("a tolerance of {tolerance:g} accepts almost any number; did you mean 1e-6?")
        say("--tolerance", "warning", tr(message, tolerance=args.tolerance))
    return problem


def with_samples(problem: Problem) -> Problem:
    """A format adds its samples to the tests, which must all fit it."""
    if not problem.format:
        return problem
    for breach in breaches(problem.format, problem.tests):
        raise breach
    samples = []
    for number, sample in enumerate(problem.format.samples, 1):
        name = tr("sample {number}", number=number)
        samples.append(Test(name, file_of(name, sample.encode())))
    return replace(problem, tests=[*samples, *problem.tests])


def search_options(args: argparse.Namespace) -> SearchOptions:
    return SearchOptions(args.seed, args.seconds, args.args)
