import pytest
from support import example, solved

from gridhop.puzzle.solver import SOLVER

SAMPLE, ANSWERS = example("puzzle.in"), example("puzzle.out")
BOARD = "ABCDE\nFGHIJ\nKL MN\nOPQRS\nTUVWX\n"
CASE, ANSWER = BOARD + "A0\n", "Puzzle #1:\nA B C D E\nF G   I J\nK L H M N\nO P Q R S\nT U V W X\n"

SAME_AS_CLEAN = {
    "extra blanks": SAMPLE.replace("\n", "  \n"),
    "no Z": SAMPLE.removesuffix("Z\n"),
    **{f"gap as {mark!r}": SAMPLE.replace(" ", mark) for mark in "*_.\xa0\u3000"},
    "ideographic gap in GBK": SAMPLE.replace(" ", "\u3000").encode("gbk"),
    "no-break gap in Latin-1": SAMPLE.replace(" ", "\xa0").encode("latin-1"),
    "blank lines": SAMPLE.replace("0\n", "0\n\n \n").replace("AAA\n", "\nAAA\n\n"),
    "blanks among moves": SAMPLE.replace("ARRBBL0", " A R\tRB BL 0 "),
    "lower case": SAMPLE.replace("AAA\nLLLL", "aaa\nl\nl l\nl").replace("Z", "z"),
    "fenced": f"```c\n{SAMPLE}```\n",
    "indented": "    " + SAMPLE.replace("\n", "\n    "),
    "indented by tabs, but for the first line": SAMPLE.replace("\n", "\n\t"),
    "full-width moves": SAMPLE.replace("ARRBBL0", "ＡＲＲＢＢＬ０"),
}


@pytest.mark.parametrize("name", SAME_AS_CLEAN)
def test_same_as_clean_but_not_strict(name):
    assert solved(SOLVER, SAME_AS_CLEAN[name]) == (ANSWERS, [], None)
    assert solved(SOLVER, SAME_AS_CLEAN[name], strict=True)[2]


@pytest.mark.parametrize(
    ("tile", "is_strict"), [("Z", True), ("B", False), ("*", False), ("<", False)]
)
def test_any_character_is_a_tile(tile, is_strict):
    text = tile + CASE[1:] + "Z\n"
    assert solved(SOLVER, text) == (ANSWER.replace("A", tile), [], None)
    assert (solved(SOLVER, text, strict=True)[2] is None) == is_strict


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (SAMPLE.replace(" \n", "\n"), 10, "2 times"),
        ("Input\n\n" + SAMPLE, 1, "title"),
        ("INPUT\n=====\n" + SAMPLE, 1, "2 times"),
        ("Sample Input\n-----\n" + SAMPLE, 1, "2 times"),
        ("Sample Input\n" + SAMPLE, 1, "title"),
        ("输入的样例\n".encode("gbk") + SAMPLE.encode(), 1, "title"),
        (SAMPLE + "Sample Output\n", 21, "after the end"),
        (SAMPLE.replace("AAAAABBRRRLL0", "AQ0"), 19, "'Q'"),
        (SAMPLE.replace("\n", "\r\r\n"), 2, "empty line"),
    ],
)
def test_warnings(text, line, words):
    output, [(where, message)], error = solved(SOLVER, text)
    assert (output, where, error) == (ANSWERS, line, None)
    assert words in message
    assert solved(SOLVER, text, strict=True)[2]


@pytest.mark.parametrize(
    ("bad", "line", "words"),
    [
        (CASE.replace(" ", "Y"), 1, "no gap"),
        (CASE.replace("Q", " "), 1, "2 gaps"),
        (CASE.replace("FGHIJ", "FGHIJY"), 2, "6 characters"),
        (CASE.replace("FGHIJ", "FGHI"), 2, "4 characters"),
        (CASE.replace("FGHIJ", "FG"), 2, "2 characters"),
        (CASE.replace("G", "\x1b"), 2, "cannot be a tile"),
        (BOARD[:12], 1, "after 2 rows"),
        (BOARD[:24] + "ALRB0\n" + CASE, 1, "after 4 rows"),
        (BOARD + "AO\n" + CASE, 6, "'O'"),
        (BOARD + "A\n" + CASE, 7, "'C'"),
        (BOARD + "A0B\n", 6, "after the closing 0"),
        (BOARD + "A\nB\nA\n", 8, "ends among the moves"),
    ],
)
def test_errors_name_their_line_and_keep_earlier_answers(bad, line, words):
    output, _, (where, message) = solved(SOLVER, CASE + bad)
    assert (output, where) == (ANSWER, line + 6)
    assert words in message


@pytest.mark.parametrize("text", ["a\nb\nc\nd\n" + CASE, "A title\n", "A title\nZ\n"])
def test_titles_need_a_board_close_below(text):
    output, warnings, (line, _) = solved(SOLVER, text)
    assert (output, warnings, line) == ("", [], 1)


def test_a_tile_from_a_guessed_encoding_gets_a_warning():
    _, warnings, _ = solved(SOLVER, CASE.replace("KL MN", "KLéMN").encode("cp1252"))
    assert warnings[0][0] == 3 and "not in UTF-8" in warnings[0][1]
    assert solved(SOLVER, CASE.replace("M", "é"))[1:] == ([], None)


def test_a_mistyped_line_of_moves_is_not_taken_for_a_row():
    assert solved(SOLVER, BOARD.replace("B", "A") + "AALLO\n0\n")[2][0] == 6


def test_strict_finds_an_empty_line_deep_in_a_list():
    assert solved(SOLVER, BOARD + "AB\n" * 500 + "\nA0\nZ\n", strict=True)[2][0] == 506
