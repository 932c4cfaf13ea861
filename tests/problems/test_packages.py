"""Each kind of package gives its rules, or stops the run."""

import json
import shutil
from functools import reduce

import pytest
from support import posix_only, write_files

from gridhop.problems.files import ProblemError
from gridhop.problems.finding import reading_at, usual_reading
from gridhop.problems.problem import Problem

FLAT = {"1.in": "1\n", "1.out": "2\n"}
SECRET = {"data/secret/1.in": "1\n", "data/secret/1.ans": "2\n"}
UOJ = "n_tests 1\ninput_pre a\ninput_suf in\noutput_pre a\noutput_suf out\n"
UOJ_TESTS = {"a1.in": "1\n", "a1.out": "2\n"}


def polygon(assets="", judging=""):
    testset = "<time-limit>1500</time-limit><memory-limit>67108864</memory-limit>"
    testset += "<test-count>1</test-count><input-path-pattern>tests/%02d</input-path-pattern>"
    testset += "<answer-path-pattern>tests/%02d.a</answer-path-pattern>"
    judging = f'<judging {judging}><testset name="tests">{testset}</testset></judging>'
    xml = f"<problem>{judging}<assets>{assets}</assets></problem>"
    return {"problem.xml": xml, "tests/01": "1\n", "tests/01.a": "2\n"}


def problem_in(path, files=None):
    write_files(path, files or {})
    return reduce(Problem.with_reading, reading_at(path), Problem())


PACKAGES = {
    "hydro": (
        {"config.yaml": "time: 1500ms\nmemory: 1g\nfilename: sum", **FLAT},
        {"seconds": 1.5, "memory_mib": 1024, "reads": ["sum.in"], "writes": ["sum.out"]},
    ),
    "hydro's export": (
        {"7/problem.yaml": "title: A", "7/testdata/config.yaml": "time: 2000"}
        | {f"7/testdata/{name}": text for name, text in FLAT.items()},
        {"seconds": 2, "memory_mib": 256},
    ),
    "hydro's built-in checker": (
        {"config.yaml": "checker_type: testlib\nchecker: rcmp4", **FLAT},
        {"compare": "words", "tolerance": (1e-4, 1e-4)},
    ),
    "icpc": (
        {"problem.yaml": "", "domjudge-problem.ini": "timelimit='2.5'", **SECRET},
        {"seconds": 2.5, "compare": "words", "ignores_case": True, "memory_mib": 1024},
    ),
    "icpc's flags": (
        {"problem.yaml": "validator_flags: case_sensitive float_absolute_tolerance 0.1", **SECRET},
        {"ignores_case": False, "tolerance": (0.1, 0)},
    ),
    "icpc's later form": (
        {"problem.yaml": "problem_format_version: 2025-09\nlimits: {time_limit: 4}", **SECRET}
        | {"data/test_group.yaml": "output_validator_args: [float_tolerance, 1e-3]"},
        {"seconds": 4, "tolerance": (1e-3, 1e-3)},
    ),
    "polygon": (
        polygon('<checker name="std::lcmp.cpp"/>', 'input-file="a.txt" output-file=""'),
        {"seconds": 1.5, "memory_mib": 64, "compare": "words by line", "reads": ["a.txt"]},
    ),
    "uoj": (
        {"problem.conf": UOJ + "time_limit 2\nuse_builtin_checker ncmp", **UOJ_TESTS},
        {"seconds": 2, "memory_mib": 256, "compare": "words"},
    ),
}


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize("kind", PACKAGES)
def test_a_package_gives_its_rules(kind, is_zipped, tmp_path):
    files, rules = PACKAGES[kind]
    write_files(path := tmp_path / "package", files)
    if is_zipped:
        path = tmp_path / shutil.make_archive(tmp_path / "package", "zip", tmp_path, "package")
    problem = problem_in(path)
    assert {name: getattr(problem, name) for name in rules} == rules
    assert (len(problem.tests), problem.unmet, problem.unused) == (1, [], [])


@pytest.mark.parametrize(
    ("kind", "part"),
    [("icpc", "data"), ("icpc", "data/secret/1.in"), ("polygon", "tests"), ("hydro", "1.in")],
)
def test_its_rules_hold_for_a_part_of_its_tests(kind, part, tmp_path):
    files, rules = PACKAGES[kind]
    write_files(tmp_path, files)
    problem = problem_in(tmp_path / part)
    assert problem.seconds == rules["seconds"] and problem.tests[0].answer


