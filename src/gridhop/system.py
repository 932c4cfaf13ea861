"""Everything that differs between POSIX and Windows. Imports are late, to keep start-up short."""

import os
import sys
from io import BufferedIOBase
from typing import Any

WINDOWS = sys.platform == "win32"
EXE = ".exe" * WINDOWS
# For Popen: a group of its own, so that a program's children can be ended with it.
OWN_GROUP: dict[str, Any] = {"creationflags": 0x200} if WINDOWS else {"start_new_session": True}


def is_ready(stream: BufferedIOBase, seconds: float = 0) -> bool:
    """Is it certain, now or within `seconds`, that a read would not wait?"""
    if stream.isatty():
        return False
    if WINDOWS:
        return os.path.isfile(stream.fileno())
    import select

    return bool(select.select([stream], [], [], seconds)[0])


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (
        WINDOWS and error.errno == 22 and not error.filename
    )


def keep_freed_memory() -> None:
    """Stop glibc from returning each large array to the kernel, only to fault it in again.

    It keeps freed blocks up to the size of the largest that it has seen freed, at most 32 MiB.
    These zeros are never touched, so they cost nothing, there or on other systems.
    """
    bytes(30 << 20)


def unwind_when_told_to_end() -> None:
    """Let `finally` blocks run when the process is terminated or its terminal closes."""
    import signal

    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))


def kill_group(leader: int) -> None:
    if sys.platform != "win32":
        import signal
        from contextlib import suppress

        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def exit_words(code: int) -> str:
    """How a program ended, if not with 0."""
    import signal

    if code < 0:
        return f"it was killed by signal {-code} ({signal.strsignal(-code)})"
    windows = {0xC0000005: "access violation", 0xC0000094: "division by zero"}
    return f"it exited with code {code}" + (f" ({windows[code]})" if code in windows else "")


def is_division_by_zero(code: int) -> bool:
    return code in (-8, 128 + 8, 0xC0000094)  # SIGFPE, the same through a shell, and Windows.


def user_command(line: str) -> list[str] | str:
    """What Popen needs to run a command line as the user typed it."""
    return line if WINDOWS else ["/bin/sh", "-c", line]


def is_command_missing(code: int) -> bool:
    """Does this exit code of a `user_command` say that it could not be started?"""
    return not WINDOWS and code in (126, 127)


def shell_word(word: str) -> str:
    """The word, quoted so that the user's shell takes it as it is."""
    import shlex
    import subprocess

    return subprocess.list2cmdline([word]) if WINDOWS else shlex.quote(word)


def echo_command(text: str) -> str | None:
    """A command that prints a few lines of letters and digits, if every shell here has one."""
    if text.count("\n") == 1:
        return f"echo {text.strip()}"
    return None if WINDOWS else "printf " + shell_word(text.replace("\n", r"\n"))
