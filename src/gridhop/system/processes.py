"""What gridhop needs of a process that it has started, however it was started."""

from collections.abc import Mapping, Sequence
from typing import IO, Protocol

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
    head_start: float  # So many seconds of its work were done before it was forked.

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
