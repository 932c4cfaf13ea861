"""Shrink towards a memory error, which may need a large input only to show in the output."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from math import inf

from gridhop.judging.judgement import Cost, Failed, Judgement, Passed, failure_in
from gridhop.programs.diagnostics import Diagnostic
from gridhop.programs.failure import Failure
from gridhop.stress import budgets
from gridhop.stress.schedule import Attempt
from gridhop.stress.search import Found, InputSearch
from gridhop.stress.shrinking.minimize import Minimizer

MemoryErrors = Callable[[bytes, float], list[Diagnostic]]  # Takes an input, and seconds to run.


@dataclass(frozen=True)
class _MemoryErrorJudge:
    """An input fails if the sanitizers see a memory error on one of these lines."""

    errors_on: MemoryErrors
    lines: Collection[int]

    def compare(
        self,
        input: bytes,
        timeout: float = inf,
        reference_timeout: float = inf,
        answer: bytes | None = None,
        *,
        is_final: bool = False,
    ) -> Judgement:
        errors = self.errors_on(input, budgets.SANITIZED_RUN_SECONDS)
        if same := [error for error in errors if error.line in self.lines]:
            return Failed(Cost(len(input)), Failure("RE", input, diagnostics=same[:1]))
        return Passed(Cost(len(input)))

    def confirm(self, failure: Failure, answer: bytes | None = None) -> Failure | None:
        return failure_in(self.compare(failure.input))


def smallest_memory_error(
    errors_on: MemoryErrors, search: InputSearch, found: Found, plan: Iterator[Attempt]
) -> Failure | None:
    """Return the smallest input on which a line goes wrong as it does on the failing input."""
    errors = errors_on(found.failure.input, budgets.SANITIZED_RUN_SECONDS)
    return shrunk_memory_error(errors_on, errors, search, found, plan) if errors else None


def shrunk_memory_error(
    errors_on: MemoryErrors,
    errors: Sequence[Diagnostic],
    search: InputSearch,
    found: Found,
    plan: Iterator[Attempt],
    *,
    is_all_there_is: bool = False,
) -> Failure:
    """It gets more time if there is no other failure to report."""
    judge = _MemoryErrorJudge(errors_on, {error.line for error in errors})
    failure = Failure("RE", found.failure.input, diagnostics=errors[:1])
    start = Found(found.attempt, Failed(Cost(len(failure.input)), failure), failure)
    minimizer = Minimizer(search.judged_by(judge), start, budgets.MEMORY_ERROR_SECONDS)
    minimizer.do_quick_work(plan, search.clock() + budgets.MEMORY_ERROR_SECONDS)
    if is_all_there_is:
        minimizer.do_costly_work(budgets.COSTLY_SECONDS)
    return minimizer.failures()[0]
