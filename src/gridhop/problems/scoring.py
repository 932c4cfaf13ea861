"""How a problem's marks are shared among its tests."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from math import floor
from typing import Literal, NamedTuple

from gridhop.i18n import tr
from gridhop.problems.tests import Test

USUAL_POINTS = 100
_EXTRA_TEST_PENALTY = 3
_SAMPLE = re.compile(r"(?i)(?:^|/)(?:samples?|examples?|样例)(?![a-z])")
_SUBTASK_FOLDER = re.compile(r"(?i)(?:^|/)((?:subtask|sub|group|子任务)[ _#-]?\d+)/")

Rule = Literal["sum", "least", "most", "all or nothing"]
Shares = Mapping[str, float]  # Each test, by the place of its input, has earned from 0 to 1.


class Subtask(NamedTuple):
    name: str
    tests: Sequence[str]  # These are the places of their inputs.
    points: float
    rule: Rule = "least"
    test_points: Sequence[float] = ()  # Without these, the tests count equally.
    needs: Sequence[str] = ()  # It earns nothing unless these subtasks are passed,
    capped_by: Sequence[str] = ()  # and no greater a share than these do.


class Scoring(NamedTuple):
    subtasks: Sequence[Subtask]
    rounds_down: bool = False  # A part of a test's marks is a whole number.
    # UOJ gives 100 for passing every subtask, and then takes some away if an extra test fails.
    extra_tests: Sequence[str] | None = None
    # A judge's own grader gives the score of each subtask by its name, and of the whole by none.
    grader: Callable[[Shares], Mapping[str | None, float]] | None = None

    @property
    def tests(self) -> set[str]:
        return {test for subtask in self.subtasks for test in subtask.tests}

    @property
    def has_groups(self) -> bool:
        """Do the subtasks say more than the tests themselves do?"""
        return len(self.subtasks) > 1 and any(len(one.tests) > 1 for one in self.subtasks)


class Earned(NamedTuple):
    name: str
    score: float
    points: float


def places(tests: Sequence[Test]) -> list[str]:
    return [test.input.place for test in tests]


def is_a_group(folder: str) -> bool:
    """Is this the name of a part of one problem's tests?"""
    return bool(_SAMPLE.match(folder) or _SUBTASK_FOLDER.match(f"{folder}/"))


def equally(tests: Sequence[Test]) -> Scoring:
    return Scoring([Subtask("", places(tests), USUAL_POINTS, "sum")])


def usual_scoring(tests: Sequence[Test]) -> Scoring:
    """Samples carry no marks, and folders such as subtask1 are all-or-nothing and count equally."""
    marked = [test for test in tests if not _SAMPLE.search(test.name)] or tests
    groups: dict[str, list[Test]] = {}
    for test in marked:
        folder = _SUBTASK_FOLDER.search(test.name)
        groups.setdefault(folder[1] if folder else "", []).append(test)
    if not any(groups):
        return equally(marked)
    points = USUAL_POINTS / len(groups)
    subtasks = [
        Subtask(name or tr("other tests"), places(group), points, "all or nothing")
        for name, group in groups.items()
    ]
    return Scoring(subtasks)


def is_moot(test: str, failed: Collection[str], scoring: Scoring) -> bool:
    """Have these failures lost every subtask that the test is in?"""
    own = [subtask for subtask in scoring.subtasks if test in subtask.tests]
    return bool(own) and all(_is_lost(subtask, failed) for subtask in own)


def _is_lost(subtask: Subtask, failed: Collection[str]) -> bool:
    needs_all = subtask.rule in ("least", "all or nothing")
    return needs_all and any(test in failed for test in subtask.tests)


def earned(scoring: Scoring, shares: Shares) -> list[Earned]:
    if scoring.grader:
        scores = scoring.grader(shares)
        return [Earned(one.name, scores.get(one.name, 0), one.points) for one in scoring.subtasks]
    by_name = {subtask.name: subtask for subtask in scoring.subtasks}

    def least_share(name: str, seen: set[str]) -> float:
        """Count the subtasks that it depends on too."""
        if name in seen or name not in by_name:
            return 1
        seen.add(name)
        subtask = by_name[name]
        others = (least_share(other, seen) for other in [*subtask.needs, *subtask.capped_by])
        return min([1, *(shares[test] for test in subtask.tests), *others])

    def score_of(subtask: Subtask) -> float:
        if any(least_share(name, set()) < 1 for name in subtask.needs):
            return 0
        cap = min((least_share(name, set()) for name in subtask.capped_by), default=1)
        capped = [min(shares[test], cap) for test in subtask.tests]
        return _score(subtask, capped, scoring.rounds_down)

    return [Earned(one.name, score_of(one), one.points) for one in scoring.subtasks]


def total_score(scoring: Scoring, shares: Shares) -> float:
    if scoring.grader:
        return rounded(scoring.grader(shares)[None])
    if scoring.extra_tests is not None and all(shares[test] == 1 for test in scoring.tests):
        fails_extra = any(shares.get(test, 1) < 1 for test in scoring.extra_tests)
        return USUAL_POINTS - (_EXTRA_TEST_PENALTY if fails_extra else 0)
    return rounded(sum(subtask.score for subtask in earned(scoring, shares)))


def rounded(score: float) -> float:
    score = round(score, 2)
    return int(score) if score == int(score) else score


def _score(subtask: Subtask, shares: Sequence[float], rounds_down: bool) -> float:
    def part_of(points: float, share: float) -> float:
        if rounds_down and share < 1:
            return floor(points * share + 1e-9)  # A share such as 0.29 is stored a little too low.
        return points * share

    if not shares:
        return 0
    if subtask.rule == "all or nothing":
        return subtask.points if min(shares) == 1 else 0
    usual = subtask.points / len(shares) if subtask.rule == "sum" else subtask.points
    parts = list(map(part_of, subtask.test_points or [usual] * len(shares), shares))
    if subtask.rule == "least":
        return min(subtask.points, *parts)
    return max(parts) if subtask.rule == "most" else sum(parts)
