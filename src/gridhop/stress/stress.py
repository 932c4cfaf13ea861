"""One whole stress test: build the programs, put the parts together, and find a failure."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gridhop.formats.model import Format
from gridhop.i18n import tr
from gridhop.judging.cases import TestCase
from gridhop.judging.interactive import LACKS_CHECKER
from gridhop.judging.judge import Judge
from gridhop.judging.setup import SOLUTIONS, Rules, Setup, with_source_lines
from gridhop.programs.failure import Role
from gridhop.programs.languages.python import with_forking
from gridhop.programs.scratch import scratch
from gridhop.programs.source import Build
from gridhop.programs.timing import Stopwatch
from gridhop.stress.counterexample import CounterexampleFinder, OpenSearch, Result
from gridhop.stress.generators import advice
from gridhop.stress.generators.built import BuiltGenerator
from gridhop.stress.generators.generator import Generator, GeneratorFailed, SeededGenerator
from gridhop.stress.generators.kinds import generator_adaptations, generator_limits, open_generator
from gridhop.stress.schedule import Scheduler
from gridhop.stress.search import InputSearch
from gridhop.stress.tally import Tally


@dataclass(frozen=True)
class Job:
    programs: Mapping[Role, Path]
    rules: Rules
    cases: Sequence[TestCase]  # These are the user's own, and are tried first.
    seed: int
    seconds: float
    arguments: Sequence[str] | None  # These are for the generator.
    format: Format | None  # It takes the place of a generator program.


class Report(NamedTuple):
    result: Result
    source: Build
    file_notes: Mapping[Path, str]  # For each solution that uses named files, this says which.


class Stress:
    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        self._job = job
        self._setup = Setup(job.rules, stopwatch, sanitizes_early="interactor" not in job.programs)
        self._warnings: list[str] = []
        self._finder: CounterexampleFinder | None = None

    def status(self) -> tuple[str, float | None]:
        return self._finder.status() if self._finder else (tr("building"), None)

    def run(self) -> Report:
        """Raises BuildFailed or CannotRun."""
        programs, setup = self._job.programs, self._setup
        with scratch() as folder, closing(setup), ThreadPoolExecutor() as pool, setup.ending:
            steering = (
                generator_adaptations(programs["generator"]) if "generator" in programs else []
            )
            builds = setup.build_all(programs, folder, pool, {"generator": steering})
            runners = {
                role: setup.runner(with_forking(builds[role]))
                for role in SOLUTIONS
                if role in builds
            }
            result = self._result(setup.judge(builds, runners), builds)
        notes = {
            programs[role]: note for role, runner in runners.items() if (note := runner.note())
        }
        if result.tally.lacks_checker:
            self._warnings.append(tr(LACKS_CHECKER))
        result = replace(result, warnings=[*self._warnings, *result.warnings])
        return Report(result, builds["source"], notes)

    def _result(self, judge: Judge, builds: Mapping[Role, Build]) -> Result:
        job, source = self._job, builds["source"]
        open_search: OpenSearch | None = None
        if "generator" in builds:
            open_search = partial(self._open_program_search, judge, builds["generator"])
        elif job.format:
            open_search = partial(self._open_format_search, judge, job.format)
        with closing(self._setup.sanitizer(source)) as built:
            sanitizer = None if "interactor" in builds else built
            if sanitizer:
                sanitizer.prepare()  # It has started already, unless the first command failed.
            self._finder = CounterexampleFinder(
                judge,
                job.seed,
                job.seconds,
                self._setup.stopwatch,
                sanitizer.memory_errors if sanitizer else lambda *_: [],
                can_read=bool(job.format),
            )
            result = self._finder.find(job.cases, open_search)
            if result.is_interrupted or not (result.failure and result.failure.culprit == "source"):
                return result
            return replace(result, failure=with_source_lines(result.failure, sanitizer, source))

    @contextmanager
    def _search(self, judge: Judge, generator: Generator, tally: Tally) -> Iterator[InputSearch]:
        with closing(Scheduler()) as scheduler, self._setup.ending:
            yield InputSearch(judge, generator, scheduler, tally, self._setup.stopwatch.clock)

    def _open_format_search(
        self, judge: Judge, format: Format, tally: Tally
    ) -> AbstractContextManager[InputSearch]:
        from gridhop.stress.generators.from_format import format_generator  # It loads NumPy.

        return self._search(judge, format_generator(format, self._setup.stopwatch), tally)

    @contextmanager
    def _open_program_search(
        self, judge: Judge, build: Build, tally: Tally
    ) -> Iterator[InputSearch]:
        arguments, limits = self._job.arguments, generator_limits(self._job.rules.limits)
        setup = BuiltGenerator(
            build, limits, arguments, self._setup.cancel, self._setup.stopwatch, self._warnings
        )
        try:
            with (
                open_generator(setup) as generator,
                self._search(judge, generator, tally) as search,
            ):
                yield search
        except GeneratorFailed as error:
            if arguments is None and not tally.generated:
                error.failure = error.failure.noting(*advice.on_failure(setup.source))
            raise
        if isinstance(generator, SeededGenerator) and tally.generated >= 10 * tally.different > 0:
            self._warnings.append(advice.on_repeats(setup.source, tally.different, tally.generated))
