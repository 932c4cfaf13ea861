"""One whole stress test: build the programs, put the parts together, and find a failure."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import NamedTuple

from gridhop.formats.model import Format
from gridhop.i18n import N_, tr
from gridhop.judging.audit import FLAG_CHOICES, ReferenceAudit
from gridhop.judging.checker import ask_checker
from gridhop.judging.judge import Judge, OutputCheck
from gridhop.judging.reference import ReferenceJudge
from gridhop.judging.solo import SoloJudge
from gridhop.judging.text import TextCheck
from gridhop.programs.build import build
from gridhop.programs.failure import Failure, Role
from gridhop.programs.languages import language_of
from gridhop.programs.languages.java import with_assertions
from gridhop.programs.named_files import FileNames, SolutionRunner, solution_adaptations
from gridhop.programs.run import CannotRun, Limits
from gridhop.programs.runner import ProcessRunner, Runner
from gridhop.programs.sanitize import Sanitizer
from gridhop.programs.scratch import scratch
from gridhop.programs.source import MOST_STACK_MIB, Build, CompileError
from gridhop.programs.timing import Stopwatch
from gridhop.stress.budgets import SANITIZED_SECONDS
from gridhop.stress.counterexample import CounterexampleFinder, Example, OpenSearch, Result
from gridhop.stress.generators import advice
from gridhop.stress.generators.generator import Generator, GeneratorFailed, SeededGenerator
from gridhop.stress.generators.kinds import generator_adaptations, generator_limits, open_generator
from gridhop.stress.generators.setup import Setup
from gridhop.stress.schedule import Scheduler
from gridhop.stress.search import InputSearch
from gridhop.stress.tally import Tally
from gridhop.system.own import wait_for

_SOLUTIONS: tuple[Role, ...] = ("source", "reference")
_ACTIVITIES = {
    "source": N_("your program"),
    "reference": N_("the reference"),
    "checker": N_("the checker"),
}


@dataclass(frozen=True)
class Job:
    programs: Mapping[Role, Path]
    examples: Sequence[Example]
    limits: Limits
    flags: Sequence[str]  # They go to each program in the language of the source.
    text_check: TextCheck
    seed: int
    seconds: float
    arguments: Sequence[str] | None  # These are for the generator.
    file_names: FileNames
    format: Format | None  # It takes the place of a generator program.

    def memory_mib(self, role: Role) -> int:
        """No judge runs a generator or a checker, so those get the largest stack."""
        is_judged = role in _SOLUTIONS
        return self.limits.memory_mib if is_judged else max(self.limits.memory_mib, MOST_STACK_MIB)


class Report(NamedTuple):
    result: Result
    source: Build
    file_notes: Mapping[Path, str]  # For each solution that uses named files, this says which.


class BuildFailed(Exception):
    def __init__(self, role: Role, error: CompileError | CannotRun) -> None:
        self.role, self.error = role, error


class Stress:
    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        self._job, self._stopwatch = job, stopwatch
        self._cancel = Event()
        self._ending = ExitStack()  # This ends whatever a thread of the search may be waiting for.
        self._ending.callback(self._cancel.set)
        self._warnings: list[str] = []
        self._finder: CounterexampleFinder | None = None

    def status(self) -> tuple[str, float | None]:
        return self._finder.status() if self._finder else (tr("building"), None)

    def run(self) -> Report:
        job = self._job
        with scratch() as folder, ThreadPoolExecutor() as pool, self._ending:
            with self._stopwatch.timing(N_("building")):
                futures = {role: pool.submit(self._build, folder, role) for role in job.programs}
                wait_for(futures.values())
                builds = {role: future.result() for role, future in futures.items()}
            if "reference" in builds:
                builds["reference"] = with_assertions(builds["reference"])
            runner_of = partial(SolutionRunner, names=job.file_names)
            solutions = {
                role: runner_of(builds[role], self._cancel) for role in _SOLUTIONS if role in builds
            }
            judge, generator = self._judge(solutions, builds), builds.get("generator")
            open_search: OpenSearch | None = None
            if generator:
                open_search = partial(self._open_search, judge, generator)
            elif job.format:
                open_search = partial(self._open_format_search, judge, job.format)
            with closing(Sanitizer(builds["source"], runner_of)) as sanitizer:
                self._finder = CounterexampleFinder(
                    judge,
                    job.seed,
                    job.seconds,
                    self._stopwatch,
                    sanitizer.prepare,
                    can_read=bool(job.format),
                )
                result = self._finder.find(job.examples, open_search)
                if result.failure and result.failure.culprit == "source":
                    failure = _with_source_lines(result.failure, sanitizer, builds["source"])
                    result = replace(result, failure=failure)
        notes = {
            job.programs[role]: note
            for role, runner in solutions.items()
            if (note := runner.note())
        }
        result = replace(result, warnings=[*self._warnings, *result.warnings])
        return Report(result, builds["source"], notes)

    def _build(self, folder: Path, role: Role) -> Build:
        job, path = self._job, self._job.programs[role]
        flags = job.flags if language_of(path) is language_of(job.programs["source"]) else []
        adaptations = {
            **dict.fromkeys(_SOLUTIONS, solution_adaptations(job.file_names)),
            "generator": generator_adaptations(path),
        }
        try:
            return build(
                path,
                folder / role,
                job.memory_mib(role),
                flags,
                adaptations.get(role, ()),
                self._cancel,
            )
        except (CompileError, CannotRun) as error:
            raise BuildFailed(role, error) from None

    def _judge(self, solutions: Mapping[Role, Runner], builds: Mapping[Role, Build]) -> Judge:
        job, timed = self._job, self._stopwatch.timed
        check: OutputCheck = job.text_check
        if checker := builds.get("checker"):
            runner = timed(_ACTIVITIES["checker"], ProcessRunner(checker, self._cancel))
            check = partial(ask_checker, runner, job.limits)
        runners = {role: timed(_ACTIVITIES[role], runner) for role, runner in solutions.items()}
        solo = SoloJudge(runners["source"], check, job.limits, bool(checker))
        if not (reference := builds.get("reference")):
            return solo
        runner_of = partial(SolutionRunner, names=job.file_names)
        sanitizer = Sanitizer(reference, runner_of, FLAG_CHOICES)
        self._ending.callback(sanitizer.close)
        return ReferenceJudge(solo, runners["reference"], ReferenceAudit(reference, sanitizer))

    @contextmanager
    def _search(self, judge: Judge, generator: Generator, tally: Tally) -> Iterator[InputSearch]:
        with closing(Scheduler()) as scheduler, self._ending:
            yield InputSearch(judge, generator, scheduler, tally, self._stopwatch.clock)

    def _open_format_search(
        self, judge: Judge, format: Format, tally: Tally
    ) -> AbstractContextManager[InputSearch]:
        from gridhop.stress.generators.from_format import format_generator  # It loads NumPy.

        return self._search(judge, format_generator(format, self._stopwatch), tally)

    @contextmanager
    def _open_search(self, judge: Judge, build: Build, tally: Tally) -> Iterator[InputSearch]:
        job, limits = self._job, generator_limits(self._job.limits)
        setup = Setup(build, limits, job.arguments, self._cancel, self._stopwatch, self._warnings)
        try:
            with (
                open_generator(setup) as generator,
                self._search(judge, generator, tally) as search,
            ):
                yield search
        except GeneratorFailed as error:
            if job.arguments is None and not tally.generated:
                error.failure = error.failure.noting(*advice.on_failure(setup.source))
            raise
        different = tally.different
        if isinstance(generator, SeededGenerator) and tally.generated >= 10 * different > 0:
            self._warnings.append(advice.on_repeats(setup.source, different, tally.generated))


def _with_source_lines(failure: Failure, sanitizer: Sanitizer, source: Build) -> Failure:
    seconds = SANITIZED_SECONDS / (3 if failure.verdict == "TLE" else 1)
    lines = [*sanitizer.complaints(failure.input, seconds)[:2], *source.compiler_warnings]
    return failure.noting(*(line.note() for line in lines))
