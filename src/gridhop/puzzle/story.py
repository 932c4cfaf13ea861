"""Which of a puzzle's steps to show, and what to say of them."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from gridhop.drawing import first_and_last, left_out
from gridhop.phrases import counted, printable
from gridhop.puzzle.notation import write_moves
from gridhop.puzzle.rules import EDGES, GAP, OPPOSITE, Illegal, slide


class Step(NamedTuple):
    number: int  # Of the move, from 1; 0 is the start.
    letter: str  # As the user writes it.
    cells: tuple[str, ...]
    moved: int | None = None  # The cell that a tile has just slid into.
    illegal: Illegal | None = None

    @property
    def heading(self) -> str:
        words = f"{self.number}: {self.letter}" if self.number else "start"
        return words + " illegal" * bool(self.illegal)

    @property
    def edge(self) -> str | None:
        """The edge that an illegal move hits."""
        return EDGES.get(self.illegal.move) if self.illegal else None

    @property
    def caption(self) -> str:
        if self.illegal:
            return f"Move {self.number}, {self.letter}, is illegal: {self.illegal.reason}."
        if self.moved is None:
            return "The start."
        return f"Move {self.number}, {self.letter}: tile {self.cells[self.moved]} slides."


class Story:
    """A list of moves, played once through however long it is."""

    def __init__(self, cells: Sequence[str], width: int, moves: str, notation: str) -> None:
        self.width, self.height = width, len(cells) // width
        self._start = [printable(cell) for cell in cells]
        self.tile_width = max(map(cell_len, self._start))  # In columns of text.
        self._end = list(self._start)
        self._moves, self._notation = moves, notation
        self._illegal = slide(self._end, width, self._end.index(GAP), moves)
        self._legal = self._illegal.before if self._illegal else len(moves)

    def summary(self) -> list[str]:
        if self._illegal:
            return [self._failure(self._illegal).caption, "The puzzle has no final configuration."]
        return [f"{counted(self._legal, 'legal move')}."]

    def steps(self, most: int) -> tuple[list[Step], list[str]]:
        """About so many steps, and a note on those that are left out."""
        numbers = first_and_last(self._legal, max(most, 2))
        cells = list(self._start)
        steps = [Step(0, "", tuple(cells))]
        for number in numbers[1:]:
            if number > steps[-1].number + 1:  # Come back from the end, rather than replay all.
                cells = list(self._end)
                undo = [OPPOSITE[move] for move in reversed(self._moves[number - 1 : self._legal])]
                slide(cells, self.width, cells.index(GAP), undo)
            gap = cells.index(GAP)
            slide(cells, self.width, gap, self._moves[number - 1])
            steps.append(Step(number, self._letter(number), tuple(cells), gap))
        if self._illegal:
            steps.append(self._failure(self._illegal))
        return steps, left_out(numbers, "move")

    def _letter(self, number: int) -> str:
        return printable(write_moves(self._moves[number - 1], self._notation))

    def _failure(self, illegal: Illegal) -> Step:
        number = illegal.before + 1
        return Step(number, self._letter(number), tuple(self._end), illegal=illegal)
