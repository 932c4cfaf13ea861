"""What `play` and `route` share: boards as arguments, and pictures of moves."""

import argparse

from gridhop.cli.messages import Refusal
from gridhop.cli.pictures import add_output, print_picture, write_picture
from gridhop.puzzle.board import Board, cells
from gridhop.puzzle.notation import NOTATIONS
from gridhop.puzzle.rules import GAP

BOARD_HELP = "rows split by /, such as 'ABC/D E' or '1 2 3/4 5 0'"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--notation",
        choices=NOTATIONS,
        default="gap",
        help="gap: ABLR, the way the gap goes (default); tile: UDLR, the way the tile goes",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--show", action="store_true", help="draw the steps in the terminal")
    add_output(parser)


def board_argument(text: str, name: str) -> Board:
    try:
        return Board.parse(text)
    except ValueError as error:
        raise Refusal(str(error), name) from None


def draw(args: argparse.Namespace, board: Board, moves: str) -> None:
    if not (args.show or args.output):
        return
    from gridhop.puzzle.picture import board_picture

    tiles = [GAP if tile is None else tile for tile in cells(board)]
    picture = board_picture(tiles, board.width, moves, args.notation)
    title = f"A {board.height}x{board.width} puzzle"
    if args.output:
        write_picture(title, picture, args.output)
    if args.show:
        print_picture(title, picture, stderr=args.json)  # Standard output stays pure JSON.
