"""The options of `stress`, `test` and `trace`, and the one `Job` that is made of them."""

import argparse
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from gridhop.cli.arguments import (
    LIMITS_AND_BUILDING,
    OptionGroup,
    add_build_options,
    add_seed,
    between,
    say_not_used,
    seed_of,
    split_words,
)
from gridhop.cli.console import Refusal, say
from gridhop.cli.report.parts import say_where_the_time_went
from gridhop.cli.running import refusing_what_cannot_be_used
from gridhop.i18n import N_, tr
from gridhop.problems.choices import Choices, is_format
from gridhop.problems.problem import Role, Settings, Tolerance
from gridhop.programs.caching.precompiler import precompiling
from gridhop.programs.languages import language_of
from gridhop.programs.languages.python import PYTHON, usual_python
from gridhop.programs.source.source import BuildSettings
from gridhop.workflows.job import Job

_SETTINGS = {
    "--compare": "compare",
    "--ignore-case": "ignores_case",
    "--time-limit": "seconds",
    "--memory-limit": "memory_mib",
    "--reads": "reads",
    "--writes": "writes",
}
_MODES = "lines", "words", "exact"
_CONVENTIONS = "testlib", "icpc", "lemon", "hustoj", "cms", "syzoj", "qduoj"


def add_comparing_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("comparing outputs")).add_argument
    about = tr("lines ignores blanks at line ends (default); words ignores all white space")
    add("--compare", choices=_MODES, help=about)
    about = tr("numbers may differ by this much, absolutely or relatively")
    add("--tolerance", metavar="E", type=between(0.0, 1e9), help=about)
    about = tr("take YES, Yes and yes for the same")
    add("--ignore-case", action="store_const", const=True, help=about)
    about = tr("a judge has accepted the reference, so take its answers unchecked")
    add("--trust-reference", action="store_true", help=about)
    add("--checker", metavar="FILE", type=Path, help=tr("a program that judges the output"))
    about = tr("a program that talks to the solution, in an interactive problem")
    add("--interactor", metavar="FILE", type=Path, help=about)
    message = N_("how the checker or the interactor is called: {types} (default: testlib)")
    about = tr(message, types=", ".join(_CONVENTIONS))
    add("--checker-type", metavar="TYPE", choices=_CONVENTIONS, help=about)


def add_search_options(parser: argparse.ArgumentParser) -> OptionGroup:
    group = parser.add_argument_group(tr("searching"))
    about = tr("how long to search (default: 10, and up to 60 if few inputs have run)")
    group.add_argument("--seconds", metavar="N", type=between(0.1, 86400.0), help=about)
    add_seed(group)
    about = tr('the generator\'s arguments, such as "100 {{seed}}"')
    group.add_argument("--args", metavar="WORDS", type=split_words, help=about)
    about = tr("try only inputs on which this program exits with 0 or 42")
    group.add_argument("--validator", metavar="FILE", type=Path, help=about)
    return group


def add_running_options(parser: argparse.ArgumentParser) -> None:
    add_build_options(group := parser.add_argument_group(tr(LIMITS_AND_BUILDING)))
    about = tr("a solution reads its input from this file, or from - for standard input")
    group.add_argument("--reads", metavar="NAME", action="append", help=about)
    about = tr("a solution writes its output to this file, or to - for standard output")
    group.add_argument("--writes", metavar="NAME", action="append", help=about)


def build_settings(args: argparse.Namespace) -> BuildSettings:
    return BuildSettings(flags=args.flags or (), python=args.python or usual_python())


@contextmanager
def job_of(args: argparse.Namespace, sources: Sequence[Path]) -> Iterator[Job]:
    """Any trouble with what the user has given becomes a Refusal."""
    given = vars(args)
    roles: list[Role] = ["reference", "generator", "validator"]
    helpers = {role: given[role] for role in roles if given.get(role)}
    format = helpers.pop("generator") if is_format(helpers.get("generator", Path())) else None
    _check_the_search_options(args, format)
    if given.get("trust_reference") and "reference" not in helpers:
        say("--trust-reference", "warning", tr("this is not used, since there is no reference"))
    choices = Choices(
        given.get("inputs", ()),
        format,
        dict(_settings(given)),
        given.get("checker"),
        given.get("interactor"),
        given.get("checker_type"),
    )
    with precompiling() as want_header, refusing_what_cannot_be_used():
        building = build_settings(args)._replace(want_header=want_header)
        searching = seed_of(args), given.get("seconds"), given.get("args")
        is_trusted = bool(given.get("trust_reference"))
        yield (job := Job(sources, helpers, choices, building, *searching, is_trusted))
        if given.get("verbose"):
            say_where_the_time_went(job.stopwatch)


def say_if_python_is_not_used(args: argparse.Namespace, job: Job, sources: Iterable[Path]) -> None:
    if not any(language_of(path) is PYTHON for path in [*sources, *job.own_files]):
        say_not_used(args, ["python"], tr("this is not used, since no program is in Python"))


def _check_the_search_options(args: argparse.Namespace, format: Path | None) -> None:
    if format and args.args is not None:
        raise Refusal(tr("--args is for a generator program, and a format takes none"))
    if vars(args).get("generator"):
        return
    if vars(args).get("validator"):
        raise Refusal(tr("--validator is for the inputs of a generator or a format; name one"))
    why = tr("this is not used, since there is no generator or format")
    say_not_used(args, ["seconds", "seed", "args"], why)


def _settings(given: Mapping[str, Any]) -> Iterator[tuple[str, Settings]]:
    if (size := given.get("tolerance")) is not None:
        if size > 1:
            message = N_(
                "a tolerance of {tolerance:g} accepts almost any number; did you mean 1e-6?"
            )
            say("--tolerance", "warning", tr(message, tolerance=size))
        yield "--tolerance", {"tolerance": Tolerance(size, size)}
    if size is not None and given.get("compare") == "exact":
        say("--compare", "note", tr("this is not used, since --tolerance compares numbers"))
        given = {**given, "compare": None}
    for option, setting in _SETTINGS.items():
        if (value := given.get(option[2:].replace("-", "_"))) is not None:
            yield option, cast(Settings, {setting: value})
