"""Find a problem's tests and its package, at a path or in the usual places."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from gridhop.i18n import N_, tr
from gridhop.problems import stated_rules
from gridhop.problems.files import (
    ARCHIVES,
    Files,
    ProblemError,
    below,
    file_at,
    files_in_folder,
    files_in_zip,
    shown_path,
    with_zips_opened,
)
from gridhop.problems.packages import cph, hydro, icpc, lemon, polygon, uoj
from gridhop.problems.packages.package import testlib_in
from gridhop.problems.pairing import UNREAD_ARCHIVE, answer_beside, names_a_side, paired
from gridhop.problems.problem import Reading, Settings, Unmet
from gridhop.problems.tests import Test

USUAL_FOLDERS = "test", "tests", "data"

# Each kind of package is known by its file of settings.
_READERS: dict[str, Callable[[Files], Reading]] = {
    hydro.SETTINGS: hydro.read,
    polygon.SETTINGS: polygon.read,
    uoj.SETTINGS: uoj.read,
    icpc.SETTINGS: icpc.read,
    icpc.DOMJUDGES: icpc.read,
}
# The tests of these kinds lie in a subfolder, which the user may name in place of the package.
_TEST_FOLDERS = {icpc.SETTINGS: "data", icpc.DOMJUDGES: "data", polygon.SETTINGS: "tests"}
_UNREAD_SETTINGS = re.compile(
    r"(?i)config\.(?:yml|ini)|(?-i:Config\.yaml)|task\.yaml|data\.yml|init\.yml"
)
_STATEMENT = re.compile(r"(?i)(?:[^/]+/)?(?:problem|statement|题面|题目)(?:[._-](?:en|zh))?\.md")
_HELPER = re.compile(r"(?i)(?:chk|check|checker|spj|interactor)\.(?:cpp|cc|c|py)")
_ARCHIVE_OF_TESTS = re.compile(r"(?i)data|test|case|数据|测试")

_NOT_READ = N_(
    "this holds a judge's settings, of a kind that gridhop does not read; to go on without it, "
    "move it away from the tests, and give its limits and checker as options"
)
_UNNAMED_HELPER = N_(
    "this may be the problem's checker or interactor; name it with --checker or --interactor, "
    "or add --compare lines to go on without it"
)
_UNUSED_HELPER = N_("this is not used; if it is the problem's checker, name it with --checker")
_WHOLE_CONTEST = N_("this is a whole contest, and no source is named after one of its problems")
_SEVERAL = N_("this holds several problems, such as {first} and {second}; name one of them")
_OTHER_PLACE = N_("the tests here are not used; to use them, name this with --input")


def reading_at(path: Path) -> list[Reading]:
    """The path is a folder, a zip, a statement, a file of settings or one input."""
    if path.name in _READERS and path.is_file():
        return reading_at(path.parent)
    if path.is_dir():
        return _in_folder(path)
    file = file_at(path)
    if path.suffix.lower() == ".zip":
        return readings_in(files_in_zip(file), file.place)
    if path.name.lower().endswith(ARCHIVES):
        raise ProblemError(tr(UNREAD_ARCHIVE), file.place)
    if path.suffix == ".prob":
        return [cph.read(file)]
    if stated_rules.is_statement(file):
        return [stated_rules.read(file)]
    return _with_package_above(path, _one_input(path))


def usual_reading(source: Path | None) -> list[Reading]:
    """Look in the usual places. Any after the first that holds tests is named as not used."""
    here = Path()
    if any(_is_package(name, _near(here)) for name in _READERS):
        return readings_in(files_in_folder(here) if _has_test_folder(here) else _loose(here), ".")
    kept = cph.files_for(source) if source else []
    if len(kept) > 1:
        message = N_("cph keeps several files of tests for this source; name one with --input")
        raise ProblemError(tr(message), shown_path(kept[0].parent))
    places = [*(Path(name) for name in USUAL_FOLDERS if os.path.isdir(name)), *kept]
    for at, place in enumerate(places):
        if has_tests(readings := reading_at(place)):
            others = [(shown_path(other), tr(_OTHER_PLACE)) for other in places[at + 1 :]]
            return [*readings, Reading(".", {}, unused=[*others, *_loose_inputs(here)])]
    return [*readings_in(_loose(here), "."), Reading(".", {}, unused=_other_archives(here))]


def has_tests(readings: Sequence[Reading]) -> bool:
    return any(reading.settings.get("tests") for reading in readings)


def _in_folder(folder: Path) -> list[Reading]:
    files = files_in_folder(folder)
    if next(_packages_in(files), None) or not _package_above(folder):
        return readings_in(files, shown_path(folder))
    return _with_package_above(folder, _tests_in(files, shown_path(folder))[0])


def readings_in(files: Files, place: str) -> list[Reading]:
    """A statement among the files comes first, since all else beats it."""
    names = sorted(filter(_STATEMENT.fullmatch, files), key=len)
    statements = [stated_rules.read(files[name]) for name in names[:1]]
    readings = _tests_in(files, place)
    if has_tests(statements) and not has_tests(readings):  # Then its samples are the tests.
        samples = Reading(statements[0].origin, {"tests": statements[0].settings["tests"]})
        return [*statements, *readings, samples]
    return [*statements, *readings]


def _tests_in(files: Files, place: str) -> list[Reading]:
    if not next(_packages_in(files), None):
        files = with_zips_opened(files)
    packages = list(_packages_in(files))
    if not packages:
        _refuse_unread_settings(files)
        tests, unused = paired(files)
        found = _tests_and_testlib(tests, files)
        helpers = [
            file.place
            for name, file in files.items()
            if _HELPER.fullmatch(PurePosixPath(name).name)
        ]
        if place == ".":  # In a working folder, such a name is more often a loop of the user's own.
            return [
                Reading(
                    place,
                    found,
                    unused=[*unused, *((name, tr(_UNUSED_HELPER)) for name in helpers)],
                )
            ]
        unmet = [
            Unmet(name, tr(_UNNAMED_HELPER), ["checker", "interactor", "compare", "tolerance"])
            for name in helpers
            if tests
        ]
        return [Reading(place, found, unmet=unmet, unused=unused)]
    (top, name), *others = packages
    if apart := [other for other, _ in others if top and not f"{other}/".startswith(f"{top}/")]:
        raise ProblemError(tr(_SEVERAL, first=top, second=apart[0]), place)
    reading = _READERS[name](below(top, files))
    outside = {name: file for name, file in files.items() if top and not name.startswith(f"{top}/")}
    # The tests are said to come from where the user pointed, and the rest from the settings.
    found = _tests_and_testlib(reading.settings.get("tests", ()), files)
    return [reading, Reading(place, found, unused=_left_outside(outside))]


def _tests_and_testlib(tests: Sequence[Test], files: Files) -> Settings:
    testlib = testlib_in(files)
    return {"tests": tests, "testlib": testlib} if testlib else {"tests": tests}


def _left_outside(files: Files) -> list[tuple[str, str]]:
    message = tr("this is not used, since it lies outside the package")
    archives = {name for name in files if name.lower().endswith(ARCHIVES)}
    tests = paired({name: file for name, file in files.items() if name not in archives}).tests
    places = [
        *(test.input.place for test in tests),
        *(files[name].place for name in sorted(archives)),
    ]
    return [(place, message) for place in places]


def _packages_in(files: Files) -> Iterator[tuple[str, str]]:
    """Yield the folder and the file of settings of each package, those nearest the top first."""
    paths = [PurePosixPath(name) for name in files if PurePosixPath(name).name in _READERS]
    for path in sorted(paths, key=lambda path: (len(path.parts), list(_READERS).index(path.name))):
        folder = "/".join(path.parts[:-1])
        if _is_package(path.name, below(folder, files)):
            yield folder, path.name


def _is_package(settings: str, files: Files) -> bool:
    if settings not in files:
        return False
    if settings == hydro.SETTINGS:
        return hydro.is_hydros(files)
    # Hydro's export has a problem.yaml too, with its tests in testdata/.
    return settings != icpc.SETTINGS or not below("testdata", files)


def _refuse_unread_settings(files: Files) -> None:
    for name, file in files.items():
        if _UNREAD_SETTINGS.fullmatch(PurePosixPath(name).name):
            raise ProblemError(tr(_NOT_READ), file.place)
        if name.endswith(lemon.SUFFIX):
            raise ProblemError(tr(_WHOLE_CONTEST), file.place)


def _package_above(path: Path) -> Path | None:
    """Return the folder of a package that this file or folder is among the tests of."""
    child = path
    for _ in range(len(path.absolute().parts) - 1):
        parent = Path(os.path.normpath(child / ".."))
        name = Path(os.path.abspath(child)).name
        beside = [hydro.SETTINGS, uoj.SETTINGS] if child.is_file() or names_a_side(name) else []
        above = [settings for settings, folder in _TEST_FOLDERS.items() if folder == name]
        for settings in [*beside, *above]:
            if (parent / settings).is_file() and _is_package(settings, _near(parent)):
                return parent
        child = parent
    return None


def _with_package_above(path: Path, own: Reading) -> list[Reading]:
    """The user has named some of a package's tests, and its rules hold for those too."""
    if not (top := _package_above(path)):
        return [own]
    package = _tests_in(files_in_folder(top), shown_path(top))[0]
    by_path = {_real(test): test for test in package.settings.get("tests", ())}
    tests = [by_path.get(_real(test), test) for test in own.settings["tests"]]
    return [package._replace(unused=()), own._replace(settings={"tests": tests})]


