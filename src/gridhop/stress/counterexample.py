"""Find one confirmed failure: try the user's tests, search, shrink, and confirm."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import NamedTuple

from gridhop.i18n import N_, tr, tr_n
from gridhop.judging.judge import Judge, contents_of, judged_on_test, traced_to_test
from gridhop.judging.judgement import Failed, Passed, Undecided, failure_in, ruled_out_in
from gridhop.problems.problem import Problem
from gridhop.problems.tests import Test
from gridhop.programs.failure import Failure, FromGenerator, ShrunkFromTest
from gridhop.programs.timing import Stopwatch
from gridhop.stress import budgets
from gridhop.stress.budgets import TRACEABLE_BYTES
from gridhop.stress.conclusions import nothing_compared, with_doubt_of_the_reference
from gridhop.stress.generators.generator import GeneratorFailed
from gridhop.stress.schedule import attempts
from gridhop.stress.search import Found, InputSearch
from gridhop.stress.shrinking.memory_errors import MemoryErrors, smallest_memory_error
from gridhop.stress.shrinking.minimize import Minimizer
from gridhop.stress.tally import Tally, digest_of

_NOT_AGAIN = N_(
    "an input of {size:,} bytes failed once but not again, so it is not reported; "
    "a variable that is used before it is set, or a run near the time limit, can do that"
)


@dataclass(frozen=True)
class Conclusion:
    failure: Failure | None  # It is confirmed, and its culprit may be any of the programs.
    tally: Tally
    warnings: Sequence[str]
    # On this smaller input, the sanitizers see a memory error that the failing input has too.
    memory_error: Failure | None = None
    is_interrupted: bool = False  # The user ended the shrinking with Ctrl-C.

    @property
    def doubted(self) -> Undecided | None:
        """If nothing failed, an output that may be wrong leaves the search with no verdict."""
        return None if self.failure else self.tally.doubted

    def minding_rounding(self) -> "Conclusion":
        """The right answers have shown that the problem asks for an exact way of writing."""
        if self.doubted and self.doubted.doubt == "only rounding differs":
            return replace(self, failure=self.doubted.failure)
        return self


class _Counterexample(NamedTuple):
    failure: Failure
    memory_error: Failure | None = None


class _FailedTest(NamedTuple):
    test: Test
    found: Found


OpenSearch = Callable[[Tally], AbstractContextManager[InputSearch]]


class CounterexampleFinder:
    def __init__(
        self,
        problem: Problem,
        judge: Judge,
        seed: int,
        seconds: float,
        stopwatch: Stopwatch,
        memory_errors: MemoryErrors = lambda *_: [],
    ) -> None:
        self._problem, self._judge, self._seed, self._seconds = problem, judge, seed, seconds
        self._stopwatch, self._memory_errors = stopwatch, memory_errors
        self._tally, self._start = Tally(), stopwatch.clock()
        self._warnings: list[str] = []
        self._minimizer: Minimizer | None = None
        self._is_interrupted = False

    def status(self) -> tuple[str, float | None]:
        if self._minimizer:
            return tr("shrinking a failure: {size:,} bytes", size=self._minimizer.smallest), None
        label = tr_n("{count:,} input", "{count:,} inputs", self._tally.compared)
        return label, min((self._stopwatch.clock() - self._start) / self._seconds, 1)

    def find(self, open_search: OpenSearch | None) -> Conclusion:
        """There is no search to open if the user gave only tests."""
        if failed := self._first_failed_test():
            return self._concluded(self._no_larger_than(failed, open_search))
        return self._concluded(self._generated(open_search) if open_search else self._postponed())

    def _concluded(self, best: _Counterexample | None) -> Conclusion:
        tally, warnings = self._tally, list(dict.fromkeys(self._warnings))
        if not best:
            return Conclusion(None if tally.compared else nothing_compared(tally), tally, warnings)
        failure = with_doubt_of_the_reference(best.failure, tally)
        return Conclusion(failure, tally, warnings, best.memory_error, self._is_interrupted)

    def _first_failed_test(self) -> _FailedTest | None:
        for test in sorted(self._problem.tests, key=lambda test: test.input.size):
            if found := self._failure_on(test):
                return _FailedTest(test, found)
        return None

    def _failure_on(self, test: Test) -> Found | None:
        versions = contents_of(test, self._problem)
        contents, judgement = versions[0], judged_on_test(self._judge, versions)
        self._tally.add(digest_of(contents.input), judgement)
        if not isinstance(judgement, Failed):
            return None
        failure = judgement.failure
        if failure.culprit == "reference" and failure.verdict in ("WA", "PE"):
            message = N_("Its output is not the answer that lies beside {file}.")
            notes = [tr(message, file=test.input.place), *failure.notes]
            return Found(None, judgement, replace(failure, notes=notes))
        if not (confirmed := self._confirmed([failure], contents.answer)):
            return None
        return Found(None, judgement, traced_to_test(confirmed, test, contents, self._judge))

    def _no_larger_than(
        self, failed: _FailedTest, open_search: OpenSearch | None
    ) -> _Counterexample:
        """A format can read the test and shrink it. A generator can only look for another."""
        own = _Counterexample(failed.found.failure)
        if not open_search or own.failure.culprit != "source":
            return own
        other = None
        if self._problem.format:
            other = self._shrunk_test(failed, open_search)
        elif len(own.failure.input) > TRACEABLE_BYTES:
            other = self._generated(open_search)
        if other and other.failure.culprit == "source":
            return min(own, other, key=lambda one: len(one.failure.input))
        return own

    def _shrunk_test(self, failed: _FailedTest, open_search: OpenSearch) -> _Counterexample | None:
        with open_search(self._tally) as search:
            shrunk = self._minimized(search, failed.found, 0, search.clock() + self._seconds)
        if not shrunk or self._tally.generated:  # Then it may come from an input that was drawn.
            return shrunk
        origin = ShrunkFromTest(failed.test.input.place)
        return shrunk._replace(failure=replace(shrunk.failure, origin=origin))

    def _generated(self, open_search: OpenSearch) -> _Counterexample | None:
        try:
            with open_search(self._tally) as search:
                return self._searched(search)
        except GeneratorFailed as error:
            return _Counterexample(error.failure)

    def _searched(self, search: InputSearch) -> _Counterexample | None:
        self._start = search.clock()
        deadline, tried = self._start + self._seconds, 0
        while first := next(search.failures(attempts(self._seed, tried + 1), deadline), None):
            tried = first.attempt.number if first.attempt else tried
            if smallest := self._minimized(search, first, tried, deadline):
                return smallest
        return self._postponed()  # The judge can run nothing once the search is closed.

    def _minimized(
        self, search: InputSearch, first: Found, tried: int, deadline: float
    ) -> _Counterexample | None:
        """Return None if the failure does not happen again."""
        minimizer = self._minimizer = Minimizer(search, first, budgets.SHRINK_SECONDS)
        memory_error = self._shrink(search, minimizer, tried, deadline)
        confirmed, self._minimizer = self._confirmed(minimizer.failures()), None
        if not confirmed:
            if self._is_interrupted:
                raise KeyboardInterrupt
            return None
        failure = self._drawn(confirmed.noting(*minimizer.notes_on(confirmed)))
        is_much_smaller = memory_error and 2 * len(memory_error.input) < len(failure.input)
        if memory_error and is_much_smaller and failure.culprit == "source":
            return self._with_memory_error(failure, memory_error)
        return _Counterexample(failure)

    def _shrink(
        self, search: InputSearch, minimizer: Minimizer, tried: int, deadline: float
    ) -> Failure | None:
        """Returns a small input with a memory error, if the failure stays large and has one."""
        small = None
        try:
            with self._stopwatch.timing(N_("shrinking")):
                minimizer.do_quick_work(attempts(self._seed, tried + 1), deadline)
                small = self._small_memory_error(search, minimizer)
                is_explained = small and len(small.input) <= TRACEABLE_BYTES
                minimizer.do_costly_work(
                    budgets.EXPLAINED_SECONDS if is_explained else budgets.COSTLY_SECONDS
                )
        except KeyboardInterrupt:
            self._is_interrupted = True
        return small

    def _small_memory_error(self, search: InputSearch, minimizer: Minimizer) -> Failure | None:
        found = minimizer.smallest_found
        if minimizer.smallest <= TRACEABLE_BYTES or found.failure.culprit != "source":
            return None
        return smallest_memory_error(self._memory_errors, search, found, attempts(self._seed))

    def _with_memory_error(self, failure: Failure, small: Failure) -> _Counterexample:
        """The source may fail on the small input outright, and the reference must take it."""
        judgement = self._judge.compare(small.input)
        if isinstance(judgement, Passed):
            return _Counterexample(failure, small)
        there = failure_in(judgement)
        outright = self._judge.confirm(there) if there and there.culprit == "source" else None
        return _Counterexample(self._drawn(outright) if outright else failure)

    def _drawn(self, failure: Failure) -> Failure:
        return replace(failure, origin=FromGenerator(self._seed))

    def _confirmed(
        self, failures: Sequence[Failure], answer: bytes | None = None
    ) -> Failure | None:
        for failure in failures:
            if confirmed := self._judge.confirm(failure, answer):
                return confirmed
        self._warnings.append(tr(_NOT_AGAIN, size=len(failures[-1].input)))
        return None

    def _postponed(self) -> _Counterexample | None:
        """The search is over, so no more will be learnt of whether the reference can be trusted."""
        tally = self._tally
        if not (postponed := tally.postponed):
            return None
        if confirmed := self._judge.confirm(postponed):
            return _Counterexample(self._drawn(confirmed) if tally.generated else confirmed)
        if ruled_out := ruled_out_in(self._judge.compare(postponed.input, is_final=True)):
            tally.note_ruled_out(ruled_out.fault)
        return None
