"""Run a spread of the search's inputs under the sanitizers, beside the search."""

from collections import deque
from collections.abc import Sequence
from threading import Condition, Thread
from typing import NamedTuple, Protocol

from gridhop.i18n import cause_of
from gridhop.judging.judgement import Failed, Judgement, ruled_out_in
from gridhop.programs.running.run import Cancelled
from gridhop.programs.running.timing import Clock
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.programs.source.source import Inspection
from gridhop.stress import budgets
from gridhop.stress.schedule import Attempt


class MemoryChecks(Protocol):
    def wait_until_built(self) -> None: ...
    def check_own_lines(self, stdin: bytes, seconds: float) -> Inspection: ...


class Watched(NamedTuple):
    input: bytes
    attempt: Attempt | None  # It is None for a test of the user's own.
    judgement: Judgement


class MemoryWatch:
    """An input may pass, and the program still have gone outside an array on it."""

    def __init__(self, checks: MemoryChecks) -> None:
        self.error: tuple[Watched, Sequence[Diagnostic]] | None = None
        self.lesser: dict[int, Diagnostic] = {}  # These are overflows and the like, by line.
        self.gaps: dict[str, None] = {}  # These name the checks that did not run.
        self._checks, self._unchecked = checks, 0
        self._waiting: deque[Watched] = deque()
        self._changed = Condition()
        self._count = self._ruled_out = self._largest = self._waiting_bytes = 0
        self._is_closed = False
        Thread(target=self._work, daemon=True).start()

    def offer(self, watched: Watched) -> None:
        with self._changed:
            if self.error or not self._is_in_the_spread(watched):
                return
            if self._waiting_bytes >= budgets.WATCHED_BYTES:
                self._unchecked += 1
                return
            self._waiting.append(watched)
            self._waiting_bytes += len(watched.input)
            self._changed.notify_all()

    def catch_up(self, clock: Clock) -> int:
        """Return how many inputs are still unchecked after a while. Building is not counted."""
        self._checks.wait_until_built()
        deadline = clock() + budgets.WATCH_END_SECONDS
        with self._changed:
            while self._waiting and not self.error and clock() < deadline:
                self._changed.wait(0.2)
            return 0 if self.error else len(self._waiting) + self._unchecked

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def _is_in_the_spread(self, watched: Watched) -> bool:
        if isinstance(watched.judgement, Failed):
            return False
        self._count += 1
        is_the_largest = len(watched.input) > 1.2 * self._largest
        self._largest = len(watched.input) if is_the_largest else self._largest
        ruled_out = ruled_out_in(watched.judgement)
        # What is too much for the reference's arrays may be too much for the source's.
        crashed_the_reference = ruled_out and ruled_out.fault and ruled_out.fault.verdict == "RE"
        self._ruled_out += bool(crashed_the_reference)
        return bool(
            self._count <= budgets.WATCHED_FIRST
            or self._count % budgets.WATCHED_EVERY == 0
            or is_the_largest
            or (crashed_the_reference and self._ruled_out <= budgets.WATCHED_FIRST)
            or not watched.attempt
            or watched.attempt.is_among_first_large
        )

    def _work(self) -> None:
        while not self.error:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._is_closed)
                if self._is_closed:
                    return
                watched = self._waiting[0]
            self._check(watched)
            with self._changed:
                self._waiting_bytes -= len(self._waiting.popleft().input)
                self._changed.notify_all()

    def _check(self, watched: Watched) -> None:
        seconds = 1 + budgets.SANITIZERS_SLOWDOWN * watched.judgement.cost.seconds
        try:
            inspection = self._checks.check_own_lines(
                watched.input, min(seconds, budgets.WATCHED_RUN_SECONDS)
            )
        except Cancelled:
            return
        except OSError as error:
            inspection = Inspection(gap=cause_of(error))
        if inspection.gap:
            self.gaps[inspection.gap] = None
        elif not inspection.is_whole:
            self._unchecked += 1
        complaints = inspection.complaints
        if errors := [one for one in complaints if one.is_memory_error]:
            self.error = watched, errors
        for complaint in complaints:
            if complaint.message != "stack-overflow":  # Its frames are larger under the sanitizers.
                self.lesser.setdefault(complaint.line, complaint)
