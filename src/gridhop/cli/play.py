"""Replay moves on a board of any size, and print the final board."""

import argparse
import json

from gridhop.cli.boards import BOARD_HELP, add_options, board_argument, draw
from gridhop.cli.inputs import opened
from gridhop.cli.messages import Refusal, say
from gridhop.encoding import decode_file
from gridhop.phrases import printable
from gridhop.puzzle.board import IllegalMove
from gridhop.puzzle.notation import read_moves, write_moves
from gridhop.puzzle.rules import Illegal
from gridhop.text import MAX_CASE_BYTES

EXAMPLES = """\
  gridhop play "TRGSJ/XDOKI/M VLN/WPABE/UQHCF" ARRBBL
  gridhop play "1 2 3/4 5 6/7 8 0" A2L --show
  gridhop play "1 2 3/4 5 6/7 8 0" DDR --notation tile

An illegal move exits 1."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", help=BOARD_HELP)
    parser.add_argument("moves", metavar="MOVES", help="such as RRAL or R2AL; - for standard input")
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    board = board_argument(args.board, "BOARD")
    text = _standard_input() if args.moves == "-" else args.moves
    try:
        moves = read_moves(text, args.notation, max(board.height, board.width))
    except ValueError as error:
        raise Refusal(str(error), "MOVES") from None
    draw(args, board, moves)
    try:
        final = board.play(moves)
    except IllegalMove as error:
        move = write_moves(error.move, args.notation)
        if args.json:
            illegal = Illegal(error.index, error.move).record() | {"move": move}
            print(json.dumps({"board": None, "illegal": illegal}))
        say("MOVES", "error", f"move {error.index + 1}, {move}, is illegal: {error.reason}")
        return 1
    print(
        json.dumps({"board": final.rows, "illegal": None}) if args.json else printable(str(final))
    )
    return 0


def _standard_input() -> str:
    with opened("-") as stream:
        data = stream.read(MAX_CASE_BYTES + 1)
    if len(data) > MAX_CASE_BYTES:
        raise Refusal(f"the moves take more than {MAX_CASE_BYTES >> 20} MiB, the limit", "MOVES")
    return decode_file(data)
