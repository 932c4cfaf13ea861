"""Puzzle (UVa 227): replay moves on a sliding puzzle, or find them."""

from gridhop.puzzle.board import Board, IllegalMove, Unreachable

__all__ = ["Board", "IllegalMove", "Unreachable", "reachable", "route"]


def reachable(board: Board, goal: Board) -> bool:
    """Can moves turn `board` into `goal`? Both must have the same shape and tiles."""
    from gridhop.puzzle.routing.reach import why_unreachable  # Late, so that `solve` starts sooner.

    return why_unreachable(board, goal) is None


def route(board: Board, goal: Board | None = None, effort: float = 1) -> str:
    """Moves that turn `board` into `goal`, as a string of A, B, L and R. Raises Unreachable.

    The default goal has the tiles in natural order and the gap last. The route is a shortest one
    up to 9 cells, and close to that up to 5x5. `effort`, from 0 to 20, multiplies the search.
    """
    from gridhop.puzzle.routing.plan import plan

    return plan(board, goal, effort).moves
