"""Real programs on which the evidence points both ways, and checks that may not run."""

import json
import subprocess
import sys

import pytest
from support import GRIDHOP, apples_compiler, gridhop, need, write_files

pytestmark = pytest.mark.thorough
FORMAT = "N\n\n1 <= N <= 9\n"
EMPTY_ARRAY = """#include <stdio.h>
int main(void) { int n; scanf("%d", &n); int gaps[n - 1]; printf("%d\\n", n); }"""
WRONG_AT_ONE = "n = int(input())\nprint(n + (n == 1))"
PAST_THE_END = """#include <stdio.h>
int a[9], b[99];
%s
int main(void) { int n = read(); a[n] = n; printf("%%d\\n", a[n]); }"""
READ = 'int read(void) { int n; scanf("%d", &n); return n; }'
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit -v")


def run(folder, files, *args, **options):
    need("gcc", "g++")
    write_files(folder, files)
    return gridhop(*args, cwd=folder, **options)


def stressed(folder, files, *options, **more):
    return run(folder, files, "stress", *files, "--seconds", "1", *options, **more)


def test_a_disputed_input_is_explained_and_saved_with_no_answer(tmp_path):
    files = {"a.py": WRONG_AT_ONE, "b.c": EMPTY_ARRAY, "f.txt": FORMAT}
    done = stressed(tmp_path, files, "--json", "--save", "s", "-o", "a.html")
    record = json.loads(done.out)
    assert (done.returncode, record["verdict"], record["findings"][0]["input"]) == (2, None, "1\n")
    assert record["findings"][0]["causes"][0]["line"] == 2 and (tmp_path / "a.html").exists()
    assert [path.name for path in (tmp_path / "s").iterdir()] == ["undecided.in"]
    assert stressed(tmp_path, files, "--trust-reference").returncode == 1


def test_only_a_program_that_differs_on_a_disputed_answer_gets_no_score(tmp_path):
    files = {"c/a.py": WRONG_AT_ONE, "c/b.py": "print(input())", "b.c": EMPTY_ARRAY}
    files |= {"data/1.in": "1\n", "data/2.in": "2\n"}
    done = run(tmp_path, files, "test", "c", "--reference", "b.c", "--json")
    assert [json.loads(line)["score"] for line in done.out.splitlines()] == [None, 100]


@pytest.mark.parametrize("is_clang", [False, True])
def test_a_failure_on_an_input_that_overflowed_is_disputed(is_clang, tmp_path):
    generator = """#include <cstdio>
#include <cstdlib>
int main() { __int128 wide = rand(); wide *= 3; printf("%d\\n", rand() + 2000000000); }"""
    files = {"a.py": "print(abs(int(input())))", "b.py": "print(input())", "g.cpp": generator}
    env = apples_compiler(tmp_path) if is_clang else {}
    done = stressed(tmp_path, files, env=env)
    assert done.returncode == 2 and "overflowed in g.cpp" in done.out
    assert stressed(tmp_path, files | {"a.py": "print(0)"}, env=env).returncode == 1


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("a.c", f"inline {READ}"),
        (
            "a.cpp",
            "#include <algorithm>\nstruct A { static const int MOST = 99; };\n"
            + READ.replace("return n", "return std::min(n, A::MOST)"),
        ),
    ],
)
def test_the_checks_build_where_the_program_does(name, function, tmp_path):
    files = {name: PAST_THE_END % function, "b.py": "print(input())", "f.txt": FORMAT}
    assert "index 9 out of bounds" in stressed(tmp_path, files).out


def under_a_cap(folder, files, mib, *args):
    need("gcc")
    write_files(folder, files)
    command = ["sh", "-c", f'ulimit -v {mib << 10}; exec "$@"', "sh", *GRIDHOP, *args]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@linux_only
@pytest.mark.parametrize(("most", "code"), [(8, 0), (9, 1)])
def test_under_a_cap_on_memory_the_indices_are_checked_and_the_rest_is_named(most, code, tmp_path):
    generator = f"import random\nprint(random.randint(1, {most}))"
    files = {"a.c": PAST_THE_END % READ, "b.py": "print(input())", "g.py": generator}
    done = under_a_cap(tmp_path, files, 30_000, "stress", *files, "--seconds", "1")
    assert done.returncode == code and (code or "sanitizers cannot be used" in done.stderr)


@linux_only
def test_a_cap_on_memory_is_not_the_programs_fault(tmp_path):
    files = {"a.py": "a = bytes(7 << 30)\nprint(1)", "1.in": "\n", "1.out": "1\n"}
    done = under_a_cap(tmp_path, files, 6000, "test", "a.py", "--memory-limit", "9000")
    assert done.returncode == 2 and "ulimit -v" in done.stderr


CHECKER = """import sys
n, first, second = (open(name).read().split() for name in sys.argv[1:])
"""


