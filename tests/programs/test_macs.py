"""A Mac's compilers, through stand-ins."""

import json
import shutil
import sys

import pytest
from support import EXAMPLES, apples_compiler, gridhop, need, wrapper, write_files

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are for Linux"),
]
TOP = "#include <bits/stdc++.h>\nusing namespace std;\n"
SEVEN = {"1.in": "7\n", "1.ans": "7\n"}
GENERATOR = TOP + "int main() { mt19937 rng(random_device{}()); cout << rng() % 1000 << endl; }"
ACCEPTED_BY_GCC = {
    "a.cpp": """#define int long long
    main() {
        int n; cin >> n;
        vector<pair<signed, signed>> pairs; pairs.push_back({1, n});
        struct Edge { signed to; }; vector<Edge> edges{{n}, {n}};
        for (int turn = 0; turn < 2; turn++) {
            int a[n + 1] = {0}, b[n][n]{}, sum = a[n] + b[1][1];
            a[n] = b[1][1] = 9;
            for (register int i = 0; i < sum; i++) cout << 1;
        }
        struct Item { bool operator<(Item &other) { return false; } } items[2];
        sort(items, items + 2);
        random_shuffle(edges.begin(), edges.end());
        for (auto [to] : edges) n = to;
        printf("%"PRId64"\\n", (int64_t)n);
    }""",
    "a.c": 'zero; int main() { int n; scanf("%d", &n); printf("%d\\n", n + zero); }',
}


def run(folder, files, *args, env=None):
    write_files(folder, files)
    return gridhop(*args, cwd=folder, env=env or apples_compiler(folder))


@pytest.mark.parametrize("name", ACCEPTED_BY_GCC)
def test_what_gcc_accepts_builds_in_the_first_standard(name, tmp_path):
    text = (TOP if name == "a.cpp" else "") + ACCEPTED_BY_GCC[name]
    for env in ({"CXX": need("g++")}, apples_compiler(tmp_path)):
        done = run(tmp_path, {name: text, **SEVEN}, "test", name, env=env)
        assert done.returncode == 0 and "built as" not in done.err, done.out
    assert "n = 7" in run(tmp_path, {}, "trace", name, "1.in").out


@pytest.mark.parametrize("is_apples", [True, False])
@pytest.mark.parametrize("modern", ["for (auto [x, y] : m) n += x;", "n += m.contains(1);"])
def test_a_compile_error_is_only_the_typo(modern, is_apples, tmp_path):
    text = TOP + f"int main() {{ map<int, int> m; int n = 0;\n{modern}\nreturn no_such_total; }}"
    env = None if is_apples else {"CXX": need("g++")}
    done = run(tmp_path, {"a.cpp": text, **SEVEN}, "test", "a.cpp", "--json", env=env)
    [error] = (
        one for one in json.loads(done.out)["findings"][0]["actual"].split("\n") if "error:" in one
    )
    assert "a.cpp:5" in error and "no_such_total" in error


def test_an_error_never_quotes_gridhops_rewriting_and_may_point_to_gcc(tmp_path):
    text = TOP + "int main() { int n = 1; cin >> n; vector<int> lists[n] = {}; }"
    done = run(tmp_path, {"a.cpp": text, **SEVEN}, "test", "a.cpp")
    assert "gridhop_" not in done.out and "brew install gcc" in done.out


def test_pb_ds_is_the_machines_lack(tmp_path):
    text = "#include <ext/pb_ds/assoc_container.hpp>\nint main() {}"
    done = run(tmp_path, {"a.cpp": text, **SEVEN}, "test", "a.cpp")
    assert done.returncode == 2 and "brew install gcc" in done.err


@pytest.mark.parametrize("items", ["string s(3, 'a')", "array<char, 3> s{}", "deque<char> s(3)"])
def test_the_librarys_own_checks_see_a_bad_index(items, tmp_path):
    text = TOP + f"int main() {{ int n; cin >> n; {items};\nvolatile char c = s[n]; cout << n; }}"
    files = {"a.cpp": text, "b.py": "print(input())", "f.txt": "N\n\n0 <= N <= 4\n"}
    [finding] = json.loads(run(tmp_path, files, "stress", *files, "--json").out)["findings"]
    assert finding["causes"] == [{"kind": "memory", "line": 4}]


def homebrews_gcc(folder):
    """It refuses a priority, as GCC does on macOS."""
    script = """case "$*" in *gridhop_steer.c*)
        g++ -xc -D__APPLE__ -E gridhop_steer.c | grep -q 'constructor *([0-9]' && exit 1
        exec g++ -D__APPLE__ "$@"
    esac
    exec g++ "$@" """
    need("g++")
    return {"CXX": wrapper(folder, "g++-15", script)}


@pytest.mark.parametrize("compiler", [apples_compiler, homebrews_gcc])
def test_a_generator_is_steered(compiler, tmp_path):
    files = {"a.py": "print(int(input()) < 617)", "b.py": "print(True)", "gen.cpp": GENERATOR}
    done = run(tmp_path, files, "stress", *files, "--json", env=compiler(tmp_path))
    assert json.loads(done.out)["findings"][0]["input"] == "617\n"


def test_the_readmes_failure_is_found_explained_and_traced(tmp_path):
    shutil.copytree(EXAMPLES / "range_sum", tmp_path, dirs_exist_ok=True)
    files = "mine.cpp", "accepted.py", "format.txt"
    assert "mine.cpp:12" in run(tmp_path, {}, "stress", *files, "--explain", "--save", ".").out
    assert "sum = -" in run(tmp_path, {}, "trace", "mine.cpp", "wa.in").out
