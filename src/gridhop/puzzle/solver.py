"""The puzzle's answers as the judge prints them."""

import sys
from functools import partial

from gridhop.classics.solving.solver import Batch, Solver
from gridhop.puzzle.reader import read
from gridhop.puzzle.rules import GAP, Case, Illegal, replay, rows

HEADER = "Puzzle #{}:\n"
NO_BOARD = "This puzzle has no final configuration.\n"
LONG_LIST = 1 << 12  # From here on, cutting a list into lanes beats replaying it,
WORTH_NUMPY = 1 << 19  # and from here on it also pays for importing NumPy.


def answer(case: Case) -> str | Illegal:
    if len(case.lines) < (LONG_LIST if "numpy" in sys.modules else WORTH_NUMPY):
        return replay(case)
    try:
        from gridhop.puzzle.batch.lockstep import replay_long
    except ImportError:  # There is no room for NumPy.
        return replay(case)
    return replay_long(case)


def text(number: int, final: str | Illegal) -> str:
    header = ("\n" if number > 1 else "") + HEADER.format(number)
    if isinstance(final, Illegal):
        return header + NO_BOARD
    return header + "".join([" ".join(row) + "\n" for row in rows(final)])


def record(final: str | Illegal) -> dict[str, object]:
    if isinstance(final, Illegal):
        return {"board": None, "illegal": final.record()}
    board = [[None if cell == GAP else cell for cell in row] for row in rows(final)]
    return {"board": board, "illegal": None}


def batch(block: memoryview, number: int, as_json: bool) -> Batch:
    from gridhop.puzzle.batch import printing
    from gridhop.puzzle.batch.text import solve_block

    if as_json:
        return solve_block(block, LONG_LIST, partial(printing.as_json, number))
    write = partial(printing.as_text, number, header=HEADER, no_board=NO_BOARD)
    return solve_block(block, LONG_LIST, write)


SOLVER = Solver(read, answer, text, record, batch)
