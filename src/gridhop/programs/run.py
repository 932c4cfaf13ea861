"""Run a program under limits on time, memory and output. This is no sandbox."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import IO, Literal

from gridhop.i18n import looked_up, tr
from gridhop.programs.meter import TICK, Meter, ProcessTree, kill
from gridhop.programs.output import as_text
from gridhop.programs.scratch import MARK
from gridhop.system import children

Stop = Literal["TLE", "MLE", "OLE", "RE"]

_STDERR_BYTES = 64 << 20  # Generous, since judges ignore a right program's debugging there.
_KEPT_BYTES = 1 << 18
_OUT_OF_MEMORY = re.compile(r"bad_alloc|MemoryError|heap out of memory")


class CannotRun(Exception):
    """A program cannot be tried, through no fault of its code."""


class Cancelled(Exception):
    """The result of this run is no longer wanted."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 3
    memory_mib: int = 512
    output_bytes: int = 8 << 20


@dataclass(frozen=True)
class Program:
    command: Sequence[str] | str
    folder: Path  # Temporary, and this program's own.
    in_folder: bool = True  # If this is false, it runs in the user's current folder.
    environment: Mapping[str, str] = field(default_factory=dict)
    overhead_mib: int = 0  # Memory that its runtime takes, beyond the limit.

    def start(
        self,
        streams: tuple[IO[bytes] | int, IO[bytes] | int, IO[bytes] | int],
        arguments: Sequence[str] = (),
        folder: Path | None = None,
    ) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [*self.command, *arguments] if arguments else self.command,
            stdin=streams[0],
            stdout=streams[1],
            stderr=streams[2],
            cwd=(folder or self.folder) if self.in_folder else None,
            env=self._whole_environment,
            **children.OWN_GROUP,
        )

    @cached_property
    def _whole_environment(self) -> dict[str, str]:
        return {**os.environ, **self.environment, MARK: str(self.folder)}


@dataclass(frozen=True)
class Outcome:
    """How one run of a program went."""

    stopped: Stop | None
    code: int
    stdout: str
    stderr: str
    seconds: float


def run(
    program: Program,
    stdin: str,
    limits: Limits,
    cancel: Event | None = None,
    arguments: Sequence[str] = (),
    folder: Path | None = None,
) -> Outcome:
    """Run a program once. Only the start is kept of standard error, and of a flood."""
    with _files(program.folder) as (source, out, err):
        write_whole(source, stdin.encode())
        source.seek(0)
        process = program.start((source, out, err), arguments, folder)
        meter = Meter(ProcessTree(process.pid).usage)
        try:
            while True:
                children.wait(process, TICK)
                is_flood = _size(out) > limits.output_bytes or _size(err) > _STDERR_BYTES
                stopped: Stop | None = "OLE" if is_flood else None
                if stopped or process.returncode is not None:
                    break
                if cancel and cancel.is_set():
                    raise Cancelled
                if stopped := past_limit(meter, limits, program.overhead_mib):
                    break
            seconds = meter.seconds
        finally:
            kill(process)
        stdout = head(out) if stopped == "OLE" else head(out, limits.output_bytes)
        stderr = head(err)
        if not stopped:
            require_room(out)
    if process.returncode and not stopped:
        stopped = "MLE" if _OUT_OF_MEMORY.search(stderr) else "RE"
    return Outcome(stopped, process.returncode, stdout, stderr, seconds)


def past_limit(meter: Meter, limits: Limits, overhead_mib: int = 0) -> Stop | None:
    # Memory is watched, not capped: a cap on address space crashes the JVM and the sanitizers.
    meter.read()
    if meter.memory_mib > limits.memory_mib + overhead_mib:
        return "MLE"
    return "TLE" if meter.seconds > limits.seconds else None


@contextmanager
def _files(folder: Path) -> Iterator[tuple[IO[bytes], IO[bytes], IO[bytes]]]:
    """The streams are files, because nothing can block on a file, whoever holds it open."""
    with (
        tempfile.TemporaryFile(dir=folder, buffering=0) as source,
        tempfile.TemporaryFile(dir=folder, buffering=0) as out,
        tempfile.TemporaryFile(dir=folder, buffering=0) as err,
    ):
        yield source, out, err


def write_whole(file: IO[bytes], data: bytes) -> None:
    """Append to an unbuffered temporary file, which may take only a part at a time."""
    rest = memoryview(data)
    try:
        file.seek(0, os.SEEK_END)
        while rest:
            rest = rest[file.write(rest) :]
    except OSError as error:
        raise no_room(error.strerror or str(error)) from None


def require_room(output: IO[bytes]) -> None:
    """If nothing more fits, the output may have been cut short."""
    write_whole(output, bytes(4096))


def no_room(cause: str) -> CannotRun:
    message = tr(
        "cannot write in the temporary folder {folder} ({cause}); "
        "make room there, or name another in TMPDIR",
        folder=tempfile.gettempdir(),
        cause=looked_up(cause),
    )
    return CannotRun(message)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def head(file: IO[bytes], most: int = _KEPT_BYTES) -> str:
    file.seek(0)
    return as_text(file.read(min(most, _size(file))))
