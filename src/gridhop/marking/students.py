"""Find each student's program for each problem of a contest."""

import os
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from gridhop.i18n import tr
from gridhop.marking.submissions import may_be_a_program, submissions
from gridhop.problems.files import ARCHIVES, shown_path
from gridhop.problems.pairing import natural_order
from gridhop.programs.languages import language_of


class Student(NamedTuple):
    name: str
    folder: Path
    files: Sequence[Path] = ()  # Each may be a program.
    error: str | None = None  # This says why none of the work can be seen.


class Entry(NamedTuple):
    """What one student has handed in for one problem."""

    file: Path | None = None
    missing: str | None = None  # This says why there is no program, which scores 0.
    error: str | None = None  # This says why gridhop cannot tell.


def students_at(
    paths: Sequence[Path], problems: Collection[str], others: Collection[Path]
) -> list[Student]:
    """Return none unless somebody's file is named after a problem. `others` are the coach's."""
    own = {os.path.abspath(path) for path in others}
    names = {problem.casefold() for problem in problems}

    def has_a_program(student: Student) -> bool:
        return any(_programs(student, problem) for problem in problems)

    if len(paths) == 1:
        inside = [path for path in paths[0].iterdir() if os.path.abspath(path) not in own]
        students = [_student(path, others) for path in inside if _may_be_a_student(path)]
        # In one student's own folder, the subfolders are named after the problems.
        if any(has_a_program(one) for one in students if one.name.casefold() not in names):
            return sorted(students, key=lambda student: natural_order(student.name))
    if not all(path.is_dir() or path.suffix.lower() in ARCHIVES for path in paths):
        return []
    students = [_student(path, others) for path in paths]
    return students if any(map(has_a_program, students)) else []


def entry_of(student: Student, problem: str) -> Entry:
    if student.error:
        return Entry(error=student.error)
    programs = _programs(student, problem)
    if len({program.read_bytes() for program in programs}) > 1:
        return Entry(
            error=tr(
                "there are several programs for it: {names}; keep one",
                names=_listed(student, programs),
            )
        )
    if programs:
        return Entry(programs[0])
    if archives := [file for file in student.files if file.suffix.lower() in ARCHIVES]:
        return Entry(error=tr("{names} may hold it; unpack that", names=_listed(student, archives)))
    if near := [file for file in student.files if _is_near(file, problem)]:
        return Entry(missing=tr("a file under another name: {names}", names=_listed(student, near)))
    return Entry(missing=tr("no file"))


def _may_be_a_student(path: Path) -> bool:
    is_made_by_a_tool = path.name.startswith(".") or path.name == "__MACOSX"
    return not is_made_by_a_tool and (path.is_dir() or path.suffix.lower() in ARCHIVES)


def _student(folder: Path, others: Collection[Path]) -> Student:
    name = shown_path(Path(os.path.abspath(folder)).name)
    if not (folder.is_dir() and os.access(folder, os.R_OK)):
        return Student(name, folder, error=submissions([folder]).unusable.get(folder))
    own = {os.path.abspath(path) for path in others}
    near = (path for depth in ("*", "*/*", "*/*/*") for path in sorted(folder.glob(depth)))
    files = [path for path in near if os.path.abspath(path) not in own and may_be_a_program(path)]
    return Student(name, folder, files)


def _programs(student: Student, problem: str) -> list[Path]:
    name = problem.casefold()
    places = [name], [name, name]

    def is_in_place(file: Path) -> bool:
        parts = file.with_suffix("").relative_to(student.folder).parts
        return [shown_path(part).casefold() for part in parts] in places

    return [file for file in student.files if language_of(file) and is_in_place(file)]


def _is_near(file: Path, problem: str) -> bool:
    name, stem = problem.casefold(), file.name.casefold().split(".")[0]
    is_alike = get_close_matches(name, [stem]) or (len(name) > 2 and name in stem)
    return bool(is_alike) or file.parent.name.casefold() == name


def _listed(student: Student, files: Sequence[Path]) -> str:
    return ", ".join(shown_path(file.relative_to(student.folder)) for file in files[:3])
