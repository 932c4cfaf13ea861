"""Cut a failing input to the fewest cases, then to the simplest."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from gridhop.classics.check import budgets
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.trial import Predicate, Trial
from gridhop.classics.solving.solver import Case
from gridhop.i18n import N_


def shrunk(runner: ProgramRunner[Case], trial: Trial[Case], fails: Predicate[Case]) -> Trial[Case]:
    """`fails` says whether a trial fails in the way that is being shrunk."""
    problem, input_of = runner.problem, trial.input.of
    tiers = "likely", problem.tier(trial.input)
    deadline = runner.clock + runner.seconds_for(budgets.SHRINKING)
    # A failure that takes time to show must be given that time.
    timeout = 0 if trial.fault == "TLE" else budgets.HEADROOM * trial.outcome.seconds

    def may_try(cases: Sequence[Case]) -> bool:
        input = input_of(cases)
        return problem.tier(input) in tiers and runner.filtered(input) == input

    def run(cases: Sequence[Case]) -> Trial[Case]:
        return runner.run(input_of(cases), max(timeout, runner.timeout(len(cases))))

    def first_failing(candidates: Iterable[Sequence[Case]]) -> Trial[Case] | None:
        in_time = takewhile(lambda _: runner.clock < deadline, candidates)
        return next(filter(fails, map(run, filter(may_try, in_time))), None)

    def first_failing_alone(cases: Sequence[Case]) -> Trial[Case] | None:
        """One run clears many cases, which suits a program that starts slowly."""
        if len(cases) < 2 or runner.is_one_by_one or runner.clock > deadline:
            return first_failing([case] for case in cases)
        together = run(cases)
        if not (together.fault or fails(together)):
            return None
        start, middle = 0, len(cases) // 2
        if together.fault in ("wrong", "missing") and not together.layout:
            start, middle = together.right, together.right + 1
        return first_failing_alone(cases[start:middle]) or first_failing_alone(cases[middle:])

    def with_fewer_cases(best: Trial[Case]) -> Trial[Case] | None:
        cases = best.input.cases
        suspect = len(cases) - 1 if best.fault == "TLE" else best.right
        return first_failing(part for part in _parts(cases, suspect) if 0 < len(part) < len(cases))

    def with_a_simpler_case(best: Trial[Case]) -> Trial[Case] | None:
        cases = best.input.cases
        if len(cases) > budgets.CASES_TO_SIMPLIFY:
            return None
        if len(cases) == 1:
            simpler = [case for case in problem.simpler(cases[0]) if may_try([case])]
            return first_failing_alone(simpler[:1]) or first_failing_alone(simpler[1:])
        return first_failing(
            [*cases[:at], case, *cases[at + 1 :]]
            for at in reversed(range(len(cases)))
            for case in problem.simpler(cases[at])
        )

    with runner.stopwatch.timing(N_("shrinking")):
        before = None
        while trial is not before:
            before = trial
            for step in (with_fewer_cases, with_a_simpler_case):
                while better := step(trial):
                    trial = better
    return trial


def _parts(cases: Sequence[Case], suspect: int) -> Iterator[Sequence[Case]]:
    """Try the suspect alone, then with the cases before it, and then ever smaller cuts."""
    yield cases[suspect : suspect + 1]
    yield cases[max(suspect - 1, 0) : suspect + 1]
    yield cases[: suspect + 1]
    size = len(cases)
    while size := size // 2:
        for start in reversed(range(0, len(cases), size)):
            yield [*cases[:start], *cases[start + size :]]
