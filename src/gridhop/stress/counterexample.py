"""Find one confirmed failure: try the user's inputs, search, shrink, and confirm."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from gridhop.i18n import N_, tr, tr_n
from gridhop.judging.cases import TestCase
from gridhop.judging.judge import Judge, compare_on_test, notes_on_test
from gridhop.programs.failure import Failure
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


@dataclass(frozen=True)
class Result:
    failure: Failure | None  # It is confirmed, and its culprit may be any of the programs.
    tally: Tally
    warnings: Sequence[str]
    is_generated: bool  # The failure comes from the generator, and not from the user's inputs.
    # On this smaller input, the sanitizers see a memory error that the failing input has too.
    memory_error: Failure | None = None
    is_interrupted: bool = False  # The user ended the shrinking with Ctrl-C.


OpenSearch = Callable[[Tally], AbstractContextManager[InputSearch]]


class CounterexampleFinder:
    def __init__(
        self,
        judge: Judge,
        seed: int,
        seconds: float,
        stopwatch: Stopwatch,
        memory_errors: MemoryErrors = lambda *_: [],
        *,
        can_read: bool = False,
    ) -> None:
        """`can_read` says that the generator can read the user's inputs, and so can shrink them."""
        self._can_read = can_read
        self._own: tuple[Found, str] | None = None  # A failure of the user's input, and its name.
        self._judge, self._seed, self._seconds = judge, seed, seconds
        self._stopwatch, self._memory_errors = stopwatch, memory_errors
        self._tally, self._start = Tally(), stopwatch.clock()
        self._warnings: list[str] = []
        self._minimizer: Minimizer | None = None
        self._memory_error: Failure | None = None
        self._is_interrupted = False

    def status(self) -> tuple[str, float | None]:
        if self._minimizer:
            return tr("shrinking a failure: {size:,} bytes", size=self._minimizer.smallest), None
        label = tr_n("{count:,} input", "{count:,} inputs", self._tally.compared)
        return label, min((self._stopwatch.clock() - self._start) / self._seconds, 1)

    def find(self, examples: Sequence[TestCase], open_search: OpenSearch | None) -> Result:
        own = failure = next(filter(None, map(self._try_example, examples)), None)
        if not (own or open_search):
            own = failure = self._postponed_failure()
        is_large = own and len(own.input) > TRACEABLE_BYTES
        if open_search and (not own or (own.culprit == "source" and (is_large or self._can_read))):
            found = self._generated_failure(open_search)
            if not own or (
                found and found.culprit == "source" and len(found.input) < len(own.input)
            ):
                failure = found
        is_generated = failure is not own
        has_known_answer = any(own and one.input == own.input and one.answer for one in examples)
        if failure and (is_generated or not has_known_answer):
            failure = with_doubt_of_the_reference(failure, self._tally)
        elif not (failure or self._tally.compared):
            failure = nothing_compared(self._tally)
        warnings = list(dict.fromkeys(self._warnings))
        small = self._memory_error if is_generated else None
        return Result(failure, self._tally, warnings, is_generated, small, self._is_interrupted)

    def _try_example(self, example: TestCase) -> Failure | None:
        comparison = compare_on_test(self._judge, example)
        self._tally.add(digest_of(example.input), comparison)
        if not (failure := comparison.failure):
            return None
        if failure.culprit == "reference" and failure.verdict in ("WA", "PE"):
            note = tr("Its output is not the answer that lies beside {file}.", file=example.file)
            return replace(failure, notes=[note, *failure.notes])
        confirmed = self._confirmed([failure], example.answer)
        if not confirmed:
            return None
        self._own = Found(None, comparison, confirmed), example.file
        return confirmed.noting(*notes_on_test(self._judge, example))

    def _generated_failure(self, open_search: OpenSearch) -> Failure | None:
        try:
            with open_search(self._tally) as search:
                return self._search(search)
        except GeneratorFailed as error:
            return error.failure

    def _search(self, search: InputSearch) -> Failure | None:
        self._start = search.clock()
        deadline, tried = self._start + self._seconds, 0
        if self._own and self._can_read:
            shrunk, (own, name) = self._minimized(search, self._own[0], 0, deadline), self._own
            if shrunk and len(shrunk.input) < len(own.failure.input) and self._tally.generated == 0:
                return shrunk.noting(tr("This input was shrunk from {file}.", file=name))
            return shrunk
        while first := next(search.failures(attempts(self._seed, tried + 1), deadline), None):
            tried = first.attempt.number if first.attempt else tried
            if confirmed := self._minimized(search, first, tried, deadline):
                return confirmed
        return self._postponed_failure()

    def _minimized(
        self, search: InputSearch, first: Found, tried: int, deadline: float
    ) -> Failure | None:
        minimizer = self._minimizer = Minimizer(search, first, budgets.SHRINK_SECONDS)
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
        confirmed, self._minimizer = self._confirmed(minimizer.failures()), None
        if not confirmed:
            if self._is_interrupted:
                raise KeyboardInterrupt
            return None
        if small and confirmed.culprit == "source" and 2 * len(small.input) < len(confirmed.input):
            # The source may fail on it outright, and the reference must at least take it.
            run = self._judge.compare(small.input)
            if not run.failure:
                self._memory_error = small if run.is_compared else None
            elif run.failure.culprit == "source" and (outright := self._judge.confirm(run.failure)):
                return outright
        return confirmed.noting(*minimizer.notes_on(confirmed))

    def _small_memory_error(self, search: InputSearch, minimizer: Minimizer) -> Failure | None:
        found = minimizer.smallest_found
        if minimizer.smallest <= TRACEABLE_BYTES or found.failure.culprit != "source":
            return None
        return smallest_memory_error(self._memory_errors, search, found, attempts(self._seed))

    def _confirmed(self, failures: Sequence[Failure], answer: str | None = None) -> Failure | None:
        for failure in failures:
            if confirmed := self._judge.confirm(failure, answer):
                return confirmed
        message = N_(
            "an input of {size:,} bytes failed once but not again, so it is not reported; "
            "a variable that is used before it is set, or a run near the time limit, can do that"
        )
        self._warnings.append(tr(message, size=len(failures[-1].input)))
        return None

    def _postponed_failure(self) -> Failure | None:
        """The search is over, so no more will be learnt of whether the reference can be trusted."""
        tally = self._tally
        if not tally.postponed:
            return None
        if confirmed := self._judge.confirm(tally.postponed):
            return confirmed
        tally.note_ruled_out(self._judge.compare(tally.postponed.input).ruled_out)
        return None
