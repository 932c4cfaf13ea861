"""Run a built program once, on one input, in a folder of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from math import isqrt
from threading import Event
from typing import Protocol

from gridhop.programs.folder import Copies, FolderPool
from gridhop.programs.run import Limits, Outcome, run
from gridhop.programs.source import Build
from gridhop.system.pauses import despite_pauses


class Runner(Protocol):
    """Runs a solution, which takes nothing but its input."""

    def __call__(self, stdin: bytes, limits: Limits, *, is_plain: bool = False) -> Outcome:
        """A plain run is never forked."""


class HelperRunner(Protocol):
    """Runs a generator or a checker."""

    def __call__(
        self,
        stdin: bytes,
        limits: Limits,
        arguments: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
    ) -> Outcome:
        """The `files` are written in the run's folder first."""


def _needs_a_new_hash_seed(number: int) -> bool:
    """Forked runs all order their sets alike, so runs 9, 16, 25 and so on start Python anew."""
    return number >= 9 and isqrt(number) ** 2 == number


class ProcessRunner:
    """Starts a new process for each run. Once `cancel` is set, its runs raise Cancelled."""

    def __init__(
        self, build: Build, cancel: Event | None = None, copies: Copies | None = None
    ) -> None:
        self._build, self._cancel = build, cancel
        self._folders = FolderPool(build.program.folder, copies)
        self._numbers = count(1)

    def __call__(
        self,
        stdin: bytes,
        limits: Limits,
        arguments: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
        *,
        is_plain: bool = False,
    ) -> Outcome:
        is_plain = is_plain or _needs_a_new_hash_seed(next(self._numbers))
        program = replace(self._build.program, forked=None) if is_plain else self._build.program

        def run_once() -> Outcome:
            with self._folders.one() as folder:
                for name, data in (files or {}).items():
                    folder.put(name, data)
                return run(program, stdin, limits, self._cancel, arguments, folder)

        return self._build.named(despite_pauses(run_once))
