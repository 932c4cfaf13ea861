"""What `play` and `route` share: boards as arguments, and pictures of moves."""

import argparse
import os
import re
from collections.abc import Sequence
from itertools import islice

from gridhop.classics.solving.scanner import MAX_CASE_BYTES
from gridhop.cli.classics.inputs import name_of, opened
from gridhop.cli.classics.pictures import add_output, print_picture, write_picture
from gridhop.cli.console import Refusal, ignoring_closed_pipe, say
from gridhop.i18n import N_, tr
from gridhop.puzzle.board import Board, cells, shape
from gridhop.puzzle.notation.boards import read_file_rows
from gridhop.puzzle.notation.moves import NOTATIONS
from gridhop.text import decode_file, decoded, not_text

BOARD_HELP = N_("rows split by /, such as 'ABC/D E' or '1 2 3/4 5 0'; or a file, or -")
_FILE_NAME = re.compile(r"(?i).+\.(?:txt|text|in|out|ans|dat|csv|tsv|json|md|log|puz|board|puzzle)")


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = tr("gap: ABLR, the way the gap goes (default); tile: UDLR, the way the tile goes")
    add("--notation", choices=NOTATIONS, default="gap", help=about)
    add("--json", action="store_true", help=tr("print one JSON object"))
    add("--show", action="store_true", help=tr("draw the steps in the terminal"))
    add_output(parser)


def board_argument(text: str, name: str) -> Board:
    is_file = text == "-" or (os.path.exists(text) and not os.path.isdir(text))
    try:
        if is_file or _FILE_NAME.fullmatch(text):
            name = name_of(text)
            return _board_in_file(text)
        return Board.parse(text)
    except ValueError as error:
        raise Refusal(str(error), name) from None


def _board_in_file(path: str) -> Board:
    data = whole_file(path)
    text = decode_file(data)
    if "\0" in text:
        raise ValueError(not_text())
    board = Board(read_file_rows(text))
    if decoded(data).is_guessed and not str(board).isascii():
        message = tr("the file is not in UTF-8, so some tiles are only a guess; save it as UTF-8")
        say(name_of(path), "warning", message)
    return board


def whole_file(path: str) -> bytes:
    most = MAX_CASE_BYTES >> 20
    with opened(path) as stream:
        data = b"".join(islice(iter(lambda: stream.read(1 << 20), b""), most + 1))
    if len(data) > MAX_CASE_BYTES:
        message = tr("this takes more than {most} MiB, which is the limit", most=most)
        raise Refusal(message, name_of(path))
    return data


def refuse_two_standard_inputs(*arguments: str | None) -> None:
    if arguments.count("-") > 1:
        raise Refusal(tr("only one argument can be -, for standard input"))


def draw(
    args: argparse.Namespace,
    board: Board,
    moves: str,
    goal: Board | None = None,
    tiles: Sequence[str] = (),
) -> None:
    if not (args.show or args.output):
        return
    from gridhop.puzzle.routing.reach import natural_goal
    from gridhop.puzzle.show import board_picture
    from gridhop.puzzle.show.steps import Replay

    wanted = cells(goal or natural_goal(board))
    picture = board_picture(Replay(cells(board), board.width, moves, args.notation, wanted, tiles))
    title = tr("A {shape} puzzle", shape=shape(board))
    if args.output:
        write_picture(title, picture, args.output, map(vars(args).get, ["board", "start", "goal"]))
    if args.show:
        with ignoring_closed_pipe():
            print_picture(title, picture, stderr=args.json)  # Standard output stays pure JSON.
