"""Say which inputs to ask for, and work on them side by side in an order that a seed repeats."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count, islice
from typing import NamedTuple, TypeVar

from gridhop.stress import budgets
from gridhop.stress.budgets import FIRST_AHEAD, HUGE_EVERY
from gridhop.system.own import cores, wait_for

Returned = TypeVar("Returned")


class Attempt(NamedTuple):
    number: int  # It counts from 1.
    seed: int
    budget: int  # Of draws.
    is_narrow: bool = False  # All its values are small.

    @property
    def is_among_first_large(self) -> bool:
        return self.budget >= budgets.HUGE and self.number <= budgets.FULL_SIZE_RUNS * HUGE_EVERY


def attempts(seed: int, first: int = 1) -> Iterator[Attempt]:
    for number in count(first):
        if number % HUGE_EVERY == 0:
            budget = budgets.VAST if number // HUGE_EVERY % 3 == 2 else budgets.HUGE
        elif number % budgets.BIG_EVERY == 0:
            budget = budgets.BIG
        elif (number + 1) % budgets.MEDIUM_EVERY == 0:
            budget = budgets.MEDIUM
        else:
            budget = budgets.SMALL if number > 8 and number % 5 < 2 else budgets.TINY
        yield Attempt(number, (seed - 1) * 1_000_003 % 2**30 + number, budget)


def first_large_attempts(seed: int) -> list[Attempt]:
    return [next(attempts(seed, HUGE_EVERY * n)) for n in range(1, budgets.FULL_SIZE_RUNS + 1)]


class Scheduler:
    """Large attempts queue for a thread of their own, so that they crowd no others out."""

    def __init__(self) -> None:
        threads = cores() + 1  # One of them is usually waiting for Python's lock.
        self._small = ThreadPoolExecutor(min(threads, budgets.MOST_THREADS))
        self._large = ThreadPoolExecutor(1)

    def in_order(
        self,
        work: Callable[[Attempt], Returned],
        plan: Iterable[Attempt],
        elsewhere: Callable[[Attempt], Future[Returned] | None] = lambda _: None,
    ) -> Generator[tuple[Attempt, Returned], None, None]:
        """An attempt is first offered to `elsewhere`."""
        waiting: deque[tuple[Attempt, Future[Returned]]] = deque()
        upcoming = iter(plan)
        try:
            for done in count():
                more = 20 * max(done - budgets.FEW_AHEAD_UNTIL, 0)
                room = min(2 * FIRST_AHEAD + more, budgets.MOST_AHEAD) - len(waiting)
                for attempt in islice(upcoming, room if room >= FIRST_AHEAD else 0):
                    pool = self._large if attempt.budget >= budgets.HUGE else self._small
                    waiting.append((attempt, elsewhere(attempt) or pool.submit(work, attempt)))
                if not waiting:
                    return
                attempt, future = waiting.popleft()
                if not future.done():
                    wait_for([future])
                yield attempt, future.result()
        finally:
            for _, future in waiting:
                future.cancel()

    def close(self) -> None:
        for pool in (self._small, self._large):
            pool.shutdown(cancel_futures=True)
