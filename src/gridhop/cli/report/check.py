"""The report of `check` on one program."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.console import Console

from gridhop.check.check import Result
from gridhop.check.finding import Finding
from gridhop.cli.console import console
from gridhop.cli.report.parts import heading, print_notes, print_text
from gridhop.i18n import N_, joined, tr, tr_n
from gridhop.i18n.quoting import printable
from gridhop.i18n.wrapping import wrapped
from gridhop.programs.source import CompileError
from gridhop.programs.verdicts import VERDICTS, agreeing
from gridhop.system.shell import echo_command, shell_word

_TIERS = {
    "likely": N_("Likely tier: input that a judge is likely to use."),
    "allowed": N_("Allowed tier: input that a judge may never use."),
}


def name(tier: str, mistake: str | None, verdict: str) -> str:
    """For the files that a counterexample is saved as."""
    return f"{tier}-{mistake or verdict.lower()}"


def name_of_finding(finding: Finding[Any]) -> str:
    return name(finding.tier, finding.mistake_id, finding.trial.verdict)


def explanation(finding: Finding[Any], language: str | None) -> list[str]:
    """What was seen, and then the advice."""
    seen = [*finding.notes, finding.detail] if finding.detail else list(finding.notes)
    if not (mistake := finding.mistake):
        return seen
    tip = [mistake.tips[language]] if language and language in mistake.tips else []
    return [*seen, joined(map(tr, [mistake.what, mistake.mend, *tip]))]


def record(problem: str, file: str | None, result: Result[Any]) -> dict[str, object]:
    findings = [
        {
            "tier": finding.tier,
            "verdict": finding.trial.verdict,
            "group": finding.group,
            "input": finding.trial.stdin,
            "expected": finding.trial.expected,
            "actual": finding.trial.actual,
            "mistake": finding.mistake_id,
            "notes": explanation(finding, result.language),
        }
        for finding in result.findings
    ]
    return {
        "problem": problem,
        "verdict": result.verdict,
        "cases": result.cases,
        "findings": findings,
        "file": file,
    }


def compile_record(problem: str, file: str | None, error: CompileError) -> dict[str, object]:
    finding = {"tier": "likely", "verdict": "CE", "group": "build", "input": "", "expected": ""}
    notes = [error.hint] if error.hint else []
    findings = [{**finding, "actual": str(error), "mistake": None, "notes": notes}]
    return {"problem": problem, "verdict": "CE", "cases": 0, "findings": findings, "file": file}


def print_result(problem: str, result: Result[Any], saved: Sequence[Path | None]) -> None:
    out = console()
    for finding, path in zip(result.findings, saved, strict=True):
        if finding.kind == "slowness":
            out.print(tr("Warning: it is slow, though a judge may not mind."), style="yellow")
            print_notes(out, finding.notes)
        else:
            _print_finding(out, finding, result.language)
            if finding.trial.input.cases:
                out.print(printable("  " + _show_command(problem, finding, path)), soft_wrap=True)
        out.print()
    if result.remarks and result.findings:
        print_notes(out, result.remarks, "")
        out.print()
    if to_mend := [finding for finding in result.findings if finding.kind != "slowness"]:
        _print_what_to_mend(out, to_mend)
    out.print(
        _summary(result),
        style="bold green" if result.verdict == "AC" else "bold red",
        soft_wrap=True,
    )


def _summary(result: Result[Any]) -> str:
    values = {"code": result.verdict, "verdict": tr(VERDICTS[result.verdict])}
    summary = tr_n(
        "{code}: {verdict}, after {count:,} case.",
        "{code}: {verdict}, after {count:,} cases.",
        result.cases,
        **values,
    )
    if warnings := sum(finding.tier == "allowed" for finding in result.findings):
        return joined(
            [summary, tr_n("There is {count} warning.", "There are {count} warnings.", warnings)]
        )
    return summary


def _print_finding(out: Console, finding: Finding[Any], language: str | None) -> None:
    trial, id = finding.trial, finding.mistake_id
    if finding.tier == "likely":
        out.print(
            f"{heading(trial.verdict)}: {id}" if id else heading(trial.verdict), style="bold red"
        )
    else:
        title = tr("Warning: it fails on unusual input ({code})", code=trial.verdict)
        out.print(f"{title}: {id}" if id else title, style="yellow")
    print_notes(out, [tr(_TIERS[finding.tier])])
    line = agreeing(trial.expected.split("\n"), trial.actual.split("\n"))
    print_text(out, tr("Input"), trial.stdin)
    print_text(out, tr("Expected"), trial.expected, line)
    print_text(out, tr("Your output"), trial.actual, line)
    out.print()
    print_notes(out, explanation(finding, language))


def _print_what_to_mend(out: Console, findings: Sequence[Finding[Any]]) -> None:
    out.print(tr("What to mend, the most important first:"), style="bold")
    for number, finding in enumerate(findings, 1):
        if finding.mistake:
            label, advice = finding.mistake.id, tr(finding.mistake.mend)
        else:
            label, advice = finding.trial.verdict, finding.notes[0].partition("\n")[0]
        message = (
            N_("{label}: {advice}")
            if finding.tier == "likely"
            else N_("{label} (only a warning): {advice}")
        )
        lines = wrapped(
            printable(tr(message, label=label, advice=advice)), max(min(out.width, 88) - 5, 20)
        )
        out.print(f"  {number}. " + "\n     ".join(lines), soft_wrap=True)
    out.print()


def _show_command(problem: str, finding: Finding[Any], saved: Path | None) -> str:
    trial = finding.trial
    at = min(trial.right, len(trial.input.cases) - 1)
    which = f" --case {at + 1}" if at else ""
    if saved and (word := shell_word(str(saved))):
        command = f"gridhop show {problem} {word}{which}"
        return tr("To see it: {command}", command=command)
    text = trial.suite.write_case(trial.input.cases[at])
    if len(text) < 200 and (echo := echo_command(text)):
        command = f"{echo} | gridhop show {problem}"
        return tr("To see it: {command}", command=command)
    command = f"gridhop show {problem} {Path('failures', name_of_finding(finding) + '.in')}{which}"
    return tr("To see it, check again with --save failures, then: {command}", command=command)
