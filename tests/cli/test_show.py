import os
import xml.etree.ElementTree as ET

import pytest
from support import EXAMPLES, gridhop, posix_only

BOARD = "ABCDE\nFGHIJ\nKL MN\nOPQRS\nTUVWX\n"
BIG = 10**999


def words(done):
    assert done.returncode == 0, done.err
    return " ".join(done.out.split())


def svg_texts(path):
    return [element.text for element in ET.parse(path).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize(
    ("case", "phrases"),
    [
        ("10 2 3 3 2", ["2 (8, 7) black", "3 (11, 9) white", "*"]),
        ("25 0 0 5 25", ["stays on a border", "1 (5, 25) border"]),
        ("10 3 3 4 4", ["repeats after 5 jumps"]),
        ("1000 501 0 499 500", ["1003 (500998, 501500) white", "988 jumps are left out", "folded"]),
        ("5 -2 3 0 0", ["0 (-2, 3) white", "(-5, 0)"]),
    ],
)
def test_flea_in_the_terminal(case, phrases):
    shown = words(gridhop("show", "flea", stdin=case))
    assert [phrase for phrase in phrases if phrase not in shown] == []


@pytest.mark.parametrize("name", ["flea", "puzzle"])
@pytest.mark.parametrize("columns", [40, 120])
def test_plain_narrow_and_ascii(name, columns):
    env = {"COLUMNS": str(columns), "PYTHONIOENCODING": "ascii"}
    done = gridhop("show", name, EXAMPLES / f"{name}.in", "--case", 3, env=env)
    assert "other cases" in words(done)
    assert not set(done.out) & set("?\x1b")
    assert max(map(len, done.out.splitlines())) <= columns


def test_a_width_of_nothing_is_ignored():
    assert (
        "(11, 9)"
        in gridhop("show", "flea", EXAMPLES / "flea.in", env={"COLUMNS": "0", "LINES": "0"}).out
    )


def test_puzzle_marks_the_tile_and_the_edge():
    done = gridhop("show", "puzzle", stdin=BOARD + "RRR0\n")
    assert "Move 3, R, is illegal: the gap is at the right edge." in words(done)
    assert "[M]" in done.out and "[N]" in done.out and "K  L  M  N    #" in done.out


@pytest.mark.parametrize(
    ("name", "text", "end"),
    [
        ("flea", f"{10**18} 1 1 1 {2 * 10**18}", str(10**18 + 1)),
        ("flea", f"{BIG} 1 1 1 {2 * BIG}", "10000000...00000001"),
        ("flea", f"{BIG} {BIG + 1} {BIG + 1} 1 0", "left out"),
        ("puzzle", BOARD + "ALBR" * 250_000 + "RRR0\n", "Move 1000003, R, is illegal"),
    ],
    ids=["19 digits", "1000 digits", "unfolded", "a million moves"],
)
def test_huge_cases_stay_small(name, text, end, tmp_path):
    done = gridhop("show", name, stdin=text)
    assert end in words(done) and len(done.out.splitlines()) < 100
    for path in (tmp_path / "a.svg", tmp_path / "a.html"):
        assert gridhop("show", name, "-o", path, stdin=text).returncode == 0
        assert path.stat().st_size < 10**6
        assert "left out" in path.read_text(encoding="utf-8")


def test_svg_labels_the_landing_and_the_fold(tmp_path):
    gridhop("show", "flea", "-o", tmp_path / "a.svg", stdin="1000 501 0 499 500")
    texts = svg_texts(tmp_path / "a.svg")
    assert {"1003: (500998, 501500)", "0", "1", "start", "border", "landing"} <= set(texts)
    assert "folded" in " ".join(texts)


def test_tiles_and_file_names_stay_text(tmp_path):
    path = tmp_path / "[red]&amp;.in"
    path.write_text('<b>&"\n' + "[red]\n" + BOARD[12:] + "A0\n")
    assert "[red]&amp;.in" in gridhop("show", "puzzle", path).out
    gridhop("show", "puzzle", path, "-o", tmp_path / "a.svg")
    assert {"[red]&amp;.in, case 1 of 1", "<", "&", '"'} <= set(svg_texts(tmp_path / "a.svg"))


def test_errors_write_nothing(tmp_path):
    for args, phrase in [
        (["--case", 7, "-o", "a.svg"], "has 6 cases"),
        (["--case", 0], "not between"),
        (["-o", "a.png"], ".svg or .html"),
        (["-o", "missing/a.svg"], "No such file"),
    ]:
        done = gridhop("show", "flea", EXAMPLES / "flea.in", *args, cwd=tmp_path)
        assert (done.returncode, done.out) == (2, "")
        assert phrase in done.err
    assert list(tmp_path.iterdir()) == []


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "a.svg")
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert gridhop("show", "flea", EXAMPLES / "flea.in", "-o", path).returncode == 0
        assert path.is_fifo() and pipe.read(5) == b"<?xml"


def test_a_case_before_an_error_is_drawn():
    done = gridhop("show", "flea", stdin="10 2 3 3 2\n1 2 x\n")
    assert done.returncode == 2 and "(11, 9)" in done.out and "<stdin>:2: error" in done.err
