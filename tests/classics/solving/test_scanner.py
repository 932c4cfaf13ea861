"""What holds for both readers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import example, solved

from gridhop.classics.solving import scanner
from gridhop.cli.classics.table import PROBLEMS, solver_of

each_problem = pytest.mark.parametrize("name", PROBLEMS)
SAVED = {
    "crlf": lambda s: s.replace("\n", "\r\n").encode(),
    "cr": lambda s: s.replace("\n", "\r").encode(),
    "bom": lambda s: s.encode("utf-8-sig"),
    "a bom on each line": lambda s: s.replace("\n", "\n\ufeff").encode(),
    "utf-16": lambda s: s.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda s: ("\ufeff" + s).encode("utf-16-be"),
    "utf-32": lambda s: s.encode("utf-32"),
    "ctrl-z": lambda s: s.encode() + b"\x1a",
    "ctrl-z on the last line": lambda s: s[:-1].encode() + b"\x1a",
    "no final newline": lambda s: s[:-1].encode(),
}
SPLINTERS = [
    *(bytes([byte]) for byte in b"\n\r \t0019AZaz,.-*\0\x1a\xa0\xff"),
    *(word.encode(codec) for word in "０\u3000题" for codec in ("utf-8", "gbk")),
    b"\r\n",
    b"0 0 0 0 0\n",
    b"9" * 1001,
]


@st.composite
def damaged(draw, name):
    data = draw(st.sampled_from([str.encode, *SAVED.values()]))(example(f"{name}.in"))
    for _ in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(st.sampled_from(SPLINTERS)) + data[at + draw(st.integers(0, 3)) :]
    return data


@each_problem
@pytest.mark.parametrize("form", SAVED)
def test_however_it_was_saved(name, form):
    data, clean = SAVED[form](example(f"{name}.in")), (example(f"{name}.out"), [], None)
    assert solved(solver_of(name), data) == clean
    assert solved(solver_of(name), data, cuts=range(len(data))) == clean
    is_ordinary = form in ("crlf", "no final newline")
    assert (solved(solver_of(name), data, strict=True) == clean) == is_ordinary


@each_problem
def test_an_empty_file_has_no_answers(name):
    assert solved(solver_of(name), b"") == ("", [], None)


@each_problem
@settings(max_examples=400)
@given(data=st.data(), strict=st.booleans())
def test_any_bytes_split_anywhere(name, data, strict):
    """`solved` lets nothing but an input error through."""
    raw = data.draw(st.binary() | damaged(name))
    whole = solved(solver_of(name), raw, strict=strict)
    for cuts in (data.draw(st.lists(st.integers(0, len(raw)))), range(len(raw))):
        assert solved(solver_of(name), raw, cuts=cuts, strict=strict) == whole
    assert whole[2] is None or 1 <= whole[2][0] <= len(raw) + 1


@each_problem
def test_the_size_limit_is_for_each_case(name, monkeypatch):
    monkeypatch.setattr(scanner, "MAX_CASE_BYTES", 60)
    sample = example(f"{name}.in")
    assert solved(solver_of(name), sample)[2] is None
    assert "limit" in solved(solver_of(name), "\n" * 61 + sample)[2][1]


@each_problem
@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("title", ["", "输入样例\r\n"])
def test_utf_16_with_no_mark_is_named(name, codec, title):
    output, _, error = solved(solver_of(name), (title + example(f"{name}.in")).encode(codec))
    assert not output and "UTF-16" in error[1]
