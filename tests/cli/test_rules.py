"""`test` and `stress` judge by the problem's own rules, or say that they cannot."""

import json
import re

import pytest
from support import ROOT, gridhop, need, write_files

TEST = {"data/1.in": "9\n", "data/1.out": "3 6\n"}
CLASS = {"class/a.py": "print(4, 5)", "class/b.py": "print(1, 1)"}
TOP = "import sys\nok = lambda text: sum(map(int, text.split())) == 9\n"
TOP += "arg = lambda n: open(sys.argv[n]).read()\n"
CHECKERS = {
    "testlib": "sys.exit(0 if ok(arg(2)) else 1)",
    "icpc": "open(sys.argv[3] + 'judgemessage.txt', 'w')\nsys.exit(42 if ok(input()) else 43)",
    "lemon": "open(sys.argv[5], 'w').write('10' if ok(arg(2)) else '0')",
    "hustoj": "sys.exit(0 if ok(arg(3)) else 5)",
    "cms": "print(float(ok(arg(3))))",
    "syzoj": "print(100 * ok(open('user_out').read()))",
    "qduoj": "sys.exit(0 if ok(arg(2)) and len(sys.argv) == 3 else 1)",
}


def run(folder, files, *args):
    write_files(folder, files)
    done = gridhop(*args, cwd=folder)
    done.words = " ".join((done.out + done.err).split())
    done.records = [json.loads(line) for line in done.out.splitlines() if line.startswith("{")]
    return done


@pytest.mark.parametrize("kind", CHECKERS)
def test_each_convention_of_checkers(kind, tmp_path):
    files = {"k.py": TOP + CHECKERS[kind], **TEST, **CLASS}
    done = run(
        tmp_path, files, "test", "class", "--checker", "k.py", "--checker-type", kind, "--json"
    )
    assert [record["score"] for record in done.records] == [100, 0]


@pytest.mark.parametrize("command", [["test"], ["stress", "--no-reference", "--input", "data"]])
def test_a_checker_that_accepts_anything_is_not_trusted(command, tmp_path):
    done = run(tmp_path, {"k.py": "", **TEST, **CLASS}, *command, "class/b.py", "--checker", "k.py")
    assert done.returncode == 2 and "lemon" in done.err and "AC" not in done.out


def test_a_package_gives_the_checker_and_one_line_says_so(tmp_path):
    config = "time: 9s\nchecker_type: testlib\nchecker: k.py"
    files = {"data/config.yaml": config, "data/k.py": TOP + CHECKERS["testlib"], **TEST, **CLASS}
    files["data/1.out"] = "no valid output\n"
    done = run(tmp_path, files, "test", "class/a.py", "--memory-limit", 99)
    [line] = done.err.replace("\\", "/").splitlines()
    assert done.returncode == 0 and line.endswith(
        "1 test in data; 9 s, checker k.py from data/config.yaml; 99 MiB from --memory-limit"
    )
    assert run(tmp_path, {}, "test", "class/a.py", "--compare", "words").returncode == 1


def test_a_checkers_own_fault_is_no_verdict(tmp_path):
    files = {"k.py": TOP + CHECKERS["testlib"], "a.py": "print('x')", **TEST}
    done = run(tmp_path, files, "test", "a.py", "--checker", "k.py", "--json")
    assert (done.returncode, done.records[0]["verdict"], '"RE"' in done.out) == (2, None, False)


@pytest.mark.thorough
def test_testlib_is_found_in_the_package_or_asked_for(tmp_path):
    need("g++")
    files = {"k.cpp": '#include "testlib.h"\nint main() { return CODE; }', **TEST, **CLASS}
    args = "test", "class/a.py", "--checker", "k.cpp"
    assert "same folder" in run(tmp_path, files, *args).err
    assert run(tmp_path, {"data/lib/testlib.h": "#define CODE 1"}, *args).err.count(
        "accepted nothing"
    )


@pytest.mark.thorough
def test_the_manuals_checker(tmp_path):
    need("g++")
    [code] = re.findall(r"(?ms)^```cpp\n(.*?)^```", (ROOT / "docs/problems.md").read_text("utf-8"))
    files = {"k.cpp": code, "class/c.py": "print(4, 5, 6)", **TEST, **CLASS}
    done = run(tmp_path, files, "test", "class", "--checker", "k.cpp", "--json")
    assert [record["score"] for record in done.records] == [100, 0, 0]
    assert len(code.splitlines()) == 10


SAY = "import sys\nprint(4, flush=True)\n"


@pytest.mark.parametrize(
    ("source", "interactor", "code", "words"),
    [
        (
            "print(input(), 6)",
            SAY + "sys.exit(input()[-1] != open(sys.argv[3]).read()[2])",
            0,
            "AC",
        ),
        ("input()", SAY + "sys.exit(8)", 1, "rejects"),
        ("input()", SAY + "print('points 100', file=sys.stderr); sys.exit(7)", 0, "AC"),
        ("input()", SAY + "print('points 40', file=sys.stderr); sys.exit(7)", 1, "scores 40"),
        (
            "input(); print(0, flush=True); input()",
            SAY + "input(); sys.exit('too low')",
            1,
            "too low",
        ),
    ],
)
def test_an_interactor_from_a_package(source, interactor, code, words, tmp_path):
    files = {"data/config.yaml": "type: interactive\ninteractor: i.py\ntime: 9s", **TEST}
    done = run(tmp_path, files | {"data/i.py": interactor, "a.py": source}, "test", "a.py")
    assert done.returncode == code and words in done.words


