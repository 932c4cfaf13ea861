"""Run a solution and an interactor that talk to each other, and keep what they say."""

import os
import tempfile
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Event, Thread
from typing import IO, NamedTuple

from gridhop.programs.folder import RunFolder
from gridhop.programs.meter import TICK, Meter, ProcessTree, Usage, kill
from gridhop.programs.run import (
    STDERR_BYTES,
    Cancelled,
    Limits,
    Outcome,
    Stop,
    both_ends,
    final_stop,
    has_ended,
    minding_launchers,
    past_limit,
)
from gridhop.programs.source import Build
from gridhop.text import decode, without_crlf

_KEPT_MESSAGES, _KEPT_BYTES = 200, 1 << 16
_ACCEPTING_CODES = 0, 7, 42  # These are testlib's, with points or without, and the ICPC's.
_LAST_WORDS_SECONDS = 0.5  # After a deadlock, each side gets so long to show what it held back.


class Dialogue(NamedTuple):
    solution: Outcome  # Its `stdout` is the start of what it said.
    interactor: Outcome
    messages: list[tuple[bool, str]]  # These are the last. Each says if it is the solution's.
    solution_ended_first: bool
    # If both were waiting, these are what each then printed, once its input was closed.
    is_deadlock: bool = False
    held_back: tuple[str, str] = ("", "")
    interactor_hangs: bool = False
    has_stopped_reading: bool = False  # The pipe to the solution was full.


class _Side:
    def __init__(
        self, build: Build, folder: RunFolder, arguments: list[str], stack: ExitStack
    ) -> None:
        self.build, self.folder = build, folder
        self.stopped: Stop | None = None
        self.seconds = 0.0
        self.said, self.late, self.bytes = bytearray(), bytearray(), 0
        errors = tempfile.TemporaryFile(dir=build.program.folder, buffering=0)  # noqa: SIM115
        self.errors = stack.enter_context(errors)
        (its_input, self.input), (self.output, its_output) = _pipe(), _pipe()
        with its_input, its_output:
            self.process = build.program.start(
                (its_input, its_output, self.errors), arguments, folder.path
            )
        stack.callback(kill, self.process)
        self.tree = ProcessTree(self.process.pid)

    def outcome(self, meter: Meter, limits: Limits, stdout: bytes) -> Outcome:
        stderr, code = both_ends(self.errors), self.process.wait()
        memory_mib = max(self.process.peak_bytes() / 2**20, meter.memory_mib)
        is_over = memory_mib > limits.memory_mib + self.build.program.overhead_mib
        stopped = self.stopped or final_stop(code, stderr, is_over)
        files = self.folder.take_written(limits.output_bytes)
        return self.build.named(
            Outcome(stopped, code, stdout, stderr, self.seconds, memory_mib, files=files)
        )


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return open(reading, "rb", buffering=0), open(writing, "wb", buffering=0)


class _Relay:
    """Passes each side's output to the other. It goes on reading after the other has ended."""

    def __init__(self, solution: _Side, interactor: _Side) -> None:
        self.messages: deque[tuple[bool, bytes]] = deque(maxlen=_KEPT_MESSAGES)
        self.closed: list[_Side] = []
        self.is_cut = False
        self.writing_to: set[_Side] = set()
        self._solution = solution
        pairs = (solution, interactor), (interactor, solution)
        self._threads = [Thread(target=self._copy, args=pair, daemon=True) for pair in pairs]
        for thread in self._threads:
            thread.start()

    def _copy(self, speaker: _Side, listener: _Side) -> None:
        with speaker.output, listener.input:
            while data := speaker.output.read(1 << 16):
                speaker.bytes += len(data)
                kept = speaker.late if self.is_cut else speaker.said
                kept += data[: max(_KEPT_BYTES - len(kept), 0)]
                if not self.is_cut:
                    shown = data if len(data) <= 2000 else data[:1000] + b"..." + data[-1000:]
                    self.messages.append((speaker is self._solution, shown))
                    self.writing_to.add(listener)
                    with suppress(OSError, ValueError):
                        while data:
                            data = data[listener.input.write(data) :]
                    self.writing_to.discard(listener)
            self.closed.append(speaker)

    def cut(self, *sides: _Side) -> None:
        self.is_cut = True
        for side in sides:
            # On Windows, closing waits for a write that is blocked.
            Thread(target=side.input.close, daemon=True).start()

    def join(self) -> None:
        for thread in self._threads:
            thread.join(1)  # A child that has escaped may still hold a pipe.


