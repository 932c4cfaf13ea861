"""Find one confirmed failure: try the user's tests, search, shrink, and confirm."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from gridhop.i18n import N_, tr, tr_n
from gridhop.judging.failure import Failure, FromTest, ShrunkFromTest
from gridhop.judging.judge import against_its_answer, contents_of, judged_on_test, traced_to_test
from gridhop.judging.judgement import Failed, RuledOut, Undecided
from gridhop.judging.result import (
    CannotTell,
    HelperFailed,
    NoFailure,
    Result,
    SourceFailed,
    blaming,
    with_each_failure,
)
from gridhop.problems.problem import Problem
from gridhop.problems.tests import Test
from gridhop.programs.running.timing import Status
from gridhop.stress import budgets
from gridhop.stress.blame import nothing_compared
from gridhop.stress.generators.generator import Generator, GeneratorFailed, SteeredGenerator
from gridhop.stress.generators.validating import VALIDATING
from gridhop.stress.refining import Refiner
from gridhop.stress.schedule import Attempt, attempts, first_large_attempts
from gridhop.stress.search import Found, InputSearch
from gridhop.stress.tally import Doubted, Tally, digest_of
from gridhop.stress.watch import MemoryWatch, Watched
from gridhop.system.own import cores

_NO_FULL_SIZE = N_(
    "no input of the largest size was tried, so a program that is too slow, or whose array is too "
    "short, may have passed; give more --seconds"
)
_UNCHECKED = N_(
    "the sanitizers could not check {count:,} of the inputs to the end, for want of time or memory"
)
_ONLY_ONCE = N_(
    "the program failed on this input once, but not when it was run again, so gridhop cannot tell; "
    "look for a variable that is used before it is set, or for a result that depends on chance"
)
_MAYBE_HARMLESS = N_(
    "the output was right, so this may be harmless, as it is in a hash. {complaint}"
)


class Conclusion(NamedTuple):
    result: Result
    tally: Tally
    warnings: Sequence[str]
    is_interrupted: bool = False  # The user ended the shrinking with Ctrl-C.


# This gives a search that counts in that tally. It may raise GeneratorFailed.
OpenSearch = Callable[[Tally], InputSearch]


class CounterexampleFinder:
    def __init__(
        self,
        problem: Problem,
        refiner: Refiner,
        open_search: OpenSearch | None,
        seconds: float | None,
    ) -> None:
        """There is no search to open if the user gave only tests.

        With no `seconds`, the search goes on until a pass would mean something.
        """
        self._problem, self._refiner, self._open_search = problem, refiner, open_search
        self._judge, self._seed, self._clock = refiner.judge, refiner.seed, refiner.stopwatch.clock
        self._seconds, self._start = seconds, self._clock()
        self._watch = MemoryWatch(refiner.memory_checks) if refiner.memory_checks else None
        self._tally = Tally()
        self._warnings: list[str] = []

    def status(self) -> Status:
        if minimizer := self._refiner.minimizer:
            return tr("shrinking a failure: {size:,} bytes", size=minimizer.smallest), None
        label = tr_n("{count:,} input", "{count:,} inputs", self._tally.compared)
        share = (self._clock() - self._start) / (self._seconds or budgets.USUAL_SECONDS)
        return label, share if share <= 1 else None

    def find(self) -> Conclusion:
        try:
            return self._concluded(self._on_the_tests() or self._on_new_inputs())
        except KeyboardInterrupt:
            if not (best := self._refiner.best_so_far()):
                raise
            return self._concluded(blaming(best))._replace(is_interrupted=True)
        finally:
            if self._watch:
                self._watch.close()

    def _concluded(self, result: Result | None) -> Conclusion:
        warnings = list(dict.fromkeys([*self._refiner.warnings, *self._warnings]))
        return Conclusion(result or _with_no_failure(self._tally), self._tally, warnings)

    # The user's own tests.

    def _on_the_tests(self) -> Result | None:
        for test in sorted(self._problem.tests, key=lambda test: test.input.size):
            if not (found := self._failure_on(test)):
                continue
            if not found.failure.is_the_sources:
                return HelperFailed(found.failure)
            self._refiner.best = found.failure
            return self._smaller_than(found, test) or SourceFailed(found.failure)
        return None

    def _failure_on(self, test: Test) -> Found | None:
        versions = contents_of(test, self._problem)
        contents, judgement = versions[0], judged_on_test(self._judge, versions)
        self._tally.add(digest_of(contents.input), judgement)
        if isinstance(judgement, Undecided) and judgement.failure:
            difference = replace(judgement.failure, origin=FromTest(test.input.place))
            self._tally.note_doubted(Doubted(judgement, difference, None, contents.answer))
        if not isinstance(judgement, Failed):
            if self._watch:
                self._watch.offer(Watched(contents.input, None, judgement))
            return None
        failure = judgement.failure
        if failure.culprit == "reference" and failure.is_a_difference:
            return Found(None, judgement, against_its_answer(failure, test))
        if not (confirmed := self._refiner.confirmed([failure], contents.answer)):
            return None
        return Found(None, judgement, traced_to_test(confirmed, test, contents, self._judge))

    def _smaller_than(self, found: Found, test: Test) -> Result | None:
        """A format can read the test and shrink it. A generator can only look for another."""
        size, other = len(found.failure.input), None
        if self._open_search and self._problem.format:
            other = self._shrunk(found, test, self._open_search(self._tally))
        elif self._open_search and size > budgets.TRACEABLE_BYTES:
            other = self._on_new_inputs()
        if not isinstance(other, SourceFailed) or other.failure.is_seen_only_by_sanitizers:
            return None
        return other if len(other.failure.input) < size else None

    def _shrunk(self, found: Found, test: Test, search: InputSearch) -> Result | None:
        result = self._refiner.refined(search, found, self._clock())
        if not result or self._tally.generated:  # Then it may come from an input that was drawn.
            return result
        return with_each_failure(result, partial(replace, origin=ShrunkFromTest(test.input.place)))

    # New inputs.

    def _on_new_inputs(self) -> Result | None:
        if not self._open_search:
            return self._doubt_or_memory_error(None)
        try:
            search = self._open_search(self._tally)
            search.watch = self._watch
            if not self._problem.interactor:
                search.stopwatch = self._refiner.stopwatch
            return self._searched(search) or self._doubt_or_memory_error(search)
        except GeneratorFailed as error:
            return HelperFailed(error.failure)

    def _searched(self, search: InputSearch) -> Result | None:
        tally, self._start = self._tally, self._clock()
        usual_end = self._start + (self._seconds or budgets.USUAL_SECONDS)
        result = self._first_failure(search, self._next_attempts, usual_end)
        if self._seconds is None and not tally.has_run_out:
            latest = self._start + budgets.MOST_SECONDS
            # A validator's time is given back twice, since it runs in the added time too.
            if taken := self._refiner.stopwatch.seconds.get(VALIDATING, 0) / cores():
                end = min(usual_end + 2 * taken, latest)
                result = result or self._first_failure(search, self._next_attempts, end)
            result = result or self._first_failure(search, self._missing_large_attempts, latest)
            if not result and tally.different < budgets.ENOUGH_INPUTS:
                all_but_huge = partial(self._next_attempts, budgets.BIG)
                result = self._first_failure(search, all_but_huge, latest, budgets.ENOUGH_INPUTS)
        needs_no_size_warning = result or tally.full_size or tally.has_run_out
        if not needs_no_size_warning and _may_be_far_larger(search.generator, tally):
            self._warnings.append(tr(_NO_FULL_SIZE))
        return result

    def _first_failure(
        self,
        search: InputSearch,
        plan: Callable[[], Iterable[Attempt]],
        deadline: float,
        enough: float = inf,
    ) -> Result | None:
        """The plan is asked for again after a failure that does not repeat."""
        while first := next(search.failures(plan(), deadline, enough=enough), None):
            result = self._refiner.refined(search, first, deadline)
            if isinstance(result, SourceFailed) and self._is_past_a_default_limit(result.failure):
                return (
                    self._smaller_failure_within_limits(result.failure, search, deadline) or result
                )
            if result:
                return result
        return None

    def _next_attempts(self, most_draws: float = inf) -> Iterator[Attempt]:
        upcoming = attempts(self._seed, self._tally.last_attempt + 1)
        return (attempt for attempt in upcoming if attempt.budget <= most_draws)

    def _missing_large_attempts(self) -> list[Attempt]:
        large = first_large_attempts(self._seed)
        return [attempt for attempt in large if attempt.number not in self._tally.full_size]

    def _is_past_a_default_limit(self, failure: Failure) -> bool:
        """On a tiny input, it is a hang, which any judge would see."""
        if not failure.is_past_a_limit or len(failure.input) <= budgets.TRACEABLE_BYTES:
            return False
        limit = "seconds" if failure.verdict == "TLE" else "memory_mib"
        return limit not in self._problem.origins

    def _smaller_failure_within_limits(
        self, past_a_limit: Failure, search: InputSearch, deadline: float
    ) -> Result | None:
        """The judge's limit may be looser than gridhop's default, but a wrong answer is wrong."""
        usual_end = min(deadline, self._start + budgets.USUAL_SECONDS)
        end = max(usual_end, self._clock() + budgets.LOOK_SECONDS)
        plan, timeout = self._next_attempts(budgets.MEDIUM), budgets.short_timeout(0.1)
        for found in search.failures(plan, end, timeout, shorter=len(past_a_limit.input) // 2):
            if found.failure.is_past_a_limit or not found.failure.is_the_sources:
                continue
            if isinstance(wrong := self._refiner.refined(search, found, end), SourceFailed):
                return replace(wrong, past_a_limit=past_a_limit)
        return None

    # What is left when nothing has failed outright.

    def _doubt_or_memory_error(self, search: InputSearch | None) -> Result | None:
        """A sure failure is better than a doubt, and a doubt that stays is no pass."""
        doubts = []
        for doubted in sorted(self._tally.doubted.values(), key=_size):
            result = self._judged_again(doubted, search)
            if isinstance(result, Doubted):
                doubts.append(result)
            elif result:
                return result
        if memory_error := self._memory_error(search):
            return memory_error
        if doubts:
            return self._refiner.refined_doubt(search, doubts[0])
        fluke = self._refiner.fluke
        return CannotTell(tr(_ONLY_ONCE), fluke) if fluke else None

    def _judged_again(
        self, doubted: Doubted, search: InputSearch | None
    ) -> Doubted | Result | None:
        """Later inputs may have shown that a helper works, and so have settled the doubt."""
        failure = doubted.failure
        judgement = self._judge.compare(failure.input, answer=doubted.answer, is_final=True)
        match judgement:
            case Failed() if search and doubted.attempt:
                found = Found(doubted.attempt, judgement, judgement.failure)
                return self._refiner.refined(search, found, self._clock())
            case Failed():
                return blaming(replace(judgement.failure, origin=failure.origin))
            case RuledOut(fault=fault):
                self._tally.note_ruled_out(fault)
                return None
            case Undecided(doubt="the reference has printed nothing"):
                return HelperFailed(nothing_compared(self._tally))
            case Undecided(failure=Failure() as again):
                return doubted._replace(
                    judgement=judgement, failure=replace(again, origin=failure.origin)
                )
        return CannotTell(tr(_ONLY_ONCE), failure)

    def _memory_error(self, search: InputSearch | None) -> Result | None:
        if not self._watch:
            return None
        unchecked = self._watch.catch_up(self._clock)
        if self._watch.error:
            watched, errors = self._watch.error
            can_be_shrunk = watched.attempt or self._problem.format
            return self._refiner.refined_memory_error(
                search if can_be_shrunk else None, watched, errors
            )
        self._warnings += self._watch.gaps
        if unchecked:
            self._warnings.append(tr(_UNCHECKED, count=unchecked))
        for complaint in list(self._watch.lesser.values())[:1]:
            self._warnings.append(tr(_MAYBE_HARMLESS, complaint=complaint.note()))
        return None


def _with_no_failure(tally: Tally) -> Result:
    return NoFailure() if tally.compared else HelperFailed(nothing_compared(tally))


def _size(doubted: Doubted) -> int:
    return len(doubted.failure.input)


def _may_be_far_larger(generator: Generator, tally: Tally) -> bool:
    """An input that is always a few numbers has no larger size to try."""
    if not isinstance(generator, SteeredGenerator):
        return False
    return not generator.is_small or tally.largest > budgets.FEW_NUMBERS_BYTES
