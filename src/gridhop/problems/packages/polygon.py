"""Polygon's package: a problem.xml, with tests/ and files/."""

import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from gridhop.i18n import N_, tr
from gridhop.problems.files import Files, below
from gridhop.problems.packages.package import Package
from gridhop.problems.packages.tables import Table, xml_in
from gridhop.problems.problem import Reading
from gridhop.problems.scoring import Scoring, Subtask, equally, places
from gridhop.problems.tests import Test

SETTINGS = "problem.xml"
_MOST_TESTS = 100_000
_NOT_GENERATED = N_(
    "the test {name} is not in the package; download the full package, which has every test"
)


def read(files: Files) -> Reading:
    package, top = Package(files, SETTINGS), xml_in(files[SETTINGS])
    judging, testset = top.find("judging"), top.find("judging/testset[@name='tests']")
    if judging is None or testset is None:
        raise package.error(N_("this has no testset called tests, as Polygon's packages have"))
    if judging.get("run-count", "1") != "1":
        package.refuse("run-count")
    if top.find("files/resources/file/assets/asset[@name='solution']") is not None:
        package.refuse(tr("a grader"))
    values = Table({part.tag: (part.text or "").strip() for part in testset}, package.origin.place)
    seconds, mib = values.number("time-limit") / 1000, values.number("memory-limit") / 2**20
    package.settings |= package.limits(seconds, mib)
    _read_tests(package, testset, values)
    _read_helpers(package, top)
    if (name := judging.get("input-file", "")) not in ("", "stdin"):
        package.settings["reads"] = [name]
    if (name := judging.get("output-file", "")) not in ("", "stdout"):
        package.settings["writes"] = [name]
    return package.reading()


def _read_tests(package: Package, testset: Element, values: Table) -> None:
    if not 0 <= (count := int(values.number("test-count"))) <= _MOST_TESTS:
        raise values.bad("test-count")
    pairs: list[tuple[str, str | None]] = []
    for number in range(1, count + 1):
        input, answer = (
            _name(values, f"{side}-path-pattern", number) for side in ("input", "answer")
        )
        if not package.file(input):
            raise package.error(_NOT_GENERATED, name=input)
        pairs.append((input, answer if package.file(answer) else None))
    tests = package.list_tests(pairs, below("tests", package.files))
    tables = [Table(one.attrib, package.origin.place) for one in testset.findall("tests/test")]
    abouts = dict(zip(tests, tables, strict=False))
    for test, about in abouts.items():
        if points := about.number("points"):
            package.own_settings[test] = {"full_marks": points}
    subtasks = list(_subtasks(package, testset, abouts))
    if any(subtask.points for subtask in subtasks):
        package.settings["scoring"] = Scoring(subtasks)
    elif marked := [test for test, about in abouts.items() if not about.is_true("sample")]:
        package.settings["scoring"] = equally(marked)


def _subtasks(
    package: Package, testset: Element, abouts: Mapping[Test, Table]
) -> Iterator[Subtask]:
    groups = {group.get("name"): group for group in testset.findall("groups/group")}
    for name in dict.fromkeys(about.text("group") for about in abouts.values()):
        tests = [test for test, about in abouts.items() if about.text("group") == name]
        each = [abouts[test].number("points") for test in tests]
        group = groups.get(name, Element("group"))
        needs = [one.get("group", "") for one in group.findall("dependencies/dependency")]
        subtask = Subtask(name, places(tests), sum(each), "sum", each, needs)
        if group.get("points-policy") == "complete-group":
            points = Table(group.attrib, package.origin.place).number("points", sum(each))
            subtask = subtask._replace(points=points, rule="all or nothing")
        yield subtask


def _name(values: Table, key: str, number: int) -> str:
    if not (found := re.fullmatch(r"([^%]*)%(0\d)?d([^%]*)", values.text(key))):
        raise values.bad(key)
    return f"{found[1]}{number:{found[2] or ''}d}{found[3]}"


def _read_helpers(package: Package, top: Element) -> None:
    if (interactor := top.find("assets/interactor")) is not None:
        package.use_helper("interactor", _source_of(interactor), "testlib")
    if (checker := top.find("assets/checker")) is None:
        return
    name, source = checker.get("name", ""), _source_of(checker)
    if name.startswith("std::") and not (package.file(source) and package.testlib()):
        package.use_built_in(name.removeprefix("std::").removesuffix(".cpp"))
    else:
        package.use_helper("checker", source, "testlib")


def _source_of(program: Element) -> str:
    source = program.find("source")
    return "" if source is None else source.get("path", "")
