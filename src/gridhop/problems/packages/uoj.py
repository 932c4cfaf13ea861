"""UOJ's package: a problem.conf beside the tests."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from gridhop.problems.files import File, Files
from gridhop.problems.packages.package import Package
from gridhop.problems.packages.tables import Table, text_of
from gridhop.problems.problem import Reading, Settings
from gridhop.problems.scoring import USUAL_POINTS, Scoring, Subtask, places

SETTINGS = "problem.conf"
# The numbered ones are read where they count, and UOJ ignores the rest.
_OF_NO_EFFECT = (
    *("n_sample_tests", "show_*", "validate_input_before_test", "problem_id", "*_language"),
    *("*_run_type", "check_existence_only_in_sample_test", "subtask_used_time_type*"),
    *("output_limit*", "stack_limit*", "real_time_limit*", "time_limit_[0-9-]*"),
    *("memory_limit_[0-9-]*", "checker_*_limit*", "validator_*_limit*", "interactor_*_limit*"),
    *("standard_*_limit*", "point_score", "point_score_[0-9]*", "subtask_end_[0-9]*"),
    *("subtask_score", "subtask_score_[0-9]*", "subtask_type", "subtask_type_[0-9]*"),
    *("subtask_dependence_[0-9]*", "use_builtin_checker", "input_[ps]??", "output_[ps]??"),
)
_MOST_TESTS = 100_000
_DEFAULT_LIMITS: Settings = {"seconds": 1, "memory_mib": 256}


def read(files: Files) -> Reading:
    package = Package(files, SETTINGS)
    config = package.table(SETTINGS, _words_in)
    config.has_no_effect(*_OF_NO_EFFECT)
    _refuse_what_cannot_be_run(package, config)
    package.settings |= _DEFAULT_LIMITS | _limits(package, config, "")
    package.settings["full_marks"] = 1
    _read_tests(package, config)
    if config.is_true("interaction_mode"):
        package.use_helper("interactor", package.source_named("interactor"), "uoj")
    elif "use_builtin_checker" in config:
        package.use_built_in(config.text("use_builtin_checker"))
    else:
        package.use_helper("checker", package.source_named("chk"), "testlib")
    return package.reading()


def _words_in(file: File) -> Table:
    words = text_of(file).split()
    return Table(dict(zip_longest(words[::2], words[1::2], fillvalue="")), file.place)


def _refuse_what_cannot_be_run(package: Package, config: Table) -> None:
    if config.text("use_builtin_judger", "on") != "on":
        package.refuse("use_builtin_judger off")
    for key in ("submit_answer", "with_implementer", "token", "disable_program_input"):
        if config.text(key, "off") != "off":
            package.refuse(key)


def _read_tests(package: Package, config: Table) -> None:
    usual, extra = _count(config, "n_tests", 10), _count(config, "n_ex_tests", 0)
    numbers = [*range(1, usual + 1), *range(-1, -extra - 1, -1)]  # The extra tests are negative.
    pairs = [(_name(config, "input", n), _name(config, "output", n)) for n in numbers]
    beside = {name: file for name, file in package.files.items() if "/" not in name}
    tests = package.list_tests(pairs, beside)
    for test, number in zip(tests, numbers, strict=True):
        package.own_settings[test] = _limits(package, config, f"_{number}")
    subtasks = list(_subtasks(config, places(tests[:usual])))
    are_whole = config.text("score_type", "int") == "int"
    package.settings["scoring"] = Scoring(subtasks, are_whole, places(tests[usual:]))


def _subtasks(config: Table, tests: Sequence[str]) -> Iterator[Subtask]:
    count = _count(config, "n_subtasks", 0)
    if count == 0:
        usual = config.number("point_score", USUAL_POINTS // max(len(tests), 1))
        each = [config.number(f"point_score_{at + 1}", usual) for at in range(len(tests))]
        yield Subtask("", tests, sum(each), "sum", each)
    elif count == 1 and _is_packed(config, 1):
        yield Subtask("1", tests, USUAL_POINTS, "all or nothing")
    else:
        yield from (_subtask(config, tests, number, count) for number in range(1, count + 1))


def _subtask(config: Table, tests: Sequence[str], number: int, count: int) -> Subtask:
    start = _count(config, f"subtask_end_{number - 1}", 0)
    end = _count(config, f"subtask_end_{number}", 0) if number < count else len(tests)
    usual = config.number("subtask_score", USUAL_POINTS // count)
    points = config.number(f"subtask_score_{number}", usual)
    subtask = Subtask(str(number), tests[start:end], points)
    key = f"subtask_dependence_{number}"
    keys = (
        [one for one in config if one.startswith(f"{key}_")]
        if config.text(key) == "many"
        else [key]
    )
    others = [config.text(one) for one in keys if one in config]
    if _is_packed(config, number):
        return subtask._replace(rule="all or nothing", needs=others)
    return subtask._replace(capped_by=others)


def _is_packed(config: Table, number: int) -> bool:
    key = f"subtask_type_{number}"
    if (kind := config.text(key, config.text("subtask_type", "packed"))) not in ("packed", "min"):
        raise config.bad(key)
    return kind == "packed"


def _count(config: Table, key: str, default: int) -> int:
    if not 0 <= (count := int(config.number(key, default))) <= _MOST_TESTS:
        raise config.bad(key)
    return count


def _name(config: Table, side: str, number: int) -> str:
    start, end = config.text(f"{side}_pre", side), config.text(f"{side}_suf", "txt")
    return f"{'ex_' if number < 0 else ''}{start}{abs(number)}.{end}"


def _limits(package: Package, config: Table, ending: str) -> Settings:
    keys = f"time_limit{ending}", f"memory_limit{ending}"
    seconds, mib = (config.number(key) if key in config else None for key in keys)
    return package.limits(seconds, mib)
