import pytest

from gridhop.judging.text import TextCheck
from gridhop.programs.output import as_text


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
    found = TextCheck(mode, tolerance).difference("1 2.0\n1000\n", actual)
    assert (found and found.actual) == place


@pytest.mark.parametrize("digits", [5000, 1_100_000])
def test_numbers_of_any_length_are_compared(digits):
    check, huge = TextCheck(tolerance=1e-6), "1" + "0" * digits
    assert not check.difference(huge, huge[:-1] + "1")
    assert check.difference(huge, huge + "0") and check.difference(huge, huge + "x")


def test_the_case_is_ignored_only_when_asked():
    assert "--ignore-case" in TextCheck()("", "YES\n", "Yes\n").failure.notes[-1]
    assert len(TextCheck()("", "YES\n", "No\n").failure.notes) == 1
    assert not TextCheck(ignores_case=True)("", "YES\n", "Yes\n").failure


def test_exact_compares_bytes_but_not_line_ends():
    utf_8, crlf, gbk = map(
        as_text, ["无解\n".encode(), "无解\r\n".encode(), "无解\n".encode("gbk")]
    )
    assert "encoding" in TextCheck("exact")("", utf_8, gbk).failure.notes[0]
    assert (
        not TextCheck("exact")("", utf_8, crlf).failure and not TextCheck()("", utf_8, gbk).failure
    )
