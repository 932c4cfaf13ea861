"""The shapes that break programs all occur, and items and nodes are deleted whole."""

from collections import Counter

import pytest
from formats.catalogue import FORMATS, drawn, generator_of
from stress.fakes import rows

from gridhop.stress import budgets
from gridhop.stress.shrinking import passes
from gridhop.stress.shrinking.shrinker import Shrinker


def inputs(name):
    samples = drawn(generator_of(FORMATS[name]), budgets.SMALL, range(1, 240), recorded=False)
    return [rows(sample.text) for sample in samples]


def top_degree(edges):
    return max(Counter(node for edge in edges for node in edge).values())


def test_arrays_are_sorted_equal_and_extreme():
    arrays = [row for [n], row in inputs("array") if n >= 10]
    varied = [row for row in arrays if len(set(row)) >= 8]
    assert any(row == sorted(row) for row in varied)
    assert any(row == sorted(row, reverse=True) for row in varied)
    assert any(set(row) == {10**9} for row in arrays)
    assert any(set(row) == {-(10**9)} for row in arrays)


def test_trees_are_paths_and_stars():
    trees = [edges for [n], *edges in inputs("tree") if n >= 12]
    assert any(top_degree(edges) == 2 for edges in trees)
    assert any(top_degree(edges) == len(edges) for edges in trees)


def test_graphs_are_sparse_and_dense():
    sizes = [(n, m) for [n, m], *_ in inputs("connected") if n >= 6]
    assert any(m == n - 1 for n, m in sizes) and any(m == n * (n - 1) // 2 for n, m in sizes)


@pytest.mark.thorough
def test_there_is_one_large_case_and_there_are_many_small_ones():
    samples = drawn(generator_of(FORMATS["cases"]), budgets.HUGE, range(250, 2750, 250), False)
    sizes = [[n for n, _ in rows(sample.text)[1::2]] for sample in samples]
    assert any(max(one) >= 90_000 for one in sizes) and any(len(one) >= 9000 for one in sizes)


@pytest.mark.parametrize(
    ("name", "start", "fails", "smallest"),
    [
        ("matrix", "3 3/1 2 3/4 5 6/7 8 9", lambda r: any(5 in row for row in r), "1 1/5"),
        ("cases", "3/2 1/1 2/3 2/3 1 2/2 1/2 1", lambda r: [3, 1, 2] in r, "1/3 2/3 1 2"),
        (
            "queries",
            "1 3/5/2 1 1/1 1 77/1 1 8",
            lambda r: [5] in r and [1, 1, 77] in r,
            "1 1/5/1 1 77",
        ),
    ],
)
def test_items_are_deleted_whole(name, start, fails, smallest):
    assert shrunk(name, start, fails) == rows(smallest.replace("/", "\n"))


def shrunk(name, start, fails):
    generator = generator_of(FORMATS[name])
    sample = generator.sample_of(start.replace("/", "\n").encode() + b"\n")
    shrinker = Shrinker(sample, generator.replay, lambda text: fails(rows(text)))
    shrinker.shrink([passes.delete_whole_items])
    return rows(shrinker.best.text)


def test_nodes_are_deleted_whole():
    size, *edges = shrunk("tree", "7/1 2/2 3/3 4/4 5/4 6/6 7", lambda r: top_degree(r[1:]) >= 3)
    assert size == [4] and top_degree(edges) == 3
    found = shrunk(
        "no_loops", "90 3/1 2/40 70/70 40", lambda r: any(e[::-1] in r[1:] for e in r[1:])
    )
    assert found == [[2, 2], [1, 2], [2, 1]]


def test_a_tree_of_parents_gets_two_long_arms_and_a_broom():
    generator, shapes = generator_of(FORMATS["parents"]), set()
    for sample in drawn(generator, budgets.HUGE, range(250, 1501, 250), recorded=False):
        parents = list(map(int, sample.text.split()[1:]))
        leaves = len(parents) + 1 - len(set(parents))
        shapes.add((parents.count(1), "half" if abs(2 * leaves - len(parents)) < 5 else leaves))
    assert {(2, 2), (1, "half")} <= shapes
