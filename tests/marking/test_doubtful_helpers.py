"""A fault of the coach's own programs costs no student a mark, and blames none."""

import json

import pytest
from support import gridhop

pytestmark = pytest.mark.thorough
RIGHT = "input()\nprint(sum(map(int, input().split())))\n"


@pytest.fixture
def marked(tmp_path):
    files = {"class/amy.py": RIGHT, "class/bob.py": RIGHT, "right.py": RIGHT}
    files |= {"tests/1.in": "1\n5\n", "tests/1.out": "5\n"}
    files["format.txt"] = "n\na_1 ... a_n\n1 <= n <= 3\n1 <= a_i <= 9\n"

    def run(more, *options):
        for name, text in (files | more).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        done = gridhop("test", "class", "--json", *options, cwd=tmp_path)
        return done, [json.loads(line) for line in done.out.splitlines()]

    return run


@pytest.mark.parametrize(
    ("more", "options", "why"),
    [
        ({"right.py": "print(0)\n"}, [], "the reference failed"),
        ({"no.py": "exit(1)\n"}, ["--validator", "no.py"], "The validator passed none"),
    ],
)
def test_a_failing_helper_leaves_the_marks(marked, more, options, why):
    search = "--generator", "format.txt", "--reference", "right.py", "--seconds", "1"
    done, rows = marked(more, *search, *options)
    assert done.returncode == 2 and why in done.out
    assert [(row["verdict"], row["passed"]) for row in rows] == [(None, 1)] * 2


def test_an_answer_that_overflowed_is_no_answer(marked):
    reference = """#include <cstdio>
int main() { int n, a, s = 0; scanf("%d", &n);
    while (n--) scanf("%d", &a), s += a; printf("%d", s); }"""
    more = {"int.cpp": reference, "tests/2.in": "2\n2000000000 2000000000\n"}
    done, rows = marked(more, "--reference", "int.cpp")
    assert "does not count" in done.err and [row["total"] for row in rows] == [1, 1]


def test_an_imported_package_is_no_student(marked):
    more = {"class/cat/main.py": "from lib import u\n", "class/cat/lib/u.py": RIGHT}
    assert [row["verdict"] for row in marked(more)[1]] == ["AC"] * 3


def test_a_column_that_the_coach_added_is_not_replaced(marked, tmp_path):
    marked({}, "--csv", "marks.csv")
    edited = (tmp_path / "marks.csv").read_bytes().replace(b'"note"', b'"note","mine"')
    (tmp_path / "marks.csv").write_bytes(edited)
    assert marked({}, "--csv", "marks.csv")[0].returncode == 2
    assert (tmp_path / "marks.csv").read_bytes() == edited


@pytest.mark.parametrize(
    "words", ["Relative error must not exceed 0.01%.", "Print at least 4 correct decimal places."]
)
def test_an_error_of_unknown_size_is_a_doubt(tmp_path, words):
    statement = f"## Output\n{words}\n```input1\n1\n```\n```output1\n1.00001\n```\n"
    (tmp_path / "a.md").write_text(statement)
    (tmp_path / "a.py").write_text("print(1.00003)\n")
    assert gridhop("test", "a.py", "--input", "a.md", cwd=tmp_path).returncode == 2