@pytest.mark.parametrize(
    ("ruling", "code", "words"),
    [
        ("sys.exit('usage: other')", 2, "usage: other"),
        ("sys.exit(len(first) != 1 or second != n)", 2, "another order"),
        ("sys.exit(first != ['2'] or n != first)", 1, ""),  # Its answers are only placeholders.
    ],
)
def test_a_checker_must_prove_itself(ruling, code, words, tmp_path):
    files = {"a.py": "print(2)", "k.py": CHECKER + ruling}
    files |= {"t/1.in": "1\n", "t/1.out": "1\n", "t/2.in": "2\n\n", "t/2.out": "2\n"}
    done = run(tmp_path, files, "test", "a.py", "--input", "t", "--checker", "k.py")
    assert done.returncode == code and words in done.err


TOP = "#include <cstdio>\n#include <cstdlib>\n#include <fstream>\n"
NOTES = 'getenv("NOTES")'
OPENINGS = {
    "a macro": f'#define OPEN fopen\nint main() {{ OPEN({NOTES}, "w"); }}',
    "a header one folder up": f'#include "../lib/io.h"\nint main() {{ wipe({NOTES}); }}',
    "a wide stream": f"int main() {{ std::wofstream notes({NOTES}); }}",
    "a buffer": f"int main() {{ std::filebuf notes; notes.open({NOTES}, std::ios::out); }}",
    "a pointer": f'int main() {{ auto opener = fopen; opener({NOTES}, "w"); }}',
    "pasting": f'#define DO(how) f##how\nint main() {{ DO(open)({NOTES}, "w"); }}',
}


@pytest.mark.parametrize("way", OPENINGS)
@pytest.mark.parametrize("can_wrap", [True, False])
def test_a_real_file_stays(way, can_wrap, tmp_path):
    if way == "pasting" and not (can_wrap and sys.platform == "linux"):
        pytest.skip("only the linker of Linux shows this")
    header = '#include <cstdio>\ninline void wipe(const char *name) { fopen(name, "w"); }'
    files = {"a/a.cpp": TOP + OPENINGS[way], "lib/io.h": header, "notes": "mine"}
    files |= {"data/1.in": "\n", "data/1.out": ""}
    env = {"NOTES": str(tmp_path / "notes")}
    if not can_wrap:  # As on a Mac.
        files["site/sitecustomize.py"] = (
            "import gridhop.system.children as c\nc.WRAPPED_FUNCTIONS = []"
        )
        env["PYTHONPATH"] = str(tmp_path / "site")
    done = run(tmp_path, files, "test", "a/a.cpp", "--writes", "-", env=env)
    is_refused = not can_wrap and way in ("a buffer", "a pointer")
    assert (tmp_path / "notes").read_text() == "mine" and done.returncode == 2 * is_refused


def test_a_library_of_pythons_cannot_reach_a_real_file(tmp_path):
    source = "import logging, os\nlogging.basicConfig(filename=os.environ['NOTES'], filemode='w')"
    files = {"a.py": source, "notes": "mine", "data/1.in": "\n", "data/1.out": ""}
    done = run(tmp_path, files, "test", "a.py", env={"NOTES": str(tmp_path / "notes")})
    assert done.returncode == 0 and (tmp_path / "notes").read_text() == "mine"


def test_a_log_is_not_taken_for_an_empty_answer(tmp_path):
    files = {"a.py": "print(input(), file=open('steps.txt', 'w'))", "1.in": "1\n", "1.out": ""}
    done = run(tmp_path, files, "test", "a.py")
    assert done.returncode == 2 and "--writes" in done.err


def test_files_that_are_used_only_if_they_exist_suit_either_rule(tmp_path):
    files = {
        "c/files.py": "print(open('a.in').read(), file=open('a.out', 'w'))",
        "c/either.py": "import os, sys\nif os.path.exists('a.in'): sys.stdin = open('a.in')\n"
        "print(input())",
        "c/either.c": '#include <stdio.h>\nint main(void) { if (fopen("a.in", "r")) '
        'freopen("a.in", "r", stdin); putchar(getchar()); }',
    }
    done = run(tmp_path, files | {"data/1.in": "1\n", "data/1.out": "1\n"}, "test", "c")
    assert done.returncode == 0 and done.out.count("would refuse") == 1


@pytest.mark.parametrize("language", ["en", "zh"])
def test_only_gridhops_own_table_is_replaced(language, tmp_path):
    files = {"a.py": "print(1)", "1.in": "\n", "1.out": "1\n", "roster.csv": "name,seat\n"}
    for name, code in [("marks.csv", 0), ("marks.csv", 0), ("roster.csv", 2)]:
        done = run(tmp_path, files, "test", "a.py", "--csv", name, "--lang", language)
        assert done.returncode == code
    assert (tmp_path / "roster.csv").read_text() == "name,seat\n"
