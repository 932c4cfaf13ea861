"""Try input after input, and keep count of what was tried."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import takewhile
from math import inf
from typing import NamedTuple

from gridhop.judging.judge import Comparison, Judge
from gridhop.programs.failure import Failure
from gridhop.programs.timing import Clock
from gridhop.stress import budgets
from gridhop.stress.generators.generator import Generator
from gridhop.stress.schedule import Attempt, Scheduler

_EXAMPLE_AMONG, _SMALL_BYTES = 50, 2000  # The example is one of the first inputs, if any is small.


class Found(NamedTuple):
    """A failure that is not confirmed yet, and how it came about."""

    attempt: Attempt
    comparison: Comparison
    failure: Failure


def digest_of(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=12).digest()


def _unlike_an_example(text: str) -> int:
    """The best example has many different words, and is still short."""
    return len(text) if len(text) > budgets.EXAMPLE_BYTES else -len(set(text.split()))


class _Tried(NamedTuple):
    digest: bytes
    comparison: Comparison | None = None  # It is None if the input was not run.
    small_input: str = ""


@dataclass
class Tally:
    generated: int = 0
    printed: set[bytes] = field(default_factory=set)  # The digests of the generator's inputs.
    seen: set[bytes] = field(default_factory=set)  # The digests of the inputs that were run.
    compared: int = 0
    largest: int = 0  # The bytes of the largest input that was compared.
    ruled_out: int = 0
    smallest_ruled_out: Failure | None = None
    blanks_differ: bool = False
    slowest: float = 0  # These two are the source's.
    peak_mib: float = 0
    example: str = ""  # A small input, to show what the generator prints.

    def add(self, digest: bytes, comparison: Comparison, small_input: str = "") -> None:
        if digest in self.seen:
            return
        self.seen.add(digest)
        self.slowest = max(self.slowest, comparison.seconds)
        self.peak_mib = max(self.peak_mib, comparison.memory_mib)
        if small_input and self.compared < _EXAMPLE_AMONG:
            self.example = min(self.example or small_input, small_input, key=_unlike_an_example)
        if fault := comparison.ruled_out:
            self.ruled_out += 1
            known = self.smallest_ruled_out or fault
            self.smallest_ruled_out = min(known, fault, key=lambda one: len(one.input))
        else:
            self.compared += 1
            self.largest = max(self.largest, comparison.input_bytes)
            self.blanks_differ |= comparison.blanks_differ


class Throttle:
    """Once the reference has been slow, inputs as large get only a share of the time."""

    def __init__(self, clock: Clock) -> None:
        self.reference_timeout = inf
        self._clock = clock
        self._size = self._since = self._fastest = inf
        self._lost = 0.0

    def allows(self, size: int) -> bool:
        return size < self._size or self._lost <= budgets.SLOW_SHARE * (self._clock() - self._since)

    def note(self, comparison: Comparison, started: float) -> None:
        seconds = comparison.reference_seconds
        if comparison.ruled_out:
            self.reference_timeout = budgets.short_timeout(min(self._fastest, 0.2))
        else:
            self._fastest = min(self._fastest, seconds)
            if seconds < budgets.SLOW_SECONDS + self._fastest:
                return
        self._size = min(self._size, comparison.input_bytes)
        self._since = min(self._since, self._clock())
        if started > self._since:
            self._lost += seconds


class InputSearch:
    def __init__(
        self, judge: Judge, generator: Generator, scheduler: Scheduler, tally: Tally, clock: Clock
    ) -> None:
        self.judge, self.generator, self.clock = judge, generator, clock
        self._scheduler, self._tally, self._throttle = scheduler, tally, Throttle(clock)
        self._passed: dict[bytes, Comparison] = {}

    def failures(
        self, plan: Iterable[Attempt], deadline: float, timeout: float = inf, shorter: float = inf
    ) -> Iterator[Found]:
        """Yield each new input on which something fails. No attempt starts after the deadline.

        The source gets `timeout` for a run, and only inputs `shorter` than so many bytes are run.
        """
        stale, in_time = 0, takewhile(lambda _: self.clock() < deadline, plan)
        results = self._scheduler.in_order(
            lambda attempt: self._try(attempt, deadline, timeout, shorter), in_time
        )
        with closing(results):
            for attempt, (digest, comparison, small_input) in (
                (attempt, tried) for attempt, batch in results for tried in batch
            ):
                self._tally.generated += 1
                self._tally.printed.add(digest)
                if comparison is None or digest in self._tally.seen:
                    stale += 1
                    if stale > budgets.STALE_ATTEMPTS and self._throttle.reference_timeout == inf:
                        return
                    continue
                stale = 0
                self._tally.add(digest, comparison, small_input)
                if comparison.failure:
                    yield Found(attempt, comparison, comparison.failure)

    def _try(
        self, attempt: Attempt, deadline: float, timeout: float, shorter: float
    ) -> list[_Tried]:
        """Try each input that one run of the generator gives, up to the first that fails."""
        started, throttle = self.clock(), self._throttle
        is_held_back = attempt.budget > budgets.MEDIUM and not throttle.allows(attempt.budget)
        if started > deadline or is_held_back:
            return []
        texts = (sample.text for sample in self.generator.generate(attempt, deadline - started))
        batch = []
        for text in sorted(texts, key=len):
            digest = digest_of(text)
            if not text or len(text) >= shorter or not throttle.allows(len(text)):
                batch.append(_Tried(digest))
                continue
            if not (comparison := self._passed.get(digest)):
                comparison = self.judge.compare(text, timeout, throttle.reference_timeout)
                throttle.note(comparison, started)
            batch.append(_Tried(digest, comparison, text if len(text) <= _SMALL_BYTES else ""))
            if comparison.failure:
                break
            if not comparison.ruled_out:
                self._passed[digest] = comparison
        return batch
