"""Try a changed program on the failing input, on the user's tests, and on a new search."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from gridhop.explaining import budgets
from gridhop.judging.failure import Failure
from gridhop.judging.judge import Judge, contents_of, judged_on_test
from gridhop.judging.judgement import (
    Failed,
    Judgement,
    Passed,
    RuledOut,
    doubted_failure_in,
    failure_in,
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
        self.pool, self.new_search, self.limits = pool, new_search, problem.limits
        self.clock, self.deadline = clock, clock() + budgets.SECONDS
        # Each of these has failed the program or a change to it. They are tried first.
        self.telling = [Contents(failure.input, failure.expected)]
        self._problem, self._original, self._judge_of = problem, original, judge_of
        self._verdict, self._judge = failure.verdict, judge_of(problem, original)
        self._originals: dict[bytes, Judgement] = {}

    @property
    def has_time(self) -> bool:
        return self.clock() < self.deadline

    def usual_seconds(self, contents: Contents) -> float:
        """Return how long the program takes, or the reference if the program hangs."""
        before = self._as_it_is(contents)
        has_hung = isinstance(before, Failed) and before.failure.verdict == "TLE"
        return before.cost.reference_seconds if has_hung else before.cost.seconds

    def is_right(self, contents: Contents, output: bytes) -> bool:
        run = Outcome(None, 0, output, "", 0)
        return self.passes(lambda *_, **__: run, contents)

    def passes(self, changed: Runner, contents: Contents, *, is_final: bool = False) -> bool:
        """A change may loop for ever, so it gets about as long as the program itself takes."""
        judge, timeout = (
            self._judge_of(self._problem, changed),
            short_timeout(self.usual_seconds(contents)),
        )
        judgement = judge.compare(
            contents.input, timeout, answer=contents.answer, is_final=is_final
        )
        is_unanswered = isinstance(judgement, RuledOut) and contents != self.telling[0]
        return isinstance(judgement, Passed) or is_unanswered

    def mends(self, changed: Runner) -> bool:
        """Does it pass the inputs that are known to tell? It is started as a judge would."""
        first, *others = self.telling
        # With a variable that is not set, a run may pass by luck.
        is_quick = self.usual_seconds(first) < budgets.REPEATED_SECONDS
        runs = range(budgets.REPEATS if is_quick else 1)
        if not all(self.passes(changed, first, is_final=True) for _ in runs):
            return False
        return all(self.passes(changed, one) for one in others)

    def survives(self, changed: Runner) -> bool:
        """Does it pass a short search among small inputs?"""
        assert self.new_search
        search = self.new_search.search.judged_by(self._judge_of(self._problem, changed))
        small = _attempts(self.new_search.seed, search_budgets.SMALL)
        timeout = short_timeout(10 * self.usual_seconds(self.telling[0]))
        with suppress(GeneratorFailed):
            judged = search.judged(small, self.deadline, timeout, enough=budgets.FEW_INPUTS)
            return not any(self._rejects(judgement) for _, _, judgement in judged)
        return False

    def verify(self, changed: Runner) -> Verified | None:
        """Return None unless it passes all the tests, and a new search with full-size inputs."""
        passed: set[bytes] = set()
        if not self._passes_the_tests(changed, passed):
            return None
        if not self.new_search:
            return Verified(len(passed - {self.telling[0].input}), True)
        search = self.new_search.search.judged_by(self._judge_of(self._problem, changed))
        slowest = budgets.SLOWER_SECONDS
        for _, input, judgement in self._judged(search, self.new_search.seed):
            if self._rejects(judgement):
                return None
            if input and judgement.cost.seconds > slowest:  # Timing each again would take too long.
                slowest = judgement.cost.seconds
                if self._is_much_slower(input, slowest):
                    return None
            if input and isinstance(judgement, Passed):
                passed.add(input)
        others, has_run_out = passed - {self.telling[0].input}, search.tally.has_run_out
        if not (has_run_out or len(passed) >= budgets.LEAST_INPUTS):
            return None
        return Verified(len(others), has_run_out or self._has_mended_enough(others))

    def finds_more_failures(self) -> bool:
        """Look for enough inputs that fail the program. They are tried first from now on."""
        assert self.new_search
        search = self.new_search.search.judged_by(self._judge)
        plan = _attempts(self.new_search.seed + 1, search_budgets.MEDIUM)
        timeout = short_timeout(self.usual_seconds(self.telling[0]))
        failing = {one for one in self.telling if self._fails_the_original(one.input)}
        with suppress(GeneratorFailed):
            for _, _, judgement in search.judged(
                plan, self.clock() + budgets.RARE_SECONDS, timeout
            ):
                if (failure := failure_in(judgement)) and failure.is_the_sources:
                    failing.add(Contents(failure.input, failure.expected))
                if len(failing) >= budgets.LEAST_MENDED:
                    self.telling += sorted(failing - set(self.telling), key=lambda one: one.input)
                    return True
        return False

    def _rejects(self, judgement: Judgement) -> bool:
        """If so, that input is tried first from now on."""
        if not (isinstance(judgement, Failed) and judgement.failure.is_the_sources):
            return False
        failure = judgement.failure
        contents = Contents(failure.input, failure.expected)
        # The program may have had this trouble already, apart from the failure that is explained.
        is_apart = judgement.ruled_out or (
            failure.is_past_a_limit and self._verdict != failure.verdict
        )
        if (
            is_apart
            and (before := failure_in(self._as_it_is(contents)))
            and before.verdict == failure.verdict
        ):
            return False
        if len(failure.input) <= search_budgets.COSTLY_BYTES:
            self.telling.append(contents)
        return True

    def _as_it_is(self, contents: Contents) -> Judgement:
        if contents.input not in self._originals:
            self._originals[contents.input] = self._judge.compare(
                contents.input, answer=contents.answer
            )
        return self._originals[contents.input]

    def _passes_the_tests(self, changed: Runner, passed: set[bytes]) -> bool:
        for test in self._problem.tests:
            problem = self._problem.for_test(test)
            versions = contents_of(test, problem)
            judgement = judged_on_test(self._judge_of(problem, changed), versions)
            if self._rejects(judgement):
                return False
            if isinstance(judgement, Passed):
                passed.add(versions[0].input)
        return True

    def _judged(self, search: InputSearch, seed: int) -> Iterator[tuple[Attempt, bytes, Judgement]]:
        """Try a few short inputs, then as many as a short time allows, and then the largest."""
        small = _attempts(seed, search_budgets.SMALL)
        timeout = short_timeout(1 + self.usual_seconds(self.telling[0]))
        short = budgets.SHORT_BYTES + 2 * len(self.telling[0].input)
        with suppress(GeneratorFailed):  # Then too few inputs pass.
            yield from search.judged(small, self.deadline, timeout, short, budgets.FEW_INPUTS)
            search.tally.has_run_out = False  # Only the short ones may have.
            if not self.has_time and search.tally.different < budgets.LEAST_INPUTS:
                return
            end = self.clock() + budgets.MANY_SECONDS
            larger = _attempts(seed, search_budgets.BIG)
            yield from search.judged(larger, end, timeout, enough=budgets.MANY_INPUTS)
            for attempt in first_large_attempts(seed):
                yield from search.judged([attempt], self.clock() + budgets.SECONDS)
                if self.clock() > end + budgets.LARGE_SECONDS:
                    return

    def _is_much_slower(self, input: bytes, seconds: float) -> bool:
        before = self._original(input, self._problem.limits)
        return (
            not before.stopped
            and seconds > budgets.SLOWER_BY * before.seconds + budgets.SLOWER_SECONDS
        )

    def _has_mended_enough(self, others: set[bytes]) -> bool:
        known_first = [*(one.input for one in self.telling[1:]), *sorted(others, key=len)]
        in_time = takewhile(lambda _: self.has_time, dict.fromkeys(known_first))
        enough = budgets.LEAST_MENDED - 1
        return len(list(islice(filter(self._fails_the_original, in_time), enough))) == enough

    def _fails_the_original(self, input: bytes) -> bool:
        timeout = short_timeout(self.usual_seconds(self.telling[0]))
        judgement = self._originals.get(input) or self._judge.compare(input, timeout)
        return bool(doubted_failure_in(judgement))


def _attempts(seed: int, most_draws: int) -> Iterator[Attempt]:
    """Under wide limits, small coincidences are too rare to reject a wrong edit."""
    for attempt in attempts(seed):
        is_narrow = attempt.budget <= search_budgets.SMALL and attempt.number % 3 > 0
        if attempt.budget <= most_draws:
            yield attempt._replace(is_narrow=is_narrow)


def remembering(reference: Runner) -> Runner:
    """The reference meets the same inputs for each change, and runs only once on each."""
    outcomes: dict[bytes, Outcome] = {}

    def run(stdin: bytes, limits: Limits, *, is_plain: bool = False) -> Outcome:
        if stdin not in outcomes:
            outcomes[stdin] = reference(stdin, limits, is_plain=is_plain)
        return outcomes[stdin]

    return run
