"""New inputs, from a generator or a format. It is opened once, for every search in a workspace."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from threading import Event

from gridhop.i18n import N_, tr
from gridhop.judging.failure import Failure
from gridhop.judging.judge import Judge
from gridhop.problems.problem import Problem, Role
from gridhop.programs.source.source import Build
from gridhop.stress.generators import advice
from gridhop.stress.generators.built import BuiltGenerator
from gridhop.stress.generators.generator import Generator, SeededGenerator
from gridhop.stress.generators.kinds import generator_limits, open_generator
from gridhop.stress.generators.validating import Validator
from gridhop.stress.schedule import Scheduler
from gridhop.stress.search import InputSearch
from gridhop.stress.tally import Tally
from gridhop.workflows.job import Job

_OVERFLOWED = N_(
    "A signed integer overflowed in {file} as it made this input, so it may be invalid."
)


class Inputs(ExitStack):
    def __init__(
        self, job: Job, problem: Problem, helpers: Mapping[Role, Build], cancel: Event
    ) -> None:
        super().__init__()
        self._job, self._format = job, problem.format
        self._validator = self._program = None
        if "validator" in helpers:
            self._validator = Validator(helpers["validator"], cancel, job.stopwatch)
        if "generator" in helpers:
            limits = generator_limits(problem.limits)
            self._program = BuiltGenerator(
                helpers["generator"], limits, job.arguments, cancel, job.stopwatch, []
            )
        self._opened: tuple[Generator, Scheduler] | None = None

    def search(self, judge: Judge, tally: Tally) -> InputSearch:
        """Raises GeneratorFailed."""
        if not self._opened:  # The scheduler's threads must end before the generator does.
            self._opened = self._generator(), self.enter_context(closing(Scheduler()))
        return InputSearch(judge, *self._opened, tally, self._job.stopwatch.clock)

    def note_on_overflow(self, input: bytes) -> str | None:
        """Say so if the generator overflowed to make this input, and nothing has validated it."""
        if self._validator or not self._program or not self._program.overflowed.get(hash(input)):
            return None
        return tr(_OVERFLOWED, file=self._program.source.path.name)

    def warnings(self, tally: Tally) -> Iterator[str]:
        if self._validator:
            yield from self._validator.warnings()
        if not (self._program and self._opened):
            return
        yield from self._program.warnings
        is_seeded = isinstance(self._opened[0], SeededGenerator)
        if is_seeded and tally.generated >= 10 * tally.different > 0:
            yield advice.on_repeats(self._program.source, tally.different, tally.generated)

    def with_advice(self, failure: Failure) -> Failure:
        """The generator has failed before it gave any input."""
        if self._validator and self._validator.has_refused_all:
            note = tr("The validator passed none of its inputs, so nothing was compared.")
            return replace(failure, notes=[note])
        if not self._program:
            return failure
        said, has_arguments = "\n".join(failure.notes), self._job.arguments is not None
        return failure.noting(
            *advice.on_failure(self._program.source, said, has_arguments=has_arguments)
        )

    def _generator(self) -> Generator:
        if self._program:
            generator = self.enter_context(open_generator(self._program))
        else:
            from gridhop.stress.generators.from_format import format_generator  # It loads NumPy.

            assert self._format
            generator = format_generator(self._format, self._job.stopwatch)
        return self._validator.over(generator) if self._validator else generator
