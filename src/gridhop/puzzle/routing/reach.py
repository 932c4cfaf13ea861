"""Decide, with no search, whether a goal can be reached, and give each tile its home."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quote
from gridhop.puzzle.board import Board, Tile, cells, from_cells, shape


class Task(NamedTuple):
    """A board whose tiles are named by their homes, the cells where they must end."""

    homes: tuple[int, ...]
    width: int
    gap_home: int

    @property
    def height(self) -> int:
        return len(self.homes) // self.width


def distance(a: int, b: int, width: int) -> int:
    return abs(a // width - b // width) + abs(a % width - b % width)


def natural_goal(board: Board) -> Board:
    """The tiles in natural order, 2 before 10, and the gap last."""

    def key(tile: str) -> list[tuple[int, int, str]]:
        parts = [(n.lstrip("0"), text) for n, text in re.findall("([0-9]+)|([^0-9]+)", tile)]
        return [(1, 0, text) if text else (0, len(digits), digits) for digits, text in parts]

    tiles = sorted(tile for tile in cells(board) if tile is not None)
    return from_cells([*sorted(tiles, key=key), None], board.width)


def why_unreachable(board: Board, goal: Board) -> str | None:
    """Why the goal cannot be reached, if it cannot."""
    _check_pair(board, goal)
    start, end = cells(board), cells(goal)
    if min(board.height, board.width) == 1:
        start.remove(None)
        end.remove(None)
        if start == end:
            return None
        return tr(
            "the goal cannot be reached: in a single row or column, tiles cannot pass each other"
        )
    # Two equal tiles can trade homes, which flips the parity.
    if len(set(start)) < len(start) or _is_even(task(board, goal)):
        return None
    return tr(
        "the goal cannot be reached: "
        "moves reach only half of all boards, and its parity puts it in the other half; "
        "it could be reached if any two tiles were swapped"
    )


def task(board: Board, goal: Board) -> Task:
    """Give each tile a home. Equal tiles take near ones, with the right parity if possible."""
    start, end, width = cells(board), cells(goal), board.width
    homes = list(range(len(start)))
    free: defaultdict[Tile, list[int]] = defaultdict(list)
    misplaced = [cell for cell in homes if start[cell] != end[cell]]
    for cell in misplaced:
        free[end[cell]].append(cell)
    for cell in misplaced:
        homes[cell] = min(free[start[cell]], key=lambda home: distance(cell, home, width))
        free[start[cell]].remove(homes[cell])

    if not _is_even(Task(tuple(homes), width, end.index(None))):
        last_seen: dict[Tile, int] = {}
        equal_pairs = []
        for cell, tile in enumerate(start):
            equal_pairs += [(last_seen[tile], cell)] if tile in last_seen else []
            last_seen[tile] = cell
        if equal_pairs:
            a, b = min(equal_pairs, key=lambda pair: distance(pair[0], pair[1], width))
            homes[a], homes[b] = homes[b], homes[a]
    return Task(tuple(homes), width, end.index(None))


def _is_even(task: Task) -> bool:
    """A move swaps two cells and takes the gap one step, so these two counts keep their parity."""
    homes, swaps = list(task.homes), 0
    for cell in range(len(homes)):
        while (home := homes[cell]) != cell:
            homes[cell], homes[home] = homes[home], home
            swaps += 1
    return swaps % 2 == distance(task.homes.index(task.gap_home), task.gap_home, task.width) % 2


def _check_pair(board: Board, goal: Board) -> None:
    if not (isinstance(board, Board) and isinstance(goal, Board)):
        raise TypeError("the start and the goal must be Boards; see Board.parse")
    if (board.height, board.width) != (goal.height, goal.width):
        message = N_("the start is {start}, but the goal is {goal}")
        raise ValueError(tr(message, start=shape(board), goal=shape(goal)))
    have, need = Counter(cells(board)), Counter(cells(goal))
    for tile in need - have:
        message = N_(
            "the boards have different tiles: "
            "the goal has {needed} of {tile}, and the start has {found}"
        )
        raise ValueError(tr(message, needed=need[tile], tile=quote(str(tile)), found=have[tile]))
