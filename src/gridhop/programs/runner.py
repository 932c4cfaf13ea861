"""Run a built program once, on one input, in a folder of its own."""

from collections.abc import Mapping, Sequence
from queue import Empty, SimpleQueue
from threading import Event
from typing import Protocol

from gridhop.programs.folder import Copies, RunFolder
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
        """The `files` are written in the run's folder first."""


class ProcessRunner:
    """Starts a new process for each run. Once `cancel` is set, its runs raise Cancelled."""

    def __init__(
        self, build: Build, cancel: Event | None = None, copies: Copies | None = None
    ) -> None:
        self._build, self._cancel, self._copies = build, cancel, copies or {}
        self._idle: SimpleQueue[RunFolder] = SimpleQueue()

    def __call__(
        self,
        stdin: str,
        limits: Limits,
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
    ) -> Outcome:
        program = self._build.program
        try:
            folder = self._idle.get_nowait()
        except Empty:
            folder = RunFolder(program.folder, self._copies)
        for name, text in (files or {}).items():
            folder.put(name, text.encode())
        outcome = run(program, stdin, limits, self._cancel, arguments, folder)
        self._idle.put(folder)
        return self._build.named(outcome)
