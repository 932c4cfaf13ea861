"""Run one program after another on a problem's tests."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from gridhop.i18n import tr
from gridhop.judging.checker import Checker
from gridhop.judging.choice import Judges
from gridhop.judging.doubts import AnswerDecimals, what_to_add
from gridhop.judging.failure import Failure, compile_failure
from gridhop.judging.judge import Judge, contents_of, judged_on_test, traced_to_test
from gridhop.judging.judgement import Caveat, Failed, Judgement, Passed, Undecided
from gridhop.judging.result import CannotTell, HelperFailed, NoFailure, Result, SourceFailed
from gridhop.judging.solution import Solution
from gridhop.judging.verdicts import Verdict
from gridhop.marking.answers import counts
from gridhop.marking.scorecard import OnTest, Scorecard
from gridhop.problems.problem import Problem
from gridhop.problems.scoring import earned, total_score
from gridhop.problems.tests import Contents, Test
from gridhop.programs.running.run import CannotRun
from gridhop.programs.source.source import CompileError

_KEPT_OUTPUT_BYTES = 1 << 22  # A class may fail on many large tests.


@dataclass
class Sitting:
    """One program on its way through the tests."""

    solution: Solution
    rows: dict[Test, OnTest] = field(default_factory=dict)
    # These lack their input and answer. The smallest test comes first.
    failures: dict[Test, Failure] = field(default_factory=dict)
    doubted: tuple[Test, Undecided] | None = None

    @property
    def verdict(self) -> Verdict | None:
        if self.failures:
            return next(iter(self.failures.values())).verdict
        has_passed = any(row.counts for row in self.rows.values()) and not self.doubted
        return "AC" if has_passed else None


@dataclass
class Examiner:
    problem: Problem
    judges: Judges
    solution_at: Callable[[Path], Solution | CompileError]
    is_class: bool
    after_each_test: Callable[[], None]

    def __post_init__(self) -> None:
        self.caveats: set[Caveat] = set()
        self._smallest_first = sorted(self.problem.tests, key=lambda test: test.input.size)
        self._has_fixed_decimals = cache(self._learn_the_decimals)

    def try_the_checker(self) -> None:
        """Raise ProblemError before the class is built, if the checker accepts anything."""
        for test in self._smallest_first[:1]:
            check = self.judges.output_check(self.problem.for_test(test))
            input, answer = self._contents(test)[0]
            if isinstance(check, Checker) and answer and answer.strip():
                check.require_trust(input, answer)

    def run(self, file: Path) -> Sitting | Scorecard:
        """Do the work that may go on beside another program's. Raises CannotRun."""
        if isinstance(solution := self.solution_at(file), CompileError):
            return Scorecard("CE", partial(SourceFailed, compile_failure(solution)), score=0)
        sitting = Sitting(solution)
        for test in self._smallest_first:
            self._run_on(test, sitting)
            self.after_each_test()
        return sitting

    def finish(self, _file: Path, sitting: Sitting | Scorecard) -> Scorecard:
        """Do the rest, while no other program runs."""
        if isinstance(sitting, Scorecard):
            return sitting
        if self.is_class:  # The others may have slowed it down.
            for test in [test for test, row in sitting.rows.items() if row.verdict == "TLE"]:
                self._run_on(test, sitting)
        build, runner = sitting.solution.build, sitting.solution.runner
        slips = list(runner.slips) if sitting.failures else []
        card = Scorecard(
            sitting.verdict,
            self._result_of(sitting),
            [sitting.rows[test] for test in self.problem.tests],
            _doubt_of(sitting),
            notes=[*slips, *build.notes, *filter(None, [runner.note()])],
            warnings=build.warnings,
        )
        return self._with_score(card, sitting)

    def _with_score(self, card: Scorecard, sitting: Sitting) -> Scorecard:
        scoring = self.problem.scoring
        if not (scoring and card.counted) or any(row.verdict is None for row in card.counted):
            return card
        shares = {test.input.place: row.share for test, row in sitting.rows.items()}
        subtasks = earned(scoring, shares) if scoring.has_groups else ()
        return replace(card, score=total_score(scoring, shares), subtasks=subtasks)

    def _contents(self, test: Test) -> list[Contents]:
        return contents_of(test, self.problem.for_test(test))

    def _judge(self, test: Test, sitting: Sitting) -> Judge:
        problem = self.problem.for_test(test)
        if not counts(test, problem):  # A checker cannot judge without the answer.
            problem = replace(problem, checker=None)
        return self.judges.judge(problem, sitting.solution)

    def _run_on(self, test: Test, sitting: Sitting) -> None:
        judgement = self._decided(judged_on_test(self._judge(test, sitting), self._contents(test)))
        _, seconds, memory_mib, _ = judgement.cost
        row = OnTest(test.name, None, seconds, memory_mib, counts=counts(test, self.problem))
        if not isinstance(judgement, Failed):
            sitting.failures.pop(test, None)
        match judgement:
            case Failed(failure=failure) if not failure.is_the_sources:
                raise CannotRun(f"{test.input.place}: {HelperFailed(failure).why}")
            case Failed(failure=failure, share=share):
                row = row._replace(verdict=failure.verdict, share=share)
                _keep(failure, test, sitting.failures)
            case Undecided(failure=Failure() as difference) if not sitting.doubted:
                sitting.doubted = test, replace(judgement, failure=_without_test(difference))
            case Passed(unjudged_output=bytes(output)):
                row = row._replace(unjudged_output=None if self.is_class else output)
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
        decimals = AnswerDecimals()
        for test in self.problem.tests:
            decimals.note(self._contents(test)[0].answer or b"")
        return decimals.are_fixed

    def _result_of(self, sitting: Sitting) -> Callable[[], Result]:
        if sitting.failures:
            test, failure = next(iter(sitting.failures.items()))
            shown = self._with_lines(failure, test, sitting)
            return lambda: SourceFailed(self._with_test(shown, test))
        if not (doubt := _doubt_of(sitting)):
            return NoFailure
        if not (sitting.doubted and sitting.doubted[1].failure):
            return partial(CannotTell, doubt)
        test = sitting.doubted[0]
        shown = self._with_lines(sitting.doubted[1].failure, test, sitting)
        return lambda: CannotTell(doubt, self._with_test(shown, test))

    def _with_lines(self, failure: Failure, test: Test, sitting: Sitting) -> Failure:
        contents, judge = self._contents(test)[0], self._judge(test, sitting)
        failure = traced_to_test(replace(failure, input=contents.input), test, contents, judge)
        # A build with the sanitizers for each student would take longer than all the rest.
        is_inspected = bool(sitting.failures) and not (self.is_class or self.problem.interactor)
        return _without_test(sitting.solution.with_lines(failure, is_inspected=is_inspected))

    def _with_test(self, failure: Failure, test: Test) -> Failure:
        input, answer = self._contents(test)[0]
        return replace(failure, input=input, expected=None if self.problem.interactor else answer)


def _doubt_of(sitting: Sitting) -> str | None:
    if sitting.doubted:
        return what_to_add(sitting.doubted[1])
    return None if sitting.verdict else tr("no input here has an answer, so nothing was compared")


def _keep(failure: Failure, test: Test, failures: dict[Test, Failure]) -> None:
    """Only the smallest failure is shown, but one for time may go away in a second run."""
    if test in failures or all(earlier.verdict == "TLE" for earlier in failures.values()):
        failures[test] = _without_test(failure)


def _without_test(failure: Failure) -> Failure:
    return replace(failure, input=b"", expected=None, actual=failure.actual[:_KEPT_OUTPUT_BYTES])
