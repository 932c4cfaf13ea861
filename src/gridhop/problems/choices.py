"""Make one `Problem` of what was named. An option beats a package, which beats a statement."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.problems import stated_rules
from gridhop.problems.files import ProblemError, file_at, files_in_zip
from gridhop.problems.finding import has_tests, reading_at
from gridhop.problems.packages.package import needed_by
from gridhop.problems.problem import Convention, Helper, Problem, Reading, Role, Settings
from gridhop.problems.tests import Test
from gridhop.programs.languages import language_of
from gridhop.programs.languages.c import CPP

_ITS_NAME = "{problem}"
_COMPARING = "compare", "tolerance", "ignores_case"
_NO_SAMPLE = N_("there is no sample here, under a heading such as Sample Input 1")
NO_INPUT = N_("there is no input here with a name such as 1.in or input1.txt")


class Choices(NamedTuple):
    inputs: Sequence[Path] = ()  # Each is a test, a folder, a zip, a package or a statement.
    format: Path | None = None
    options: Mapping[str, Settings] = {}  # This has what each option that was given says.
    checker: Path | None = None
    interactor: Path | None = None
    convention: Convention | None = None


def is_format(path: Path) -> bool:
    return path.suffix.lower() in (".txt", *stated_rules.STATEMENTS)


def readings_of(paths: Sequence[Path]) -> list[Reading]:
    """Read each path. With several, a last reading is added, which has the tests of all."""
    if len(paths) <= 1:
        return readings_with_tests(paths[0]) if paths else []
    statements = [reading_at(path) for path in paths if is_format(path)]
    others = [readings_with_tests(path) for path in paths if not is_format(path)]
    packages = [reading for reading in chain(*others) if _is_a_package(reading)]
    if len(packages) > 1:
        message = tr("these are the packages of several problems; name one of them")
        raise ProblemError(message, "--input")
    by_path = [*statements, *others]  # A later reading beats an earlier one.
    tests = [test for readings in by_path for test in Problem.of(readings).tests]
    together = Reading(", ".join(map(str, paths)), {"tests": _named_apart(tests, packages)})
    return [*chain(*by_path), together]


def _is_a_package(reading: Reading) -> bool:
    has_rules = "seconds" in reading.settings or "compare" in reading.settings
    return has_rules and not is_format(Path(reading.origin))


def _named_apart(tests: Sequence[Test], packages: Sequence[Reading]) -> Sequence[Test]:
    """If names clash, each test goes by its path. But a copy would lose a test's own settings."""
    if len({test.name for test in tests}) == len(tests):
        return tests
    kept = {test for package in packages for test in package.own_settings}
    return [test if test in kept else replace(test, name=test.input.place) for test in tests]


def readings_with_tests(path: Path) -> list[Reading]:
    readings = reading_at(path)
    if has_tests(readings) or any(reading.unmet for reading in readings):
        return readings
    message = _NO_SAMPLE if path.suffix.lower() in stated_rules.STATEMENTS else NO_INPUT
    raise ProblemError(tr(message), str(path), Problem.of(readings).unused)


def problem_of(choices: Choices, readings: Sequence[Reading]) -> Problem:
    """The samples of a statement that serves as a format are not among its tests."""
    stated = [_as_a_format(choices.format)] if choices.format else []
    problem = _with_helpers(_with_options(Problem.of([*stated, *readings]), choices), choices)
    for rule in problem.unmet:
        raise ProblemError(rule.message, rule.place)
    return problem


def with_samples(problem: Problem, choices: Choices) -> Problem:
    """The samples go first. They fit the format, and so must the other tests."""
    if not (problem.format and choices.format):
        return problem
    from gridhop.problems.format_file import breaches

    for breach in breaches(problem.format, problem.tests):
        raise breach
    samples = stated_rules.read(file_at(choices.format))
    origins = {"tests": samples.origin, **problem.origins}
    return replace(
        problem, tests=[*samples.settings.get("tests", ()), *problem.tests], origins=origins
    )


