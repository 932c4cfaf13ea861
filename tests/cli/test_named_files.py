"""Solutions and generators that use files, in a folder that must not change."""

import json

import pytest
from support import gridhop, need_tools_for, thorough_but, write_files

GEN = "from random import *\nprint(randint(1, 1000))"
RIGHT = "print(int(input()) * 2)"
CPP = "#include <cstdio>\n#include <fstream>\n#include <string>\nusing namespace std;\n"
SCAN = 'int n; scanf("%d", &n); printf("%d\\n", n == 7 ? 0 : 2 * n); return 0; }'
JAVA = "import java.io.*; import java.util.*;\n"
JAVA += "public class Main { public static void main(String[] a) throws Exception {"
# Each doubles its input, but prints 0 for 7.
SOLUTIONS = {
    "macro.c": """#include <stdio.h>
        #define FILES(x) freopen(#x ".in", "r", stdin), freopen(#x ".out", "w", stdout)
        int main() { FILES(log); freopen("notes.txt", "w", stderr); fputs("x", stderr);"""
    + SCAN,
    "run_time.cpp": CPP
    + """void files(string name) {
            std::freopen((name + ".in").c_str(), "r", stdin);
            std::freopen((name + ".out").c_str(), "w", stdout);
        }
        int main() { files(string(2, 'a'));"""
    + SCAN,
    "drive.cpp": CPP
    + r"""int main() {
        freopen("D:\\data\\in.txt", "r", stdin); freopen("D:/data/out.txt", "w", stdout);"""
    + SCAN,
    "streams.cpp": CPP
    + """std::ifstream unused, in("../data/a.txt"); ofstream out("b.txt"), dump("debug.txt");
        int main() { int n; in >> n; dump << n; out << (n == 7 ? 0 : 2 * n) << endl; }""",
    "guarded.cpp": CPP
    + """int main() {
        if (fopen("a.inp", "r")) freopen("a.inp", "r", stdin), freopen("a.out", "w", stdout);
        if (fopen("b.inp", "r")) freopen("b.inp", "r", stdin), freopen("b.out", "w", stdout);
        """.replace(', freopen("a.out", "w", stdout)', "")
    + SCAN,
    "chatty.py": """n = int(open("data.in").read())
print("read", n)
print(0 if n == 7 else 2 * n, file=open("data.out", "w"))""",
    "with_a_log.py": """n = int(input())
print(n, file=open("seen.txt", "w"))
print(0 if n == 7 else 2 * n)""",
    "Main.java": JAVA
    + """String name = "task"; int n = new Scanner(new File(name + ".in")).nextInt();
        try (PrintWriter out = new PrintWriter(name + ".out")) { out.println(n == 7 ? 0 : 2 * n); }
        }}""",
    "assign.pas": """var n: longint;
        begin assign(input, 'a.in'); reset(input); assign(output, 'a.out'); rewrite(output);
        read(n); if n = 7 then n := 0; writeln(2 * n); close(output) end.""",
}
OWN_FILES = {"data.in": "5\n", "data.out": "10\n", "1.in": "3\n", "data/values.txt": "3 7 9"}


def stress(folder, name, source, *args, generator=("gen.py", GEN)):
    need_tools_for(name, generator[0])
    files = {**OWN_FILES, name: source, "right.py": RIGHT, generator[0]: generator[1]}
    write_files(folder, files)
    done = gridhop("stress", name, "right.py", generator[0], "--seconds", 30, *args, cwd=folder)
    found = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    assert {file: path.read_text() for file, path in found.items()} == files
    return done


def finding(done):
    assert done.returncode == 1, done.err
    [found] = json.loads(done.out)["findings"]
    return found["input"], found["actual"]


@pytest.mark.parametrize("name", thorough_but(SOLUTIONS, ["macro.c", "drive.cpp", "chatty.py"]))
def test_a_solution_gets_its_input_where_it_looks(name, tmp_path):
    done = stress(tmp_path, name, SOLUTIONS[name], "--json")
    assert finding(done) == ("7\n", "0\n")
    assert ("would refuse" in done.err) == (name not in ("with_a_log.py", "guarded.cpp"))


def test_an_absolute_path_leads_into_the_run_folder(tmp_path):
    source = SOLUTIONS["chatty.py"].replace('"data.', f'"{tmp_path.as_posix()}/data.')
    done = stress(tmp_path, "mine.py", source, "--json")
    assert finding(done) == ("7\n", "0\n") and f"{tmp_path.as_posix()}/data.in" in done.err


@pytest.mark.parametrize(
    ("code", "option"),
    [
        ("open('a.txt', 'w').write('0\\n'); open('b.txt', 'w').write('1\\n')", "--writes a.txt"),
        ("open('data/values.txt').read().split()[2:]; print(0 * int(input()))", "--reads -"),
    ],
)
def test_where_it_cannot_tell_it_asks(code, option, tmp_path):
    done = stress(tmp_path, "mine.py", code)
    assert done.returncode == 2 and option.split()[0] in done.err
    assert finding(stress(tmp_path, "mine.py", code, "--json", *option.split())) == ("1\n", "0\n")


GENERATORS = {
    "to_a_file.c": """#include <stdio.h>
        #include <stdlib.h>
        int main() { freopen("data.in", "w", stdout); printf("%d\\n", rand() % 1000 + 1); }""",
    "reads_a_file.cpp": CPP
    + """#include <cstdlib>
        int main() {
            ifstream in("data/values.txt"); int n;
            for (int skip = rand() % 3; skip >= 0; skip--) in >> n;
            printf("%d\\n", n);
        }""",
    "several.py": """import os, random
for number in (1, 2):
    print("writing", number)
    print(random.randint(1, 5) * (1 if number == 1 else 7), file=open(f"{number}.in", "w"))
    print("no input", file=open(f"{number}.out", "w"))
os.remove("data.out")""",
    "changes_directory.py": """import os, random
os.chdir(os.path.join(os.path.dirname(__file__), "data"))
print(random.choice(open("values.txt").read().split()))
open("values.txt", "w")""",
}


@pytest.mark.parametrize("name", thorough_but(GENERATORS, ["several.py", "changes_directory.py"]))
def test_a_generator_may_read_and_write_files(name, tmp_path):
    source = SOLUTIONS["with_a_log.py"]
    done = stress(tmp_path, "mine.py", source, "--json", generator=(name, GENERATORS[name]))
    assert finding(done) == ("7\n", "0\n")
