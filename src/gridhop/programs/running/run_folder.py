"""The folder in which a program runs. Each run finds it as if nothing had run there before."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from gridhop.system.copies import Idle

# What a folder starts with: for each path in it, the file to copy, or None for an empty folder.
Copies = Mapping[str, Path | None]

_DEPTH = 2  # So that a program may write to ../data without leaving its folder.
_UNTOUCHED = 10**9  # The date of each file that gridhop puts here, so that any write shows.
_RESTORED_BYTES = 1 << 20  # A larger copy that a program overwrites was only its own old output.


def is_inside(name: str) -> bool:
    """Does this path, from where a program runs, stay in the program's own folder?"""
    path = Path(os.path.normpath(name))
    return not path.anchor and path.parts.count("..") <= _DEPTH


class RunFolder:
    def __init__(self, parent: Path, copies: Copies) -> None:
        self._parent, self._wanted = parent, copies
        self._make()

    def _make(self) -> None:
        self._root = tempfile.mkdtemp(prefix="run-", dir=self._parent)
        os.utime(self._root, (_UNTOUCHED, _UNTOUCHED))
        self.path = os.path.join(self._root, *"_" * _DEPTH)
        self._kept: dict[str, Path | None] = {}
        for name, original in {".": None, **self._wanted}.items():
            path = Path(os.path.normpath(os.path.join(self.path, name)))
            folders = (str(p) for p in path.parents if str(p).startswith(self._root + os.sep))
            self._kept |= dict.fromkeys(folders) | {str(path): original}
        self._kept.pop(self._root, None)
        for name in self._kept:
            self._restore(name)
        self._dates_folders = not _is_untouched(self._root)  # FAT, for one, does not.
        self._was_left_alone = False

    def put(self, name: str, data: bytes) -> None:
        """Write a file that lasts for one run."""
        path = Path(self.path, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        os.utime(path, (_UNTOUCHED, _UNTOUCHED))

    def written_bytes(self) -> int:
        with suppress(OSError):  # The program may be deleting files.
            return sum(entry.stat().st_size for entry in _entries(self._root) if _is_written(entry))
        return 0

    def take_written(self, most: int) -> dict[str, bytes]:
        """Return the start of each file that a run has written, and undo all its changes."""
        if self._was_left_alone and all(map(_is_untouched, [self._root, *self._kept])):
            return {}
        written, missing = {}, dict(self._kept)
        try:
            entries = list(_entries(self._root))
            for entry in filter(_is_written, entries):
                with open(entry.path, "rb") as file:
                    name = Path(os.path.relpath(entry.path, self.path)).as_posix()
                    written[name] = file.read(min(most, entry.stat().st_size))
            for entry in entries:
                if entry.path in missing and not _is_written(entry):
                    del missing[entry.path]
                else:
                    (os.rmdir if entry.is_dir(follow_symlinks=False) else os.unlink)(entry)
            for name, original in missing.items():
                if not original or original.stat().st_size <= _RESTORED_BYTES:
                    self._restore(name)
            has_changed = missing or len(entries) > len(self._kept)
            self._was_left_alone = self._dates_folders and not has_changed
            if self._was_left_alone:  # It probably will be again, and dates show that more quickly.
                for name in [self._root, *self._kept]:
                    os.utime(name, (_UNTOUCHED, _UNTOUCHED))
        except OSError:  # Something is locked or protected, so the next run gets a new folder.
            self._make()
        return written

    def _restore(self, name: str) -> None:
        original = self._kept[name]
        with suppress(OSError):  # Then the program finds it missing, and says so.
            os.makedirs(os.path.dirname(name) if original else name, exist_ok=True)
            if original:
                shutil.copy(original, name)
                os.utime(name, (_UNTOUCHED, _UNTOUCHED))


class FolderPool:
    """Keeps a folder for each run that goes on at the same time."""

    def __init__(self, parent: Path, copies: Copies | None = None) -> None:
        self._parent, self._copies = parent, copies or {}
        self._idle = Idle[RunFolder]()

    @contextmanager
    def one(self) -> Iterator[RunFolder]:
        """After an exception the folder may hold anything, so it is not used again."""
        folder = self._idle.take() or RunFolder(self._parent, self._copies)
        yield folder
        self._idle.put(folder)


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    """Yield everything below a folder. A folder comes after what it holds."""
    with os.scandir(folder) as listing:
        entries = list(listing)
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _entries(entry.path)
        yield entry


def _is_written(entry: os.DirEntry[str]) -> bool:
    return entry.is_file(follow_symlinks=False) and entry.stat().st_mtime != _UNTOUCHED


def _is_untouched(path: str) -> bool:
    try:
        return os.lstat(path).st_mtime == _UNTOUCHED
    except OSError:
        return False
