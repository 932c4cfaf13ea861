"""A shortest path, by breadth-first search from both ends."""

from collections.abc import Hashable, Sequence
from math import inf

from gridhop.puzzle.rules import neighbours

_GAP = "\0"


def shortest_path(
    start: Sequence[Hashable], goal: Sequence[Hashable], width: int, budget: float = inf
) -> list[int] | None:
    """Search up to `budget` boards. In the two ends None is the gap, and tiles may repeat."""
    # One character a cell makes a board quick to copy and to hash.
    letters = {tile: chr(number) for number, tile in enumerate(dict.fromkeys([None, *start]))}
    ends = ["".join(letters[tile] for tile in board) for board in (start, goal)]
    if ends[0] == ends[1]:
        return []
    exits = neighbours(len(start) // width, width)
    parents: list[dict[str, str | None]] = [{end: None} for end in ends]
    fronts = [[end] for end in ends]
    while all(fronts) and len(parents[0]) + len(parents[1]) < budget:
        side = len(fronts[1]) < len(fronts[0])
        boards, fronts[side] = fronts[side], []
        for board in boards:
            gap = board.index(_GAP)
            for to in exits[gap].values():
                a, b = sorted((gap, to))
                child = f"{board[:a]}{board[b]}{board[a + 1 : b]}{board[a]}{board[b + 1 :]}"
                if child not in parents[side]:
                    parents[side][child] = board
                    fronts[side].append(child)
                    if child in parents[not side]:
                        return _gaps(child, parents[0])[-2::-1] + _gaps(child, parents[1])[1:]
    return None


def _gaps(board: str | None, parents: dict[str, str | None]) -> list[int]:
    """The gap's cells, from this board back to the end where its search began."""
    cells = []
    while board is not None:
        cells.append(board.index(_GAP))
        board = parents[board]
    return cells
