"""Record the files that a compiler read, and tell later whether it would read the same again."""

import hashlib
import os
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from gridhop.system.children import path_from_a_compiler

# The digest of each file, by its path from the build's folder. None means that it must not exist.
Dependencies = Mapping[str, str | None]

_HAS_INCLUDE = re.compile(rb'__has_include(?:_next)?\s*\(\s*["<]([^">\n]+)')
_INCLUDE = re.compile(rb'(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)')
# Each starts with plain text, which makes the search of a few hundred headers far quicker.
_CHANGE_BY_THEMSELVES = [
    re.compile(rb"__(?:TIME|DATE|TIMESTAMP)__"),
    re.compile(rb"\.incbin"),
    re.compile(rb"__has_include(?:_next)?\s*\(\s*\w+\s*\)"),
]
_SETTLED_SECONDS = 5  # A newer file could change again and keep its dates.


class Unrecordable(OSError):
    """It is not certain what the compiler read."""


def changes_by_itself(text: bytes) -> bool:
    """Does this put something in a program that is in no file that the compiler lists?"""
    return any(pattern.search(text) for pattern in _CHANGE_BY_THEMSELVES)


def digest_of_file(path: str | Path) -> str:
    with open(path, "rb") as file:
        return hashlib.sha256(file.read()).hexdigest()


def _digest_of_header(path: str) -> str:
    """The builds of one command ask after the same few hundred headers."""
    status = os.stat(path)
    if time.time() - max(status.st_mtime, status.st_ctime) < _SETTLED_SECONDS:
        return digest_of_file(path)
    return _digest_when(path, status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


@lru_cache(4096)
def _digest_when(path: str, *_status: int) -> str:
    return digest_of_file(path)


def are_unchanged(dependencies: Dependencies, folder: Path) -> bool:
    try:
        for name, digest in dependencies.items():
            path = os.path.join(folder, name)
            if _digest_of_header(path) != digest if digest else os.path.exists(path):
                return False
    except OSError:
        return False
    return True


def listed_in(rule: Path) -> list[str]:
    """Return the files that the first rule of a compiler's makefile depends on."""
    first = path_from_a_compiler(re.sub(rb"\\\r?\n", b" ", rule.read_bytes())).partition("\n")[0]
    words = re.findall(r"(?:\\ |\S)+", first.partition(": ")[2])
    if not words:
        raise Unrecordable
    return [re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in words]


def recorded(
    names: Sequence[str], folder: Path, since: float, search_path: Sequence[str] = ()
) -> Dependencies:
    """Raises OSError if a file cannot be read, or was saved while the compiler was at work."""
    found: dict[str, str | None] = {}
    could_matter: set[tuple[str, str]] = set()
    tested: set[tuple[str, str]] = set()
    for name in names:
        path = os.path.join(folder, name)
        with open(path, "rb") as file:
            data = file.read()
        if os.path.isabs(name) and since <= os.path.getmtime(path) <= time.time():
            raise Unrecordable
        if changes_by_itself(data) and not _defines_its_own_test(data):
            raise Unrecordable
        found[name] = hashlib.sha256(data).hexdigest()
        could_matter.update(_earlier_places(name, search_path))
        for asked in _HAS_INCLUDE.findall(data):
            places = [os.path.dirname(name), *search_path]
            tested.update((place, path_from_a_compiler(asked)) for place in places)
    for place, header in tested:  # It may be there, and yet never be included.
        if os.path.isfile(path := os.path.join(folder, place, header)):
            found[os.path.join(place, header)] = digest_of_file(path)
    exists = _existence_in(folder)
    missing = {_first_missing(exists, place, header) for place, header in could_matter | tested}
    return dict.fromkeys(filter(None, missing)) | found


def without_precompiled(
    folder: Path, names: Sequence[str], search_path: Sequence[str]
) -> Dependencies:
    """GCC would use the user's own .gch in place of a header, and list neither. Raises OSError."""
    own = (Path(folder, name).read_bytes() for name in names if not os.path.isabs(name))
    headers = {path_from_a_compiler(header) for data in own for header in _INCLUDE.findall(data)}
    exists = _existence_in(folder)
    absent = [
        _first_missing(exists, place, f"{header}.gch")
        for place in search_path
        for header in headers
    ]
    if None in absent:
        raise Unrecordable
    return dict.fromkeys(filter(None, absent))


def _defines_its_own_test(header: bytes) -> bool:
    """A system's header may stand in for `__has_include` on compilers that lack it."""
    return bool(re.search(rb"define\s+__has_include", header))


def _earlier_places(name: str, search_path: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield each folder in which a new header of the same name would be found first."""
    path = os.path.normpath(name)
    for index, place in enumerate(search_path):
        if path.startswith(place + os.sep) or (place == "." and not os.path.isabs(path)):
            header = path.removeprefix(place + os.sep)
            yield from ((earlier, header) for earlier in search_path[:index])


def _existence_in(folder: Path) -> Callable[[str], bool]:
    return cache(lambda name: os.path.exists(os.path.join(folder, name)))


def _first_missing(exists: Callable[[str], bool], place: str, header: str) -> str | None:
    """One missing folder stands for all the headers that could be in it."""
    for part in re.split(r"[/\\]", header):
        place = os.path.join(place, part)
        if not exists(place):
            return place
    return None
