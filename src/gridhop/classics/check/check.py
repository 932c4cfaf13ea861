"""One whole check of a program: build it, search, and find the source lines that go wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from gridhop.classics.check import budgets
from gridhop.classics.check.classic import MAX_CASES, Group, Input
from gridhop.classics.check.finding import Finding
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.search import Search
from gridhop.classics.check.suite import Suite
from gridhop.i18n import N_, tr
from gridhop.judging.solution import Solution
from gridhop.problems.problem import Problem
from gridhop.programs.building.command import from_command
from gridhop.programs.building.inspector import Inspector
from gridhop.programs.files.mentioned import uses_files
from gridhop.programs.files.solution_runner import SolutionRunner
from gridhop.programs.languages import language_of
from gridhop.programs.running.run import Limits, Program
from gridhop.programs.running.runner import ProcessRunner
from gridhop.programs.running.timing import Stopwatch
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.programs.source.source import Build, BuildSettings, CompileError
from gridhop.workflows.job import Job
from gridhop.workflows.workspace import Workspace

_NO_RETURN = "end of a value-returning function"


class Options(NamedTuple):
    seed: int
    own: Input[Any] | None  # The user's input, to try in place of the problem's groups.
    limits: Limits
    building: BuildSettings


class Findings(NamedTuple):
    build: Build | None  # A command that the user gave has none.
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
        limits, stopwatch = self._options.limits, self._stopwatch
        # At first it gets only standard input, as on these problems' judges.
        problem = Problem(seconds=limits.seconds, memory_mib=limits.memory_mib, reads=["-"])
        job = Job([], building=self._options.building, stopwatch=stopwatch)
        with Workspace(job, problem, language_of(Path(program))) as workspace:
            if isinstance(program, str):
                plain = self._suite.write(Input(tuple(self._suite.plain)))
                command = from_command(program, workspace.folder, limits, plain.encode())
                return self._searched(command, None, workspace)
            solution = workspace.build_source(program)
            if isinstance(solution, CompileError):
                return solution
            return self._searched(solution.build.program, solution, workspace)

    def _searched(
        self, program: Program, solution: Solution | None, workspace: Workspace
    ) -> Findings:
        suite, (seed, own, limits, _), stopwatch = self._suite, self._options, self._stopwatch
        is_native = solution and solution.source.language.is_c
        start_up = budgets.NATIVE_START_UP if is_native else budgets.OTHER_START_UP
        files = cache(lambda: _with_named_files(solution, workspace))
        runner = ProgramRunner(suite, ProcessRunner(program), limits, start_up, files, stopwatch)
        search = self._search = Search(runner, suite.mistakes)
        if solution:
            search.on_failure = solution.inspector.prepare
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
        if solution:
            findings = list(_with_source_lines(findings, solution.inspector))
        return Findings(
            solution.build if solution else None, search.cases, search.cut_short, findings
        )


def _with_named_files(solution: Solution | None, workspace: Workspace) -> SolutionRunner | None:
    if not (solution and uses_files(source := solution.source)):
        return None
    following = Workspace(workspace.job, replace(workspace.problem, reads=()), source.language)
    again = workspace.enter_context(following).build_source(source.path)
    return None if isinstance(again, CompileError) else again.runner


@cache  # A worker checks one program after another.
def _files(group: Group[Any], seed: int) -> list[Input[Any]]:
    return list(group.files(seed).values())


def _importance(finding: Finding[Any]) -> tuple[bool, int]:
    return finding.tier != "likely", ["fault", "layout", "slowness"].index(finding.kind)


def _with_source_lines(
    findings: list[Finding[Any]], inspector: Inspector
) -> Iterator[Finding[Any]]:
    """Show each line once, with the first finding whose input meets it."""
    shown: set[int] = set()
    for finding in findings:
        hangs = finding.trial.fault == "TLE"
        seconds = budgets.SANITIZER_HANG_SECONDS if hangs else budgets.SANITIZER_SECONDS
        complaints: Sequence[Diagnostic] = ()
        if finding.given:
            complaints = inspector.check_own_lines(finding.given.encode(), seconds).complaints
        new = {one.line: one for one in complaints if one.line not in shown}
        shown |= set(new)
        if any(_NO_RETURN in one.message for one in complaints):
            # The optimizer may have dropped any of the code round it, so its behaviour misleads.
            finding = replace(finding, mistake=None, detail="")
        yield replace(finding, diagnostics=tuple(new.values())[: budgets.LINES_PER_FINDING])
