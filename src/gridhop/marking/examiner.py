"""Run one program after another on a problem's tests."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.judging.builder import Builder, BuildFailed, with_source_lines
from gridhop.judging.checker import Checker
from gridhop.judging.choice import Judges
from gridhop.judging.doubts import Decimals, what_to_add
from gridhop.judging.judge import Judge, contents_of, judged_on_test, traced_to_test
from gridhop.judging.judgement import Caveat, Failed, Judgement, Passed, Undecided
from gridhop.marking.answers import counts
from gridhop.marking.scorecard import Row, Scorecard
from gridhop.problems.problem import Problem
from gridhop.problems.scoring import earned, total_score
from gridhop.problems.tests import Contents, Test
from gridhop.programs.failure import FAILED, Failure, compile_failure
from gridhop.programs.named_files import SolutionRunner
from gridhop.programs.run import CannotRun
from gridhop.programs.source import Build, CompileError
from gridhop.programs.verdicts import Verdict

_KEPT_OUTPUT_BYTES = 1 << 22  # A class may fail on many large tests.


@dataclass
class Sitting:
    """One program on its way through the tests."""

    build: Build
    runner: SolutionRunner
    rows: dict[Test, Row] = field(default_factory=dict)
    # These lack their input and answer. The smallest test comes first.
    failures: dict[Test, Failure] = field(default_factory=dict)
    doubted: tuple[Test, Undecided] | None = None

    @property
    def verdict(self) -> Verdict | None:
        if self.failures:
            return next(iter(self.failures.values())).verdict
        has_passed = any(row.counts for row in self.rows.values()) and not self.doubted
        return "AC" if has_passed else None


class Examiner:
    def __init__(
        self,
        problem: Problem,
        builder: Builder,
        judges: Judges,
        folder: Path,
        *,
        is_class: bool,
        after_each_test: Callable[[], None],
    ) -> None:
        self._after_each_test = after_each_test
        self.caveats: set[Caveat] = set()
        self._problem, self._builder, self._judges = problem, builder, judges
        self._folder, self._numbers, self._is_class = folder, count(), is_class
        self._smallest_first = sorted(problem.tests, key=lambda test: test.input.size)
        self._has_fixed_decimals = cache(self._learn_the_decimals)

    def try_the_checker(self) -> None:
        """Raise ProblemError before the class is built, if the checker accepts anything."""
        for test in self._smallest_first[:1]:
            check = self._judges.output_check(self._problem.for_test(test))
            input, answer = self._contents(test)[0]
            if isinstance(check, Checker) and answer and answer.strip():
                check.require_trust(input, answer)

    def run(self, file: Path) -> Sitting | Scorecard:
        """Do the work that may go on beside another program's. Raises CannotRun."""
        try:
            with self._builder.stopwatch.timing(N_("building")):
                build = self._builder.build("source", file, self._folder / str(next(self._numbers)))
        except BuildFailed as failed:
            if not isinstance(error := failed.error, CompileError):
                raise error from None
            return Scorecard(
                "CE", failure=lambda: compile_failure(error), compile_error=error, score=0
            )
        sitting = Sitting(build, self._builder.runner(build))
        for test in self._smallest_first:
            self._run_on(test, sitting)
            self._after_each_test()
        return sitting

    def finish(self, _file: Path, sitting: Sitting | Scorecard) -> Scorecard:
        """Do the rest, while no other program runs."""
        if isinstance(sitting, Scorecard):
            return sitting
        if self._is_class:  # The others may have slowed it down.
            for test in [test for test, row in sitting.rows.items() if row.verdict == "TLE"]:
                self._run_on(test, sitting)
        slips = list(sitting.runner.slips) if sitting.failures else []
        card = Scorecard(
            sitting.verdict,
            [sitting.rows[test] for test in self._problem.tests],
            self._failure_to_show(sitting),
            _doubt_of(sitting),
            notes=[*slips, *sitting.build.notes, *filter(None, [sitting.runner.note()])],
            warnings=sitting.build.warnings,
        )
        return self._with_score(card, sitting)

    def _with_score(self, card: Scorecard, sitting: Sitting) -> Scorecard:
        scoring = self._problem.scoring
        if not (scoring and card.counted) or any(row.verdict is None for row in card.counted):
            return card
        shares = {test.input.place: row.share for test, row in sitting.rows.items()}
        subtasks = earned(scoring, shares) if scoring.has_groups else ()
        return replace(card, score=total_score(scoring, shares), subtasks=subtasks)

    def _contents(self, test: Test) -> list[Contents]:
        return contents_of(test, self._problem.for_test(test))

    def _judge(self, test: Test, sitting: Sitting) -> Judge:
        problem = self._problem.for_test(test)
        if not counts(test, problem):  # A checker cannot judge without the answer.
            problem = replace(problem, checker=None)
        return self._judges.judge(problem, sitting.build, {"source": sitting.runner})

    def _run_on(self, test: Test, sitting: Sitting) -> None:
        judgement = self._decided(judged_on_test(self._judge(test, sitting), self._contents(test)))
        _, seconds, memory_mib, _ = judgement.cost
        row = Row(test.name, None, seconds, memory_mib, counts=counts(test, self._problem))
        if not isinstance(judgement, Failed):
            sitting.failures.pop(test, None)
        match judgement:
            case Failed(failure=failure) if failure.culprit != "source":
                raise CannotRun(f"{test.input.place}: {fault_of_helper(failure)}")
            case Failed(failure=failure, share=share):
                row = row._replace(verdict=failure.verdict, share=share)
                _keep(failure, test, sitting.failures)
            case Undecided(failure=Failure() as difference) if not sitting.doubted:
                sitting.doubted = test, replace(judgement, failure=_without_test(difference))
            case Passed(unjudged_output=bytes(output)):
                row = row._replace(unjudged_output=None if self._is_class else output)
            case Passed(caveat=caveat):
                row = row._replace(verdict="AC", share=1)
                self.caveats.update(filter(None, [caveat]))
        sitting.rows[test] = row

    def _decided(self, judgement: Judgement) -> Judgement:
        """If all the answers have the same few decimals, the problem asks for just those."""
        match judgement:
            case Undecided(cost, "only rounding differs", Failure() as failure):
                return Failed(cost, failure) if self._has_fixed_decimals() else judgement
        return judgement

    def _learn_the_decimals(self) -> bool:
        decimals = Decimals()
        for test in self._problem.tests:
            decimals.note(self._contents(test)[0].answer or b"")
        return decimals.are_fixed

    def _failure_to_show(self, sitting: Sitting) -> Callable[[], Failure] | None:
        if sitting.failures:
            test, failure = next(iter(sitting.failures.items()))
        elif sitting.doubted and sitting.doubted[1].failure:
            test, failure = sitting.doubted[0], sitting.doubted[1].failure
        else:
            return None
        explained = _without_test(self._explained(failure, test, sitting))
        return lambda: self._with_test(explained, test)

    def _explained(self, failure: Failure, test: Test, sitting: Sitting) -> Failure:
        contents, judge = self._contents(test)[0], self._judge(test, sitting)
        failure = traced_to_test(replace(failure, input=contents.input), test, contents, judge)
        # A build with the sanitizers for each student would take longer than all the rest.
        is_sanitized = bool(sitting.failures) and not (self._is_class or self._problem.interactor)
        with closing(self._builder.sanitizer(sitting.build)) as sanitizer:
            return with_source_lines(failure, sanitizer if is_sanitized else None, sitting.build)

    def _with_test(self, failure: Failure, test: Test) -> Failure:
        input, answer = self._contents(test)[0]
        return replace(failure, input=input, expected=None if self._problem.interactor else answer)


def _doubt_of(sitting: Sitting) -> str | None:
    if sitting.doubted:
        return what_to_add(sitting.doubted[1])
    return None if sitting.verdict else tr("no input here has an answer, so nothing was compared")


def fault_of_helper(failure: Failure) -> str:
    return "\n".join([tr(FAILED[failure.culprit]), *failure.sentences()])


def _keep(failure: Failure, test: Test, failures: dict[Test, Failure]) -> None:
    """Only the smallest failure is shown, but one for time may go away in a second run."""
    if test in failures or all(earlier.verdict == "TLE" for earlier in failures.values()):
        failures[test] = _without_test(failure)


def _without_test(failure: Failure) -> Failure:
    return replace(failure, input=b"", expected=None, actual=failure.actual[:_KEPT_OUTPUT_BYTES])
