"""Run a program under limits on time, memory and output. This is no sandbox."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Literal

import psutil

from gridhop import encoding, system
from gridhop.suite import Outcome

_MARK = "GRIDHOP_RUN"  # In the environment of everything that a program starts.
_STDERR_BYTES = 64 << 20  # Generous, since judges ignore a right program's debugging there.
_KEPT_BYTES = 1 << 18
_OUT_OF_MEMORY = re.compile(r"bad_alloc|MemoryError")


@dataclass(frozen=True)
class Limits:
    seconds: float = 3
    memory_mib: int = 512
    output_bytes: int = 8 << 20


@dataclass(frozen=True)
class Program:
    command: Sequence[str] | str
    folder: Path  # Temporary, and this check's own.
    in_folder: bool = True  # Whether it runs there, or where the user is.
    environment: Mapping[str, str] = field(default_factory=dict)
    overhead_mib: int = 0  # Memory that its runtime takes, beyond the limit.


def run(program: Program, stdin: str, limits: Limits, keep: int = 0) -> Outcome:
    """One run. Of each output, the first `keep` bytes and a margin are kept."""
    # Files, not pipes: nothing can block on them, whoever holds them open.
    with (
        tempfile.TemporaryFile(dir=program.folder, buffering=0) as source,
        tempfile.TemporaryFile(dir=program.folder, buffering=0) as out,
        tempfile.TemporaryFile(dir=program.folder, buffering=0) as err,
    ):
        source.write(stdin.encode())
        source.seek(0)
        start = time.monotonic()
        process = subprocess.Popen(
            program.command,
            stdin=source,
            stdout=out,
            stderr=err,
            cwd=program.folder if program.in_folder else None,
            env={**os.environ, **program.environment, _MARK: str(program.folder)},
            **system.OWN_GROUP,
        )
        try:
            limits = replace(limits, memory_mib=limits.memory_mib + program.overhead_mib)
            stopped = _watch(process, out, err, limits, start + limits.seconds)
            seconds = time.monotonic() - start
        finally:
            _kill(process)
        stdout, stderr = _head(out, keep + _KEPT_BYTES), _head(err, _KEPT_BYTES)
        code, read_input = process.returncode, source.tell() > 0
        if code and not stopped:
            is_memory = _OUT_OF_MEMORY.search(stderr)
            return Outcome("MLE" if is_memory else "RE", code, stdout, stderr, seconds, read_input)
        return Outcome(stopped, code, stdout, stderr, seconds, read_input)


def kill_strays(folder: Path) -> None:
    """End what programs run for this folder started and then detached from their group."""
    born = psutil.Process().create_time()
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.create_time() >= born and process.environ().get(_MARK) == str(folder):
                process.kill()


def _watch(
    process: "subprocess.Popen[bytes]", out: IO[bytes], err: IO[bytes], limits: Limits, end: float
) -> Literal["TLE", "MLE", "OLE"] | None:
    # Memory is watched, not capped: a cap on address space crashes the JVM and the sanitizers.
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.01)
        if _size(out) > limits.output_bytes or _size(err) > _STDERR_BYTES:
            return "OLE"
        if process.returncode is not None:
            return None
        if sum(map(_memory, _tree(process))) > limits.memory_mib << 20:
            return "MLE"
        if time.monotonic() > end:
            return "TLE"


def _tree(process: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    try:
        root = psutil.Process(process.pid)
        return [root, *root.children(recursive=True)]
    except psutil.Error:
        return []


def _memory(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _kill(process: "subprocess.Popen[bytes]") -> None:
    tree = _tree(process) if process.returncode is None else []
    system.kill_group(process.pid)
    for member in tree:
        with suppress(psutil.Error):
            member.kill()
    process.wait()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _head(file: IO[bytes], size: int) -> str:
    file.seek(0)
    return encoding.decode(file.read(size))
