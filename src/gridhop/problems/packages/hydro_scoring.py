"""Hydro's subtasks, which its settings list, or which the names of its tests imply."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gridhop.problems.packages.tables import Table
from gridhop.problems.scoring import USUAL_POINTS, Rule, Scoring, Subtask, places
from gridhop.problems.tests import Test

_RULES: dict[str, Rule] = {"min": "least", "max": "most", "sum": "sum"}
_IN_A_SUBTASK = re.compile(r".*?(\d+)[-_]\d+|(\d+)[-_]\D*")


class CaseGroup(NamedTuple):
    name: str
    settings: Table
    rule: Rule
    cases: list[tuple[Test, Table]]


def as_listed(tests: Sequence[Test], config: Table) -> list[CaseGroup]:
    """The tests are in the order of the cases."""
    if cases := config.tables("cases"):
        return [
            CaseGroup("1", Table(None, config.place), "sum", list(zip(tests, cases, strict=True)))
        ]
    waiting, groups = iter(tests), []
    for number, subtask in enumerate(config.tables("subtasks"), 1):
        paired = [(next(waiting), case) for case in subtask.tables("cases")]
        groups.append(CaseGroup(subtask.text("id", str(number)), subtask, _rule(subtask), paired))
    return groups


def by_names(tests: Sequence[Test], config: Table) -> list[CaseGroup]:
    """A test such as 2-1.in is in subtask 2. Hydro itself would find none in a subfolder."""
    if any("/" in test.name for test in tests):
        return []
    blank = Table(None, config.place)
    groups = {
        subtask.text("id"): CaseGroup(subtask.text("id"), subtask, _rule(subtask), [])
        for subtask in config.tables("subtasks")
        if "id" in subtask
    }
    for test in tests:
        found = _IN_A_SUBTASK.fullmatch(test.name)
        name = str(int(found[1] or found[2])) if found else "1"
        new = CaseGroup(name, blank, "least" if found else "sum", [])
        groups.setdefault(name, new).cases.append((test, blank))
    return list(groups.values())


def scoring_of(groups: Sequence[CaseGroup]) -> Scoring:
    all_points = _shared(USUAL_POINTS, [group.settings for group in groups])
    subtasks = []
    for group, points in zip(groups, all_points, strict=True):
        tests = places([test for test, _ in group.cases])
        test_points = _shared(points, [case for _, case in group.cases])
        needs = group.settings.words("if")
        subtasks.append(Subtask(group.name, tests, points, group.rule, test_points, needs))
    return Scoring(subtasks, rounds_down=True)


def _rule(subtask: Table) -> Rule:
    if (kind := subtask.text("type", "min")) not in _RULES:
        raise subtask.bad("type")
    return _RULES[kind]


def _shared(total: float, parts: Sequence[Table]) -> list[float]:
    """Those with no score share what is left in whole points, and the last ones get the most."""
    scores = [part.number("score") for part in parts]
    unscored = [at for at, score in enumerate(scores) if not score]
    each, left_over = divmod(max(total - sum(scores), 0), len(unscored) or 1)
    for from_the_end, at in enumerate(reversed(unscored)):
        scores[at] = each + (from_the_end < left_over)
    return scores
