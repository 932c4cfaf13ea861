"""The puzzle's answers as the judge prints them."""

import sys

from gridhop.problem import Format, Run
from gridhop.puzzle.reader import read
from gridhop.puzzle.rules import GAP, Case, Illegal, replay, rows

HEADER = "Puzzle #{}:\n"
NO_BOARD = "This puzzle has no final configuration.\n"
LONG_LIST = 1 << 12  # From here on, cutting a list into lanes beats replaying it,
WORTH_NUMPY = 1 << 19  # and from here on it also pays for importing NumPy.


def answer(case: Case) -> str | Illegal:
    if len(case.lines) < (LONG_LIST if "numpy" in sys.modules else WORTH_NUMPY):
        return replay(case)
    from gridhop.puzzle.lockstep import replay_long

    return replay_long(case)


def text(number: int, final: str | Illegal) -> str:
    header = "\n" * (number > 1) + HEADER.format(number)
    if isinstance(final, Illegal):
        return header + NO_BOARD
    return header + "".join([" ".join(row) + "\n" for row in rows(final)])


def record(final: str | Illegal) -> dict[str, object]:
    if isinstance(final, Illegal):
        return {"board": None, "illegal": final.record()}
    board = [[None if cell == GAP else cell for cell in row] for row in rows(final)]
    return {"board": board, "illegal": None}


def batch(block: memoryview, number: int) -> Run:
    from gridhop.puzzle.batch import solve_block

    return solve_block(block, number, LONG_LIST, HEADER, NO_BOARD)


FORMAT = Format(read, answer, text, record, batch)
