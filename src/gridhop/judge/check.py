"""One whole check of a built program."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from gridhop import system
from gridhop.judge.build import Build, CannotRun
from gridhop.judge.lab import Lab
from gridhop.judge.run import Limits
from gridhop.judge.sanitize import complaints
from gridhop.judge.search import Finding, Search
from gridhop.problem import Case
from gridhop.suite import Input, Suite, Verdict

GROUP_SECONDS = 3  # A slow program gets only the first files of a large group.


@dataclass(frozen=True)
class Result(Generic[Case]):
    cases: int
    findings: Sequence[Finding[Case]]  # The likely ones first.
    notes: Sequence[str]

    @property
    def verdict(self) -> Verdict:
        """That of the likely tier."""
        return next((f.trial.verdict for f in self.findings if f.tier == "likely"), "AC")


class Check(Generic[Case]):
    def __init__(self, suite: Suite[Case], limits: Limits) -> None:
        self.suite = suite
        self.limits = limits
        self._search: Search[Case] | None = None
        self._share = 0.0

    def status(self) -> tuple[str, float]:
        return (self._search.activity if self._search else "building"), self._share

    def run(self, build: Build, seed: int, own: Input[Case] | None) -> Result[Case]:
        """Try the problem's groups, or the user's `own` input."""
        search = self._search = Search(Lab(self.suite, build.program, self.limits))
        if not build.program.in_folder:
            self._check_that_it_starts(search.lab, seed)
        if own:
            likely = (case for case in own.cases if self.suite.tier(Input((case,))) == "likely")
            # The likely cases go first, so that a warning cannot hide a failure.
            for input in dict.fromkeys([Input(tuple(likely)), own]):
                if input.cases:
                    search.try_group("input", input.split(self.suite.limits["max_cases"]))
        else:
            for number, group in enumerate(self.suite.groups):
                self._share = number / len(self.suite.groups)
                search.try_group(group.name, group.files(seed).values(), GROUP_SECONDS)

        notes = list(build.notes)
        if search.cut_short:
            notes.append(f"to save time, ran only part of: {', '.join(search.cut_short)}")
        search.activity = "looking for the source line"
        findings = sorted(self._annotated(build, search.findings), key=_importance)
        return Result(search.cases, findings, notes)

    def _check_that_it_starts(self, lab: Lab[Case], seed: int) -> None:
        outcome = lab.glance(self.suite.groups[0].input(seed)).outcome
        if system.is_command_missing(outcome.code) and not outcome.read_input:
            raise CannotRun(f"the command did not start: {outcome.stderr.strip()}")

    def _annotated(self, build: Build, findings: list[Finding[Case]]) -> Iterator[Finding[Case]]:
        faults = [f for f in findings if f.kind != "slowness"]
        yield from (finding for finding in findings if finding.kind == "slowness")
        inputs = [finding.trial.stdin for finding in faults]
        for finding, complaint in zip(faults, complaints(build, inputs), strict=True):
            notes = [*finding.notes, *self._circumstances(finding), complaint]
            yield replace(finding, notes=tuple(filter(None, notes)))

    def _circumstances(self, finding: Finding[Case]) -> Iterator[str]:
        outcome = finding.trial.outcome
        if outcome.stopped == "RE":
            # Java names the exception first, and Python last.
            said = outcome.stderr.strip().splitlines()
            last_words = said if len(said) < 8 else [*said[:2], "...", *said[-4:]]
            lines = [f"It crashed: {system.exit_words(outcome.code)}.", *last_words]
            yield "\n    ".join(line[:200] for line in lines)
        elif outcome.stopped:
            yield {
                "TLE": f"It was still running after {self.limits.seconds:g} s.",
                "MLE": f"It needed more than {self.limits.memory_mib:,} MiB.",
                "OLE": "It printed megabytes, and was stopped.",
            }[outcome.stopped]
        if not outcome.read_input:
            yield (
                "It never read its standard input. If it reads a local file, with freopen or the "
                "like, remove that or put it inside #ifndef ONLINE_JUDGE: a judge has no such file."
            )
        elif not (outcome.stdout or outcome.stopped or finding.mistake):
            yield "It printed nothing. If it writes to a local file, print to standard output."


def _importance(finding: Finding[Case]) -> tuple[bool, bool]:
    return finding.tier != "likely", finding.kind == "layout"
