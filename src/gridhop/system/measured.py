"""Start a process in such a way that the system can tell its peak memory when it ends."""

import marshal
import os
import select
import signal
import socket
import subprocess
import sys
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Protocol

from gridhop.system.children import OWN_GROUP

FLOOR_MIB = 12  # A peak below this may be that of the launcher.
Streams = tuple[IO[bytes], IO[bytes], IO[bytes]]


class LauncherEnded(Exception):
    """Something has killed the launcher, so nothing is known of how its program ended."""


class Process(Protocol):
    """Has the part of Popen's interface that gridhop uses."""

    pid: int
    returncode: int | None

    def wait(self, timeout: float | None = None) -> int: ...
    def kill(self) -> None: ...


class Measured(Process, Protocol):
    def peak_bytes(self) -> int:
        """This is known once the process has ended."""


class Starter(Protocol):
    def __call__(
        self,
        command: Sequence[str] | str,
        folder: str,
        environment: Mapping[str, str],
        streams: Streams,
    ) -> Measured: ...


if sys.platform == "win32":
    import ctypes

    class _Started(subprocess.Popen[bytes]):
        def peak_bytes(self) -> int:
            counters = (ctypes.c_size_t * 10)()  # PROCESS_MEMORY_COUNTERS, with room to spare.
            handle = ctypes.c_void_p(int(self._handle))
            ctypes.windll.kernel32.K32GetProcessMemoryInfo(
                handle, counters, 8 + 8 * ctypes.sizeof(ctypes.c_size_t)
            )
            return counters[8 // ctypes.sizeof(ctypes.c_size_t)]  # PeakWorkingSetSize

    def start(
        command: Sequence[str] | str, folder: str, environment: Mapping[str, str], streams: Streams
    ) -> Measured:
        named = dict(zip(["stdin", "stdout", "stderr"], streams, strict=True))
        return _Started(
            command, cwd=folder, env={**os.environ, **environment}, **named, **OWN_GROUP
        )

    def forking(
        python: str, script: str, libraries: Sequence[str], environment: Mapping[str, str]
    ) -> Starter:
        """Windows cannot fork."""
        return start

else:
    from gridhop.system import launcher

    class _Launched:
        def __init__(self, link: int, name: str, idle: SimpleQueue[int]) -> None:
            self.returncode: int | None = None
            self._link, self._idle, self._peak = link, idle, 0
            self.pid, error = self._reply()
            if error:
                idle.put(link)
                raise OSError(error, os.strerror(error), name)

        def wait(self, timeout: float | None = None) -> int:
            if self.returncode is None:
                if not select.select([self._link], [], [], timeout)[0]:
                    raise subprocess.TimeoutExpired("", timeout or 0)
                self.returncode, self._peak = self._reply()
                self._idle.put(self._link)
            return self.returncode

        def kill(self) -> None:
            if self.returncode is None:
                with suppress(ProcessLookupError):
                    os.kill(self.pid, signal.SIGKILL)

        def peak_bytes(self) -> int:
            return self._peak

        def _reply(self) -> tuple[int, int]:
            with suppress(ConnectionError):
                if reply := os.read(self._link, launcher.REPLY_BYTES):
                    first, second = marshal.loads(reply)
                    return first, second
            os.close(self._link)
            self.returncode = -signal.SIGKILL
            raise LauncherEnded

    class _Launchers:
        """Keeps a launcher for each run that goes on at the same time."""

        def __init__(self, command: list[str], environment: Mapping[str, str]) -> None:
            self._command, self._environment = command, environment
            self._idle: SimpleQueue[int] = SimpleQueue()  # A launcher ends when its socket closes.
            weakref.finalize(self, _close_all, self._idle)

        def __call__(
            self,
            command: Sequence[str] | str,
            folder: str,
            environment: Mapping[str, str],
            streams: Streams,
        ) -> Measured:
            request = marshal.dumps((list(command), folder, dict(environment)))
            link = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0, self._one())
            try:
                message = [len(request).to_bytes(4), request]
                socket.send_fds(link, message, [stream.fileno() for stream in streams])
            finally:
                descriptor = link.detach()
            return _Launched(descriptor, command[0], self._idle)

        def _one(self) -> int:
            with suppress(Empty):
                # An idle launcher has nothing to say, unless it has been ended.
                while select.select([link := self._idle.get_nowait()], [], [], 0)[0]:
                    os.close(link)
                return link
            ours, theirs = socket.socketpair()
            actions = [
                (os.POSIX_SPAWN_DUP2, theirs.fileno(), launcher.LINK),
                *((os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in range(3)),
            ]
            environment = {**os.environ, **self._environment}
            with theirs:
                os.posix_spawn(self._command[0], self._command, environment, file_actions=actions)
            return ours.detach()

    def _close_all(links: SimpleQueue[int]) -> None:
        while not links.empty():
            os.close(links.get())

    start: Starter = _Launchers([sys.executable, "-I", "-S", launcher.__file__], {})

    def forking(
        python: str, script: str, libraries: Sequence[str], environment: Mapping[str, str]
    ) -> Starter:
        """Return a starter of this one Python program, which spares it Python's own start."""
        if sys.platform != "linux":  # On macOS, NumPy loads libraries that do not survive a fork.
            libraries = [name for name in libraries if name != "numpy"]
        server = os.path.join(os.path.dirname(__file__), "fork_server.py")
        return _Launchers([python, server, script, *libraries], environment)
