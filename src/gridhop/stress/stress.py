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
from gridhop.judging.builder import (
    SOLUTIONS,
    Builder,
    BuildOptions,
    memory_causes,
    with_source_lines,
)
from gridhop.judging.choice import Judges
from gridhop.judging.interactive import LACKS_CHECKER
from gridhop.judging.judge import Judge
from gridhop.problems.problem import Problem
from gridhop.programs.failure import Failure, Role
from gridhop.programs.forking import with_forking
from gridhop.programs.named_files import SolutionRunner
from gridhop.programs.sanitize import Sanitizer
from gridhop.programs.scratch import scratch
from gridhop.programs.source import Build
from gridhop.programs.timing import Stopwatch
from gridhop.stress.conclusion import Conclusion
from gridhop.stress.counterexample import CounterexampleFinder, OpenSearch
from gridhop.stress.generators import advice
from gridhop.stress.generators.built import BuiltGenerator
from gridhop.stress.generators.generator import Generator, GeneratorFailed, SeededGenerator
from gridhop.stress.generators.kinds import generator_adaptations, generator_limits, open_generator
from gridhop.stress.generators.validating import Validator
from gridhop.stress.schedule import Scheduler
from gridhop.stress.search import InputSearch
from gridhop.stress.tally import Tally


class SearchOptions(NamedTuple):
    seed: int
    seconds: float | None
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
        self._builds: Mapping[Role, Build] = {}
        self._runners: dict[Role, SolutionRunner] = {}
        self._validator: Validator | None = None
        self._warnings: list[str] = []
        self._finder: CounterexampleFinder | None = None

    def status(self) -> tuple[str, float | None]:
        return self._finder.status() if self._finder else (tr("building"), None)

    def run(self) -> Report:
        """Raises BuildFailed, CannotRun or ProblemError."""
        try:
            conclusion = self._built_and_searched()
        except KeyboardInterrupt:
            if not (so_far := self._finder and self._finder.when_interrupted()):
                raise
            conclusion = so_far
        notes = {
            self._programs[role]: note
            for role, runner in self._runners.items()
            if (note := runner.note())
        }
        if "lacks a checker" in conclusion.tally.caveats:
            self._warnings.append(tr(LACKS_CHECKER))
        conclusion = replace(conclusion, warnings=[*self._warnings, *conclusion.warnings])
        return Report(conclusion, self._builds["source"], notes)

    def _built_and_searched(self) -> Conclusion:
        programs, builder = self._programs, self._builder
        steering = generator_adaptations(programs["generator"]) if "generator" in programs else []
        with scratch() as folder, closing(builder), ThreadPoolExecutor() as pool, builder.ending:
            builds = self._builds = builder.build_all(programs, folder, pool, steering)
            for role in SOLUTIONS:
                if role in builds:
                    self._runners[role] = builder.runner(with_forking(builds[role]))
            if "validator" in builds:
                self._validator = Validator(with_forking(builds["validator"]), builder.cancel)
            judges = Judges(builder, builds)
            judge = judges.judge(self._problem, builds["source"], self._runners)
            conclusion = self._conclusion(judge, builds)
        return conclusion.minding_rounding() if judges.decimals.are_fixed else conclusion

    def _conclusion(self, judge: Judge, builds: Mapping[Role, Build]) -> Conclusion:
        source, (seed, seconds, _) = builds["source"], self._options
        with closing(self._builder.sanitizer(source)) as built:
            sanitizer = built if source.compiler and not self._problem.interactor else None
            if sanitizer:
                sanitizer.prepare()  # It has started already, unless the first command failed.
            finder = CounterexampleFinder(
                self._problem, judge, seed, seconds, self._stopwatch, sanitizer, self._right_output
            )
            self._finder = finder
            conclusion = finder.find(self._opener(judge, builds))
            if conclusion.is_interrupted:
                return conclusion
            failures = [_with_lines(one, sanitizer, source) for one in conclusion.failures]
            return replace(conclusion, failures=failures)

    def _right_output(self, input: bytes) -> bytes | None:
        reference = self._runners.get("reference")
        run = reference(input, self._problem.limits) if reference else None
        return run.stdout if run and not run.stopped else None

    def _opener(self, judge: Judge, builds: Mapping[Role, Build]) -> OpenSearch | None:
        if "generator" in builds:
            return partial(self._open_program_search, judge, builds["generator"])
        if self._problem.format:
            return partial(self._open_format_search, judge, self._problem.format)
        return None

    @contextmanager
    def _search(self, judge: Judge, generator: Generator, tally: Tally) -> Iterator[InputSearch]:
        with closing(Scheduler()) as scheduler, self._builder.ending:
            if validator := self._validator:
                generator = validator.over(generator)
            yield InputSearch(judge, generator, scheduler, tally, self._stopwatch.clock)
            self._warnings.extend(validator.warnings() if validator else ())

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
            if not tally.generated:
                said = "\n".join(error.failure.notes)
                hints = advice.on_failure(built.source, said, has_arguments=arguments is not None)
                error.failure = error.failure.noting(*hints)
            raise
        if isinstance(generator, SeededGenerator) and tally.generated >= 10 * tally.different > 0:
            self._warnings.append(advice.on_repeats(built.source, tally.different, tally.generated))


def _with_lines(failure: Failure, sanitizer: Sanitizer | None, source: Build) -> Failure:
    if failure.is_seen_only_by_sanitizers:
        return replace(failure, causes=memory_causes(failure.diagnostics))
    return with_source_lines(failure, sanitizer, source) if failure.culprit == "source" else failure
