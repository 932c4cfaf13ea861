"""At every step, the trace holds what gdb or `sys.settrace` sees."""

import json

import pytest
from explaining.oracles import against_gdb, against_settrace
from support import gridhop, need_tools_for, write_files

C = r"""#include <stdio.h>
#include <string.h>
typedef struct { int to; double weight; } Edge;
int seen[1000000], n;
Edge edges[3];
char word[20];
static void twice(int *x) { *x *= 2; }
int depth(int n) {
    int below;
    if (!n) return 0;
    below = depth(n - 1);
    return below + 1;
}
int main(void) {
    int cases, table[4][4];
    scanf("%d", &cases);
    while (cases--) {
        scanf("%d %s", &n, word);
        int row[n];
        memset(table, 0, sizeof table);
        for (register int i = 0; i < n; i++) {
            int n = i * i;
            table[i][i] = row[i] = n;
            twice(&table[i][i]);
            seen[i]++;
            edges[i].weight = 0.29 * 100 * i;
        }
        printf("%d\n", depth(n) + table[1][1]);
    }
    return 0;
}"""
CPP = """#include <algorithm>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <queue>
#include <vector>
using namespace std;
const int N = 100;
long long dp[N][N];
namespace seg { int t[8]; }
struct Sets {
    vector<int> up;
    Sets(int n) : up(n, -1) {}
    int find(int x) { return up[x] < 0 ? x : up[x] = find(up[x]); }
};
template <class T> void chmax(T &a, T b) { a = max(a, b); }
int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int n;
        string word;
        cin >> n >> word;
        memset(dp, 0, sizeof dp);
        vector<vector<int>> below(n);
        vector<int> size(n);
        map<int, pair<int, char>> last;
        queue<int> waiting;
        Sets sets(n);
        for (int i = 1; i < n; i++) below[i - 1].push_back(i), sets.up[i] = i - 1;
        function<void(int)> visit = [&](int u) {
            size[u] = 1;
            for (int v : below[u]) visit(v), size[u] += size[v];
            chmax(dp[u][u], 1LL * size[u]);
            if (int n = u % 2) waiting.push(n);
            last[u] = {u, word[0]};
        };
        visit(0);
        sort(size.begin(), size.end(), [](int a, int b) { return a < b; });
        auto &first = seg::t[1];
        first = sets.find(n - 1) + size[0];
        cout << seg::t[1] << endl;
    }
}"""
PYTHON = """from functools import lru_cache
total = 0
@lru_cache(None)
def ways(n):
    return 1 if n < 2 else ways(n - 1) + ways(n - 2)
def solve(n, word):
    global total
    grid = [[0] * n] * 2
    def mark(row, at):
        nonlocal n
        row[at] = n = at + 0.29 * 100
    for total in range(n):
        mark(grid[0], total)
    letters = {c: word.count(c) for c in sorted(word, key=lambda c: -ord(c))}
    return grid, letters
for case in range(int(input())):
    n, word = input().split()
    print(solve(int(n), word), ways(int(n)))
"""
INPUT = "2\n3 abca\n2 z\n"


@pytest.mark.parametrize(
    ("name", "text", "oracle"),
    [
        pytest.param("a.c", C, against_gdb, marks=pytest.mark.thorough),
        pytest.param("a.cpp", CPP, against_gdb, marks=pytest.mark.thorough),
        ("a.py", PYTHON, against_settrace),
    ],
    ids=["c", "cpp", "python"],
)
def test_no_value_differs(name, text, oracle, tmp_path):
    need_tools_for(name)
    write_files(tmp_path, {name: text})
    count, different = oracle(tmp_path / name, INPUT)
    assert count > 200 and different == []


@pytest.mark.thorough
def test_calls_scopes_and_unset_cells(tmp_path):
    need_tools_for("a.c")
    write_files(tmp_path, {"a.c": C})
    done = gridhop("trace", tmp_path / "a.c", "--json", stdin=INPUT)
    steps = [json.loads(line) for line in done.out.splitlines()]
    mains = [(step["line"], step["stack"][1]["values"]) for step in steps]
    assert mains[0][1] == {"cases": None, "table": str([["_"] * 4] * 4).replace("'", "")}
    assert all(("n" in values) == (22 <= line <= 26 or line == 7) for line, values in mains)
    deepest = max((step["stack"] for step in steps), key=len)
    assert [call["function"] for call in deepest] == [None, "main", *["depth"] * 4]
    assert [step["returns"] for step in steps if step["returns"]] == list("01230120")
    assert "28.999999999999996" in steps[-1]["stack"][0]["values"]["edges"]
    assert steps[-1]["stack"][0]["values"]["seen"] == "[2, 2, 1, 0, ...]"
