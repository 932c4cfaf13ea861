import pytest

from gridhop.judging.text import difference


@pytest.mark.parametrize(
    ("actual", "mode", "tolerance", "place"),
    [
        ("1 2.0 \n1000\n\n", "lines", None, None),
        ("1 2.0\n1000", "exact", None, (1, 4)),
        ("1  2.0\n1000\n", "lines", None, (0, 2)),
        ("1\n2.0 1000", "words", None, None),
        ("1 2.0\n1001\n", "words", None, (1, 3)),
        ("1 2.0\n", "words", None, (1, 0)),
        ("1.0009 2\n1.001e3\n", "lines", 1e-3, None),
        ("1.0011 2\n1000\n", "lines", 1e-3, (0, 1)),
        ("1 nan\n1000\n", "lines", 1e-3, (0, 2)),
    ],
)
def test_difference(actual, mode, tolerance, place):
    found = difference("1 2.0\n1000\n", actual, mode, tolerance)
    assert (found and found.actual) == place
