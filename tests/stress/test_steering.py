"""Each steered function keeps its contract, in any strategy and whatever is replayed."""

import random
from collections import Counter
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridhop.stress.draws.requests import RunPlan
from gridhop.stress.draws.strategies import FIRST_LARGE, StrategyPicker
from gridhop.stress.generators.python import steering


class ForEverySite(list):
    def get(self, _site, _default):
        return self


def steered(values):
    steering.begin(steering.ScriptRun(RunPlan(values, 10**6, recorded=True), inf))
    return steering.Steered()


SMALL = st.integers(-12, 12)
NUMBERS = SMALL | st.integers(-(2**70), 2**70)
PLANS = st.lists(NUMBERS).map(ForEverySite) | st.builds(
    lambda seed, *rest: StrategyPicker(random.Random(seed), *rest),
    st.integers(),
    st.sampled_from([30, 300, 5000, 10**6]),
    st.sampled_from([None, *FIRST_LARGE]),
    st.sampled_from([None, 1, 5]),
)


@pytest.mark.thorough
@settings(max_examples=400)
@given(PLANS, NUMBERS, NUMBERS, SMALL.filter(bool), st.integers(0, 9), st.integers(0, 9))
def test_contracts(plan, a, b, step, k, spare):
    rng, (low, high), items = steered(plan), sorted([a, b]), list(range(100, 100 + k + spare))
    for _ in range(4):
        assert low <= rng.randint(low, high) <= high
        assert 1e-10 < rng.random() < 1 - 1e-10 and 1e9 < rng.uniform(1e9, 1e9 + 1) < 1e9 + 1
        assert 0 <= rng.getrandbits(9 * k) < 2 ** (9 * k)
        assert len(rng.randbytes(k)) == k and 0 <= rng.randrange(k + 1) <= k
        if (b - a) * step > 0:
            assert rng.randrange(a, b, step) in range(a, b, step)
        assert -k <= rng.uniform(-k, spare) <= spare and 0 <= rng.triangular(0, k + 1) <= k + 1
        assert rng.choice("xyz") in "xyz"
        chosen = rng.choices("wxyz", k=k), rng.choices("wxyz", [0, 1, 2, 0], k=k)
        assert len(chosen[0]) == len(chosen[1]) == k and set(chosen[1]) <= set("xy")
        some = rng.sample(items, k)
        assert len(set(some)) == k and set(some) <= set(items)
        assert len(set(rng.sample(range(10**18), k))) == k
        stretch = range(a, a + k + spare + 1)
        numbers = rng.sample(stretch, k)
        assert len(set(numbers)) == k
        assert {*numbers, rng.choice(stretch), *rng.choices(stretch, k=k)} <= set(stretch)
        assert Counter(rng.sample("ab", k, counts=[k, 1])) <= Counter(a=k, b=1)
        rng.shuffle(shuffled := list(items))
        assert sorted(shuffled) == items
        assert 0 <= rng.betavariate(2, 3) <= 1 and rng.expovariate(1) >= 0
        assert rng.gammavariate(0.5, 1) >= 0 and rng.paretovariate(1) >= 1
        assert abs(rng.gauss()) < 7 and abs(rng.normalvariate(0, 1)) < 7


@given(PLANS)
def test_setstate_repeats_the_draws(plan):
    rng = steered(plan)
    state = rng.getstate()
    first = rng.random(), rng.randint(1, 10**9), rng.sample(range(99), 5)
    rng.setstate(state)
    assert (rng.random(), rng.randint(1, 10**9), rng.sample(range(99), 5)) == first


@pytest.mark.parametrize(
    "call",
    [
        lambda rng: rng.randint(2, 1),
        lambda rng: rng.randrange(0),
        lambda rng: rng.randrange(1, 5, 0),
        lambda rng: rng.choice([]),
        lambda rng: rng.sample([1], 2),
        lambda rng: rng.sample({1}, 1),
        lambda rng: rng.getrandbits(-1),
        lambda rng: rng.shuffle((1, 2)),
    ],
)
def test_bad_arguments_raise_what_they_always_do(call):
    with pytest.raises((ValueError, IndexError, TypeError)) as real:
        call(random.Random())
    with pytest.raises(real.type):
        call(steered({}))


def test_a_helpers_callers_are_separate_sites_however_hot_the_code():
    rng = steered({})

    def helper():
        return "".join(str(rng.randint(1, 9)) for _ in range(2))

    for _ in range(300):
        helper()
        helper()
    assert list(Counter(draw[0] for draw in rng.run.record).values()) == [600, 600]


def test_a_range_gives_the_same_simplest_number_as_randint():
    rng, stretch = steered({}), range(-(10**9), 10**9)
    assert [rng.choice(stretch), *rng.sample(stretch, 1), *rng.choices(stretch)] == [0, 0, 0]
