"""One whole stress test: build the programs, put the parts together, and find a failure."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gridhop.formats.model import Format
from gridhop.i18n import tr
from gridhop.judging.builder import SOLUTIONS, Builder, BuildOptions, with_source_lines
from gridhop.judging.choice import Judges
from gridhop.judging.interactive import LACKS_CHECKER
from gridhop.judging.judge import Judge
from gridhop.problems.problem import Problem
from gridhop.programs.failure import Role
from gridhop.programs.languages.python import with_forking
from gridhop.programs.scratch import scratch
from gridhop.programs.source import Build
from gridhop.programs.timing import Stopwatch
from gridhop.stress.counterexample import Conclusion, CounterexampleFinder, OpenSearch
from gridhop.stress.generators import advice
from gridhop.stress.generators.built import BuiltGenerator
from gridhop.stress.generators.generator import Generator, GeneratorFailed, SeededGenerator
from gridhop.stress.generators.kinds import generator_adaptations, generator_limits, open_generator
from gridhop.stress.schedule import Scheduler
from gridhop.stress.search import InputSearch
from gridhop.stress.tally import Tally


class SearchOptions(NamedTuple):
    seed: int
    seconds: float
    arguments: Sequence[str] | None = None  # These are for the generator.


class Report(NamedTuple):
    conclusion: Conclusion
    source: Build
    file_notes: Mapping[Path, str]  # For each solution that uses named files, this says which.


class Stress:
    def __init__(
        self,
        problem: Problem,
        programs: Mapping[Role, Path],
        search: SearchOptions,
        building: BuildOptions,
        stopwatch: Stopwatch,
    ) -> None:
        """The programs are the source, and any reference and generator."""
        self._problem, self._programs, self._options = problem, programs, search
        self._stopwatch = stopwatch
        self._builder = Builder(
            problem, building, stopwatch, sanitizes_early=not problem.interactor
        )
        self._warnings: list[str] = []
        self._finder: CounterexampleFinder | None = None

    def status(self) -> tuple[str, float | None]:
        return self._finder.status() if self._finder else (tr("building"), None)

    def run(self) -> Report:
        """Raises BuildFailed, CannotRun or ProblemError."""
        programs, builder = self._programs, self._builder
        steering = generator_adaptations(programs["generator"]) if "generator" in programs else []
        with scratch() as folder, closing(builder), ThreadPoolExecutor() as pool, builder.ending:
            builds = builder.build_all(programs, folder, pool, steering)
            runners = {
                role: builder.runner(with_forking(builds[role]))
                for role in SOLUTIONS
                if role in builds
            }
            judges = Judges(builder, builds)
            judge = judges.judge(self._problem, builds["source"], runners)
            conclusion = self._conclusion(judge, builds)
            if judges.decimals.are_fixed:
                conclusion = conclusion.minding_rounding()
        notes = {
            programs[role]: note for role, runner in runners.items() if (note := runner.note())
        }
        if "lacks a checker" in conclusion.tally.caveats:
            self._warnings.append(tr(LACKS_CHECKER))
        conclusion = replace(conclusion, warnings=[*self._warnings, *conclusion.warnings])
        return Report(conclusion, builds["source"], notes)

    def _conclusion(self, judge: Judge, builds: Mapping[Role, Build]) -> Conclusion:
        source = builds["source"]
        with closing(self._builder.sanitizer(source)) as built:
            sanitizer = None if self._problem.interactor else built
            if sanitizer:
                sanitizer.prepare()  # It has started already, unless the first command failed.
            self._finder = CounterexampleFinder(
                self._problem,
                judge,
                self._options.seed,
                self._options.seconds,
                self._stopwatch,
                sanitizer.memory_errors if sanitizer else lambda *_: [],
            )
            conclusion = self._finder.find(self._opener(judge, builds))
            failure = conclusion.failure
            if conclusion.is_interrupted or not (failure and failure.culprit == "source"):
                return conclusion
            return replace(conclusion, failure=with_source_lines(failure, sanitizer, source))

    def _opener(self, judge: Judge, builds: Mapping[Role, Build]) -> OpenSearch | None:
        if "generator" in builds:
            return partial(self._open_program_search, judge, builds["generator"])
        if self._problem.format:
            return partial(self._open_format_search, judge, self._problem.format)
        return None

    @contextmanager
    def _search(self, judge: Judge, generator: Generator, tally: Tally) -> Iterator[InputSearch]:
        with closing(Scheduler()) as scheduler, self._builder.ending:
            yield InputSearch(judge, generator, scheduler, tally, self._stopwatch.clock)

    def _open_format_search(
        self, judge: Judge, format: Format, tally: Tally
    ) -> AbstractContextManager[InputSearch]:
        from gridhop.stress.generators.from_format import format_generator  # It loads NumPy.

        return self._search(judge, format_generator(format, self._stopwatch), tally)

    @contextmanager
    def _open_program_search(
        self, judge: Judge, build: Build, tally: Tally
    ) -> Iterator[InputSearch]:
        arguments, limits = self._options.arguments, generator_limits(self._problem.limits)
        built = BuiltGenerator(
            build, limits, arguments, self._builder.cancel, self._stopwatch, self._warnings
        )
        try:
            with (
                open_generator(built) as generator,
                self._search(judge, generator, tally) as search,
            ):
                yield search
        except GeneratorFailed as error:
            if arguments is None and not tally.generated:
                error.failure = error.failure.noting(*advice.on_failure(built.source))
            raise
        if isinstance(generator, SeededGenerator) and tally.generated >= 10 * tally.different > 0:
            self._warnings.append(advice.on_repeats(built.source, tally.different, tally.generated))
