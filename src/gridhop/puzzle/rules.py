"""Moves, and the plain replay that every faster method must agree with.

A move names the way that the gap goes: Above, Below, Left or Right. Cells count row by row from 0.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

SIDE = 5  # Of the judge's board.
CELLS = SIDE * SIDE
GAP = " "
MOVES = {"A": (-1, 0), "B": (1, 0), "L": (0, -1), "R": (0, 1)}
OPPOSITE = {"A": "B", "B": "A", "L": "R", "R": "L"}
EDGES = {"A": "top", "B": "bottom", "L": "left", "R": "right"}

Cell = TypeVar("Cell")


class Case(NamedTuple):
    """One of the judge's puzzles."""

    cells: str  # Row by row, with a blank for the gap.
    lines: str  # The moves with their line breaks, which matter to programs under test.

    @property
    def moves(self) -> str:
        return self.lines.replace("\n", "")


class Illegal(NamedTuple):
    """The first move that has no tile to slide."""

    before: int  # How many moves come before it.
    move: str

    @property
    def reason(self) -> str:
        """Why the move is illegal. This is for JSON and the library, so it is always in English."""
        if self.move in EDGES:
            return f"the gap is at the {EDGES[self.move]} edge"
        return "it is none of A, B, L and R"

    def record(self) -> dict[str, object]:
        """The move as --json describes it."""
        return {"index": self.before, "move": self.move, "reason": self.reason}


@lru_cache(maxsize=16)
def neighbours(height: int, width: int) -> tuple[dict[str, int], ...]:
    """For each cell, where each legal move takes a gap that is there."""
    return tuple(
        {
            move: (row + down) * width + column + right
            for move, (down, right) in MOVES.items()
            if 0 <= row + down < height and 0 <= column + right < width
        }
        for row in range(height)
        for column in range(width)
    )


def slide(cells: list[Cell], width: int, gap: int, moves: Iterable[str]) -> Illegal | None:
    """Make the moves on `cells`, in place, up to the first illegal one."""
    exits = neighbours(len(cells) // width, width)
    for index, move in enumerate(moves):
        to = exits[gap].get(move)
        if to is None:
            return Illegal(index, move)
        cells[gap], cells[to] = cells[to], cells[gap]
        gap = to
    return None


def replay(case: Case) -> str | Illegal:
    """The cells after the last move, or the first illegal move."""
    cells = list(case.cells)
    return slide(cells, SIDE, case.cells.index(GAP), case.moves) or "".join(cells)


def rows(cells: str) -> list[str]:
    return [cells[start : start + SIDE] for start in range(0, CELLS, SIDE)]
