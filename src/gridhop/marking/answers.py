"""Let the reference answer the tests that have no answer."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.judging.audit import Reference, ReferenceAudit
from gridhop.judging.judge import contents_of
from gridhop.judging.solo import ANSWER_BYTES
from gridhop.judging.verdicts import how_it_ended, minding_threads
from gridhop.problems.files import file_at
from gridhop.problems.problem import Problem
from gridhop.problems.tests import Test
from gridhop.programs.running.run import CannotRun, Limits, Outcome
from gridhop.programs.source.diagnostics import Diagnostic

Warnings = list[tuple[str, str]]  # Each has its place.

_NO_ANSWER = N_(
    "this input has no answer, so it is run but not scored; add one, or give --reference"
)
_NOT_ANSWERED = N_("the reference gave no answer to this input, so it does not count. {why}")
_SMALLEST = 9  # So many of the smallest inputs may show that the reference can run cleanly.


def counts(test: Test, problem: Problem) -> bool:
    return bool(test.answer or problem.interactor)


def with_answers(
    problem: Problem, reference: Reference | None, folder: Path, warnings: Warnings
) -> Problem:
    """New answers are kept in the folder. An input that the reference fails on is left out."""
    lacking = [test for test in problem.tests if not counts(test, problem)]
    if not (lacking and reference):
        warnings += [(test.input.place, tr(_NO_ANSWER)) for test in lacking]
        return problem
    answered = dict(_answered(lacking, problem, reference, folder, warnings))
    kept = [test for test in problem.tests if test in answered or counts(test, problem)]
    own = {answered.get(test, test): own for test, own in problem.own_settings.items()}
    return replace(problem, tests=[answered.get(test, test) for test in kept], own_settings=own)


def _answered(
    lacking: list[Test], problem: Problem, reference: Reference, folder: Path, warnings: Warnings
) -> Iterator[tuple[Test, Test]]:
    solution, audit = reference
    limits = replace(problem.limits, output_bytes=ANSWER_BYTES)
    for test in sorted(problem.tests, key=lambda test: test.input.size)[:_SMALLEST]:
        audit.note_agreement(contents_of(test, problem)[0].input)
    has_printed = []
    for number, test in enumerate(lacking):
        input = contents_of(test, problem)[0].input
        run = minding_threads(solution.runner(input, limits, is_plain=True))
        if run.stopped:
            why = how_it_ended(run, limits)[0]
        elif where := _outgrown(input, run, limits, audit):
            why = where.note()
        else:
            has_printed.append(bool(run.stdout.strip()))
            kept = _kept(test, input, run.stdout, folder / f"answered-{number}")
            yield test, replace(kept, reference_seconds=run.seconds)
            continue
        warnings.append((test.input.place, tr(_NOT_ANSWERED, why=why)))
    if has_printed and not any(has_printed):
        message = tr("It printed nothing on any input, so nothing was compared.")
        raise CannotRun(message, solution.source.path)


def _outgrown(
    input: bytes, run: Outcome, limits: Limits, audit: ReferenceAudit
) -> Diagnostic | None:
    """Any other complaint leaves the test in, and disputes only a program that differs on it."""
    complaint, is_past_capacity, _ = audit.of_answer(input, run.seconds)
    if complaint and not is_past_capacity:  # An overflow counts if long long changes the answer.
        widened = audit.of_difference(input, run.seconds, limits, run.stdout.__ne__)
        return complaint if widened.is_past_capacity else None
    return complaint if is_past_capacity and audit.has_run_cleanly() else None


def _kept(test: Test, input: bytes, answer: bytes, stem: Path) -> Test:
    """The answer is right for the input as the reference got it, so that is kept too."""
    paths = stem.with_suffix(".in"), stem.with_suffix(".ans")
    for path, data in zip(paths, (input, answer), strict=True):
        path.write_bytes(data)
    return Test(test.name, file_at(paths[0])._replace(place=test.input.place), file_at(paths[1]))
