"""Limits on the cells of a matrix, and other forms that are easy to misread."""

import pytest

from gridhop.formats.errors import FormatError, InvalidInput
from gridhop.formats.load import load_format
from gridhop.formats.reading import read_input

MATRIX = "n\na_{1,1} ... a_{1,n}\n...\na_{n,1} ... a_{n,n}\n2<=n<=3\n0<=a_{i,j}<=9\n"
COLUMNS = "n\nA_{1,1} A_{1,2}\n...\nA_{n,1} A_{n,2}\n1<=n<=5\n0<=A_{i,j}<=9 (1<=j<=2)"
WORDS = "n\nS_1\n...\nS_n\n2<=n<=4\n|S_i|=1\nS_i consists of a and b\nAll S_i are distinct"


@pytest.mark.parametrize(
    ("text", "valid", "invalid"),
    [
        (MATRIX + "a_{i,i}=0", "2\n0 1\n7 0\n", "2\n0 1\n7 1\n"),
        (COLUMNS, "1\n0 9\n", "1\n0 10\n"),
        (WORDS, "2\na\nb\n", "2\na\na\n"),
    ],
)
def test_what_is_read(text, valid, invalid):
    format = load_format(text)
    assert read_input(format, valid)
    with pytest.raises(InvalidInput):
        read_input(format, invalid)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (MATRIX + "a_{i,j}!=a_{j,i}", 7),
        ("n\na_i\n1<=n<=9\n1<=a_i<=9", 2),
        ("n\n1<=n<=2⋅105", 2),
        ("n\n1<=n<=2.10^5", 2),
        ("S\n1<=|S|<=10", 1),
    ],
)
def test_what_is_refused(text, line):
    with pytest.raises(FormatError) as error:
        load_format(text)
    assert error.value.line == line
