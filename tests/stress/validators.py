"""Each problem's limits, written from its statement and not from its generator."""

import re


def _table(text):
    assert re.fullmatch(r"(?:-?\d+(?: -?\d+)*\n)+", text)
    return [list(map(int, line.split())) for line in text.splitlines()]


def _within(values, low, high):
    return all(low <= value <= high for value in values)


def _list(text, least, low, high):
    [n], items = _table(text)
    return least <= n == len(items) <= 200_000 and _within(items, low, high)


def _rows(text, least, most, extra=0):
    (n, *rest), *rows = _table(text)
    assert least <= n <= most and len(rows) == n + extra and all(len(row) == 2 for row in rows)
    return n, rest, rows


def _tree(text, least):
    n, _, edges = _rows(text, least, 100_000, -1)
    part = {node: {node} for node in range(1, n + 1)}
    for a, b in edges:
        joined = part[a] | part[b]
        part |= dict.fromkeys(joined, joined)
    return len(part[1]) == n


def islands(text):
    size, *rows = text.splitlines()
    height, width = map(int, size.split())
    return len(rows) == height > 0 and all(re.fullmatch(f"[.#]{{{width}}}", row) for row in rows)


def components(text):
    (n, m), *edges = _table(text)
    are_simple = len({frozenset(edge) for edge in edges if edge[0] != edge[1]}) == len(edges)
    return 0 < m == len(edges) and are_simple and all(_within(edge, 1, n) for edge in edges)


def range_sums(text):
    (n, q), items, *queries = _table(text)
    fits = [
        1 <= a <= n and (0 <= b <= 10**9 if kind == 1 else a <= b <= n) for kind, a, b in queries
    ]
    return len(items) == n and _within(items, 0, 10**9) and len(fits) == q > 0 and all(fits)


def many_cases(text):
    [cases], *rest = _table(text)
    pairs = list(zip(rest[::2], rest[1::2], strict=True))
    return len(pairs) == cases and all([len(a)] == n and _within(a, 1, 10**5) for n, a in pairs)


def swaps(text):
    [n], items = _table(text)
    return sorted(items) == list(range(1, n + 1))


def knapsack(text):
    _, [room], items = _rows(text, 1, 100)
    return room <= 10**5 and all(1 <= w <= room and 1 <= value <= 10**9 for w, value in items)


def in_a_line(text):
    n, _, points = _rows(text, 3, 100)
    return len(set(map(tuple, points))) == n and all(_within(p, -(10**9), 10**9) for p in points)


VALIDATORS = {
    "best_run": lambda text: _list(text, 1, -(10**9), 10**9),
    "equal_pairs": lambda text: _list(text, 2, 1, 10**9),
    "least_multiple": lambda text: (
        [(len(r), _within(r, 1, 10**18)) for r in _table(text)] == [(2, True)]
    ),
    "longest_repeat": lambda text: re.fullmatch("[a-z]{1,100000}\n", text),
    "diameter": lambda text: _tree(text, 2),
    "leaves": lambda text: _tree(text, 1),
    "meetings": lambda text: all(0 <= a < b <= 10**9 for a, b in _rows(text, 1, 10**5)[2]),
    "whole_root": lambda text: 0 <= int(text) < 2**60,
    **{
        f.__name__: f
        for f in (islands, components, range_sums, many_cases, swaps, knapsack, in_a_line)
    },
}
