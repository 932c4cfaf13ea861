"""`test` on a contest, and the rule of named files."""

import csv
import json

import pytest
from support import gridhop, need, write_files

ADD, TWICE = "print(sum(map(int, input().split())))", "print(2 * int(input()))"
DATA = {
    "data/add/1.in": "1 2\n",
    "data/add/1.ans": "3\n",
    "data/twice/1.in": "4\n",
    "data/twice/1.ans": "8\n",
}
CONTEST = {
    **DATA,
    "source/amy/add.py": "print(0)",
    "source/amy/twice2.py": TWICE,
    "source/bob/ADD/Add.py": ADD,
    "source/bob/ADD/brute.py": "print(0)",
    "source/bob/twice.py": TWICE,
    "source/cat/add.py": ADD,
}
IN_FILES = "import sys\nsys.stdin, sys.stdout = open('add.in'), open('add.out', 'w')\n" + ADD
RULE = "--reads", "add.in", "--writes", "add.out"


def run(folder, files, *args, **options):
    write_files(folder, files)
    done = gridhop("test", *args, cwd=folder, **options)
    done.records = [json.loads(line) for line in done.out.splitlines() if line.startswith("{")]
    return done


def test_each_program_meets_its_own_problem_and_the_rows_are_ranked(tmp_path):
    done = run(tmp_path, CONTEST, "source", "--csv", "marks.csv")
    rows = list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:5] for row in rows] == [
        ["rank", "student", "add", "twice", "total"],
        ["1", "bob", "100", "100", "200"],
        ["2", "cat", "100", "0", "100"],
        ["3", "amy", "0", "0", "0"],
    ]
    assert [row[-1] for row in rows[1:]] == ["", "no file", "a file under another name: twice2.py"]
    assert "0 (no file)" in done.out
    assert done.returncode == 1 and done.out.split()[5:10] == rows[1][:5]


def test_two_programs_for_one_problem_get_no_score(tmp_path):
    files = {**DATA, "source/amy/add.py": ADD, "source/amy/add/add.py": "print(0)"}
    add, twice = run(tmp_path, files, "source", "--json").records
    assert (add["score"], twice["score"], twice["file"]) == (None, 0, None)
    assert "several programs" in add["error"]


def test_students_may_lie_in_the_folders_of_their_classes(tmp_path):
    files = {
        **DATA,
        "source/1/amy/add.py": ADD,
        "source/2/bob/T2.py": TWICE,
        "source/2/cat/add.py": ADD,
    }
    records = run(tmp_path, files, "source", "--json").records
    assert [record["student"] for record in records[::2]] == ["1/amy", "2/cat", "2/bob"]
    assert "T2.py" in records[-1]["error"]


def test_a_contest_in_another_layout_gets_no_marks(tmp_path):
    done = run(tmp_path, {**DATA, "source/amy_add.py": ADD}, "source")
    assert done.returncode == 2 and "looks like a contest" in done.err


def test_one_source_is_tested_on_the_problem_of_its_name(tmp_path):
    [record] = run(tmp_path, {**DATA, "twice.py": TWICE}, "twice.py", "--json").records
    assert (record["score"], record["total"]) == (100, 1)


def test_each_slip_with_the_named_files_scores_nothing(tmp_path):
    need("gcc")

    def in_c(reads, writes):
        lines = [
            f'freopen("{reads}", "r", stdin);' * bool(reads),
            f'freopen("{writes}", "w", stdout);' * bool(writes),
        ]
        guarded = "\n#ifndef ONLINE_JUDGE\n" + "".join(lines) + "\n#endif\n"
        work = 'int a = 0, b = 0; scanf("%d%d", &a, &b); printf("%d", a + b);'
        return f"#include <stdio.h>\nint main(void) {{ {guarded} {work} }}"

    slips = {
        "a.c": (in_c("add.in", "add.out"), []),
        "b.c": (in_c("abd.in", "add.out"), ["opened abd.in"]),
        "c.c": (in_c("add.in", "add.ans"), ["wrote add.ans"]),
        "d.c": (in_c("add.in", ""), ["printed to standard output"]),
        "e.c": (in_c("", "add.out"), ["read standard input"]),
        "f.py": (IN_FILES.replace("add.in", "D:/add.in"), ["opened D:/add.in"]),
    }
    files = {**DATA, **{f"class/{name}": text for name, (text, _) in slips.items()}}
    records = run(tmp_path, files, "class", "--input", "data/add", *RULE, "--json").records
    assert [record["score"] for record in records] == [100, 0, 0, 0, 0, 0]
    assert [record["notes"] for record in records] == [notes for _, notes in slips.values()]


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ([], [None]),
        (["--reads", "-", "--writes", "-"], [100, 0]),
        ([*RULE, "--reads", "-", "--writes", "-"], [100, 100]),
    ],
)
@pytest.mark.thorough
def test_a_class_that_disagrees_needs_the_rule(options, scores, tmp_path):
    files = {**DATA, "class/a.py": ADD, "class/b.py": IN_FILES}
    done = run(tmp_path, files, "class", "--input", "data/add", *options, "--json")
    assert [record["score"] for record in done.records] == scores
    assert ("disagree" in done.err) == (not options)


def test_the_table_fits_and_every_file_has_a_row(tmp_path):
    tests = {f"data/random{n}.{end}": "0\n" for n in range(9) for end in ("in", "ans")}
    others = dict.fromkeys(["class/bob.kt", "class/cat", "class/dan.cpp.bak"], "fun main() {}")
    done = run(tmp_path, {**tests, **others, "class/amy.py3": ADD}, "class", env={"COLUMNS": "50"})
    assert max(map(len, done.out.splitlines())) <= 50 and "AAAAAAAAA" in done.out
    assert (
        "A = Accepted" in done.out and "Accepted: 1 of 4." in done.out and "--run" not in done.out
    )


@pytest.mark.thorough
def test_a_link_error_names_the_symbol(tmp_path):
    need("gcc")
    files = {**DATA, "class/a.c": "int mian(void) { return 0; }"}
    assert "main" in run(tmp_path, files, "class", "--input", "data/add").out


def test_a_folder_that_a_tool_made_is_no_student(tmp_path):
    done = run(tmp_path, {**CONTEST, "source/venv/lib/site.py": ""}, "source", "--json")
    assert {record["student"] for record in done.records} == {"amy", "bob", "cat"}


def test_a_test_that_carries_a_packages_points_is_run_only_as_it_was_saved(tmp_path):
    config = "subtasks:\n- score: 100\n  cases:\n  - {input: 1.in, output: 1.out}\n"
    files = {"data/1.in": "ab", "data/1.out": "2", "a.py": "print(len(open(0).read()) - 1)"}
    assert run(tmp_path, files, "a.py").returncode == 0
    assert run(tmp_path, {"data/config.yaml": config}, "a.py").returncode == 1
