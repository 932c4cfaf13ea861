import pickle

import pytest

from gridhop.puzzle import Board, IllegalMove
from gridhop.puzzle.notation import read_moves

SAMPLE = Board.parse("TRGSJ/XDOKI/M VLN/WPABE/UQHCF")


def test_play_makes_a_new_board():
    assert SAMPLE.play("ARRBBL") == Board.parse("TRGSJ/XOKLI/MDVBN/WP AE/UQHCF")
    assert SAMPLE.rows[2] == ("M", None, "V", "L", "N")
    assert {SAMPLE, SAMPLE.play("AB"), pickle.loads(pickle.dumps(SAMPLE))} == {SAMPLE}
    with pytest.raises(AttributeError):
        SAMPLE.rows = ()


@pytest.mark.parametrize(
    ("moves", "index", "words"),
    [
        ("AAA", 2, "top"),
        ("BBB", 2, "bottom"),
        ("LLR", 1, "left"),
        ("RRRR", 3, "right"),
        ("AQ", 1, "none"),
    ],
)
def test_illegal_moves(moves, index, words):
    with pytest.raises(IllegalMove, match=words) as caught:
        SAMPLE.play(moves)
    assert (caught.value.index, caught.value.move) == (index, moves[index])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("AB/C ", [["A", "B"], ["C", None]]),
        ("AB\r\n_C\r\n", [["A", "B"], [None, "C"]]),
        ("A BC", [["A", None], ["B", "C"]]),
        ("1230", [["1", "2"], ["3", None]]),
        ("10 2 / 3 *", [["10", "2"], ["3", None]]),
        ("1，2，3，０", [["1", "2"], ["3", None]]),
        ("1,2/,3", [["1", "2"], [None, "3"]]),
        ("1 2 3 0/", [["1", "2", "3", None]]),
        ("1 . 2", [["1", None, "2"]]),
        ("10/0/11", [["10"], [None], ["11"]]),
        ("A/ /B", [["A"], [None], ["B"]]),
        ("0", [[None]]),
    ],
)
def test_notation(text, rows):
    assert Board.parse(text) == Board(rows) == Board.parse(str(Board(rows)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ABC/D ", "row 2 has 2 cells"),
        ("1 2 3/4 0", "row 2 has 2 cells"),
        ("1 2/3 4", "no gap"),
        ("AB/CD", "no gap"),
        ("", "no gap"),
        ("A B/CD ", "2 gaps"),
        ("1 0/0 2", "2 gaps"),
    ],
)
def test_bad_boards(text, words):
    with pytest.raises(ValueError, match=words):
        Board.parse(text)


def test_bad_types():
    for call in (lambda: Board.parse(1), lambda: Board([[1, None]]), lambda: SAMPLE.play(None)):
        with pytest.raises(TypeError):
            call()


@pytest.mark.parametrize(
    ("text", "notation", "moves"),
    [
        ("R2a3, l\nB", "gap", "RRAAALB"),
        ("AL0\n", "gap", "AL"),
        ("R10", "gap", "R" * 10),
        ("R" + "9" * 5000, "gap", "R" * 20),
        ("U2DLR", "tile", "BBARL"),
    ],
)
def test_moves(text, notation, moves):
    assert read_moves(text, notation, 20) == moves


@pytest.mark.parametrize(
    ("text", "notation", "words"),
    [
        ("LU", "gap", "character 2 .* add --notation tile"),
        ("A", "tile", "drop --notation tile"),
        ("2R", "gap", "follows its letter"),
        ("R0A", "gap", "at least 1"),
        ("R?", "gap", "none of"),
    ],
)
def test_bad_moves(text, notation, words):
    with pytest.raises(ValueError, match=words):
        read_moves(text, notation, 20)