@pytest.mark.parametrize(
    ("answers", "output", "options", "code"),
    [
        (["1.0000000000"], "1.0", [], 2),
        (["1.0000000000"], "1.0", ["--compare", "lines"], 1),
        (["1.0000000000"], "1.0", ["--tolerance", "0"], 0),
        (["1.0000000000"], "1.00001", [], 1),
        (["1"], "1.0", [], 1),
        (["1 0.333333"], "1.000000000 0.333333333", [], 2),
        (["1.33333"], "1.333333333", [], 2),
        (["1.33334"], "1.333333333", [], 1),
        (["1000000"], "1e+06", [], 1),
        (["1.00", "1.00"], "1", [], 2),
        (["1.00", "1.0 2"], "1", [], 1),
    ],
)
def test_rounding_is_no_verdict_unless_something_says_so(answers, output, options, code, tmp_path):
    files = {f"{n}.{end}": f"{text}\n" for n, text in enumerate(answers) for end in ("in", "out")}
    done = run(tmp_path, files | {"a.py": f"print('{output}')"}, "test", "a.py", "--json", *options)
    assert done.returncode == code and (code != 2 or done.records[0]["score"] is None)


@pytest.mark.parametrize(
    ("source", "decimals", "code", "input"),
    [
        ("print(n / 4)", 9, 2, "any"),
        ("print(n / 4)", 2, 2, "any"),
        ("print(n / 4 + (n > 5))", 9, 1, "6\n"),
    ],
)
def test_a_search_goes_on_past_rounding(source, decimals, code, input, tmp_path):
    files = {"a.py": f"n = int(input())\n{source}", "f.txt": "N\n\n1 <= N <= 9"}
    files["b.py"] = f"print('%.{decimals}f' % (int(input()) / 4))"
    done = run(tmp_path, files, "stress", "a.py", "b.py", "f.txt", "--json", "--seconds", 2)
    inputs = [finding["input"] for finding in done.records[0]["findings"]]
    assert done.returncode == code and len(inputs) == 1
    assert input in ("any", inputs[0])


@pytest.mark.parametrize(("sign", "code"), [("/", 2), ("//", 1)])
def test_a_whole_answer_may_be_a_real_number_if_others_are(sign, code, tmp_path):
    files = {"a.py": f"print('%.9f' % (int(input()) {sign} 3))", "f.txt": "N\n\n0 <= N <= 999"}
    files["b.py"] = f"print('%g' % (int(input()) {sign} 3))"  # This is how cout prints.
    done = run(tmp_path, files, "stress", "a.py", "b.py", "f.txt", "--json", "--seconds", 2)
    inputs = [finding["input"] for finding in done.records[0]["findings"]]
    assert done.returncode == code and [len(one) for one in inputs] == [2]


def test_where_any_answer_is_allowed_only_a_crash_is_a_verdict(tmp_path):
    text = "Print any one split.\n```input1\n9\n```\n```output1\n3 6\n```"
    done = run(
        tmp_path,
        {"s.md": text, **CLASS, "class/c.py": "1 / 0"},
        "test",
        "class",
        "--input",
        "s.md",
        "--json",
    )
    assert [record["verdict"] for record in done.records] == [None, None, "RE"]
    assert "--checker" in done.records[0]["error"]


def test_other_problems_tests_and_its_own_output_are_left_out(tmp_path):
    files = {"A.py": "print(42)\nif 0: open('A2.out', 'w')", "B.py": "", "A1.out": "42\n"}
    files |= dict.fromkeys(["A1.in", "A2.in", "A2.out", "B_1.in", "B_1.out"], "7\n")
    done = run(tmp_path, files, "test", "A.py")
    assert done.returncode == 0 and "1 of 1" in done.out and "Your output on A2 42↵" in done.words
    assert "B_1.in: warning" in done.err and "A2.out: warning" in done.err


@pytest.mark.parametrize("name", ["data/1.out", "data/config.yaml", "data/unpaired.ans"])
def test_the_spreadsheet_replaces_nothing_of_the_problem(name, tmp_path):
    files = {"data/config.yaml": "time: 9s\n", "data/unpaired.ans": "1\n", **TEST, **CLASS}
    assert run(tmp_path, files, "test", "class", "--csv", name).returncode == 2
    assert (tmp_path / name).read_text() == files[name]


@pytest.mark.parametrize(
    ("files", "options", "code", "words"),
    [
        ({"data/problem.md": "Print any one split."}, [], 2, "several answers"),
        ({"s.md": "Print any one split."}, ["--input", "data", "--input", "s.md"], 2, "several"),
        (
            {"more/1.in": "9", "more/1.out": "4 5"},
            ["--input", "data", "--input", "more"],
            1,
            "1 of 2",
        ),
        ({"data/spj.py": ""}, [], 2, "--checker"),
        ({"k.py": TOP + "print(0 * int(arg(2)[0]))"}, ["--checker", "k.py"], 2, "--checker-type"),
        (
            {"data/k.py": TOP + CHECKERS["testlib"]}
            | {"data/config.yaml": "{checker_type: testlib, checker: k.py, cases: [input: 1.in]}"},
            [],
            0,
            "1 of 1",
        ),
    ],
)
def test_nothing_that_was_given_is_passed_over(files, options, code, words, tmp_path):
    done = run(tmp_path, {**TEST, **CLASS, **files}, "test", "class/a.py", *options)
    assert done.returncode == code and words in done.words
