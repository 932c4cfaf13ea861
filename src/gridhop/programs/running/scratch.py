"""A temporary folder for programs. Nothing that was started in its name outlives it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from gridhop.system.children import GONE

MARK = "GRIDHOP_RUN"  # In the environment of all that a program starts: the program's folder.


@contextmanager
def scratch() -> Iterator[Path]:
    existing_children = set(psutil.Process().children(recursive=True))
    with tempfile.TemporaryDirectory(prefix="gridhop-", ignore_cleanup_errors=True) as name:
        try:
            yield Path(name)
        finally:
            for _ in range(10):  # A stray may start another while it is being ended.
                strays = {*psutil.Process().children(recursive=True), *_marked(name)}
                strays = {one for one in strays - existing_children if not _is_others(one, name)}
                for stray in strays:
                    with suppress(*GONE):
                        stray.kill()
                if not strays:
                    break
                with suppress(*GONE):
                    psutil.wait_procs(strays, timeout=0.1)


def _is_others(process: psutil.Process, folder: str) -> bool:
    """Was it started for another folder, as a compiler that works in the background is?"""
    with suppress(*GONE):
        mark = process.environ().get(MARK)
        return mark not in (None, os.environ.get(MARK)) and not str(mark).startswith(folder)
    return False


def _marked(folder: str) -> Iterator[psutil.Process]:
    """Where orphans do not become gridhop's children, their environment still tells."""
    born = psutil.Process().create_time()
    for process in psutil.process_iter():
        with suppress(*GONE):
            if process.create_time() >= born and process.environ().get(MARK, "").startswith(folder):
                yield process
