"""`gridhop test`: on one program, on a class, and with an interactor."""

import csv
import json
from pathlib import Path

import pytest
from support import gridhop, need, posix_only, write_files

RIGHT, WRONG = "print(2 * int(input()))", "print(2 * abs(int(input())))"
TESTS = {"t/2.in": "-30\n", "t/2.out": "-60\n", "t/10.in": "4\n", "t/10.out": "8\n"}


def run(folder, files, *args):
    write_files(folder, files)
    done = gridhop("test", *args, cwd=folder)
    done.words = " ".join((done.out + done.err).split())
    return done


def test_one_program_gets_a_row_for_each_test_and_its_smallest_failure(tmp_path):
    files = {"a.py": WRONG, "tests/3.in": "-1", "tests/3.ans": "-2", "tests/4.in": "5"}
    done = run(
        tmp_path, files | {f"tests/{name[2:]}": text for name, text in TESTS.items()}, "a.py"
    )
    assert [line.split()[:2] for line in done.out.splitlines()[:3]] == [
        ["2", "WA"],
        ["3", "WA"],
        ["4", "--"],
    ]
    assert done.returncode == 1 and "Input -1↵ Expected -2↵" in done.words
    assert "tests in tests" in done.err and "4.in: warning" in done.err and "33.33" in done.out
    record = json.loads(run(tmp_path, {"b.py": RIGHT}, "a.py", "--reference", "b.py", "--json").out)
    assert (record["passed"], record["total"], record["score"]) == (2, 4, 50)


@posix_only
@pytest.mark.thorough
def test_no_student_vanishes(tmp_path):
    files = {
        "c/ann/a.py": "raw_input = 0\n" + RIGHT,
        "c/ann/notes/plan.txt": "",
        "c/ann/venv/x.py": "",
        "c/bob/a.cpp.txt": "",
        "c/cat/essay.doc": "",
        "c/dan.zip": "",
        "c/eve/a.py": "if 0: xrange(1)\n" + WRONG,
    }
    write_files(tmp_path, files | TESTS)
    (tmp_path / "c" / "fay").symlink_to(tmp_path / "c" / "ann")
    expected = ["c/ann/a.py", "c/bob/a.cpp.txt", "c/cat", "c/dan.zip", "c/eve/a.py", "c/fay"]
    for command in (["test", "c", "--input", "t"], ["check", "flea", "c"]):
        done = gridhop(*command, "--csv", "m.csv", "--json", cwd=tmp_path)
        rows = list(csv.DictReader((tmp_path / "m.csv").read_text("utf-8-sig").splitlines()))
        assert done.returncode == 1 and sorted(row["file"] for row in rows) == expected
        assert "Python 2" in next(row["note"] for row in rows if "eve" in row["file"])
        assert len(done.out.splitlines()) == len(expected)


def test_a_class_in_groups_has_a_row_for_each_student_and_the_cause_of_each_error(tmp_path):
    files = {"c/A/ann/src/a.py": "print(", "c/A/ann/bin/a.exe": "", "c/A/bob/a.docx": ""}
    files["c/Bin/a.docx"] = ""  # At the top, this is a student's name.
    run(tmp_path, files | TESTS, "c", "--input", "t", "--csv", "m.csv")
    rows = csv.DictReader((tmp_path / "m.csv").read_text("utf-8-sig").splitlines())
    notes = {Path(row["file"]).name: row["note"] for row in rows}
    assert list(notes) == ["a.py", "bob", "Bin"] and "SyntaxError" in notes["a.py"]


@pytest.mark.parametrize("flags", ["-Werror", "-Wall -Werror"])
def test_werror_refuses_only_what_the_users_own_flags_warn_of(flags, tmp_path):
    need("gcc")
    source = "int main(void) { int unset; return unset; }"
    done = run(tmp_path, {"a.c": source, **TESTS}, "a.c", "--input", "t", f"--flags={flags}")
    assert ("CE" in done.words) == ("-Wall" in flags) and "C++" not in done.words


def test_a_partial_score_counts_in_proportion(tmp_path):
    checker = "import sys\n_, mine, right = (open(name).read() for name in sys.argv[1:])\n"
    checker += "print('points', 10 if mine == right else 4, file=sys.stderr)\nsys.exit(7)"
    files = {"c/a.py": WRONG, "c/b.py": RIGHT, "k.py": checker, **TESTS}
    done = run(tmp_path, files, "c", "--input", "t", "--checker", "k.py")
    assert [line.split()[1:5] for line in done.out.splitlines()[1:3]] == [
        ["WA", "70", "WA", "40%"],
        ["AC", "100", "AC", "AC"],
    ]


def test_stress_testing_changes_the_verdict_but_not_the_score(tmp_path):
    files = {"c/a.py": WRONG, "b.py": RIGHT, "f.txt": "N\n-9 <= N <= 9", "1.in": "1", "1.out": "2"}
    done = run(tmp_path, files, "c", "--reference", "b.py", "--generator", "f.txt", "--save", "new")
    assert done.returncode == 1 and "WA 100 AC" in done.words and "too weak" in done.words
    assert [path.read_bytes() for path in sorted((tmp_path / "new").iterdir())] == [
        b"-1\n",
        b"-2\n",
    ]


