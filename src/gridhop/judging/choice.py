"""Put together the judge that a problem and its programs call for."""

from collections.abc import Mapping
from threading import Event

from gridhop.i18n import N_
from gridhop.judging.checker import Checker, TrackRecord
from gridhop.judging.doubts import (
    SeenAnswers,
    doubting_every_difference,
    doubting_numbers,
    doubting_rounding,
)
from gridhop.judging.interactive import InteractiveJudge, Talker
from gridhop.judging.judge import Judge, OutputCheck
from gridhop.judging.outputs import TextCheck
from gridhop.judging.solo import SoloJudge
from gridhop.judging.solution import Solution
from gridhop.problems.problem import Problem, Role
from gridhop.programs.languages import is_source_name
from gridhop.programs.running.run_folder import Copies
from gridhop.programs.running.runner import ProcessRunner, Runner
from gridhop.programs.running.timing import Stopwatch
from gridhop.programs.source.source import Build

UNPACKED = "package"  # In the folder of a package's program, this holds its own files.


class Judges:
    """Makes a judge for any solution. Each method takes the problem as it is for one test."""

    def __init__(self, helpers: Mapping[Role, Build], cancel: Event, stopwatch: Stopwatch) -> None:
        self.answers = SeenAnswers()
        self._cancel, self._stopwatch = cancel, stopwatch
        self._checkers_record = TrackRecord()
        if checker := helpers.get("checker"):
            runner = ProcessRunner(checker.program, cancel, _unpacked(checker))
            self._checker_runner = stopwatch.timed(N_("the checker"), runner)
        if interactor := helpers.get("interactor"):
            # It may judge alone, and leave nothing to its checker.
            self._checkers_record = TrackRecord(is_tried=True, has_accepted=True)
            self._interactor = Talker(interactor.program)

    def output_check(self, problem: Problem) -> OutputCheck:
        if problem.checker:
            return Checker(problem.checker, self._checker_runner, problem, self._checkers_record)
        check = TextCheck(problem.compare, problem.tolerance, problem.ignores_case)
        if problem.names_its_comparison:
            return check
        if problem.has_several_answers:
            return doubting_every_difference(check)
        if problem.tolerance:
            return check
        if problem.allows_an_error:
            return doubting_numbers(check)
        return doubting_rounding(check, self.answers)

    def judge(self, problem: Problem, source: Solution) -> Judge:
        if not problem.interactor:
            return self.solo(problem, source.runner)
        checker = self.output_check(problem) if problem.checker else None
        solution = Talker(source.build.program)
        return InteractiveJudge(
            solution, self._interactor, checker, problem.interactor, problem, self._cancel
        )

    def solo(self, problem: Problem, source: Runner) -> SoloJudge:
        timed = self._stopwatch.timed(N_("your program"), source)
        return SoloJudge(timed, self.output_check(problem), problem.limits, bool(problem.checker))


def _unpacked(helper: Build) -> Copies:
    """A package may give its checker files to read."""
    files = (helper.program.folder / UNPACKED).glob("*")
    return {path.name: path for path in files if path.is_file() and not is_source_name(path)}
