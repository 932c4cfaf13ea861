"""Try a changed program on the failing input, on the user's tests, and on a new search."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from itertools import islice
from math import inf
from typing import NamedTuple

from gridhop.explaining import budgets
from gridhop.judging.failure import Failure
from gridhop.judging.judge import Judge, contents_of, judged_on_test
from gridhop.judging.judgement import (
    Failed,
    Judgement,
    Passed,
    doubted_failure_in,
    failure_in,
    is_compared,
)
from gridhop.problems.problem import Problem
from gridhop.problems.tests import Contents
from gridhop.programs.running.run import Limits, Outcome
from gridhop.programs.running.runner import Runner
from gridhop.programs.running.timing import Clock
from gridhop.stress import budgets as search_budgets
from gridhop.stress.budgets import short_timeout
from gridhop.stress.generators.generator import GeneratorFailed
from gridhop.stress.schedule import Attempt, attempts, first_large_attempts
from gridhop.stress.search import InputSearch

JudgeOf = Callable[[Problem, Runner], Judge]


class Verified(NamedTuple):
    others: int  # So many other inputs pass.
    has_mended_enough: bool


class NewSearch(NamedTuple):
    search: InputSearch
    seed: int


class Lab:
    def __init__(
        self,
        problem: Problem,
        failure: Failure,
        original: Runner,
        judge_of: JudgeOf,
        new_search: NewSearch | None,
        pool: Executor,
        clock: Clock,
    ) -> None:
        self.pool, self.new_search = pool, new_search
        self._problem, self._original, self._judge_of = problem, original, judge_of
        self._clock, self._deadline = clock, clock() + budgets.SECONDS
        # Each of these has failed the program or a change to it. They are tried first.
        self._telling = [Contents(failure.input, failure.expected)]
        self._judge = judge_of(problem, original)
        self._originals: dict[bytes, Judgement] = {}

    @property
    def has_time(self) -> bool:
        return self._clock() < self._deadline

    def mends(self, changed: Runner) -> bool:
        """Does it pass the inputs that are known to tell?"""
        judge = self._judge_of(self._problem, changed)
        return all(isinstance(self._tried(judge, one), Passed) for one in list(self._telling))

    def verify(self, changed: Runner) -> Verified | None:
        """Return None unless it passes all the tests, and a new search with full-size inputs."""
        passed: set[bytes] = set()
        if not self._passes_the_tests(changed, passed):
            return None
        if not self.new_search:
            return Verified(len(passed - {self._telling[0].input}), True)
        search = self.new_search.search.judged_by(self._judge_of(self._problem, changed))
        for _, input, judgement in self._judged(search, self.new_search.seed):
            if (failure := failure_in(judgement)) and failure.is_the_sources:
                self._telling.append(Contents(failure.input, failure.expected))
                return None
            if input and self._is_much_slower(input, judgement):
                return None
            if input and is_compared(judgement):
                passed.add(input)
        others, has_run_out = passed - {self._telling[0].input}, search.tally.has_run_out
        if len(passed) < budgets.LEAST_INPUTS and not has_run_out:
            return None
        return Verified(len(others), has_run_out or self._has_mended_enough(others))

    def _passes_the_tests(self, changed: Runner, passed: set[bytes]) -> bool:
        for test in self._problem.tests:
            problem = self._problem.for_test(test)
            versions = contents_of(test, problem)
            judgement = judged_on_test(self._judge_of(problem, changed), versions)
            if isinstance(judgement, Failed):
                self._telling.append(versions[0])
                return False
            if isinstance(judgement, Passed):
                passed.add(versions[0].input)
        return True

    def _judged(self, search: InputSearch, seed: int) -> Iterator[tuple[Attempt, bytes, Judgement]]:
        """Try a few inputs, then as many as a short time allows, and then the largest."""
        small = (one for one in attempts(seed) if one.budget <= search_budgets.BIG)
        with suppress(GeneratorFailed):  # Then too few inputs pass.
            yield from search.judged(small, self._deadline, enough=budgets.FEW_INPUTS)
            end = self._clock() + budgets.MANY_SECONDS
            if not search.tally.has_run_out:
                yield from search.judged(small, end, enough=budgets.MANY_INPUTS)
            yield from search.judged(first_large_attempts(seed), inf)

    def _is_much_slower(self, input: bytes, changed: Judgement) -> bool:
        seconds = changed.cost.seconds
        if seconds < budgets.SLOWER_SECONDS:
            return False
        before = self._original(input, self._problem.limits)
        return (
            not before.stopped
            and seconds > budgets.SLOWER_BY * before.seconds + budgets.SLOWER_SECONDS
        )

    def _has_mended_enough(self, others: set[bytes]) -> bool:
        failing = filter(self._fails_the_original, sorted(others, key=len))
        enough = budgets.LEAST_MENDED - 1
        return len(list(islice(failing, enough))) == enough

    def _fails_the_original(self, input: bytes) -> bool:
        if input not in self._originals:
            self._originals[input] = self._judge.compare(input, short_timeout(0.1))
        return bool(doubted_failure_in(self._originals[input]))

    def _tried(self, judge: Judge, contents: Contents) -> Judgement:
        """A change may loop for ever, so it gets about as long as the program itself takes."""
        input, answer = contents
        if input not in self._originals:
            self._originals[input] = self._judge.compare(input, answer=answer)
        before = self._originals[input]
        has_hung = isinstance(before, Failed) and before.failure.verdict == "TLE"
        timeout = short_timeout(before.cost.reference_seconds if has_hung else before.cost.seconds)
        return judge.compare(input, timeout, answer=answer)


def remembering(reference: Runner) -> Runner:
    """The reference meets the same inputs for each change, and runs only once on each."""
    outcomes: dict[bytes, Outcome] = {}

    def run(stdin: bytes, limits: Limits, *, is_plain: bool = False) -> Outcome:
        if stdin not in outcomes:
            outcomes[stdin] = reference(stdin, limits, is_plain=is_plain)
        return outcomes[stdin]

    return run
