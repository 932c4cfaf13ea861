"""Everything that differs between POSIX and Windows."""

import os
import sys
from io import BufferedIOBase


def is_ready(stream: BufferedIOBase) -> bool:
    """Is it certain that a read would not wait?"""
    if stream.isatty():
        return False
    if sys.platform == "win32":
        return os.path.isfile(stream.fileno())
    import select

    return bool(select.select([stream], [], [], 0)[0])


def is_closed_pipe(error: OSError) -> bool:
    invalid_argument = sys.platform == "win32" and error.errno == 22 and not error.filename
    return invalid_argument or isinstance(error, BrokenPipeError)


def keep_freed_memory() -> None:
    """Stop glibc from returning each large array to the kernel, only to fault it in again.

    It keeps freed blocks up to the size of the largest that it has seen freed, at most 32 MiB.
    These zeros are never touched, so they cost nothing, there or on other systems.
    """
    bytes(30 << 20)
