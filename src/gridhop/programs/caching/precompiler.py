"""Precompile headers in one detached process, for which no command ever waits."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from gridhop.programs.caching import store
from gridhop.programs.caching.dependencies import Dependencies, listed_in, recorded
from gridhop.programs.caching.precompiled import ABOUT, files_of, remember_as_unusable
from gridhop.programs.running.meter import kill
from gridhop.programs.running.run import has_ended
from gridhop.programs.running.workers import own_program
from gridhop.programs.source.source import WantHeader
from gridhop.system import children

_INCLUDE = b"#include <bits/stdc++.h>\n"
_ROOM_BYTES = 1 << 30  # A header takes about 100 MB, which a disk that is nearly full cannot spare.
_MOST_SECONDS = 300  # This is for each header.
_LOCK = "precompiling.lock"


@contextmanager
def precompiling() -> Iterator[WantHeader]:
    """The work starts when the command's own is over, so that it slows nothing down."""
    wanted: dict[Path, dict[str, object]] = {}

    def want(cache: Path, key: str, words: Sequence[str], places: Sequence[str]) -> None:
        wanted.setdefault(cache, {})[key] = list(words), list(places)

    yield want
    for cache, headers in list(wanted.items()):
        with suppress(OSError):
            if shutil.disk_usage(cache).free > _ROOM_BYTES:
                worker = own_program(__name__, [str(cache), json.dumps(headers)], cache, {})
                children.start_detached(worker.command)


def serve(folder: str, headers: str) -> None:
    """It ends at once if another is at work."""
    from filelock import FileLock, Timeout

    cache = Path(folder)
    with suppress(Timeout), FileLock(cache / _LOCK, timeout=0):
        for key, (words, places) in json.loads(headers).items():
            _precompile(cache, key, words, places)


def _precompile(cache: Path, key: str, words: Sequence[str], places: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="gridhop-") as name:
        folder, start = Path(name), time.time()
        (folder / "all.h").write_bytes(_INCLUDE)
        command = [*words, "-xc++-header", "all.h", "-o", "all.h.gch", "-MD", "-MF", "all.d"]
        if _has_compiled(command, folder, cache):
            names = [name for name in listed_in(folder / "all.d") if name != "all.h"]
            _keep(cache, key, folder / "all.h.gch", recorded(names, folder, start, places))
        elif cache.exists():
            remember_as_unusable(cache, key)


def _has_compiled(command: Sequence[str], folder: Path, cache: Path) -> bool:
    """It gives up if the cache is deleted."""
    deadline = time.monotonic() + _MOST_SECONDS
    environment = os.environ | children.temporary_folder(folder)
    with subprocess.Popen(command, cwd=folder, env=environment, **children.OWN_GROUP) as process:
        children.lower_priority(process.pid)
        while not has_ended(process, 0.1):
            if time.monotonic() > deadline or not cache.exists():
                kill(process)
    return process.returncode == 0


def _keep(cache: Path, key: str, built: Path, dependencies: Dependencies) -> None:
    """The files get a new name, which no command knows until they are whole."""
    header, compiled = files_of(cache / f"{os.urandom(16).hex()}.h")
    try:
        with built.open("rb") as old, compiled.open("wb") as new:
            shutil.copyfileobj(old, new)
            new.flush()
            os.fsync(new.fileno())  # It is too large to check at each use.
        header.write_bytes(_INCLUDE)
    except OSError:
        compiled.unlink(missing_ok=True)
        raise
    about = {"name": header.name, "dependencies": dependencies}
    store.save(cache, key, {ABOUT: json.dumps(about).encode()})
