import pickle
import xml.etree.ElementTree as ET

import pytest

from gridhop.puzzle import Board, IllegalMove, route
from gridhop.puzzle.notation.moves import read_moves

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
        ("'ABC/D_E'", [["A", "B", "C"], ["D", None, "E"]]),
        (r'" AB\nCDE"', [[None, "A", "B"], ["C", "D", "E"]]),
        ("' A/_ '", [["'", "A"], [None, "'"]]),
        ("1 0 2, 3 4 5", [["1", None, "2"], ["3", "4", "5"]]),
        ("01 02/00 03", [["01", "02"], [None, "03"]]),
        ("01 00/0 03", [["01", "00"], [None, "03"]]),
        ("A;/B_", [["A", ";"], ["B", None]]),
        ("A#B/C#D/E#_", [["A", "#", "B"], ["C", "#", "D"], ["E", "#", None]]),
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
        ("10 11 12 13", "no gap"),
        ("int a[3][3] = {{0}, {0, 1, 2}, {0, 3, 0}};", "row 2 has 3 cells"),
        ("", "no gap"),
        ("A B/CD ", "2 gaps"),
        ("1 0/0 2", "2 gaps"),
    ],
)
def test_bad_boards(text, words):
    with pytest.raises(ValueError, match=words):
        Board.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "[1,2,3,4,0,5,7,8,6]",
        "(1, 2, 3, 4, None, 5, 7, 8, 6,)",
        "[[1,2,3],[4,0,5],[7,8,6]]",
        "(1 2 3) (4 0 5) (7 8 6)",
        "start = {{1,2,3},{4,0,5},{7,8,6}};",
        "np.array([[1, 2, 3],\n [4, 0, 5],\n [7, 8, 6]])",
        "[[1 2 3]\n [4 0 5]\n [7 8 6]]",
        "[['1','2','3'],['4',' ','5'],['7','8','6']]",
        "['1','2','3','4','0','5','7','8','6']",
        '["123", "4 5", "786"]',
        "[1 2 3; 4 0 5; 7 8 6]",
        "[123/405/786]",
        "1 2 3;4 0 5;7 8 6",
        "1,2,3 | 4,0,5 | 7,8,6",
        "|1 2 3|4 0 5|7 8 6|",
        "123|405|786",
        r"1 2 3\n4 0 5\n7 8 6",
        r"123\r\n4 5\r\n786\r\n",
        r"1\t2\t3\n4\t0\t5\n7\t8\t6\n",
        "int a[3][3] = {{1, 2, 3}, {4, 0, 5}, {7, 8, 6}};",
        "const int a[][3]={\n  {1,2,3},\n  {4,0,5},\n  {7,8,6},\n};",
        "int a[9] = {1, 2, 3, 4, 0, 5, 7, 8, 6};",
        'char board[3][4] = {"123", "4 5", "786"};',
        "std::vector<std::vector<int>> a{{1, 2, 3}, {4, 0, 5}, {7, 8, 6}};",
        "int[][] a = new int[][] {{1, 2, 3}, {4, 0, 5}, {7, 8, 6}};",
        "int a[3][3] = {{1, 2, 3}, // top (row 0)\n {4, 0, 5}, {7, 8, 6}}; // start",
        'string s = "123405786";',
        "123 405 786",
        "1 2 3`n4 0 5`n7 8 6",
        "1 2 3↵4 0 5↵7 8 6↵",
        "1 2 3<br>4 0 5<br>7 8 6",
        "【1，2，3，4，0，5，7，8，6】",
        "| 1 | 2 | 3 |\n|---|---|---|\n| 4 |   | 5 |\n| 7 | 8 | 6 |",
    ],
)
def test_lists_and_other_separators(text):
    assert Board.parse(text).rows == (("1", "2", "3"), ("4", None, "5"), ("7", "8", "6"))


@pytest.mark.parametrize(
    "text", ["[1,2,3,0", "1-2-3/4-5-6/7-8-0", "1:2 3:0 4 _", "<1,2,3,4,0,5,7,8,6>", "[[1,2],3,0,4]"]
)
def test_an_unknown_notation_is_refused(text):
    with pytest.raises(ValueError, match="notation"):
        Board.parse(text)


def test_a_flat_initializer_takes_its_shape_from_the_declaration():
    assert Board.parse("int a[2][3] = {1, 2, 3, 4, 5, 0};") == Board.parse("1 2 3/4 5 0")


def test_a_backslash_is_a_tile_where_the_rows_are_marked():
    assert Board.parse(r"\n/a_").rows == (("\\", "n"), ("a", None))


def test_a_gap_in_rows_must_be_none():
    with pytest.raises(ValueError, match="use None"):
        Board([["1", "0"]])


def test_a_board_draws_itself_in_a_notebook():
    picture = ET.fromstring(Board([["<b>", None], ["2", "1"]])._repr_svg_())
    assert [text.text for text in picture.iter("{http://www.w3.org/2000/svg}text")] == [
        "<b>",
        "2",
        "1",
    ]


def test_route_has_the_commands_defaults():
    board = Board.parse("5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12")
    quick, usual = route(board, effort=0), route(board)
    assert (
        board.play(quick)
        == board.play(usual)
        == Board.parse("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0")
    )
    assert len(usual) <= len(quick)
    with pytest.raises(ValueError, match="effort"):
        route(board, effort=21)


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
