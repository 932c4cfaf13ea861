"""Read test cases as people keep them: in a file, a folder or a zip, under all the usual names."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.programs.output import as_text
from gridhop.programs.verdicts import agreeing
from gridhop.text import decode, decode_file

MOST_ZIP_BYTES = 1 << 30  # Unpacked. Nothing is written, so a zip cannot write outside its folder.

_ROLE = re.compile(r"(?<![a-z])(?:(?P<input>inputs?|inp|in)|outputs?|out|answers?|ans)(?![a-z])")
_SUFFIXES = ["", ".txt", ".dat", ".in", ".inp", ".out", ".a", ".ans"]  # A later answer wins.
_PROGRAM_STARTS = b"\x7fELF", b"MZ\x90\0", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"


class TestCase(NamedTuple):
    file: str  # This is the input's path, for messages.
    input: str
    answer: str | None
    name: str = ""  # This is short, for a table.
    as_saved: "TestCase | None" = None  # This is the same test, before line ends were added.


class UnreadableTests(Exception):
    pass


def natural_order(name: str) -> list[tuple[int, str]]:
    """Put test2 before test10."""
    parts = re.findall(r"(\d{0,99})(\D*)", name.casefold())
    return [(int(digits or -1), rest) for digits, rest in parts]


def cases_in(path: Path, *, is_shallow: bool = False) -> list[TestCase]:
    """A shallow look goes only into subfolders such as in/ and out/."""
    if path.is_dir():
        return _paired(_listing(path, is_shallow), lambda name: (path / name).read_bytes(), path)
    if path.suffix.lower() == ".zip":
        return _in_zip(path)
    root = path.absolute().parent
    root = root.parent if _ROLE.fullmatch(root.name.lower()) else root
    own = path.absolute().relative_to(root).as_posix()
    input = _text(path.read_bytes())
    answers = _answers(name for name in _listing(root, True) if name != own)
    found = answers.get(_key(own), []) if path.is_file() else []
    answer = _answer(found, lambda name: (root / name).read_bytes())
    return [_completed(TestCase(str(path), input, answer, path.stem))]


def _listing(root: Path, is_shallow: bool) -> Iterator[str]:
    for folder, subfolders, names in os.walk(root):
        if is_shallow:
            subfolders[:] = [name for name in subfolders if _ROLE.fullmatch(name.lower())]
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        paths = (Path(folder, name) for name in names)
        yield from (path.relative_to(root).as_posix() for path in paths if path.is_file())


def _in_zip(path: Path) -> list[TestCase]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = {_name_of(one): one for one in archive.infolist() if not one.is_dir()}
            if sum(one.file_size for one in members.values()) > MOST_ZIP_BYTES:
                raise UnreadableTests(tr("this zip holds more than 1 GiB; use fewer tests"))
            return _paired(members, lambda name: archive.read(members[name]), path)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, UnicodeError) as error:
        message = N_("this zip cannot be read ({cause}); unpack it, and name the folder")
        raise UnreadableTests(tr(message, cause=error)) from None


def _name_of(member: zipfile.ZipInfo) -> str:
    """Windows writes names in the local encoding, and does not say so."""
    is_utf_8 = member.flag_bits & 0x800
    name = member.filename if is_utf_8 else decode(member.filename.encode("cp437"))
    return name.replace("\\", "/")


def _is_input(name: str) -> bool | None:
    """Return None for a file that is neither an input nor an answer."""
    path = PurePosixPath(name.lower())
    suffix = "" if path.suffix[1:].isdecimal() else path.suffix
    if suffix not in _SUFFIXES or path.name.startswith(".") or "__macosx" in path.parts:
        return None
    if suffix == ".a":
        return False
    folders = filter(None, map(_ROLE.fullmatch, path.parts[:-1]))
    if roles := [*folders, *_ROLE.finditer(path.name)]:
        return bool(roles[-1]["input"])
    return True if path.name.isdecimal() else None  # Polygon's inputs are called 01, 02 and so on.


def _key(name: str) -> tuple[str, ...]:
    """An input and its answer have the same key."""
    path = PurePosixPath(name.lower())
    stem = path.stem if path.suffix in _SUFFIXES else path.name
    folders = (part for part in path.parts[:-1] if not _ROLE.fullmatch(part))
    return (*folders, _ROLE.sub("", stem).strip("._- "))


def _answers(names: Iterable[str]) -> dict[tuple[str, ...], list[str]]:
    """A .ans comes first, since a .out is often the user's own output."""
    answers: dict[tuple[str, ...], list[str]] = {}
    for name in sorted(names, key=lambda name: not re.search(r"ans[^/]*$|\.a$", name.lower())):
        if _is_input(name) is False:
            answers.setdefault(_key(name), []).append(name)
    return answers


def _paired(names: Iterable[str], read: Callable[[str], bytes], home: Path) -> list[TestCase]:
    names = sorted(names, key=natural_order)
    answers, inputs = _answers(names), [name for name in names if _is_input(name)]
    folders = [name.split("/")[:-1] for name in inputs]
    shared = min((agreeing(folders[0], folder) for folder in folders), default=0)
    cases = []
    for name in inputs:
        if not (data := read(name)).startswith(_PROGRAM_STARTS):
            short = re.sub(r"(?i)\.(?:in|inp|txt|dat)$", "", "/".join(name.split("/")[shared:]))
            answer = _answer(answers.get(_key(name), []), read)
            file = decode(os.fsencode(home / name.lstrip("/")))
            case = TestCase(file, _text(data), answer, decode(os.fsencode(short)))
            cases.append(_completed(case))
    return cases


def _answer(names: list[str], read: Callable[[str], bytes]) -> str | None:
    for data in map(read, names):
        if not data.startswith(_PROGRAM_STARTS):  # As a compiler's a.out does.
            text, printed = _text(data), as_text(data)
            return printed if printed == text else text  # GBK keeps its bytes, for --compare exact.
    return None


def _text(data: bytes) -> str:
    """A sample that was pasted from a web page may have no-break spaces."""
    return decode_file(data).replace("\xa0", " ")


def _completed(case: TestCase) -> TestCase:
    """Give a pasted sample the last line ends that it lost.

    An answer that has its own was not pasted, and it may be right only for the input as it is.
    """
    if case.answer is None:
        return case._replace(input=_ended(case.input))
    if case.answer == _ended(case.answer):
        return case
    return case._replace(input=_ended(case.input), answer=_ended(case.answer), as_saved=case)


def _ended(text: str) -> str:
    return text if text.endswith("\n") or not text else text + "\n"
