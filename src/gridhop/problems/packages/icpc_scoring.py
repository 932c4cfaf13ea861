"""The groups of a scoring problem in the ICPC's later packages, which lie under data/secret."""

from collections.abc import Sequence

from gridhop.i18n import tr
from gridhop.problems.packages.package import Package
from gridhop.problems.packages.tables import Table, yaml_in
from gridhop.problems.scoring import USUAL_POINTS, Rule, Scoring, Subtask, places
from gridhop.problems.tests import Test

_SAMPLE, _SECRET = "data/sample", "data/secret"
_RULES: dict[str, Rule] = {"pass-fail": "all or nothing", "min": "least", "sum": "sum"}


def read(package: Package) -> None:
    groups = _tests_by_group(package)
    samples = groups.pop(_SAMPLE, [])
    whole = _settings(package, _SECRET)
    if groups.keys() - {_SECRET}:
        whole.has_no_effect("max_score")
        if _SECRET in groups:
            package.refuse(tr("tests outside its groups"))
        if (kind := whole.text("score_aggregation", "sum")) != "sum":
            package.refuse(f"score_aggregation: {kind}")
    subtasks = [_subtask(package, folder, tests) for folder, tests in groups.items()]
    needed = {name for subtask in subtasks for name in subtask.needs}
    if unknown := needed - {"sample", *(subtask.name for subtask in subtasks)}:
        package.refuse(f"require_pass: {min(unknown)}")
    if "sample" in needed:
        subtasks.insert(0, Subtask("sample", places(samples), 0, "all or nothing"))
    if subtasks:
        package.settings["scoring"] = Scoring(subtasks)
    for test in samples:  # A validator may score these too, though they carry no marks.
        _give_marks(package, test, None)


def _tests_by_group(package: Package) -> dict[str, list[Test]]:
    """A folder with a test_group.yaml is a group, and any folder inside it is a part of it."""
    tests = {test.input.place: test for test in package.settings["tests"]}
    groups: dict[str, list[Test]] = {}
    for name, file in sorted(package.files.items()):
        if file.place in tests and name.startswith((f"{_SAMPLE}/", f"{_SECRET}/")):
            parts = name.split("/")
            side, folder = "/".join(parts[:2]), "/".join(parts[:3])
            is_a_group = side == _SECRET and package.file(f"{folder}/test_group.yaml")
            groups.setdefault(folder if is_a_group else side, []).append(tests[file.place])
    return groups


def _subtask(package: Package, folder: str, tests: Sequence[Test]) -> Subtask:
    table, is_whole = _settings(package, folder), folder == _SECRET
    rule = _RULES[table.one_of("score_aggregation", _RULES, "sum" if is_whole else "pass-fail")]
    if table.text("max_score", "" if is_whole else "unbounded") == "unbounded":
        package.refuse(f"{folder} without max_score")
        points = 0.0
    else:
        points = table.number("max_score", USUAL_POINTS)
    if rule != "all or nothing":
        for test in tests:
            _give_marks(package, test, points / len(tests) if rule == "sum" else points)
    required = [*table.words("require_pass"), *_settings(package, _SECRET).words("require_pass")]
    needs = [name.removeprefix("secret/") for name in required]
    return Subtask(folder.removeprefix(f"{_SECRET}/"), places(tests), points, rule, needs=needs)


def _give_marks(package: Package, test: Test, points: float | None) -> None:
    package.own_settings[test] = {**package.own_settings.get(test, {}), "full_marks": points}


def _settings(package: Package, folder: str) -> Table:
    return package.table(f"{folder}/test_group.yaml", yaml_in)
