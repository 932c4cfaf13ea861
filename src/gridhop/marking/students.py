"""Find each student's program for each problem of a contest."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.marking.submissions import (
    OTHER_LANGUAGE,
    is_made_by_a_tool,
    may_be_a_program,
    submissions,
)
from gridhop.problems.contest import Contest
from gridhop.problems.files import ARCHIVES, shown_path
from gridhop.problems.pairing import natural_order
from gridhop.programs.languages import language_of, unknown_language

_A_STUDENTS_HELPER = re.compile(
    r"(?i)gen|rand|data|brute|baoli|force|check|duipai|^bf$|^std$|暴力|对拍"
)

_NAMED_AS_A_TASK = re.compile(
    r"(?i)[a-h]|(?:t|p|q|ex|day|task|problem|第)[ _-]?[\d一二三四五六]{1,2}题?"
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

    def students_in(folder: Path, above: str = "") -> list[Student]:
        paths = (path for path in sorted(folder.iterdir()) if os.path.abspath(path) not in own)
        students = (_student(path, others) for path in paths if _may_be_a_student(path))
        return [student._replace(name=above + student.name) for student in students]

    def with_classes_opened(folders: Sequence[Student]) -> Iterator[Student]:
        """A folder with no program of its own may be a class, or may be left from unzipping."""
        is_among_students = any(map(is_a_contestant, folders))
        for folder in folders:
            may_hold_others = folder.files and not has_a_program(folder)
            inner = students_in(folder.folder, f"{folder.name}/") if may_hold_others else []
            contestants = list(filter(is_a_contestant, inner))
            if contestants and not are_one_students_folders(contestants, is_among_students):
                yield from inner
            else:
                yield folder

    def are_one_students_folders(folders: Sequence[Student], is_among_students: bool) -> bool:
        """One student hands in no problem twice."""
        counts = (sum(bool(_programs(one, problem)) for one in folders) for problem in problems)
        if max(counts) > 1:
            return False
        if all(_NAMED_AS_A_TASK.fullmatch(one.folder.name) for one in folders):
            return True
        return is_among_students and len(folders) > 1

    def is_a_contestant(student: Student) -> bool:
        """In one student's own folder, the subfolders are named after the problems."""
        return student.folder.name.casefold() not in names and has_a_program(student)

    if len(paths) == 1:
        students = list(with_classes_opened(students_in(paths[0])))
        if any(map(is_a_contestant, students)):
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
    if foreign := [file for file in named if OTHER_LANGUAGE.fullmatch(file.suffix)]:
        return Entry(error=f"{_listed(student, foreign)}: {unknown_language()}")
    has_a_source = any(map(language_of, student.files))
    archives = [
        one for one in (named if has_a_source else student.files) if one.suffix.lower() in ARCHIVES
    ]
    if archives:
        return Entry(error=tr("{names} may hold it; unpack that", names=_listed(student, archives)))
    meant_for = {file: _nearest_problem(file, problems) for file in student.files}
    near = [file for file in student.files if meant_for[file] == problem]
    strays = [
        file
        for file in student.files
        if language_of(file) and not (meant_for[file] or _A_STUDENTS_HELPER.search(file.stem))
    ]
    if near or strays:
        names = _listed(student, near or strays)
        return Entry(missing=tr("a file under another name: {names}", names=names))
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


def _nearest_problem(file: Path, problems: Collection[str]) -> str | None:
    """Return the problem that a file seems to be for. No file is for two of them."""
    by_name = {problem.casefold(): problem for problem in problems}
    stem = file.name.casefold().split(".")[0]
    within = sorted((name for name in by_name if len(name) > 2 and name in stem), key=len)
    guesses = [
        stem,
        file.parent.name.casefold(),
        *reversed(within),
        *get_close_matches(stem, by_name),
    ]
    return next((by_name[name] for name in guesses if name in by_name), None)


def _listed(student: Student, files: Sequence[Path]) -> str:
    return ", ".join(shown_path(file.relative_to(student.folder)) for file in files[:3])
