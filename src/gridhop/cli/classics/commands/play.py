"""`gridhop play`."""

import argparse
import json

from gridhop.cli.classics import boards
from gridhop.cli.console import Refusal, print_result, say
from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import printable
from gridhop.puzzle.board import IllegalMove
from gridhop.puzzle.notation.moves import MAX_UNPLAYED, read_moves, write_moves
from gridhop.puzzle.rules import Illegal
from gridhop.text import decode_file

ABOUT = N_("Replay moves on a board of any size, and print the final board.")
EXAMPLES = """\
  gridhop play "TRGSJ/XDOKI/M VLN/WPABE/UQHCF" ARRBBL
  gridhop play "1 2 3/4 5 6/7 8 0" A2L --show
  gridhop play "1 2 3/4 5 6/7 8 0" DDR --notation tile"""
FOOTNOTE = N_("An illegal move exits 1.")
_ILLEGAL = {
    "A": N_("move {number}, {letter}, is illegal: the gap is at the top edge"),
    "B": N_("move {number}, {letter}, is illegal: the gap is at the bottom edge"),
    "L": N_("move {number}, {letter}, is illegal: the gap is at the left edge"),
    "R": N_("move {number}, {letter}, is illegal: the gap is at the right edge"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("board", metavar="BOARD", help=tr(boards.BOARD_HELP))
    add("moves", metavar="MOVES", help=tr("such as RRAL or R2AL; - for standard input"))
    boards.add_options(parser)


def run(args: argparse.Namespace) -> int:
    boards.refuse_two_standard_inputs(args.board, args.moves)
    board = boards.board_argument(args.board, "BOARD")
    text = decode_file(boards.whole_file("-")) if args.moves == "-" else args.moves
    longest_run = max(board.height, board.width) + (MAX_UNPLAYED + 1 if args.output else 0)
    try:
        moves = read_moves(text, args.notation, longest_run)
    except ValueError as error:
        raise Refusal(str(error), "MOVES") from None
    boards.draw(args, board, moves)
    try:
        final = board.play(moves)
    except IllegalMove as error:
        move = write_moves(error.move, args.notation)
        if args.json:
            illegal = Illegal(error.index, error.move).record() | {"move": move}
            print_result(json.dumps({"board": None, "illegal": illegal}))
        say("MOVES", "error", tr(_ILLEGAL[error.move], number=error.index + 1, letter=move))
        return 1
    record = {"board": final.rows, "illegal": None}
    print_result(json.dumps(record) if args.json else printable(str(final)))
    return 0
