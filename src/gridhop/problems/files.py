"""The files of a folder or a zip, each of which is read only when it is needed."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.text import decode

MOST_ZIP_BYTES = 1 << 30  # Unpacked. Nothing is written, so a zip cannot write outside its folder.


class ProblemError(Exception):
    """What the user gave of the problem cannot be read, or cannot be honoured."""

    def __init__(self, message: str, place: str) -> None:
        super().__init__(message)
        self.place = place


class File(NamedTuple):
    place: str  # This is its name in messages.
    size: int
    read: Callable[[int], bytes]  # It returns so many bytes at most, or all of them for -1.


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
    return File(shown_path(path), path.stat().st_size, read)


def file_of(place: str, data: bytes) -> File:
    return File(place, len(data), lambda most: data if most < 0 else data[:most])


def files_in_folder(root: Path, enters: Callable[[str], object] = lambda _: True) -> Files:
    """`enters` is asked of each subfolder's name."""
    files = {}
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if enters(name) and not name.startswith(".")]
        for path in (Path(folder, name) for name in names):
            if path.is_file():
                files[shown_path(path.relative_to(root).as_posix())] = file_at(path)
    return files


def files_in_zip(path: Path) -> Files:
    """The zip stays open for as long as any of its files is kept."""
    place = shown_path(path)
    with _minding_damage(place):
        archive = zipfile.ZipFile(path)
        members = {_name_of(one): one for one in archive.infolist() if not one.is_dir()}
    if sum(member.file_size for member in members.values()) > MOST_ZIP_BYTES:
        raise ProblemError(tr("this zip holds more than 1 GiB; use fewer tests"), place)

    def read(member: zipfile.ZipInfo, most: int) -> bytes:
        with _minding_damage(place), archive.open(member) as stream:
            return stream.read(most)

    return {
        name: File(str(Path(place, name.lstrip("/"))), member.file_size, partial(read, member))
        for name, member in members.items()
    }


@contextmanager
def _minding_damage(place: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, UnicodeError) as error:
        message = N_("this zip cannot be read ({cause}); unpack it, and name the folder")
        raise ProblemError(tr(message, cause=error), place) from None


def _name_of(member: zipfile.ZipInfo) -> str:
    """Windows writes names in the local encoding, and does not say so."""
    is_utf_8 = member.flag_bits & 0x800
    name = member.filename if is_utf_8 else decode(member.filename.encode("cp437"))
    return name.replace("\\", "/")
