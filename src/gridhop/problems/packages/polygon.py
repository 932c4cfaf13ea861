"""Polygon's package: a problem.xml, with tests/ and files/."""

import re
from collections.abc import Iterator, Mapping, Sequence

from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quote
from gridhop.problems.files import Files, below
from gridhop.problems.packages.package import Package, testlib_in
from gridhop.problems.packages.tables import Table, xml_in
from gridhop.problems.problem import Reading
from gridhop.problems.scoring import Scoring, Subtask, equally, places
from gridhop.problems.tests import Test

SETTINGS = "problem.xml"
_MOST_TESTS = 100_000
_FOR_ITS_WRITERS = (
    *("revision", "short-name", "url", "names", "statements", "tutorials", "documents"),
    *("materials", "properties", "stresses", "tags"),
)
_NOT_GENERATED = N_(
    "the test {name} is not in the package; download the full package, which has every test"
)
_OTHER_TESTSET = N_("the testset {name} is not used, since only the one called tests gives marks")


def read(files: Files) -> Reading:
    package = Package(files, SETTINGS)
    top = package.table(SETTINGS, xml_in)
    top.has_no_effect(*_FOR_ITS_WRITERS)
    judging = top.table("judging")
    judging.has_no_effect("cpu-name", "cpu-speed")
    testset = _main_testset(package, judging)
    if judging.text("run-count", "1") != "1":
        package.refuse("run-count")
    if _has_a_grader(top.table("files")):
        package.refuse(tr("a grader"))
    seconds, mib = testset.number("time-limit") / 1000, testset.number("memory-limit") / 2**20
    package.settings |= package.limits(seconds, mib)
    _read_tests(package, testset, judging.is_true("treat-points-from-checker-as-percent"))
    _read_helpers(package, top.table("assets"))
    if (name := judging.text("input-file")) not in ("", "stdin"):
        package.settings["reads"] = [name]
    if (name := judging.text("output-file")) not in ("", "stdout"):
        package.settings["writes"] = [name]
    return package.reading()


def _main_testset(package: Package, judging: Table) -> Table:
    testsets = {testset.text("name"): testset for testset in judging.tables("testset")}
    if not (main := testsets.pop("tests", None)):
        raise package.error(N_("this has no testset called tests, as Polygon's packages have"))
    for name, other in testsets.items():
        other.has_no_effect("*")
        package.unused.append((package.origin.place, tr(_OTHER_TESTSET, name=quote(name))))
    return main


def _has_a_grader(files: Table) -> bool:
    files.has_no_effect("executables", "attachments")
    users = []
    for file in files.table("resources").tables("file"):
        file.has_no_effect("path", "type", "for-types", "stages")
        users += [asset.text("name") for asset in file.table("assets").tables("asset")]
    return "solution" in users


def _read_tests(package: Package, testset: Table, points_are_percent: bool) -> None:
    tests = package.list_tests(list(_pairs(package, testset)), below("tests", package.files))
    tables = testset.table("tests").tables("test")
    for about in tables:
        about.has_no_effect("method", "cmd", "description", "from-file", "sample", "verdict")
    abouts = dict(zip(tests, tables, strict=False))
    if points_are_percent:
        package.settings["full_marks"] = 100
    else:
        for test, about in abouts.items():
            if points := about.number("points"):
                package.give(test, {"full_marks": points})
    subtasks = list(_subtasks(testset, abouts))
    if any(subtask.points for subtask in subtasks):
        package.settings["scoring"] = Scoring(subtasks)
    elif marked := [test for test, about in abouts.items() if not about.is_true("sample")]:
        package.settings["scoring"] = equally(marked)


def _pairs(package: Package, testset: Table) -> Iterator[tuple[str, str | None]]:
    testset.has_no_effect("*-path-pattern")
    if not 0 <= (count := int(testset.number("test-count"))) <= _MOST_TESTS:
        raise testset.bad("test-count")
    for number in range(1, count + 1):
        input = _name(testset, "input-path-pattern", number)
        answer = _name(testset, "answer-path-pattern", number)
        if not package.file(input):
            raise package.error(_NOT_GENERATED, name=input)
        yield input, answer if package.file(answer) else None


def _subtasks(testset: Table, abouts: Mapping[Test, Table]) -> Iterator[Subtask]:
    groups = {group.text("name"): group for group in testset.table("groups").tables("group")}
    for name in dict.fromkeys([*(about.text("group") for about in abouts.values()), *groups]):
        tests = [test for test, about in abouts.items() if about.text("group") == name]
        each = [abouts[test].number("points") for test in tests]
        group = groups.get(name) or Table(None, testset.place)
        group.has_no_effect("feedback-policy", "points")
        needs = [one.text("group") for one in group.table("dependencies").tables("dependency")]
        policy = group.one_of("points-policy", ["each-test", "complete-group"], "each-test")
        subtask = Subtask(name, places(tests), sum(each), "sum", each, needs)
        if policy == "complete-group":
            subtask = subtask._replace(
                points=group.number("points", sum(each)), rule="all or nothing"
            )
        if tests:
            yield subtask


def _name(testset: Table, key: str, number: int) -> str:
    if not (found := re.fullmatch(r"([^%]*)%(0\d)?d([^%]*)", testset.text(key))):
        raise testset.bad(key)
    return f"{found[1]}{number:{found[2] or ''}d}{found[3]}"


def _read_helpers(package: Package, assets: Table) -> None:
    assets.has_no_effect("validator", "validators", "programs", "solutions")
    if "interactor" in assets:
        package.use_helper("interactor", _source_of(assets.table("interactor")), "testlib")
    elif not all(test.answer for test in package.settings["tests"]):
        _read_main_solution(package, assets.table("solutions").tables("solution"))
    if "checker" not in assets:
        return
    checker = assets.table("checker")
    checker.one_of("type", ["testlib"], "testlib")
    name, source = checker.text("name"), _source_of(checker)
    if name.startswith("std::") and not (package.file(source) and testlib_in(package.files)):
        package.use_built_in(name.removeprefix("std::").removesuffix(".cpp"))
    else:
        package.use_helper("checker", source, "testlib")


def _read_main_solution(package: Package, solutions: Sequence[Table]) -> None:
    for solution in solutions:
        solution.has_no_effect("*")
        if solution.text("tag") == "main" and package.file(source := _source_of(solution)):
            package.settings["main_solution"] = package.helper(source, "testlib")


def _source_of(program: Table) -> str:
    program.has_no_effect("binary", "copy", "testset")
    program.table("source").has_no_effect("type")
    return program.table("source").text("path")
