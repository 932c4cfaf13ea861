"""The habits of real generators: fixed counts, seeds that repeat, and standard input."""

import json

import pytest
from support import gridhop, need_tools_for, thorough_but, write_files

from gridhop.stress.generators.c import constants as in_c
from gridhop.stress.generators.python import constants as in_python

C = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
CPP = "#include <iostream>\n#include <random>\nusing namespace std;\n"
LIST = 'printf("%d\\n", N); for (int i = 0; i < N; i++) printf("%d ", a[i] = rand() % 9);'
FIXED = {
    "gen.py": "import random\n\n\nN = 5 * 10**2\nprint(N)\nprint(*random.choices(range(9), k=N))",
    "define.c": C + f"#define N 500\nint a[N + 1];\nint main(void) {{ {LIST} }}",
    "const.cpp": C + f"const int N = 5e2;\nint b, a[N];\nint main() {{ {LIST} }}",
}
FAILS_ON_TWO_SEVENS = "input()\nassert input().split().count('7') < 2"


def stress(folder, name, generator, program, *options):
    need_tools_for(name)
    write_files(folder, {name: generator, "mine.py": program})
    done = gridhop("stress", "mine.py", name, "--no-reference", "--json", *options, cwd=folder)
    return json.loads(done.out)


@pytest.mark.parametrize("name", thorough_but(FIXED, ["gen.py"]))
def test_a_fixed_count_is_lowered_and_the_original_is_kept(name, tmp_path):
    [finding] = stress(tmp_path, name, FIXED[name], FAILS_ON_TWO_SEVENS, "--save", ".")["findings"]
    count, *items = finding["input"].split()
    assert len(items) == int(count) <= 4 and items.count("7") >= 2
    assert f"{name}:4" in " ".join(finding["notes"])
    assert len((tmp_path / "re.in").read_text().split()) == 501
    assert (tmp_path / "re-lowered.txt").read_text() == finding["input"]


@pytest.mark.thorough
def test_a_count_that_is_written_twice_stays_and_is_named(tmp_path):
    text = "import random\nprint(99)\nprint(*random.choices(range(9), k=99))"
    [finding] = stress(tmp_path, "gen.py", text, FAILS_ON_TWO_SEVENS)["findings"]
    assert len(finding["input"].split()) == 100 and "fixed count" in " ".join(finding["notes"])


def test_only_a_constant_that_is_printed_and_set_once_is_lowered():
    text = """#define BASE 10
        int main() { int n = 1e5, m = 200'000, letter = 97, most = 1000; letter += rand() % 26;
        cout << n << ' ' << letter << rand() % most; printf("%d %d", m, rand() % BASE); }"""
    assert in_c.constants_in(text, "cpp") == [("n", 2, 100_000), ("m", 2, 200_000)]
    text = (
        "n, m = 100, int(2e5)\nc = 97\nc += 1\nk = 9\nprint(f'{n}', str(m) + ' ', c, randint(1, k))"
    )
    assert in_python.constants_in(text) == [("n", 1, 100), ("m", 1, 200_000)]


TWICE = 'for (int k = 0; k < 2; k++) {{ {seed}; printf("%d %d\\n", {draw}, {draw}); }}'
ALIKE = {
    "gen.py": "import random, time\ns = int(time.time())\n"
    "for _ in 1, 2: random.seed(s); print(*random.sample(range(99), 3), random.random())",
    "objects.py": "from random import Random\n"
    "for r in Random(5), Random(5): print(r.randint(1, 99))",
    "gen.c": C
    + "int main(void) { int s = time(0); "
    + TWICE.format(seed="srand(s)", draw="rand() % 99")
    + "}",
    "gen.cpp": CPP
    + "int main() { auto s = random_device()(); uniform_int_distribution<int> d(1, 99); "
    + TWICE.format(seed="mt19937 e(s)", draw="d(e)")
    + "}",
}
DIFFERENT = {
    "gen.py": "import random, time\n"
    "for _ in 1, 2: random.seed(int(time.time())); print(random.randint(1, 99))",
    "gen.c": C
    + "int main(void) { "
    + TWICE.format(seed="srand(time(0))", draw="rand() % 99")
    + "}",
    "gen.cpp": CPP
    + "int main() { random_device r; "
    + TWICE.format(seed="mt19937 e(r())", draw="int(e() % 99)")
    + "}",
}


@pytest.mark.parametrize("name", thorough_but(ALIKE, ["gen.py"]))
def test_the_same_seed_gives_the_same_values(name, tmp_path):
    found = stress(tmp_path, name, ALIKE[name], "assert input() == input()", "--seconds", 0.7)
    assert found["verdict"] == "AC" and found["inputs"] > 3


@pytest.mark.parametrize("name", thorough_but(DIFFERENT, ["gen.py"]))
def test_new_seeds_from_the_clock_or_a_device_give_new_values(name, tmp_path):
    assert stress(tmp_path, name, DIFFERENT[name], "assert input() == input()")["verdict"] == "RE"


SEVEN = {
    "stdin.py": "import random\nprint(random.randint(1, int(input()) + int(input())))",
    "stdin.cpp": CPP
    + "int main() { cin.sync_with_stdio(0); int n; cin >> n; cout << rand() % n; }",
    "include.cpp": CPP + "int main() { cout << min(rand() % 9, INT_MAX); }",
    "constants.cpp": CPP + "int main() { mt19937 e; normal_distribution z(50.0, 5.0); z(e); "
    "cout << e() % mt19937::state_size; }",
    "unnamed.py": "from cyaron import *\nio = IO()\nio.input_writeln(randint(1, 99))\nio.close()",
}


@pytest.mark.parametrize("name", thorough_but(SEVEN, ["stdin.py"]))
def test_these_run_as_they_are_and_are_shrunk(name, tmp_path):
    [finding] = stress(tmp_path, name, SEVEN[name], "assert int(input()) < 7")["findings"]
    assert finding["input"].split() == ["7"]


@pytest.mark.thorough
def test_a_generator_from_windows_gets_its_rand_max(tmp_path):
    text = C + '#include <windows.h>\nint main() { printf("%d %d", rand(), RAND_MAX); }'
    program = "a, most = map(int, input().split())\nassert a <= most == 32767"
    assert stress(tmp_path, "gen.cpp", text, program, "--seconds", 1)["verdict"] == "AC"


@pytest.mark.thorough
def test_a_missing_brute_force_is_named(tmp_path):
    text = "import subprocess\nprint(1)\nsubprocess.run(['./baoli'])"
    write_files(tmp_path, {"gen.py": text, "mine.py": ""})
    done = gridhop("stress", "mine.py", "gen.py", "--no-reference", cwd=tmp_path)
    assert done.returncode == 2 and "It runs ./baoli, which is not there" in done.err
