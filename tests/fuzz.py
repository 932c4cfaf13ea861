"""Fuzz a reader with Atheris: python tests/fuzz.py flea|puzzle|board|moves -max_total_time=180"""

import sys

import atheris

with atheris.instrument_imports(include=["gridhop"]):
    from support import solved

    from gridhop import solving
    from gridhop.flea.format import FORMAT as FLEA
    from gridhop.problem import NO_RUN
    from gridhop.puzzle import Board
    from gridhop.puzzle.format import FORMAT as PUZZLE
    from gridhop.puzzle.notation import NOTATIONS, read_moves, write_moves

solving.BATCH_INPUT_BYTES, solving.BATCH_BLOCK_BYTES = 0, 16


def judge_input(problem, data):
    """No split and no batch path changes the result, and strict input reads the same loosely."""
    plain = solved(problem._replace(batch=lambda *_: NO_RUN), data)
    assert solved(problem, data) == plain
    assert solved(problem, data, cuts=range(0, len(data), 3)) == plain
    strict = solved(problem, data, strict=True)
    assert strict[2] or strict == plain


def board(data):
    try:
        parsed = Board.parse(data.decode(errors="ignore"))
    except ValueError:
        return
    assert Board.parse(str(parsed)) == parsed


def moves(data):
    for notation in NOTATIONS:
        try:
            parsed = read_moves(data.decode(errors="ignore"), notation, 9)
        except ValueError:
            continue
        assert set(parsed) <= set("ABLR")
        assert read_moves(write_moves(parsed, notation), notation, 9) == parsed


TARGETS = {
    "flea": lambda data: judge_input(FLEA, data),
    "puzzle": lambda data: judge_input(PUZZLE, data),
    "board": board,
    "moves": moves,
}
target = TARGETS[sys.argv.pop(1)]
atheris.Setup(sys.argv, target)
atheris.Fuzz()
