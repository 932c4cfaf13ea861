"""Find tests as people keep them: in a file, a folder or a zip, under all the usual names."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from gridhop.problems.files import File, Files, file_at, files_in_folder, files_in_zip
from gridhop.problems.tests import Test
from gridhop.programs.verdicts import agreeing

_ROLE = re.compile(r"(?<![a-z])(?:(?P<input>inputs?|inp|in)|outputs?|out|answers?|ans)(?![a-z])")
_SUFFIXES = ["", ".txt", ".dat", ".in", ".inp", ".out", ".a", ".ans"]  # A later answer wins.
_PROGRAM_STARTS = b"\x7fELF", b"MZ\x90\0", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"


def natural_order(name: str) -> list[tuple[int, str]]:
    """Put test2 before test10."""
    parts = re.findall(r"(\d{0,99})(\D*)", name.casefold())
    return [(int(digits or -1), rest) for digits, rest in parts]


def tests_at(path: Path, *, is_shallow: bool = False) -> list[Test]:
    """A shallow look goes only into subfolders such as in/ and out/."""
    if path.is_dir():
        return _paired(files_in_folder(path, _is_role) if is_shallow else files_in_folder(path))
    if path.suffix.lower() == ".zip":
        return _paired(files_in_zip(path))
    root = path.absolute().parent
    root = root.parent if _is_role(root.name) else root
    own, files = path.absolute().relative_to(root).as_posix(), files_in_folder(root, _is_role)
    answers = _answers(name for name in files if name != own)
    found = answers.get(_key(own), []) if path.is_file() else []
    return [Test(path.stem, file_at(path), _answer(found, files))]


def _is_role(folder: str) -> bool:
    return bool(_ROLE.fullmatch(folder.lower()))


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


def _paired(files: Files) -> list[Test]:
    names = sorted(files, key=natural_order)
    answers, inputs = _answers(names), [name for name in names if _is_input(name)]
    folders = [name.split("/")[:-1] for name in inputs]
    shared = min((agreeing(folders[0], folder) for folder in folders), default=0)
    tests = []
    for name in inputs:
        if not _is_program(files[name]):
            short = re.sub(r"(?i)\.(?:in|inp|txt|dat)$", "", "/".join(name.split("/")[shared:]))
            tests.append(Test(short, files[name], _answer(answers.get(_key(name), []), files)))
    return tests


def _answer(names: list[str], files: Files) -> File | None:
    return next((files[name] for name in names if not _is_program(files[name])), None)


def _is_program(file: File) -> bool:
    """As a compiler's a.out is."""
    return file.read(4).startswith(_PROGRAM_STARTS)
