"""The options that `stress` and `test` share, and the one `Problem` that is made of them."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path

from gridhop.cli.arguments import (
    add_build_options,
    add_named_files,
    add_seed,
    between,
    is_format,
    split_words,
)
from gridhop.cli.console import Refusal, say
from gridhop.cli.report.rules import rules_line
from gridhop.i18n import N_, tr
from gridhop.problems import statement
from gridhop.problems.files import File, file_at
from gridhop.problems.finding import has_tests, reading_at
from gridhop.problems.ownership import without_other_problems, without_own_output
from gridhop.problems.problem import Convention, Helper, Problem, Reading, Settings, Tolerance
from gridhop.programs.languages import language_of
from gridhop.programs.languages.c import CPP
from gridhop.stress.stress import SearchOptions

_MODES = "lines", "words", "exact"
_CONVENTIONS = "testlib", "icpc", "lemon", "hustoj", "cms", "syzoj", "qduoj"
_ITS_NAME = "{problem}"
_MOST_NAMED = 10  # Files that are not used for the same reason are named up to so many.


def add_search_options(parser: argparse.ArgumentParser) -> None:
    about = tr('the generator\'s arguments, such as "100 {{seed}}"')
    parser.add_argument("--args", metavar="WORDS", type=split_words, help=about)
    about = tr("how long to search (default: 10, and up to 60 if few inputs have run)")
    parser.add_argument("--seconds", metavar="N", type=between(0.1, 86400.0), help=about)
    about = tr("try only inputs on which this program exits with 0 or 42")
    parser.add_argument("--validator", metavar="FILE", type=Path, help=about)
    add_seed(parser)


def add_judging_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = tr("lines ignores blanks at line ends (default); words ignores all white space")
    add("--compare", choices=_MODES, help=about)
    about = tr("numbers may differ by this much, absolutely or relatively")
    add("--tolerance", metavar="E", type=between(0.0, 1e9), help=about)
    add(
        "--ignore-case",
        action="store_const",
        const=True,
        help=tr("take YES, Yes and yes for the same"),
    )
    about = tr("a program that judges the output")
    add("--checker", metavar="FILE", type=Path, help=about)
    about = tr("a program that talks to the solution, in an interactive problem")
    add("--interactor", metavar="FILE", type=Path, help=about)
    message = N_("how the checker or the interactor is called: {types} (default: testlib)")
    about = tr(message, types=", ".join(_CONVENTIONS))
    add("--checker-type", metavar="TYPE", choices=_CONVENTIONS, help=about)
    add_named_files(parser)
    add_build_options(parser)


def readings_of(paths: Sequence[Path]) -> list[Reading]:
    """The tests of all these are run. A statement goes first, since a package beats it."""
    if len(paths) == 1:
        return readings_at(paths[0])
    in_order = sorted(paths, key=lambda path: not is_format(path))
    each = [reading_at(path) if is_format(path) else readings_at(path) for path in in_order]
    packages = [
        one
        for readings in each
        for one in readings
        if "seconds" in one.settings or "compare" in one.settings
    ]
    if len([one for one in packages if not is_format(Path(one.origin))]) > 1:
        raise Refusal(tr("these are the packages of several problems; name one of them"), "--input")
    tests = [
        test
        for readings in each
        for test in reduce(Problem.with_reading, readings, Problem()).tests
    ]
    if len({test.name for test in tests}) < len(tests):
        # A test that has settings of its own is known by its identity.
        own = {test for one in packages for test in one.own_settings}
        tests = [test if test in own else replace(test, name=test.input.place) for test in tests]
    together = Reading(", ".join(map(str, paths)), {"tests": tests})
    return [*(one for readings in each for one in readings), together]


def readings_at(path: Path) -> list[Reading]:
    readings = reading_at(path)
    if has_tests(readings) or any(reading.unmet for reading in readings):
        return readings
    say_what_is_not_used([one for reading in readings for one in reading.unused])
    if path.suffix.lower() == ".md":
        raise Refusal(
            tr("there is no sample here, under a heading such as Sample Input 1"), str(path)
        )
    raise Refusal(tr("there is no input here with a name such as 1.in or input1.txt"), str(path))


def problem_of(
    args: argparse.Namespace,
    readings: Sequence[Reading],
    sources: Sequence[Path],
    *,
    is_class: bool = False,
    with_samples: bool = False,
) -> Problem:
    """An option beats a package, and a package beats a statement."""
    problem = _from_statement(args) if is_format(args.generator) else Problem()
    samples = problem.tests if with_samples else ()
    problem = replace(problem, tests=())
    for reading in readings:
        problem = problem.with_reading(reading)
    problem = _with_options(problem, args)
    for rule in problem.unmet:
        raise Refusal(rule.message, rule.place)
    if problem.interactor and args.reference:
        message = N_(
            "an interactor needs no reference; leave that out, or in stress add --no-reference"
        )
        raise Refusal(tr(message))
    if not is_class:
        helpers = [args.reference, args.generator, *problem.programs.values()]
        problem = without_other_problems(problem, sources[0], list(filter(None, helpers)))
    problem = without_own_output(problem, sources)
    if with_samples and problem.format:
        from gridhop.cli.formats import breaches

        for breach in breaches(problem.format, problem.tests):
            raise breach
    given = {
        str(path) for path in [args.reference, args.generator, *sources, *problem.programs.values()]
    }
    unused = [(place, why) for place, why in problem.unused if place not in given]
    return replace(problem, tests=[*samples, *problem.tests], unused=unused)


def with_files_as_a_rule(problem: Problem, name: str | None) -> Problem:
    """`name` is the problem's, if that is known."""
    if name is None and any(_ITS_NAME in file for file in [*problem.reads, *problem.writes]):
        message = N_(
            "{problem} needs a contest, whose sources are named after its folders of tests"
        )
        raise Refusal(tr(message, problem=_ITS_NAME))
    reads = [file.replace(_ITS_NAME, name or "") for file in problem.reads]
    writes = [file.replace(_ITS_NAME, name or "") for file in problem.writes]
    return replace(problem, reads=reads, writes=writes, files_are_a_rule=not problem.interactor)


