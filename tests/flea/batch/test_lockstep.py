from itertools import product
from random import Random

import numpy as np
import pytest

from gridhop import flea


def one_by_one(cases):
    return [landing.jumps if (landing := flea.escape(*case)) else -1 for case in cases]


def test_every_residue():
    cases = [(s, *rest) for s in (1, 2, 3, 4, 5, 9) for rest in product(range(2 * s), repeat=4)]
    assert flea.escape_many(cases).tolist() == one_by_one(cases)


@pytest.mark.parametrize("top", [30, 1000, 10**5, 2**29 - 1, 2**29 + 9, 2**31 + 9, 2**59])
def test_late_and_trapped_fleas(top):
    rng, cases = Random(top), []
    for _ in range(3000):
        side = rng.choice([top, rng.randint(max(top - 20, 1), top), rng.randint(1, top)])
        x, dx = rng.randrange(2 * side), rng.choice([1, side // 2, rng.randrange(2 * side)])
        sign, shift = rng.choice([(1, 0), (-1, side), (0, 0), (0, 1)])
        y, dy = sign * x + shift + rng.randint(-3, 3), sign * dx + rng.choice([0, 0, 1, side])
        cases.append((side, x, y, dx, dy))
    assert flea.escape_many(np.array(cases)).tolist() == one_by_one(cases)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "i4", "u4", "i8", "u8"])
def test_the_ends_of_each_type_do_not_wrap(dtype):
    rng, info = Random(dtype), np.iinfo(dtype)
    ends = [info.min, info.min + 1, 1, 3, info.max // 2, info.max - 1, info.max]
    cases = [[rng.choice([7, 100, *ends[2:]]), *rng.choices(ends, k=4)] for _ in range(500)]
    assert flea.escape_many(np.array(cases, dtype)).tolist() == one_by_one(cases)


def test_python_integers_stay_exact():
    cases = [[10**30, 1, 1, 1, 2 * 10**30], [7, -1, 2**63 + 1, 1, 2]]
    assert flea.escape_many(cases).tolist() == [10**30, *one_by_one(cases[1:])]
    assert flea.escape_many(cases[1:]).dtype == np.int64


def test_no_cases_and_bad_cases():
    assert flea.escape_many([]).shape == flea.escape_many(np.empty((0, 5), int)).shape == (0,)
    for bad in ([1, 2, 3, 4, 5], [[1, 2, 3, 4]], [[0, 1, 1, 1, 1]], [[1] * 5, [1] * 4]):
        with pytest.raises(ValueError):
            flea.escape_many(bad)
    for bad in (np.ones((2, 5)), [["1"] * 5]):
        with pytest.raises(TypeError):
            flea.escape_many(bad)
