"""Put together the judge that a problem and its programs call for."""

from collections.abc import Mapping
from functools import cached_property
from threading import Event

from gridhop.i18n import N_
from gridhop.judging.audit import ReferenceAudit
from gridhop.judging.builder import UNPACKED, Builder
from gridhop.judging.checker import Checker
from gridhop.judging.doubts import Decimals, doubting_every_difference, doubting_rounding
from gridhop.judging.interactive import InteractiveJudge
from gridhop.judging.judge import Judge, OutputCheck
from gridhop.judging.outputs import TextCheck
from gridhop.judging.reference import ReferenceJudge
from gridhop.judging.solo import SoloJudge
from gridhop.problems.problem import Problem
from gridhop.programs.failure import Role
from gridhop.programs.folder import Copies, FolderPool
from gridhop.programs.languages import is_source_name
from gridhop.programs.runner import ProcessRunner, Runner
from gridhop.programs.source import Build


class Judges:
    """Makes a judge for any solution. Each method takes the problem as it is for one test."""

    def __init__(self, builder: Builder, helpers: Mapping[Role, Build]) -> None:
        self.decimals = Decimals()
        self._builder, self._helpers = builder, helpers
        self._trusts_checker = Event()
        if "checker" in helpers:
            runner = ProcessRunner(
                helpers["checker"], builder.cancel, _unpacked(helpers["checker"])
            )
            self._checker_runner = builder.stopwatch.timed(N_("the checker"), runner)
        if "interactor" in helpers:  # It may judge alone, and leave nothing to its checker.
            self._trusts_checker.set()
            self._interactor_folders = FolderPool(helpers["interactor"].program.folder)

    @cached_property
    def _audit(self) -> ReferenceAudit:
        return self._builder.audit(self._helpers["reference"])

    def output_check(self, problem: Problem) -> OutputCheck:
        if problem.checker:
            return Checker(problem.checker, self._checker_runner, problem, self._trusts_checker)
        check = TextCheck(problem.compare, problem.tolerance, problem.ignores_case)
        if problem.names_its_comparison:
            return check
        if problem.has_several_answers:
            return doubting_every_difference(check)
        return check if problem.tolerance else doubting_rounding(check, self.decimals)

    def judge(self, problem: Problem, source: Build, runners: Mapping[Role, Runner]) -> Judge:
        """There is a runner for the source, and one for the reference if that is to judge it."""
        builder, check = self._builder, self.output_check(problem)
        if problem.interactor:
            return InteractiveJudge(
                (source, self._helpers["interactor"]),
                (FolderPool(source.program.folder), self._interactor_folders),
                check if problem.checker else None,
                problem.interactor,
                problem,
                builder.cancel,
            )
        run_source = builder.stopwatch.timed(N_("your program"), runners["source"])
        solo = SoloJudge(run_source, check, problem.limits, has_checker=bool(problem.checker))
        if "reference" not in runners:
            return solo
        reference = builder.stopwatch.timed(N_("the reference"), runners["reference"])
        return ReferenceJudge(solo, reference, self._audit)


def _unpacked(helper: Build) -> Copies:
    """A package may give its checker files to read."""
    files = (helper.program.folder / UNPACKED).glob("*")
    return {path.name: path for path in files if path.is_file() and not is_source_name(path)}
