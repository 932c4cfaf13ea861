"""Try input after input, until one fails."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from functools import partial
from itertools import takewhile
from math import inf
from typing import NamedTuple

from gridhop.judging.failure import Failure
from gridhop.judging.judge import Judge
from gridhop.judging.judgement import Failed, Judgement, Undecided, ruled_out_in
from gridhop.programs.running.timing import Clock, Stopwatch
from gridhop.stress import budgets
from gridhop.stress.generators.generator import Generator
from gridhop.stress.schedule import Attempt, Scheduler
from gridhop.stress.tally import Doubted, Tally, digest_of
from gridhop.stress.watch import MemoryWatch, Watched
from gridhop.stress.workers import Workers
from gridhop.system.copies import CAN_COPY
from gridhop.system.own import cores


class Found(NamedTuple):
    """A failure that is not confirmed yet, and how it came about."""

    attempt: Attempt | None  # It is None for an input of the user's own.
    judgement: Judgement
    failure: Failure


class _Tried(NamedTuple):
    digest: int
    judgement: Judgement | None = None  # It is None if the input was not run.
    input: bytes = b""  # Most large ones are not kept, to save memory.


class _Task(NamedTuple):
    """What a worker is told."""

    attempt: Attempt
    deadline: float
    slow_bytes: float


class Throttle:
    """Once the reference has been slow, it gets only a share of the time on inputs as large."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.slow_bytes = inf  # This is the smallest input on which it has been slow.
        self._timeout = self._since = self._fastest = inf
        self._lost = 0.0

    def reference_timeout(self, size: int) -> float:
        """It is 0 if the source is to run alone."""
        has_time = self._lost <= budgets.SLOW_SHARE * (self._clock() - self._since)
        return self._timeout if size < self.slow_bytes or has_time else 0

    def note(self, judgement: Judgement, started: float) -> None:
        seconds, ruled_out = judgement.cost.reference_seconds, ruled_out_in(judgement)
        if ruled_out and ruled_out.fault and ruled_out.fault.verdict == "TLE":
            self._timeout = budgets.short_timeout(self._fastest if self._fastest < inf else 0.2)
        else:
            self._fastest = min(self._fastest, seconds)
            if seconds < budgets.SLOW_SECONDS + self._fastest:
                return
        self.slow_bytes = min(self.slow_bytes, judgement.cost.input_bytes)
        self._since = min(self._since, self._clock())
        if started > self._since:
            self._lost += seconds


