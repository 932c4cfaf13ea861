"""Choose how to find a route: exact search if that is quick, or else reduction and a beam."""

from collections.abc import Callable
from itertools import pairwise
from math import inf
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.puzzle.board import Board, Unreachable, cells, shape
from gridhop.puzzle.routing import reach
from gridhop.puzzle.routing.reach import Task
from gridhop.puzzle.routing.reduction import reduce_board
from gridhop.puzzle.routing.shortest import shortest_path
from gridhop.puzzle.rules import neighbours

MAX_SIDE = 64
EXACT_CELLS = 9
BEAM_WIDTH = 50_000
MAX_EFFORT = 20

_EXACT_BOARDS = 20_000  # Enough to find a goal that is a dozen moves away.


class Route(NamedTuple):
    moves: str
    is_shortest: bool  # True only when that is proved.


def plan(
    board: Board,
    goal: Board | None,
    effort: float = 1,
    report: Callable[[float], None] = lambda _: None,
) -> Route:
    """Find a route. `effort` multiplies the beam's width, and `report` gets the share done."""
    if not 0 <= effort <= MAX_EFFORT:
        raise ValueError(f"effort must be from 0 to {MAX_EFFORT}, not {effort}")
    if not isinstance(board, Board):
        raise TypeError("the start must be a Board; see Board.parse")
    goal = reach.natural_goal(board) if goal is None else goal
    reason = reach.why_unreachable(board, goal)
    if max(board.height, board.width) > MAX_SIDE:
        message = N_("the board is {shape}, but the limit is {most}x{most}")
        raise ValueError(tr(message, shape=shape(board), most=MAX_SIDE))
    if reason:
        raise Unreachable(reason)
    start, width = cells(board), board.width
    budget = inf if len(start) <= EXACT_CELLS else min(_EXACT_BOARDS, 10**7 // len(start))
    path = shortest_path(start, cells(goal), width, budget)
    if path is not None:
        return Route(_moves(board, path), True)

    task = reach.task(board, goal)
    path = _short_path(task, effort, report)
    # A move takes one tile one step. With repeated tiles, other homes might be nearer.
    tile_cells = (cell for cell, tile in enumerate(start) if tile is not None)
    least = sum(reach.distance(cell, task.homes[cell], width) for cell in tile_cells)
    moves = _moves(board, path)
    return Route(moves, len(set(start)) == len(start) and len(moves) == least)


def _short_path(task: Task, effort: float, report: Callable[[float], None]) -> list[int]:
    from gridhop.puzzle.routing import beam  # NumPy loads only for boards that need it.

    outer = reduce_board(task, lambda height, width: max(height, width) <= beam.MAX_SIDE)
    fallback = _fallback_path(outer.core)
    width = round(effort * BEAM_WIDTH)
    found = beam.beam_path(outer.core, width, len(fallback), report) if width else None
    return outer.then(fallback if found is None else found)


def _fallback_path(task: Task) -> list[int]:
    reduced = reduce_board(task, lambda height, width: height * width <= EXACT_CELLS)
    homes, width, gap_home = reduced.core
    start = [None if home == gap_home else home for home in homes]
    goal = [None if home == gap_home else home for home in sorted(homes)]
    path = shortest_path(start, goal, width)
    assert path is not None, "reduction keeps the parity, so the core can be solved"
    return reduced.then(path)


def _moves(board: Board, path: list[int]) -> str:
    """The letters for a path, without the steps that are undone at once."""
    ways = [{to: move for move, to in e.items()} for e in neighbours(board.height, board.width)]
    gaps = [cells(board).index(None)]
    for cell in path:
        if gaps[-2:-1] == [cell]:
            gaps.pop()
        else:
            gaps.append(cell)
    return "".join(ways[gap][to] for gap, to in pairwise(gaps))
