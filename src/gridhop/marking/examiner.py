"""Run one program after another on a problem's tests."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.judging.builder import Builder, BuildFailed, with_source_lines
from gridhop.judging.choice import judge_of, output_check_of
from gridhop.judging.judge import Judge, contents_of, judged_on_test, traced_to_test
from gridhop.judging.judgement import Caveat, Failed, Passed
from gridhop.marking.scorecard import Row, Scorecard
from gridhop.problems.tests import Test
from gridhop.programs.failure import FAILED, Failure, Role, compile_failure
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
    judge: Judge
    rows: dict[Test, Row] = field(default_factory=dict)
    # These lack their input and answer. The smallest test comes first.
    failures: dict[Test, Failure] = field(default_factory=dict)

    @property
    def verdict(self) -> Verdict:
        return next((failure.verdict for failure in self.failures.values()), "AC")


class Examiner:
    def __init__(
        self,
        builder: Builder,
        helpers: Mapping[Role, Build],
        tests: Sequence[Test],
        folder: Path,
        *,
        is_class: bool,
    ) -> None:
        """The helpers are the checker and the interactor."""
        self.caveats: set[Caveat] = set()
        self._builder, self._problem, self._helpers = builder, builder.problem, helpers
        self._tests, self._folder, self._is_class = tests, folder, is_class
        self._check, self._numbers = output_check_of(builder, helpers), count()
        self._checker_rejects_answer = cache(self._rejects_answer)

    def run(self, file: Path) -> Sitting | Scorecard:
        """Do the work that may go on beside another program's. Raises CannotRun."""
        try:
            sitting = self._seated(file)
        except BuildFailed as failed:
            if not isinstance(error := failed.error, CompileError):
                raise error from None
            return Scorecard("CE", failure=lambda: compile_failure(error), compile_error=error)
        for test in sorted(self._tests, key=lambda test: test.input.size):
            self._run_on(test, sitting)
        return sitting

    def finish(self, _file: Path, sitting: Sitting | Scorecard) -> Scorecard:
        """Do the rest, while no other program runs."""
        if isinstance(sitting, Scorecard):
            return sitting
        if self._is_class:  # The others may have slowed it down.
            for test in [test for test, row in sitting.rows.items() if row.verdict == "TLE"]:
                self._run_on(test, sitting)
        rows = [sitting.rows[test] for test in self._tests]
        notes = [*sitting.build.notes, *filter(None, [sitting.runner.note()])]
        card = Scorecard(sitting.verdict, rows, notes=notes, warnings=sitting.build.warnings)
        if not sitting.failures:
            return card
        test = next(iter(sitting.failures))
        failure = _without_test(self._explained(test, sitting))
        return replace(card, failure=lambda: self._with_test(failure, test))

    def _seated(self, file: Path) -> Sitting:
        builder = self._builder
        with builder.stopwatch.timing(N_("building")):
            build = builder.build("source", file, self._folder / str(next(self._numbers)))
        runner = builder.runner(build)
        builds: dict[Role, Build] = {**self._helpers, "source": build}
        return Sitting(build, runner, judge_of(builder, builds, {"source": runner}, self._check))

    def _run_on(self, test: Test, sitting: Sitting) -> None:
        judgement = judged_on_test(sitting.judge, contents_of(test, self._problem))
        row = Row(test.name, "AC", judgement.cost.seconds, judgement.cost.memory_mib, share=1)
        if isinstance(judgement, Failed):
            self._require_own_fault(judgement.failure, test)
            row = row._replace(verdict=judgement.failure.verdict, share=judgement.share)
            _keep(judgement.failure, test, sitting.failures)
        else:
            sitting.failures.pop(test, None)
        if isinstance(judgement, Passed) and judgement.caveat:
            self.caveats.add(judgement.caveat)
        sitting.rows[test] = row

    def _require_own_fault(self, failure: Failure, test: Test) -> None:
        place = test.input.place
        if failure.culprit != "source":
            raise CannotRun(f"{place}: {fault_of_helper(failure)}")
        is_rejected = self._problem.checker and failure.verdict in ("WA", "PE")
        if is_rejected and self._checker_rejects_answer(test):
            raise CannotRun(tr("the checker does not accept the answer to {file}", file=place))

    def _rejects_answer(self, test: Test) -> bool:
        input, answer = contents_of(test, self._problem)[0]
        return answer is not None and bool(self._check(input, answer, answer).failure)

    def _explained(self, test: Test, sitting: Sitting) -> Failure:
        contents = contents_of(test, self._problem)[0]
        failure = replace(sitting.failures[test], input=contents.input)
        failure = traced_to_test(failure, test, contents, sitting.judge)
        # A build with the sanitizers for each student would take longer than all the rest.
        is_sanitized = not (self._is_class or self._problem.interactor)
        with closing(self._builder.sanitizer(sitting.build)) as sanitizer:
            return with_source_lines(failure, sanitizer if is_sanitized else None, sitting.build)

    def _with_test(self, failure: Failure, test: Test) -> Failure:
        input, answer = contents_of(test, self._problem)[0]
        return replace(failure, input=input, expected=None if self._problem.interactor else answer)


def fault_of_helper(failure: Failure) -> str:
    return "\n".join([tr(FAILED[failure.culprit]), *failure.sentences()])


def _keep(failure: Failure, test: Test, failures: dict[Test, Failure]) -> None:
    """Only the smallest failure is shown, but one for time may go away in a second run."""
    if test in failures or all(earlier.verdict == "TLE" for earlier in failures.values()):
        failures[test] = _without_test(failure)


def _without_test(failure: Failure) -> Failure:
    return replace(failure, input=b"", expected=None, actual=failure.actual[:_KEPT_OUTPUT_BYTES])
