"""The processes that gridhop starts: their stack, how they end, and how to end them."""

import os
import platform
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

import psutil

IS_WINDOWS = sys.platform == "win32"
EXE = ".exe" if IS_WINDOWS else ""
HAS_SHORT_LONG = IS_WINDOWS  # There a `long` has 32 bits, even on a 64-bit machine.
# The linker can send these to wrapping.c. That of macOS has no such option.
_WRAPPED_EVERYWHERE = "fopen freopen remove rename system"
_WRAPPED_ON_LINUX = "fopen64 freopen64 popen open open64 creat truncate unlink chdir"
WRAPPED_FUNCTIONS = {
    "win32": _WRAPPED_EVERYWHERE,
    "linux": f"{_WRAPPED_EVERYWHERE} {_WRAPPED_ON_LINUX}",
}.get(sys.platform, "").split()
# For Popen: a group of its own, so that a program's children can be ended with it.
OWN_GROUP: dict[str, Any] = {"creationflags": 0x200} if IS_WINDOWS else {"start_new_session": True}

_WINDOWS_CRASHES = {
    0xC0000005: "access violation",
    0xC000001D: "illegal instruction",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
    0xC0000374: "heap corruption",
    0xC0000409: "abort, failed assert or stack buffer overrun",
}
# On Windows, `abort` only exits with this code. The words before it tell that from `return 3`.
_ABORT_CODE = 3
_WORDS_OF_AN_ABORT = re.compile(
    r"Assertion failed|terminate called|requested the Runtime to terminate"
    r"|abnormal program termination"
)
# What a look at a process that is just ending may raise. psutil passes some of Windows' errors on,
# and on macOS it may fail inside its own extension.
GONE = (psutil.Error, OSError, SystemError)


def take_charge() -> None:
    """Keep descendants within reach however they detach, and keep their crashes quiet."""
    import ctypes

    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.SetErrorMode(0x8003)  # No dialog for a crash or a missing file. It is inherited.
        # Join a job that kills its members when its last handle, ours, is closed.
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
        limits[4] = 0x2800  # Its LimitFlags are KILL_ON_JOB_CLOSE and BREAKAWAY_OK.
        kernel.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _adopt_orphans(True)


def start_detached(command: Sequence[str]) -> None:
    """Start a process of low priority that outlives gridhop, and that is no child of it."""
    quiet: dict[str, Any] = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    if sys.platform == "win32":
        flags = subprocess.CREATE_BREAKAWAY_FROM_JOB | subprocess.CREATE_NO_WINDOW
        flags |= subprocess.IDLE_PRIORITY_CLASS
        subprocess.Popen(command, cwd="/", creationflags=flags, **quiet).returncode = 0
        return
    _adopt_orphans(False)
    in_background = ["/bin/sh", "-c", '"$@" &', "sh", *command]
    subprocess.run(in_background, cwd="/", start_new_session=True, check=False, **quiet)


def _adopt_orphans(is_wanted: bool) -> None:
    import ctypes

    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(36, int(is_wanted), 0, 0, 0)  # PR_SET_CHILD_SUBREAPER


def stream_file(folder: Path) -> IO[bytes]:
    """Return a new file with no name. One in memory is quicker, but conda's Python makes none."""
    if hasattr(os, "memfd_create"):
        with suppress(OSError):
            return open(os.memfd_create("stream"), "w+b", buffering=0)
    return tempfile.TemporaryFile(dir=folder, buffering=0)


def has_data(pipe: IO[bytes]) -> bool:
    """Is it known that a read would not wait? Windows does not tell."""
    if sys.platform == "win32":
        return False
    import select

    with suppress(OSError, ValueError):  # It has been closed.
        return bool(select.select([pipe], [], [], 0)[0])
    return False


def stack_limit(mib: int) -> int:
    """Return how many of these MiB of stack the system lets a program have."""
    if sys.platform != "linux":  # Elsewhere the linker decides; see `link_flags`.
        return mib
    import resource

    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    return mib if hard == resource.RLIM_INFINITY else min(mib, hard >> 20)