def _real(test: Test) -> str:
    return os.path.abspath(test.input.path or test.input.place)


def _one_input(path: Path) -> Reading:
    file, folder = file_at(path), path.absolute().parent
    top = folder.parent if names_a_side(folder.name) else folder
    name = shown_path(path.absolute().relative_to(top).as_posix())
    answer = answer_beside(name, _near(top)) if file.path else None
    return Reading(file.place, {"tests": [Test(shown_path(path.stem), file, answer)]})


def _near(folder: Path) -> Files:
    """Go only into subfolders such as in/ and out/."""
    return files_in_folder(folder, lambda name: names_a_side(name) or name == "testdata")


def _has_test_folder(folder: Path) -> bool:
    return any((folder / settings).is_file() for settings in _TEST_FOLDERS)


def _loose(folder: Path) -> Files:
    """A working folder holds all kinds of things, so only some archives are taken for tests."""
    return {name: file for name, file in _near(folder).items() if not _is_other_archive(name)}


def _is_other_archive(name: str) -> bool:
    return name.lower().endswith(ARCHIVES) and not _ARCHIVE_OF_TESTS.search(name)


def _other_archives(folder: Path) -> list[tuple[str, str]]:
    message = tr("this archive is not used; if it holds tests, name it with --input")
    return [
        (file.place, message) for name, file in _near(folder).items() if _is_other_archive(name)
    ]


def _loose_inputs(folder: Path) -> list[tuple[str, str]]:
    files = {
        name: file for name, file in _near(folder).items() if not name.lower().endswith(ARCHIVES)
    }
    message = tr("this is not used, since it lies outside the folder of tests")
    return [(test.input.place, message) for test in paired(files).tests]
