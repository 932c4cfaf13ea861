"""gridhop's own process and streams. Imports are late, to keep start-up short."""

import os
import stat
import sys
from contextlib import suppress
from io import BufferedIOBase
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from collections.abc import Collection
    from concurrent.futures import Future


def is_ready(stream: BufferedIOBase, seconds: float = 0) -> bool:
    """Is it certain, now or within `seconds`, that a read would not wait?"""
    if stream.isatty():
        return False
    if sys.platform == "win32":  # Not os.path.isfile, which some versions say of a pipe.
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    import select

    return bool(select.select([stream], [], [], seconds)[0])


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (
        sys.platform == "win32" and error.errno == 22 and not error.filename
    )


def keep_freed_memory() -> None:
    """Stop glibc from returning each large array to the kernel, only to fault it in again.

    It keeps freed blocks up to the size of the largest that it has seen freed, at most 32 MiB.
    These zeros are never touched, so they cost nothing, there or on other systems.
    """
    with suppress(MemoryError):
        bytes(30 << 20)


def unwind_when_told_to_end() -> None:
    """Let `finally` blocks run on those signals. One that is ignored, as by nohup, stays so."""
    import signal

    for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))


def wake_when_orphaned() -> None:
    """A worker that Ctrl-Z has stopped could not otherwise notice that gridhop was killed."""
    if sys.platform == "linux":
        import ctypes
        import signal

        ctypes.CDLL(None).prctl(1, int(signal.SIGCONT), 0, 0, 0)  # PR_SET_PDEATHSIG


def wait_for(futures: "Collection[Future[Any]]") -> None:
    """Wait a little at a time, since on Windows Ctrl-C does not interrupt an endless wait."""
    from concurrent.futures import wait

    while wait(futures, 0.2).not_done:
        continue


def is_private(folder: "os.PathLike[str]") -> bool:
    """Is it this user's, and closed to other users' writing? A profile on Windows always is."""
    if sys.platform == "win32":
        return True
    status = os.stat(folder)
    return status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def prefers_chinese() -> bool:
    if sys.platform == "win32":
        import ctypes

        language = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return bool(language & 0xFF == 0x04)  # LANG_CHINESE
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    locale = next(filter(None, settings), "C")
    if locale not in ("C", "POSIX"):  # As gettext has it, LANGUAGE then comes first.
        locale = os.environ.get("LANGUAGE") or locale
    return locale.startswith("zh")


def can_show_chinese(stream: TextIO) -> bool:
    if os.environ.get("TERM") == "linux" and stream.isatty():  # Its fonts have none.
        return False
    return b"?" not in "中文".encode(stream.encoding or "utf-8", "replace")


def memory_cap_mib() -> int | None:
    """Return what `ulimit -v` or `ulimit -d` allows, if either is set."""
    if sys.platform == "win32":
        return None
    import resource

    caps = {resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)}
    return min((cap >> 20 for cap in caps - {resource.RLIM_INFINITY}), default=None)


def shut_out_numpy_unless_it_fits() -> None:
    """Under a cap on memory, NumPy's libraries may end the process as they load.

    So try that in a copy of the process, and if it fails, make the import raise ImportError.
    """
    if sys.platform == "win32" or "numpy" in sys.modules or not memory_cap_mib():
        return
    if not (child := os.fork()):
        try:
            os.closerange(0, 3)
            room = bytes(48 << 20)  # For the arrays.
            __import__("numpy")
            os._exit(0 if room else 1)
        finally:
            os._exit(1)
    if os.waitpid(child, 0)[1]:
        sys.modules["numpy"] = None  # type: ignore[assignment]
