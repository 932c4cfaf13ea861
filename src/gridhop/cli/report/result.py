"""What `stress` and `test` both show of a `Result`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gridhop.cli.console import console
from gridhop.cli.report.parts import finding_of, heading, print_notes, print_texts
from gridhop.i18n import N_, joined, tr
from gridhop.i18n.quoting import printable
from gridhop.judging.failure import Failure
from gridhop.judging.result import CannotTell, Result, SourceFailed, findings_in

if TYPE_CHECKING:  # It loads slowly, and is needed only after the search.
    from rich.console import Console

_FAILS_ON_A_LARGER = N_("The same line also goes wrong on a larger input, on which it fails.")
_MAY_FAIL_ELSEWHERE = N_(
    "But what lies outside an array differs between machines, so it may fail on the judge."
)


def findings_record(result: Result) -> list[dict[str, object]]:
    return [finding_of(_in_words(failure, result)) for failure in findings_in(result)]


def print_findings(out: "Console", result: Result) -> None:
    for number, failure in enumerate(findings_in(result)):
        labels = [tr("Expected"), tr("Your output")]
        if number:
            out.print()
        if isinstance(result, CannotTell) and failure.is_a_difference:
            out.print(tr("A difference that may be no mistake"), style="bold yellow")
        elif isinstance(result, CannotTell):
            out.print(tr("A failure that may be no mistake"), style="bold yellow")
        elif failure.is_seen_only_by_sanitizers:
            out.print(tr("Memory error, seen by the sanitizers"), style="bold red")
            labels = []
        else:
            out.print(heading(failure.verdict), style="bold red")
        _print_details(out, _in_words(failure, result), labels)


def print_helpers_failure(failure: Failure) -> None:
    was_compared = failure.culprit == "reference" and failure.is_a_difference
    labels = [tr("Expected"), tr("Output")] if was_compared or failure.culprit == "checker" else []
    _print_details(console(stderr=True), failure, labels)


def _in_words(failure: Failure, result: Result) -> Failure:
    """Say what follows from a memory error that only the sanitizers have seen."""
    if not (failure.is_seen_only_by_sanitizers and isinstance(result, SourceFailed)):
        return failure
    passed = tr("Without the sanitizers, the program did not fail on this input.")
    outlook = _FAILS_ON_A_LARGER if result.memory_error else _MAY_FAIL_ELSEWHERE
    notes = [*failure.sentences(), joined([passed, tr(outlook)])]
    return replace(failure, notes=notes, diagnostics=(), origin=None)


def _print_details(out: "Console", failure: Failure, labels: Sequence[str]) -> None:
    is_input_whole = print_texts(out, failure, labels)
    print_notes(out, failure.sentences())
    if failure.saved_as:
        saved = tr("The input is saved as {file}.", file=failure.saved_as)
        out.print(printable("  " + saved), soft_wrap=True)
    elif not is_input_whole:
        message = N_(
            "Only a part is shown. To save all {size:,} bytes of the input, add --save DIR."
        )
        print_notes(out, [tr(message, size=len(failure.input))])
