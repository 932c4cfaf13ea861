"""The ICPC's package, as Kattis and DOMjudge use it: a problem.yaml, with tests under data/."""

import posixpath
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quote
from gridhop.problems.files import Files, below
from gridhop.problems.packages import icpc_scoring
from gridhop.problems.packages.package import Package
from gridhop.problems.packages.tables import Table, text_of, yaml_in
from gridhop.problems.problem import Reading, Role, Settings, Tolerance
from gridhop.programs.languages import language_of

SETTINGS = "problem.yaml"
_GROUP_SETTINGS = "testdata.yaml", "test_group.yaml"
_FLAG_KEYS = "output_validator_flags", "output_validator_args"
_KINDS = "default", "custom", "interactive", "pass-fail", "scoring"
_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}
_DEFAULT_MIB = {"legacy": 1024, "later": 2048}


def read(files: Files) -> Reading:
    package, config = Package(files, SETTINGS), yaml_in(files[SETTINGS])
    kinds = [*config.words("validation"), *config.words("type")]
    is_legacy = config.text("problem_format_version", "legacy").startswith("legacy")
    _refuse_what_cannot_be_run(package, config, kinds)
    _read_limits(package, config.table("limits"), is_legacy)
    has_validator = "custom" in kinds if is_legacy else bool(_validator_files(files))
    if "interactive" in kinds:
        _read_validator(package, "interactor")
    elif has_validator:
        _read_validator(package, "checker")
    _read_tests(package, config, is_custom=has_validator or "interactive" in kinds)
    if "scoring" in kinds:
        icpc_scoring.read(package, is_legacy)
    return package.reading()


def _refuse_what_cannot_be_run(package: Package, config: Table, kinds: Sequence[str]) -> None:
    for kind in kinds:
        if kind not in _KINDS:
            package.refuse(f"type: {kind}")
    if below("include", package.files):  # These are built into each solution.
        package.refuse("include/")
    if list(config.table("constants")):  # These are put into its programs before they are built.
        package.refuse("constants")
    if any(".files/" in name for name in below("data", package.files)):
        package.refuse("*.files/")


def _read_limits(package: Package, limits: Table, is_legacy: bool) -> None:
    mib = limits.number("memory", _DEFAULT_MIB["legacy" if is_legacy else "later"])
    seconds = limits.number("time_limit") if "time_limit" in limits else _domjudges_limit(package)
    package.settings |= package.limits(seconds, mib)


def _domjudges_limit(package: Package) -> float | None:
    for name, pattern in (
        (".timelimit", r"\s*(\d{1,9}(?:\.\d+)?)"),
        ("domjudge-problem.ini", r"(?m)^timelimit\s*=\s*['\"]?(\d{1,9}(?:\.\d+)?)"),
    ):
        if (file := package.file(name)) and (found := re.search(pattern, text_of(file))):
            return float(found[1])
    return None


def _validator_files(files: Files) -> list[str]:
    folders = "output_validator/", "output_validators/"
    return [name for name in files if name.startswith(folders) and "/." not in name]


def _read_validator(package: Package, role: Role) -> None:
    names = _validator_files(package.files)
    sources = [name for name in names if language_of(Path(name))]
    mains = [name for name in sources if Path(name).stem.lower() in ("main", "__main__")]
    scripts = [name for name in names if Path(name).name in ("build", "run")]
    if scripts:
        package.lacks(role, tr("gridhop does not run a script such as {name}", name=scripts[0]))
    elif len(mains or sources) > 1:
        names_shown = ", ".join(mains or sources)
        package.lacks(
            role, tr("gridhop cannot tell which of these it is: {names}", names=names_shown)
        )
    else:
        package.use_helper(role, next(iter(mains or sources), ""), "icpc")


def _read_tests(package: Package, config: Table, is_custom: bool) -> None:
    data = below("data", package.files)
    judged = {name: file for name, file in data.items() if name.startswith(("sample/", "secret/"))}
    tests = package.find_tests(judged or data or package.files)
    paths = {file.place: f"data/{name}" for name, file in data.items()}
    flags_in = cache(partial(_flags_in, package))
    general = config.words("validator_flags")
    by_test = {
        test: _judging(
            package, [*general, *_flags_of(paths.get(test.input.place, ""), flags_in)], is_custom
        )
        for test in tests
    }
    # Secret tests come last, and their rules are those of any new input.
    usual = by_test[tests[-1]] if tests else _judging(package, general, is_custom)
    package.settings |= usual
    package.own_settings = {test: own for test, own in by_test.items() if own != usual}


def _flags_of(input: str, flags_in: Callable[[str], list[str] | None]) -> list[str]:
    """The nearest file that gives flags counts: the test's own, and then each group's above it."""
    places, folder = [input.removesuffix(".in") + ".yaml"], posixpath.dirname(input)
    while folder:
        places += [f"{folder}/{name}" for name in _GROUP_SETTINGS]
        folder = posixpath.dirname(folder)
    return next((flags for flags in map(flags_in, places) if flags is not None), [])


def _flags_in(package: Package, name: str) -> list[str] | None:
    if not (file := package.file(name)):
        return None
    table = yaml_in(file)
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
