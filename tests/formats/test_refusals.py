"""What is not fully understood is refused with its line, and nothing else goes wrong."""

import re
from contextlib import suppress
from random import Random

import pytest
from formats.catalogue import FORMATS

from gridhop.formats.errors import FormatError
from gridhop.formats.load import load_format

ARRAY = "N; A_1 ... A_N; 1 <= N <= 9; 1 <= A_i <= 9; "
REFUSED = [
    ("", 1, "layout is missing"),
    (ARRAY + "A_i is prime", 5, "put //"),
    (ARRAY + "The answer is at most 100", 5, "--validator"),
    (ARRAY + "All A_i are distinct unless N is 3", 5, "Reword"),
    (ARRAY + "1 <= B_i <= 9", 5, "not understood"),
    (ARRAY + "A_i 是质数", 5, "not understood"),
    ("N; A_1 ... B_N; 1 <= N <= 9", 2, "row"),
    ("N; u_1 v_1; ...; u_N; 1 <= N <= 9", 3, "dots"),
    ("N N; 1 <= N <= 9", 1, "twice"),
    ("N; A_1 ... A_N; 1 <= N <= 9", 2, "limit"),
    ("N; 1 <= N", 1, "upper limit"),
    ("S; S is a string of length 5", 1, "alphabet"),
    ("S; S consists of digits", 1, "|S|"),
    ("N; 5 <= N <= 4", 2, "no input"),
    ("N; 3 <= N <= 3; N is even", 3, "no input"),
    ("N; A_1 ... A_N; 5 <= N <= 9; 1 <= A_i <= 3; All A_i are distinct", 5, "no input"),
    ("N M K; 1 <= N <= 9; 1 <= K <= N, M <= 9", 3, "comma"),
    ("a b c ab bc; 1 <= a, b, c, ab, bc <= 9; abc <= 50", 3, "two ways"),
    ("N; 1 ≤ N ≤ 2×105", 2, "10^5"),
    (r"N; 1≤N≤1001 \leq N \leq 1001≤N≤100", 2, "twice"),
    ("N; 1 <= N <= 10^10^10", 2, "too large"),
    ("N; 1 <= N <= 1e999999999", 2, "too large"),
    ("N; A_1 ... A_N; 10^9 <= N <= 10^10; 1 <= A_i <= 9", 2, "128 MiB"),
    ("N; 1 <= N <= __import__('math').factorial(3)", 2, "not understood"),
    ("N; 1 <= N <= (lambda: 5)()", 2, "not understood"),
    ("N; 1 <= N <= " + "9" * 2000, 2, "too long"),
]


@pytest.mark.parametrize(("text", "line", "words"), REFUSED, ids=lambda one: str(one)[-30:])
def test_refused(text, line, words):
    with pytest.raises(FormatError, match=re.escape(words)) as caught:
        load_format(text.replace("; ", "\n"))
    assert caught.value.line == line


def test_notes_say_what_is_capped_or_not_printed():
    [(line, note)] = load_format("N\nA_1 ... A_N\n1 <= N, A_i <= 10^9").notes
    assert line == 2 and "6 million" in note
    assert "not printed" in load_format(FORMATS["closing_line"]).notes[0][1]


@pytest.mark.thorough
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(1, 6))]
)
def test_a_damaged_format_loads_or_is_refused(seed):
    rng, crashes = Random(seed), {}
    formats = [re.findall(r"(?s)[A-Za-z]+|\d+|<=|\.\.\.|.", text) for text in FORMATS.values()]
    for _ in range(800):
        tokens = list(rng.choice(formats))
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(tokens))
            new = rng.choice([tokens, rng.choice(formats), "0^/-(){}|_,:\n"])
            tokens[at : at + rng.randint(0, 2)] = rng.choices(new, k=rng.randint(0, 1))
        try:
            with suppress(FormatError):
                load_format("".join(tokens))
        except Exception as error:
            crashes[repr(error)] = "".join(tokens)
    assert not crashes, str(crashes)
