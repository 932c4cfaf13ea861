"""The report of `stress`."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console

from gridhop.cli.console import console
from gridhop.cli.report.parts import heading, print_notes, print_text
from gridhop.i18n import tr, tr_n
from gridhop.i18n.quoting import printable
from gridhop.programs.verdicts import VERDICTS
from gridhop.stress.referee import Bout
from gridhop.stress.search import Result


def record(failure: Bout | None, inputs: int) -> dict[str, object]:
    findings = [
        {
            "verdict": bout.verdict,
            "input": bout.input,
            "expected": bout.expected,
            "actual": bout.actual,
            "notes": list(bout.notes),
        }
        for bout in filter(None, [failure])
    ]
    return {"verdict": failure.verdict if failure else "AC", "inputs": inputs, "findings": findings}


def print_no_difference(result: Result) -> None:
    out, tally = console(), result.tally
    summary = tr_n(
        "No difference found in {count:,} input, of {largest:,} bytes.",
        "No difference found in {count:,} inputs, the largest of {largest:,} bytes.",
        tally.compared,
        largest=tally.largest,
    )
    out.print(summary, style="bold green", soft_wrap=True)
    print_notes(
        out, [tr("That is no proof: the program may fail on an input that was not tried.")], ""
    )


def print_failure(bout: Bout, inputs: int, saved: Path | None) -> None:
    out = console()
    out.print(heading(bout.verdict), style="bold red")
    _print_bout(out, bout, saved, [tr("Expected"), tr("Your output")])
    summary = tr_n(
        "{code}: {verdict}, after {count:,} input.",
        "{code}: {verdict}, after {count:,} inputs.",
        inputs,
        code=bout.verdict,
        verdict=tr(VERDICTS[bout.verdict]),
    )
    out.print("\n" + summary, style="bold red")


def print_other_failure(bout: Bout, saved: Path | None) -> None:
    """What the generator, the reference or the checker did wrong, on standard error."""
    labels = []
    if bout.culprit == "checker" or (bout.culprit == "reference" and bout.verdict in ("WA", "PE")):
        labels = [tr("Expected"), tr("Output")]
    _print_bout(console(stderr=True), bout, saved, labels)


def _print_bout(out: Console, bout: Bout, saved: Path | None, labels: Sequence[str]) -> None:
    is_whole = True
    if bout.input:
        is_whole = print_text(out, tr("Input"), bout.input)
    places = bout.difference or ((0, 0), (0, 0))
    for label, text, place in zip(labels, (bout.expected, bout.actual), places, strict=False):
        is_whole &= print_text(out, label, text, *place)
    out.print()
    print_notes(out, bout.notes)
    if saved:
        out.print(printable("  " + tr("The input is saved as {file}.", file=saved)), soft_wrap=True)
    elif not is_whole:
        message = tr(
            "Only a part is shown. To save all {size:,} bytes of the input, add --save DIR.",
            size=len(bout.input.encode()),
        )
        print_notes(out, [message])
