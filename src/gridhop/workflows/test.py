"""`test`: mark programs on the tests, and stress test those that pass them all."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.judging.interactive import LACKS_CHECKER
from gridhop.judging.solution import Solution
from gridhop.marking.answers import Warnings, counts, with_answers
from gridhop.marking.one_program import Examiner, Sitting
from gridhop.marking.scorecard import Scorecard
from gridhop.marking.submissions import Submissions
from gridhop.marking.weak_tests import NewTest, fewest
from gridhop.marking.whole_class import Mark, Marker
from gridhop.problems.files import ProblemError
from gridhop.problems.problem import Problem
from gridhop.problems.scoring import Scoring, equally, places, usual_scoring
from gridhop.problems.tests import Test
from gridhop.programs.source.source import CompileError
from gridhop.workflows.workspace import Workspace

_ONLY_SOME_TESTS = N_(
    "not all of its tests can be marked, so its points are not used, and each test counts equally"
)
_DISAGREE = N_(
    "the programs disagree about their files: {examples}. Give the contest's rule, such as "
    "--reads sum.in --writes sum.out, or --reads - --writes - for the standard streams. "
    "Repeat an option to allow either"
)


class Marksheet(NamedTuple):
    marks: list[Mark[Scorecard]]
    tests: Sequence[Test]  # These were run,
    total: int  # and so many of them count.
    warnings: Warnings
    subtasks: Sequence[str] = ()  # These are their names, if they are worth showing.
    new_tests: Sequence[NewTest] = ()  # These catch the wrong programs that pass every test.


def marked(workspace: Workspace, submissions: Submissions) -> Marksheet:
    """Raises BuildFailed or CannotRun for a helper. The workspace must outlast the marksheet."""
    job, problem, marker = workspace.job, workspace.problem, Marker(submissions)
    has_a_judge = "reference" in job.helpers or problem.main_solution or problem.interactor
    if job.draws_inputs and not has_a_judge:
        raise ProblemError(tr("--generator needs --reference, to give the answers"))
    workspace.units = submissions.units
    workspace.build_helpers(for_a_search=job.draws_inputs)
    workspace.status = marker.status
    solution_at = cache(job.stopwatch.timed(N_("building"), workspace.solution_at))
    sheet = _on_the_tests(workspace, marker, solution_at)
    if not job.draws_inputs:
        return sheet
    from gridhop.workflows.weak_tests import WeakTestFinder  # It loads slowly.

    passing = {mark.file: solution_at(mark.file) for mark in sheet.marks if mark.verdict == "AC"}
    solutions = {file: one for file, one in passing.items() if isinstance(one, Solution)}
    finder = WeakTestFinder(workspace, solutions, marker.status)
    marks = marker.one_by_one(
        sheet.marks, finder.stress_tested, N_("stress testing {done:,} of {files:,}")
    )
    new_tests = fewest(finder.candidates)
    marks = [_as_caught(mark, new_tests) for mark in marks]
    warnings = [*sheet.warnings, *(("gridhop", warning) for warning in finder.warnings)]
    return sheet._replace(marks=marks, warnings=list(dict.fromkeys(warnings)), new_tests=new_tests)


def _as_caught(mark: Mark[Scorecard], new_tests: Sequence[NewTest]) -> Mark[Scorecard]:
    """An input that was found for a later program may catch one that passed its own search."""
    failures = [test.catches[mark.file] for test in new_tests if mark.file in test.catches]
    if not (mark.card and failures):
        return mark
    return replace(mark, card=mark.card.failing_under_stress(failures[0]))


def _on_the_tests(
    workspace: Workspace, marker: Marker, solution_at: Callable[[Path], Solution | CompileError]
) -> Marksheet:
    warnings: Warnings = []
    given, reference = workspace.problem, workspace.reference
    if (
        reference
        and not workspace.job.draws_inputs
        and all(counts(one, given) for one in given.tests)
    ):
        warnings.append(("--reference", tr("this is not used, since every test has its answer")))
    problem = with_answers(given, reference, workspace.folder, warnings)
    scoring = _scoring_of(problem, warnings)
    problem = workspace.problem = replace(problem, scoring=scoring)

    count_test = marker.counting_tests(len(problem.tests))
    audit = reference.audit if reference else None
    examiner = Examiner(
        problem, workspace.judges, solution_at, marker.has_several, count_test, audit
    )
    examiner.try_the_checker()
    sittings = marker.side_by_side(examiner.run, workspace.cancel.set)
    if not (problem.reads or problem.writes):
        _require_agreement(sittings)
    marks = marker.one_by_one(sittings, examiner.finish, N_("checked {done:,} of {files:,}"))

    if "lacks a checker" in examiner.caveats:
        warnings.append(("gridhop", tr(LACKS_CHECKER)))
    total = sum(counts(test, problem) for test in problem.tests)
    subtasks = [subtask.name for subtask in scoring.subtasks] if scoring.has_groups else []
    return Marksheet(marks, problem.tests, total, warnings, subtasks)


def _scoring_of(problem: Problem, warnings: Warnings) -> Scoring:
    tests = [test for test in problem.tests if counts(test, problem)]
    if not problem.scoring:
        return usual_scoring(tests)
    if problem.scoring.tests <= set(places(tests)):
        return problem.scoring
    if len(tests) > 1:
        warnings.append((problem.origins["scoring"], tr(_ONLY_SOME_TESTS)))
    return equally(tests)


def _require_agreement(sittings: Sequence[Mark[Sitting | Scorecard]]) -> None:
    """One of the ways may be the contest's rule, and then the others score nothing."""
    ways: dict[str, str] = {}
    for mark in sittings:
        if isinstance(mark.card, Sitting) and (way := mark.card.solution.runner.way_of_answering()):
            ways.setdefault(way, mark.name)
    if len(ways) > 1:
        examples = [tr("{file} uses {way}", file=name, way=way) for way, name in ways.items()]
        raise ProblemError(tr(_DISAGREE, examples="; ".join(examples[:3])), "gridhop")
