"""Try input after input, on every core, but take the results in an order that a seed repeats."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import count, islice
from math import inf
from typing import TypeVar

from gridhop.stress.generator import Seeded, Steerable
from gridhop.stress.plan import HUGE, MEDIUM, Attempt
from gridhop.stress.referee import Bout, Referee
from gridhop.system.own import cores, wait_for

Result = TypeVar("Result")


_AHEAD = 4000  # So that a run of large inputs leaves no core idle.
_STALE = 3000  # After so many tries with no new input, there are no more to find.
_COSTLY_SECONDS = 0.5
_COSTLY_SHARE = 0.3


def digest_of(text: str) -> bytes:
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

    def add(self, digest: bytes, bout: Bout) -> None:
        if digest in self.seen:
            return
        self.seen.add(digest)
        if bout.is_ruled_out:
            self.ruled_out += 1
            self.slow_example = min(self.slow_example or bout, bout, key=lambda b: len(b.input))
        else:
            self.compared += 1
            self.largest = max(self.largest, bout.input_bytes)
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


class Pools:
    """Threads for the attempts. Large ones queue for their own, so they crowd no others out."""

    def __init__(self) -> None:
        self._small, self._large = ThreadPoolExecutor(min(cores(), 8)), ThreadPoolExecutor(1)

    def submit(self, work: Callable[[Attempt], Result], attempt: Attempt) -> Future[Result]:
        return (self._large if attempt.budget >= HUGE else self._small).submit(work, attempt)

    def close(self) -> None:
        for pool in (self._small, self._large):
            pool.shutdown(cancel_futures=True)


class Hunt:
    def __init__(
        self, referee: Referee, generator: Seeded | Steerable, pools: Pools, tally: Tally
    ) -> None:
        self.longest = inf  # Inputs are tried only if they are shorter.
        self.patience = inf  # For the source.
        self._referee, self._generator, self._pools, self._tally = referee, generator, pools, tally
        self._throttle = Throttle()
        self._passed: dict[bytes, Bout] = {}

    def failures(
        self, plan: Iterable[Attempt], deadline: float
    ) -> Generator[tuple[Attempt, Bout], None, None]:
        """Each new input on which something fails. No attempt starts after the deadline."""
        stale = 0
        with closing(
            _in_order(self._pools, lambda a: self._try(a, deadline), plan, deadline)
        ) as results:
            for attempt, (digest, bout) in results:
                if digest is None:
                    continue
                self._tally.generated += 1
                self._tally.printed.add(digest)
                if bout is None or digest in self._tally.seen:
                    stale += 1
                    if stale > _STALE and self._throttle.patience == inf:
                        return
                    continue
                stale = 0
                self._tally.add(digest, bout)
                if bout.failed:
                    yield attempt, bout

    def _try(self, attempt: Attempt, deadline: float) -> tuple[bytes | None, Bout | None]:
        """The input's digest, if one was printed, and how it went, if it was run."""
        started = time.monotonic()
        if started > deadline or (
            attempt.budget > MEDIUM and not self._throttle.allows(attempt.budget)
        ):
            return None, None
        if not (sample := self._generator.new(attempt, deadline - started)):
            return None, None
        text, digest = sample.text, digest_of(sample.text)
        if not text or len(text) >= self.longest or not self._throttle.allows(len(text)):
            return digest, None
        if known := self._passed.get(digest):
            return digest, known
        bout = self._referee.bout(text, self.patience, self._throttle.patience)
        self._throttle.note(bout, started)
        if not bout.culprit:
            bout = self._passed[digest] = replace(bout, input="", expected="", actual="")
        return digest, bout


def _in_order(
    pools: Pools, work: Callable[[Attempt], Result], plan: Iterable[Attempt], deadline: float
) -> Generator[tuple[Attempt, Result], None, None]:
    waiting: deque[tuple[Attempt, Future[Result]]] = deque()
    upcoming = iter(plan)
    try:
        for done in count():
            # Few at first, since most searches end at once, and work that is ahead is then wasted.
            room = min(20 + 10 * done, _AHEAD) - len(waiting)
            if room >= 20 and time.monotonic() < deadline:
                waiting += ((a, pools.submit(work, a)) for a in islice(upcoming, room))
            if not waiting:
                return
            attempt, future = waiting.popleft()
            wait_for([future])
            yield attempt, future.result()
    finally:
        for _, future in waiting:
            future.cancel()
