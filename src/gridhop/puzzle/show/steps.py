"""Which of a puzzle's steps to show, and what to say of them."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from gridhop.i18n import tr, tr_n
from gridhop.i18n.quoting import printable
from gridhop.pictures.picture import first_and_last, left_out
from gridhop.puzzle.notation.moves import MAX_UNPLAYED, write_moves
from gridhop.puzzle.rules import EDGES, GAP, OPPOSITE, Illegal, slide
from gridhop.puzzle.sentences import illegal_move


class Step(NamedTuple):
    number: int  # Of the move, from 1; 0 is the start.
    letter: str  # As the user writes it.
    cells: tuple[str, ...]
    moved: int | None = None  # The cell that a tile has just slid into.
    illegal: Illegal | None = None

    @property
    def heading(self) -> str:
        if self.illegal:
            return tr("{number}: {letter} illegal", number=self.number, letter=self.letter)
        return f"{self.number}: {self.letter}" if self.number else tr("start")

    @property
    def edge(self) -> str | None:
        """The edge that an illegal move hits."""
        return EDGES.get(self.illegal.move) if self.illegal else None


def note_on_cut(numbers: Sequence[int]) -> list[str]:
    cut = left_out(numbers)
    return [tr_n("{count} move is left out.", "{count} moves are left out.", cut)] if cut else []


def _labels(cells: Sequence[str | None]) -> list[str]:
    return [GAP if cell is None else printable(cell) for cell in cells]


class Replay:
    """A list of moves, played once through however long it is."""

    def __init__(
        self,
        cells: Sequence[str | None],
        width: int,
        moves: str,
        notation: str,
        goal: Sequence[str | None] | None = None,
        tiles: Sequence[str] = (),
    ) -> None:
        """With `tiles`, a page lists those in place of the moves."""
        self.tiles = tiles
        self.width, self.height = width, len(cells) // width
        self._start = _labels(cells)
        self.tile_width = max(map(cell_len, self._start))  # In columns of text.
        self._end = list(self._start)
        self.moves, self.notation = moves, notation
        self.illegal = slide(self._end, width, self._end.index(GAP), moves)
        self.legal = self.illegal.before if self.illegal else len(moves)
        self._is_solved = goal is not None and self._end == _labels(goal)

    def summary(self) -> list[str]:
        if self.illegal:
            return [self.illegal_sentence(), self.ending()]
        return [tr_n("{count:,} legal move.", "{count:,} legal moves.", self.legal)]

    def illegal_sentence(self) -> str:
        if not self.illegal:
            return ""
        return illegal_move(self.legal + 1, self.letter(self.legal + 1), self.illegal.move)

    def ending(self) -> str:
        if self.illegal:
            return tr("The puzzle has no final configuration.")
        if self._is_solved:
            return tr("The goal is reached.")
        return tr("This is the final configuration.")

    def cells_after(self, number: int) -> list[str]:
        """The cells after so many moves, replayed from the nearer end of the list."""
        if number <= self.legal - number:
            cells, moves = list(self._start), list(self.moves[:number])
        else:
            cells = list(self._end)
            moves = [OPPOSITE[move] for move in reversed(self.moves[number : self.legal])]
        slide(cells, self.width, cells.index(GAP), moves)
        return cells

    def steps(self, most: int) -> tuple[list[Step], list[str]]:
        """About so many steps, and a note on those that are left out."""
        numbers = first_and_last(self.legal, max(most, 2))
        cells = list(self._start)
        steps = [Step(0, "", tuple(cells))]
        for number in numbers[1:]:
            if number > steps[-1].number + 1:
                cells = self.cells_after(number - 1)
            gap = cells.index(GAP)
            slide(cells, self.width, gap, self.moves[number - 1])
            steps.append(Step(number, self.letter(number), tuple(cells), gap))
        if self.illegal:
            number = self.legal + 1
            steps.append(Step(number, self.letter(number), tuple(self._end), illegal=self.illegal))
        return steps, note_on_cut(numbers)

    def unplayed(self) -> str:
        """The letters after the illegal move."""
        rest = self.moves[self.legal + 1 :]
        shown = printable(write_moves(rest[:MAX_UNPLAYED], self.notation))
        return f"{shown} …" if len(rest) > MAX_UNPLAYED else shown

    def letter(self, number: int) -> str:
        return printable(write_moves(self.moves[number - 1], self.notation))
