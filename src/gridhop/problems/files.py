"""The files of a folder or a zip, each of which is read only when it is needed."""

import lzma
import os
import posixpath
import stat
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple, TypeVar

from gridhop.i18n import N_, tr
from gridhop.text import decode

MOST_ZIP_BYTES = 1 << 30  # Unpacked. Nothing is written, so a zip cannot write outside its folder.
ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst")
_MOST_NESTED_ZIPS = 3
_IS_ENCRYPTED, _IS_UTF_8 = 0x1, 0x800  # These are flags of a zip's member.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error),
    *(OSError, RuntimeError, EOFError, ValueError),
)


class ProblemError(Exception):
    """What the user gave of the problem cannot be read, or cannot be honoured."""

    def __init__(
        self, message: str, place: str = "gridhop", unused: Sequence[tuple[str, str]] = ()
    ) -> None:
        """The files that were not used may be why, so they are named first."""
        super().__init__(message)
        self.place, self.unused = place, unused


class File(NamedTuple):
    place: str  # This is its name in messages.
    size: int
    read: Callable[[int], bytes]  # It returns so many bytes at most, or all of them for -1.
    path: Path | None = None  # It has none if it lies in another file.


Kept = TypeVar("Kept")
Files = Mapping[str, File]  # By their paths from the top, with forward slashes.


def shown_path(path: Path | str) -> str:
    """A zip from Windows may leave names in GBK."""
    return decode(os.fsencode(path))


def file_at(path: Path) -> File:
    def read(most: int) -> bytes:
        with path.open("rb") as stream:
            return stream.read(most)

    if not path.is_file():  # A pipe can be read only once.
        return file_of(shown_path(path), read(-1))
    return File(shown_path(path), path.stat().st_size, read, path)


def file_of(place: str, data: bytes) -> File:
    return File(place, len(data), lambda most: data if most < 0 else data[:most])


def below(folder: str, files: Mapping[str, Kept]) -> Mapping[str, Kept]:
    """Return the files of a subfolder, by their paths from it."""
    start = f"{folder}/" if folder else ""
    return {name[len(start) :]: file for name, file in files.items() if name.startswith(start)}


def files_in_folder(root: Path, enters: Callable[[str], object] = lambda _: True) -> Files:
    """`enters` is asked of each subfolder's name. A folder that cannot be read is an error."""

    def refuse(error: OSError) -> None:
        raise error

    files = {}
    for folder, subfolders, names in os.walk(root, onerror=refuse, followlinks=True):
        wanted = [name for name in subfolders if enters(name) and not _is_hidden(name)]
        subfolders[:] = [name for name in wanted if not _leads_back(Path(folder, name))]
        for path in (Path(folder, name) for name in names):
            name = shown_path(path.relative_to(root).as_posix())
            if path.is_file():
                files[name] = file_at(path)
            elif not path.exists():  # A broken link matters only if somebody reads it.
                files[name] = _missing(shown_path(path))
    return files


def files_in_zip(zipped: File) -> Files:
    """The zip stays open for as long as any of its files is kept."""
    place = zipped.place
    source = zipped.path or BytesIO(zipped.read(-1))
    with _minding_damage(place):
        archive = zipfile.ZipFile(source)
        members = {_name_of(one): one for one in archive.infolist() if not one.is_dir()}
    if any(member.flag_bits & _IS_ENCRYPTED for member in members.values()):
        raise ProblemError(tr("this zip needs a password; unpack it, and name the folder"), place)
    _require_room(sum(member.file_size for member in members.values()), place)

    def read(member: zipfile.ZipInfo, most: int) -> bytes:
        with _minding_damage(place), archive.open(member) as stream:
            return stream.read(most)

    files = {}
    for name, member in members.items():
        shown, target = str(Path(place, name.lstrip("/"))), members.get(name)
        if stat.S_ISLNK(member.external_attr >> 16):
            way = posixpath.join(posixpath.dirname(name), decode(read(member, 4096)))
            target = members.get(posixpath.normpath(way))
        if not any(map(_is_hidden, name.split("/")[:-1])):
            files[name] = (
                File(shown, target.file_size, partial(read, target)) if target else _missing(shown)
            )
    return files


def with_zips_opened(files: Files) -> Files:
    """Put the files of each zip in its place, as if it were a folder."""
    unpacked_bytes = 0
    for _ in range(_MOST_NESTED_ZIPS):
        opened: dict[str, File] = {}
        for name, file in files.items():
            if not name.lower().endswith(".zip") or _is_hidden(posixpath.basename(name)):
                opened[name] = file
                continue
            inner = files_in_zip(file)
            unpacked_bytes += sum(one.size for one in inner.values())
            _require_room(unpacked_bytes, file.place)
            opened |= {f"{name}/{inner_name}": one for inner_name, one in inner.items()}
        files = opened
    return files


def _require_room(unpacked_bytes: int, place: str) -> None:
    if unpacked_bytes > MOST_ZIP_BYTES:
        message = tr("this zip holds more than 1 GiB; unpack it, and name the folder")
        raise ProblemError(message, place)


def _is_hidden(name: str) -> bool:
    return name in ("__MACOSX", "__pycache__") or (name.startswith(".") and name.strip(".") != "")


def _leads_back(folder: Path) -> bool:
    """Is it a link to a folder that the walk is already in?"""
    return folder.is_symlink() and any(
        above.resolve().is_relative_to(folder.resolve()) for above in folder.parents
    )


def _missing(place: str) -> File:
    def read(_most: int) -> bytes:
        raise ProblemError(tr("this is a link to a file that is not there"), place)

    return File(place, 0, read)


@contextmanager
def _minding_damage(place: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        message = N_("this zip cannot be read ({cause}); unpack it, and name the folder")
        raise ProblemError(tr(message, cause=error), place) from None


def _name_of(member: zipfile.ZipInfo) -> str:
    """Windows writes names in the local encoding, and does not say so."""
    name, as_stored = (one.replace("\\", "/") for one in (member.filename, member.orig_filename))
    is_from_unicode_field = name != as_stored  # Python reads that field from 3.12 on.
    if member.flag_bits & _IS_UTF_8 or is_from_unicode_field:
        return name
    return decode(member.orig_filename.encode("cp437")).replace("\\", "/")