def widen_stack(mib: int) -> None:
    """Give this much stack, or as much as is allowed, to the programs started from now on."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        if 0 <= soft < (wanted := stack_limit(mib) << 20):
            resource.setrlimit(resource.RLIMIT_STACK, (wanted, hard))


def temporary_folder(folder: Path) -> dict[str, str]:
    """Return the environment in which a tool keeps its temporary files there."""
    if sys.platform != "win32":
        return {"TMPDIR": str(folder)}
    import ctypes

    # GCC cannot spell a user's name that is outside the code page, but the short form is ASCII.
    short = ctypes.create_unicode_buffer(32768)
    ctypes.windll.kernel32.GetShortPathNameW(str(folder), short, len(short))
    return dict.fromkeys(["TMPDIR", "TMP", "TEMP"], short.value or str(folder))


def link_flags(stack_mib: int) -> list[str]:
    """Return the flags that GCC or Clang needs on this system."""
    if IS_WINDOWS:
        # Static, or another compiler's DLLs on the PATH may be loaded. The macro gives C's printf.
        return ["-static", f"-Wl,--stack,{stack_mib << 20}", "-D__USE_MINGW_ANSI_STDIO=1"]
    if sys.platform == "darwin":  # Its linker takes no more than 512 MiB on Arm.
        return [f"-Wl,-stack_size,{min(stack_mib, 512) << 20:#x}"]
    return []


def division_traps() -> list[str]:
    """Arm gives 0 for a whole number over zero, where a judge's machine ends the program."""
    if platform.machine().lower() not in ("arm64", "aarch64"):
        return []
    return ["-fsanitize=integer-divide-by-zero", "-fsanitize-undefined-trap-on-error"]


def sanitizer_link_flags() -> list[str]:
    """Placed at random, a program may land in the memory that AddressSanitizer needs."""
    return ["-no-pie"] if sys.platform == "linux" else []


def path_from_a_compiler(name: bytes) -> str:
    """On Windows, GCC writes in the system's code page."""
    return name.decode("mbcs", "replace") if sys.platform == "win32" else os.fsdecode(name)


def cpu_seconds(process: psutil.Process) -> float:
    """Return its own time, and that of its finished children where the system keeps it."""
    if _is_wine():  # Asked for another process's time, Wine gives the caller's.
        return sum(thread.user_time + thread.system_time for thread in process.threads())
    return sum(process.cpu_times()[:4])


@cache
def _is_wine() -> bool:
    if sys.platform != "win32":
        return False
    import ctypes

    return hasattr(ctypes.windll.ntdll, "wine_get_version")


def wants_a_core(process: psutil.Process) -> bool:
    """Is it known to be running, or waiting only for its turn?

    Windows does not tell, and macOS may say so of every process.
    """
    return sys.platform == "linux" and process.status() in (
        psutil.STATUS_RUNNING,
        psutil.STATUS_DISK_SLEEP,
    )


def kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def lower_priority(leader: int) -> None:
    """A group that works in the background should leave most of the cores to the others."""
    niceness = 15
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PGRP, leader, niceness)
        with suppress(OSError):  # Linux may share the cores among sessions first.
            Path(f"/proc/{leader}/autogroup").write_text(str(niceness))


def is_division_by_zero(code: int) -> bool:
    return code in (-8, 128 + 8, 0xC0000094)  # SIGFPE, the same through a shell, and Windows.


def is_trap(code: int) -> bool:
    """Does this exit code say that a check which the compiler built in has failed?"""
    return code in (-4, -5, 0xC000001D)  # SIGILL, SIGTRAP on Arm, and Windows.


def is_bad_address(code: int) -> bool:
    """Does this exit code say that a program went past its stack, or far out of an array?"""
    return code in (-signal.SIGSEGV, 0xC0000005, 0xC00000FD)


def crash_name(code: int, stderr: str) -> str | None:
    """Return the system's own name for the crash that ends a program so, if a crash does."""
    if IS_WINDOWS and code == _ABORT_CODE and _WORDS_OF_AN_ABORT.search(stderr):
        return "Aborted"
    if IS_WINDOWS:
        return _WINDOWS_CRASHES.get(code, f"{code:#X}") if code >= 0xC0000000 else None
    # A shell passes a signal on as 128 more than its number.
    if code < 0 or code - 128 in (signal.SIGILL, signal.SIGABRT, signal.SIGFPE, signal.SIGSEGV):
        return signal.strsignal(-code if code < 0 else code - 128)
    return None
