"""The batch paths against the plain one."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import solved

from gridhop.classics.solving import answering
from gridhop.classics.solving.solver import NO_BATCH
from gridhop.cli.classics.table import PROBLEMS, solver_of
from gridhop.puzzle.checking.groups import legal_moves, shuffled
from gridhop.puzzle.rules import rows

BOARD = "ABCDE\nFGHIJ\nKL MN\nOPQRS\nTUVWX\n"
EDGES = [
    n + nudge for n in (10**4, 10**8, 2**29, 10**9, 2**31, 2**32, 2**63, 2**64) for nudge in (-1, 0)
]
ODD = {
    "flea": [
        *("\n", "0 0 0 0 0\n", "0 1 1 1 1\n", "1 2 3 4\n", "1 2 3 4 5 6\n", "1 2\n3 4 5\n"),
        *(
            "7  1 1 1 2\n",
            " 7 1 1 1\n",
            "7 1 1 1 2 \n",
            "7 -1 1 1 2\n",
            "7 1.5 1 1\n",
            "7,1\t1 1 02\n",
        ),
        *("7 1 1 1 ２\n", "7 1 1 1 2\0\n", "7:1 1 1 2\n", "7/1 1 1 2\n"),
        *(f"{n} 1 1 1 {2 * n}\n" for n in EDGES),
        *(f"{n} 1 {n - 1} 1 {n - 1}\n" for n in EDGES),
        *(f"1000 {n} {n - 1} {n} {n}\n" for n in EDGES),
        *(
            "1,000 1 1 1\n",
            "1,000\n",
            "1;2;3;4;5\n",
            "1,5;2;3;4;5\n",
            " , \n",
            "1 2 3 4 5 6 7 8 9 10\n",
        ),
        "499999999 1 1 999999999 999999998\n",
    ],
    "puzzle": [
        *("\n", "Z\n", "0\n", BOARD, BOARD + "a b0\n", BOARD + "AQ0\n", BOARD + "AQ\n0\n"),
        *(BOARD + "A0 \n", BOARD + "A00\n", BOARD + "\nA\n\n0\n", BOARD + "AB" * 3000 + "L0\n"),
        BOARD + "AB" * 2000 + "L0\n",
        *(BOARD.replace(" ", gap) + "A0\n" for gap in ("*", "Y", "", "\xa0", "\n")),
        *(BOARD.replace("A", tile) + "A0\n" for tile in ("Z", "a", "0", " ", "@", "[", "\0", "AA")),
        *(
            " \n",
            "   \n",
            BOARD.replace("\n", "\n\n", 1) + "0\n",
            BOARD + "0 A\n",
            BOARD + "0" + " " * 20 + "\n",
        ),
        *(BOARD.replace("\n", end) + "A 0 \n" for end in (" \n", "\n ", " A\n")),
        BOARD.replace("KL MN", "KLMN") + "A0\n",
    ],
}


def clean_case(name, rng):
    if name == "flea":
        numbers = [rng.randint(0, rng.choice([9, 2000, 10**6])) for _ in range(4)]
        return " ".join(map(str, [rng.randint(1, 1000), *numbers])) + "\n"
    cells = shuffled(rng)
    moves = legal_moves(rng, cells, rng.randint(0, 60)) + rng.choice(["", "\n", "AL\nRRB"])
    return "\n".join(rows(cells)) + f"\n{moves}0\n"


def both_ways(name, text, cuts=()):
    """Holds the two paths equal, and returns how many cases the batch path took."""
    problem, taken = solver_of(name), []

    def counting(*args):
        run = problem.batch(*args)
        taken.append(run.cases)
        return run

    for as_json in (True, False):
        taken.clear()
        plain = solved(problem._replace(batch=lambda *_: NO_BATCH), text, as_json=as_json)
        assert solved(problem._replace(batch=counting), text, cuts=cuts, as_json=as_json) == plain
    return sum(taken)


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(answering, "BATCH_INPUT_BYTES", 0)
    monkeypatch.setattr(answering, "BATCH_BLOCK_BYTES", 100)
    monkeypatch.setattr(answering, "THREAD_BLOCK_BYTES", 300)


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_one_odd_case_deep_in_a_big_file(name, newline):
    rng = Random(1)
    cases = [clean_case(name, rng) for _ in range(12_000)]
    cases[9000] = {"flea": "1 2 3 4\n", "puzzle": BOARD + "AQ0\n"}[name]
    assert both_ways(name, "".join(cases).replace("\n", newline), [150_001]) > 8900


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("flea", "\n", " \n"),
        ("flea", " ", "  "),
        ("flea", "\n", "\n\n"),
        ("puzzle", "\n", " \n"),
        ("puzzle", "\n", "   \n"),
        ("puzzle", "0\n", "0\n\n"),
        ("puzzle", "0\n", "0 \n \n\n"),
    ],
)
def test_untidy_files_take_the_batch_path(name, old, new, eager):
    rng = Random(3)
    text = "".join(clean_case(name, rng) for _ in range(500)).replace(old, new)
    assert both_ways(name, text + "oops\n", [3001, 7777]) > 490


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_odd_case(name, eager):
    rng = Random(2)
    for odd in ODD[name]:
        before, after = ("".join(clean_case(name, rng) for _ in range(30)) for _ in "12")
        assert both_ways(name, before + odd + after + "oops\n") >= 29


@pytest.mark.thorough
@pytest.mark.parametrize("name", PROBLEMS)
@settings(max_examples=150)
@given(data=st.data(), seed=st.integers())
def test_any_mixture_split_anywhere(name, eager, data, seed):
    rng = Random(seed)
    cases = [clean_case(name, rng) for _ in range(rng.randint(5, 120))]
    for odd in data.draw(st.lists(st.sampled_from(ODD[name]), max_size=4)):
        cases.insert(rng.randint(0, len(cases)), odd)
    text = "".join(cases)
    both_ways(name, text, [rng.randrange(len(text)) for _ in range(3)])
