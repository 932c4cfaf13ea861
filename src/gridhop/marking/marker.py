"""Run programs on test cases, side by side, and stress test those that pass them all."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from gridhop.i18n import N_, cause_of, tr
from gridhop.judging.cases import TestCase
from gridhop.judging.interactive import LACKS_CHECKER
from gridhop.judging.judge import Comparison, Judge, OutputCheck, compare_on_test, notes_on_test
from gridhop.judging.setup import BuildFailed, Rules, Setup, with_source_lines
from gridhop.judging.solo import ANSWER_BYTES
from gridhop.marking.marks import CaseResult, Mark
from gridhop.programs.failure import FAILED, Failure, Role, compile_failure
from gridhop.programs.named_files import SolutionRunner
from gridhop.programs.run import CannotRun
from gridhop.programs.scratch import scratch
from gridhop.programs.source import Build, CompileError
from gridhop.programs.timing import Stopwatch
from gridhop.programs.verdicts import how_it_ended, minding_threads
from gridhop.stress.stress import Job, Stress
from gridhop.system.own import cores, wait_for

_NO_ANSWER = N_("this input has no answer, so it does not count; add one, or give --reference")
_NOT_ANSWERED = N_("the reference gave no answer to this input, so it does not count. {why}")


@dataclass
class _Run:
    """One program on its way through the tests."""

    mark: Mark
    build: Build | None = None
    judge: Judge | None = None
    runner: SolutionRunner | None = None
    comparisons: list[Comparison] = field(default_factory=list)


class Marker:
    def __init__(
        self, helpers: Mapping[Role, Path], rules: Rules, stress: Job | None, stopwatch: Stopwatch
    ) -> None:
        """The helpers are the reference, checker and interactor. `stress` lacks its source."""
        self.cases: list[TestCase] = []  # These count, since they have answers or need none.
        self.warnings: list[tuple[str, str]] = []  # Each has its place.
        self._helpers, self._stress, self._setup = helpers, stress, Setup(rules, stopwatch)
        self._label, self._done, self._files = N_("building"), 0, 0

    def status(self) -> tuple[str, float | None]:
        label = tr(self._label, done=self._done, files=self._files)
        return label, self._done / self._files if self._files > 1 else None

    def mark(self, files: Sequence[Path], cases: Sequence[TestCase]) -> list[Mark]:
        """Raises BuildFailed or CannotRun for a helper. Nothing is marked if no case counts."""
        setup = self._setup
        with scratch() as folder, ThreadPoolExecutor(cores()) as pool, setup.ending:
            builds = setup.build_all(self._helpers, folder, pool)
            self._choose_cases(cases, builds)
            if not self.cases:
                return []
            runs = self._run_all(files, builds, folder, pool)
            if any(one.lacks_checker for run in runs for one in run.comparisons):
                self.warnings.append(("gridhop", tr(LACKS_CHECKER)))
            check = setup.output_check(builds)
            rejects_answer = cache(lambda at: _rejects_its_answer(check, self.cases[at]))
            marks = [self._finished(run, builds, rejects_answer, len(files) == 1) for run in runs]
        self._label, self._done = N_("stress testing {done:,} of {files:,}"), 0
        return [self._stressed(mark) for mark in marks]

    def _choose_cases(self, cases: Sequence[TestCase], builds: Mapping[Role, Build]) -> None:
        lacking = [] if "interactor" in builds else [case for case in cases if case.answer is None]
        answers: dict[TestCase, str] = {}
        if lacking and (reference := builds.get("reference")):
            answers = self._answers(reference, lacking, cases)
        elif lacking:
            self.warnings += [(case.file, tr(_NO_ANSWER)) for case in lacking]
        counted = (case for case in cases if case in answers or case not in lacking)
        self.cases = [case._replace(answer=answers.get(case, case.answer)) for case in counted]

    def _answers(
        self, reference: Build, lacking: Sequence[TestCase], cases: Sequence[TestCase]
    ) -> dict[TestCase, str]:
        runner, audit, answers = self._setup.runner(reference), self._setup.audit(reference), {}
        limits = replace(self._setup.rules.limits, output_bytes=ANSWER_BYTES)
        for case in sorted(cases, key=lambda case: len(case.input)):
            audit.note_agreement(case.input)  # A complaint on most of the smallest is harmless.
        for case in lacking:
            run = minding_threads(runner(case.input, limits))
            why = how_it_ended(run, limits)[0] if run.stopped else None
            if why := why or audit.of_answer(case.input, run.seconds, is_final=True).gave_out:
                self.warnings.append((case.file, tr(_NOT_ANSWERED, why=why)))
            else:
                answers[case] = run.stdout
        if answers and not any(answer.strip() for answer in answers.values()):
            assert reference.source
            raise CannotRun(
                tr("It printed nothing on any input, so nothing was compared."),
                reference.source.path,
            )
        return answers

    def _run_all(
        self, files: Sequence[Path], builds: Mapping[Role, Build], folder: Path, pool: Executor
    ) -> list[_Run]:
        self._label, self._files = N_("checked {done:,} of {files:,}"), len(files)
        futures = [
            pool.submit(self._run, file, builds, folder / str(n)) for n, file in enumerate(files)
        ]
        try:
            wait_for(futures)
        finally:
            for future in futures:
                future.cancel()
        runs = [future.result() for future in futures]
        # Other programs ran beside these, and may have slowed them. So they get a run alone.
        for run in runs if len(files) > 1 and cores() > 1 else ():
            for at, (case, first) in enumerate(zip(self.cases, run.comparisons, strict=False)):
                if run.judge and first.failure and first.failure.verdict == "TLE":
                    with suppress(CannotRun):
                        run.comparisons[at] = _compared(run.judge, case)
        return runs

    def _run(self, file: Path, builds: Mapping[Role, Build], folder: Path) -> _Run:
        setup, run = self._setup, _Run(Mark(file))
        try:
            with setup.stopwatch.timing(N_("building")):
                run.build = setup.build("source", file, folder)
            run.runner = setup.runner(run.build)
            run.judge = setup.judge({**builds, "source": run.build}, {"source": run.runner})
            run.comparisons = [_compared(run.judge, case) for case in self.cases]
        except BuildFailed as failed:
            run.mark = Mark(file, error=str(failed.error))
            if isinstance(failed.error, CompileError):
                run.mark = Mark(
                    file, failure=compile_failure(failed.error), compile_error=failed.error
                )
        except CannotRun as error:
            run.mark = Mark(file, error=str(error))
        except OSError as error:
            run.mark = Mark(file, error=cause_of(error))
        self._done += 1
        return run

    def _finished(
        self,
        run: _Run,
        builds: Mapping[Role, Build],
        rejects_answer: Callable[[int], bool],
        is_alone: bool,
    ) -> Mark:
        if not (run.build and run.runner and run.judge and run.comparisons):
            return run.mark
        results = list(map(_result, self.cases, run.comparisons))
        notes = [*run.build.notes, *filter(None, [run.runner.note()])]
        mark = Mark(run.mark.file, results, notes=notes, warnings=run.build.warnings)
        failures = {at: one.failure for at, one in enumerate(run.comparisons) if one.failure}
        for at, failure in failures.items():
            if failure.culprit != "source":
                return replace(mark, error=_fault_of_helper(failure, self.cases[at].file))
            if "checker" in builds and failure.verdict in ("WA", "PE") and rejects_answer(at):
                message = N_("the checker does not accept the answer to {file}")
                return replace(mark, error=tr(message, file=self.cases[at].file))
        if not failures:
            return mark
        at = min(failures, key=lambda at: len(self.cases[at].input))
        failure = failures[at].noting(*notes_on_test(run.judge, self.cases[at]))
        # A build with the sanitizers for each student would take longer than all the rest.
        with closing(self._setup.sanitizer(run.build)) as sanitizer:
            usable = sanitizer if is_alone and "interactor" not in builds else None
            return replace(mark, failure=with_source_lines(failure, usable, run.build))

    def _stressed(self, mark: Mark) -> Mark:
        self._done += 1
        if not (self._stress and mark.verdict == "AC"):
            return mark
        job = replace(self._stress, programs={"source": mark.file, **self._stress.programs})
        try:
            result = Stress(job, self._setup.stopwatch).run().result
        except CannotRun as error:
            return replace(mark, warnings=[*mark.warnings, str(error)])
        if result.is_interrupted:
            raise KeyboardInterrupt
        self.warnings += [
            one for text in result.warnings if (one := ("gridhop", text)) not in self.warnings
        ]
        if (failure := result.failure) and failure.culprit != "source":
            return replace(mark, error=_fault_of_helper(failure, None))
        return replace(mark, failure=failure, is_from_stress=bool(failure))


def _compared(judge: Judge, case: TestCase) -> Comparison:
    comparison = compare_on_test(judge, case)
    if failure := comparison.failure:  # A class may fail on many large tests.
        return replace(comparison, failure=replace(failure, actual=failure.actual[: 1 << 22]))
    return comparison


def _result(case: TestCase, comparison: Comparison) -> CaseResult:
    failure = comparison.failure
    passed = CaseResult(case.name, "AC", comparison.seconds, comparison.memory_mib, 1)
    return passed._replace(verdict=failure.verdict, share=comparison.share) if failure else passed


def _rejects_its_answer(check: OutputCheck, case: TestCase) -> bool:
    return case.answer is not None and bool(check(case.input, case.answer, case.answer).failure)


def _fault_of_helper(failure: Failure, file: str | None) -> str:
    sentence = tr(FAILED[failure.culprit])
    return "\n".join([f"{file}: {sentence}" if file else sentence, *failure.notes])
