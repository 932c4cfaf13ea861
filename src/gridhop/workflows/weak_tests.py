"""Stress test the programs that pass every test, and try each failing input on all of them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from gridhop.judging.failure import Failure
from gridhop.judging.judge import against_its_answer, contents_of, judged_on_test
from gridhop.judging.judgement import failure_in
from gridhop.judging.result import CannotTell, HelperFailed, Result, SourceFailed
from gridhop.judging.solution import Solution
from gridhop.marking.scorecard import Scorecard
from gridhop.marking.weak_tests import NewTest
from gridhop.problems.problem import Problem
from gridhop.problems.tests import Test
from gridhop.programs.running.run import CannotRun
from gridhop.programs.running.timing import Status
from gridhop.programs.source.source import CompileError
from gridhop.stress.blame import where_the_reference_gave_out
from gridhop.workflows.stress import MAY_VARY_BY_TEST, stress
from gridhop.workflows.workspace import Workspace

_SHORT_BYTES = 1000  # A program that so short an input has caught needs no search of its own.


class WeakTestFinder:
    def __init__(
        self, workspace: Workspace, solutions: Mapping[Path, Solution], status: Callable[[], Status]
    ) -> None:
        self._workspace, self._solutions, self._status = workspace, solutions, status
        self._problem = replace(workspace.problem.with_loosest_limits(), tests=())
        self._unasked = _with_known_answers(workspace.problem)
        self._helpers_failure: HelperFailed | None = None
        self._has_given_out = False
        self.candidates: list[NewTest] = []
        self.warnings: list[str] = []

    def stress_tested(self, file: Path, card: Scorecard) -> Scorecard:
        short = (test for test in self.candidates if len(test.input) <= _SHORT_BYTES)
        if file not in self._solutions or any(file in test.catches for test in short):
            return card
        match self._helpers_failure or self._searched(file):
            case CannotTell(why) as undecided:
                return replace(card, verdict=None, result=lambda: undecided, doubt=why)
            case HelperFailed() as failed:
                self._helpers_failure = failed
                return replace(card, verdict=None, result=lambda: failed, doubt=failed.why)
            case SourceFailed(failure):
                self._try_on_all(file, failure)
                return card.failing_under_stress(failure)
        return card

    def _searched(self, file: Path) -> Result:
        try:
            solution = self._workspace.solution_at(file, for_a_search=True)
            if isinstance(solution, CompileError):  # The file has changed since it was tested.
                raise CannotRun(str(solution))
            if wrong := self._references_wrong_answer(solution):
                return HelperFailed(wrong)
            conclusion = stress(self._workspace, self._problem, solution)
        except CannotRun as error:
            return CannotTell(str(error))
        finally:
            self._workspace.status = self._status
        if conclusion.is_interrupted:
            raise KeyboardInterrupt
        self.warnings += conclusion.warnings
        if not self._has_given_out and (where := where_the_reference_gave_out(conclusion.tally)):
            self._has_given_out = True
            self.warnings.append(where)
        return conclusion.result

    def _references_wrong_answer(self, solution: Solution) -> Failure | None:
        """Before it judges anyone, the reference is held to the known answers."""
        tests, self._unasked = self._unasked, []
        judge = self._workspace.judge(self._problem, solution.runner)
        for test in tests if self._workspace.reference else ():
            failure = failure_in(judged_on_test(judge, contents_of(test, self._problem)))
            if failure and failure.culprit == "reference":
                return against_its_answer(failure, test)
        return None

    def _try_on_all(self, file: Path, failure: Failure) -> None:
        """Only a valid input with a right answer, on which a plain run fails, can be a test."""
        valid = failure.original or failure
        has_an_answer = valid.expected is not None or self._problem.interactor
        if failure.is_seen_only_by_sanitizers or not has_an_answer:
            return
        catches = {file: failure}
        for other in self._solutions.keys() - {file}:
            if caught := self._failure_of(other, valid):
                catches[other] = caught
        self.candidates.append(NewTest(valid.input, valid.expected, catches))

    def _failure_of(self, file: Path, found: Failure) -> Failure | None:
        solution, judges = self._solutions[file], self._workspace.judges
        judge = judges.judge(self._problem, solution)
        try:
            failure = failure_in(judge.compare(found.input, answer=found.expected, is_final=True))
        except CannotRun:  # Its own search meets that too, and reports it.
            return None
        if not (failure and failure.is_the_sources):
            return None
        return solution.with_lines(failure, is_inspected=False)


def _with_known_answers(problem: Problem) -> list[Test]:
    """A test that is compared in a way of its own cannot be judged as new inputs are."""
    given = (test for test in problem.tests if test.answer and test.reference_seconds is None)
    return [test for test in given if problem.own_settings.get(test, {}).keys() <= MAY_VARY_BY_TEST]
