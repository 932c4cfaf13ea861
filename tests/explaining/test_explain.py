"""`--explain`, on programs whose faulty line is known."""

import json
import shutil

import pytest
from support import EXAMPLES, gridhop, need, write_files

FORMAT = "N\nA_1 ... A_N\n\n1 <= N <= 4\n0 <= A_i <= 2\n"
READ = "n = int(input())\na = list(map(int, input().split()))\n"
RISES = READ + "print(sum(x < y for x, y in zip(a, a[1:])))"


def causes(folder, files, *args):
    write_files(folder, files)
    done = gridhop(*args, "--json", cwd=folder)
    assert done.returncode == 1, done.err
    assert all((folder / name).read_text() == text for name, text in files.items())
    [finding] = json.loads(done.out)["findings"]
    return finding["causes"]


def stressed(folder, text):
    files = {"a.py": text, "b.py": RISES, "f.txt": FORMAT}
    return causes(folder, files, "stress", *files, "--explain")


def test_an_edit_is_shown_before_and_after(tmp_path):
    wrong = (
        READ + "c = 0\nfor i in range(1, n):\n    if a[i - 1] <= a[i]:\n        c += 1\nprint(c)"
    )
    before, after = "if a[i - 1] <= a[i]:", "if a[i - 1] < a[i]:"
    assert stressed(tmp_path, wrong) == [
        {"kind": "edit", "line": 5, "before": before, "after": after}
    ]


@pytest.mark.thorough
def test_a_wrong_method_gets_no_line(tmp_path):
    assert stressed(tmp_path, READ + "print(len(set(a)) - 1)") == []


@pytest.mark.thorough
def test_the_readmes_overflow_is_traced_to_its_declaration(tmp_path):
    need("g++")
    shutil.copytree(EXAMPLES / "range_sum", tmp_path, dirs_exist_ok=True)
    [cause] = causes(tmp_path, {}, "stress", "mine.cpp", "accepted.py", "format.txt", "--explain")
    assert (cause["kind"], cause["line"]) == ("overflow", 12)
    assert cause["after"] in (EXAMPLES.parent / "README.md").read_text("utf-8")


@pytest.mark.thorough
@pytest.mark.parametrize(("other_answer", "lines"), [("4", [4]), ("5", [])])
def test_under_test_every_test_must_pass_with_the_change(other_answer, lines, tmp_path):
    need("gcc")
    text = '#include <stdio.h>\nint main(void) {\nlong long a; scanf("%lld", &a);'
    text += '\nint b = a * a;\nprintf("%d", b); }'
    files = {
        "a.c": text,
        "1.in": "100000",
        "1.ans": "10000000000",
        "2.in": "2        ",
        "2.ans": other_answer,
    }
    assert [cause["line"] for cause in causes(tmp_path, files, "test", "a.c", "--explain")] == lines


@pytest.mark.thorough
def test_a_slow_program_gets_its_busiest_line(tmp_path):
    text = "for i in range(10**5):\n    for j in range(10**5):\n        k = i + j"
    files = {"a.py": text, "1.in": "1\n", "1.ans": "1\n"}
    [cause] = causes(tmp_path, files, "test", "a.py", "--explain", "--time-limit", "0.2")
    assert cause["kind"] == "slow" and cause["line"] in (2, 3)


def test_what_is_left_over_from_the_case_before_is_named(tmp_path):
    each = "for _ in range(int(input())):\n"
    files = {
        "a.py": "best = 0\n" + each + "    best = max(best, int(input()))\n    print(best)",
        "b.py": each + "    print(input())",
        "f.txt": "T\ncase_1\n...\ncase_T\n\ncase:\nN\n\n1 <= T <= 5\n1 <= N <= 9\n",
    }
    assert [cause["kind"] for cause in causes(tmp_path, files, "stress", *files)] == ["state"]


SUMS = """total = 0
for a in map(int, input().split()):
    total += a
print(total)
"""


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [("print(", "    print(", 4), ("total += a", "total + a", 3), ("input()", "input('a: ')", 2)],
)
def test_slips_that_only_python_has(right, wrong, line, tmp_path):
    files = {"a.py": SUMS.replace(right, wrong), "b.py": SUMS, "f.txt": "A B\n\n1 <= A, B <= 99\n"}
    write_files(tmp_path, files)
    done = gridhop("stress", *files, "--explain", "--json", cwd=tmp_path)
    [cause] = json.loads(done.out)["findings"][0]["causes"]
    assert (cause["line"], cause["after"]) == (line, SUMS.split("\n")[line - 1].strip())


@pytest.mark.thorough
def test_an_edit_that_mends_the_only_failing_input_proves_too_little(tmp_path):
    files = {
        "a.py": "n = int(input())\nprint(n if n > 1 else 0)",
        "b.py": "print(input())",
        "f.txt": "N\n\n1 <= N <= 10^9\n",
    }
    write_files(tmp_path, files)
    done = gridhop("stress", *files, "--explain", "--json", cwd=tmp_path)
    [finding] = json.loads(done.out)["findings"]
    assert finding["causes"] == []
    assert finding["experiments"] == [{"kind": "edit", "outcome": "could not be checked"}]
