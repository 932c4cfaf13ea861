"""A sliding puzzle of any size, with any tiles."""

from collections.abc import Iterable, Sequence
from typing import Self

from gridhop.i18n import N_, tr, tr_n
from gridhop.puzzle.rules import Illegal, neighbours, slide

Tile = str | None  # None is the gap.


class IllegalMove(ValueError):
    """Move number `index`, counted from 0, has no tile to slide."""

    def __init__(self, index: int, move: str) -> None:
        super().__init__(index, move)
        self.index = index
        self.move = move
        self.reason = Illegal(index, move).reason

    def __str__(self) -> str:
        return f"move {self.index + 1} ({self.move!r}) is illegal: {self.reason}"


class Unreachable(ValueError):
    """No moves lead to the goal. The message says why."""


class Board:
    """An immutable rectangle of tiles, which are strings, and one gap, which is None."""

    # Not a dataclass: importing that module takes longer than solving the sample.
    __slots__ = ("_rows",)

    def __init__(self, rows: Iterable[Iterable[Tile]]) -> None:
        if isinstance(rows, str):
            raise TypeError("Board takes rows of tiles; use Board.parse for text")
        self._rows = tuple(map(tuple, rows))
        for number, row in enumerate(self._rows, 1):
            if len(row) != self.width:
                message = tr_n(
                    "row {row} has {count:,} cell, but row 1 has {width}",
                    "row {row} has {count:,} cells, but row 1 has {width}",
                    len(row),
                    row=number,
                    width=self.width,
                )
                raise ValueError(message)
            if not all(tile is None or isinstance(tile, str) for tile in row):
                raise TypeError(f"row {number} has a tile that is not a string; the gap is None")
        gaps = cells(self).count(None)
        if not gaps and (marks := {"0", "_", "*", ".", " ", ""}.intersection(cells(self))):
            advice = f"in Board(rows), use None and not {min(marks)!r}"
            raise ValueError(f"the board has no gap; {advice}")
        if not gaps:
            raise ValueError(tr("the board has no gap; it needs one, written as _, 0, * or ."))
        if gaps > 1:
            message = N_("the board has {count} gaps; it needs one, written as _, 0, * or .")
            raise ValueError(tr(message, count=gaps))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `"ABC/D E"` or `"1 2 3/4 5 0"`. docs/classics/puzzle.md has the whole notation."""
        from gridhop.puzzle.notation.boards import read_rows

        if not isinstance(text, str):
            raise TypeError(f"a board to parse must be a string, not {type(text).__name__}")
        return cls(read_rows(text))

    @property
    def rows(self) -> tuple[tuple[Tile, ...], ...]:
        return self._rows

    @property
    def height(self) -> int:
        return len(self._rows)

    @property
    def width(self) -> int:
        return len(self._rows[0])

    def play(self, moves: str) -> "Board":
        """The board after `moves`, a string of A, B, L and R. Raises IllegalMove."""
        if not isinstance(moves, str):
            raise TypeError(f"moves must be a string, not {type(moves).__name__}")
        tiles = cells(self)
        if illegal := slide(tiles, self.width, tiles.index(None), moves):
            raise IllegalMove(*illegal)
        return from_cells(tiles, self.width)

    def __eq__(self, other: object) -> bool:
        return self._rows == other._rows if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rows)

    def __repr__(self) -> str:
        return f"Board({self._rows!r})"

    def _repr_svg_(self) -> str:
        """A notebook calls this to draw the board."""
        from gridhop.puzzle.show.svg import board_alone

        return board_alone(cells(self), self.width)

    def __str__(self) -> str:
        from gridhop.puzzle.notation.boards import write_rows

        return write_rows(self._rows)


def cells(board: Board) -> list[Tile]:
    return [tile for row in board.rows for tile in row]


def pushed_tiles(board: Board, moves: str) -> list[str]:
    """The tile that slides at each of these legal moves."""
    tiles, exits, pushed = cells(board), neighbours(board.height, board.width), []
    gap = tiles.index(None)
    for move in moves:
        to = exits[gap][move]
        pushed.append(str(tiles[to]))
        tiles[gap], gap = tiles[to], to
    return pushed


def shape(board: Board) -> str:
    return f"{board.height}x{board.width}"


def from_cells(tiles: Sequence[Tile], width: int) -> Board:
    return Board(tiles[start : start + width] for start in range(0, len(tiles), width))
