"""Shrink towards a memory error, which may need a large input only to show in the output."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from gridhop.judging.failure import Failure
from gridhop.judging.judge import Judge, Question
from gridhop.judging.judgement import Cost, Failed, Judgement, Passed
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.stress import budgets
from gridhop.stress.schedule import attempts
from gridhop.stress.search import Found, InputSearch
from gridhop.stress.shrinking.minimize import Minimizer
from gridhop.stress.watch import MemoryChecks


@dataclass(frozen=True)
class _MemoryErrorJudge(Judge):
    """An input fails if the sanitizers see a memory error on one of these lines."""

    checks: MemoryChecks
    lines: Collection[int]

    def judged(self, question: Question) -> Judgement:
        input = question.input
        if same := [one for one in memory_errors(self.checks, input) if one.line in self.lines]:
            return Failed(Cost(len(input)), Failure("RE", input, diagnostics=same[:1]))
        return Passed(Cost(len(input)))


def memory_errors(checks: MemoryChecks, input: bytes) -> list[Diagnostic]:
    complaints = checks.check_own_lines(input, budgets.SANITIZED_RUN_SECONDS).complaints
    return [complaint for complaint in complaints if complaint.is_memory_error]


def towards_memory_errors(
    errors: Sequence[Diagnostic], checks: MemoryChecks, search: InputSearch, found: Found, seed: int
) -> Minimizer:
    """Do the quick work of shrinking an input that has these errors."""
    judge = _MemoryErrorJudge(checks, {error.line for error in errors})
    failure = Failure("RE", found.failure.input, diagnostics=errors[:1])
    start = Found(found.attempt, Failed(Cost(len(failure.input)), failure), failure)
    minimizer = Minimizer(search.judged_by(judge), start, budgets.MEMORY_ERROR_SECONDS)
    minimizer.do_quick_work(attempts(seed), search.clock() + budgets.MEMORY_ERROR_SECONDS)
    return minimizer