def run_dialogue(
    builds: tuple[Build, Build],
    folders: tuple[RunFolder, RunFolder],
    limits: tuple[Limits, Limits],
    arguments: list[str],
    cancel: Event,
) -> Dialogue:
    """Each pair has the solution's first, and the arguments are the interactor's.

    Once the interactor rejects, the solution is ended.
    """
    with minding_launchers(), ExitStack() as stack:
        solution = _Side(builds[0], folders[0], [], stack)
        interactor = _Side(builds[1], folders[1], arguments, stack)
        relay, sides = _Relay(solution, interactor), (solution, interactor)
        meters = [
            Meter(_usage_beside(solution, interactor)),
            Meter(_usage_beside(interactor, solution)),
        ]
        while running := [side for side in sides if side.process.returncode is None]:
            if has_ended(running[-1].process, TICK):
                running[-1].seconds = meters[sides.index(running[-1])].seconds
                if (
                    running[-1] is interactor
                    and relay.closed[:1] != [solution]
                    and interactor.process.wait() not in _ACCEPTING_CODES
                ):
                    break
                continue
            if cancel.is_set():
                raise Cancelled
            for side, meter, own in zip(sides, meters, limits, strict=True):
                if not has_ended(side.process, 0):
                    is_flood = (
                        side.bytes > own.output_bytes
                        or os.fstat(side.errors.fileno()).st_size > STDERR_BYTES
                    )
                    side.stopped = (
                        "OLE"
                        if is_flood
                        else past_limit(meter, own, side.build.program.overhead_mib)
                    )
                    side.seconds = meter.seconds
            if solution.stopped or interactor.stopped:
                break
        is_deadlock = solution.stopped == "TLE" and meters[0].is_asleep and len(running) == 2
        has_stopped_reading = is_deadlock and solution in relay.writing_to
        hangs = is_deadlock and _after_deadlock(relay, solution, interactor)
        ended_first = relay.closed[:1] == [solution]
        for side in sides:
            kill(side.process)
        relay.join()
        messages = [(is_solution, _shown(data)) for is_solution, data in relay.messages]
        return Dialogue(
            solution.outcome(meters[0], limits[0], without_crlf(bytes(solution.said))),
            interactor.outcome(meters[1], limits[1], b""),
            messages,
            ended_first,
            is_deadlock,
            (_shown(solution.late), _shown(interactor.late)),
            hangs,
            has_stopped_reading,
        )


def _usage_beside(side: _Side, other: _Side) -> Callable[[], Usage]:
    """Time that is spent waiting for the other side's work is not a side's own."""
    other_cpu = 0.0

    def usage() -> Usage:
        nonlocal other_cpu
        own, others = side.tree.usage(), other.tree.usage()
        is_served, other_cpu = (
            others.wants_a_core or others.cpu_seconds > other_cpu,
            others.cpu_seconds,
        )
        return own._replace(wants_a_core=own.wants_a_core or is_served)

    return usage


def _after_deadlock(relay: _Relay, solution: _Side, interactor: _Side) -> bool:
    """Close both inputs. Returns whether the interactor goes on waiting even then."""
    relay.cut(solution, interactor)
    deadline = time.monotonic() + _LAST_WORDS_SECONDS
    for side in (solution, interactor):
        while not (has_ended(side.process, TICK) or side.late) and time.monotonic() < deadline:
            continue
    return not has_ended(interactor.process, 0 if interactor.late else 2 * _LAST_WORDS_SECONDS)


def _shown(words: bytes | bytearray) -> str:
    return decode(without_crlf(bytes(words)))
