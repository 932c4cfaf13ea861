"""`--explain` and `-o`: look for the cause of a failure, with the builds that have found it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from gridhop.explaining.budgets import TRACED_SECONDS
from gridhop.explaining.explain import Explainer, Explanation
from gridhop.explaining.lab import Lab, NewSearch, remembering
from gridhop.explaining.tracing.tracer import trace_of, wrong_offset_in
from gridhop.i18n import N_
from gridhop.judging.failure import Failure
from gridhop.judging.solution import Solution
from gridhop.programs.running.run import CannotRun, Limits
from gridhop.programs.source.source import CompileError
from gridhop.stress.generators.generator import GeneratorFailed
from gridhop.stress.tally import Tally
from gridhop.system.own import cores
from gridhop.workflows.workspace import Workspace


def explain(
    workspace: Workspace,
    source: Solution | Path,
    failure: Failure,
    found: Explanation,
    *,
    wants_a_trace: bool,
) -> None:
    """Raises CannotRun."""
    workspace.status = found.status
    solution = (
        workspace.solution_at(source, for_a_search=True) if isinstance(source, Path) else source
    )
    if isinstance(solution, CompileError):  # The file has changed since it was tested.
        raise CannotRun(str(solution))
    with workspace.job.stopwatch.timing(N_("explaining")):
        if not failure.is_seen_only_by_sanitizers:  # Then no run of it fails, to be mended.
            lab = _lab(workspace, solution, failure)
            found.lacks_a_search = not lab.new_search
            found.causes = Explainer(solution, lab, failure, found).causes()
        if wants_a_trace or (not found.causes and _is_quick(solution, failure)):
            found.activity = N_("tracing")
            offset = wrong_offset_in(failure)
            found.trace = trace_of(solution, failure.input, workspace.problem.limits, offset)


def _is_quick(solution: Solution, failure: Failure) -> bool:
    if (
        not (failure.is_a_difference or failure.verdict == "RE")
        or failure.is_seen_only_by_sanitizers
    ):
        return False
    return solution.runner(failure.input, Limits(TRACED_SECONDS)).stopped != "TLE"


def _lab(workspace: Workspace, solution: Solution, failure: Failure) -> Lab:
    job, problem, reference = workspace.job, workspace.problem, workspace.reference
    judge_of = partial(
        workspace.judge, reference=reference and remembering(reference.solution.runner)
    )
    new_search = None
    if workspace.inputs:
        with suppress(GeneratorFailed):  # A test has failed first, so this had not shown.
            search = workspace.inputs.search(judge_of(problem, solution.runner), Tally())
            new_search = NewSearch(search, job.seed + 1)
    pool = ThreadPoolExecutor(cores() + 1)  # A build that is not needed may still be under way.
    workspace.callback(pool.shutdown, cancel_futures=True)
    return Lab(problem, failure, solution.runner, judge_of, new_search, pool, job.stopwatch.clock)
