"""Each judge's own marks, one row for each student, and tests that are too weak."""

import json
import zipfile

import pytest
from support import gridhop, need, write_files

ECHO = "print(input())"
TESTS = {f"{n}.{end}": f"{n}\n" for n in (1, 2) for end in ("in", "out")}
DATA = {f"data/{name}": text for name, text in TESTS.items()}


def marked(folder, files, *args):
    write_files(folder, files)
    done = gridhop("test", *args, "--json", cwd=folder)
    return [json.loads(line) for line in done.out.splitlines()]


def checker(words, code):
    return f"""import sys
output, answer = (open(name).read() for name in sys.argv[2:4])
if output == answer:
    sys.exit(print("ok fine", file=sys.stderr))
print({words!r} if output == "0\\n" else "wrong answer", file=sys.stderr)
sys.exit({code} if output == "0\\n" else 1)"""


@pytest.mark.parametrize(
    ("words", "code", "score"),
    [("points 0.5 x", 7, 50), ("points 30 x", 7, 30), ("wrong answer score(7)", 1, 14)],
)
def test_hydros_checker(words, code, score, tmp_path):
    config = "checker_type: testlib\nchecker: c.py"
    files = {**DATA, "data/config.yaml": config, "data/c.py": checker(words, code)}
    assert marked(tmp_path, {**files, "a.py": "print(0)"}, "a.py")[0]["score"] == score


def test_lemons_points_are_out_of_one(tmp_path):
    case = {"fullScore": 50, "timeLimit": 9000, "memoryLimit": 99}
    case |= {"inputFiles": ["1.in"], "outputFiles": ["1.out"]}
    task = {"problemTitle": "a", "comparisonMode": 5, "specialJudge": "c.exe", "testCases": [case]}
    task |= {"standardInputCheck": True, "standardOutputCheck": True}
    files = {"c.cdf": json.dumps({"tasks": [task]}), "data/c.py": checker("points 0.5", 7)}
    files |= {**DATA, "source/amy/a.py": "print(0)"}
    assert marked(tmp_path, files, "source")[0]["score"] == 25


@pytest.mark.parametrize(
    ("kind", "file", "score"),
    [("scoring", "score", 0.5), ("scoring", "score_multiplier", 50), ("pass-fail", "score", None)],
)
def test_a_validator_of_several_files_gives_a_score(kind, file, score, tmp_path):
    need("gcc")
    main = f"""#include <stdio.h>
int is_number(void);
int main(void) {{
    if (!is_number()) return 43;
    fputs("0.5", fopen("feedback/{file}.txt", "w"));
    return 42;
}}"""
    files = {
        "p/problem.yaml": f"problem_format_version: 2025-09\ntype: {kind}",
        "p/output_validator/v.c": main,
        "p/output_validator/read.c": """#include <stdio.h>
int is_number(void) { int n; return scanf("%d", &n) == 1 && n == 1; }""",
        "p/data/secret/1.in": "1\n",
        "p/data/secret/1.ans": "1\n",
        "a.py": ECHO,
    }
    assert marked(tmp_path, files, "a.py", "--input", "p")[0]["score"] == score


def test_a_checker_in_a_zip_can_be_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "d.zip", "w") as archive:
        for name, text in {**TESTS, "checker.py": checker("points 0.5", 7)}.items():
            archive.writestr(name, text)
    args = "a.py", "--input", "d.zip", "--checker", "d.zip/checker.py"
    assert marked(tmp_path, {"a.py": "print(0)"}, *args)[0]["score"] == 50


def test_a_lost_subtask_is_skipped_and_a_copy_runs_once(tmp_path):
    groups = {"subtask1": [1], "subtask2": [1, 22, 333]}
    files = {
        f"data/{group}/{n}.{end}": f"{n}\n"
        for group, inputs in groups.items()
        for n in inputs
        for end in ("in", "out")
    }
    program = "import os\nn = input()\nwhile n == '22': pass\nprint(n)"
    files |= {"class/a.py": program, "class/b.py": ECHO}
    slow, right = marked(tmp_path, files, "class", "--time-limit", "0.5")
    assert [test["verdict"] for test in slow["tests"]] == ["AC", "AC", "TLE", "skipped"]
    assert (slow["score"], slow["passed"], right["score"]) == (50, 2, 100)
    first, copy = right["tests"][:2]
    assert (first["seconds"], first["memory_mib"]) == (copy["seconds"], copy["memory_mib"])


def test_each_program_has_one_row(tmp_path):
    need("gcc")
    files = {
        "class/a/main.c": "#include <stdio.h>\nint f(void);\nint main() { return f(); }",
        "class/a/f.c": '#include <stdio.h>\nint f(void) { printf("%c\\n", getchar()); return 0; }',
        "class/b/main.py": "import part",
        "class/b/part.py": ECHO,
        "class/group/amy.c": '#include <stdio.h>\nint main() { puts("1"); }',
        "class/group/bob.c": "int mian() { return 0; }",
        "class/group/cy.kt": "fun main() {}",
        "class/std.py": ECHO,
    }
    rows = marked(tmp_path, files | DATA, "class", "--reference", "class/std.py")
    assert [row["verdict"] for row in rows] == ["AC", "AC", "WA", "CE", None, "AC"]


def test_odd_folders_make_no_more_students(tmp_path):
    files = {f"data/{task}/{name}": text for task in ("ex1", "ex2") for name, text in TESTS.items()}
    programs = ["amy/ex1.py", "fay/T1/ex1.py", "fay/T2/ex2.py", "two/x/ex1.py", "two/y/ex1.py"]
    rows = marked(tmp_path, files | {f"source/{name}": ECHO for name in programs}, "source")
    assert {row["student"] for row in rows} == {"amy", "fay", "two/x", "two/y"}
    assert not any("another name" in row.get("error", "") for row in rows)


def test_a_program_that_loses_its_output_gets_a_hint(tmp_path):
    need("g++")
    program = """#include <iostream>
#include <cstdio>
int main() { std::ios::sync_with_stdio(false); std::cout << 1; fclose(stdout); }"""
    rows = marked(tmp_path, {**DATA, "class/a.cpp": program, "class/b.py": ECHO}, "class")
    assert "fclose" in rows[0]["notes"][0]


def test_one_new_test_catches_both_wrong_programs(tmp_path):
    files = {
        "class/amy.py": "print(abs(int(input())))",
        "class/bob.py": "print(max(0, int(input())))",
        "class/cy.py": ECHO,
        "std.py": ECHO,
        "format.txt": "N\n\n-9 <= N <= 9\n",
    }
    search = "--reference", "std.py", "--generator", "format.txt", "--seconds", "1"
    rows = marked(tmp_path, files | DATA, "class", *search, "--save", "more")
    assert [row["caught_by"] for row in rows] == [["stress"], ["stress"], []]
    assert [row["score"] for row in rows] == [100] * 3
    again = marked(tmp_path, {}, "class", "--input", "data", "--input", "more")
    assert [row["score"] for row in again] == [66.67, 66.67, 100]
