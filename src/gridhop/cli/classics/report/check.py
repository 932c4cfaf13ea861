"""The report of `check` on one program."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.console import Console

from gridhop.classics.check.check import Findings
from gridhop.classics.check.finding import Finding
from gridhop.classics.check.suite import Mistake
from gridhop.cli.console import console
from gridhop.cli.report.parts import heading, print_notes, print_texts, record_of
from gridhop.i18n import N_, joined, tr, tr_n
from gridhop.i18n.quoting import printable
from gridhop.i18n.wrapping import wrapped
from gridhop.judging.failure import Failure, compile_failure
from gridhop.judging.verdicts import VERDICTS
from gridhop.programs.source.source import Build, CompileError
from gridhop.system.shell import echo_command, shell_word

JsonObject = dict[str, Any]  # This is a file or a finding, as `check --json` prints it.

_TO_SEE_IT = N_("To see it: {command}")
_TIERS = {
    "likely": N_("Likely tier: input that a judge is likely to use."),
    "allowed": N_("Allowed tier: input that a judge may never use."),
}


def record(problem: str, file: str | None, result: Findings | CompileError | str) -> JsonObject:
    """A result that is a string says why the file could not be checked."""
    empty: JsonObject = {
        "problem": problem,
        "verdict": None,
        "cases": 0,
        "findings": [],
        "file": file,
    }
    if isinstance(result, str):
        return empty | {"error": result}
    if isinstance(result, CompileError):
        findings = [_finding_record("likely", "build", compile_failure(result), None)]
        return empty | {"verdict": "CE", "findings": findings}
    findings = [
        _finding_record(f.tier, f.group, _explained(f, result.build), f.mistake)
        for f in result.findings
    ]
    verdict = next((f["verdict"] for f in findings if f["tier"] == "likely"), "AC")
    return empty | {"verdict": verdict, "cases": result.cases, "findings": findings}


def _finding_record(
    tier: str, group: str, failure: Failure, mistake: Mistake[Any] | None
) -> JsonObject:
    values = {"tier": tier, "group": group, "mistake": mistake and mistake.id, **record_of(failure)}
    keys = "tier", "verdict", "group", "input", "expected", "actual", "mistake", "notes"
    return {key: values[key] for key in keys}


def _explained(finding: Finding[Any], build: Build | None) -> Failure:
    """The notes say what was seen, and then give the advice."""
    notes = [*(diagnostic.note() for diagnostic in finding.diagnostics), finding.detail]
    if mistake := finding.mistake:
        tip = build and mistake.tips.get(build.source.language.name)
        notes.append(joined(tr(text) for text in (mistake.what, mistake.fix, tip) if text))
    return finding.failure.noting(*filter(None, notes))


def saved_name(finding: JsonObject) -> str:
    return f"{finding['tier']}-{finding['mistake'] or finding['verdict'].lower()}"


def remarks(result: Findings) -> list[str]:
    """Return what is said of the whole program, and not of one finding."""
    if not (build := result.build):
        return []
    is_past_a_limit = any(one.failure.is_past_a_limit for one in result.findings)
    hints = build.hints(is_past_a_limit=is_past_a_limit) if result.findings else []
    return [*(warning.note() for warning in build.compiler_warnings), *hints]


def print_result(result: Findings, record: JsonObject, saved: Sequence[Path | None]) -> None:
    out = console()
    for finding, entry, path in zip(result.findings, record["findings"], saved, strict=True):
        if finding.kind == "slowness":
            out.print(tr("Warning: it is slow, though a judge may not mind."), style="yellow")
            print_notes(out, finding.notes)
        else:
            _print_finding(out, finding, _explained(finding, result.build))
            if finding.trial.input.cases:
                command = _show_command(record["problem"], finding, path, saved_name(entry))
                out.print(printable("  " + command), soft_wrap=True)
        out.print()
    if result.findings and (notes := remarks(result)):
        print_notes(out, notes, "")
        out.print()
    if to_fix := [finding for finding in result.findings if finding.kind != "slowness"]:
        _print_what_to_fix(out, to_fix)
    style = "bold green" if record["verdict"] == "AC" else "bold red"
    out.print(_summary(result, record["verdict"]), style=style, soft_wrap=True)


def _summary(result: Findings, code: str) -> str:
    summary = tr_n(
        "{code}: {verdict}, after {count:,} case.",
        "{code}: {verdict}, after {count:,} cases.",
        result.cases,
        code=code,
        verdict=tr(VERDICTS[code]),
    )
    count = sum(finding.tier == "allowed" for finding in result.findings)
    warnings = tr_n("There is {count} warning.", "There are {count} warnings.", count)
    return joined([summary, warnings]) if count else summary


def _print_finding(out: Console, finding: Finding[Any], failure: Failure) -> None:
    title, style = heading(failure.verdict), "bold red"
    if finding.tier != "likely":
        title = tr("Warning: it fails on unusual input ({code})", code=failure.verdict)
        style = "yellow"
    out.print(f"{title}: {finding.mistake.id}" if finding.mistake else title, style=style)
    print_notes(out, [tr(_TIERS[finding.tier])])
    print_texts(out, failure, [tr("Expected"), tr("Your output")])
    print_notes(out, failure.notes)


def _print_what_to_fix(out: Console, findings: Sequence[Finding[Any]]) -> None:
    out.print(tr("What to fix, the most important first:"), style="bold")
    messages = {
        "likely": N_("{label}: {advice}"),
        "allowed": N_("{label} (only a warning): {advice}"),
    }
    for number, finding in enumerate(findings, 1):
        if finding.mistake:
            label, advice = finding.mistake.id, tr(finding.mistake.fix)
        else:
            label, advice = finding.trial.verdict, finding.notes[0].partition("\n")[0]
        text = printable(tr(messages[finding.tier], label=label, advice=advice))
        lines = wrapped(text, max(min(out.width, 88) - 5, 20))
        out.print(f"  {number}. " + "\n     ".join(lines), soft_wrap=True)
    out.print()


def _show_command(problem: str, finding: Finding[Any], saved: Path | None, name: str) -> str:
    trial, show = finding.trial, f"gridhop show {problem}"
    at = min(trial.right, len(trial.input.cases) - 1)
    which = f" --case {at + 1}" if at else ""
    if saved and (word := shell_word(str(saved))):
        command = f"{show} {word}{which}"
        return tr(_TO_SEE_IT, command=command)
    text = trial.problem.write_case(trial.input.cases[at])
    if len(text) < 200 and (echo := echo_command(text)):
        command = f"{echo} | {show}"
        return tr(_TO_SEE_IT, command=command)
    command = f"{show} {Path('failures', name + '.in')}{which}"
    return tr("To see it, check again with --save failures, then: {command}", command=command)
