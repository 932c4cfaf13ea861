"""Run a built program once, on one input, in a folder of its own."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Protocol

from gridhop.programs.run import Limits, Outcome, run
from gridhop.programs.source import Build


class Runner(Protocol):
    def __call__(
        self,
        stdin: str,
        limits: Limits,
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
    ) -> Outcome:
        """The `files` are written in the run's folder, and their paths follow the arguments."""


@dataclass(frozen=True)
class ProcessRunner:
    """Starts a new process for each run. Once `cancel` is set, its runs raise Cancelled."""

    build: Build
    cancel: Event | None = None

    def __call__(
        self,
        stdin: str,
        limits: Limits,
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
    ) -> Outcome:
        program = self.build.program
        with tempfile.TemporaryDirectory(dir=program.folder, ignore_cleanup_errors=True) as folder:
            for name, text in (files or {}).items():
                Path(folder, name).write_bytes(text.encode())
                arguments = [*arguments, str(Path(folder, name))]
            outcome = run(program, stdin, limits, self.cancel, arguments, Path(folder))
        return self.build.named(outcome)
