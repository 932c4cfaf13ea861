"""Formats, each with a validator in plain Python that shares no code with gridhop."""

import re
from fractions import Fraction
from itertools import pairwise

from gridhop.formats.load import load_format
from gridhop.programs.running.timing import Stopwatch
from gridhop.stress.generators.from_format import format_generator
from gridhop.stress.schedule import Attempt

FORMATS, VALIDATORS = {}, {}
BILLION = 10**9


def generator_of(text):
    return format_generator(load_format(text), Stopwatch())


def drawn(generator, budget, numbers, recorded=True):
    for number in numbers:
        yield from generator.generate(Attempt(number, number, budget), 60, recorded=recorded)


class Lines:
    def __init__(self, text):
        self.left = [line.split() for line in text.rstrip().split("\n")][::-1]

    def words(self, count=None):
        words = self.left.pop() if self.left or count != 0 else []
        assert count in (None, len(words))
        return words

    def row(self, count=None, low=None, high=None):
        values = [int(word) for word in self.words(count)]
        assert low is None or all(low <= value <= high for value in values)
        return values

    def one(self, low, high):
        return self.row(1, low, high)[0]

    def word(self, pattern):
        [word] = self.words(1)
        assert re.fullmatch(pattern, word)
        return word


def is_valid(name, text):
    lines = Lines(text)
    try:
        VALIDATORS[name](lines)
    except (AssertionError, IndexError, ValueError):
        return False
    return not lines.left


def described(text):
    """A semicolon stands for a line end."""

    def register(validator):
        FORMATS[validator.__name__] = text.replace("; ", "\n") + "\n"
        VALIDATORS[validator.__name__] = validator

    return register


def pieces(nodes, edges):
    parent = list(range(nodes + 1))

    def root(node):
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for a, b in edges:
        parent[root(a)] = root(b)
    return len({root(node) for node in range(1, nodes + 1)})


@described("N; A_1 A_2 ... A_N; 1 <= N <= 2*10^5; |A_i| <= 1e9; All input values are integers")
def array(lines):
    lines.row(lines.one(1, 200_000), -BILLION, BILLION)


@described("// A comment.; Input; n k; a1 a2 … an; Constraints; 1 ≤ k < n ≤ 2×10^5; 0 ≤ a_i < 2^30")
def typeset(lines):
    n, k = lines.row(2)
    assert 1 <= k < n <= 200_000
    lines.row(n, 0, 2**30 - 1)


@described(
    r"$N$; $A_0$ $A_1$ $\ldots$ $A_{N-1}$; $B_1$ $\ldots$ $B_{2N}$; $1 \leq N \leq 2 \times 10^3$; "
    r"$0 \leq A_i \leq \mathrm{min}(N, 100)$; $1 \leq B_i \leq 200,000$ $(1 \leq i \leq 2N)$"
)
def latex(lines):
    n = lines.one(1, 2000)
    lines.row(n, 0, min(n, 100))
    lines.row(2 * n, 1, 200_000)


@described("N; P_2 P_3 ... P_N; 1 <= N <= 2e5; 1 <= P_i < i")
def parents(lines):
    assert all(1 <= p < i for i, p in enumerate(lines.row(lines.one(1, 200_000) - 1), 2))


@described("Q; l_1 r_1; :; l_Q r_Q; N; 1 <= N <= 10^9, 1 <= Q <= 10^5; 1 <= l_i <= r_i <= N")
def later_limit(lines):
    ranges = [lines.row(2) for _ in range(lines.one(1, 10**5))]
    n = lines.one(1, BILLION)
    assert all(1 <= left <= right <= n for left, right in ranges)


@described(
    "H W; A_{1,1} ... A_{1,W}; ⋮; A_{H,1} ... A_{H,W}; 1 <= H, W <= 1000; HW <= 10^5; "
    "0 <= A_{i,j} <= 99"
)
def matrix(lines):
    height, width = lines.row(2, 1, 1000)
    assert height * width <= 10**5
    for _ in range(height):
        lines.row(width, 0, 99)


@described(
    "N M; K_1 X_{1,1} ... X_{1,K_1}; ...; K_N X_{N,1} ... X_{N,K_N}; 1 <= N, M <= 10^4; "
    "0 <= K_i <= M; 1 <= X_{i,j} <= M; The sum of K_i is at most 10^5"
)
def ragged(lines):
    n, m = lines.row(2, 1, 10**4)
    rows = [lines.row() for _ in range(n)]
    assert all(k == len(xs) <= m and all(1 <= x <= m for x in xs) for k, *xs in rows)
    assert sum(row[0] for row in rows) <= 10**5


@described("S; 1 <= |S| <= 10^5; S consists of lowercase letters")
def string(lines):
    lines.word("[a-z]{1,100000}")


