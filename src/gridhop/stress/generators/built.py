"""What every kind of generator program is started from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from threading import Event

from gridhop.i18n import N_
from gridhop.programs.folder import Copies
from gridhop.programs.paths import files_named
from gridhop.programs.run import Limits
from gridhop.programs.runner import ProcessRunner
from gridhop.programs.source import Build, Source
from gridhop.programs.timing import Stopwatch
from gridhop.stress.draws.requests import Reply, Request
from gridhop.stress.generators.generator import SEED, SeededGenerator, SteeredGenerator, calibrated

GENERATING = N_("generating")


@dataclass
class BuiltGenerator:
    build: Build
    limits: Limits
    arguments: Sequence[str] | None  # These are the user's, if there are any.
    cancel: Event
    stopwatch: Stopwatch
    warnings: list[str]  # A generator adds its own to these.

    @property
    def source(self) -> Source:
        assert self.build.source
        return self.build.source

    @property
    def arguments_or_seed(self) -> Sequence[str]:
        return [SEED] if self.arguments is None else self.arguments

    @cached_property
    def copies(self) -> Copies:
        return files_named(self.source, self.arguments or ())

    def seeded(self, build: Build, why_not_shrunk: str) -> SeededGenerator:
        runner = self.stopwatch.timed(GENERATING, ProcessRunner(build, self.cancel, self.copies))
        return SeededGenerator(runner, self.limits, self.arguments_or_seed, why_not_shrunk)

    def steered(
        self, handle: Callable[[Request], Reply], arguments: Sequence[str]
    ) -> SteeredGenerator:
        return calibrated(SteeredGenerator(self.stopwatch.timed(GENERATING, handle), arguments))
