"""Run a built program once, on one input, in a folder of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from math import isqrt
from threading import Event
from typing import Protocol

from gridhop.programs.running.run import Limits, Outcome, Program, run
from gridhop.programs.running.run_folder import Copies, FolderPool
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


def _is_a_plain_turn(number: int, *, is_costly: bool) -> bool:
    """Forks all have the same addresses, and order their sets alike. So some runs start anew.

    Those are runs 9, 16, 25 and so on, or only 16, 64, 256 and so on.
    """
    root = isqrt(number)
    return number >= 9 and root**2 == number and (root.bit_count() == 1 or not is_costly)


class ProcessRunner:
    """Starts a new process for each run. Once `cancel` is set, its runs raise Cancelled."""

    def __init__(
        self, program: Program, cancel: Event | None = None, copies: Copies | None = None
    ) -> None:
        self._program, self._cancel = program, cancel
        self._folders = FolderPool(program.folder, copies)
        self._numbers = count(1)
        self._is_start_costly = False

    def __call__(
        self,
        stdin: bytes,
        limits: Limits,
        arguments: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
        *,
        is_plain: bool = False,
    ) -> Outcome:
        number, program = next(self._numbers), self._program
        if is_plain or _is_a_plain_turn(number, is_costly=self._is_start_costly):
            program = replace(program, forked=None)

        def run_once() -> Outcome:
            with self._folders.one() as folder:
                for name, data in (files or {}).items():
                    folder.put(name, data)
                return run(program, stdin, limits, self._cancel, arguments, folder)

        outcome = program.retold(despite_pauses(run_once))
        if (later := self._program.forked_later) and (quicker := later(number, outcome)):
            self._program = replace(self._program, forked=quicker, forked_later=None)
            self._is_start_costly = True
        return outcome