@described("N; S; 2 <= N <= 10^5; N is even; S is a string of length N consisting of digits")
def even_digits(lines):
    n = lines.one(2, 10**5)
    assert n % 2 == 0 and len(lines.word("[0-9]+")) == n


@described(
    "N; S_1; ...; S_N; 1 <= N <= 10^4; 1 <= |S_i| <= 10^4; S_i consists of a and b; "
    "The total length of S_i is at most 20000"
)
def strings(lines):
    assert sum(len(lines.word("[ab]{1,10000}")) for _ in range(lines.one(1, 10**4))) <= 20_000


@described(
    "H W; S_1; ...; S_H; 1 <= H, W <= 1000; H*W <= 10^5; "
    "S_i is a string of length W consisting of # and ."
)
def grid(lines):
    height, width = lines.row(2, 1, 1000)
    assert height * width <= 10**5
    assert all(len(lines.word("[#.]+")) == width for _ in range(height))


@described(
    "H W; C_{1,1}C_{1,2}...C_{1,W}; ...; C_{H,1}C_{H,2}...C_{H,W}; 1 <= H, W <= 300; "
    "C_{i,j} is o or x"
)
def joined_grid(lines):
    height, width = lines.row(2, 1, 300)
    assert all(len(lines.word("[ox]+")) == width for _ in range(height))


@described("N; c_1 x_1; ...; c_N x_N; 1 <= N <= 10^5; c_i is `L` or `R`; 1 <= x_i <= N/2 + 1")
def choices(lines):
    for _ in range(n := lines.one(1, 10**5)):
        side, x = lines.words(2)
        assert side in ("L", "R") and 2 <= 2 * int(x) <= n + 2


@described(
    "T; case_1; ...; case_T; case:; N K; P_1 ... P_N; 1 <= T <= 10^4; 1 <= K < N <= 10^5; "
    "P is a permutation of 1 to N; The sum of N is at most 10^5"
)
def cases(lines):
    total = 0
    for _ in range(lines.one(1, 10**4)):
        n, k = lines.row(2)
        assert 1 <= k < n and sorted(lines.row(n)) == list(range(1, n + 1))
        total += n
    assert total <= 10**5


@described(
    "T; case_1; ...; case_T; case:; N; A_1 ... A_N; 1 <= T, N <= 100; 1 <= A_i <= 1000; "
    "The sum of A_i over all test cases is at most 5000"
)
def sum_over_cases(lines):
    count = lines.one(1, 100)
    assert sum(sum(lines.row(lines.one(1, 100), 1, 1000)) for _ in range(count)) <= 5000


@described(
    "T; case_1; ...; case_T; case:; N; A_1 ... A_N; 1 <= T, N <= 100; 1 <= A_i <= 1000; "
    "The sum of A_i is at most 1500"
)
def sum_in_a_case(lines):
    for _ in range(lines.one(1, 100)):
        assert sum(lines.row(lines.one(1, 100), 1, 1000)) <= 1500


@described(
    "N Q; A_1 ... A_N; query_1; ...; query_Q; query:; 1 p x; or; 2 l r; 1 <= N, Q <= 10^5; "
    "1 <= A_1 < A_2 < ... < A_N <= 10^9; 1 <= p <= N; 0 <= x <= 10^9; 1 <= l <= r <= N"
)
def queries(lines):
    n, q = lines.row(2, 1, 10**5)
    assert all(a < b for a, b in pairwise(lines.row(n, 1, BILLION)))
    for _ in range(q):
        kind, a, b = lines.row(3)
        assert 1 <= a <= n and {1: 0 <= b <= BILLION, 2: a <= b <= n}.get(kind)


@described("case_1; ...; case_T; 0 0; case:; a b; 1 <= T <= 1000; 0 <= a, b <= 2")
def closing_line(lines):
    rows = list(iter(lambda: lines.row(2, 0, 2), [0, 0]))
    assert 1 <= len(rows) <= 1000


@described("x_1 y_1; ...; x_T y_T; 1 <= T <= 1000; -5 <= x_i < y_i <= 50")
def to_the_end(lines):
    rows = [lines.row(2, -5, 50) for _ in range(len(lines.left))]
    assert 1 <= len(rows) <= 1000 and all(x < y for x, y in rows)


@described("N; A_1 ... A_N; 1 <= N <= 1000; 1 <= A_i <= 1000; All A_i are distinct")
def distinct(lines):
    n = lines.one(1, 1000)
    assert len(set(lines.row(n, 1, 1000))) == n


@described(
    "N; x_1 y_1; ...; x_N y_N; 1 <= N <= 900; 1 <= x_i, y_i <= 30; (x_i,y_i) != (x_j,y_j) (i != j)"
)
def points(lines):
    n = lines.one(1, 900)
    assert len({tuple(lines.row(2, 1, 30)) for _ in range(n)}) == n


