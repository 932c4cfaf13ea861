"""The options --explain and -o of `stress` and `test`, which act once the failure is printed."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gridhop.cli import pages
from gridhop.cli.console import console, ignoring_closed_pipe, say
from gridhop.cli.progress import progress
from gridhop.cli.report.parts import print_notes
from gridhop.i18n import N_, tr
from gridhop.judging.builder import BuildFailed
from gridhop.programs.failure import Failure, FromTest
from gridhop.programs.languages import language_of
from gridhop.programs.run import CannotRun
from gridhop.system.shell import echo_command, shell_word
from gridhop.text import decode

if TYPE_CHECKING:
    from gridhop.explaining.explain import Explainer, Explanation

_EXPLAINED_LANGUAGES = "C", "C++", "Python"
_SHORT_BYTES = 200


class Explained(NamedTuple):
    failure: Failure  # It has the causes that were found.
    is_interrupted: bool = False


def add_options(parser: argparse.ArgumentParser) -> None:
    about = tr("after a failure, look for the line that causes it")
    parser.add_argument("--explain", action="store_true", help=about)
    pages.add_output(parser)


def is_wanted(args: argparse.Namespace) -> bool:
    return bool(args.explain or args.output)


def can_explain(source: Path) -> bool:
    language = language_of(source)
    return language is not None and language.name in _EXPLAINED_LANGUAGES


def offer(source: Path) -> None:
    if can_explain(source):
        with ignoring_closed_pipe():
            print_notes(console(), [tr("To look for the line that causes it, add --explain.")], "")


def explain(
    args: argparse.Namespace,
    explainer: "Explainer",
    source: Path,
    failure: Failure,
    saved: Path | None,
) -> Explained:
    """The verdict stands, whatever goes wrong here."""
    from gridhop.explaining.page import Shown

    with ignoring_closed_pipe():
        sys.stdout.flush()
    is_interrupted = False
    try:
        with progress(explainer.status, delay=0.3):
            explainer.explain(failure, wants_a_trace=bool(args.output))
    except KeyboardInterrupt:
        is_interrupted = True
    except (CannotRun, BuildFailed) as error:
        say(str(source), "warning", tr("the search for the cause ended early: {why}", why=error))
    found = explainer.so_far
    failure = replace(failure, causes=[*failure.causes, *found.causes])
    notes = _notes(found, source, failure)
    if not (args.json or is_interrupted):
        with ignoring_closed_pipe():
            (out := console()).print()
            print_notes(out, [*notes, *_how_to_trace(source, failure, saved, found)])
    if args.output and not is_interrupted:
        pages.write(
            args.output, Shown(source, failure, found.trace, [*failure.sentences(), *notes])
        )
    return Explained(failure, is_interrupted)


def _notes(found: "Explanation", source: Path, failure: Failure) -> list[str]:
    from gridhop.explaining.words import cause_words

    if found.causes:
        return list(cause_words(found.causes, source.name))
    if errors := [cause for cause in failure.causes if cause.kind == "memory"]:
        message = N_(
            "Start with the memory error at {file}:{line}, since anything may follow from it."
        )
        return [tr(message, file=source.name, line=errors[0].line)]
    if not can_explain(source):
        return [tr("gridhop looks for causes only in C, C++ and Python.")]
    notes = [tr("No line was found.")]
    if found.tried:
        notes = [
            tr("No line was found. These did not help: {tried}.", tried=", ".join(found.tried))
        ]
    if found.lacks_a_search:
        notes.append(tr("gridhop stress --explain also tries small edits."))
    return [*notes, tr("The time for this search ran out.")] if found.is_out_of_time else notes


def _how_to_trace(
    source: Path, failure: Failure, saved: Path | None, found: "Explanation"
) -> list[str]:
    if any(cause.after is not None for cause in found.causes) or not can_explain(source):
        return []
    trace = f"gridhop trace {shell_word(str(source)) or 'SOURCE'}"
    origin = failure.origin
    file = saved or (
        Path(origin.file) if isinstance(origin, FromTest) and Path(origin.file).is_file() else None
    )
    echo = echo_command(decode(failure.input)) if len(failure.input) < _SHORT_BYTES else None
    if file and (word := shell_word(str(file))):
        return [tr("To see each step on this input:") + f"\n    {trace} {word}"]
    if echo:
        return [tr("To see each step on this input:") + f"\n    {echo} | {trace}"]
    name = Path("failures", f"{saved_name(failure)}.in")
    return [
        tr("To see each step, add -o failure.html, or add --save failures and then run:")
        + f"\n    {trace} {name}"
    ]


def saved_name(failure: Failure) -> str:
    return "memory-error" if failure.is_seen_only_by_sanitizers else failure.verdict.lower()
