"""Fuzz with Atheris: python tests/fuzz.py flea|puzzle|board|moves|format -max_total_time=180"""

import re
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["gridhop"]):
    from support import solved

    from gridhop.classics.solving import answering
    from gridhop.classics.solving.solver import NO_BATCH
    from gridhop.flea.solver import SOLVER as FLEA
    from gridhop.formats.drafts import draft_of
    from gridhop.formats.errors import FormatError, InvalidInput
    from gridhop.formats.load import format_of
    from gridhop.formats.reading import read_input
    from gridhop.prose.importer import notation_in
    from gridhop.puzzle import Board
    from gridhop.puzzle.notation.boards import read_file_rows
    from gridhop.puzzle.notation.moves import NOTATIONS, read_moves, write_moves
    from gridhop.puzzle.solver import SOLVER as PUZZLE
    from gridhop.statements.pages import as_markdown

answering.BATCH_INPUT_BYTES, answering.BATCH_BLOCK_BYTES = 0, 16


def judge_input(problem, data):
    """No split and no batch path changes the result, and strict input reads the same loosely."""
    plain = solved(problem._replace(batch=lambda *_: NO_BATCH), data)
    assert solved(problem, data) == plain
    assert solved(problem, data, cuts=range(0, len(data), 3)) == plain
    as_json = solved(problem._replace(batch=lambda *_: NO_BATCH), data, as_json=True)
    assert solved(problem, data, as_json=True) == as_json
    strict = solved(problem, data, strict=True)
    assert strict[2] or strict == plain


def board(data):
    with suppress(ValueError):
        Board(read_file_rows(data.decode(errors="ignore")))
    try:
        parsed = Board.parse(data.decode(errors="ignore"))
    except ValueError:
        return
    if not re.search(
        r"""[][(){}<>;|:"'【】\u2500-\u257f]""", str(parsed)
    ):  # Those may be notation.
        assert Board.parse(str(parsed)) == parsed


def moves(data):
    for notation in NOTATIONS:
        try:
            parsed = read_moves(data.decode(errors="ignore"), notation, 9)
        except ValueError:
            continue
        assert set(parsed) <= set("ABLR")
        assert read_moves(write_moves(parsed, notation), notation, 9) == parsed


def input_format(data):
    """The data is a format, and after a zero byte an input for it."""
    format, _, text = data.decode(errors="ignore").partition("\0")
    with suppress(FormatError, InvalidInput):
        notation = notation_in(as_markdown(format))
        draft_of(notation)
        read_input(format_of(notation), text)


TARGETS = {
    "flea": lambda data: judge_input(FLEA, data),
    "puzzle": lambda data: judge_input(PUZZLE, data),
    "board": board,
    "moves": moves,
    "format": input_format,
}
target = TARGETS[sys.argv.pop(1)]
atheris.Setup(sys.argv, target)
atheris.Fuzz()
