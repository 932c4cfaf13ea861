"""`gridhop route`."""

import argparse
import json
from textwrap import indent

from gridhop.cli.arguments import between
from gridhop.cli.classics import boards
from gridhop.cli.console import Refusal, ignoring_closed_pipe, print_result, say
from gridhop.cli.progress import progress
from gridhop.i18n import N_, tr, tr_n
from gridhop.i18n.quoting import printable
from gridhop.puzzle.board import Board, Unreachable, pushed_tiles, shape
from gridhop.puzzle.notation.moves import write_moves
from gridhop.puzzle.routing.plan import MAX_EFFORT, plan
from gridhop.puzzle.routing.reach import natural_goal
from gridhop.system.own import shut_out_numpy_unless_it_fits

ABOUT = N_("Find the moves from one board to another, and print them on one line.")
EXAMPLES = """\
  gridhop route "8 2 0/4 6 1/3 7 5"
  gridhop route board.txt --tiles
  gridhop route "AB/C_" "CA/_B" --show
  gridhop route "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12" --effort 5"""
FOOTNOTE = N_("A goal that cannot be reached exits 1.")
_START_AS_READ = N_("the start was read as this {shape} board:")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("start", metavar="START", help=tr(boards.BOARD_HELP))
    about = tr("default: the tiles in natural order, the gap last")
    add("goal", metavar="GOAL", nargs="?", help=about)
    about = tr(
        "search N times as long, for a shorter route; 0 to {most} (default: 1)", most=MAX_EFFORT
    )
    add("--effort", metavar="N", type=between(0.0, float(MAX_EFFORT)), default=1, help=about)
    about = tr("list the tiles to push, in order, instead of the moves")
    add("--tiles", action="store_true", help=about)
    boards.add_options(parser)


def run(args: argparse.Namespace) -> int:
    boards.refuse_two_standard_inputs(args.start, args.goal)
    shut_out_numpy_unless_it_fits()
    start = boards.board_argument(args.start, "START")
    goal = natural_goal(start) if args.goal is None else boards.board_argument(args.goal, "GOAL")
    shares = [0.0]
    try:
        with progress(lambda: (tr("searching"), max(shares)), delay=1):
            route = plan(start, goal, args.effort, shares.append)
    except Unreachable as error:
        if args.json:
            none = {"reachable": False, "moves": None, "length": None, "shortest": False}
            print_result(json.dumps(none | {"tiles": None} if args.tiles else none))
        say("gridhop", "error", str(error))
        _show_as_read(_START_AS_READ, start)
        _show_as_read(N_("the goal is this {shape} board:"), goal)
        return 1
    except ValueError as error:
        raise Refusal(str(error)) from None

    if _may_be_misread(start) and not args.json:
        _show_as_read(_START_AS_READ, start)
    moves, length = write_moves(route.moves, args.notation), len(route.moves)
    tiles = pushed_tiles(start, route.moves) if args.tiles else []
    boards.draw(args, start, route.moves, goal, tiles)
    if args.json:
        found = {"reachable": True, "moves": moves, "length": length, "shortest": route.is_shortest}
        print_result(json.dumps(found | {"tiles": tiles} if args.tiles else found))
    else:
        with ignoring_closed_pipe():
            print(printable(" ".join(tiles)) if args.tiles else moves, flush=True)
            say("gridhop", "note", _length_note(length, route.is_shortest))
    return 0


def _may_be_misread(board: Board) -> bool:
    """A separator that gridhop does not know leaves a single row, or tiles that do not belong."""
    tiles = [tile for row in board.rows for tile in row if tile]
    are_numbers = all(map(str.isdecimal, tiles)) and len(set(tiles)) == len(tiles)
    return len(board.rows) == 1 or not (are_numbers or all(map(str.isalpha, tiles)))


def _show_as_read(message: str, board: Board) -> None:
    rows = indent(str(board).removesuffix("/"), "  ")
    say("gridhop", "note", tr(message, shape=shape(board)) + "\n" + rows)


def _length_note(length: int, is_shortest: bool) -> str:
    if is_shortest:
        return tr_n("{count:,} move, a shortest route", "{count:,} moves, a shortest route", length)
    return tr_n("{count:,} move", "{count:,} moves", length)
