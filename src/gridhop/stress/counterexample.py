"""Find one confirmed failure: try the user's tests, search, shrink, and confirm."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from math import inf
from typing import NamedTuple

from gridhop.i18n import N_, tr, tr_n
from gridhop.judging.judge import Judge, contents_of, judged_on_test, traced_to_test
from gridhop.judging.judgement import Failed, failure_in, ruled_out_in
from gridhop.problems.problem import Problem
from gridhop.problems.tests import Test
from gridhop.programs.failure import Failure, FromGenerator, ShrunkFromTest
from gridhop.programs.timing import Stopwatch
from gridhop.stress import budgets
from gridhop.stress.blame import nothing_compared, with_doubt_of_the_reference
from gridhop.stress.budgets import TRACEABLE_BYTES
from gridhop.stress.cases import RightOutput, with_its_case
from gridhop.stress.conclusion import Conclusion
from gridhop.stress.generators.generator import GeneratorFailed, SteeredGenerator
from gridhop.stress.schedule import Attempt, attempts, first_large_attempts
from gridhop.stress.search import Found, InputSearch
from gridhop.stress.shrinking.lowering import with_lower_constants
from gridhop.stress.shrinking.memory_errors import (
    shrunk_memory_error,
    smallest_memory_error,
)
from gridhop.stress.shrinking.minimize import Minimizer
from gridhop.stress.tally import Tally, digest_of
from gridhop.stress.watch import MemoryChecks, MemoryWatch, Watched

_NOT_AGAIN = N_(
    "an input of {size:,} bytes failed once but not again, so it is not reported; "
    "a variable that is used before it is set, or a run near the time limit, can do that"
)


_NO_FULL_SIZE = N_(
    "no input of the largest size was tried, so a program that is too slow, or whose array is too "
    "short, may have passed; give more --seconds"
)
_UNCHECKED = N_(
    "there was no time to run {count:,} of the inputs under the sanitizers; give more --seconds"
)
_LESSER = N_("the output was right, so this may be harmless, as it is in a hash. {complaint}")


class _FailedTest(NamedTuple):
    test: Test
    found: Found


class _Stretch(NamedTuple):
    """One part of a search."""

    plan: Callable[[], Iterable[Attempt]]  # This gives the attempts that are still to be made.
    deadline: float
    enough_inputs: float = inf


OpenSearch = Callable[[Tally], AbstractContextManager[InputSearch]]


class CounterexampleFinder:
    def __init__(
        self,
        problem: Problem,
        judge: Judge,
        seed: int,
        seconds: float | None,
        stopwatch: Stopwatch,
        memory_checks: MemoryChecks | None = None,
        right_output: RightOutput = lambda _: None,
    ) -> None:
        """With no `seconds`, the search goes on until a pass would mean something."""
        self._problem, self._judge, self._seed, self._seconds = problem, judge, seed, seconds
        self._stopwatch, self._memory_checks = stopwatch, memory_checks
        self._right_output = right_output
        self._watch = MemoryWatch(memory_checks) if memory_checks else None
        self._tally, self._start = Tally(), stopwatch.clock()
        self._warnings: list[str] = []
        self._minimizer: Minimizer | None = None
        self._so_far: list[Failure] = []  # These would be reported, if the user stopped it now.
        self._is_interrupted = self._has_met_a_fluke = False

    def status(self) -> tuple[str, float | None]:
        if self._minimizer:
            return tr("shrinking a failure: {size:,} bytes", size=self._minimizer.smallest), None
        label = tr_n("{count:,} input", "{count:,} inputs", self._tally.compared)
        share = (self._stopwatch.clock() - self._start) / (self._seconds or budgets.USUAL_SECONDS)
        return label, share if share <= 1 else None

    def find(self, open_search: OpenSearch | None) -> Conclusion:
        """There is no search to open if the user gave only tests."""
        try:
            if failed := self._first_failed_test():
                failures = self._no_larger_than(failed, open_search)
            elif open_search:
                failures = self._generated(open_search)
            else:
                failures = self._postponed() or self._memory_error(None)
        finally:
            if self._watch:
                self._watch.close()
        self._so_far = failures
        return self._concluded(failures)

    def when_interrupted(self) -> Conclusion | None:
        """Return what was known at a Ctrl-C, if that includes a failure."""
        self._is_interrupted = True
        return self._concluded(self._so_far) if self._so_far else None

    def _concluded(self, failures: list[Failure]) -> Conclusion:
        tally = self._tally
        if not (failures or tally.compared):
            failures = [nothing_compared(tally)]
        failures = [with_doubt_of_the_reference(failure, tally) for failure in failures]
        return Conclusion(
            failures, tally, list(dict.fromkeys(self._warnings)), self._is_interrupted
        )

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
            if self._watch:
                self._watch.offer(Watched(contents.input, None, judgement))
            return None
        failure = judgement.failure
        if failure.culprit == "reference" and failure.verdict in ("WA", "PE"):
            message = N_("Its output is not the answer that lies beside {file}.")
            notes = [tr(message, file=test.input.place), *failure.notes]
            return Found(None, judgement, replace(failure, notes=notes))
        if not (confirmed := self._confirmed([failure], contents.answer)):
            return None
        return Found(None, judgement, traced_to_test(confirmed, test, contents, self._judge))

    def _no_larger_than(self, failed: _FailedTest, open_search: OpenSearch | None) -> list[Failure]:
        """A format can read the test and shrink it. A generator can only look for another."""
        own = self._so_far = [failed.found.failure]
        if not open_search or own[0].culprit != "source":
            return own
        others = []
        if self._problem.format:
            others = self._shrunk_test(failed, open_search)
        elif len(own[0].input) > TRACEABLE_BYTES:
            others = self._generated(open_search)
        outright = [other for other in others if not other.is_seen_only_by_sanitizers]
        is_better = (
            outright and outright[0].culprit == "source" and _size(outright[0]) < _size(own[0])
        )
        return others if is_better else own

    def _shrunk_test(self, failed: _FailedTest, open_search: OpenSearch) -> list[Failure]:
        with open_search(self._tally) as search:
            shrunk = self._minimized(search, failed.found, search.clock())
        if self._tally.generated:  # Then it may come from an input that was drawn.
            return shrunk
        return [replace(one, origin=ShrunkFromTest(failed.test.input.place)) for one in shrunk]

    def _generated(self, open_search: OpenSearch) -> list[Failure]:
        try:
            with open_search(self._tally) as search:
                search.watch = self._watch
                # The judge can run nothing once the search is closed.
                return self._searched(search) or self._postponed() or self._memory_error(search)
        except GeneratorFailed as error:
            return [error.failure]

    def _searched(self, search: InputSearch) -> list[Failure]:
        self._start = search.clock()
        for plan, deadline, enough in self._stretches():
            while first := next(search.failures(plan(), deadline, enough=enough), None):
                if failures := self._minimized(search, first, deadline):
                    return self._after_any_wrong_answer(search, failures, deadline)
        is_steered = isinstance(search.generator, SteeredGenerator)
        if is_steered and not (self._tally.full_size or self._tally.has_run_out):
            self._warnings.append(tr(_NO_FULL_SIZE))
        return []

    def _stretches(self) -> Iterator[_Stretch]:
        tally, latest = self._tally, self._start + budgets.MOST_SECONDS

        def missing_large() -> list[Attempt]:
            large = first_large_attempts(self._seed)
            return [one for one in large if one.number not in tally.full_size]

        def small() -> Iterable[Attempt]:
            return (one for one in self._next_attempts() if one.budget < budgets.HUGE)

        yield _Stretch(self._next_attempts, self._start + (self._seconds or budgets.USUAL_SECONDS))
        if self._seconds is None and not tally.has_run_out:
            yield _Stretch(missing_large, latest)
            if tally.different < budgets.ENOUGH_INPUTS:
                yield _Stretch(small, latest, budgets.ENOUGH_INPUTS)

    def _next_attempts(self) -> Iterator[Attempt]:
        return attempts(self._seed, self._tally.last_attempt + 1)

    def _after_any_wrong_answer(
        self, search: InputSearch, failures: list[Failure], deadline: float
    ) -> list[Failure]:
        """The judge's limit may be looser than gridhop's default, but a wrong answer is wrong."""
        failure = failures[-1]
        limit = {"TLE": "seconds", "MLE": "memory_mib"}.get(failure.verdict)
        is_by_default = limit and limit not in self._problem.origins and failure.culprit == "source"
        if not is_by_default or _size(failure) <= TRACEABLE_BYTES or self._is_interrupted:
            return failures
        usual_end = min(deadline, self._start + budgets.USUAL_SECONDS)
        end = max(usual_end, search.clock() + budgets.LOOK_SECONDS)
        small = (one for one in self._next_attempts() if one.budget <= budgets.MEDIUM)
        timeout = budgets.short_timeout(0.1)
        for found in search.failures(small, end, timeout, shorter=_size(failure) // 2):
            is_wrong = found.failure.culprit == "source" and found.failure.verdict not in (
                "TLE",
                "MLE",
            )
            if is_wrong and (wrong := self._minimized(search, found, end)):
                return [*wrong, failure]
        return failures

    def _minimized(self, search: InputSearch, first: Found, deadline: float) -> list[Failure]:
        """Return nothing if the failure does not happen again."""
        minimizer = self._minimizer = Minimizer(search, first, budgets.SHRINK_SECONDS)
        try:
            if self._is_a_fluke(first):
                self._minimizer = None
                return []
            memory_error = self._shrink(search, minimizer, first, deadline)
            confirmed = self._confirmed(minimizer.failures())
        except KeyboardInterrupt:
            self._is_interrupted, memory_error = True, None
            if not (confirmed := self._confirmed(minimizer.failures())):
                raise
        self._minimizer = None
        if not confirmed:
            return []
        failure = self._drawn(confirmed.noting(*minimizer.notes_on(confirmed)))
        self._so_far = [failure]
        if (
            _size(failure) > TRACEABLE_BYTES
            and failure.culprit == "source"
            and not self._is_interrupted
        ):
            with self._stopwatch.timing(N_("shrinking")):
                failure = self._drawn(with_lower_constants(search, failure, self._seed) or failure)
            self._so_far = [failure]
        if failure.culprit == "source" and not self._is_interrupted:
            failure = with_its_case(failure, search, self._right_output)
        if (
            memory_error
            and failure.culprit == "source"
            and 2 * _size(memory_error) < _size(failure)
        ):
            return self._with_memory_error([failure], memory_error)
        return [failure]

    def _is_a_fluke(self, found: Found) -> bool:
        """A fork may fail where a new start does not, and shrinking that would waste the search."""
        failure = found.failure
        is_quick = failure.verdict != "TLE" and _size(failure) <= budgets.COSTLY_BYTES
        return bool(found.attempt) and is_quick and not self._confirmed([failure])

    def _shrink(
        self, search: InputSearch, minimizer: Minimizer, first: Found, deadline: float
    ) -> Failure | None:
        """Returns a small input with a memory error, if the failure stays large and has one."""
        tried = first.attempt.number if first.attempt else 0
        with self._stopwatch.timing(N_("shrinking")):
            minimizer.do_quick_work(attempts(self._seed, tried + 1), deadline)
            small = self._small_memory_error(search, minimizer)
            is_explained = small and _size(small) <= TRACEABLE_BYTES
            may_be_lowered = (
                isinstance(search.generator, SteeredGenerator)
                and search.generator.constants
                and search.generator.fixed_draws > budgets.MEDIUM
            )
            has_a_better_way = is_explained or may_be_lowered
            minimizer.do_costly_work(
                budgets.EXPLAINED_SECONDS if has_a_better_way else budgets.COSTLY_SECONDS
            )
        return small

    def _small_memory_error(self, search: InputSearch, minimizer: Minimizer) -> Failure | None:
        found, checks = minimizer.smallest_found, self._memory_checks
        if not checks or minimizer.smallest <= TRACEABLE_BYTES or found.failure.culprit != "source":
            return None
        return smallest_memory_error(checks.memory_errors, search, found, attempts(self._seed))

    def _memory_error(self, search: InputSearch | None) -> list[Failure]:
        """Nothing has failed outright. But the sanitizers have been watching."""
        if not (self._watch and self._memory_checks):
            return []
        unchecked = self._watch.catch_up(self._stopwatch.clock)
        if not self._watch.error:
            self._warnings += [tr(_UNCHECKED, count=unchecked)] if unchecked else []
            lesser = list(self._watch.lesser.values())[:1]
            self._warnings += [tr(_LESSER, complaint=complaint.note()) for complaint in lesser]
            return []
        (input, attempt, judgement), errors = self._watch.error
        first = Failure("RE", input, diagnostics=errors[:1], is_seen_only_by_sanitizers=True)
        self._so_far = [self._drawn(first) if attempt else first]
        if not search or not (attempt or self._problem.format):
            return self._so_far
        with self._stopwatch.timing(N_("shrinking")):
            found, errors_on = Found(attempt, judgement, first), self._memory_checks.memory_errors
            plan = attempts(self._seed)
            small = shrunk_memory_error(
                errors_on, errors, search, found, plan, is_all_there_is=True
            )
        return self._with_memory_error([], small) or self._so_far

    def _with_memory_error(self, failures: list[Failure], small: Failure) -> list[Failure]:
        """The source may fail on the small input outright, and the reference must take it."""
        if not (there := failure_in(self._judge.compare(small.input))):
            return [self._drawn(replace(small, is_seen_only_by_sanitizers=True)), *failures]
        outright = self._judge.confirm(there) if there.culprit == "source" else None
        return [self._drawn(outright)] if outright else failures

    def _drawn(self, failure: Failure) -> Failure:
        return replace(failure, origin=FromGenerator(self._seed))

    def _confirmed(
        self, failures: Sequence[Failure], answer: bytes | None = None
    ) -> Failure | None:
        for failure in failures:
            if confirmed := self._judge.confirm(failure, answer):
                return confirmed
        if not self._has_met_a_fluke:
            self._warnings.append(tr(_NOT_AGAIN, size=_size(failures[-1])))
        self._has_met_a_fluke = True
        return None

    def _postponed(self) -> list[Failure]:
        """The search is over, so no more will be learnt of whether the reference can be trusted."""
        tally = self._tally
        if not (postponed := tally.postponed):
            return []
        if confirmed := self._judge.confirm(postponed):
            return [self._drawn(confirmed) if tally.generated else confirmed]
        if ruled_out := ruled_out_in(self._judge.compare(postponed.input, is_final=True)):
            tally.note_ruled_out(ruled_out.fault)
        return []


def _size(failure: Failure) -> int:
    return len(failure.input)
