"""The report of `check`, for people and as JSON."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from gridhop import system
from gridhop.cli.terminal import console
from gridhop.judge.check import Result
from gridhop.judge.search import Finding
from gridhop.phrases import counted, printable
from gridhop.suite import agreeing

VERDICTS = {
    "AC": "Accepted",
    "WA": "Wrong answer",
    "PE": "Presentation error",
    "TLE": "Time limit exceeded",
    "MLE": "Memory limit exceeded",
    "OLE": "Output limit exceeded",
    "RE": "Runtime error",
    "CE": "Compile error",
}
_LINES, _COLUMNS = 16, 90  # The most that is shown of an input or output.


def name(finding: Finding[Any]) -> str:
    what = finding.mistake.id if finding.mistake else finding.trial.verdict.lower()
    return f"{finding.tier}-{what}"


def record(problem: str, result: Result[Any]) -> dict[str, object]:
    findings = [
        {
            "tier": finding.tier,
            "verdict": finding.trial.verdict,
            "group": finding.group,
            "input": finding.trial.stdin,
            "expected": finding.trial.expected,
            "actual": finding.trial.actual,
            "mistake": finding.mistake.id if finding.mistake else None,
        }
        for finding in result.findings
    ]
    return {
        "problem": problem,
        "verdict": result.verdict,
        "cases": result.cases,
        "findings": findings,
    }


def compile_record(problem: str, words: str) -> dict[str, object]:
    finding = {"tier": "likely", "verdict": "CE", "group": "build", "input": "", "expected": ""}
    findings = [{**finding, "actual": words, "mistake": None}]
    return {"problem": problem, "verdict": "CE", "cases": 0, "findings": findings}


def print_compile_error(words: str) -> None:
    lines = printable(words.expandtabs()).splitlines()
    print(*(lines if len(lines) < 60 else [*lines[:50], "...", *lines[-3:]]), sep="\n")
    console().print(f"\nCE: {VERDICTS['CE']}.", style="bold red")


def print_result(problem: str, result: Result[Any], saved: Sequence[Path | None]) -> None:
    out = console()
    for finding, path in zip(result.findings, saved, strict=True):
        _print_finding(out, finding)
        if finding.trial.input.cases:
            out.print(f"  {_show_command(problem, finding, path)}\n", soft_wrap=True)
    warnings = sum(finding.tier == "allowed" for finding in result.findings)
    summary = f"{result.verdict}: {VERDICTS[result.verdict]}, after {counted(result.cases, 'case')}"
    summary += f", with {counted(warnings, 'warning')}." if warnings else "."
    out.print(summary, style="bold green" if result.verdict == "AC" else "bold red")


def _print_finding(out: Console, finding: Finding[Any]) -> None:
    trial, is_likely = finding.trial, finding.tier == "likely"
    title = f"{VERDICTS[trial.verdict]} ({trial.verdict})"
    title += f": {finding.mistake.id}" if finding.mistake else ""
    out.print(
        title if is_likely else f"Warning. {title}", style="bold red" if is_likely else "yellow"
    )
    where = "a judge is likely to use" if is_likely else "a judge may never use"
    _say(out, f"Found in the group '{finding.group}', {finding.tier} tier: input that {where}.")

    expected, actual = trial.expected.splitlines(True), trial.actual.splitlines(True)
    first = max(agreeing(expected, actual) - _LINES // 2, 0) * (len(expected) > _LINES)
    _print_text(out, "Input", trial.stdin, 0)
    _print_text(out, "Expected", trial.expected, first)
    _print_text(out, "Your output", trial.actual, first)
    out.print()
    if finding.mistake:
        _say(out, f"{finding.diagnosis.detail} {finding.mistake.advice}")
    elif finding.kind != "slowness":
        _say(out, "This matches none of the known mistakes.")
    for note in finding.notes:
        sentence, *quoted = note.split("\n")
        _say(out, sentence)
        for line in quoted:
            out.print("  " + printable(line.expandtabs(4)), soft_wrap=True)


def _say(out: Console, words: str) -> None:
    for line in textwrap.wrap(printable(words.strip()), max(min(out.width, 88) - 2, 20)):
        out.print("  " + line, soft_wrap=True)


def _print_text(out: Console, label: str, text: str, first: int) -> None:
    """Print some lines, from number `first` on, with blanks and line ends made visible."""
    blank, end = "_$" if out.options.ascii_only else "·↵"
    out.print(f"\n  {label}", style="bold")
    lines = [line + "\n" for line in text.split("\n")]
    lines = [*lines[:-1], lines[-1][:-1]] if lines[-1] != "\n" else lines[:-1]
    shown = lines[first : first + _LINES]
    if first or not lines:
        out.print(
            f"    ({counted(first, 'line')} before)" if lines else "    (nothing)", style="dim"
        )
    for line in shown:
        if len(line) > _COLUMNS:
            line = f"{line[:50]}[{len(line) - 60:,}_more]{line[-10:]}"
        marked = Text("    " + printable(line).replace(" ", blank).replace("\n", end))
        marked.highlight_words([blank, end], "dim")
        out.print(marked, soft_wrap=True)
    if (more := len(lines) - first - len(shown)) > 0:
        out.print(f"    ({counted(more, 'more line')})", style="dim")


def _show_command(problem: str, finding: Finding[Any], saved: Path | None) -> str:
    trial = finding.trial
    at = min(trial.right, len(trial.input.cases) - 1)
    which = f" --case {at + 1}" * (at > 0)
    if saved:
        return printable(
            f"To see it: gridhop show {problem} {system.shell_word(str(saved))}{which}"
        )
    text = trial.suite.write_case(trial.input.cases[at])
    if len(text) < 200 and (echo := system.echo_command(text)):
        return f"To see it: {echo} | gridhop show {problem}"
    path = Path("DIR", name(finding) + ".in")
    return f"To see it, check again with --save DIR, then: gridhop show {problem} {path}{which}"
