"""Large runs reach the largest sizes that their budget allows, and do not get stuck."""

from functools import partial

import pytest
from stress.fakes import execute, rows

from gridhop.stress.draws.requests import Request, handle

BUDGET = 100_000


def large(script, large_runs):
    request = Request(large_runs, BUDGET, 9, large_runs=large_runs)
    return rows(handle(request, partial(execute, script), lambda: False).inputs[0])


def array(draw):
    return [[draw(1, 1, 10**6) for _ in range(draw(0, 1, 30_000))]]


def grid(draw):
    side = draw(0, 1, 5000)
    return [[draw(1, 0, 1) for _ in range(side)] for _ in range(side)]


def many_cases(draw):
    return [array(draw)[0] for _ in range(draw(2, 1, 10_000))]


def distinct(draw):
    count, numbers = draw(0, 1, 20_000), set()
    while len(numbers) < count:
        numbers.add(draw(1, 1, 10**9))
    return [[count], numbers]


def test_the_first_arrays_are_full_and_are_varied_then_largest_then_small():
    varied, largest, small = (large(array, turn)[0][1:] for turn in range(3))
    assert len(varied) == len(largest) == len(small) == 29_999
    assert len(set(varied)) > 29_000 and set(largest) == {10**6} and set(small) == {1, 2, 3}


@pytest.mark.parametrize("script", [grid, many_cases])
def test_what_grows_as_a_square_is_fitted_to_the_budget(script):
    assert BUDGET / 4 < sum(map(len, large(script, 0))) <= BUDGET


def test_a_strategy_that_a_rejection_loop_cannot_satisfy_is_passed_over():
    [count], numbers = large(distinct, 1)
    assert count == len(numbers) > 1
