"""The ICPC's package, as Kattis and DOMjudge use it: a problem.yaml, with tests under data/."""

import posixpath
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quote
from gridhop.problems.files import Files, below
from gridhop.problems.packages import icpc_grading, icpc_scoring
from gridhop.problems.packages.package import Package
from gridhop.problems.packages.tables import MOST_BYTES, Table, ini_in, text_of, yaml_in
from gridhop.problems.pairing import natural_order
from gridhop.problems.problem import Reading, Role, Settings, Tolerance
from gridhop.problems.tests import Test
from gridhop.programs.building.parts import programs_among
from gridhop.programs.languages import language_of

SETTINGS = "problem.yaml"
DOMJUDGES = "domjudge-problem.ini"
_GROUP_SETTINGS = "testdata.yaml", "test_group.yaml"
_ABOUT_THE_PROBLEM = (
    *("name", "uuid", "version", "author", "credits", "source", "source_url", "license"),
    *("rights_owner", "embargo_until", "keywords", "languages", "libraries", "allow_file_writing"),
)
_OTHER_LIMITS = (
    *("time_multiplier*", "time_safety_margin", "time_resolution", "time_for_AC_submissions"),
    *("output", "code", "compilation_*", "validation_*"),
)
_ABOUT_THE_CONTEST = "name", "short-name", "probid", "externalid", "color", "points", "allow_*"
_ABOUT_A_TEST = "input_validator_*", "*_visualizer_args", "full_feedback", "hint", "description"
_BESIDE_A_TEST = (
    *(".in", ".ans", ".out", ".yaml", ".desc", ".hint", ".interaction", ".statement", ".download"),
    *(".png", ".jpg", ".jpeg", ".svg", ".md", ".gitignore", ".gitkeep", ".DS_Store"),
)
_NOT_A_TEST = N_("this is not used, since the package's tests are named as 1.in and 1.ans are")
_FLAG_KEYS = "output_validator_flags", "output_validator_args"
_KINDS = "default", "custom", "interactive", "pass-fail", "scoring"
_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}
_DEFAULT_MIB = {"legacy": 1024, "later": 2048}


def read(files: Files) -> Reading:
    package = Package(files, SETTINGS if SETTINGS in files else DOMJUDGES)
    config, ini = package.table(SETTINGS, yaml_in), package.table(DOMJUDGES, ini_in)
    config.has_no_effect(*_ABOUT_THE_PROBLEM)
    ini.has_no_effect(*_ABOUT_THE_CONTEST)
    kinds = [*config.words("validation"), *config.words("type")]
    is_legacy = config.text("problem_format_version", "legacy").startswith("legacy")
    _refuse_what_cannot_be_run(package, config, kinds)
    _read_limits(package, config.table("limits"), ini, is_legacy)

    has_validator = "custom" in kinds if is_legacy else bool(_validator_files(files))
    if "interactive" in kinds:
        _read_validator(package, "interactor")
    elif has_validator:
        _read_validator(package, "checker")
    flags = [*config.words("validator_flags"), *ini.words("special_compare_args")]
    _read_tests(package, flags, is_custom=has_validator or "interactive" in kinds)

    package.settings["full_marks"] = 0
    # Packages of the first later draft still have the legacy groups.
    if is_legacy or any(name.endswith("/testdata.yaml") for name in files):
        icpc_grading.read(package, config, is_scored="scoring" in kinds)
    elif "scoring" in kinds:
        icpc_scoring.read(package)
    return package.reading()


def _refuse_what_cannot_be_run(package: Package, config: Table, kinds: Sequence[str]) -> None:
    for kind in kinds:
        if kind not in _KINDS:
            package.refuse(f"type: {kind}")
    if below("include", package.files):  # These are built into each solution.
        package.refuse("include/")
    if any(".files/" in name for name in below("data", package.files)):
        package.refuse("*.files/")
    constants = config.table("constants")
    constants.has_no_effect("*")
    groups = [name for name in package.files if name.endswith(_GROUP_SETTINGS)]
    for name in [*_validator_files(package.files), *groups] if list(constants) else []:
        data = package.files[name].read(MOST_BYTES)
        if any(b"{{" + constant.encode() in data for constant in constants):
            raise package.error(N_("gridhop does not fill in the constants of {name}"), name=name)


def _read_limits(package: Package, limits: Table, ini: Table, is_legacy: bool) -> None:
    limits.has_no_effect(*_OTHER_LIMITS)
    mib = limits.number("memory", _DEFAULT_MIB["legacy" if is_legacy else "later"])
    seconds = ini.number("timelimit") if "timelimit" in ini else None
    if file := package.file(".timelimit"):
        seconds = Table({"timelimit": text_of(file)}, file.place).number("timelimit")
    if "time_limit" in limits:
        seconds = limits.number("time_limit")
    package.settings |= package.limits(seconds, mib)


