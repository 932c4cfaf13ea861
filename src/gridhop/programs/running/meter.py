"""The time and memory that a running program has used, together with its children."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import psutil

from gridhop.programs.running.timing import Clock
from gridhop.system import children
from gridhop.system.children import GONE
from gridhop.system.processes import Process

TICK = 0.01  # How often to look.
_ASLEEP = 0.1  # With no work done for so long, a program is waiting of its own accord.
_RECOUNT = 0.1  # Finding the children means reading the whole table of processes.
_WORST_LOAD = 20


class Usage(NamedTuple):
    cpu_seconds: float
    memory_bytes: int
    wants_a_core: bool


class ProcessTree:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._members: list[psutil.Process] = []
        self._start = self._recount_at = time.monotonic()

    def usage(self) -> Usage:
        if (now := time.monotonic()) >= self._recount_at:
            self._members = _family(self._pid)
            self._recount_at = now + min(_RECOUNT, 2 * (now - self._start))
        cpu, memory, is_active = 0.0, 0, False
        for process in self._members:
            with suppress(*GONE), process.oneshot():
                cpu += children.cpu_seconds(process)
                memory += process.memory_info().rss
                is_active |= children.wants_a_core(process)
        return Usage(cpu, memory, is_active)


class Meter:
    """Time is wall time, less any wait for a core, so that a busy machine changes no verdict."""

    def __init__(
        self, usage: Callable[[], Usage], clock: Clock = time.monotonic, head_start: float = 0
    ) -> None:
        self.memory_mib = 0
        self._head_start = head_start
        self._usage, self._clock = usage, clock
        self._start = self._read_at = self._active_at = clock()
        self._first_cpu = self._cpu = self._slept = 0.0

    def restart(self) -> None:
        """Count from now, in a process that takes one job after another."""
        self.read()
        self._start = self._active_at = self._read_at
        self._first_cpu, self._slept = self._cpu, 0.0

    @property
    def seconds(self) -> float:
        now = self._clock()
        used = self._cpu - self._first_cpu + self._slept + self._sleep()
        unseen = min(now - self._read_at, TICK)
        wall = now - self._start
        return self._head_start + max(min(used + unseen, wall), wall / _WORST_LOAD)

    @property
    def is_asleep(self) -> bool:
        return self._sleep() > 0

    def read(self) -> None:
        now, (cpu, memory, is_active) = self._clock(), self._usage()
        if is_active or cpu > self._cpu:
            self._slept += self._sleep()
            self._active_at = now
        self._read_at, self._cpu, self.memory_mib = now, max(cpu, self._cpu), memory >> 20

    def _sleep(self) -> float:
        quiet = self._read_at - self._active_at
        return quiet if quiet >= _ASLEEP else 0


def kill(process: Process) -> None:
    """End a process and all that it started."""
    family = _family(process.pid) if process.returncode is None else []
    children.kill_group(process.pid)
    for member in family:
        with suppress(*GONE):
            member.kill()
    process.kill()  # In case its family could not be listed.
    process.wait()


def _family(pid: int) -> list[psutil.Process]:
    try:
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    except GONE:
        return []
