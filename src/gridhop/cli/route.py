"""Find the moves from one board to another, and print them on one line."""

import argparse
import json

from gridhop.cli.boards import BOARD_HELP, add_options, board_argument, draw
from gridhop.cli.messages import Refusal, say
from gridhop.cli.options import between
from gridhop.cli.progress import progress
from gridhop.phrases import counted
from gridhop.puzzle.board import Unreachable
from gridhop.puzzle.notation import write_moves
from gridhop.puzzle.routing.plan import MAX_EFFORT, plan
from gridhop.puzzle.routing.reach import natural_goal

EXAMPLES = """\
  gridhop route "8 2 0/4 6 1/3 7 5"
  gridhop route "AB/C_" "CA/_B" --show
  gridhop route "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12" --notation tile --effort 5

A goal that cannot be reached exits 1."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("start", metavar="START", help=BOARD_HELP)
    parser.add_argument(
        "goal", metavar="GOAL", nargs="?", help="default: the tiles in natural order, the gap last"
    )
    parser.add_argument(
        "--effort",
        metavar="N",
        type=between(0.0, float(MAX_EFFORT)),
        default=1,
        help=f"search N times as long, for a shorter route; 0 to {MAX_EFFORT} (default: 1)",
    )
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    start = board_argument(args.start, "START")
    goal = natural_goal(start) if args.goal is None else board_argument(args.goal, "GOAL")
    shares = [0.0]
    try:
        with progress(lambda: ("searching", max(shares)), delay=1):
            route = plan(start, goal, args.effort, shares.append)
    except Unreachable as error:
        if args.json:
            print(
                json.dumps({"reachable": False, "moves": None, "length": None, "shortest": False})
            )
        say("gridhop", "error", str(error))
        return 1
    except ValueError as error:
        raise Refusal(str(error)) from None

    draw(args, start, route.moves)
    moves, length = write_moves(route.moves, args.notation), len(route.moves)
    if args.json:
        record = {
            "reachable": True,
            "moves": moves,
            "length": length,
            "shortest": route.is_shortest,
        }
        print(json.dumps(record))
    else:
        print(moves, flush=True)
        say("gridhop", "note", counted(length, "move") + ", a shortest route" * route.is_shortest)
    return 0
