"""A second build of a program, which is made beside other work and waited for only if needed."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from threading import Lock
from typing import Generic, TypeVar

from gridhop.programs.running.run import Cancelled

Made = TypeVar("Made")


class BackgroundBuild(Generic[Made]):
    def __init__(self, pool: Executor, make: Callable[[], Made]) -> None:
        self._pool, self._make = pool, make
        self._future: Future[Made] | None = None
        self._starting = Lock()

    def start(self) -> Future[Made]:
        with self._starting:
            self._future = self._future or self._pool.submit(self._make)
            return self._future

    def result(self) -> Made:
        future = self.start()
        while not future.done():  # On Windows, Ctrl-C does not interrupt an endless wait.
            wait([future], 0.2)
        if future.cancelled():
            raise Cancelled
        return future.result()
