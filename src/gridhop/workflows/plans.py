"""Tell what `test` has been given: one problem with its programs, or a whole contest."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.marking.standings import OnProblem, Standing, ranked
from gridhop.marking.students import Entry, Student, entry_of, students_at
from gridhop.marking.submissions import Submissions, class_at, is_class, with_parts_joined
from gridhop.problems.choices import NO_INPUT, readings_of, with_files_as_a_rule
from gridhop.problems.contest import Contest, contest_at
from gridhop.problems.files import ProblemError
from gridhop.problems.finding import USUAL_FOLDERS, has_tests, usual_reading
from gridhop.problems.problem import Problem, Reading
from gridhop.programs.languages import language_of
from gridhop.programs.source.source import Language
from gridhop.workflows.job import Job
from gridhop.workflows.test import Marksheet

_FOR_ONE_PROBLEM = N_(
    "this is for one problem, and a contest has several; name that problem's folder with --input"
)
_ANOTHER_LAYOUT = N_(
    "this looks like a contest, but no program lies where one would, as in "
    "source/STUDENT/{problem}.cpp; move them so, or name one problem's folder with --input"
)
_NO_TESTS = N_("found no tests in test, tests, data or the current folder; name them with --input")


class Exercise(NamedTuple):
    problem: Problem
    submissions: Submissions

    @property
    def language(self) -> Language | None:
        """Return the commonest, which the user's flags are for."""
        languages = Counter(source.suffix.lower() for source in self.submissions.sources)
        return language_of(Path(f"source{max(languages, key=languages.__getitem__, default='')}"))


class ContestPlan(NamedTuple):
    students: Sequence[Student]
    exercises: Mapping[str, Exercise]
    entries: Mapping[str, Sequence[Entry]]  # Each problem has one for each student.
    unused: Sequence[tuple[str, str]]


def plan_of(job: Job, others: Sequence[Path]) -> Exercise | ContestPlan:
    """`others` are folders that hold no student's work. Raises ProblemError."""
    contest = contest_at(job.choices.inputs)
    if not is_class(job.sources):
        return _one_program(job, contest)
    own = [*job.choices.inputs, *map(Path, USUAL_FOLDERS), *job.files_with_no_row]
    if contest.problems and (students := students_at(job.sources, contest.problems, own)):
        return _contest(job, contest, students, own)
    return _one_class(job, contest, others)


def _one_program(job: Job, contest: Contest) -> Exercise:
    """It may be named after a problem of a contest."""
    name = job.sources[0].stem
    if same := [one for one in contest.problems if one.casefold() == name.casefold()]:
        name, readings = same[0], contest.problems[same[0]]()
    else:
        readings = _readings(job, job.sources[0])
    problem = job.problem(readings, job.sources, is_class=False)
    return Exercise(with_files_as_a_rule(problem, name), Submissions(list(job.sources)))


def _one_class(job: Job, contest: Contest, others: Sequence[Path]) -> Exercise:
    """The problem's own files and programs may lie among the students'."""
    readings = _readings(job, None)
    homes = [*job.choices.inputs, *(Path(reading.origin) for reading in readings)]
    helpers = replace(Problem.of(readings), main_solution=None).programs.values()
    found = class_at(job.sources, [*homes, *helpers, *job.files_with_no_row, *others])
    found = with_parts_joined(found)
    _refuse_a_contest_in_another_layout(found, contest)
    problem = job.problem(readings, found.sources, is_class=True)
    return Exercise(with_files_as_a_rule(problem, None), found)


def _readings(job: Job, source: Path | None) -> list[Reading]:
    if job.choices.inputs:
        return readings_of(job.choices.inputs)
    if not has_tests(readings := usual_reading(source)):
        raise ProblemError(tr(_NO_TESTS), unused=Problem.of(readings).unused)
    return readings


def _refuse_a_contest_in_another_layout(found: Submissions, contest: Contest) -> None:
    """Each program would be run on every problem's tests."""
    words = {word for path in found.sources for word in re.split(r"[\W_]+", path.stem.casefold())}
    named = [problem for problem in contest.problems if problem.casefold() in words]
    if len(named) > 1 or (named and len(contest.problems) > 1 and len(named[0]) > 1):
        raise ProblemError(tr(_ANOTHER_LAYOUT, problem=named[0]))


def _contest(
    job: Job, contest: Contest, students: Sequence[Student], own: Sequence[Path]
) -> ContestPlan:
    """All its problems are read first, so that a fault in the last does not follow all the work."""
    if job.own_files and len(contest.problems) > 1:
        raise ProblemError(tr(_FOR_ONE_PROBLEM), str(job.own_files[0]))
    exercises, entries, unused = (
        {},
        {},
        _loose_sources(job.sources, students, [*own, *job.own_files]),
    )
    for name, read in contest.problems.items():
        readings = read()
        entries[name] = [entry_of(student, name, contest) for student in students]
        files = [entry.file for entry in entries[name] if entry.file]
        if has_tests(readings):
            problem = with_files_as_a_rule(job.problem(readings, [], is_class=True), name)
            units = with_parts_joined(Submissions(files)).units
            exercises[name] = Exercise(problem, Submissions(files, units=units))
        elif files:
            raise ProblemError(tr(NO_INPUT), readings[-1].origin)
        else:
            unused.append((readings[-1].origin, tr("this is not used, since it holds no tests")))
    return ContestPlan(students, exercises, entries, [*unused, *contest.unused()])


def _loose_sources(
    paths: Sequence[Path], students: Sequence[Student], own: Sequence[Path]
) -> list[tuple[str, str]]:
    if len(paths) > 1 or students[0].folder == paths[0]:
        return []
    why = tr("this is not marked, since it lies in no student's folder")
    loose = (path for path in sorted(paths[0].iterdir()) if language_of(path) and path not in own)
    return [(str(path), why) for path in loose]


def standings_of(plan: ContestPlan, sheets: Mapping[str, Marksheet]) -> list[Standing]:
    marks = {mark.file: mark for sheet in sheets.values() for mark in sheet.marks}
    standings = []
    for at, student in enumerate(plan.students):
        results = {}
        for name, sheet in sheets.items():
            file, missing, error = plan.entries[name][at]
            results[name] = OnProblem(sheet.total, marks[file] if file else None, missing, error)
        standings.append(Standing(student.name, results))
    return ranked(standings)
