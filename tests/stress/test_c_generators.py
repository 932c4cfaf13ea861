"""Steered C and C++ generators, built by real compilers."""

import json
import sys
from collections import Counter
from contextlib import contextmanager
from itertools import islice
from threading import Event

import pytest
from support import gridhop, need, need_compiler, source_at, thorough_but

from gridhop.programs.building.build import build_confined
from gridhop.programs.running.run import Limits
from gridhop.programs.running.timing import Stopwatch
from gridhop.stress.budgets import HUGE, SMALL
from gridhop.stress.draws.record import Draw
from gridhop.stress.generators.built import BuiltGenerator
from gridhop.stress.generators.c.ranges import with_ranges
from gridhop.stress.generators.kinds import generator_limits, generator_variants, open_generator
from gridhop.stress.schedule import Attempt, attempts

TOP = "#include <algorithm>\n#include <cstdio>\n#include <ctime>\n#include <cstdlib>\n"
TOP += "#include <random>\n#include <vector>\nusing namespace std;\n"


@contextmanager
def opened(code, folder, name="gen.cpp"):
    need("g++")
    (path := folder / name).write_text(code)
    source = source_at(path, folder / "build", 512)
    built = build_confined(source, generator_variants(source))
    built = BuiltGenerator(built, generator_limits(Limits()), None, Event(), Stopwatch(), [])
    with open_generator(built) as generator:
        yield generator, built.warnings


def samples(generator, count=150):
    plan = islice((a for a in attempts(1) if a.budget <= SMALL), count)
    return [sample for attempt in plan for sample in generator.generate(attempt, 5, recorded=True)]


CONTRACTS = """#include <cassert>
#include <set>
#define R(l, r) (rand() % ((r) - (l) + 1) + (l))
mt19937_64 wide(time(0));
int main() {
    random_device device; minstd_rand small(device()); mt19937 rng{device()};
    int raw = rand(), n = R(2, 5), r = R(-n, n);
    assert(0 <= raw && raw < RAND_MAX && 2 <= n && n <= 5 && -n <= r && r <= n);
    assert(small() >= minstd_rand::min() && rng() < rng.max());
    long long lowest = -9000000000000000000LL;
    assert(uniform_int_distribution<long long>(lowest, -lowest)(wide) >= lowest);
    assert(uniform_int_distribution<unsigned long long>(5, -1ULL)(wide) >= 5);
    float real = uniform_real_distribution<float>(10, 11)(rng);
    assert(10 < real && real < 11 && abs(normal_distribution<>(0, 1)(rng)) < 7);
    vector<int> a = {0, 1, 2};
    shuffle(a.begin(), a.end(), rng);
    printf("%d %d%d%d %d\\n", n, a[0], a[1], a[2], (int)(wide() >> 63));
    random_shuffle(a.begin(), a.end());
    assert(set<int>(a.begin(), a.end()).size() == 3);
}"""


@pytest.mark.thorough
@pytest.mark.parametrize("compiler", thorough_but(["g++", "clang++ -stdlib=libc++"], ["g++"]))
def test_values_are_possible_and_varied_and_replay(compiler, tmp_path, monkeypatch):
    need_compiler(compiler)
    monkeypatch.setenv("CXX", compiler)
    with opened(TOP + CONTRACTS, tmp_path) as (generator, warnings):
        drawn = samples(generator, 60 if sys.platform == "win32" else 150)
        assert all(generator.replay(sample.draws) == sample for sample in drawn[:20])
        assert generator.replay([]).text == b"2 012 0\n"
    columns = zip(*(sample.text.split() for sample in drawn), strict=True)
    assert ([len(set(column)) for column in columns], warnings) == ([4, 6, 2], [])


def test_sites_tell_callers_apart_and_the_first_large_input_is_full(tmp_path):
    code = """#include <stdio.h>
        #include <stdlib.h>
        int below(int n) { return rand() % n; }
        int again(int depth) { return depth ? again(depth - 1) + below(2) : 0; }
        int main() {
            int n = below(12345) + 1, i;
            printf("%d\\n", n + 0 * again(6));
            for (i = 0; i < n; i++) printf("%d\\n", below(7));
            return 0;
        }"""
    with opened(code, tmp_path, "gen.c") as (generator, _):
        [sample] = generator.generate(Attempt(250, 1, HUGE), 5, recorded=True)
    uses = Counter(draw.site for draw in sample.draws[1:])
    assert sample.text.startswith(b"12345\n") and sorted(uses.values()) == [1, 1, 5, 12345]


