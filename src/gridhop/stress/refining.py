"""Take a first failure to the one that is reported: shrunk, confirmed, and placed in its case."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gridhop.i18n import N_, tr
from gridhop.judging.doubts import what_to_add
from gridhop.judging.failure import Failure, FromGenerator
from gridhop.judging.judge import Judge, Question
from gridhop.judging.judgement import Doubt, Failed, Judgement, Undecided, failure_in
from gridhop.judging.result import CannotTell, HelperFailed, Result, SourceFailed, blaming
from gridhop.programs.running.timing import Stopwatch
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.stress import budgets
from gridhop.stress.cases import RightOutput, with_its_case
from gridhop.stress.generators.generator import Generator, SteeredGenerator
from gridhop.stress.schedule import attempts
from gridhop.stress.search import Found, InputSearch
from gridhop.stress.shrinking.lowering import with_lower_constants
from gridhop.stress.shrinking.memory_errors import memory_errors, towards_memory_errors
from gridhop.stress.shrinking.minimize import Minimizer
from gridhop.stress.tally import Doubted
from gridhop.stress.watch import MemoryChecks, Watched

_NOT_AGAIN = N_(
    "an input of {size:,} bytes failed once but not again, so it is not reported; "
    "a busy machine, or a run near a limit, can do that"
)
_SHRINKING = N_("shrinking")


@dataclass(frozen=True)
class _DoubtsCount(Judge):
    """For shrinking, a doubt of this kind counts as a failure."""

    judge: Judge
    doubt: Doubt

    def judged(self, question: Question) -> Judgement:
        match judgement := self.judge.judged(question):
            case Undecided(cost, self.doubt, Failure() as failure):
                return Failed(cost, failure)
        return judgement


@dataclass
class Refiner:
    judge: Judge
    seed: int
    stopwatch: Stopwatch
    memory_checks: MemoryChecks | None = None
    right_output: RightOutput = lambda _: None

    def __post_init__(self) -> None:
        self.best: Failure | None = None  # This is the smallest that has been confirmed.
        self.minimizer: Minimizer | None = None  # There is one while a failure is being shrunk.
        self.fluke: Failure | None = None  # The source failed so once, but not again.
        self.warnings: list[str] = []

    def refined(self, search: InputSearch, first: Found, deadline: float) -> Result | None:
        """Return None if the failure does not happen again."""
        minimizer = self.minimizer = Minimizer(search, first, budgets.SHRINK_SECONDS)
        if self._is_a_fluke(first):
            self.minimizer = None
            return None
        with self.stopwatch.timing(_SHRINKING):
            memory_error = self._shrink(search, minimizer, first, deadline)
        if not (failure := self._smallest_confirmed(minimizer)):
            return None
        if not failure.is_the_sources:
            return HelperFailed(failure)
        failure = self._kept(self._with_lower_constants(search, failure))
        failure = with_its_case(failure, search, self.right_output)
        if memory_error and 2 * len(memory_error.input) < len(failure.input):
            return self._beside(failure, memory_error)
        return SourceFailed(failure)

    def refined_memory_error(
        self, search: InputSearch | None, watched: Watched, errors: Sequence[Diagnostic]
    ) -> SourceFailed:
        """The input has passed, but the sanitizers have seen these errors on it."""
        first = Failure(
            "RE", watched.input, diagnostics=errors[:1], is_seen_only_by_sanitizers=True
        )
        first = self.best = self.drawn(first) if watched.attempt else first
        if not (search and self.memory_checks):
            return SourceFailed(first)
        with self.stopwatch.timing(_SHRINKING):
            found = Found(watched.attempt, watched.judgement, first)
            minimizer = towards_memory_errors(errors, self.memory_checks, search, found, self.seed)
            minimizer.do_costly_work(budgets.COSTLY_SECONDS)
        return SourceFailed(self._as_it_fails(minimizer.failures()[0]) or first)

    def refined_doubt(self, search: InputSearch | None, doubted: Doubted) -> Result:
        """Shrinking may come upon a failure that nothing disputes, and that is better."""
        undecided, failure = doubted.judgement, doubted.failure
        if not (search and doubted.attempt):
            return CannotTell(what_to_add(undecided), failure)
        first = Found(doubted.attempt, Failed(undecided.cost, failure), failure)
        doubting = search.judged_by(_DoubtsCount(self.judge, undecided.doubt))
        minimizer = Minimizer(doubting, first, budgets.DOUBT_SECONDS)
        with self.stopwatch.timing(_SHRINKING):
            minimizer.do_quick_work(iter(()), search.clock())
            minimizer.do_costly_work(budgets.DOUBT_SECONDS)
        smallest = minimizer.failures()[0]
        match self.judge.compare(smallest.input, is_final=True):
            case Failed(failure=sure):
                return blaming(self.drawn(sure))
            case Undecided(doubt=undecided.doubt, failure=Failure() as smaller):
                failure = smaller
        return CannotTell(what_to_add(undecided), self.drawn(failure))

    def confirmed(self, failures: Sequence[Failure], answer: bytes | None = None) -> Failure | None:
        """Return the first of these that happens again."""
        for failure in failures:
            if again := self.judge.confirm(failure, answer):
                return again
        first = failures[-1]
        if first.is_the_sources and not first.is_past_a_limit:
            self.fluke = min(self.fluke or first, first, key=lambda one: len(one.input))
        elif not self.warnings:  # One such warning is enough.
            self.warnings.append(tr(_NOT_AGAIN, size=len(first.input)))
        return None

    def best_so_far(self) -> Failure | None:
        """This is for a Ctrl-C, which may come in the midst of shrinking."""
        if self.minimizer:
            self._smallest_confirmed(self.minimizer)
        return self.best

    def drawn(self, failure: Failure) -> Failure:
        return replace(failure, origin=FromGenerator(self.seed))

    def _is_a_fluke(self, found: Found) -> bool:
        """A fork may fail where a new start does not, and shrinking that would waste the search."""
        failure = found.failure
        is_slow = failure.verdict == "TLE" or len(failure.input) > budgets.COSTLY_BYTES
        if is_slow or not found.attempt:
            return False
        return not self.confirmed([failure])

    def _shrink(
        self, search: InputSearch, minimizer: Minimizer, first: Found, deadline: float
    ) -> Failure | None:
        """Returns a small input with a memory error, if the failure stays large and has one."""
        tried = first.attempt.number if first.attempt else 0
        minimizer.do_quick_work(attempts(self.seed, tried + 1), deadline)
        small = self._small_memory_error(search, minimizer)
        is_explained = small and len(small.input) <= budgets.TRACEABLE_BYTES
        if is_explained or _has_a_large_fixed_count(search.generator):
            minimizer.do_costly_work(budgets.EXPLAINED_SECONDS)
        else:
            minimizer.do_costly_work(budgets.COSTLY_SECONDS)
        return small

    def _small_memory_error(self, search: InputSearch, minimizer: Minimizer) -> Failure | None:
        found, checks = minimizer.smallest_found, self.memory_checks
        is_large = minimizer.smallest > budgets.TRACEABLE_BYTES
        if not (checks and is_large and found.failure.is_the_sources):
            return None
        if not (errors := memory_errors(checks, found.failure.input)):
            return None
        return towards_memory_errors(errors, checks, search, found, self.seed).failures()[0]

    def _smallest_confirmed(self, minimizer: Minimizer) -> Failure | None:
        failure = self.confirmed(minimizer.failures())
        self.minimizer = None
        return failure and self._kept(self.drawn(failure.noting(*minimizer.notes_on(failure))))

    def _kept(self, failure: Failure) -> Failure:
        if not self.best or (failure.is_the_sources and len(failure.input) < len(self.best.input)):
            self.best = failure
        return failure

    def _with_lower_constants(self, search: InputSearch, failure: Failure) -> Failure:
        if len(failure.input) <= budgets.TRACEABLE_BYTES:
            return failure
        with self.stopwatch.timing(_SHRINKING):
            return self.drawn(with_lower_constants(search, failure, self.seed) or failure)

    def _beside(self, failure: Failure, memory_error: Failure) -> SourceFailed:
        small = self._as_it_fails(memory_error)
        if small and small.is_seen_only_by_sanitizers:
            return SourceFailed(failure, memory_error=small)
        return SourceFailed(small or failure)

    def _as_it_fails(self, memory_error: Failure) -> Failure | None:
        """The source may fail on that input outright. None says that the reference refuses it."""
        if not (outright := failure_in(self.judge.compare(memory_error.input))):
            return self.drawn(replace(memory_error, is_seen_only_by_sanitizers=True))
        again = self.judge.confirm(outright) if outright.is_the_sources else None
        return again and self.drawn(again)


def _has_a_large_fixed_count(generator: Generator) -> bool:
    if not isinstance(generator, SteeredGenerator):
        return False
    return bool(generator.constants) and generator.fixed_draws > budgets.MEDIUM
