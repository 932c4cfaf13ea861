"""Large runs reach the largest sizes that their budget allows, and do not get stuck."""

from math import inf
from random import Random

import pytest

from gridhop.stress import steering
from gridhop.stress.sizing import REHEARSAL_DRAWS, rehearsed

BUDGET = 100_000


def drawn(generator, temper, budget):
    """What the generator returns and how many draws it makes, unless it runs out of them."""
    steering.begin(run := steering.Run(temper.picks, budget, inf))
    try:
        return generator(steering.Steered()), run.draws
    except steering.Abandoned:
        return None, None


def large(generator, turn):
    def draws_with(temper):
        return drawn(generator, temper, REHEARSAL_DRAWS)[1]

    return drawn(generator, rehearsed(Random(turn), BUDGET, turn, draws_with), BUDGET)[0]


def array(rng):
    return [rng.randint(1, 10**6) for _ in range(rng.randint(1, 30_000))]


def grid(rng):
    side = rng.randint(1, 5000)
    return [rng.choices(".#", k=side) for _ in range(side)]


def many_cases(rng):
    return [array(rng) for _ in range(rng.randint(1, 10_000))]


def distinct(rng):
    count, numbers = rng.randint(1, 20_000), set()
    while len(numbers) < count:
        numbers.add(rng.randint(1, 10**9))
    return numbers


def test_the_first_arrays_are_full_and_are_varied_then_largest_then_small():
    varied, largest, small = (large(array, turn)[1:] for turn in range(3))
    assert len(varied) == len(largest) == len(small) == 29_999
    assert len(set(varied)) > 29_000 and set(largest) == {10**6} and set(small) == {1, 2, 3}


@pytest.mark.parametrize("generator", [grid, many_cases])
def test_what_grows_as_a_square_is_fitted_to_the_budget(generator):
    assert BUDGET / 4 < sum(map(len, large(generator, 0))) <= BUDGET


def test_a_mood_that_a_rejection_loop_cannot_satisfy_is_passed_over():
    assert large(distinct, 1)
