import pytest

from gridhop.classics.check.answers import Garbled
from gridhop.puzzle.checking.output import read_output

CELLS = "ABCDEFGHIJKLMN OPQRSTUVWX"
BOARD = "A B C D E\nF G H I J\nK L M N  \nO P Q R S\nT U V W X\n"
MESSAGE = "This puzzle has no final configuration.\n"
RIGHT = f"Puzzle #1:\n{MESSAGE}\nPuzzle #2:\n{BOARD}"


@pytest.mark.parametrize(
    ("old", "new", "layout"),
    [
        ("", "", []),
        ("\n\n", "\n\n\n", ["blank-line"]),
        ("X\n", "X\n\n", ["blank-line"]),
        ("Puzzle #1", "\nPuzzle #1", ["blank-line"]),
        ("N  \n", "N\n", ["trailing-space"]),
        ("X\n", "X \n", ["trailing-space"]),
        ("#2", "#1", ["wording"]),
        ("X\n", "X", ["wording"]),
        ("Puzzle #1:\n", "", ["wording"]),
        ("configuration.", "configuration", ["wording"]),
        (BOARD, "ABCDE\nFGHIJ\nKLMN \nOPQRS\nTUVWX\n", ["cell-spacing"]),
        (BOARD, "".join(f" {row}" for row in BOARD.splitlines(True)), ["cell-spacing"]),
    ],
)
def test_layout(old, new, layout):
    parsed = read_output(RIGHT.replace(old, new))
    assert [one.answer for one in parsed] == [None, CELLS]
    assert sorted(set().union(*(one.layout for one in parsed))) == layout


def test_no_empty_line_after_a_board():
    assert read_output(f"Puzzle #1:\n{BOARD}Puzzle #2:\n{MESSAGE}")[0] == (CELLS, {"blank-line"})


def test_no_headers_at_all():
    assert read_output(f"{BOARD}\n{MESSAGE}") == [(CELLS, {"wording"}), (None, {"wording"})]


def test_echoes_and_debugging_are_stray():
    echo = "ABCDE\nFGHIJ\nKLM N\nOPQRS\nTUVWX\n"
    parsed = read_output(f"{echo}Puzzle #1:\n2 3\n{BOARD}")
    assert parsed == [(Garbled(echo, True), set()), (CELLS, set()), (Garbled("2 3", True), set())]


def test_a_broken_board_is_garbled_and_not_stray():
    [parsed] = read_output("Puzzle #1:\n" + BOARD.replace("N  ", "N Z"))
    assert isinstance(parsed.answer, Garbled) and not parsed.answer.is_stray


def test_a_prompt_that_runs_into_the_first_row():
    assert [one.answer for one in read_output("Moves: " + BOARD)] == [
        Garbled("Moves: \n", True),
        CELLS,
    ]


def test_messages_that_have_no_header_are_each_an_answer():
    parsed = read_output(f"Puzzle #1:\n{BOARD}\n{MESSAGE}{MESSAGE}")
    assert [one.answer for one in parsed] == [CELLS, None, None]