INTERACTOR = """import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
sys.exit(0 if int(input()) == 2 * n else 1)"""
LAST_WORD = "print(1, flush=True); input(); print(2)"
SILENT = "import sys\nout = open(1, 'w')\n"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("source", "interactor", "code", "words"),
    [
        (RIGHT, INTERACTOR, 0, "AC"),
        (WRONG + "\nwhile True: input()", INTERACTOR, 1, "judge: -30 you: 60"),
        ("input()", INTERACTOR, 1, "still waiting"),
        ("input(); 1 / 0", INTERACTOR, 1, "ZeroDivisionError"),
        ("print(-60, flush=True); input(); 1 / 0", INTERACTOR, 1, "Runtime error"),
        (SILENT + "print(-60, file=out); sys.stdin.read()", INTERACTOR, 1, "never flushed"),
        ("input(); input()", INTERACTOR, 1, "it was waiting"),
        ("print(input(), end='', flush=True); input()", LAST_WORD, 1, "no newline"),
        (RIGHT, "import sys\nprint(1)\nopen(sys.argv[2], 'w').write('2')", 0, "give --checker"),
        ("while True: pass", INTERACTOR, 1, "still running"),
        (
            "while True: print(1)",
            "while True: print(input() * 99, flush=True)",
            1,
            "stopped reading",
        ),
        (RIGHT, "1 / 0", 2, "the interactor failed"),
        (RIGHT, SILENT + "print(1, file=out); sys.stdin.read()", 2, "the interactor failed"),
    ],
    ids=[
        *("right", "wrong", "ends early", "crashes", "crashes last", "no flush", "waits"),
        *("no newline", "no checker", "slow", "never reads"),
        *("judge crashes", "judge does not flush"),
    ],
)
def test_an_interactive_program_or_its_interactor_is_blamed(
    source, interactor, code, words, tmp_path
):
    files = {"a.py": source, "judge.py": interactor, "1.in": "-30"}
    done = run(tmp_path, files, "a.py", "--interactor", "judge.py", "--time-limit", 1.5)
    assert done.returncode == code and words in done.words
    assert ("flushed" in done.words) == ("file=out" in source + interactor)


def test_stress_shrinks_the_hidden_input(tmp_path):
    need("gcc")
    source = (
        '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n % 7 * 2); }'
    )
    generator = "import random\nprint(random.randint(0, 10**6))"
    write_files(tmp_path, {"a.c": source, "judge.py": INTERACTOR, "gen.py": generator})
    args = "a.c", "gen.py", "--no-reference", "--interactor", "judge.py", "--json"
    done = gridhop("stress", *args, "--seconds", 60, cwd=tmp_path)
    assert json.loads(done.out)["findings"][0]["input"] == "7\n"


TO_THE_END = "import sys\nprint(len(sys.stdin.read()))"
TO_THE_LINE_END = "import sys\nprint(len(sys.stdin.readline()[:-1]))"


@pytest.mark.parametrize(
    ("answer", "program", "compare", "code"),
    [
        ("3\n", TO_THE_END, "lines", 0),
        ("3\n", TO_THE_LINE_END, "lines", 1),
        ("3", TO_THE_END, "lines", 0),
        ("3", TO_THE_LINE_END, "lines", 0),
        ("3", "print(3)", "exact", 1),
        ("3", "print(end='3')", "exact", 0),
        ("3", "print(4)", "lines", 1),
    ],
)
def test_an_input_may_have_no_last_line_end(answer, program, compare, code, tmp_path):
    files = {"1.in": "abc", "1.out": answer, "a.py": program}
    done = run(tmp_path, files, "a.py", "--compare", compare)
    assert done.returncode == code
    assert ("With one, the program passes" in done.words) == (code == 1 and answer == "3\n")


@pytest.mark.parametrize("codec", ["utf-8", "gbk"])
def test_a_program_gets_the_bytes_of_its_tests_and_keeps_those_of_its_strings(codec, tmp_path):
    need("gcc")
    source = "#include <stdio.h>\n#include <string.h>\nchar s[99]; // 誠\n"
    source += (
        'int main() { scanf("%s", s); printf("%d %d 誠", !strcmp(s, "你好"), (int)strlen(s)); }'
    )
    texts = {"a.c": source, "1.in": "你好\r\n", "1.out": f"1 {len('你好'.encode(codec))} 誠\n"}
    files = {name: text.encode(codec) for name, text in texts.items()}
    assert run(tmp_path, files, "a.c").returncode == 0


def test_a_long_output_is_no_reason_to_save_a_short_input(tmp_path):
    write_files(
        tmp_path, {"a.py": "print(*range(9999), sep='\\n')", "b.py": "print(1)", "1.in": "1\n"}
    )
    done = gridhop("stress", "a.py", "b.py", "--input", "1.in", cwd=tmp_path)
    assert done.returncode == 1 and "To save all" not in done.out
