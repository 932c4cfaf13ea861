"""Run a solution and an interactor that talk to each other, and keep what they say."""

import os
import time
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from threading import Event, Thread
from typing import IO, NamedTuple

from gridhop.programs.running.meter import TICK, Meter, ProcessTree, Usage, kill
from gridhop.programs.running.run import (
    STDERR_BYTES,
    Cancelled,
    Limits,
    Outcome,
    Program,
    Stop,
    both_ends,
    final_stop,
    has_ended,
    minding_launchers,
    past_limit,
)
from gridhop.programs.running.run_folder import RunFolder
from gridhop.system.children import has_data, stream_file
from gridhop.text import decode, without_crlf

_KEPT_MESSAGES, _KEPT_BYTES = 200, 1 << 16
_ACCEPTING_CODES = 0, 7, 42  # These are testlib's, with points or without, and the ICPC's.
_LAST_WORDS_SECONDS = 0.5  # After a deadlock, each side gets so long to show what it held back.


class Dialogue(NamedTuple):
    solution: Outcome  # Its `stdout` is the start of what it said.
    interactor: Outcome
    messages: list[tuple[bool, str]]  # These are the last. Each says if it is the solution's.
    solution_ended_first: bool
    is_deadlock: bool = False
    # If both were waiting, these are what each then printed, once its input was closed.
    held_back: tuple[str, str] = ("", "")
    interactor_hangs: bool = False
    has_stopped_reading: bool = False  # The pipe to the solution was full.


class Speaker(NamedTuple):
    program: Program
    folder: RunFolder
    limits: Limits
    arguments: Sequence[str] = ()


class _Side:
    """A speaker that has been started."""

    def __init__(self, speaker: Speaker, stack: ExitStack) -> None:
        self._program, self._folder, self._limits, arguments = speaker
        self.stopped: Stop | None = None
        self.said, self.said_after_cut, self.bytes = bytearray(), bytearray(), 0
        self.other = self
        self.relay_is_writing = False
        self._seconds, self._progress = 0.0, (0.0, 0, 0)
        self._errors = stack.enter_context(stream_file(self._program.folder))
        its_input, self.input = _pipe()
        self.output, its_output = _pipe()
        with its_input, its_output:
            streams = its_input, its_output, self._errors
            self.process = self._program.start(streams, arguments, self._folder.path)
        stack.callback(kill, self.process)
        self.tree = ProcessTree(self.process.pid)
        self.meter = Meter(self._usage)

    @property
    def is_running(self) -> bool:
        return self.process.returncode is None

    def ends_within(self, seconds: float) -> bool:
        if self.is_running:
            has_ended(self.process, seconds)
            self._seconds = self.meter.seconds
        return not self.is_running

    def hold_to_its_limits(self) -> None:
        if self.ends_within(0):
            return
        error_bytes = os.fstat(self._errors.fileno()).st_size
        if self.bytes > self._limits.output_bytes or error_bytes > STDERR_BYTES:
            self.stopped = "OLE"
        else:
            self.stopped = past_limit(self.meter, self._limits, self._program.overhead_mib)

    def outcome(self) -> Outcome:
        stderr, code = both_ends(self._errors), self.process.wait()
        memory_mib = max(self.process.peak_bytes() / 2**20, self.meter.memory_mib)
        is_over = memory_mib > self._limits.memory_mib + self._program.overhead_mib
        stopped = self.stopped or final_stop(code, stderr, is_over)
        stdout = without_crlf(bytes(self.said))
        files = self._folder.take_written(self._limits.output_bytes)
        outcome = Outcome(stopped, code, stdout, stderr, self._seconds, memory_mib, files=files)
        return self._program.retold(outcome)

    def _usage(self) -> Usage:
        """Time that is spent waiting for the other side's work, or for gridhop's, is nobody's."""
        own, others = self.tree.usage(), self.other.tree.usage()
        progress = others.cpu_seconds, self.bytes, self.other.bytes
        is_served = others.wants_a_core or progress != self._progress
        is_in_transit = self._is_unread() or self.other._is_unread()
        self._progress = progress
        return own._replace(wants_a_core=own.wants_a_core or is_served or is_in_transit)

    def _is_unread(self) -> bool:
        """Has it said something that the relay is free to take, and has not taken yet?"""
        return self.is_running and not self.relay_is_writing and has_data(self.output)


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return open(reading, "rb", buffering=0), open(writing, "wb", buffering=0)


