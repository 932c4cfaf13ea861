"""Words that say where a limit holds must not be dropped."""

import pytest

from gridhop.formats.errors import FormatError, InvalidInput
from gridhop.formats.load import load_format
from gridhop.formats.reading import read_input

MATRIX = """{n}
A_{{1,1}} ... A_{{1,2}}
...
A_{{{n},1}} ... A_{{{n},2}}

1 <= {n} <= 5
0 <= A_{{i,j}} <= 9
"""


def accepts(limit, input, count="N"):
    format = load_format(MATRIX.format(n=count) + limit)
    try:
        read_input(format, "2\n" + input.replace("/", "\n") + "\n")
    except InvalidInput:
        return False
    return True


@pytest.mark.parametrize(
    ("limit", "good", "bad"),
    [
        ("A_{i,j} are distinct", "1 2/3 4", "1 2/2 1"),
        ("A_{i,j} are distinct for each i", "1 2/2 1", "1 1/2 3"),
        ("For each i, A_{i,j} are distinct", "1 2/2 1", "1 1/2 3"),
        ("A_{i,j} are distinct in each query", "1 2/2 1", "1 1/2 3"),
        ("A_{i,j} are distinct in each row", "1 2/2 1", "1 1/2 3"),
        ("The sum of A_{i,j} is 1 for each i", "0 1/1 0", "0 1/0 0"),
        ("The sum of A_{i,j} in each row is 1", "0 1/1 0", "0 1/0 0"),
        ("The sum of A_{i,j} is 1 (1 <= i <= N)", "0 1/1 0", "0 1/0 0"),
        ("The sum of A_{i,j} is even for each i", "1 1/2 0", "0 1/1 0"),
        ("The sum of A_{i,j} over all i and j is 1", "0 1/0 0", "0 1/1 0"),
        ("There is exactly one j such that A_{i,j} = 1 for each i", "0 1/1 0", "0 1/0 0"),
        ("There is exactly one (i, j) such that A_{i,j} = 1", "0 1/0 0", "0 1/1 0"),
    ],
)
def test_a_limit_holds_where_it_says(limit, good, bad):
    assert accepts(limit, good) and not accepts(limit, bad)


def test_the_rows_may_be_the_cases():
    assert accepts("The sum of A_{i,j} is 1", "0 1/1 0", "T")
    assert accepts("A_{i,j} are distinct in each test case", "0 1/1 0", "T")


@pytest.mark.parametrize("limit", ["The sum of A_{i,j} is 1", "The sum of A_{i,j} is even"])
def test_a_sum_over_two_indices_must_say_which(limit):
    with pytest.raises(FormatError, match=r"for each i.*over all i and j"):
        accepts(limit, "")


@pytest.mark.parametrize(
    "limit",
    [
        "A_{i,j} are distinct for each j",
        "The sum of A_{i,j} is 1 for each j",
        "\\sum_{i=1}^N A_{i,j} = 1",
        "There is exactly one i such that A_{i,j} = 1",
    ],
)
def test_a_limit_on_each_column_stops(limit):
    with pytest.raises(FormatError):
        accepts(limit, "")


def test_a_limit_on_a_part_of_a_list_stops():
    layout = "N K\nA_1 ... A_N\n\n1 <= K <= N <= 5\n1 <= A_i <= 9\nA_i are distinct (1 <= i <= {})"
    load_format(layout.format("N"))
    with pytest.raises(FormatError):
        load_format(layout.format("K"))
