import pytest

from gridhop.judging.outputs import TextCheck
from gridhop.problems.problem import Tolerance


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
        ("1 2.0\n1000", "exact lines", None, None),
        ("1 2.0 \n1000", "exact lines", None, (0, 5)),
        (" 1  2.0\n1000\n\n", "words by line", None, None),
        ("1 2.0 1000", "words by line", None, (0, 5)),
        ("1 nan\n1000\n", "lines", 1e-3, (0, 2)),
    ],
)
def test_difference(actual, mode, tolerance, place):
    found = TextCheck(mode, tolerance and Tolerance(tolerance, tolerance)).difference(
        b"1 2.0\n1000\n", actual.encode()
    )
    assert (found and found.actual) == place


@pytest.mark.parametrize("digits", [5000, 1_100_000])
def test_numbers_of_any_length_are_compared(digits):
    check, huge = TextCheck(tolerance=Tolerance(0, 1e-6)), b"1" + b"0" * digits
    assert not check.difference(huge, huge[:-1] + b"1")
    assert check.difference(huge, huge + b"0") and check.difference(huge, huge + b"x")


def test_the_case_is_ignored_only_when_asked():
    assert "--ignore-case" in TextCheck()(b"", b"YES\n", b"Yes\n").failure.notes[-1]
    assert len(TextCheck()(b"", b"YES\n", b"No\n").failure.notes) == 1
    assert not TextCheck(ignores_case=True)(b"", b"YES\n", b"Yes\n").failure


def test_only_exact_minds_the_encoding():
    utf_8, gbk = "无解\n".encode(), "无解\n".encode("gbk")
    assert "encoding" in TextCheck("exact")(b"", utf_8, gbk).failure.notes[0]
    assert not TextCheck()(b"", utf_8, gbk).failure


@pytest.mark.parametrize("mode", ["lines", "words", "exact"])
@pytest.mark.parametrize("line", [0, 818, 819, 820, 4999])
def test_a_difference_is_placed_wherever_the_blocks_end(mode, line):
    lines = ["无 1\n".encode()] * 5000
    wrong = [*lines[:line], "无 2\n".encode(), *lines[line + 1 :]]
    assert TextCheck(mode).difference(b"".join(lines), b"".join(wrong)).actual == (line, 2)
