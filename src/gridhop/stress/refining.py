"""Take a first failure to the one that is reported: shrunk, confirmed, and placed in its case."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gridhop.i18n import N_, tr
from gridhop.judging.failure import Failure, FromGenerator
from gridhop.judging.judge import Judge
from gridhop.judging.judgement import failure_in
from gridhop.judging.result import HelperFailed, Result, SourceFailed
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
from gridhop.stress.watch import MemoryChecks, Watched

_NOT_AGAIN = N_(
    "an input of {size:,} bytes failed once but not again, so it is not reported; "
    "a variable that is used before it is set, or a run near the time limit, can do that"
)
_SHRINKING = N_("shrinking")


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

    def confirmed(self, failures: Sequence[Failure], answer: bytes | None = None) -> Failure | None:
        """Return the first of these that happens again."""
        for failure in failures:
            if again := self.judge.confirm(failure, answer):
                return again
        if not self.warnings:  # One such warning is enough.
            self.warnings.append(tr(_NOT_AGAIN, size=len(failures[-1].input)))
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
