"""`gridhop stress`."""

import argparse
import json
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import get_args

from gridhop.cli.arguments import add_build_options, add_seed, between
from gridhop.cli.console import Refusal, ignoring_closed_pipe, say
from gridhop.cli.files import write_test
from gridhop.cli.process import prepare_to_run_programs
from gridhop.cli.progress import progress
from gridhop.cli.report import stress as report
from gridhop.cli.report.parts import compile_error, print_compile_error, say_how_it_was_built
from gridhop.i18n import N_, tr
from gridhop.programs.build import build
from gridhop.programs.languages import language_of
from gridhop.programs.run import CannotRun, Limits
from gridhop.programs.sanitize import Sanitizer
from gridhop.programs.scratch import scratch
from gridhop.programs.source import Build, CompileError
from gridhop.reading.encoding import decode_file
from gridhop.stress.compare import Mode
from gridhop.stress.referee import Bout, Referee, Role
from gridhop.stress.search import Example, Result, Stress

ABOUT = N_(
    "Find an input on which a program differs from a right one, and shrink it.\n\n"
    "The programs run with your rights: this is no sandbox."
)
EXAMPLES = """\
  gridhop stress mine.cpp accepted.cpp gen.py
  gridhop stress mine.py brute.py gen.py --seconds 60 --save failures
  gridhop stress mine.c accepted.cpp --input tests --tolerance 1e-6"""
FOOTNOTE = N_("A fault of SOURCE exits 1. One of the other programs exits 2.")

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
    add("reference", metavar="REFERENCE", type=Path, help=tr("an accepted or brute-force program"))
    add(
        "generator",
        metavar="GENERATOR",
        type=Path,
        nargs="?",
        help=tr("a script that prints one input, using Python's random"),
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
    add(
        "--checker",
        metavar="FILE",
        type=Path,
        help=tr("a program that judges the output, called as testlib's checkers are"),
    )
    add_seed(parser)
    add_build_options(parser)
    add("--save", metavar="DIR", type=Path, help=tr("write each counterexample as .in and .out"))
    add("--json", action="store_true", help=tr("print one JSON object"))


def run(args: argparse.Namespace) -> int:
    if not (args.generator or args.input):
        raise Refusal(tr("name a GENERATOR, or give inputs with --input"))
    examples = list(_examples(args.input)) if args.input else []
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)  # Better to fail now than after the work.
    prepare_to_run_programs(1024)
    try:
        result, source = _stress(args, examples)
    except CannotRun as error:
        raise Refusal(str(error)) from None
    except CompileError as error:
        with ignoring_closed_pipe():
            if args.json:
                notes = [error.hint] if error.hint else []
                print(json.dumps(report.record(Bout("", "source", "CE", "", str(error), notes), 0)))
            else:
                print_compile_error(error)
        return 1

    say_how_it_was_built(str(args.source), source)
    for warning in result.warnings:
        say("gridhop", "warning", warning)
    bout, saved = result.failure, None
    if bout and bout.input and args.save:
        name = bout.verdict.lower() if bout.culprit == "source" else f"{bout.culprit}-failed"
        saved = write_test(args.save, name, bout.input, bout.expected)
    if bout and bout.culprit in _FAILED:
        say(str(getattr(args, bout.culprit)), "error", tr(_FAILED[bout.culprit]))
        with ignoring_closed_pipe():
            report.print_other_failure(bout, saved)
        return 2
    with ignoring_closed_pipe():
        if args.json:
            print(json.dumps(report.record(bout, result.tally.compared)))
        elif bout:
            report.print_failure(bout, result.tally.compared, saved)
        else:
            report.print_no_difference(result)
    return 1 if bout else 0


def _stress(args: argparse.Namespace, examples: list[Example]) -> tuple[Result, Build]:
    search: Stress | None = None
    with (
        scratch() as folder,
        progress(lambda: search.status() if search else (tr("building"), None), delay=0.3),
    ):
        builds = _build_all(args, folder)
        source, limits = builds["source"], Limits(args.time_limit, args.memory_limit)
        referee = Referee(
            source, builds["reference"], builds.get("checker"), limits, args.compare, args.tolerance
        )
        sanitizer = Sanitizer(source)
        search = Stress(referee, args.seed, args.seconds, sanitizer.prepare)
        result = search.run(examples, builds.get("generator"))
        if (bout := result.failure) and bout.culprit == "source":
            lines = sanitizer.complaints(bout.input, 1 if bout.verdict == "TLE" else 3)
            notes = [*bout.notes, *(d.note() for d in [*lines[:2], *source.compiler_warnings])]
            result = replace(result, failure=replace(bout, notes=notes))
    return result, source


def _build_all(args: argparse.Namespace, folder: Path) -> Mapping[Role, Build]:
    """Side by side. The user's flags go to the programs in the language of the source."""

    def built(role: Role) -> Build:
        path: Path = getattr(args, role)
        flags = args.flags if language_of(path) is language_of(args.source) else []
        memory_mib = (
            args.memory_limit if role in ("source", "reference") else max(args.memory_limit, 1024)
        )
        try:
            return build(path, folder / role, memory_mib, flags)
        except CannotRun as error:
            raise Refusal(str(error), str(path)) from None
        except CompileError as error:
            if role == "source":
                raise
            raise Refusal(
                tr(_DOES_NOT_COMPILE[role], words=compile_error(error)), str(path)
            ) from None

    roles: list[Role] = [role for role in get_args(Role) if getattr(args, role)]
    with ThreadPoolExecutor(len(roles)) as pool:
        return dict(zip(roles, pool.map(built, roles), strict=True))


def _examples(path: Path) -> Iterator[Example]:
    """The smallest first."""
    paths = [p for p in path.iterdir() if p.suffix.lower() == ".in"] if path.is_dir() else [path]
    if not paths:
        raise Refusal(tr("this folder has no file that ends in .in"), str(path))
    for file in sorted(paths, key=lambda file: (file.stat().st_size, file)):
        answers = [
            other
            for suffix in (".out", ".ans")
            if (other := file.with_suffix(suffix)).is_file() and other != file
        ]
        yield Example(str(file), _text(file), _text(answers[0]) if answers else None)


def _text(path: Path) -> str:
    """A sample that was pasted from a web page may have no-break spaces, and no last line end."""
    text = decode_file(path.read_bytes()).replace("\xa0", " ")
    return text if text.endswith("\n") or not text else text + "\n"
