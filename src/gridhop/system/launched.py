"""Ask launchers to start programs. Windows has none; `launcher.py` says what they are for."""

import os
import select
import signal
import socket
import subprocess
import sys
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from gridhop.system import launcher
from gridhop.system.copies import Idle
from gridhop.system.processes import LauncherEnded, Measured, Starter, Streams

_NATIVE_START_SECONDS = 2  # A program that has not answered by then is not serving.


class _Launched:
    def __init__(self, link: socket.socket, name: str, idle: Idle[socket.socket]) -> None:
        self.returncode: int | None = None
        self._link, self._idle, self._peak = link, idle, 0
        self.pid, number = self._reply()
        if not self.pid:
            idle.put(link)
            raise OSError(number, os.strerror(number), name)
        self.head_start = number / 1000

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
            if reply := self._link.recv(launcher.REPLY_BYTES):
                first, second = map(int, reply.split())
                return first, second
        self._link.close()
        self.returncode = -signal.SIGKILL
        raise LauncherEnded


class _Launchers:
    """Keeps a launcher for each run that goes on at the same time."""

    def __init__(self, new_launcher: Callable[[Sequence[str]], socket.socket]) -> None:
        """`new_launcher` is given the first command that it will be asked to run."""
        self._new_launcher = new_launcher
        self._idle = Idle[socket.socket]()
        weakref.finalize(self, _close_all, self._idle)  # A launcher ends when its socket closes.

    def __call__(
        self,
        command: Sequence[str] | str,
        folder: str,
        environment: Mapping[str, str],
        streams: Streams,
    ) -> Measured:
        settings = (f"{name}={value}" for name, value in environment.items())
        request = os.fsencode("\0".join([folder, str(len(command)), *command, *settings, ""]))
        link = self._idle_launcher() or self._new_launcher(command)
        with suppress(ConnectionError):  # Then the reply shows that it has ended.
            message = [len(request).to_bytes(4), request]
            socket.send_fds(link, message, [stream.fileno() for stream in streams])
        return _Launched(link, command[0], self._idle)

    def _idle_launcher(self) -> socket.socket | None:
        # An idle launcher has nothing to say, unless it has been ended.
        while (link := self._idle.take()) and select.select([link], [], [], 0)[0]:
            link.close()
        return link


def _close_all(links: Idle[socket.socket]) -> None:
    while link := links.take():
        link.close()


def plain_launchers() -> Starter:
    return _script_launchers([sys.executable, "-I", "-S", launcher.__file__], {})


def python_forks(python: str, arguments: Sequence[str], environment: Mapping[str, str]) -> Starter:
    """Return a starter of one Python program. The arguments are for `fork_server.py`."""
    server = os.path.join(os.path.dirname(__file__), "fork_server.py")
    return _script_launchers([python, server, *arguments], environment)


def _script_launchers(command: list[str], environment: Mapping[str, str]) -> Starter:
    def new_launcher(_: Sequence[str]) -> socket.socket:
        ours, theirs = socket.socketpair()
        actions = [
            (os.POSIX_SPAWN_DUP2, theirs.fileno(), launcher.LINK),
            *((os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in range(3)),
        ]
        with theirs:
            os.posix_spawn(command[0], command, {**os.environ, **environment}, file_actions=actions)
        return ours

    return _Launchers(new_launcher)


def native_forks(library: str, environment: Mapping[str, str]) -> Starter:
    """Return a starter of one compiled program. The library is built from `fork_server.c`."""

    folder, name = os.path.split(library)  # A blank in LD_PRELOAD would end the path.
    loading = {"LD_PRELOAD": f"./{name}", "LD_BIND_NOW": "1"}  # Or each fork would bind anew.

    def new_launcher(command: Sequence[str]) -> socket.socket:
        ours, theirs = socket.socketpair()
        with theirs:
            server = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env={**os.environ, **environment, **loading},
                start_new_session=True,
            )
        if not (select.select([ours], [], [], _NATIVE_START_SECONDS)[0] and ours.recv(1)):
            ours.close()
            server.kill()
            server.wait()
            raise LauncherEnded
        server.returncode = 0  # Like any launcher, it is not waited for.
        return ours

    return _Launchers(new_launcher)


def while_it_works(quick: Starter, usual: Starter) -> Starter:
    """Turn to the usual starter for good, once the quick one has failed to start a run."""
    has_failed = False

    def start(
        command: Sequence[str] | str, folder: str, environment: Mapping[str, str], streams: Streams
    ) -> Measured:
        nonlocal has_failed
        if not has_failed:
            with suppress(LauncherEnded):
                return quick(command, folder, environment, streams)
        has_failed = True
        return usual(command, folder, environment, streams)

    return start
