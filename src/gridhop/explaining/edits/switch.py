"""Runs in place of a Python program, with one of its edits or with many, as switch.c does.

It imports nothing of gridhop's, and suits Python 3.8.
"""

import atexit
import json
import os
import re
import sys
import threading
import warnings
from contextlib import suppress


def run(edit: int) -> None:
    text = source
    for start, end, new in reversed(edits[edit] if edit >= 0 else []):
        text = text[:start] + new + text[end:]
    exec(compile(text, __file__, "exec"), {"__name__": "__main__", "__file__": __file__})


def run_as_a_child(edit: int, output: int) -> None:
    import resource
    from signal import ITIMER_PROF, setitimer

    status = 1
    try:
        setitimer(ITIMER_PROF, microseconds / 1e6)
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
        os.lseek(0, 0, os.SEEK_SET)
        os.dup2(output, 1)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        try:
            run(edit)
        except SystemExit as ending:
            if ending.code:
                raise
        for thread in set(threading.enumerate()) - {threading.current_thread()}:
            thread.join()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        status = 0
    finally:
        os._exit(status)


def sift() -> None:
    import resource  # noqa: F401  Each child would load it anew.

    for module in re.findall(r"(?m)^(?:from|import) +([\w.]+)", source):
        with suppress(Exception):
            __import__(module)
    output = os.open("gridhop-output", os.O_RDWR | os.O_CREAT)
    os.unlink("gridhop-output")
    for edit in chosen:
        if not (child := os.fork()):
            run_as_a_child(edit, output)
        _, status, used = os.wait4(child, 0)
        spent = round((used.ru_utime + used.ru_stime) * 1e6)
        printed = b"" if status else os.pread(output, most_bytes, 0)
        os.write(1, f"{edit} {status} {spent} {printed.hex()}\n".encode())
        os.ftruncate(output, 0)
        os.lseek(output, 0, os.SEEK_SET)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with open(os.path.join(os.path.dirname(__file__), "gridhop-edits.json")) as file:
        source, edits = json.load(file)
    with open("gridhop-edits") as file:
        microseconds, most_bytes, _, *chosen = map(int, file.read().split())
    if microseconds:
        sift()
    else:
        run(chosen[0])
