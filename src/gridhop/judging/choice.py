"""Put together the judge that a problem and its programs call for."""

from collections.abc import Mapping
from functools import partial

from gridhop.i18n import N_
from gridhop.judging.builder import Builder
from gridhop.judging.checker import ask_checker
from gridhop.judging.interactive import InteractiveJudge
from gridhop.judging.judge import Judge, OutputCheck
from gridhop.judging.outputs import TextCheck
from gridhop.judging.reference import ReferenceJudge
from gridhop.judging.solo import SoloJudge
from gridhop.programs.failure import Role
from gridhop.programs.folder import FolderPool
from gridhop.programs.runner import ProcessRunner, Runner
from gridhop.programs.source import Build


def output_check_of(builder: Builder, builds: Mapping[Role, Build]) -> OutputCheck:
    problem = builder.problem
    if not problem.checker:
        return TextCheck(problem.compare, problem.tolerance, problem.ignores_case)
    runner = ProcessRunner(builds["checker"], builder.cancel)
    return partial(ask_checker, builder.stopwatch.timed(N_("the checker"), runner), problem.limits)


def judge_of(
    builder: Builder,
    builds: Mapping[Role, Build],
    runners: Mapping[Role, Runner],
    check: OutputCheck,
) -> Judge:
    """There are `runners` for the source, and for the reference if it is to judge the source."""
    problem, stopwatch = builder.problem, builder.stopwatch
    if problem.interactor:
        pair = builds["source"], builds["interactor"]
        folders = FolderPool(pair[0].program.folder), FolderPool(pair[1].program.folder)
        checker = check if problem.checker else None
        return InteractiveJudge(pair, folders, checker, problem.limits, builder.cancel)
    source = stopwatch.timed(N_("your program"), runners["source"])
    solo = SoloJudge(source, check, problem.limits, has_checker=bool(problem.checker))
    if "reference" not in runners:
        return solo
    reference = stopwatch.timed(N_("the reference"), runners["reference"])
    return ReferenceJudge(solo, reference, builder.audit(builds["reference"]))