def with_files_as_a_rule(problem: Problem, name: str | None) -> Problem:
    """`name` is the problem's, if that is known."""
    if name is None and any(_ITS_NAME in file for file in [*problem.reads, *problem.writes]):
        message = N_(
            "{problem} needs a contest, whose sources are named after its folders of tests"
        )
        raise ProblemError(tr(message, problem=_ITS_NAME))
    reads = [file.replace(_ITS_NAME, name or "") for file in problem.reads]
    writes = [file.replace(_ITS_NAME, name or "") for file in problem.writes]
    return replace(problem, reads=reads, writes=writes, files_are_a_rule=not problem.interactor)


def _as_a_format(path: Path) -> Reading:
    from gridhop.problems.format_file import opened_format  # It loads slowly.

    format, reading = opened_format(path), stated_rules.read(file_at(path))
    reading.settings.pop("tests", None)
    return reading._replace(settings={**reading.settings, "format": format})


def _with_options(problem: Problem, choices: Choices) -> Problem:
    is_interactive = choices.interactor or problem.interactor
    for option, settings in choices.options.items():
        if settings.keys() & _COMPARING and (choices.checker or is_interactive):
            problem = problem.not_using(
                option, tr("this is not used, since a program judges the output")
            )
        elif settings.keys() & _COMPARING:  # It takes the place of a package's checker.
            problem = replace(problem, checker=None)
        elif settings.keys() & {"reads", "writes"} and is_interactive:
            problem = problem.not_using(
                option, tr("this is not used, since the problem is interactive")
            )
        problem = problem.with_settings(option, settings)
    return problem


def _with_helpers(problem: Problem, choices: Choices) -> Problem:
    kind = choices.convention
    # Only the ICPC has a convention of its own for interactors.
    interactors_kind = kind if kind in ("testlib", "icpc") else None
    if choices.checker:
        checker = _named_helper(choices.checker, "checker", kind, problem)
        problem = problem.with_settings("--checker", {"checker": checker})
    elif problem.checker and kind:
        problem = replace(problem, checker=problem.checker._replace(convention=kind))
    if choices.interactor:
        named = _named_helper(choices.interactor, "interactor", interactors_kind, problem)
        problem = problem.with_settings("--interactor", {"interactor": named})
    if kind and not (problem.checker or (choices.interactor and interactors_kind)):
        raise ProblemError(tr("--checker-type needs a checker; name one with --checker"))
    return problem


def _named_helper(path: Path, role: Role, kind: Convention | None, problem: Problem) -> Helper:
    convention = kind or _packages_convention(path, role, problem) or "testlib"
    if zipped := next((folder for folder in path.parents if folder.is_file()), None):
        name, files = path.relative_to(zipped).as_posix(), files_in_zip(file_at(zipped))
        if name not in files:
            raise ProblemError(tr("this zip has no file called {name}", name=name), str(zipped))
        return Helper(path, convention, needed_by(name, files))
    if not problem.testlib or language_of(path) is not CPP or (path.parent / "testlib.h").exists():
        return Helper(path, convention)
    headers = {header.name: file_at(header) for header in path.parent.glob("*.h")}
    return Helper(
        path, convention, {**headers, "testlib.h": problem.testlib, path.name: file_at(path)}
    )


def _packages_convention(path: Path, role: Role, problem: Problem) -> Convention | None:
    """It holds for the package's own program, and for one that the package has asked for."""
    if not problem.convention:
        return None
    is_asked_for = any(role in rule.replaced_by for rule in problem.unmet)
    own = problem.helpers.get(role)
    has_its_name = own and own.path.name == path.name
    home = Path(os.path.abspath(problem.origins["convention"])).parent
    lies_in_it = own and home != Path.cwd() and Path(os.path.abspath(path)).is_relative_to(home)
    return problem.convention if is_asked_for or has_its_name or lies_in_it else None
