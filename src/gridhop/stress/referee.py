"""Run the reference and the source on one input, and say whose fault any trouble is."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path
from threading import Event
from typing import Literal

from gridhop.i18n import tr
from gridhop.programs.run import Limits, Outcome
from gridhop.programs.runner import ProcessRunner
from gridhop.programs.source import Build
from gridhop.programs.verdicts import (
    Verdict,
    difference_at,
    has_crashed,
    how_it_ended,
    quoted,
    verdict_of_difference,
)
from gridhop.stress.compare import Difference, Mode, difference, trimmed

Role = Literal["source", "reference", "generator", "checker"]

_REFERENCE_BYTES = 64 << 20


@dataclass(frozen=True)
class Bout:
    """What happened on one input."""

    input: str
    culprit: Role | None = None
    verdict: Verdict = "AC"
    expected: str = ""
    actual: str = ""
    notes: Sequence[str] = ()
    difference: Difference | None = None
    seconds: float = 0  # The source's.
    reference_seconds: float = 0
    input_bytes: int = 0
    blanks_differ: bool = False  # But only at the ends of lines, which was forgiven.

    @property
    def is_ruled_out(self) -> bool:
        return self.culprit == "reference" and self.verdict == "TLE"

    @property
    def failed(self) -> bool:
        return bool(self.culprit) and not self.is_ruled_out


@dataclass(frozen=True)
class Referee:
    source: Build
    reference: Build
    checker: Build | None
    limits: Limits
    mode: Mode = "lines"
    tolerance: float | None = None
    closing: Event = field(default_factory=Event)  # Once it is set, runs are cancelled.

    def bout(self, input: str, seconds: float = inf, reference_seconds: float = inf) -> Bout:
        """Each program has the full time limit, unless it is given less."""
        right = self._run(self.reference, input, reference_seconds, _REFERENCE_BYTES)
        bout = Bout(
            input,
            expected=right.stdout,
            reference_seconds=right.seconds,
            input_bytes=len(input.encode()),
        )
        if right.stopped:
            return self._stopped(bout, "reference", right)
        mine = self._run(
            self.source, input, seconds, self.limits.output_bytes + 2 * len(right.stdout)
        )
        bout = replace(bout, actual=mine.stdout, seconds=mine.seconds)
        return self._stopped(bout, "source", mine) if mine.stopped else self.judged(bout)

    def judged(self, bout: Bout) -> Bout:
        """With the verdict on its `actual`."""
        if self.checker:
            return self._checked(self.checker, bout)
        expected, actual = bout.expected, bout.actual
        if not (found := difference(expected, actual, self.mode, self.tolerance)):
            is_forgiven = (
                self.mode == "lines" and expected != actual and trimmed(expected) == trimmed(actual)
            )
            return replace(bout, blanks_differ=is_forgiven)
        note = difference_at(*found.actual) if actual else tr("It printed nothing.")
        verdict = verdict_of_difference(expected, actual)
        return replace(bout, culprit="source", verdict=verdict, notes=[note], difference=found)

    def _run(self, build: Build, input: str, seconds: float, output_bytes: int) -> Outcome:
        limits = Limits(min(seconds, self.limits.seconds), self.limits.memory_mib, output_bytes)
        outcome = ProcessRunner(build, self.closing)(input, limits)
        return outcome

    def _stopped(self, bout: Bout, culprit: Role, outcome: Outcome) -> Bout:
        notes = how_it_ended(outcome, self.limits)
        return replace(bout, culprit=culprit, verdict=outcome.stopped or "RE", notes=notes)

    def _checked(self, checker: Build, bout: Bout) -> Bout:
        """As testlib's checkers are called, and with their exit codes."""
        with tempfile.TemporaryDirectory(
            dir=checker.program.folder, ignore_cleanup_errors=True
        ) as folder:
            texts = {"input": bout.input, "output": bout.actual, "answer": bout.expected}
            for name, text in texts.items():
                Path(folder, name).write_bytes(text.encode())
            command = [*checker.program.command, *(str(Path(folder, name)) for name in texts)]
            called = replace(checker, program=replace(checker.program, command=command))
            outcome = self._run(called, "", inf, self.limits.output_bytes)
        if not outcome.stopped:
            return bout
        if outcome.stopped != "RE" or outcome.code not in (1, 2) or has_crashed(outcome):
            return self._stopped(bout, "checker", outcome)
        words = (outcome.stderr + outcome.stdout).strip().splitlines()[:6]
        notes = [quoted(tr("The checker rejects this output."), words)]
        return replace(
            bout, culprit="source", verdict="WA" if outcome.code == 1 else "PE", notes=notes
        )
