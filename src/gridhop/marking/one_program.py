"""Run one program after another on a problem's tests."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.judging.audit import ReferenceAudit
from gridhop.judging.checker import Checker
from gridhop.judging.choice import Judges
from gridhop.judging.doubts import SeenAnswers, what_to_add
from gridhop.judging.failure import Failure, compile_failure
from gridhop.judging.judge import Judge, contents_of, judged_on_test, traced_to_test
from gridhop.judging.judgement import Caveat, Failed, Judgement, Passed, RuledOut, Undecided
from gridhop.judging.reference import audited
from gridhop.judging.result import CannotTell, HelperFailed, NoFailure, Result, SourceFailed
from gridhop.judging.solo import SoloJudge
from gridhop.judging.solution import Solution
from gridhop.judging.verdicts import Verdict
from gridhop.marking.answers import counts
from gridhop.marking.scorecard import OnTest, Scorecard
from gridhop.problems.problem import Problem
from gridhop.problems.scoring import earned, is_moot, total_score
from gridhop.problems.tests import Contents, Test
from gridhop.programs.running.run import CannotRun
from gridhop.programs.source.source import CompileError

_KEPT_OUTPUT_BYTES = 1 << 22  # A class may fail on many large tests.
_AGREES_WHEN_WIDE = N_(
    "on {test} the reference gave out, and with long long it agrees with this program. {where}"
)


class Shown(NamedTuple):
    test: Test
    failure: Failure  # It lacks its input and answer.
    doubt: str | None = None


@dataclass
class Sitting:
    """One program on its way through the tests."""

    solution: Solution
    rows: dict[Test, OnTest] = field(default_factory=dict)
    failure: Shown | None = None  # Each of these two is on the smallest such test.
    doubted: Shown | None = None
    first_failure: Shown | None = None
    too_slow: set[str] = field(default_factory=set)  # These are the places of inputs.
    # A package may have a copy of a test in each of several groups.
    by_contents: dict[Hashable, Judgement] = field(default_factory=dict)
    again: list[Test] = field(default_factory=list)  # These are run again, when nothing else runs.
    notes: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict | None:
        if self.failure:
            return self.failure.failure.verdict
        has_passed = any(row.counts for row in self.rows.values()) and not self.doubted
        return "AC" if has_passed else None


@dataclass
class Examiner:
    problem: Problem
    judges: Judges
    solution_at: Callable[[Path], Solution | CompileError]
    is_class: bool
    after_each_test: Callable[[], None]
    audit: ReferenceAudit | None = None

    def __post_init__(self) -> None:
        self.caveats: set[Caveat] = set()
        self._smallest_first = sorted(self.problem.tests, key=lambda test: test.input.size)
        self._has_a_fraction = cache(self._look_for_a_fraction)

    def try_the_checker(self) -> None:
        """Raise ProblemError before the class is built, if the checker accepts anything."""
        for test in self._smallest_first[:1]:
            check = self.judges.output_check(self.problem.for_test(test))
            input, answer = self._contents(test)[0]
            if isinstance(check, Checker) and answer and answer.strip():
                check.require_trust(input, answer)

    def run(self, file: Path) -> Sitting | Scorecard:
        """Do the work that may go on beside another program's. Raises CannotRun."""
        if isinstance(solution := self.solution_at(file), CompileError):
            return Scorecard("CE", partial(SourceFailed, compile_failure(solution)), score=0)
        sitting = Sitting(solution)
        suspected: set[str] = set()
        for test in self._smallest_first:
            judgement = None if self._is_moot(test, suspected) else self._judged(test, sitting)
            if judgement and _is_too_slow(judgement):
                suspected.add(test.input.place)
            if judgement and not self._may_change(judgement):
                self._note(judgement, test, sitting)
            else:
                sitting.again.append(test)
            self.after_each_test()
        return sitting

    def finish(self, _file: Path, sitting: Sitting | Scorecard) -> Scorecard:
        """Do the rest, while no other program runs."""
        if isinstance(sitting, Scorecard):
            return sitting
        sitting.by_contents.clear()
        for test in sitting.again:
            if self._is_moot(test, sitting.too_slow):
                sitting.rows[test] = OnTest(test.name, "skipped")
            else:
                self._note(self._judged(test, sitting), test, sitting)
        build, runner = sitting.solution.build, sitting.solution.runner
        slips = list(runner.slips) if sitting.failure else []
        card = Scorecard(
            sitting.verdict,
            self._result_of(sitting),
            [sitting.rows[test] for test in self.problem.tests],
            _doubt_of(sitting),
            notes=[*slips, *sitting.notes, *build.notes, *filter(None, [runner.note()])],
            warnings=build.warnings,
        )
        if first := sitting.first_failure:
            card = replace(card, first_failure=partial(self._with_test, first.failure, first.test))
            if self.is_class:  # One program's own report has the hint.
                hints = sitting.solution.hints_on(self._with_test(first.failure, first.test))
                card = replace(card, notes=[*hints, *card.notes])
        return self._with_score(card, sitting)

    def _with_score(self, card: Scorecard, sitting: Sitting) -> Scorecard:
        scoring = self.problem.scoring
        if not (scoring and card.counted) or any(row.verdict is None for row in card.counted):
            return card
        shares = {test.input.place: row.share for test, row in sitting.rows.items()}
        subtasks = earned(scoring, shares) if scoring.has_groups else ()
        return replace(card, score=total_score(scoring, shares), subtasks=subtasks)

    def _contents(self, test: Test) -> list[Contents]:
        return contents_of(test, self.problem.for_test(test))

    def _judge(self, test: Test, sitting: Sitting) -> Judge:
        problem = self.problem.for_test(test)
        if not counts(test, problem):  # A checker cannot judge without the answer.
            problem = replace(problem, checker=None)
        return self.judges.judge(problem, sitting.solution)

    def _is_moot(self, test: Test, too_slow: Collection[str]) -> bool:
        scoring = self.problem.scoring
        return bool(too_slow and scoring and is_moot(test.input.place, too_slow, scoring))

    def _judged(self, test: Test, sitting: Sitting) -> Judgement:
        versions = self._contents(test)
        if not (self.problem.scoring and self.problem.scoring.has_groups):
            return self._judged_anew(test, versions, sitting)
        key = hash(versions[0]), test.input.size, str(self.problem.own_settings.get(test))
        if key not in sitting.by_contents:
            sitting.by_contents[key] = _lightened(self._judged_anew(test, versions, sitting))
        return sitting.by_contents[key]

    def _judged_anew(self, test: Test, versions: list[Contents], sitting: Sitting) -> Judgement:
        judge = self._judge(test, sitting)
        judgement = judged_on_test(judge, versions)
        match judgement:
            case Undecided(cost, "only rounding differs", Failure() as failure):
                return judgement if self._has_a_fraction() else Failed(cost, failure)
            case Failed(failure=failure) if failure.is_a_difference:
                if self.audit and test.reference_seconds is not None:
                    assert isinstance(judge, SoloJudge)
                    return audited(judgement, test.reference_seconds, self.audit, judge)
        return judgement

    def _may_change(self, judgement: Judgement) -> bool:
        """Other work may have slowed a run down, and a checker may yet accept another output."""
        match judgement:
            case Undecided(doubt="the checker has accepted nothing"):
                return True
            case Failed(failure=failure) if failure.culprit == "interactor":
                return True
            case Failed(failure=failure):
                return self.is_class and failure.verdict == "TLE"
        return False

    def _note(self, judgement: Judgement, test: Test, sitting: Sitting) -> None:
        _, seconds, memory_mib, _ = judgement.cost
        row = OnTest(test.name, None, seconds, memory_mib, counts=counts(test, self.problem))
        match judgement:
            case Failed(failure=failure) if not failure.is_the_sources:
                raise CannotRun(f"{test.input.place}: {HelperFailed(failure).why}")
            case Failed(failure=failure, share=share):
                row = row._replace(verdict=failure.verdict, share=share)
                shown = Shown(test, _without_test(failure))
                sitting.failure = _earlier(sitting.failure, shown, self._smallest_first)
                sitting.first_failure = _earlier(sitting.first_failure, shown, self.problem.tests)
                if failure.verdict == "TLE":
                    sitting.too_slow.add(test.input.place)
            case Undecided(failure=Failure() as difference):
                shown = Shown(test, _without_test(difference), what_to_add(judgement))
                sitting.doubted = _earlier(sitting.doubted, shown, self._smallest_first)
            case RuledOut(fault=Failure() as fault):
                row = row._replace(verdict="AC", share=1)
                where = fault.sentences()[0].partition("\n")[0]
                sitting.notes.append(tr(_AGREES_WHEN_WIDE, test=test.name, where=where))
            case Passed(unjudged_output=bytes(output)):
                row = row._replace(unjudged_output=None if self.is_class else output)
            case Passed(caveat=caveat):
                row = row._replace(verdict="AC", share=1)
                self.caveats.update(filter(None, [caveat]))
        sitting.rows[test] = row

    def _look_for_a_fraction(self) -> bool:
        answers = SeenAnswers()
        for test in self.problem.tests:
            answers.note(self._contents(test)[0].answer or b"")
        return answers.have_a_fraction

    def _result_of(self, sitting: Sitting) -> Callable[[], Result]:
        if not (shown := sitting.failure or sitting.doubted):
            doubt = _doubt_of(sitting)
            return partial(CannotTell, doubt) if doubt else NoFailure
        test, why = shown.test, shown.doubt
        failure = self._with_lines(shown.failure, test, sitting)
        if why:
            return lambda: CannotTell(why, self._with_test(failure, test))
        return lambda: SourceFailed(self._with_test(failure, test))

    def _with_lines(self, failure: Failure, test: Test, sitting: Sitting) -> Failure:
        contents, judge = self._contents(test)[0], self._judge(test, sitting)
        failure = traced_to_test(self._with_test(failure, test), test, contents, judge)
        # A build with the sanitizers for each student would take longer than all the rest.
        is_inspected = bool(sitting.failure) and not (self.is_class or self.problem.interactor)
        return _without_test(sitting.solution.with_lines(failure, is_inspected=is_inspected))

    def _with_test(self, failure: Failure, test: Test) -> Failure:
        input, answer = self._contents(test)[0]
        return replace(failure, input=input, expected=None if self.problem.interactor else answer)


def _earlier(old: Shown | None, new: Shown, order: Sequence[Test]) -> Shown:
    return min(old or new, new, key=lambda one: order.index(one.test))


def _is_too_slow(judgement: Judgement) -> bool:
    return isinstance(judgement, Failed) and judgement.failure.verdict == "TLE"


def _lightened(judgement: Judgement) -> Judgement:
    if isinstance(judgement, Failed):
        return replace(judgement, failure=_without_test(judgement.failure))
    return judgement


def _doubt_of(sitting: Sitting) -> str | None:
    if sitting.doubted:
        return sitting.doubted.doubt
    return None if sitting.verdict else tr("no input here has an answer, so nothing was compared")


def _without_test(failure: Failure) -> Failure:
    return replace(failure, input=b"", expected=None, actual=failure.actual[:_KEPT_OUTPUT_BYTES])
