"""Find the files of a class. Whatever may be a student's work gets a row."""

import glob
import os
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from gridhop.i18n import cause_of, tr
from gridhop.problems.files import ARCHIVES, ProblemError
from gridhop.programs.building.parts import programs_among, sources_in, units_of
from gridhop.programs.languages import is_source_name, language_of, unknown_language
from gridhop.text import BYTE_ORDER_MARKS, decode_file

_MADE_BY_TOOLS = re.compile(r"\..*|venv|cmake-build-.*|CMakeFiles|__pycache__|node_modules")
_PARTS_OF_A_PROJECT = re.compile(r"(?i)bin|obj|out|build|debug|release|x64|docs?")
_NO_PROGRAM = re.compile(
    r"(?i)(?:readme|makefile|license|cmakelists|说明).*|.*\.(?:in|out|ans|inp|ok|a|log|md|h|hpp|csv"
    r"|json|ya?ml|toml|xml|conf|ini|cdf|html?|tex|pdf|sh|bat|dev|cbp|layout|win|sln|vcxproj|iml)"
)
_NAMED_AS_A_TEST = re.compile(r"(?i)(?<![a-z])(?:in(?:put)?|out(?:put)?|ans(?:wer)?)(?![a-z])")
OTHER_LANGUAGE = re.compile(
    r"(?i)\.(?:kts?|cs|fs|vb|bas|rb|php|pl|lua|swift|hs|ml|scala|d|nim|zig|dart|jl|r|m|ts|f90|pp|dpr"
    r"|ipynb)"
)
_TELLING_BYTES = 1000


@dataclass
class Submissions:
    sources: list[Path] = field(default_factory=list)  # A file that was named may be missing.
    unusable: dict[Path, str] = field(default_factory=dict)  # Each says why it cannot be run.
    skipped: int = 0  # So many other files are no source.
    units: dict[Path, list[Path]] = field(default_factory=dict)  # These are built with a source.


def with_wildcards_expanded(paths: Sequence[Path]) -> list[Path]:
    """Windows leaves wildcards for the program to expand."""
    expanded = []
    for path in paths:
        is_pattern = not path.exists() and bool({"*", "?"} & set(str(path)))
        expanded += sorted(map(Path, glob.glob(str(path)))) or [path] if is_pattern else [path]
    return expanded


def is_class(paths: Sequence[Path]) -> bool:
    return len(paths) > 1 or any(path.is_dir() for path in paths)


def submissions(paths: Sequence[Path], others: Collection[Path] = ()) -> Submissions:
    """`others` are the coach's own files and folders, which may lie among the students'."""
    found, seen = Submissions(), {os.path.abspath(path) for path in others}
    for path in paths:
        if path.is_dir():
            _add_folder(path, found, seen, is_students=len(paths) > 1, needs_row=len(paths) > 1)
        else:
            _add_file(path, found, seen, is_students=False)
    return found


def class_at(paths: Sequence[Path], others: Collection[Path]) -> Submissions:
    found = submissions(paths, others)
    if not (found.sources or found.unusable):
        raise ProblemError(tr("there is no source file here"), str(paths[0]))
    return found


def with_parts_joined(found: Submissions) -> Submissions:
    """Sources that make one program get one row."""
    units: dict[Path, list[Path]] = {}
    parts: set[Path] = set()
    for folder in {source.parent for source in found.sources if source.is_file()}:
        texts = sources_in(folder)
        units |= {source: units_of(source, texts) for source in texts}
        programs = programs_among(texts)
        parts |= texts.keys() - programs
    # A part keeps its row if the program that it belongs to is not being marked.
    folders = {source.parent for source in found.sources if source not in parts}
    sources = [one for one in found.sources if one not in parts or one.parent not in folders]
    sources = [source for source in sources if not _is_in_an_imported_package(source, sources)]
    return replace(found, sources=sources, units=units)


def _is_in_an_imported_package(module: Path, sources: Sequence[Path]) -> bool:
    """So is lib/util.py, if main.py beside lib imports it."""
    above = module.parents[1:] if module.suffix == ".py" else ()
    for main in (one for one in sources if one.suffix == ".py" and one.parent in above):
        package = re.escape(module.relative_to(main.parent).parts[0])
        with suppress(OSError):
            if re.search(rf"(?m)^\s*(?:from|import) +{package}\b", decode_file(main.read_bytes())):
                return True
    return False


def is_made_by_a_tool(path: Path) -> bool:
    return bool(_MADE_BY_TOOLS.fullmatch(path.name)) or os.path.exists(path / "pyvenv.cfg")


def may_be_a_program(path: Path) -> bool:
    """An archive may hold one. Tests, documents and built programs are none."""
    if path.name.startswith(".") or not path.is_file():
        return False
    if language_of(path) or path.suffix.lower() in ARCHIVES:
        return True
    is_a_test = path.suffix.lower() == ".txt" and bool(_NAMED_AS_A_TEST.search(path.stem))
    if is_a_test or _NO_PROGRAM.fullmatch(path.name):
        return False
    try:
        with path.open("rb") as file:
            start = file.read(_TELLING_BYTES)
    except OSError:
        return True
    return b"\0" not in start or start.startswith(BYTE_ORDER_MARKS)


def _add_file(path: Path, found: Submissions, seen: set[str], *, is_students: bool) -> None:
    """In a student's own folder, a file of an unknown kind is only a part of that work."""
    if os.path.abspath(path) in seen:
        return
    seen.add(os.path.abspath(path))
    if path.name.startswith("._"):  # macOS puts these in its zips.
        found.skipped += 1
    elif not os.path.exists(path) or (path.is_file() and language_of(path)):
        found.sources.append(path)
    elif path.suffix.lower() in ARCHIVES:
        found.unusable[path] = tr("this is an archive; unpack it, and run again")
    elif path.suffix.lower() == ".txt" and is_source_name(path):
        found.unusable[path] = tr("its name ends in .txt; remove that ending, and run again")
    elif OTHER_LANGUAGE.fullmatch(path.suffix) or (not is_students and may_be_a_program(path)):
        found.unusable[path] = unknown_language()
    else:
        found.skipped += 1


def _add_folder(
    folder: Path, found: Submissions, seen: set[str], *, is_students: bool, needs_row: bool
) -> None:
    """With `needs_row`, the folder gets a row of its own if nothing in it does."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(folder / entry.name for entry in listing)
    except OSError as error:
        cause = cause_of(error)
        found.unusable[folder] = tr("this folder cannot be read: {cause}", cause=cause)
        return
    before = len(found.sources) + len(found.unusable)
    subfolders = [path for path in entries if os.path.isdir(path)]
    for path in entries:
        if path not in subfolders:
            _add_file(path, found, seen, is_students=is_students)
    # Below a student's own source, a folder with none is only a part of that student's work.
    holds_students = not is_students or len(found.sources) + len(found.unusable) == before
    for path in subfolders:
        if is_made_by_a_tool(path) or os.path.abspath(path) in seen:
            continue
        if path.is_symlink():
            found.unusable[path] = tr(
                "this folder is a link, which is not followed; name it by itself"
            )
        else:
            is_a_part = is_students and _PARTS_OF_A_PROJECT.fullmatch(path.name)
            is_a_student = holds_students and not is_a_part and path.name != "__MACOSX"
            _add_folder(path, found, seen, is_students=True, needs_row=is_a_student)
    if needs_row and len(found.sources) + len(found.unusable) == before:
        found.unusable[folder] = tr("there is no source file here")
