"""`stress`: search for an input on which one program fails."""

from dataclasses import replace
from functools import partial

from gridhop.i18n import N_, tr
from gridhop.judging.doubts import what_to_add
from gridhop.judging.failure import Failure
from gridhop.judging.interactive import LACKS_CHECKER
from gridhop.judging.judgement import Cost, Undecided
from gridhop.judging.result import CannotTell, HelperFailed, SourceFailed, with_each_failure
from gridhop.judging.solution import Solution
from gridhop.problems.choices import readings_of, with_samples
from gridhop.problems.files import ProblemError
from gridhop.problems.problem import Problem
from gridhop.stress.counterexample import Conclusion, CounterexampleFinder
from gridhop.stress.refining import Refiner
from gridhop.stress.tally import Tally
from gridhop.workflows.job import Job
from gridhop.workflows.workspace import Workspace

MAY_VARY_BY_TEST = {"seconds", "memory_mib", "full_marks"}
_COMPARED_DIFFERENTLY = N_(
    "its tests are compared in different ways, which only gridhop test can follow"
)


def problem_to_stress(job: Job) -> Problem:
    problem = job.problem(readings_of(job.choices.inputs), job.sources, is_class=False)
    if any(own.keys() - MAY_VARY_BY_TEST for own in problem.own_settings.values()):
        raise ProblemError(tr(_COMPARED_DIFFERENTLY), "--input")
    return with_samples(replace(problem, main_solution=None), job.choices)


def stress(workspace: Workspace, problem: Problem, solution: Solution) -> Conclusion:
    """Raises CannotRun or ProblemError."""
    job, inputs = workspace.job, workspace.inputs
    if problem.interactor:
        judge = workspace.doubting_inputs(workspace.judges.judge(problem, solution))
    else:
        judge = workspace.judge(problem, solution.runner)
    # An interactive program cannot run on its input alone.
    is_inspected = solution.inspector.has_checks and not problem.interactor
    checks = solution.inspector if is_inspected else None
    refiner = Refiner(judge, job.seed, job.stopwatch, checks, partial(_right_output, workspace))
    open_search = partial(inputs.search, judge) if inputs else None
    finder = CounterexampleFinder(problem, refiner, open_search, job.seconds)
    workspace.status = finder.status
    result, tally, warnings, is_interrupted = finder.find()

    if inputs:
        warnings = [*inputs.warnings(tally), *warnings]
    if "lacks a checker" in tally.caveats:
        warnings = [*warnings, tr(LACKS_CHECKER)]
    match result:  # What the whole search has seen may weaken a verdict, or settle a doubt.
        case SourceFailed(failure) if inputs and (note := inputs.note_on_overflow(failure.input)):
            undecided = Undecided(Cost(len(failure.input)), "the generator overflowed", failure)
            result = CannotTell(what_to_add(undecided), failure.noting(note))
        case SourceFailed() if not is_interrupted:
            result = with_each_failure(
                result, partial(solution.with_lines, is_inspected=is_inspected)
            )
        case HelperFailed(Failure(culprit="generator") as failure) if (
            inputs and not tally.generated
        ):
            result = HelperFailed(inputs.with_advice(failure))
        case CannotTell(_, Failure() as difference) if _must_be_exact(tally, workspace):
            result = SourceFailed(difference)
    return Conclusion(result, tally, warnings, is_interrupted)


def _must_be_exact(tally: Tally, workspace: Workspace) -> bool:
    """If no right answer has a real number, then 3.0 is not the answer 3."""
    is_of_rounding = tally.doubted.keys() == {"only rounding differs"}
    return is_of_rounding and not workspace.judges.answers.have_a_fraction


def _right_output(workspace: Workspace, input: bytes) -> bytes | None:
    if not workspace.reference:
        return None
    run = workspace.reference.solution.runner(input, workspace.problem.limits)
    return None if run.stopped else run.stdout
