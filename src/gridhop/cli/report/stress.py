"""The report of `stress`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gridhop.cli.console import console, told
from gridhop.cli.report.parts import (
    finding_of,
    heading,
    memory,
    print_notes,
    print_text,
    print_texts,
)
from gridhop.i18n import N_, joined, tr, tr_n
from gridhop.i18n.quoting import printable
from gridhop.programs.failure import Failure, FromGenerator
from gridhop.programs.verdicts import VERDICTS
from gridhop.stress.budgets import HANDFUL
from gridhop.stress.conclusion import Conclusion
from gridhop.stress.tally import Tally

if TYPE_CHECKING:  # It loads slowly, and is needed only after the search.
    from rich.console import Console


def record(failures: Sequence[Failure], inputs: int, seed: int) -> dict[str, object]:
    outright = [one.verdict for one in failures if not one.is_seen_only_by_sanitizers]
    verdict = outright[0] if outright else "RE" if failures else "AC"
    few = [_few_inputs(inputs)] if not failures and 0 < inputs < HANDFUL else []
    return {
        "verdict": verdict,
        "inputs": inputs,
        "findings": [finding_of(_explained(one, bool(outright))) for one in failures],
        "seed": seed,
        "warnings": [*told, *few],
    }


def error_record(error: str, seed: int, inputs: int = 0) -> dict[str, object]:
    return record([], 0, seed) | {"verdict": None, "inputs": inputs, "error": error}


def _few_inputs(count: int) -> str:
    return tr_n(
        "Only {count:,} input was compared, so this pass says little.",
        "Only {count:,} different inputs were compared, so this pass says little.",
        count,
    )


def _print_pass(tally: Tally, *, has_reference: bool) -> None:
    out = console()
    if tally.compared < HANDFUL:
        out.print(_few_inputs(tally.compared), style="bold yellow", soft_wrap=True)
    if has_reference:
        summary = tr_n(
            "No difference found in {count:,} input, of {largest:,} bytes.",
            "No difference found in {count:,} inputs, the largest of {largest:,} bytes.",
            tally.compared,
            largest=tally.largest,
        )
    else:
        summary = tr_n(
            "No failure found in {count:,} input, of {largest:,} bytes.",
            "No failure found in {count:,} inputs, the largest of {largest:,} bytes.",
            tally.compared,
            largest=tally.largest,
        )
    out.print(summary, style="bold green", soft_wrap=True)
    usage = N_("The slowest run took {seconds:.2f} s, and the peak memory was {memory}.")
    caveat = tr("That is no proof: the program may fail on an input that was not tried.")
    print_notes(out, [caveat, tr(usage, seconds=tally.slowest, memory=memory(tally.peak_mib))], "")
    if tally.example:
        print_text(out, tr("One of the inputs"), tally.example)


def _explained(failure: Failure, fails_outright: bool) -> Failure:
    if not failure.is_seen_only_by_sanitizers:
        return failure
    larger = N_("The same line also goes wrong on a larger input, on which it fails.")
    elsewhere = N_(
        "But what lies outside an array differs between machines, so it may fail on the judge."
    )
    passed = tr("Without the sanitizers, the program did not fail on this input.")
    note = joined([passed, tr(larger if fails_outright else elsewhere)])
    return replace(failure, notes=[*failure.sentences(), note], diagnostics=(), origin=None)


def print_conclusion(
    conclusion: Conclusion, saved: Sequence[Path | None], *, has_reference: bool
) -> None:
    out, main = console(), conclusion.failure
    if not main:
        _print_pass(conclusion.tally, has_reference=has_reference)
        return
    for failure, path in zip(conclusion.failures, saved, strict=True):
        if failure.is_seen_only_by_sanitizers:
            out.print(tr("Memory error, seen by the sanitizers"), style="bold red")
            print_details(out, _explained(failure, failure is not main), path, labels=[])
        else:
            out.print(heading(failure.verdict), style="bold red")
            print_details(out, failure, path)
        out.print()
    out.print(_last_line(main, conclusion.tally.compared), style="bold red")


def _last_line(failure: Failure, inputs: int) -> str:
    code, verdict = failure.verdict, tr(VERDICTS[failure.verdict])
    if inputs:
        summary = tr_n(
            "{code}: {verdict}, after {count:,} input.",
            "{code}: {verdict}, after {count:,} inputs.",
            inputs,
            code=code,
            verdict=verdict,
        )
    else:  # An input that the reference did not answer is not counted.
        summary = tr("{code}: {verdict}.", code=code, verdict=verdict)
    if isinstance(failure.origin, FromGenerator):
        summary = joined([summary, tr("The seed was {seed}.", seed=failure.origin.seed)])
    return summary


def print_doubt(difference: Failure, saved: Path | None) -> None:
    out = console()
    out.print(tr("A difference that may be no mistake"), style="bold yellow")
    print_details(out, difference, saved)


def print_other_failure(failure: Failure, saved: Path | None) -> None:
    """Print what the generator, the reference or the checker did wrong, on standard error."""
    was_compared = failure.culprit == "reference" and failure.verdict in ("WA", "PE")
    labels = [tr("Expected"), tr("Output")] if was_compared or failure.culprit == "checker" else []
    print_details(console(stderr=True), failure, saved, labels)


def print_details(
    out: "Console",
    failure: Failure,
    saved: Path | None,
    labels: Sequence[str] | None = None,
    *,
    can_save: bool = True,
) -> None:
    own_labels = [tr("Expected"), tr("Your output")]
    is_input_whole = print_texts(out, failure, own_labels if labels is None else labels)
    print_notes(out, failure.sentences())
    if saved:
        out.print(printable("  " + tr("The input is saved as {file}.", file=saved)), soft_wrap=True)
    elif can_save and not is_input_whole:
        message = tr(
            "Only a part is shown. To save all {size:,} bytes of the input, add --save DIR.",
            size=len(failure.input),
        )
        print_notes(out, [message])
