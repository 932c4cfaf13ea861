"""Try a changed program on the failing input, on the user's tests, and on a new search."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import inf
from typing import NamedTuple

from gridhop.explaining import budgets
from gridhop.judging.judge import Judge, contents_of, judged_on_test
from gridhop.judging.judgement import Failed, Judgement, Passed, is_compared
from gridhop.problems.problem import Problem
from gridhop.problems.tests import Contents
from gridhop.programs.failure import Failure
from gridhop.programs.run import Limits, Outcome
from gridhop.programs.runner import Runner
from gridhop.programs.timing import Clock
from gridhop.stress import budgets as search_budgets
from gridhop.stress.budgets import short_timeout
from gridhop.stress.generators.generator import Generator, GeneratorFailed
from gridhop.stress.schedule import Attempt, attempts, first_large_attempts
from gridhop.system.own import wait_for

_BATCH = 16  # So many inputs run side by side.

JudgeOf = Callable[[Problem, Runner], Judge]


class Verified(NamedTuple):
    others: int  # So many other inputs pass.
    has_mended_enough: bool


@dataclass
class NewInputs:
    """Inputs from a new search, which are kept so that each change meets the same ones."""

    generator: Generator
    seed: int
    small: list[bytes] = field(default_factory=list)
    has_run_out: bool = False

    def __post_init__(self) -> None:
        self._plan = (one for one in attempts(self.seed) if one.budget <= search_budgets.BIG)
        self._seen: set[bytes] = set()
        self._large: list[bytes] | None = None

    def first(self, count: int) -> Iterator[bytes]:
        stale = 0
        for at in range(count):
            while at >= len(self.small) and not self.has_run_out:
                new = [text for text in self._drawn(next(self._plan)) if text not in self._seen]
                self._seen.update(new)
                self.small += new
                stale = 0 if new else stale + 1
                self.has_run_out = stale > search_budgets.STALE_ATTEMPTS // 3
            if at >= len(self.small):
                return
            yield self.small[at]

    def large(self) -> list[bytes]:
        if self._large is None:
            self._large = [
                text for one in first_large_attempts(self.seed) for text in self._drawn(one)
            ]
        return self._large

    def _drawn(self, attempt: Attempt) -> list[bytes]:
        try:
            return [sample.text for sample in self.generator.generate(attempt, inf) if sample.text]
        except GeneratorFailed:
            return []


class Lab:
    def __init__(
        self,
        problem: Problem,
        failure: Failure,
        original: Runner,
        judge_of: JudgeOf,
        new_inputs: NewInputs | None,
        pool: Executor,
        clock: Clock,
    ) -> None:
        self.pool = pool
        self._problem, self._original, self._judge_of = problem, original, judge_of
        self._new_inputs, self._clock = new_inputs, clock
        self._deadline = clock() + budgets.SECONDS
        # Each of these has failed the program or a change to it. They are tried first.
        self._telling = [Contents(failure.input, failure.expected)]
        self._judge = judge_of(problem, original)
        self._originals: dict[bytes, Judgement] = {}

    @property
    def has_time(self) -> bool:
        return self._clock() < self._deadline

    @property
    def can_search(self) -> bool:
        return self._new_inputs is not None

    def mends(self, changed: Runner) -> bool:
        """Does it pass the inputs that are known to tell?"""
        judge = self._judge_of(self._problem, changed)
        return all(isinstance(self._tried(judge, one), Passed) for one in list(self._telling))

    def verify(self, changed: Runner) -> Verified | None:
        """Return None unless it passes all the tests, and a new search with full-size inputs."""
        passed: set[bytes] = set()
        for test in self._problem.tests:
            problem = self._problem.for_test(test)
            versions = contents_of(test, problem)
            judgement = judged_on_test(self._judge_of(problem, changed), versions)
            if isinstance(judgement, Failed):
                self._telling.append(versions[0])
                return None
            passed.update([versions[0].input] if isinstance(judgement, Passed) else [])
        if not (new := self._new_inputs):
            return Verified(len(passed - {self._telling[0].input}), True)
        judge = self._judge_of(self._problem, changed)
        for inputs in (new.first(budgets.FEW_INPUTS), self._many(new), new.large()):
            if not self._passes(judge, inputs, passed):
                return None
        if len(passed) < budgets.LEAST_INPUTS and not new.has_run_out:
            return None
        return Verified(len(passed - {self._telling[0].input}), self._has_mended_enough(passed))

    def _many(self, new: NewInputs) -> Iterator[bytes]:
        end = self._clock() + budgets.MANY_SECONDS
        for count, input in enumerate(new.first(budgets.MANY_INPUTS)):
            is_late = self._clock() > end if count > 2 * budgets.LEAST_INPUTS else not self.has_time
            if is_late:
                return
            yield input

    def _passes(self, judge: Judge, inputs: Iterable[bytes], passed: set[bytes]) -> bool:
        waiting = (input for input in inputs if input not in passed)
        while batch := list(islice(waiting, _BATCH)):
            futures = [self.pool.submit(partial(self._in_search, judge), input) for input in batch]
            wait_for(futures)
            for input, future in zip(batch, futures, strict=True):
                judgement = future.result()
                if isinstance(judgement, Failed) and judgement.failure.culprit == "source":
                    self._telling.append(Contents(input, judgement.failure.expected))
                    return False
                if self._is_much_slower(input, judgement):
                    return False
                passed.update([input] if is_compared(judgement) else [])
        return True

    def _in_search(self, judge: Judge, input: bytes) -> Judgement:
        return judge.compare(
            input,
            reference_timeout=inf
            if len(input) > budgets.LARGE_BYTES
            else budgets.REFERENCE_SECONDS,
        )

    def _is_much_slower(self, input: bytes, changed: Judgement) -> bool:
        seconds = changed.cost.seconds
        if seconds < budgets.SLOWER_SECONDS:
            return False
        before = self._original(input, self._problem.limits)
        return (
            not before.stopped
            and seconds > budgets.SLOWER_BY * before.seconds + budgets.SLOWER_SECONDS
        )

    def _has_mended_enough(self, passed: set[bytes]) -> bool:
        assert self._new_inputs
        others = sorted(passed - {self._telling[0].input}, key=len)
        failing = (input for input in others if self._fails_the_original(input))
        enough = budgets.LEAST_MENDED - 1
        return self._new_inputs.has_run_out or len(list(islice(failing, enough))) == enough

    def _fails_the_original(self, input: bytes) -> bool:
        if input not in self._originals:
            self._originals[input] = self._judge.compare(input, short_timeout(0.1))
        return isinstance(self._originals[input], Failed)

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
