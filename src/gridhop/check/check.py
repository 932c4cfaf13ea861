"""One whole check of a built program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Generic

from gridhop.check.finding import Finding
from gridhop.check.lab import OUTPUT_A_BYTE, Lab, LocalFiles
from gridhop.check.remedy import Runner
from gridhop.check.search import Search
from gridhop.check.suite import Group, Input, Suite
from gridhop.i18n import tr
from gridhop.programs.local_files import redirected
from gridhop.programs.run import Limits, Outcome
from gridhop.programs.runner import ProcessRunner
from gridhop.programs.sanitize import Sanitizer
from gridhop.programs.source import Build
from gridhop.programs.verdicts import Verdict
from gridhop.reading.format import Case

GROUP_SECONDS = 1  # A slow program gets only the first files of a large group.
_NO_RETURN = "end of a value-returning function"


@dataclass(frozen=True)
class Result(Generic[Case]):
    cases: int
    findings: Sequence[Finding[Case]]  # The most important first.
    remarks: Sequence[str] = ()  # What the compiler and the sanitizers say of the whole program.
    cut_short: Sequence[str] = ()  # Groups.
    language: str | None = None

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
        return (self._search.activity if self._search else tr("building")), self._share

    def run(self, build: Build, seed: int, own: Input[Case] | None) -> Result[Case]:
        """Try the problem's groups, or the user's `own` input."""
        sanitizer = Sanitizer(build)
        search = self._search = Search(self._lab(build), sanitizer.prepare)
        if own:
            likely = (case for case in own.cases if self.suite.tier(Input((case,))) == "likely")
            # The likely cases go first, so that a warning cannot hide a failure.
            for input in dict.fromkeys([Input(tuple(likely)), own]):
                if input.cases:
                    search.try_group("input", input.split(self.suite.limits["max_cases"]))
        else:
            for number, group in enumerate(self.suite.groups):
                self._share = number / len(self.suite.groups)
                search.try_group(group.name, _files(group, seed), GROUP_SECONDS)

        search.activity = tr("looking for the source line")
        findings = sorted(search.inquiry.distinct_findings(), key=_importance)
        findings, remarks = _with_source_lines(findings, sanitizer, search.passed)
        remarks += [warning.note() for warning in build.compiler_warnings]
        language = build.source.language.name if build.source else None
        return Result(search.cases, findings, remarks, search.cut_short, language)

    def _lab(self, build: Build) -> Lab[Case]:
        def limited(attempt: Callable[[str, Limits], Outcome]) -> Runner:
            def runner(stdin: str, seconds: float) -> Outcome:
                longest = OUTPUT_A_BYTE * len(stdin)
                limits = Limits(seconds, self.limits.memory_mib, self.limits.output_bytes + longest)
                return attempt(stdin, limits)

            return runner

        @cache
        def local_files() -> LocalFiles | None:
            other = redirected(build)
            return LocalFiles(limited(other.run), other.names) if other else None

        start_up = 0.01 if build.compiler else 0.1
        return Lab(
            self.suite,
            limited(ProcessRunner(build)),
            self.limits,
            start_up=start_up,
            local_files=local_files,
        )


@cache  # For a worker that checks one program after another.
def _files(group: Group[Case], seed: int) -> list[Input[Case]]:
    return list(group.files(seed).values())


def _importance(finding: Finding[Case]) -> tuple[bool, int]:
    return finding.tier != "likely", ["fault", "layout", "slowness"].index(finding.kind)


def _notes(sanitizer: Sanitizer, stdin: str, seconds: float) -> dict[int, str]:
    return {found.line: found.note() for found in sanitizer.complaints(stdin, seconds)}


def _with_source_lines(
    findings: list[Finding[Case]], sanitizer: Sanitizer, passed: str | None
) -> tuple[list[Finding[Case]], list[str]]:
    """Each line that the sanitizers complain of is shown once.

    One that a passing input also meets explains no finding, and so comes back on its own.
    """
    if all(finding.kind == "slowness" for finding in findings):
        return findings, []
    anyway = _notes(sanitizer, passed, 1) if passed else {}
    shown, noted = set(anyway), []
    for finding in findings:
        seconds = 0.3 if finding.trial.fault == "TLE" else 1
        lines = _notes(sanitizer, finding.fed, seconds) if finding.fed else {}
        if finding.kind == "layout" and not finding.trial.fault:
            anyway = lines | anyway
        elif new := [line for line in lines if line not in shown][:2]:
            finding = replace(finding, notes=(*finding.notes, *(lines[line] for line in new)))
        if any(_NO_RETURN in note for note in lines.values()):
            # The optimizer may have dropped any of the code round it, so its behaviour misleads.
            finding = replace(finding, mistake=None, detail="")
        shown |= set(lines)
        noted.append(finding)
    remarks = [note for note in anyway.values() if not any(note in f.notes for f in noted)][:3]
    if remarks:
        remarks.insert(
            0, tr("This also happens on input that it gets right, so it may not be the cause:")
        )
    return noted, remarks
