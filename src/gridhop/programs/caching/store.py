"""The cache's folder. Anything in it may vanish at any time, and no fault here is an error."""

import hashlib
import json
import os
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from gridhop.system.own import is_private

VARIABLE = "GRIDHOP_CACHE"
MOST_BYTES = 1 << 30

# A folder that the user names may hold their own files, so gridhop keeps to one of its own there.
_SUBFOLDER = "gridhop-builds-1"
_LEAST_FILE_BYTES = 1 << 18  # Each file counts as this much, so that there are never too many.


def cache_folder() -> Path | None:
    """Return None if the cache is turned off, or cannot be trusted."""
    if (chosen := os.environ.get(VARIABLE, "").strip()).lower() == "off":
        return None
    with suppress(OSError, RuntimeError):  # The second means that there is no home folder.
        home = Path(chosen).expanduser() if chosen else user_cache_path("gridhop", appauthor=False)
        folder = home.absolute() / _SUBFOLDER
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if is_private(folder):
            return folder
    return None


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:40]


def load(cache: Path, key: str) -> dict[str, bytes] | None:
    """Return the files of an entry. A zip has checksums, so a damaged entry is a missing one."""
    try:
        with zipfile.ZipFile(cache / key) as entry:
            files = {name: entry.read(name) for name in entry.namelist()}
    except Exception:  # Which error a damaged zip gives depends on where the damage is.
        return None
    note_use(cache / key)
    return files


def save(cache: Path, key: str, files: Mapping[str, bytes]) -> None:
    """An entry gets its name only when it is whole."""
    with suppress(OSError):
        descriptor, partial = tempfile.mkstemp(dir=cache)
        try:
            with open(descriptor, "wb") as file, zipfile.ZipFile(file, "w") as entry:
                for name, data in files.items():
                    entry.writestr(name, data)
            os.replace(partial, cache / key)
        finally:
            Path(partial).unlink(missing_ok=True)
        _trim(cache)


def note_use(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def _trim(cache: Path) -> None:
    """Delete what was used longest ago, which in time includes what a killed command left."""
    found = []
    for path in cache.iterdir():
        with suppress(OSError):
            status = path.stat()
            found.append((status.st_mtime, max(status.st_size, _LEAST_FILE_BYTES), path))
    total = 0
    for _, size, path in sorted(found, reverse=True):
        total += size
        if total > MOST_BYTES:
            with suppress(OSError):
                path.unlink()