def say_what_is_used(problem: Problem, place: str = "gridhop") -> None:
    if line := rules_line(problem):
        say(place, "note", line)
    say_what_is_not_used(problem.unused)


def say_what_is_not_used(unused: Sequence[tuple[str, str]]) -> None:
    by_reason: dict[str, list[str]] = {}
    for place, why in unused:
        by_reason.setdefault(why, []).append(place)
    for why, places in by_reason.items():
        names = ", ".join(places[:_MOST_NAMED])
        if more := len(places[_MOST_NAMED:]):
            names = tr("{names} and {count:,} more", names=names, count=more)
        say(names, "warning", why)


def _from_statement(args: argparse.Namespace) -> Problem:
    if args.args is not None:
        raise Refusal(tr("--args is for a generator program, and a format takes none"))
    from gridhop.cli.formats import opened_format  # Most runs have no format, and it loads slowly.

    format, reading = opened_format(args.generator), statement.read(file_at(args.generator))
    return Problem().with_reading(reading).with_settings(reading.origin, {"format": format})


def _with_options(problem: Problem, args: argparse.Namespace) -> Problem:
    if args.tolerance and args.tolerance > 1:
        message = N_("a tolerance of {tolerance:g} accepts almost any number; did you mean 1e-6?")
        say("--tolerance", "warning", tr(message, tolerance=args.tolerance))
    comparing: dict[str, Settings] = {
        "--compare": {"compare": args.compare},
        "--tolerance": {
            "tolerance": None if args.tolerance is None else Tolerance(*[args.tolerance] * 2)
        },
        "--ignore-case": {"ignores_case": args.ignore_case},
    }
    others: dict[str, Settings] = {
        "--time-limit": {"seconds": args.time_limit},
        "--memory-limit": {"memory_mib": args.memory_limit},
        "--reads": {"reads": args.reads},
        "--writes": {"writes": args.writes},
    }
    for option, settings in (comparing | others).items():
        if None in settings.values():
            continue
        if option in comparing and (args.checker or args.interactor or problem.interactor):
            say(option, "warning", tr("this is not used, since a program judges the output"))
        elif option in comparing:  # It takes the place of a package's checker.
            problem = replace(problem, checker=None)
        problem = problem.with_settings(option, settings)
    return _with_helpers(problem, args)


def _with_helpers(problem: Problem, args: argparse.Namespace) -> Problem:
    kind: Convention | None = args.checker_type
    # Only the ICPC has a convention of its own for interactors.
    interactors_kind = kind if kind in ("testlib", "icpc") else None
    if args.checker:
        checker = _named_helper(args.checker, kind, problem.checker, problem.testlib)
        problem = problem.with_settings("--checker", {"checker": checker})
    elif problem.checker and kind:
        problem = replace(problem, checker=problem.checker._replace(convention=kind))
    if args.interactor:
        interactor = _named_helper(
            args.interactor, interactors_kind, problem.interactor, problem.testlib
        )
        problem = problem.with_settings("--interactor", {"interactor": interactor})
    if kind and not (problem.checker or (args.interactor and interactors_kind)):
        raise Refusal(tr("--checker-type needs a checker; name one with --checker"))
    return problem


def _named_helper(
    path: Path, convention: Convention | None, packages: Helper | None, testlib: File | None
) -> Helper:
    """The user may name the package's own program, which is then called as the package says."""
    if packages and packages.path.name == path.name:
        convention = convention or packages.convention
    if not testlib or language_of(path) is not CPP or (path.parent / "testlib.h").exists():
        return Helper(path, convention or "testlib")
    headers = {header.name: file_at(header) for header in path.parent.glob("*.h")}
    files = {**headers, "testlib.h": testlib, path.name: file_at(path)}
    return Helper(path, convention or "testlib", files)


def search_options(args: argparse.Namespace) -> SearchOptions:
    return SearchOptions(args.seed, args.seconds, args.args)