class _Relay:
    """Passes each side's output to the other. It goes on reading after the other has ended."""

    def __init__(self, solution: _Side, interactor: _Side) -> None:
        self.messages: deque[tuple[bool, bytes]] = deque(maxlen=_KEPT_MESSAGES)
        self.first_to_end: _Side | None = None
        self.is_cut = False
        self._solution = solution
        pairs = (solution, interactor), (interactor, solution)
        self._threads = [Thread(target=self._copy, args=pair, daemon=True) for pair in pairs]
        for thread in self._threads:
            thread.start()

    def _copy(self, speaker: _Side, listener: _Side) -> None:
        with speaker.output, listener.input:
            while data := speaker.output.read(1 << 16):
                speaker.bytes += len(data)
                kept = speaker.said_after_cut if self.is_cut else speaker.said
                kept += data[: max(_KEPT_BYTES - len(kept), 0)]
                if not self.is_cut:
                    shown = data if len(data) <= 2000 else data[:1000] + b"..." + data[-1000:]
                    self.messages.append((speaker is self._solution, shown))
                    speaker.relay_is_writing = True
                    with suppress(OSError, ValueError):
                        while data:
                            data = data[listener.input.write(data) :]
                    speaker.relay_is_writing = False
            self.first_to_end = self.first_to_end or speaker

    def cut(self, *sides: _Side) -> None:
        self.is_cut = True
        for side in sides:
            # On Windows, closing waits for a write that is blocked.
            Thread(target=side.input.close, daemon=True).start()

    def join(self) -> None:
        for thread in self._threads:
            thread.join(1)  # A child that has escaped may still hold a pipe.


def run_dialogue(solution: Speaker, interactor: Speaker, cancel: Event) -> Dialogue:
    with minding_launchers(), ExitStack() as stack:
        return _dialogue(_Side(solution, stack), _Side(interactor, stack), cancel)


def _dialogue(solution: _Side, interactor: _Side, cancel: Event) -> Dialogue:
    solution.other, interactor.other = interactor, solution
    relay = _Relay(solution, interactor)
    _let_them_talk(solution, interactor, relay, cancel)

    is_waiting = solution.stopped == "TLE" and solution.meter.is_asleep
    is_deadlock = is_waiting and interactor.is_running
    has_stopped_reading = is_deadlock and interactor.relay_is_writing
    interactor_hangs = is_deadlock and _cut_off_and_see_if_it_hangs(relay, solution, interactor)
    solution_ended_first = relay.first_to_end is solution

    kill(solution.process)
    kill(interactor.process)
    relay.join()
    return Dialogue(
        solution.outcome(),
        replace(interactor.outcome(), stdout=b""),
        [(is_solution, _shown(data)) for is_solution, data in relay.messages],
        solution_ended_first,
        is_deadlock,
        (_shown(solution.said_after_cut), _shown(interactor.said_after_cut)),
        interactor_hangs,
        has_stopped_reading,
    )


def _let_them_talk(solution: _Side, interactor: _Side, relay: _Relay, cancel: Event) -> None:
    """Return once both have ended, or one is past a limit, or the interactor rejects."""
    while solution.is_running or interactor.is_running:
        has_rejected = (
            not interactor.is_running and interactor.process.returncode not in _ACCEPTING_CODES
        )
        if has_rejected and relay.first_to_end is not solution:
            return
        awaited = interactor if interactor.is_running else solution
        if awaited.ends_within(TICK):
            continue
        if cancel.is_set():
            raise Cancelled
        solution.hold_to_its_limits()
        interactor.hold_to_its_limits()
        if solution.stopped or interactor.stopped:
            return


def _cut_off_and_see_if_it_hangs(relay: _Relay, solution: _Side, interactor: _Side) -> bool:
    """Close both inputs. Returns whether the interactor goes on waiting even then."""
    relay.cut(solution, interactor)
    deadline = time.monotonic() + _LAST_WORDS_SECONDS
    for side in (solution, interactor):
        while (
            not (has_ended(side.process, TICK) or side.said_after_cut)
            and time.monotonic() < deadline
        ):
            continue
    return not has_ended(
        interactor.process, 0 if interactor.said_after_cut else 2 * _LAST_WORDS_SECONDS
    )


def _shown(words: bytes | bytearray) -> str:
    return decode(without_crlf(bytes(words)))
