"""Try input after input, on every core, but take the results in an order that a seed repeats."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import count, islice
from math import inf
from typing import NamedTuple, TypeVar

from gridhop.stress.generator import Seeded, Steerable
from gridhop.stress.referee import Bout, Referee

Result = TypeVar("Result")

TINY, SMALL, MEDIUM, BIG, HUGE, VAST = 30, 300, 5000, 50_000, 2_000_000, 6_000_000  # Draws.

_AHEAD = 200  # So that one long run leaves no core idle.
_STALE = 3000  # After so many tries with no new input, there are no more to find.
_COSTLY_SECONDS = 0.5
_COSTLY_SHARE = 0.3


class Attempt(NamedTuple):
    number: int
    seed: int
    budget: int  # Of draws.


def attempts(seed: int, first: int = 1) -> Iterator[Attempt]:
    """Mostly small inputs. The first large ones come early, for programs that start slowly."""
    for number in count(first):
        if number % 1000 == 700:
            budget = VAST
        elif number % 150 == 0 or number in (30, 60, 100):
            budget = HUGE
        elif number % 75 == 0:
            budget = BIG
        elif number % 12 == 11:
            budget = MEDIUM
        else:
            budget = SMALL if number > 8 and number % 5 < 2 else TINY
        yield Attempt(number, (seed - 1) * 1_000_003 % 2**30 + number, budget)


def _digest(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=12).digest()


@dataclass
class Tally:
    generated: int = 0
    printed: set[bytes] = field(default_factory=set)  # By the generator.
    seen: set[bytes] = field(default_factory=set)
    compared: int = 0
    largest: int = 0  # In bytes, of those compared.
    ruled_out: int = 0
    slow_example: Bout | None = None
    blanks_differ: bool = False

    def is_new(self, text: str) -> bool:
        known = len(self.seen)
        self.seen.add(_digest(text))
        return len(self.seen) > known

    def add(self, bout: Bout) -> None:
        if bout.is_ruled_out:
            self.ruled_out += 1
            self.slow_example = min(self.slow_example or bout, bout, key=lambda b: len(b.input))
        else:
            self.compared += 1
            self.largest = max(self.largest, len(bout.input.encode()))
            self.blanks_differ |= bout.blanks_differ


class Throttle:
    """Once the reference has been slow, inputs as large get only a share of the time."""

    def __init__(self) -> None:
        self.patience = inf  # For the reference.
        self._size = self._since = self._fastest = inf
        self._lost = 0.0

    def allows(self, size: int) -> bool:
        return size < self._size or self._lost <= _COSTLY_SHARE * (time.monotonic() - self._since)

    def note(self, bout: Bout, started: float) -> None:
        if not bout.is_ruled_out:
            self._fastest = min(self._fastest, bout.reference_seconds)
            if bout.reference_seconds < _COSTLY_SECONDS + self._fastest:
                return
        self._size, self._since = (
            min(self._size, len(bout.input)),
            min(self._since, time.monotonic()),
        )
        if started > self._since:
            self._lost += bout.reference_seconds
        if bout.is_ruled_out:
            self.patience = 0.25 + 3 * min(self._fastest, 0.2)


class Hunt:
    def __init__(
        self, referee: Referee, generator: Seeded | Steerable, pool: Executor, tally: Tally
    ) -> None:
        self.longest = inf  # Inputs are tried only if they are shorter.
        self.patience = inf  # For the source.
        self._referee, self._generator, self._pool, self._tally = referee, generator, pool, tally
        self._throttle = Throttle()
        self._passed: dict[bytes, Bout] = {}

    def failures(
        self, plan: Iterable[Attempt], deadline: float
    ) -> Generator[tuple[Attempt, Bout], None, None]:
        """Each new input on which something fails. No attempt starts after the deadline."""
        stale = 0
        with closing(
            _in_order(self._pool, lambda a: self._try(a, deadline), plan, deadline)
        ) as results:
            for attempt, (text, bout) in results:
                if text is not None:
                    self._tally.generated += 1
                    self._tally.printed.add(_digest(text))
                if text is None or bout is None or not self._tally.is_new(text):
                    stale += 1
                    if stale > _STALE and self._throttle.patience == inf:
                        return
                    continue
                stale = 0
                self._tally.add(bout := replace(bout, input=text))
                if bout.failed:
                    yield attempt, bout

    def _try(self, attempt: Attempt, deadline: float) -> tuple[str | None, Bout | None]:
        started = time.monotonic()
        if started > deadline or (
            attempt.budget > MEDIUM and not self._throttle.allows(attempt.budget)
        ):
            return None, None
        if not (sample := self._generator.new(attempt.seed, attempt.budget, deadline - started)):
            return None, None
        text, digest = sample.text, _digest(sample.text)
        if not text or len(text) >= self.longest or not self._throttle.allows(len(text)):
            return text, None
        if known := self._passed.get(digest):
            return text, known
        bout = self._referee.bout(text, self.patience, self._throttle.patience)
        self._throttle.note(bout, started)
        if not bout.failed:
            bout = self._passed[digest] = replace(bout, input="", expected="", actual="")
        return text, bout


def _in_order(
    pool: Executor, work: Callable[[Attempt], Result], plan: Iterable[Attempt], deadline: float
) -> Generator[tuple[Attempt, Result], None, None]:
    waiting: deque[tuple[Attempt, Future[Result]]] = deque()
    upcoming = iter(plan)
    try:
        while True:
            if len(waiting) <= _AHEAD // 2 and time.monotonic() < deadline:
                waiting += ((a, pool.submit(work, a)) for a in islice(upcoming, _AHEAD // 2))
            if not waiting:
                return
            attempt, future = waiting.popleft()
            while not wait([future], 0.2).done:  # On Windows, Ctrl-C interrupts no endless wait.
                continue
            yield attempt, future.result()
    finally:
        for _, future in waiting:
            future.cancel()
