"""Ctrl-Z stops gridhop's programs with it, and a run that a pause has spoilt is made again."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import psutil

from gridhop.system.children import GONE

Returned = TypeVar("Returned")

_LAUNCHERS = "launcher.py", "fork_server.py", "_forks.so"
_count = 0


def pauses() -> int:
    """Return a number that grows whenever this process has been stopped."""
    return _count


def despite_pauses(run: Callable[[], Returned]) -> Returned:
    while True:
        before, result = _count, run()
        if _count == before:
            return result


def pause_programs_too() -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGCONT, _note_a_pause)
        if signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN:
            signal.signal(signal.SIGTSTP, _pause)


def _note_a_pause(*_: object) -> None:
    global _count
    _count += 1


def _pause(*_: object) -> None:
    if sys.platform == "win32":
        return
    _note_a_pause()
    stopped = []
    for process in psutil.Process().children(recursive=True):
        with suppress(*GONE):
            if not _is_a_launcher(process):
                process.suspend()
                stopped.append(process)
    signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.kill(os.getpid(), signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, _pause)
    for process in stopped:
        with suppress(*GONE):
            process.resume()
    _note_a_pause()


def _is_a_launcher(process: psutil.Process) -> bool:
    """A launcher stays awake, to end its program if gridhop is killed meanwhile."""
    leads_a_session = sys.platform != "win32" and os.getsid(process.pid) == process.pid
    words = [*process.cmdline(), process.environ().get("LD_PRELOAD", "")] if leads_a_session else []
    return any(word.endswith(_LAUNCHERS) for word in words)