@pytest.mark.parametrize(
    ("code", "modulus", "offset"),
    [
        ("x = rand() % n + 1;", "n", "+gridhop_number(1)"),
        ("x = 1 + std::rand()%(r - l);", "(r - l)", "gridhop_number(1)"),
        ("mt19937 g; x = g() % v[i].size() - 2 * k;", "v[i].size()", "-gridhop_number(2 * k)"),
        ("x = rand() % (int)1e+9 - a.b;", "(int)1e+9", "-gridhop_number(a.b)"),
        ("#define R(l, r) (rand() % (r) + (l))", "(r)", "+gridhop_number((l))"),
        ("#define R(l, r) ((l) + rand() % (r))", "(r)", "gridhop_number((l))"),
        ("int main() { rep(i, n) cout << rand() % (n) + 1; }", "(n)", "+gridhop_number(1)"),
        ("#define rnd rand\nx = (ll)rnd() % n;", "n", "0"),
        ("x = rand() % n--;", None, None),
        ("x = rand() % next();", None, None),
        ("x = rand() % static_cast<int>(n);", None, None),
        ("x = mine.rand() % n; // rand() % n", None, None),
        ("#define R(n) rand() % (n)\nx = R(k++);", None, None),
    ],
)
def test_a_range_is_read_only_where_that_changes_nothing(code, modulus, offset):
    if modulus:
        assert f"(gridhop_expect(gridhop_number({modulus}), {offset}), " in with_ranges(code)
    else:
        assert with_ranges(code) == code


ARRAYS = {
    "product": "int below(int n) { return (long long)rand() * rand() % n; }",
    "fifteen bits": "int below(int n) { return (rand() << 15 | rand()) % n; }",
    "times an int": "int k = 8291; int below(int n) { int a = rand() * k; return a / k % n; }",
    "stored": "mt19937 rng; int below(int n) { unsigned raw = rng(); return raw % n; }",
    "scaled": "int below(int n) { return rand() / (RAND_MAX + 1.0) * n; }",
    "retries": "int below(int n) { int a = rand() % n; return a != rand() % n ? a : below(n); }",
    "windows": "#include <windows.h>\nint below(int n) { GetTickCount(); return rand() % n; }",
    "own arithmetic": "unsigned s; int below(int n) { return (s = s * 75 + 1) % 7 % n; }",
}
MAIN = """
int main(int, char **argv) {
    SEED
    int n = below(100000) + 1;
    printf("%d\\n", n);
    while (n--) printf("%d\\n", below(1000));
}"""


@pytest.mark.parametrize("name", thorough_but(ARRAYS, ["product"]))
def test_generators_as_people_write_them(name, tmp_path):
    need("g++")
    is_seeded = name == "own arithmetic"
    main = MAIN.replace("SEED", "s = atoi(argv[1]);" if is_seeded else "")
    (tmp_path / "gen.cpp").write_text(TOP + ARRAYS[name] + main)
    (tmp_path / "mine.py").write_text("print(input() in '12')")
    (tmp_path / "right.py").write_text("print(True)")
    seconds = 3 if is_seeded else 60  # A seeded one spends them all on looking for a smaller input.
    done = gridhop(
        "stress", "mine.py", "right.py", "gen.cpp", "--json", "--seconds", seconds, cwd=tmp_path
    )
    [finding] = json.loads(done.out)["findings"]
    assert finding["input"].startswith("3\n") and len(finding["input"]) == 8
    assert ("does not draw from rand" in finding["notes"][-1]) == is_seeded
    needs_windows = name in ("windows", "fifteen bits", "times an int") and sys.platform != "win32"
    assert ("Windows" in done.err) == needs_windows


@pytest.mark.thorough
def test_a_crash_on_rare_values_is_skipped_with_a_warning(tmp_path):
    code = 'int main() { int n = rand() % 50; printf("%d\\n", rand() % n); }'
    with opened(TOP + code, tmp_path) as (generator, warnings):
        assert len(samples(generator, 30)) > 20
    assert len(warnings) == 1 and "skipped" in warnings[0]


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["gen.cpp", "gen.py"])
def test_a_generator_that_draws_nothing_for_the_argument_1_is_steered(name, tmp_path):
    code = (
        'int main(int, char **v) { for (int i = 1; i < atoi(v[1]); i++) printf("%d", rand() % 9); }'
    )
    script = "import random, sys\nprint(*random.choices(range(9), k=int(sys.argv[1]) - 1), sep='')"
    with opened(script if ".py" in name else TOP + code, tmp_path, name) as (generator, _):
        assert generator.replay([Draw(-1, 2, 1, 9)]).text.strip() == b"0"


def test_a_compiler_that_is_missing_is_named(tmp_path):
    (tmp_path / "a.cpp").write_text("int main() {}")
    done = gridhop("stress", *["a.cpp"] * 3, cwd=tmp_path, env={"CXX": "g++-99"})
    assert done.returncode == 2 and "CXX" in done.err and "g++-99" in done.err
