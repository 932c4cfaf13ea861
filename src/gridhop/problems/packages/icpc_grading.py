"""The ICPC's legacy packages grade a tree of folders, each by its testdata.yaml."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from gridhop.problems.files import below
from gridhop.problems.packages.package import Package
from gridhop.problems.packages.tables import Table, yaml_in
from gridhop.problems.scoring import Scoring, Shares, Subtask, places

_SCORES: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": sum,
    "avg": fmean,
    "min": min,
    "max": max,
}
_LENIENT = "always_accept", "accept_if_any_accepted"
_FLAGS = {*_SCORES, *_LENIENT, "worst_error", "no_errors", "first_error", "ignore_sample"}
_ON_REJECT = {"first_error": "break", "grade": "continue"}  # Older packages say it so.


class Grading(NamedTuple):
    breaks: bool = True  # It stops at the first test or group that is not accepted.
    flags: Sequence[str] = ()
    accept_score: float = 1
    reject_score: float = 0

    @property
    def scoring_mode(self) -> str:
        return ["sum", *(flag for flag in self.flags if flag in _SCORES)][-1]


class Group(NamedTuple):
    name: str
    grading: Grading
    items: Sequence["Group | str"]  # A test is the place of its input.


class Grade(NamedTuple):
    is_accepted: bool
    score: float


def read(package: Package, config: Table, *, is_scored: bool) -> None:
    overall = config.table("grading" if "grading" in config else "scoring")
    overall.has_no_effect("objective", "show_test_data_groups", "range")
    tests = set(places(package.settings["tests"]))
    inputs = {name: file.place for name, file in package.files.items() if file.place in tests}
    root = _group(package, "data", below("data", inputs), Grading(), overall)
    if not is_scored:
        for flag in {flag for group in _groups_in(root) for flag in group.grading.flags}:
            if flag in _LENIENT:
                package.refuse(f"grader_flags: {flag}")
    elif subtasks := list(_subtasks(root)):
        package.settings["scoring"] = Scoring(subtasks, grader=partial(_scores, root))


def _group(
    package: Package, folder: str, inputs: Mapping[str, str], above: Grading, overall: Table
) -> Group:
    grading = _grading(package, package.table(f"{folder}/testdata.yaml", yaml_in), above, overall)
    # The judge goes by the names of the folders and of the answers.
    items: dict[str, Group | str] = {}
    for name, place in inputs.items():
        first, is_deeper, _ = name.partition("/")
        if not is_deeper:
            items[name.removesuffix(".in") + ".ans"] = place
        elif first not in items:
            items[first] = _group(
                package, f"{folder}/{first}", below(first, inputs), grading, overall
            )
    return Group(folder, grading, [items[name] for name in sorted(items)])


def _grading(package: Package, own: Table, above: Grading, overall: Table) -> Grading:
    own.has_no_effect("range")
    if own.text("grading", "default") != "default":
        package.refuse("grading: custom")
    flags = own.words("grader_flags") if "grader_flags" in own else above.flags
    if not _FLAGS.issuperset(flags):
        raise own.bad("grader_flags")
    on_reject = own.one_of(
        "on_reject", ["break", "continue"], "break" if above.breaks else "continue"
    )
    return Grading(
        _ON_REJECT.get(overall.text("on_reject"), on_reject) == "break",
        flags,
        overall.number("accept_score", own.number("accept_score", above.accept_score)),
        overall.number("reject_score", own.number("reject_score", above.reject_score)),
    )


def _groups_in(group: Group) -> Iterator[Group]:
    yield group
    for item in group.items:
        if isinstance(item, Group):
            yield from _groups_in(item)


def _subtasks(root: Group) -> Iterator[Subtask]:
    """Yield each secret group that has tests of its own."""
    most = _scores(root, {test: 1 for group in _groups_in(root) for test in _tests_of(group)})
    for group in _groups_in(root):
        if not (tests := _tests_of(group)) or group.name.startswith("data/sample"):
            continue
        grading = group.grading
        one_failure_decides = (
            grading.scoring_mode == "min"
            and grading.reject_score <= grading.accept_score
            and "accept_if_any_accepted" not in grading.flags
        )
        name = _shown(group)
        yield Subtask(name, tests, most[name], "least" if one_failure_decides else "sum")


def _tests_of(group: Group) -> list[str]:
    return [item for item in group.items if isinstance(item, str)]


def _shown(group: Group) -> str:
    return group.name.removeprefix("data/").removeprefix("secret/")


def _scores(root: Group, shares: Shares) -> dict[str | None, float]:
    scores: dict[str | None, float] = {}

    def grade_of(item: Group | str, grading: Grading) -> Grade | None:
        """What was not run is left out."""
        if isinstance(item, Group):
            return group_grade(item)
        if item not in shares:
            return None
        is_accepted = shares[item] == 1
        return Grade(is_accepted, grading.accept_score if is_accepted else grading.reject_score)

    def group_grade(group: Group) -> Grade | None:
        grades = []
        for grade in filter(None, (grade_of(item, group.grading) for item in group.items)):
            grades.append(grade)
            if group.grading.breaks and not grade.is_accepted:
                break
        if not grades:
            return None
        if group is root and "ignore_sample" in group.grading.flags:
            grades = grades[-1:]
        grade = _together(grades, group.grading)
        scores[_shown(group)] = grade.score
        return grade

    whole = group_grade(root)
    return {**scores, None: whole.score if whole else 0}


def _together(grades: Sequence[Grade], grading: Grading) -> Grade:
    verdicts = [grade.is_accepted for grade in grades]
    if "always_accept" in grading.flags:
        is_accepted = True
    elif "accept_if_any_accepted" in grading.flags:
        is_accepted = any(verdicts)
    else:
        is_accepted = all(verdicts)
    return Grade(is_accepted, _SCORES[grading.scoring_mode]([grade.score for grade in grades]))
