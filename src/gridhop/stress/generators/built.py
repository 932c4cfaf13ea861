"""What every kind of generator program is started from."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from threading import Event

from gridhop.i18n import N_
from gridhop.programs.files.mentioned import code_of, files_named
from gridhop.programs.running.run import Limits
from gridhop.programs.running.run_folder import Copies
from gridhop.programs.running.runner import ProcessRunner
from gridhop.programs.running.timing import Stopwatch
from gridhop.programs.source.source import Build, Source
from gridhop.stress.draws.requests import Reply, Request
from gridhop.stress.generators.constants import Constant
from gridhop.stress.generators.generator import SEED, SeededGenerator, SteeredGenerator, calibrated

GENERATING = N_("generating")
_READS_STDIN = re.compile(r"\b(?:scanf|cin|getchar|stdin|fileinput)\b|(?<![\w.])input\s*\(|open\(0")


@dataclass
class BuiltGenerator:
    build: Build
    limits: Limits
    arguments: Sequence[str] | None  # These are the user's, if there are any.
    cancel: Event
    stopwatch: Stopwatch
    warnings: list[str]  # A generator adds its own to these.
    # For the hash of an input, this says whether each run that has made it overflowed.
    overflowed: dict[int, bool] = field(default_factory=dict)

    @property
    def source(self) -> Source:
        return self.build.source

    @property
    def arguments_or_seed(self) -> Sequence[str]:
        return [SEED] if self.arguments is None else self.arguments

    @cached_property
    def copies(self) -> Copies:
        return files_named(self.source, self.arguments or ())

    @cached_property
    def reads_stdin(self) -> bool:
        return bool(_READS_STDIN.search(code_of(self.source)))

    def seeded(self, build: Build, why_not_shrunk: str) -> SeededGenerator:
        runner = self.stopwatch.timed(
            GENERATING, ProcessRunner(build.program, self.cancel, self.copies)
        )
        return SeededGenerator(runner, self.limits, self.arguments_or_seed, why_not_shrunk)

    def steered(
        self,
        handle: Callable[[Request], Reply],
        arguments: Sequence[str],
        constants: Sequence[Constant],
    ) -> SteeredGenerator:
        timed, file = self.stopwatch.timed(GENERATING, handle), self.source.path.name
        return calibrated(SteeredGenerator(timed, arguments, file, self.reads_stdin, constants))
