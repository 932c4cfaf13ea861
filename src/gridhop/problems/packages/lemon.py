"""LemonLime's contest: one .cdf for all the problems, with their tests under data/."""

import posixpath
import re

from gridhop.i18n import N_, tr
from gridhop.problems.files import File, Files, ProblemError, below
from gridhop.problems.packages.package import Package
from gridhop.problems.packages.tables import Table, json_in
from gridhop.problems.problem import Convention, Reading, Tolerance
from gridhop.problems.scoring import Scoring, Subtask, places

SUFFIX = ".cdf"
# A subtask lists those that it depends on among its inputs.
_DEPENDENCE = re.compile(r"(\d+)_lemon_SUbtaskDEPENDENCE_fLAg")
_BY_LINES, _IGNORING_SPACES, _BY_DIFF, _AS_REALS = range(4)
_CHECKERS: dict[float, Convention] = {4: "lemon", 5: "testlib"}
# Most are for the kinds of task that are refused, or are read only for some comparisons.
_OF_NO_EFFECT = (
    *("problemTitle", "compilerConfiguration", "answerFileExtension", "subFolderCheck"),
    *("interactor*", "grader*", "sourceFiles*", "inputFileName", "outputFileName"),
    *("diffArguments", "realPrecision", "specialJudge", "sourceFileName"),
)


def read(files: Files, name: str) -> dict[str, Reading]:
    """Return each problem under the name that a student's file must have."""
    readings, contest = {}, json_in(files[name])
    contest.has_no_effect("version", "contestTitle", "contestants")
    for number, task in enumerate(contest.tables("tasks")):
        package = Package(files, name)
        task.has_no_effect(*_OF_NO_EFFECT)
        is_last = number == len(contest.tables("tasks")) - 1
        package.account_for(name, contest if is_last else task)
        if task.number("taskType"):
            package.refuse(f"taskType {task.text('taskType')}, in {task.text('problemTitle')}")
        _read_comparison(package, task)
        _read_tests(package, task)
        package.settings["reads"] = [_file(task, "standardInputCheck", "inputFileName")]
        package.settings["writes"] = [_file(task, "standardOutputCheck", "outputFileName")]
        readings[_name(task)] = package.reading()
    if not readings:
        message = tr("this contest has no problems; add them in LemonLime, or move this file away")
        raise ProblemError(message, files[name].place)
    return readings


def needs_subfolder(settings: File) -> dict[str, bool]:
    tasks = json_in(settings).tables("tasks")
    return {
        _name(task): task.is_true("subFolderCheck") for task in tasks if "subFolderCheck" in task
    }


def _name(task: Table) -> str:
    return task.text("sourceFileName") or task.text("problemTitle")


def _file(task: Table, is_standard: str, name: str) -> str:
    return "-" if task.is_true(is_standard) else task.text(name)


def _read_tests(package: Package, task: Table) -> None:
    cases = task.tables("testCases")
    pairs = [_pairs(case) for case in cases]
    all_pairs = [pair for own in pairs for pair in own]
    if not all_pairs:
        raise package.error(N_("{problem} has no tests"), problem=task.text("problemTitle"))
    folder = posixpath.dirname(all_pairs[0][0])
    beside = below(folder, package.files) if folder != "data" else {}
    waiting, subtasks = iter(package.list_tests(all_pairs, beside)), []
    for number, (case, own) in enumerate(zip(cases, pairs, strict=True), 1):
        tests, points = [next(waiting) for _ in own], case.number("fullScore")
        limits = package.limits(case.number("timeLimit") / 1000, case.number("memoryLimit"))
        package.settings |= limits
        is_out_of_one = package.settings.get("convention") == "testlib"
        for test in tests:
            package.give(test, limits | {"full_marks": 1 if is_out_of_one else points or 1})
        others = [
            found[1] for found in map(_DEPENDENCE.fullmatch, case.words("inputFiles")) if found
        ]
        subtasks.append(Subtask(str(number), places(tests), points, capped_by=others))
    package.settings["scoring"] = Scoring(subtasks, rounds_down=True)


def _pairs(case: Table) -> list[tuple[str, str]]:
    inputs = [name for name in case.words("inputFiles") if not _DEPENDENCE.fullmatch(name)]
    answers = case.words("outputFiles")
    if len(inputs) != len(answers):
        raise case.bad("outputFiles")
    return [
        (_in_data(input), _in_data(answer)) for input, answer in zip(inputs, answers, strict=True)
    ]


def _in_data(name: str) -> str:
    return "data/" + name.replace("\\", "/")


def _read_comparison(package: Package, task: Table) -> None:
    mode = task.number("comparisonMode", _IGNORING_SPACES)
    diff_flags = set(task.words("diffArguments")) - {"--text", "--brief"}
    ignores_spaces = diff_flags == {"--ignore-space-change"}
    if mode == _BY_LINES:
        package.settings["compare"] = "exact lines, then empty ones"
    elif mode == _IGNORING_SPACES or (mode == _BY_DIFF and ignores_spaces):
        package.settings["compare"] = "words by line"
    elif mode == _AS_REALS:
        size = 0.1 ** min(max(task.number("realPrecision"), 0), 18)
        package.settings |= {"compare": "words", "tolerance": Tolerance(size, size)}
    elif mode in _CHECKERS:
        # The contest names a built program, and its source usually lies beside it.
        stem = posixpath.splitext(_in_data(task.text("specialJudge")))[0]
        package.use_helper("checker", package.source_named(stem), _CHECKERS[mode])
    else:
        raise task.bad("comparisonMode")
