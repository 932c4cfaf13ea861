"""The groups of a scoring problem in the ICPC's package, each a folder under data/secret."""

import posixpath
from collections.abc import Iterator, Sequence

from gridhop.problems.files import below
from gridhop.problems.packages.package import Package
from gridhop.problems.packages.tables import Table, yaml_in
from gridhop.problems.scoring import USUAL_POINTS, Rule, Scoring, Subtask

_SECRET = "data/secret"
_LEGACY_RULES: dict[str, Rule] = {"min": "least", "max": "most", "avg": "sum", "sum": "sum"}
_RULES: dict[str, Rule] = {"pass-fail": "all or nothing", "min": "least", "sum": "sum"}


def read(package: Package, is_legacy: bool) -> None:
    inputs = {test.input.place for test in package.settings["tests"]}
    folders: dict[str, list[str]] = {}
    # The judge runs the tests in the order of their names.
    for name, file in sorted(below(_SECRET, package.files).items()):
        if file.place in inputs:
            folders.setdefault(posixpath.dirname(f"{_SECRET}/{name}"), []).append(file.place)
    subtasks: list[Subtask] = []
    for folder, tests in folders.items():
        if is_legacy:
            subtasks.append(_legacy_group(package, folder, tests, subtasks))
        else:
            subtasks.append(_group(package, folder, tests))
    if subtasks:
        package.settings["scoring"] = Scoring(subtasks)


def _group(package: Package, folder: str, tests: Sequence[str]) -> Subtask:
    table, is_whole = _table(package, f"{folder}/test_group.yaml"), folder == _SECRET
    kind = table.text("score_aggregation", "sum" if is_whole else "pass-fail")
    if kind not in _RULES:
        raise table.bad("score_aggregation")
    if not is_whole and "max_score" not in table:
        package.refuse(f"{folder} without max_score")
    above = _table(package, f"{_SECRET}/test_group.yaml").text("score_aggregation", "sum")
    if not is_whole and above != "sum":
        package.refuse(f"score_aggregation: {above}")
    needs = [_name(f"data/{other}") for other in table.words("require_pass")]
    points = table.number("max_score", USUAL_POINTS)
    return Subtask(_name(folder), tests, points, _RULES[kind], needs=needs)


def _legacy_group(
    package: Package, folder: str, tests: Sequence[str], earlier: Sequence[Subtask]
) -> Subtask:
    own = _inherited(package, folder)
    above = [_inherited(package, other) for other in _folders_down_to(folder)][1:-1]
    if any(table.text("grading", "default") != "default" for table in [own, *above]):
        package.refuse("grading: custom")
    if own.number("reject_score"):
        package.refuse("reject_score")
    for kind in {_aggregation(table) for table in above} - {"sum"}:
        package.refuse(f"grader_flags: {kind}")
    kind, each = _aggregation(own), own.number("accept_score", 1)
    rule = "sum until a failure" if kind == "sum" and _breaks(own) else _LEGACY_RULES[kind]
    if kind in ("avg", "max") and _breaks(own):
        package.refuse(f"grader_flags: {kind}, on_reject: break")
    needs = [subtask.name for subtask in earlier[-1:] if above and _breaks(above[0])]
    points = each * len(tests) if kind == "sum" else each
    return Subtask(_name(folder), tests, points, rule, needs=needs)


def _aggregation(table: Table) -> str:
    return ["sum", *(flag for flag in table.words("grader_flags") if flag in _LEGACY_RULES)][-1]


def _breaks(table: Table) -> bool:
    return table.text("on_reject", "break") == "break"


def _inherited(package: Package, folder: str) -> Table:
    values: dict[str, str] = {}
    for one in _folders_down_to(folder):
        table = _table(package, f"{one}/testdata.yaml")
        values |= {key: " ".join(table.words(key)) for key in table if not table.holds_a_table(key)}
    return Table(values, package.origin.place)


def _folders_down_to(folder: str) -> Iterator[str]:
    parts = folder.split("/")
    return ("/".join(parts[: count + 1]) for count in range(len(parts)))


def _table(package: Package, name: str) -> Table:
    file = package.file(name)
    return yaml_in(file) if file else Table(None, package.origin.place)


def _name(folder: str) -> str:
    return folder.removeprefix(f"{_SECRET}/")