EDGES = "N M; u_1 v_1; ...; u_M v_M; 2 <= N <= 10^5; 1 <= u_i, v_i <= N; "


def edges_of(lines):
    n, m = lines.row(2)
    assert 2 <= n <= 10**5 and 0 <= m <= 10**5
    return n, [lines.row(2, 1, n) for _ in range(m)]


@described(
    "N; u_1 v_1; ...; u_{N-1} v_{N-1}; 2 <= N <= 10^5; 1 <= u_i, v_i <= N; The graph is a tree"
)
def tree(lines):
    n = lines.one(2, 10**5)
    assert pieces(n, [lines.row(2, 1, n) for _ in range(n - 1)]) == 1


@described(EDGES + "0 <= M <= 10^5; u_i != v_i")
def no_loops(lines):
    assert all(a != b for a, b in edges_of(lines)[1])


@described(EDGES + "0 <= M <= 10^5; The graph has no repeated edges")
def no_repeats(lines):
    _, edges = edges_of(lines)
    assert len(set(map(frozenset, edges))) == len(edges)


@described(EDGES + "N-1 <= M <= min(N(N-1)/2, 10^5); The graph is simple and connected")
def connected(lines):
    n, edges = edges_of(lines)
    assert len({frozenset(edge) for edge in edges if edge[0] != edge[1]}) == len(edges)
    assert pieces(n, edges) == 1


@described(EDGES + "0 <= M <= N-1; The graph is acyclic")
def forest(lines):
    n, edges = edges_of(lines)
    assert pieces(n, edges) == n - len(edges)


@described(EDGES + "0 <= M <= 10^5; The graph is a DAG")
def dag(lines):
    n, edges = edges_of(lines)
    after, waiting = [[] for _ in range(n + 1)], [0] * (n + 1)
    for a, b in edges:
        after[a].append(b)
        waiting[b] += 1
    ready = [node for node in range(n + 1) if not waiting[node]]
    for node in ready:
        for later in after[node]:
            waiting[later] -= 1
            ready += [later] * (not waiting[later])
    assert len(ready) == n + 1


@described(
    "N; X_1 ... X_N; 1 <= N <= 10^4; -10 <= X_i <= 10; X_i is a real number with at most 3 decimals"
)
def reals(lines):
    for word in lines.words(lines.one(1, 10**4)):
        assert re.fullmatch(r"-?\d+(\.\d{1,3})?", word) and abs(Fraction(word)) <= 10


@described(
    "输入格式; n; p_1 ... p_n; a_1 ... a_n; s; 数据范围; 1 ≤ n ≤ 1000，1 ≤ a_i ≤ 10^9; n 是偶数; "
    "p 是 1 到 n 的排列; a_i 互不相同; s 是长度为 n 的字符串，仅由小写字母组成"
)
def chinese(lines):
    n = lines.one(1, 1000)
    assert n % 2 == 0 and sorted(lines.row(n)) == list(range(1, n + 1))
    assert len(set(lines.row(n, 1, BILLION))) == n == len(lines.word("[a-z]+"))


@described(
    "N; R_{1,1} ... R_{1,N}; ...; R_{N,1} ... R_{N,N}; 2 <= N <= 60; 0 <= R_{i,j} <= 50; "
    "R_{i,i} = 0; R_{i,j} = R_{j,i}"
)
def symmetric(lines):
    n = lines.one(2, 60)
    rows = [lines.row(n, 0, 50) for _ in range(n)]
    assert all(rows[i][j] == rows[j][i] and not rows[i][i] for i in range(n) for j in range(n))


@described(
    "N M; A_1 ... A_N; B_1 ... B_M; 1 <= N, M <= 1000; 1 <= A_i <= 10^6; A_i != B_j; "
    "Each B_i is -1 or an integer between 1 and 10^6; A_1 + ... + A_N is even"
)
def conditions(lines):
    n, m = lines.row(2, 1, 1000)
    a, b = lines.row(n, 1, 10**6), lines.row(m, -1, 10**6)
    assert 0 not in b and sum(a) % 2 == 0 and set(a).isdisjoint(b)


@described(
    "H W; S_1; ...; S_H; 1 <= H, W <= 20; S_i is a string of length W consisting of ., #, S and G; "
    "Each of `S` and `G` occurs exactly once among S_1, ..., S_H"
)
def maze(lines):
    height, width = lines.row(2, 1, 20)
    cells = "".join(lines.word(f"[.#SG]{{{width}}}") for _ in range(height))
    assert cells.count("S") == cells.count("G") == 1


@described(
    "T; case_1; ...; case_T; case:; (empty line); x_1; ...; x_K; 0; 1 <= T, K <= 30; 0 <= x_i <= 99"
)
def closing_lines(lines):
    for _ in range(lines.one(1, 30)):
        lines.words(0)
        assert 1 <= len(list(iter(lambda: lines.one(0, 99), 0))) <= 30
