"""A source or a reference that has been built, with all the ways to run it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gridhop.judging.failure import Cause, Failure
from gridhop.programs.building.inspector import Inspector
from gridhop.programs.files.solution_runner import SolutionRunner
from gridhop.programs.languages.c.habits import early_close
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.programs.source.source import Build, Source
from gridhop.programs.source.variant import Unbuilt, Variant

_CHECKED_SECONDS = 3  # The sanitizers slow a program down. A hang gets a third of this.


@dataclass(frozen=True)
class Solution:
    build: Build
    runner: SolutionRunner
    inspector: Inspector
    runner_of: Callable[[Variant], SolutionRunner | Unbuilt]

    @property
    def source(self) -> Source:
        return self.build.source

    def hints_on(self, failure: Failure) -> list[str]:
        is_cut_short = failure.is_a_difference and (failure.expected or b"").startswith(
            failure.actual
        )
        hint = is_cut_short and self.source.language.is_c and early_close(self.source)
        return [hint] if hint else []

    def with_lines(self, failure: Failure, *, is_inspected: bool) -> Failure:
        """Add what the checks and the compiler say of its lines."""
        if failure.is_seen_only_by_sanitizers:
            return _with_memory_cause(failure, failure.diagnostics)
        if is_inspected:
            seconds = _CHECKED_SECONDS / (3 if failure.verdict == "TLE" else 1)
            inspection = self.inspector.check_own_lines(failure.input, seconds)
            complaints = inspection.complaints[:2]
            if inspection.gap and not inspection.is_whole:
                failure = failure.noting(inspection.gap)
            failure = _with_memory_cause(failure, complaints).with_diagnostics(*complaints)
        failure = failure.noting(*self.build.hints(is_past_a_limit=failure.is_past_a_limit))
        failure = failure.noting(*self.hints_on(failure))
        return failure.with_diagnostics(*self.build.compiler_warnings)


def _with_memory_cause(failure: Failure, complaints: Sequence[Diagnostic]) -> Failure:
    causes = [Cause("memory", one.line) for one in complaints if one.is_memory_error and one.line]
    return replace(failure, causes=[*failure.causes, *causes[:1]])
