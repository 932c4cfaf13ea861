"""Find each student's program for each problem of a contest."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.marking.submissions import is_made_by_a_tool, may_be_a_program, submissions
from gridhop.problems.contest import Contest
from gridhop.problems.files import ARCHIVES, shown_path
from gridhop.problems.pairing import natural_order
from gridhop.programs.languages import language_of

_A_STUDENTS_HELPER = re.compile(
    r"(?i)gen|rand|data|brute|baoli|force|check|duipai|^bf$|^std$|暴力|对拍"
)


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

    def students_in(folder: Path, above: str = "") -> Iterator[Student]:
        """A folder with no program of its own may be a class, or may be left from unzipping."""
        for path in sorted(folder.iterdir()):
            if os.path.abspath(path) in own or not _may_be_a_student(path):
                continue
            student = _student(path, others)
            student = student._replace(name=above + student.name)
            may_hold_others = student.files and not (above or has_a_program(student))
            inner = list(students_in(path, f"{student.name}/")) if may_hold_others else []
            yield from inner if any(map(is_a_contestant, inner)) else [student]

    def is_a_contestant(student: Student) -> bool:
        """In one student's own folder, the subfolders are named after the problems."""
        return student.folder.name.casefold() not in names and has_a_program(student)

    if len(paths) == 1 and any(map(is_a_contestant, students := list(students_in(paths[0])))):
        return sorted(students, key=lambda student: natural_order(student.name))
    if not all(path.is_dir() or path.suffix.lower() in ARCHIVES for path in paths):
        return []
    students = [_student(path, others) for path in paths]
    return students if any(map(has_a_program, students)) else []


def entry_of(student: Student, problem: str, contest: Contest) -> Entry:
    if student.error:
        return Entry(error=student.error)
    programs = _programs(student, problem)
    if (needs_subfolder := contest.needs_subfolder.get(problem)) is not None:
        programs = [one for one in programs if (one.parent != student.folder) == needs_subfolder]
    if len({program.read_bytes() for program in programs}) > 1:
        message = N_("there are several programs for it: {names}; keep one")
        return Entry(error=tr(message, names=_listed(student, programs)))
    return Entry(programs[0]) if programs else _why_missing(student, problem, contest.problems)


def _why_missing(student: Student, problem: str, problems: Collection[str]) -> Entry:
    named = [file for file in student.files if file.stem.casefold() == problem.casefold()]
    if misplaced := [file for file in named if language_of(file)]:
        return Entry(
            missing=tr("a file in another folder: {names}", names=_listed(student, misplaced))
        )
    has_a_source = any(map(language_of, student.files))
    archives = [
        one for one in (named if has_a_source else student.files) if one.suffix.lower() in ARCHIVES
    ]
    if archives:
        return Entry(error=tr("{names} may hold it; unpack that", names=_listed(student, archives)))
    strays = [
        file
        for file in student.files
        if language_of(file) and not _A_STUDENTS_HELPER.search(file.stem)
        if not any(_is_near(file, other) for other in problems)
    ]
    if near := [file for file in student.files if _is_near(file, problem)] or strays:
        return Entry(missing=tr("a file under another name: {names}", names=_listed(student, near)))
    return Entry(missing=tr("no file"))


def _may_be_a_student(path: Path) -> bool:
    is_a_tools = is_made_by_a_tool(path) or path.name == "__MACOSX"
    return not is_a_tools and (path.is_dir() or path.suffix.lower() in ARCHIVES)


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
