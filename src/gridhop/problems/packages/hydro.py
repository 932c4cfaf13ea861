"""Hydro's package: a config.yaml beside the tests."""

import re
from collections.abc import Sequence

from gridhop.i18n import N_, tr
from gridhop.problems.files import Files
from gridhop.problems.packages import hydro_scoring
from gridhop.problems.packages.package import EMPTY, Package
from gridhop.problems.packages.tables import Table, yaml_in
from gridhop.problems.problem import Convention, Reading, Settings
from gridhop.problems.tests import Test

SETTINGS = "config.yaml"
_KEYS = (
    *("type", "subType", "target", "time", "memory", "filename", "checker", "checker_type"),
    *("interactor", "validator", "cases", "subtasks", "score", "detail", "langs", "multi_pass"),
    *("judge_extra_files", "user_extra_files", "time_limit_rate", "memory_limit_rate"),
)
_CONVENTIONS: dict[str, Convention] = {
    "testlib": "hydro",
    "kattis": "icpc",
    "lemon": "lemon",
    "hustoj": "hustoj",
    "syzoj": "syzoj",
    "qduoj": "qduoj",
}
# A number with no unit is in milliseconds, or in MiB.
_SECONDS = {"": 0.001, "s": 1, "ms": 0.001, "m": 0.001, "us": 1e-6}
_MIB = {"": 1, "k": 1 / 1024, "kb": 1 / 1024, "m": 1, "mb": 1, "g": 1024, "gb": 1024}
_DEFAULT_LIMITS: Settings = {"seconds": 1, "memory_mib": 256}
_NOT_FOUND = N_("this is not used, since Hydro takes no file with such a name for a test")
_RATES = N_("gridhop cannot give each language a limit of its own, as {key} asks; give {option}")


def is_hydros(files: Files) -> bool:
    """Many other tools have a config.yaml."""
    config = yaml_in(files[SETTINGS])
    return not list(config) or any(key in _KEYS for key in config)


def read(files: Files) -> Reading:
    package = Package(files, SETTINGS)
    config = package.table(SETTINGS, yaml_in)
    config.has_no_effect("subType", "target", "score", "detail", "langs", "validator", "key")
    package.settings |= _DEFAULT_LIMITS | _limits(package, config)
    _refuse_what_cannot_be_run(package, config)
    if config.text("type") == "interactive":
        name, extra = _file_name(config, "interactor"), config.words("judge_extra_files")
        package.use_helper("interactor", name, "hydro", extra)
        config.has_no_effect("checker", "checker_type")
    else:
        _read_comparison(package, config)
        config.has_no_effect("interactor", "judge_extra_files")
    _read_tests(package, config)
    if name := config.text("filename"):
        package.settings |= {"reads": [f"{name}.in"], "writes": [f"{name}.out"]}
    return package.reading()


def _refuse_what_cannot_be_run(package: Package, config: Table) -> None:
    if (kind := config.text("type", "default")) not in ("default", "interactive", "remote_judge"):
        package.refuse(f"type: {kind}")
    if config.number("multi_pass") > 1:
        package.refuse("multi_pass")
    if config.words("user_extra_files"):  # These are a grader, and the script that builds it in.
        package.refuse("user_extra_files")
    for key, option, setting in (
        ("time_limit_rate", "--time-limit", "seconds"),
        ("memory_limit_rate", "--memory-limit", "memory_mib"),
    ):
        rates = config.table(key)
        if any(rates.number(language) != 1 for language in rates):
            package.cannot_honour(tr(_RATES, key=key, option=option), setting)


def _read_tests(package: Package, config: Table) -> None:
    subtasks = [config] if config.tables("cases") else config.tables("subtasks")
    config.has_no_effect("subtasks")  # Hydro takes the cases in their place.
    if cases := [case for subtask in subtasks for case in subtask.tables("cases")]:
        groups = hydro_scoring.as_listed(_listed_tests(package, cases), config)
    else:
        groups = hydro_scoring.by_names(package.find_tests(package.files), config)
    if not groups:
        return
    scoring = package.settings["scoring"] = hydro_scoring.scoring_of(groups)
    takes_no_score = package.settings.get("convention") == "icpc"
    for group, subtask in zip(groups, scoring.subtasks, strict=True):
        group_limits = _limits(package, group.settings)
        for (test, case), points in zip(group.cases, subtask.test_points, strict=True):
            full_marks: Settings = {"full_marks": 0 if takes_no_score else points or 1}
            package.give(test, group_limits | _limits(package, case) | full_marks)
    tests = package.settings["tests"]
    package.settings["tests"] = [test for test in tests if test in package.own_settings]
    package.unused += [
        (test.input.place, tr(_NOT_FOUND)) for test in tests if test not in package.own_settings
    ]


def _listed_tests(package: Package, cases: Sequence[Table]) -> list[Test]:
    for case in cases:
        case.has_no_effect("id")
        if not case.text("input"):
            raise case.bad("input")
    pairs = [(case.text("input"), _answer_name(case)) for case in cases]
    return package.list_tests(pairs, package.files)


def _answer_name(case: Table) -> str:
    return case.text("output") or EMPTY


def _read_comparison(package: Package, config: Table) -> None:
    kind, name = config.text("checker_type"), _file_name(config, "checker")
    if kind in ("", "default", "strict"):
        if kind:
            package.settings["compare"] = "exact lines" if kind == "strict" else "lines"
        if name:
            message = N_(
                "this names a checker, but no checker_type that would call it; "
                "give --checker, or --compare"
            )
            package.cannot_honour(tr(message), "checker", "compare")
    elif kind not in _CONVENTIONS:
        raise config.bad("checker_type")
    elif name and "." not in name:
        package.use_built_in(name)
    else:
        package.use_helper("checker", name, _CONVENTIONS[kind], config.words("judge_extra_files"))


def _file_name(config: Table, key: str) -> str:
    if not config.holds_a_table(key):
        return config.text(key)
    config.table(key).has_no_effect("lang")
    return config.table(key).text("file")


def _limits(package: Package, table: Table) -> Settings:
    return package.limits(_amount(table, "time", _SECONDS), _amount(table, "memory", _MIB))


def _amount(table: Table, key: str, units: dict[str, float]) -> float | None:
    if table.text(key) in ("", "0"):
        return None
    found = re.fullmatch(
        r"(\d{1,12}(?:\.\d*)?) *([a-z]*)", table.text(key).lower().replace("ib", "b")
    )
    if not found or found[2] not in units:
        raise table.bad(key)
    return float(found[1]) * units[found[2]]
