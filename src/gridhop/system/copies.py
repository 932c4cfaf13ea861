"""Copies of gridhop's own process, each with a Python lock of its own. Only Linux has them."""

import gc
import os
import signal
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

CAN_COPY = sys.platform == "linux"
Thing = TypeVar("Thing")


class Idle(Generic[Thing]):
    """Things that wait to be used again. A copy of the process must make its own."""

    def __init__(self) -> None:
        self._by_process: dict[int, SimpleQueue[Thing]] = {}

    def put(self, thing: Thing) -> None:
        self._own().put(thing)

    def take(self, seconds: float = 0) -> Thing | None:
        try:
            return self._own().get(seconds > 0, seconds)
        except Empty:
            return None

    def _own(self) -> "SimpleQueue[Thing]":
        pid = os.getpid()
        return self._by_process.get(pid) or self._by_process.setdefault(pid, SimpleQueue())


class Copy:
    """It runs `serve` with its end of a link, and ends when that returns or raises."""

    def __init__(self, serve: "Callable[[Connection], None]", number: int) -> None:
        assert sys.platform == "linux"
        from multiprocessing.connection import Pipe

        ours, theirs = Pipe()
        self.link: Connection = ours
        gc.freeze()  # Collecting would copy the pages that the two share.
        with warnings.catch_warnings(action="ignore"):  # It waits for none of the other threads.
            self._pid = os.fork()
        if self._pid:
            theirs.close()
            return
        try:
            _stand_apart(theirs.fileno())
            _keep_to_one_core(number)
            serve(theirs)
        finally:
            os._exit(0)

    def end(self) -> None:
        """Its launchers then end whatever it was running."""
        assert sys.platform == "linux"
        pid, self._pid = self._pid, 0
        if pid:
            with suppress(ProcessLookupError, ChildProcessError):
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)


def _stand_apart(link: int) -> None:
    """It must not keep the original's pipes open, nor take its signals."""
    assert sys.platform == "linux"
    for number in (signal.SIGINT, signal.SIGTSTP):
        signal.signal(number, signal.SIG_IGN)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    descriptors = set(map(int, os.listdir("/proc/self/fd")))
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors - {link, nothing}:
        os.dup2(nothing, descriptor, inheritable=False)


def _keep_to_one_core(number: int) -> None:
    """It takes turns with the programs that it starts, and waking another core is costly."""
    assert sys.platform == "linux"
    with suppress(AttributeError, OSError):  # Then it is only slower.
        allowed = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {allowed[number % len(allowed)]})
