"""Copies of the process draw, run and compare inputs in batches, each on a core of its own.

A worker only ever reports passes. The main process tries any other attempt again, and judges it.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from gridhop.programs.running.timing import Stopwatch
from gridhop.stress import budgets
from gridhop.system.copies import Copy

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Task = TypeVar("Task")
Returned = TypeVar("Returned")


class _Queued(NamedTuple, Generic[Task, Returned]):
    task: Task
    in_full: Callable[[], Returned]
    future: "Future[Returned]"


class Workers(Generic[Task, Returned]):
    def __init__(
        self, quickly: Callable[[Task], Returned | None], count: int, stopwatch: Stopwatch
    ) -> None:
        """`quickly` runs in a worker. It returns None to leave a task to the main process."""
        self._quickly, self._stopwatch = quickly, stopwatch
        self._is_closed = False
        self._queue = SimpleQueue[_Queued[Task, Returned] | None]()
        self._copies = [Copy(self._serve, number) for number in range(count)]
        self._threads = [Thread(target=self._feed, args=[one], daemon=True) for one in self._copies]
        for thread in self._threads:
            thread.start()

    def submit(self, task: Task, in_full: Callable[[], Returned]) -> "Future[Returned]":
        queued = _Queued(task, in_full, Future[Returned]())
        self._queue.put(queued)
        return queued.future

    def close(self) -> None:
        """A future that is not done by now never will be."""
        self._is_closed = True
        for copy in self._copies:
            self._queue.put(None)
            copy.end()

    def _serve(self, link: "Connection") -> None:
        clock = self._stopwatch.clock
        while tasks := link.recv():
            self._stopwatch.seconds, end = {}, clock() + budgets.BATCH_SECONDS
            results = []
            for task in tasks:
                results.append(self._quickly(task))
                if results[-1] is None or clock() > end:
                    break
            link.send((results, self._stopwatch.seconds))

    def _feed(self, copy: Copy) -> None:
        batch: list[_Queued[Task, Returned]] = []
        while batch := self._filled(batch):
            for result in self._asked(copy, [one.task for one in batch]):
                _finish(batch.pop(0), result, self._is_closed)
        copy.link.close()

    def _filled(self, batch: "list[_Queued[Task, Returned]]") -> "list[_Queued[Task, Returned]]":
        while len(batch) < budgets.BATCH_ATTEMPTS and not self._is_closed:
            try:
                queued = self._queue.get(block=not batch)
            except Empty:
                break
            if queued and queued.future.set_running_or_notify_cancel():
                batch.append(queued)
        return [] if self._is_closed else batch

    def _asked(self, copy: Copy, tasks: Sequence[Task]) -> list[Returned | None]:
        """If the worker is lost, its tasks are done in the main process."""
        with suppress(OSError, EOFError):
            copy.link.send(tasks)
            if copy.link.poll(budgets.SILENT_WORKER_SECONDS):
                results, seconds = copy.link.recv()
                self._stopwatch.add(seconds)
                return list(results)
        copy.end()
        return [None]


def _finish(queued: "_Queued[Task, Returned]", result: Returned | None, is_closed: bool) -> None:
    if is_closed:
        return
    try:
        queued.future.set_result(queued.in_full() if result is None else result)
    except Exception as error:
        queued.future.set_exception(error)
