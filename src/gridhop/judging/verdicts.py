"""Verdicts, and what can be said of a run without knowing the problem."""

import re
import string
from dataclasses import replace
from typing import Literal

from gridhop.i18n import N_, looked_up, tr
from gridhop.i18n.quoting import quoted
from gridhop.programs.running.run import Limits, Outcome
from gridhop.system.children import crash_name
from gridhop.text import agreeing

Verdict = Literal["AC", "WA", "PE", "TLE", "MLE", "OLE", "RE", "CE"]

VERDICTS = {
    "AC": N_("Accepted"),
    "WA": N_("Wrong answer"),
    "PE": N_("Presentation error"),
    "TLE": N_("Time limit exceeded"),
    "MLE": N_("Memory limit exceeded"),
    "OLE": N_("Output limit exceeded"),
    "RE": N_("Runtime error"),
    "CE": N_("Compile error"),
}
# What runtimes print when they end a program, with an exit code that looks like any other.
_CRASH_MESSAGE = re.compile(
    r"Traceback \(most|Exception in thread|panicked at|panic: |Runtime error \d|Node\.js v"
)


def verdict_of_difference(expected: bytes, actual: bytes) -> Verdict:
    blanks = string.whitespace.encode()
    return "PE" if actual.translate(None, blanks) == expected.translate(None, blanks) else "WA"


def has_crashed(outcome: Outcome) -> bool:
    """A program that runs to its end and then exits with a code other than 0 has not crashed."""
    is_sudden = crash_name(outcome.code, outcome.stderr) or _CRASH_MESSAGE.search(outcome.stderr)
    return outcome.stopped == "RE" and bool(is_sudden)


def minding_threads(outcome: Outcome) -> Outcome:
    """Python and Java exit with code 0 although a thread has died, but that is a crash too."""
    has_died = not outcome.stopped and "Exception in thread" in outcome.stderr
    return replace(outcome, stopped="RE") if has_died else outcome


def has_run_to_its_end(outcome: Outcome) -> bool:
    return outcome.stopped in (None, "RE") and not has_crashed(outcome)


def how_it_ended(outcome: Outcome, limits: Limits) -> list[str]:
    """Return a note, unless the run ended well."""
    match outcome.stopped:
        case None:
            return []
        case "TLE":
            return [tr("It was still running after {seconds:g} s.", seconds=limits.seconds)]
        case "MLE":
            return [tr("It needed more than {mib:,} MiB.", mib=limits.memory_mib)]
        case "OLE":
            return [tr("It printed megabytes, and was stopped.")]
    if crash := crash_name(outcome.code, outcome.stderr):
        sentence = tr("It crashed: {crash}.", crash=looked_up(crash))
    elif not outcome.code:
        sentence = tr("One of its threads failed.")
    else:
        sentence = tr("It exited with code {code}.", code=outcome.code)
    lines = outcome.stderr.strip().splitlines()
    # Java names the exception first, and Python last.
    return [quoted(sentence, lines if len(lines) < 8 else [*lines[:2], "...", *lines[-4:]])]


def first_difference(expected: str, actual: str) -> str:
    """Say where two different texts first differ."""
    if not actual:
        return tr("It printed nothing.")
    wanted, got = expected.splitlines(True), actual.splitlines(True)
    line = agreeing(wanted, got)
    if line == len(got):
        return tr("The output ends after line {line:,} of {lines:,}.", line=line, lines=len(wanted))
    if line == len(wanted):
        return tr("The output should end before line {line:,}.", line=line + 1)
    return difference_at(line, agreeing(wanted[line], got[line]))


def difference_at(line: int, column: int) -> str:
    message = N_("The first difference is in line {line:,}, at character {column:,}.")
    return tr(message, line=line + 1, column=column + 1)
