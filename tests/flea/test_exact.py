from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhop import flea
from gridhop.flea.exact import first_between, first_white_jump
from gridhop.flea.rules import Case, colour, simulate

sides = st.integers(1, 60).flatmap(lambda digits: st.integers(1, 10**digits))
numbers = st.integers(-(10**70), 10**70)
nudges = st.integers(-3, 3)


@st.composite
def huge_cases(draw):
    """Mostly near a diagonal, where landings are late."""
    side, x, dx = draw(sides), draw(numbers), draw(numbers)
    return Case(side, x, x + draw(nudges | numbers), dx, dx + draw(nudges | numbers))


def jumps(*case):
    landing = flea.escape(*case)
    return landing and landing.jumps


def test_examples():
    assert flea.escape(10, 2, 3, 3, 2) == flea.Landing(jumps=3, x=11, y=9)
    assert flea.escape(1000, 501, 0, 499, 500) == (1003, 500998, 501500)
    assert flea.escape(25, 0, 0, 5, 25) is None
    assert [colour(5, *point) for point in [(2, 3), (7, 2), (5, 2), (-2, 3)]] == [
        "black",
        "white",
        "border",
        "white",
    ]


@pytest.mark.parametrize("side", range(1, 8))
def test_every_residue(side):
    for rest in product(range(2 * side), repeat=4):
        case = Case(side, *rest)
        landing = simulate(case)
        assert first_white_jump(case) == (landing and landing.jumps), case
        assert flea.escape(*case) == landing
        assert not landing or landing.jumps <= side + 3


def test_near_simple_fractions():
    rng = Random(1)
    for _ in range(20_000):
        side = rng.randint(8, 300)
        near = [side * rng.randint(-8, 8) // rng.randint(1, 6) + rng.randint(-2, 2) for _ in "1234"]
        landing = simulate(Case(side, *near))
        assert first_white_jump(Case(side, *near)) == (landing and landing.jumps), (side, near)


@given(*[st.integers(-40, 40)] * 3, st.integers(0, 9), st.integers(1, 30))
def test_first_between_against_a_scan(a, b, c, width, m):
    d = b + width
    scan = (k for k in range(2000) if (c * k + d) // m * m >= a * k + b)
    assert first_between(a, b, c, d, m) == next(scan, None)


@given(huge_cases())
def test_a_landing_is_white_and_first(case):
    landing = flea.escape(*case)
    if landing:
        assert landing == case.after(landing.jumps)
        assert colour(case.side, landing.x, landing.y) == "white"
    last = landing.jumps if landing else case.side
    for k in {*range(min(last, 20)), *range(max(last - 20, 0), last)}:
        assert colour(case.side, *case.after(k)[1:]) != "white"


@given(huge_cases(), st.lists(numbers, min_size=4, max_size=4), st.integers(1, 10**20))
def test_symmetries(case, shifts, scale):
    side, x, y, dx, dy = case
    answer = jumps(*case)
    assert jumps(side, *(v + 2 * side * n for v, n in zip(case[1:], shifts, strict=True))) == answer
    assert jumps(*(scale * v for v in case)) == answer
    assert jumps(side, y, x, dy, dx) == answer
    assert jumps(side, -x, -y, -dx, -dy) == answer
    assert jumps(side, side - x, y, -dx, dy) == answer


@pytest.mark.parametrize("digits", [3, 18, 100, 1000])
def test_built_answers(digits):
    side = 10**digits
    assert jumps(side, 1, 1, 1, 2 * side) == side
    assert jumps(side, side // 2 + 1, 0, side // 2 - 1, side // 2) == side + 3
    assert jumps(side, 7, 7, 3, 3) is None
    # Next to the diagonal, a point is white only if x + y is a multiple of 2S.
    prime_to_ten = 10 * Random(digits).randrange(side // 10) + 3
    k = side // 3
    assert jumps(side, 1 - k * prime_to_ten, -1 - k * prime_to_ten, prime_to_ten, prime_to_ten) == k


def test_bad_arguments():
    with pytest.raises(ValueError, match="at least 1"):
        flea.escape(0, 1, 1, 1, 1)
    for bad in (1.0, "1", None):
        with pytest.raises(TypeError):
            flea.escape(5, bad, 1, 1, 1)
