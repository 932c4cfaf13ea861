"""Each pass alone, from a given input to the exact smallest that it can reach."""

import pytest
from formats.catalogue import FORMATS, generator_of
from stress.fakes import array, generator, rows

from gridhop.stress.draws.record import Draw
from gridhop.stress.shrinking import passes
from gridhop.stress.shrinking.shrinker import Shrinker


def shrunk(steps, script, values, fails):
    """The script may be a format, for a pass that needs to know the input's structure."""
    replay = (generator_of if isinstance(script, str) else generator)(script).replay
    start = replay([Draw(site, v, 0, 0) for site, some in enumerate(values) for v in some])
    assert fails(rows(start.text))
    shrinker = Shrinker(start, replay, lambda text: fails(rows(text)))
    shrinker.shrink(steps)
    return rows(shrinker.best.text)


def graph(draw):
    nodes, edges = draw(0, 2, 50), draw(1, 1, 50)
    return [[nodes, edges], *([draw(2, 1, nodes), draw(3, 1, nodes)] for _ in range(edges))]


def grid(draw):
    height, width = draw(0, 1, 9), draw(1, 1, 9)
    return [[draw(2, 0, 9) for _ in range(width)] for _ in range(height)]


def until_zero(draw):
    return [list(iter(lambda: draw(0, 0, 99), 0))]


def pair(draw):
    return [[draw(0, 0, 10**9), draw(1, 0, 10**6)]]


CASES = {
    passes.count_up: (
        pair,
        [[591_953_027], [0]],
        lambda r: r[0][0] in (202, 591_953_027),
        [[202, 0]],
    ),
    passes.delete_whole_items: (
        FORMATS["array"],
        [[6], [8, 7, 6, 5, 4, 3]],
        lambda r: {7, 4} <= set(r[1]),
        [[2], [7, 4]],
    ),
    passes.simplify_long_input: (
        lambda draw: array(draw, 20_000),
        [[12_000], [77] * 12_000],
        lambda r: r[0] == [12_000],
        [[12_000], [0] * 12_000],
    ),
    passes.lower_counts: (array, [[5], [8, 7, 6, 5, 4]], lambda r: 7 in r[1], [[2], [8, 7]]),
    passes.simplify_groups: (array, [[3], [8, -7, 6]], lambda r: r[0] == [3], [[3], [0, 0, 0]]),
    passes.delete_items: (
        array,
        [[6], [8, 7, 6, 5, 4, 3]],
        lambda r: {7, 4} <= set(r[1]),
        [[2], [7, 4]],
    ),
    passes.scale_groups: (
        array,
        [[3], [50, 90, 20]],
        lambda r: len(r[1]) == 3 and r[1][2] < r[1][0] < r[1][1],
        [[3], [1, 2, 0]],
    ),
    passes.drop_turns: (until_zero, [[5, 6, 7, 8, 0]], lambda r: 7 in r[0], [[7]]),
    passes.lower_together: (pair, [[777], [777]], lambda r: r[0][0] == r[0][1] > 40, [[41, 41]]),
    passes.lower_each: (
        pair,
        [[10**9], [999]],
        lambda r: r[0][0] > 1234 < 9 * r[0][1],
        [[1235, 138]],
    ),
    passes.lower_pairs: (pair, [[520], [500]], lambda r: r[0][0] - r[0][1] == 20, [[20, 0]]),
}


@pytest.mark.parametrize("step", passes.PASSES, ids=lambda step: step.__name__)
def test_each_pass(step):
    script, values, fails, smallest = CASES[step]
    assert shrunk([step], script, values, fails) == smallest


def test_a_column_of_a_grid_is_deleted_whole():
    values = [[2], [3], [1, 2, 3, 4, 5, 6]]
    found = shrunk([passes.delete_items], grid, values, lambda r: [x[-1] for x in r] == [3, 6])
    assert found == [[3], [6]]


def test_all_the_passes_find_the_smallest_cycle_of_two():
    def has_cycle(rows):
        return any(a != b and [b, a] in rows[1:] for a, b in rows[1:])

    values = [[40], [4], [9, 31, 2, 17], [5, 17, 3, 31]]
    assert shrunk(passes.PASSES, graph, values, has_cycle) == [[2, 2], [2, 1], [1, 2]]
