"""Run a program under limits on time, memory and output. This is no sandbox."""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Event
from typing import IO, Literal

from gridhop.i18n import cause_of, tr
from gridhop.programs.running.meter import TICK, Meter, ProcessTree, kill
from gridhop.programs.running.run_folder import RunFolder
from gridhop.programs.running.scratch import MARK
from gridhop.system import children, measured
from gridhop.system.processes import LauncherEnded, Measured, Process, Starter, Streams
from gridhop.text import decode, without_crlf

Stop = Literal["TLE", "MLE", "OLE", "RE"]

STDERR_BYTES = 64 << 20  # Generous, since judges ignore a right program's debugging there.
_KEPT_BYTES = 1 << 18
_OUT_OF_MEMORY = re.compile(r"bad_alloc|MemoryError|heap out of memory")


class CannotRun(Exception):
    """A program cannot be tried, through no fault of its code."""

    def __init__(self, message: str, program: Path | None = None) -> None:
        super().__init__(message)
        self.program = program


class Cancelled(Exception):
    """The result of this run is no longer wanted."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 3
    memory_mib: int = 512
    output_bytes: int = 8 << 20
    tick: float = TICK  # This is how often to look at the run.

    def within(self, seconds: float, output_bytes: int) -> "Limits":
        return Limits(min(seconds, self.seconds), self.memory_mib, output_bytes)


@dataclass(frozen=True)
class Program:
    command: Sequence[str] | str
    folder: Path  # Temporary, and this program's own.
    in_folder: bool = True  # If this is false, it runs in the user's current folder.
    environment: Mapping[str, str] = field(default_factory=dict)
    overhead_mib: int = 0  # Memory that its runtime takes, beyond the limit.
    forked: Starter | None = None  # This starts it more quickly, but not just as a judge.
    # This is told of each run and its number, until it gives a quicker starter for the rest.
    forked_later: "Callable[[int, Outcome], Starter | None] | None" = None
    # This puts the user's name for the file in any traceback. It may raise CannotRun.
    retold: "Callable[[Outcome], Outcome]" = lambda outcome: outcome

    def start(
        self, streams: Streams, arguments: Sequence[str] = (), folder: str | None = None
    ) -> Measured:
        command = [*self.command, *arguments] if arguments else self.command
        place = (folder or str(self.folder)) if self.in_folder else os.getcwd()
        return (self.forked or measured.start)(command, place, self.marked_environment, streams)

    def start_worker(self, stderr: IO[bytes] | int) -> "subprocess.Popen[bytes]":
        """Start one of gridhop's own programs, which takes requests through pipes."""
        pipe, environment = subprocess.PIPE, os.environ | self.marked_environment
        return subprocess.Popen(
            self.command,
            stdin=pipe,
            stdout=pipe,
            stderr=stderr,
            env=environment,
            **children.OWN_GROUP,
        )

    @property
    def marked_environment(self) -> dict[str, str]:
        return {**self.environment, MARK: str(self.folder)}


@dataclass(frozen=True)
class Outcome:
    """How one run of a program went."""

    stopped: Stop | None
    code: int
    stdout: bytes  # CRLF has become LF.
    stderr: str  # It is only ever shown or searched, so it is text.
    seconds: float
    memory_mib: float = 0  # This is the peak.
    has_read_stdin: bool = False
    files: Mapping[str, bytes] = field(default_factory=dict)  # It wrote these in its folder.


def run(
    program: Program,
    stdin: bytes,
    limits: Limits,
    cancel: Event | None = None,
    arguments: Sequence[str] = (),
    folder: RunFolder | None = None,
) -> Outcome:
    """Run a program once. Only the ends of standard error are kept, and the start of a flood."""
    # The streams are files, because nothing can block on a file, whoever holds it open.
    new_stream = partial(children.stream_file, program.folder)
    with new_stream() as source, new_stream() as out, new_stream() as err:

        def is_flood() -> bool:
            return _size(out) > limits.output_bytes or _size(err) > STDERR_BYTES

        def fills_folder() -> bool:
            return bool(folder and folder.written_bytes() > limits.output_bytes + STDERR_BYTES)

        write_whole(source, stdin)
        source.seek(0)
        with minding_launchers():
            process = program.start((source, out, err), arguments, folder.path if folder else None)
            meter = Meter(ProcessTree(process.pid).usage, head_start=process.head_start)
            stopped = None
            try:
                while not (stopped or has_ended(process, limits.tick)):
                    if cancel and cancel.is_set():
                        raise Cancelled
                    is_too_long = is_flood() or fills_folder()
                    stopped = (
                        "OLE" if is_too_long else past_limit(meter, limits, program.overhead_mib)
                    )
                seconds = meter.seconds
            finally:
                kill(process)
        stopped = stopped or ("OLE" if is_flood() else None)
        stdout = head(out, _KEPT_BYTES if stopped == "OLE" else limits.output_bytes)
        stderr, has_read_stdin = both_ends(err), source.tell() > 0
        if not stopped:
            require_room(out)
    code, memory_mib = process.wait(), max(process.peak_bytes() / 2**20, meter.memory_mib)
    is_over = memory_mib > limits.memory_mib + program.overhead_mib
    stopped = stopped or final_stop(code, stderr, is_over)
    files = folder.take_written(limits.output_bytes + 1) if folder else {}
    return Outcome(stopped, code, stdout, stderr, seconds, memory_mib, has_read_stdin, files)


def final_stop(code: int, stderr: str, is_over_memory: bool) -> Stop | None:
    """Say what was wrong with a run that ended by itself, if anything was."""
    if is_over_memory or (code and _OUT_OF_MEMORY.search(stderr)):
        return "MLE"
    return "RE" if code else None


@contextmanager
def minding_launchers() -> Iterator[None]:
    try:
        yield
    except LauncherEnded:
        raise CannotRun(tr("the process that was running it ended suddenly")) from None


def has_ended(process: Process, seconds: float) -> bool:
    """Wait for a process for at most so long."""
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode is not None


def past_limit(meter: Meter, limits: Limits, overhead_mib: int = 0) -> Stop | None:
    # Memory is watched, not capped: a cap on address space crashes the JVM and the sanitizers.
    meter.read()
    if meter.memory_mib > limits.memory_mib + overhead_mib:
        return "MLE"
    return "TLE" if meter.seconds > limits.seconds else None


def write_whole(file: IO[bytes], data: bytes) -> None:
    """Append to an unbuffered temporary file, which may take only a part at a time."""
    rest = memoryview(data)
    try:
        file.seek(0, os.SEEK_END)
        while rest:
            rest = rest[file.write(rest) :]
    except OSError as error:
        raise no_room(cause_of(error)) from None


def require_room(output: IO[bytes]) -> None:
    """If nothing more fits, the output may have been cut short."""
    write_whole(output, bytes(4096))


def no_room(cause: str) -> CannotRun:
    message = tr(
        "cannot write in the temporary folder {folder} ({cause}); "
        "make room there, or name another in TMPDIR",
        folder=tempfile.gettempdir(),
        cause=cause,
    )
    return CannotRun(message)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def head(file: IO[bytes], most: int = _KEPT_BYTES) -> bytes:
    file.seek(0)
    return without_crlf(file.read(min(most, _size(file))))


def both_ends(file: IO[bytes]) -> str:
    if not (size := _size(file)):
        return ""
    start = head(file)
    file.seek(max(file.tell(), size - _KEPT_BYTES))
    return decode(start + without_crlf(file.read(_KEPT_BYTES)))
