"""One whole run of `test`: mark programs on the tests, and stress test those that pass them all."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.judging.builder import Builder
from gridhop.judging.choice import Judges
from gridhop.judging.doubts import what_to_add
from gridhop.judging.interactive import LACKS_CHECKER
from gridhop.marking.answers import Warnings, counts, with_answers
from gridhop.marking.examiner import Examiner, Sitting, fault_of_helper
from gridhop.marking.marker import Marker
from gridhop.marking.marks import Mark
from gridhop.marking.scorecard import Scorecard
from gridhop.problems.files import ProblemError
from gridhop.problems.problem import Problem
from gridhop.problems.scoring import Scoring, equally, places, usual_scoring
from gridhop.problems.tests import Test
from gridhop.programs.failure import Role
from gridhop.programs.run import CannotRun
from gridhop.stress.stress import SearchOptions, Stress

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


def marked_on_tests(
    marker: Marker, builder: Builder, reference: Path | None, folder: Path
) -> Marksheet:
    """Raises BuildFailed or CannotRun for a helper. The folder must outlast the marksheet."""
    warnings: Warnings = []
    with ThreadPoolExecutor() as pool, builder.ending:
        helpers = builder.build_all({"reference": reference} if reference else {}, folder, pool)
        problem = with_answers(builder, helpers.get("reference"), folder, warnings)
        scoring = _scoring_of(problem, warnings)
        problem, judges = replace(problem, scoring=scoring), Judges(builder, helpers)
        count_test = marker.counting_tests(len(problem.tests))
        examiner = Examiner(
            problem,
            builder,
            judges,
            folder,
            is_class=marker.has_several,
            after_each_test=count_test,
        )
        examiner.try_the_checker()
        sittings = marker.side_by_side(examiner.run, builder.cancel.set)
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
        if isinstance(mark.card, Sitting) and (way := mark.card.runner.way_of_answering()):
            ways.setdefault(way, mark.name)
    if len(ways) > 1:
        examples = [tr("{file} uses {way}", file=name, way=way) for way, name in ways.items()]
        raise ProblemError(tr(_DISAGREE, examples="; ".join(examples[:3])), "gridhop")


def stress_tested(
    sheet: Marksheet,
    marker: Marker,
    builder: Builder,
    programs: Mapping[Role, Path],
    search: SearchOptions,
) -> Marksheet:
    """The programs are the reference and any generator."""
    problem, warnings = (
        replace(builder.problem.with_loosest_limits(), tests=()),
        list(sheet.warnings),
    )

    def stressed(file: Path, card: Scorecard) -> Scorecard:
        if card.verdict != "AC":
            return card
        with_source: dict[Role, Path] = {"source": file, **programs}
        stress = Stress(problem, with_source, search, builder.options, builder.stopwatch)
        try:
            conclusion = stress.run().conclusion
        except CannotRun as error:
            return replace(card, warnings=[*card.warnings, str(error)])
        if conclusion.is_interrupted:
            raise KeyboardInterrupt
        warnings.extend(("gridhop", warning) for warning in conclusion.warnings)
        if conclusion.doubted:
            return replace(card, warnings=[*card.warnings, what_to_add(conclusion.doubted)])
        if (failure := conclusion.failure) is None:
            return card
        if failure.culprit != "source":
            raise CannotRun(fault_of_helper(failure))
        return replace(
            card, verdict=failure.verdict, failure=lambda: failure, fails_only_under_stress=True
        )

    marks = marker.one_by_one(sheet.marks, stressed, N_("stress testing {done:,} of {files:,}"))
    return sheet._replace(marks=marks, warnings=list(dict.fromkeys(warnings)))
