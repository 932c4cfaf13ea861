"""One whole stress test: build the programs, put the parts together, and find a failure."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event

from gridhop.i18n import N_, tr
from gridhop.judging.checker import ask_checker
from gridhop.judging.judge import Judge, OutputCheck
from gridhop.judging.reference import ReferenceJudge
from gridhop.judging.text import Mode, compare_texts
from gridhop.programs.build import build
from gridhop.programs.failure import Failure, Role
from gridhop.programs.languages import language_of
from gridhop.programs.run import CannotRun, Limits
from gridhop.programs.runner import ProcessRunner, Runner
from gridhop.programs.sanitize import Sanitizer
from gridhop.programs.scratch import scratch
from gridhop.programs.source import MOST_STACK_MIB, Build, CompileError
from gridhop.programs.timing import Stopwatch
from gridhop.stress.budgets import SANITIZED_SECONDS
from gridhop.stress.counterexample import CounterexampleFinder, Example, Result
from gridhop.stress.generators.kinds import open_generator
from gridhop.stress.schedule import Scheduler
from gridhop.stress.search import InputSearch, Tally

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
    mode: Mode
    tolerance: float | None
    seed: int
    seconds: float

    def memory_mib(self, role: Role) -> int:
        """No judge runs a generator or a checker, so those get the largest stack."""
        is_judged = role in ("source", "reference")
        return self.limits.memory_mib if is_judged else max(self.limits.memory_mib, MOST_STACK_MIB)


class BuildFailed(Exception):
    def __init__(self, role: Role, error: CompileError | CannotRun) -> None:
        self.role, self.error = role, error


class Stress:
    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        self._job, self._stopwatch = job, stopwatch
        self._cancel = Event()
        self._finder: CounterexampleFinder | None = None

    def status(self) -> tuple[str, float | None]:
        return self._finder.status() if self._finder else (tr("building"), None)

    def run(self) -> tuple[Result, Build]:
        """Return the result, and the source as it was built."""
        job = self._job
        with scratch() as folder:
            with self._stopwatch.timing(N_("building")), ThreadPoolExecutor() as pool:
                built = pool.map(partial(self._build, folder), job.programs)
                builds = dict(zip(job.programs, built, strict=True))
            judge, sanitizer = self._judge(builds), Sanitizer(builds["source"])
            self._finder = CounterexampleFinder(
                judge, job.seed, job.seconds, self._stopwatch, sanitizer.prepare
            )
            generator = builds.get("generator")
            open_search = partial(self._open_search, judge, generator) if generator else None
            result = self._finder.find(job.examples, open_search)
            if result.failure and result.failure.culprit == "source":
                failure = _with_source_lines(result.failure, sanitizer, builds["source"])
                result = replace(result, failure=failure)
        return result, builds["source"]

    def _build(self, folder: Path, role: Role) -> Build:
        job, path = self._job, self._job.programs[role]
        flags = job.flags if language_of(path) is language_of(job.programs["source"]) else []
        try:
            return build(path, folder / role, job.memory_mib(role), flags)
        except (CompileError, CannotRun) as error:
            raise BuildFailed(role, error) from None

    def _judge(self, builds: Mapping[Role, Build]) -> Judge:
        def runner(role: Role) -> Runner:
            plain = ProcessRunner(builds[role], self._cancel)
            return self._stopwatch.timed(_ACTIVITIES[role], plain)

        job, has_checker = self._job, "checker" in builds
        check: OutputCheck = partial(compare_texts, job.mode, job.tolerance)
        if has_checker:
            check = partial(ask_checker, runner("checker"), job.limits)
        return ReferenceJudge(runner("source"), runner("reference"), check, job.limits, has_checker)

    @contextmanager
    def _open_search(self, judge: Judge, build: Build, tally: Tally) -> Iterator[InputSearch]:
        with (
            open_generator(build, self._job.limits, self._cancel, self._stopwatch) as generator,
            closing(Scheduler()) as scheduler,
        ):
            try:
                yield InputSearch(judge, generator, scheduler, tally, self._stopwatch.clock)
            finally:
                self._cancel.set()


def _with_source_lines(failure: Failure, sanitizer: Sanitizer, source: Build) -> Failure:
    seconds = SANITIZED_SECONDS / (3 if failure.verdict == "TLE" else 1)
    lines = [*sanitizer.complaints(failure.input, seconds)[:2], *source.compiler_warnings]
    return failure.noting(*(line.note() for line in lines))
