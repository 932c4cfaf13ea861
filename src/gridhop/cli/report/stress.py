"""The report of `stress`."""

from gridhop.cli.console import console, told
from gridhop.cli.report.parts import memory, print_compile_error, print_notes, print_text
from gridhop.cli.report.result import findings_record, print_findings
from gridhop.i18n import N_, joined, tr, tr_n
from gridhop.judging.failure import Failure, FromGenerator
from gridhop.judging.result import CannotTell, HelperFailed, NoFailure, Result, SourceFailed
from gridhop.judging.verdicts import VERDICTS
from gridhop.stress.budgets import HANDFUL
from gridhop.stress.tally import Tally


def record(result: Result, inputs: int, seed: int) -> dict[str, object]:
    warnings = list(told)
    if isinstance(result, NoFailure) and inputs < HANDFUL:
        warnings.append(_few_inputs(inputs))
    findings = findings_record(result)
    whole = {
        "verdict": "AC",
        "inputs": inputs,
        "findings": findings,
        "seed": seed,
        "warnings": warnings,
    }
    match result:
        case SourceFailed(failure):
            return whole | {"verdict": failure.verdict}
        case HelperFailed() | CannotTell():
            return whole | {"verdict": None, "error": result.why}
    return whole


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


def print_stressed(result: Result, tally: Tally, *, has_reference: bool) -> None:
    match result:
        case NoFailure():
            _print_pass(tally, has_reference=has_reference)
        case SourceFailed(failure) if failure.verdict == "CE":
            print_compile_error(failure)
        case SourceFailed(failure):
            print_findings(out := console(), result)
            out.print("\n" + _last_line(failure, tally.compared), style="bold red")
        case CannotTell():
            print_findings(console(), result)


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
