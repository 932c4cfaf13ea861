"""A second build of a program, which is made beside other work and waited for only if needed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Condition, Event, Lock, Thread
from typing import Generic, TypeVar

from gridhop.programs.run import Cancelled, CannotRun
from gridhop.programs.source import CompileError
from gridhop.system.own import cores

Made = TypeVar("Made")


class _FirstBuilds:
    """Compilers that share a core slow each other by a third, so second builds let these lead."""

    def __init__(self) -> None:
        self._count, self._changed = 0, Condition()

    @contextmanager
    def one(self) -> Iterator[None]:
        self._add(1)
        try:
            yield
        finally:
            self._add(-1)

    def wait_for_a_core(self, cancel: Event) -> None:
        with self._changed:
            while not self._changed.wait_for(lambda: self._count < cores(), 0.1):
                if cancel.is_set():
                    raise Cancelled

    def _add(self, change: int) -> None:
        with self._changed:
            self._count += change
            self._changed.notify_all()


FIRST_BUILDS = _FirstBuilds()


class BackgroundBuild(Generic[Made]):
    def __init__(self, make: Callable[[Event], Made | None]) -> None:
        """`make` is given an event that cancels its work, and the runs of what it has made."""
        self._make = make
        self._made: Made | None = None
        self._cancel, self._has_ended, self._starting = Event(), Event(), Lock()
        self._thread = Thread(target=self._work, daemon=True)

    def start(self) -> None:
        with self._starting:
            if self._thread.ident is None:
                self._thread.start()

    def result(self) -> Made | None:
        """Return None if it could not be built."""
        self.start()
        while not self._has_ended.wait(0.2):
            pass  # On Windows, Ctrl-C does not interrupt an endless wait.
        return self._made

    def close(self) -> None:
        self._cancel.set()
        if self._thread.ident is not None:
            self._thread.join()

    def _work(self) -> None:
        try:
            with suppress(CompileError, CannotRun, Cancelled, OSError):
                FIRST_BUILDS.wait_for_a_core(self._cancel)
                self._made = self._make(self._cancel)
        finally:
            self._has_ended.set()
