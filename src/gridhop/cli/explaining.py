"""The report of --explain, and the page of -o, which follow once a failure is printed."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gridhop.cli import pages
from gridhop.cli.console import console, ignoring_closed_pipe, say
from gridhop.cli.report.parts import print_notes
from gridhop.cli.running import progress_of
from gridhop.i18n import N_, joined, tr
from gridhop.judging.failure import Failure, FromTest
from gridhop.judging.solution import Solution
from gridhop.problems.problem import Problem
from gridhop.programs.languages import language_of
from gridhop.programs.running.run import CannotRun
from gridhop.system.shell import echo_command, shell_word
from gridhop.text import decode
from gridhop.workflows.workspace import Workspace

if TYPE_CHECKING:  # These load slowly.
    from rich.console import Console

    from gridhop.explaining.explain import Explanation
    from gridhop.explaining.tracing.steps import Trace

_SHORT_BYTES = 200


def why_it_cannot_be_explained(source: Path, problem: Problem) -> str | None:
    if problem.interactor:
        return tr("gridhop does not look for causes in an interactive problem.")
    language = language_of(source)
    if not (language and language.can_be_traced):
        return tr("gridhop looks for causes only in C, C++ and Python.")
    return None


def offer(source: Path, problem: Problem) -> None:
    if not why_it_cannot_be_explained(source, problem):
        with ignoring_closed_pipe():
            print_notes(console(), [tr("To look for the line that causes it, add --explain.")], "")


def explained(
    failure: Failure,
    source: Path,
    solution: Solution | None,
    workspace: Workspace,
    *,
    page: Path | None,
    is_shown: bool,
) -> tuple[Failure, bool]:
    """Return it with its causes, and whether Ctrl-C came. The verdict stands, whatever happens."""
    from gridhop.explaining.explain import Explanation
    from gridhop.explaining.page import Shown
    from gridhop.workflows.explain import explain

    found, why_not = Explanation(), why_it_cannot_be_explained(source, workspace.problem)
    try:
        if not why_not:
            with progress_of(workspace):
                explain(workspace, solution or source, failure, found, wants_a_trace=bool(page))
    except KeyboardInterrupt:
        return replace(failure, causes=[*failure.causes, *found.causes]), True
    except CannotRun as error:
        say(str(source), "warning", tr("the search for the cause ended early: {why}", why=error))
    failure = replace(
        failure, causes=[*failure.causes, *found.causes], experiments=found.experiments
    )
    notes = [why_not] if why_not else _notes(found, source, failure)
    if is_shown:
        has_a_change = any(cause.after is not None for cause in found.causes)
        how_to_trace = [] if why_not or has_a_change else [_how_to_trace(source, failure)]
        if how_to_trace and found.trace and found.trace.why_not:
            how_to_trace = [found.trace.why_not]
        with ignoring_closed_pipe():
            (out := console()).print()
            print_notes(out, notes)
            if found.trace and found.trace.steps and not found.causes:
                _print_last_steps(out, found.trace, failure)
            print_notes(out, how_to_trace)
    if page:
        # The page has room for only a few lines, so a cause comes first.
        told = [*notes, *failure.sentences()] if found.causes else [*failure.sentences(), *notes]
        pages.write(page, Shown(source, failure, found.trace, told))
    return failure, False


def _notes(found: "Explanation", source: Path, failure: Failure) -> list[str]:
    from gridhop.explaining.words import cause_words, experiment_words

    if found.causes:
        return list(cause_words(found.causes, source.name))
    errors = [cause for cause in failure.causes if cause.kind == "memory"]
    if errors and failure.verdict == "RE":
        message = N_(
            "Start with the memory error at {file}:{line}, since anything may follow from it."
        )
        return [tr(message, file=source.name, line=errors[0].line)]
    notes = [
        joined([tr("No line was found."), *experiment_words(found.experiments, found.edits_tried)])
    ]
    if errors:
        notes.append(
            tr("Mend the memory error too, though gridhop has not seen the failure depend on it.")
        )
    if found.lacks_a_search:
        notes.append(tr("gridhop stress --explain also tries small edits."))
    return notes


def _print_last_steps(out: "Console", trace: "Trace", failure: Failure) -> None:
    from gridhop.cli.report.trace import print_steps
    from gridhop.explaining.budgets import LAST_STEPS
    from gridhop.explaining.tracing.steps import step_that_printed
    from gridhop.explaining.tracing.tracer import wrong_offset_in

    offset, end = wrong_offset_in(failure), len(trace.steps)
    lead = tr("These were its last steps.")
    if offset is not None and offset < len(failure.actual):
        end = step_that_printed(offset, trace.steps) + 1
        lead = tr("These steps led up to the first wrong piece of output.")
    out.print()
    print_notes(out, [joined([lead, tr("They are only what ran, and the fault may lie earlier.")])])
    out.print()
    print_steps(out, trace.steps[:end][-LAST_STEPS:])
    out.print()


def _how_to_trace(source: Path, failure: Failure) -> str:
    trace = f"gridhop trace {shell_word(str(source)) or 'SOURCE'}"
    file = failure.saved_as
    if not file and isinstance(failure.origin, FromTest):
        file = Path(failure.origin.file)
    if file and file.is_file() and (word := shell_word(str(file))):
        return tr("To see each step on this input:") + f"\n    {trace} {word}"
    if len(failure.input) < _SHORT_BYTES and (echo := echo_command(decode(failure.input))):
        return tr("To see each step on this input:") + f"\n    {echo} | {trace}"
    advice = tr("To see each step, add -o failure.html, or add --save failures and then run:")
    return f"{advice}\n    {trace} {Path('failures', saved_name(failure) + '.in')}"


def saved_name(failure: Failure) -> str:
    return "memory-error" if failure.is_seen_only_by_sanitizers else failure.verdict.lower()