def _validator_files(files: Files) -> list[str]:
    folders = "output_validator/", "output_validators/"
    return [name for name in files if name.startswith(folders) and "/." not in name]


def _read_validator(package: Package, role: Role) -> None:
    package.settings["convention"] = "icpc"
    names = _validator_files(package.files)
    scripts = [name for name in names if Path(name).name in ("build", "run")]
    mains = _main_sources(package, [name for name in names if language_of(Path(name))])
    if scripts:
        package.lacks(role, tr("gridhop does not run a script such as {name}", name=scripts[0]))
    elif len(mains) > 1:
        why = tr("gridhop cannot tell which of these it is: {names}", names=", ".join(mains))
        package.lacks(role, why)
    else:
        package.use_helper(role, next(iter(mains), ""), "icpc")


def _main_sources(package: Package, names: Sequence[str]) -> list[str]:
    """Leave out each source that is a part of another."""
    if len(names) < 2:
        return list(names)
    texts = {Path(name): text_of(package.files[name]) for name in names}
    return [main.as_posix() for main in programs_among(texts)]


def _read_tests(package: Package, general_flags: Sequence[str], is_custom: bool) -> None:
    flags_in = cache(partial(_flags_in, package))
    by_test = {
        test: _judging(package, [*general_flags, *_flags_of(name, flags_in)], is_custom)
        for test, name in _tests(package).items()
    }
    # Secret tests come last, and their rules are those of any new input.
    usual = [_judging(package, general_flags, is_custom), *by_test.values()][-1]
    package.settings |= usual
    package.own_settings = {test: own for test, own in by_test.items() if own != usual}


def _tests(package: Package) -> dict[Test, str]:
    """Return each with the path of its input. The judge pairs them only by their base names."""
    judged = [name for name in package.files if name.startswith(("data/sample/", "data/secret/"))]
    if not judged:
        loose = package.find_tests(below("data", package.files) or package.files)
        return {test: f"data/{test.name}.in" for test in loose}
    inputs = sorted((name for name in judged if name.endswith(".in")), key=natural_order)
    inputs = [name for name in inputs if "/._" not in name]  # macOS puts these in its zips.
    answers = [name.removesuffix(".in") + ".ans" for name in inputs]
    pairs = [
        (one, answer if answer in package.files else None)
        for one, answer in zip(inputs, answers, strict=True)
    ]
    paired = set(answers)
    for name in judged:
        is_a_lone_answer = name.endswith(".ans") and name not in paired
        if "/._" not in name and (is_a_lone_answer or not name.endswith(_BESIDE_A_TEST)):
            package.unused.append((package.files[name].place, tr(_NOT_A_TEST)))
    return dict(zip(package.list_tests(pairs, {}), inputs, strict=True))


def _flags_of(input: str, flags_in: Callable[[str], list[str] | None]) -> list[str]:
    """The nearest file that gives flags counts: the test's own, and then each group's above it."""
    places, folder = [input.removesuffix(".in") + ".yaml"], posixpath.dirname(input)
    while folder:
        places += [f"{folder}/{name}" for name in _GROUP_SETTINGS]
        folder = posixpath.dirname(folder)
    given = [flags for flags in map(flags_in, places) if flags is not None]
    return given[0] if given else []


def _flags_in(package: Package, name: str) -> list[str] | None:
    table = package.table(name, yaml_in)
    table.has_no_effect(*_ABOUT_A_TEST)
    if table.words("args"):  # These would go to the solution.
        package.refuse("args")
    return next((table.words(key) for key in _FLAG_KEYS if key in table), None)


def _judging(package: Package, flags: Sequence[str], is_custom: bool) -> Settings:
    """Flags go to the package's validator, or else say how the default one compares."""
    if is_custom:
        return {"helper_arguments": flags}
    settings: Settings = {"compare": "words", "ignores_case": True, "tolerance": None}
    words = iter(flags)
    for flag in words:
        if flag == "case_sensitive":
            settings["ignores_case"] = False
        elif flag == "space_change_sensitive":
            settings["compare"] = "exact"
        elif flag in _TOLERANCES:
            size = Table({flag: next(words, "")}, package.origin.place).number(flag)
            before = settings["tolerance"] or Tolerance(0, 0)
            settings["tolerance"] = before._replace(**dict.fromkeys(_TOLERANCES[flag], size))
        else:
            raise package.error(
                N_("gridhop does not know the validator flag {flag}"), flag=quote(flag)
            )
    return settings
