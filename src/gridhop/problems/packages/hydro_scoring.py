"""Hydro's subtasks, which its settings list, or which the names of its tests imply."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from gridhop.problems.packages.tables import Table
from gridhop.problems.pairing import natural_order
from gridhop.problems.scoring import USUAL_POINTS, Rule, Scoring, Subtask, places
from gridhop.problems.tests import Test

_RULES: dict[str, Rule] = {"min": "least", "max": "most", "sum": "sum"}
# Hydro tries these in turn. A name with a subtask's number makes that subtask all-or-nothing.
_NAMES = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        r"[\w.-]*?(?:(?P<subtask>\d*)[-_])?(?P<case>\d+)\.(?:in|IN|txt|TXT|in\.txt|IN\.TXT)",
        r"\D*\.(?:in|IN)(?P<case>\d+)",
        r"\D*(?P<subtask>\d+)[-_](?P<case>\d+)\.(?:in|IN)",
        r"(?P<case>\d+)[-_].*\.(?:in|IN)",
    )
]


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
    return _in_order(groups)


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
    numbers = {}
    for test in sorted(tests, key=lambda test: test.input.place):
        matches = (pattern.fullmatch(Path(test.input.place).name) for pattern in _NAMES)
        if found := next(filter(None, matches), None):
            number = found.groupdict().get("subtask")
            name = str(int(number or 1))
            new = CaseGroup(name, blank, "least" if number else "sum", [])
            groups.setdefault(name, new).cases.append((test, blank))
            numbers[test] = int(found["case"])
    for group in groups.values():
        group.cases.sort(key=lambda case: numbers[case[0]])
    return _in_order(groups.values()) if numbers else []


def scoring_of(groups: Sequence[CaseGroup]) -> Scoring:
    all_points = _shared(USUAL_POINTS, [group.settings for group in groups])
    return Scoring(list(map(_subtask, groups, all_points)), rounds_down=True)


def _subtask(group: CaseGroup, points: float) -> Subtask:
    cases = [case for _, case in group.cases]
    if group.rule == "sum":
        each = _shared(points, cases)
    else:
        each = [case.number("score") or points for case in cases]
    tests = places([test for test, _ in group.cases])
    return Subtask(group.name, tests, points, group.rule, each, group.settings.words("if"))


def _in_order(groups: Iterable[CaseGroup]) -> list[CaseGroup]:
    return sorted(groups, key=lambda group: natural_order(group.name))


def _rule(subtask: Table) -> Rule:
    return _RULES[subtask.one_of("type", _RULES, "min")]


def _shared(total: float, parts: Sequence[Table]) -> list[float]:
    """Those with no score share what is left in whole points, and the last ones get the most."""
    scores = [part.number("score") for part in parts]
    unscored = [at for at, score in enumerate(scores) if not score]
    each, left_over = divmod(max(total - sum(scores), 0), len(unscored) or 1)
    for from_the_end, at in enumerate(reversed(unscored)):
        scores[at] = each + (from_the_end < left_over)
    return scores
