"""Each judge's package gives the score that the judge's own rules give, worked out by hand."""

import json

import pytest
from support import write_files

from gridhop.problems.contest import contest_at
from gridhop.problems.finding import reading_at
from gridhop.problems.scoring import total_score, usual_scoring


def pairs(*names, answer="ans"):
    return {f"{name}.{end}": "1\n" for name in names for end in ("in", answer)}


def score(readings, failed):
    """`failed` gives the share of each test that is not passed, by its name."""
    settings = {key: value for reading in readings for key, value in reading.settings.items()}
    assert not any(reading.unmet for reading in readings)
    assert set(failed) <= {test.name for test in settings["tests"]}
    shares = {test.input.place: failed.get(test.name, 1) for test in settings["tests"]}
    return total_score(settings.get("scoring") or usual_scoring(settings["tests"]), shares)


HYDRO = """subtasks:
- {id: 1, score: 20, cases: [{input: a.in, output: a.ans}]}
- {id: 2, type: sum, cases: [{input: b.in, output: b.ans}, {input: c.in, output: c.ans}]}
- {id: 3, if: [1], type: max, cases: [{input: d.in, output: d.ans}, {input: e.in, output: e.ans}]}
"""
HYDROS_CASES = """subtasks:
- {score: 12.5, cases: [{input: a.in, output: a.ans}]}
- {score: 80, cases: [{input: b.in, output: b.ans, score: 60}, {input: c.in, output: c.ans}]}
"""
UOJ = "use_builtin_checker ncmp input_pre t input_suf in output_pre t output_suf ans "
UOJ += "n_tests 3 n_ex_tests 1 "
UOJ_TESTS = pairs("t1", "t2", "t3", "ex_t1")
UOJ_SUBTASKS = """n_subtasks 2 subtask_end_1 1 subtask_score_1 40 subtask_type_1 min
subtask_score_2 60 subtask_type_2 min subtask_dependence_2 1"""
POLYGON = """<problem><judging><testset name="tests"><time-limit>1000</time-limit>
<memory-limit>268435456</memory-limit><test-count>4</test-count>
<input-path-pattern>tests/%d.in</input-path-pattern>
<answer-path-pattern>tests/%d.ans</answer-path-pattern>
<tests><test group="1" points="10"/><test group="1" points="15"/>
<test group="2"/><test group="2" points="75"/>
</tests>
<groups><group name="1" points-policy="each-test"/>
<group name="2" points-policy="complete-group">
<dependencies><dependency group="1"/></dependencies></group>
</groups></testset></judging></problem>"""
ICPC_TESTS = pairs(
    "data/sample/1", "data/secret/a/1", "data/secret/a/2", "data/secret/b/1", "data/secret/b/2"
)
PACKAGES = {
    "folders": pairs("sample/1", "subtask1/1", "subtask2/1", "subtask2/2", "subtask10/1"),
    "only samples": pairs("sample1", "sample2"),
    "hydro": {"config.yaml": HYDRO, **pairs(*"abcde")},
    "hydro by names": {"config.yaml": "time: 1s", **pairs("1-1", "1-2", "2-1", "3-1")},
    "hydro by words": {"config.yaml": "time: 1s", **pairs("1-a", "1-b", "2-a", "2-b")},
    "hydro's cases": {"config.yaml": HYDROS_CASES, **pairs(*"abc")},
    "hydro plain": {"config.yaml": "time: 1s", **pairs("1", "2", "3")},
    "uoj": {"problem.conf": UOJ, **UOJ_TESTS},
    "uoj subtasks": {"problem.conf": UOJ + UOJ_SUBTASKS, **UOJ_TESTS},
    "polygon": {"problem.xml": POLYGON, **pairs(*(f"tests/{n}" for n in "1234"))},
    "kattis": {
        "problem.yaml": "type: scoring",
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
        "data/secret/testdata.yaml": "grader_flags: sum",
        "data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min",
        "data/secret/b/testdata.yaml": "accept_score: 35\non_reject: break",
        **ICPC_TESTS,
    },
    "icpc with folders": {
        "problem.yaml": "type: scoring\nproblem_format_version: 2025-09\nconstants: {n: 5}",
        "data/secret/a/test_group.yaml": "max_score: 20",
        "data/secret/b/test_group.yaml": "max_score: 80\nrequire_pass: sample",
        **ICPC_TESTS,
        **pairs("data/secret/a/more/1"),
    },
    "icpc": {
        "problem.yaml": "type: scoring\nproblem_format_version: 2023-07-draft",
        "data/secret/a/test_group.yaml": "max_score: 20",
        "data/secret/b/test_group.yaml": "max_score: 80\nscore_aggregation: sum\n"
        "require_pass: secret/a",
        **ICPC_TESTS,
    },
}


@pytest.mark.parametrize(
    ("package", "failed", "expected"),
    [
        ("folders", {"sample/1": 0}, 100),
        ("folders", {"subtask2/2": 0.5}, 66.67),
        ("only samples", {"sample1": 0}, 50),
        ("hydro", {"b": 0, "d": 0}, 80),
        ("hydro", {"a": 0.5}, 50),
        ("hydro by names", {"1-2": 0}, 67),
        ("hydro by words", {"1-a": 0, "2-a": 0}, 50),
        ("hydro's cases", {}, 72.5),
        ("hydro's cases", {"a": 0.5, "c": 0.5}, 46),
        ("hydro plain", {"3": 0}, 66),
        ("uoj", {}, 100),
        ("uoj", {"t1": 0, "ex_t1": 0}, 66),
        ("uoj", {"ex_t1": 0}, 97),
        ("uoj subtasks", {"t1": 0.5}, 50),
        ("uoj subtasks", {"t3": 0}, 40),
        ("polygon", {"1": 0}, 15),
        ("polygon", {"3": 0}, 25),
        ("kattis", {"sample/1": 0, "secret/a/2": 0}, 70),
        ("kattis", {"secret/b/1": 0}, 30),
        ("kattis", {"secret/b/2": 0}, 65),
        ("icpc", {"secret/b/1": 0}, 60),
        ("icpc", {"secret/a/1": 0}, 0),
        ("icpc with folders", {}, 100),
        ("icpc with folders", {"sample/1": 0}, 20),
        ("icpc with folders", {"secret/a/more/1": 0}, 80),
    ],
)
def test_scores(package, failed, expected, tmp_path):
    write_files(tmp_path, PACKAGES[package])
    assert score(reading_at(tmp_path), failed) == expected


@pytest.mark.parametrize(("failed", "expected"), [({}, 100), ({"1": 0.5}, 49), ({"3": 0}, 25)])
def test_lemons_subtasks_depend_on_each_other(failed, expected, tmp_path):
    def case(points, names, *others):
        inputs, answers = ([f"p/{name}.{end}" for name in names] for end in ("in", "ans"))
        limits = {"timeLimit": 1000, "memoryLimit": 128}
        return {
            "fullScore": points,
            "inputFiles": [*inputs, *others],
            "outputFiles": answers,
            **limits,
        }

    cases = [case(25, "1"), case(75, "23", "1_lemon_SUbtaskDEPENDENCE_fLAg")]
    contest = json.dumps({"tasks": [{"sourceFileName": "add", "testCases": cases}]})
    write_files(tmp_path, {"day1.cdf": contest, **pairs(*(f"data/p/{n}" for n in "123"))})
    assert score(contest_at([tmp_path / "data"]).problems["add"](), failed) == expected
