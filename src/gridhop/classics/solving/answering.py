"""Read cases and write their answers, by the batch path where that pays."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from gridhop.classics.solving.scanner import BLOCK_BYTES, InputError, Scanner
from gridhop.classics.solving.solver import NO_BATCH, Answer, Batch, Case, Output, Solver
from gridhop.system.own import cores, memory_cap_mib

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

# Below these sizes, importing NumPy or setting up its arrays costs more than it saves.
BATCH_INPUT_BYTES = 128 << 10
BATCH_BLOCK_BYTES = 2 << 10
THREAD_BLOCK_BYTES = BLOCK_BYTES // 4  # A smaller block is not worth handing to another thread.
_MOST_THREADS = 4  # One thread reads, and it cannot keep more than these busy.


def solve(
    problem: Solver[Case, Answer],
    scanner: Scanner,
    write: Callable[[Output], object],
    as_json: bool = False,
) -> None:
    """Write the judge's output, or a line of JSON for each case."""
    with closing(_InOrder(write)) as output:
        scanner.before_waiting = output.finish
        try:
            for piece in _pieces(problem, scanner, as_json):
                output.add(piece)
        except InputError:
            output.finish()
            raise
        output.finish()


class _InOrder:
    """Answers large runs on other threads, a few at a time, and writes everything in order."""

    def __init__(self, write: Callable[[Output], object]) -> None:
        self._write = write
        self._threads = 1 if memory_cap_mib() else min(cores(), _MOST_THREADS)
        self._pool: ThreadPoolExecutor | None = None
        self._waiting: deque[Future[Output] | bytes] = deque()

    def add(self, piece: Batch | bytes) -> None:
        if isinstance(piece, bytes):
            if not self._waiting:
                self._write(piece)
                return
            self._waiting.append(piece)
        elif piece.size >= THREAD_BLOCK_BYTES and self._threads > 1:
            self._waiting.append(self._started(piece))
        else:
            self.finish()
            self._write(piece.output())
        self.finish(but=2 * self._threads)  # A case that spans two blocks lies between their runs.

    def finish(self, but: int = 0) -> None:
        while len(self._waiting) > but:
            first = self._waiting.popleft()
            self._write(first if isinstance(first, bytes) else first.result())

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _started(self, run: Batch) -> "Future[Output]":
        from concurrent.futures import ThreadPoolExecutor

        self._pool = self._pool or ThreadPoolExecutor(self._threads)
        return self._pool.submit(run.output)


def _pieces(
    problem: Solver[Case, Answer], scanner: Scanner, as_json: bool
) -> Iterator[Batch | bytes]:
    text = _json_line(problem) if as_json else problem.text
    pause = 0  # How many reads to leave to the reader before the batch path is tried again.
    while not scanner.ended:
        for case in problem.read(scanner):
            yield text(scanner.cases, problem.answer(case)).encode()
        if pause:
            pause -= 1
        elif not (scanner.strict or scanner.ended) and scanner.bytes_read >= BATCH_INPUT_BYTES:
            while len(block := scanner.buffered()) >= BATCH_BLOCK_BYTES:
                try:
                    run = problem.batch(block, scanner.cases + 1, as_json)
                except ImportError:  # There is no room for NumPy.
                    run = NO_BATCH
                if not run.cases:
                    # Without a pause, a file full of odd cases would be scanned once for each.
                    pause = len(block) // BATCH_BLOCK_BYTES
                    break
                scanner.skip(run.size, run.lines, run.cases)
                yield run


def _json_line(problem: Solver[Case, Answer]) -> Callable[[int, Answer], str]:
    import json

    return lambda number, answer: json.dumps({"case": number} | problem.record(answer)) + "\n"