def test_a_test_may_have_its_own_limit_until_an_option_gives_one(tmp_path):
    config = "time: 1s\nsubtasks:\n- time: 5s\n  cases: [{input: 1.in, output: 1.out}]"
    problem = problem_in(tmp_path, {"config.yaml": config, "2.in": "", **FLAT})
    [test] = problem.tests
    assert problem.for_test(test).seconds == 5 and problem.unused[0][0].endswith("2.in")
    assert problem.with_settings("--time-limit", {"seconds": 2}).for_test(test).seconds == 2


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"config.yaml": "type: submit_answer", **FLAT}, "submit_answer"),
        ({"config.yaml": "user_extra_files: [grader.h]", **FLAT}, "user_extra_files"),
        (
            {"config.yaml": "checker_type: testlib\nchecker: ../chk.cc", **FLAT},
            "not in the package",
        ),
        ({"config.yaml": "checker: chk.cc", "chk.cc": "", **FLAT}, "checker_type"),
        ({"problem.yaml": "type: multi-pass", **SECRET}, "multi-pass"),
        ({"problem.yaml": "", "include/cpp/grader.cpp": "", **SECRET}, "include"),
        ({"problem.yaml": "validation: custom", **SECRET}, "--checker"),
        ({"problem.conf": UOJ + "with_implementer on", **UOJ_TESTS}, "with_implementer"),
        ({"problem.conf": UOJ + "use_builtin_checker uncmp", **UOJ_TESTS}, "uncmp"),
        (polygon(judging='run-count="2"'), "run-count"),
        (polygon("<interactor/>"), "--interactor"),
    ],
)
def test_what_cannot_be_honoured_is_named(files, words, tmp_path):
    assert words in problem_in(tmp_path, files).unmet[0].message


SWELLING = "time: &a0 {x: 1}\n" + "".join(
    f"k{n}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(60)
)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"config.yaml": "time: soon"}, "'soon' as the value of time"),
        ({"config.yaml": "time: [1"}, "cannot be read"),
        ({"config.yaml": "time: !!python/object/apply:os.getcwd []"}, "cannot be read"),
        ({"config.yaml": SWELLING}, "too often"),
        ({"config.yaml": "time: " + "[" * 9999}, "too deeply"),
        ({"config.yaml": "#" * (1 << 21)}, "1 MiB"),
        ({"config.yaml": "cases: [{input: ../1.in}]"}, "not in the package"),
        ({"problem.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}, "DOCTYPE"),
        ({"problem.xml": polygon()["problem.xml"]}, "full package"),
        ({"config.yml": "1.in: {score: 10}"}, "to go on without it"),
        ({"a/config.yaml": "", "b/config.yaml": ""}, "several problems"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_settings_get_a_plain_message(files, words, tmp_path):
    with pytest.raises(ProblemError, match=words):
        problem_in(tmp_path, files | FLAT)


@posix_only
def test_no_link_leads_out_of_a_package(tmp_path):
    config = "checker_type: testlib\nchecker: chk.py"
    write_files(tmp_path, {"secret.py": "", "p/config.yaml": config})
    (tmp_path / "p" / "chk.py").symlink_to(tmp_path / "secret.py")
    with pytest.raises(ProblemError, match="out of the package"):
        problem_in(tmp_path / "p")


def test_cph_is_matched_by_the_name_of_the_source(tmp_path, monkeypatch):
    kept = json.dumps({"timeLimit": 500, "tests": [{"input": "1", "output": "2"}, {"input": ""}]})
    write_files(tmp_path, {".cph/.A.py_0f3c.prob": kept, ".cph/B.py_77.prob": "{}"})
    monkeypatch.chdir(tmp_path)
    problem = reduce(Problem.with_reading, usual_reading(tmp_path / "A.py"), Problem())
    assert (problem.seconds, len(problem.tests)) == (0.5, 1)


@pytest.mark.parametrize(
    ("files", "key"),
    [
        ({"config.yaml": "subtasks: [{id: 1, if_score: [1]}]", **FLAT}, "subtasks.if_score"),
        ({"config.yaml": "cases: [{input: 1.in, output: 1.out, weight: 2}]", **FLAT}, "weight"),
        ({"problem.yaml": "limits: {stack: 1}", **SECRET}, "limits.stack"),
        ({"problem.yaml": "", "data/secret/testdata.yaml": "bonus: 1", **SECRET}, "bonus"),
        ({"domjudge-problem.ini": "special_compare=mine", **SECRET}, "special_compare"),
        ({"problem.conf": UOJ + "penalty 3", **UOJ_TESTS}, "penalty"),
        (polygon("<scorer/>"), "assets.scorer"),
        (polygon(judging='passes="2"'), "judging.passes"),
    ],
)
def test_an_unknown_key_at_any_depth_stops_the_run(files, key, tmp_path):
    assert any(key in rule.message for rule in problem_in(tmp_path, files).unmet)


def test_yaml_is_read_as_its_version_1_2_has_it(tmp_path):
    assert problem_in(tmp_path, {"config.yaml": "filename: off", **FLAT}).reads == ["off.in"]


def test_the_icpc_pairs_only_by_base_name(tmp_path):
    files = {"problem.yaml": "", "data/secret/2.in": "", "data/secret/2.out": "", **SECRET}
    assert [bool(test.answer) for test in problem_in(tmp_path, files).tests] == [True, False]