class InputSearch:
    def __init__(
        self, judge: Judge, generator: Generator, scheduler: Scheduler, tally: Tally, clock: Clock
    ) -> None:
        self.judge, self.generator, self.clock = judge, generator, clock
        self._scheduler, self.tally, self._throttle = scheduler, tally, Throttle(clock)
        self.watch: MemoryWatch | None = None
        self.stopwatch: Stopwatch | None = None  # With this, a long search may have workers.
        self._workers: Workers[_Task, list[_Tried]] | None = None
        self._passed: dict[int, Judgement] = {}  # These have run ahead of the tally.

    def judged_by(self, judge: Judge) -> "InputSearch":
        """Return a search among the same inputs, which keeps a count of its own."""
        return InputSearch(judge, self.generator, self._scheduler, Tally(), self.clock)

    def drawing_from(self, generator: Generator) -> "InputSearch":
        """Return a search with the same judge, which keeps a count of its own."""
        return InputSearch(self.judge, generator, self._scheduler, Tally(), self.clock)

    def failures(
        self,
        plan: Iterable[Attempt],
        deadline: float,
        timeout: float = inf,
        shorter: float = inf,
        enough: float = inf,
    ) -> Iterator[Found]:
        for attempt, _, judgement in self.judged(plan, deadline, timeout, shorter, enough):
            if isinstance(judgement, Failed):
                yield Found(attempt, judgement, judgement.failure)

    def judged(
        self,
        plan: Iterable[Attempt],
        deadline: float,
        timeout: float = inf,
        shorter: float = inf,
        enough: float = inf,
    ) -> Iterator[tuple[Attempt, bytes, Judgement]]:
        """Yield each new input, with its judgement. No attempt starts after the deadline.

        The source gets `timeout` for a run, and only inputs `shorter` than so many bytes are run.
        It ends once `enough` different inputs have run in all.
        """
        stale, in_time = 0, takewhile(lambda _: self.clock() < deadline, plan)
        work = partial(self._try, deadline=deadline, timeout=timeout, shorter=shorter)
        is_usual = timeout == shorter == inf
        elsewhere = partial(self._by_a_worker, work, deadline) if is_usual else lambda _: None
        results = self._scheduler.in_order(work, in_time, elsewhere)
        with closing(results), self._ending_workers():
            for attempt, batch in results:
                if batch:
                    self._note_attempt(attempt)
                for digest, judgement, input in batch:
                    self.tally.generated += 1
                    self._passed.pop(digest, None)
                    if judgement is None or digest in self.tally.seen:
                        stale += 1
                        continue
                    stale = 0
                    self.tally.add(
                        digest, judgement, input if len(input) <= budgets.SHOWN_BYTES else b""
                    )
                    if isinstance(judgement, Undecided) and judgement.failure:
                        self.tally.note_doubted(Doubted(judgement, judgement.failure, attempt))
                    if self.watch and input:
                        self.watch.offer(Watched(input, attempt, judgement))
                    yield attempt, input, judgement
                if self.tally.different >= enough:
                    return
                if stale > budgets.STALE_ATTEMPTS:
                    self.tally.has_run_out = True
                    return

    def _by_a_worker(
        self, work: Callable[[Attempt], list[_Tried]], deadline: float, attempt: Attempt
    ) -> Future[list[_Tried]] | None:
        tally = self.tally
        if not (CAN_COPY and self.stopwatch) or attempt.budget >= budgets.HUGE or tally.doubted:
            return None
        if not self._workers and tally.quick_passes >= budgets.WORKERS_AFTER:
            self._workers = Workers(self._passes, cores(), self.stopwatch)
        task = _Task(attempt, deadline, self._throttle.slow_bytes)
        return self._workers.submit(task, partial(work, attempt)) if self._workers else None

    @contextmanager
    def _ending_workers(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self._workers:
                self._workers.close()
            self._workers = None

    def _passes(self, task: _Task) -> list[_Tried] | None:
        """This runs in a worker, whose tally is a copy. None says that an input did not pass."""
        attempt, deadline, slow_bytes = task
        if (left := deadline - self.clock()) < 0:
            return []
        batch = []
        for text in sorted((one.text for one in self.generator.generate(attempt, left)), key=len):
            if not text or (digest := digest_of(text)) in self.tally.seen:
                batch.append(_Tried(digest_of(text)))
                continue
            if len(text) >= min(slow_bytes, budgets.KEPT_BYTES):
                return None
            if not (passed := self.judge.pass_on(text, budgets.WORKER_RUN_SECONDS)):
                return None
            self.tally.seen.add(digest)
            batch.append(_Tried(digest, passed, text))
        return batch

    def _note_attempt(self, attempt: Attempt) -> None:
        if attempt.is_among_first_large:
            self.tally.full_size.add(attempt.number)
        elif attempt.budget < budgets.HUGE:
            self.tally.last_attempt = max(self.tally.last_attempt, attempt.number)

    def _try(
        self, attempt: Attempt, deadline: float, timeout: float, shorter: float
    ) -> list[_Tried]:
        """Try each input that one run of the generator gives, up to the first that fails."""
        if (started := self.clock()) > deadline:
            return []
        texts = (sample.text for sample in self.generator.generate(attempt, deadline - started))
        batch = []
        for text in sorted(texts, key=len):
            digest = digest_of(text)
            if not text or len(text) >= shorter or digest in self.tally.seen:
                batch.append(_Tried(digest))
                continue
            if not (judgement := self._passed.get(digest)):
                reference_timeout = self._throttle.reference_timeout(len(text))
                judgement = self.judge.compare(text, timeout, reference_timeout)
                if reference_timeout:
                    self._throttle.note(judgement, started)
            is_kept = len(text) <= budgets.KEPT_BYTES or attempt.is_among_first_large
            batch.append(_Tried(digest, judgement, text if is_kept else b""))
            if isinstance(judgement, Failed):
                break
            self._passed[digest] = judgement
        return batch
