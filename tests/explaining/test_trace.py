"""`gridhop trace`, held to what the programs themselves compute."""

import json

import pytest
from support import gridhop, need_tools_for, write_files

SUMS = {
    "a.c": """#include <stdio.h>
int a[1000000];
int main(void) {
    int n, sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) { scanf("%d", &a[i]);
        sum += a[i]; }
    printf("%d\\n", sum);
}""",
    "a.cpp": """#include <iostream>
#include <vector>
#define each(x, v) for (auto &x : v)
int main() { int n, sum = 0; std::cin >> n;
    std::vector<int> a(n); each(x, a) std::cin >> x;
    auto add = [&](int i) {
        sum += a[i]; };
    for (int i = 0; i < n; i++) add(i);
    std::cout << sum << std::endl;
}""",
    "a.py": """n = int(input())
a = list(map(int, input().split()))
sum = 0


for i in range(n):
    sum += a[i]
print(sum)""",
}
MAIN = "#include <stdio.h>\nint main(void) {\n"


def trace(folder, name, text, *options, stdin=""):
    need_tools_for(name)
    write_files(folder, {name: text})
    return gridhop("trace", name, *options, stdin=stdin, cwd=folder)


@pytest.mark.parametrize("name", SUMS)
def test_each_step_has_the_values_that_the_program_had(name, tmp_path):
    done = trace(tmp_path, name, SUMS[name], "--json", stdin="3\n5 7 -2\n")
    steps = [json.loads(line) for line in done.out.splitlines()]
    adding = [step for step in steps if step["line"] == 7 and "sum" in step["writes"]]
    assert [step["writes"]["sum"] for step in adding] == ["5", "12", "10"]
    assert [step["reads"][f"a[{i}]"] for i, step in enumerate(adding)] == ["5", "7", "-2"]
    assert "".join(step["printed"] for step in steps) == "10\n"


@pytest.mark.thorough
def test_a_long_loop_is_folded_and_standard_error_is_shown(tmp_path):
    text = (
        MAIN
        + "long s = 0;\nfor (int i = 0; i < 3000000; i++) s += i % 2;"
        + 'fprintf(stderr, "s is %ld", s); }'
    )
    done = trace(tmp_path, "a.c", text)
    assert len(done.out.splitlines()) < 170 and "more steps" in done.out
    assert "standard error: s is 1500000" in done.out


@pytest.mark.thorough
def test_a_variable_that_is_not_set_shows_no_garbage(tmp_path):
    done = trace(tmp_path, "a.c", MAIN + "int x;\nint y = x * 0;\nreturn y; }")
    assert "x = (not set)" in done.out


@pytest.mark.parametrize(
    ("name", "text"),
    [
        pytest.param(
            "a.c",
            MAIN + 'int *volatile p = 0; printf("%d", *p);\nputs("x"); }',
            marks=pytest.mark.thorough,
        ),
        ("a.py", "a = [1]\ni = 1\nprint(a[i])\nprint(2)"),
    ],
)
def test_it_ends_at_the_line_of_a_crash(name, text, tmp_path):
    done = trace(tmp_path, name, text)
    assert done.returncode == 1 and "It ended in line 3." in done.out


@pytest.mark.thorough
def test_an_endless_loop_is_cut_off(tmp_path):
    done = trace(tmp_path, "a.py", "i = 0\nwhile i != 1:\n    i += 2", "--time-limit", "0.3")
    assert done.returncode == 1 and "i = 2" in done.out and "cut off" in done.out


def test_a_run_that_differs_is_not_shown(tmp_path):
    done = trace(tmp_path, "a.py", "import os\nsecret = 7\nprint(os.urandom(9).hex())")
    assert done.returncode == 2 and "secret" not in done.out and "Its output" in done.out


def test_a_thread_is_traced_as_a_call(tmp_path):
    text = "import threading\ndef main():\n    n = int(input())\n    print(n)\n"
    done = trace(
        tmp_path, "a.py", text + "threading.Thread(target=main).start()", "--json", stdin="4"
    )
    assert [json.loads(step)["line"] for step in done.out.splitlines()][:3] == [5, 3, 4]


LATE = {
    "a.py": "a = [0] * 999\nfor i in range(9000):\n    if i == 8000: a[900] = 7\n"
    + "b = a\nb[1] = i\nprint(a[i])",
    "a.c": MAIN
    + "static int a[999]; int i, *b = a;\nfor (i = 0; i < 8999; i++) if (i == 8000) a[900] = 7;\n"
    + "b[1] = i;\nreturn i / a[0]; }",
}


@pytest.mark.parametrize("name", ["a.py", pytest.param("a.c", marks=pytest.mark.thorough)])
def test_a_late_crash_has_its_values_and_a_late_change_is_watched(name, tmp_path):
    last = json.loads(trace(tmp_path, name, LATE[name], "--json").out.splitlines()[-1])
    assert (last["line"], last["reads"]["i"]) == (6, "8999")
    changes = trace(tmp_path, name, LATE[name], "--watch", "a", "--json").out.splitlines()
    writes = [json.loads(line)["writes"] for line in changes]
    assert (
        len(writes) == 3 and writes[1] == {"a[900]": "7"} and writes[2]["a"].startswith("[0, 8999")
    )
    assert trace(tmp_path, name, LATE[name], "--watch", "c").returncode == 2


def test_a_loop_that_reads_is_one_row_and_no_row_is_too_wide(tmp_path):
    text = "a = []\nfor i in range(3):\n    a.append(input())\nprint(a * 9)"
    rows = trace(tmp_path, "a.py", text, stdin="x\ny\nz\n").out.splitlines()
    assert [row.split()[0] for row in rows if row[:5].strip()] == ["1", "2", "4"]
    assert max(map(len, rows)) <= 80


@pytest.mark.thorough
def test_a_macro_may_put_brackets_round_its_counter(tmp_path):
    text = "#include <cstdio>\n#define rep(i, n) for (long long(i) = 0; (i) < (n); ++(i))\n"
    text += 'int main() {\nrep(k, 2)\nprintf("%lld", k);\n}\n'
    done = trace(tmp_path, "a.cpp", text, "--json")
    steps = map(json.loads, done.out.splitlines())
    assert [step["reads"] for step in steps if step["printed"]] == [{"k": "0"}, {"k": "1"}]
