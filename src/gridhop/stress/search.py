"""Try input after input, until one fails."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import takewhile
from math import inf
from typing import NamedTuple

from gridhop.judging.failure import Failure
from gridhop.judging.judge import Judge
from gridhop.judging.judgement import Failed, Judgement, Undecided, ruled_out_in
from gridhop.programs.running.timing import Clock
from gridhop.stress import budgets
from gridhop.stress.generators.generator import Generator
from gridhop.stress.schedule import Attempt, Scheduler
from gridhop.stress.tally import Doubted, Tally, digest_of
from gridhop.stress.watch import MemoryWatch, Watched


class Found(NamedTuple):
    """A failure that is not confirmed yet, and how it came about."""

    attempt: Attempt | None  # It is None for an input of the user's own.
    judgement: Judgement
    failure: Failure


class _Tried(NamedTuple):
    digest: int
    judgement: Judgement | None = None  # It is None if the input was not run.
    input: bytes = b""  # Most large ones are not kept, to save memory.


class Throttle:
    """Once the reference has been slow, it gets only a share of the time on inputs as large."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._timeout = self._size = self._since = self._fastest = inf
        self._lost = 0.0

    def reference_timeout(self, size: int) -> float:
        """It is 0 if the source is to run alone."""
        has_time = self._lost <= budgets.SLOW_SHARE * (self._clock() - self._since)
        return self._timeout if size < self._size or has_time else 0

    def note(self, judgement: Judgement, started: float) -> None:
        seconds, ruled_out = judgement.cost.reference_seconds, ruled_out_in(judgement)
        if ruled_out and ruled_out.fault and ruled_out.fault.verdict == "TLE":
            self._timeout = budgets.short_timeout(self._fastest if self._fastest < inf else 0.2)
        else:
            self._fastest = min(self._fastest, seconds)
            if seconds < budgets.SLOW_SECONDS + self._fastest:
                return
        self._size = min(self._size, judgement.cost.input_bytes)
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
        results = self._scheduler.in_order(
            lambda attempt: self._try(attempt, deadline, timeout, shorter), in_time
        )
        with closing(results):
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
