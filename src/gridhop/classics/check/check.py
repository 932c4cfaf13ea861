"""One whole check of a program: build it, search, and find the source lines that go wrong."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from gridhop.classics.check import budgets
from gridhop.classics.check.finding import Finding
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.search import Search
from gridhop.classics.check.suite import MAX_CASES, Group, Input, Suite
from gridhop.i18n import N_, tr
from gridhop.programs.build import build
from gridhop.programs.command import from_command
from gridhop.programs.named_files import SolutionRunner, solution_adaptation
from gridhop.programs.paths import uses_files
from gridhop.programs.redirecting import redirected
from gridhop.programs.run import Limits
from gridhop.programs.runner import ProcessRunner
from gridhop.programs.sanitize import Sanitizer
from gridhop.programs.scratch import scratch
from gridhop.programs.source import Build, CompileError, FileNames, WantHeader
from gridhop.programs.timing import Stopwatch

_NO_RETURN = "end of a value-returning function"


class Options(NamedTuple):
    seed: int
    own: Input[Any] | None  # The user's input, to try in place of the problem's groups.
    limits: Limits
    flags: Sequence[str]
    python: Sequence[str]
    want_header: WantHeader | None = None


class Findings(NamedTuple):
    build: Build
    cases: int
    cut_short: Sequence[str]  # These groups ran only in part.
    findings: Sequence[Finding[Any]]  # The most important comes first.


class Check:
    def __init__(self, suite: Suite[Any], options: Options, stopwatch: Stopwatch) -> None:
        self._suite, self._options, self._stopwatch = suite, options, stopwatch
        self._search: Search[Any] | None = None
        self._share = 0.0

    def status(self) -> tuple[str, float]:
        return (self._search.activity if self._search else tr("building")), self._share

    def run(self, program: Path | str) -> Findings | CompileError:
        """The program is a source file, or else a command."""
        suite, (_, _, limits, flags, python, want_header) = self._suite, self._options
        with scratch() as folder:
            try:
                with self._stopwatch.timing(N_("building")):
                    if isinstance(program, Path):
                        built = build(
                            program,
                            folder,
                            limits.memory_mib,
                            flags,
                            [redirected],
                            want_header=want_header,
                            python=python,
                        )
                    else:
                        plain = suite.write(Input(tuple(suite.plain)))
                        built = from_command(program, folder, limits, plain.encode())
            except CompileError as error:
                return error
            with closing(Sanitizer(built)) as sanitizer:
                return self._searched(built, sanitizer)

    def _searched(self, built: Build, sanitizer: Sanitizer) -> Findings:
        suite, (seed, own, limits, *_), stopwatch = self._suite, self._options, self._stopwatch
        start_up = budgets.NATIVE_START_UP if built.compiler else budgets.OTHER_START_UP
        files = cache(lambda: _with_named_files(built))
        runner = ProgramRunner(suite, ProcessRunner(built), limits, start_up, files, stopwatch)
        search = self._search = Search(runner, suite.mistakes)
        search.on_failure = sanitizer.prepare
        if own:
            likely = tuple(case for case in own.cases if suite.tier(Input((case,))) == "likely")
            # The likely cases go first, so that a warning cannot hide a failure.
            for input in dict.fromkeys([Input(likely), own] if likely else [own]):
                search.try_group("input", input.split(MAX_CASES))
        else:
            for number, group in enumerate(suite.groups):
                self._share = number / len(suite.groups)
                inputs = stopwatch.timed(N_("generating"), _files)(group, seed)
                search.try_group(group.name, inputs, budgets.GROUP_SECONDS)

        search.activity = tr("looking for the source line")
        findings = sorted(search.diagnoser.distinct_findings(), key=_importance)
        findings = list(_with_source_lines(findings, sanitizer))
        return Findings(built, search.cases, search.cut_short, findings)


def _with_named_files(built: Build) -> SolutionRunner | None:
    if not (built.source and uses_files(built.source)):
        return None
    source, names = built.source, FileNames()
    folder, adaptations = source.folder / "following", [solution_adaptation(names)]
    try:
        again = build(
            source.path, folder, source.memory_mib, source.flags, adaptations, python=source.python
        )
    except CompileError:
        return None
    return SolutionRunner(again, Event(), names)


@cache  # A worker checks one program after another.
def _files(group: Group[Any], seed: int) -> list[Input[Any]]:
    return list(group.files(seed).values())


def _importance(finding: Finding[Any]) -> tuple[bool, int]:
    return finding.tier != "likely", ["fault", "layout", "slowness"].index(finding.kind)


def _with_source_lines(
    findings: list[Finding[Any]], sanitizer: Sanitizer
) -> Iterator[Finding[Any]]:
    """Show each line once, with the first finding whose input meets it."""
    shown: set[int] = set()
    for finding in findings:
        hangs = finding.trial.fault == "TLE"
        seconds = budgets.SANITIZER_HANG_SECONDS if hangs else budgets.SANITIZER_SECONDS
        complaints = sanitizer.complaints(finding.given.encode(), seconds) if finding.given else []
        new = {one.line: one for one in complaints if one.line not in shown}
        shown |= set(new)
        if any(_NO_RETURN in one.message for one in complaints):
            # The optimizer may have dropped any of the code round it, so its behaviour misleads.
            finding = replace(finding, mistake=None, detail="")
        yield replace(finding, diagnostics=tuple(new.values())[: budgets.LINES_PER_FINDING])
