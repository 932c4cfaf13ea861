"""A puzzle's steps as SVG: a strip of boards, or one board that changes."""

from collections.abc import Sequence

import drawsvg as svg

from gridhop.i18n import N_, looked_up, tr
from gridhop.pictures.picture import MAX_FRAMES, Animation, Figure, first_and_last
from gridhop.pictures.svg import ACCENT, ALERT, INK, canvas, label
from gridhop.puzzle.rules import EDGES, GAP
from gridhop.puzzle.show.steps import Replay, Step, note_on_cut

_CELL, _PAD, _HEADING, _STRIP_WIDTH = 30, 8, 22, 720
_STRIP_CELLS = 6000  # Keeps the strip of a large board under 1 MB.
_TILE, _HOLE, _GRID = "#f3e7c9", "#30363d", "#b9a97f"
_BARS = {"top": "M-4 -2h38", "bottom": "M-4 32h38", "left": "M-2 -4v38", "right": "M32 -4v38"}
_MEANINGS = {
    "gap": N_("A letter names the way that the gap goes: Above, Below, Left or Right."),
    "tile": N_("A letter names the way that a tile goes: Up, Down, Left or Right."),
}
_CAPTIONS = {
    "gap": {
        "A": N_("Move {number}, {letter}: the gap goes up, so tile {tile} slides down."),
        "B": N_("Move {number}, {letter}: the gap goes down, so tile {tile} slides up."),
        "L": N_("Move {number}, {letter}: the gap goes left, so tile {tile} slides right."),
        "R": N_("Move {number}, {letter}: the gap goes right, so tile {tile} slides left."),
    },
    "tile": {
        "A": N_("Move {number}, {letter}: tile {tile} slides down."),
        "B": N_("Move {number}, {letter}: tile {tile} slides up."),
        "L": N_("Move {number}, {letter}: tile {tile} slides right."),
        "R": N_("Move {number}, {letter}: tile {tile} slides left."),
    },
}


def static_figure(replay: Replay) -> Figure:
    steps, notes = replay.steps(min(24, _STRIP_CELLS // (replay.width * replay.height)))
    heading = max(len(step.heading) for step in steps)
    wide = max(replay.width * _CELL, 9 * heading) + 3 * _PAD
    high = replay.height * _CELL + 3 * _PAD + _HEADING
    per_row = min(max(_STRIP_WIDTH // wide, 1), len(steps))
    strip = svg.Group()
    for number, step in enumerate(steps):
        row, column = divmod(number, per_row)
        board = _board(replay, step)
        follows_cut = number > 0 and step.number > steps[number - 1].number + 1
        style = {"fill": ALERT} if step.illegal else {}
        caption = f"... {step.heading}" if follows_cut else step.heading
        words = label(caption, _PAD, -2, 14, font_weight="bold", **style)
        place = f"translate({column * wide} {row * high + _HEADING - _PAD})"
        strip.append(svg.Group([board, words], transform=place))
    key = tr("A ring marks the tile that has just moved.")
    return Figure(strip, per_row * wide, -(-len(steps) // per_row) * high - _PAD, [key, *notes])


def board_alone(cells: Sequence[str | None], width: int) -> str:
    replay = Replay(cells, width, "", "gap")
    drawing = canvas(*_size(replay))
    drawing.append(_board(replay, replay.steps(2)[0][0]))
    return str(drawing.as_svg(header=""))


def animation(replay: Replay) -> Animation:
    numbers = first_and_last(replay.legal, MAX_FRAMES)
    notes = [tr(_MEANINGS[replay.notation]), *note_on_cut(numbers)]
    cut = next((frame for frame, number in enumerate(numbers) if number > frame), None)
    spans = [(0, replay.legal)] if cut is None else [(0, cut - 1), (numbers[cut] - 1, replay.legal)]
    if replay.illegal:
        numbers.append(replay.legal + 1)
    board = _empty_board(replay)
    board.append(svg.Group([_hole()], id="hole"))
    board.append(svg.Group(id="tiles", font_size=_font_size(replay)))
    board.append(svg.Group([_ring()], id="ring"))
    edge = EDGES.get(replay.illegal.move) if replay.illegal else None
    board.append(svg.Group(_cross(edge), id="cross"))
    parts = []
    for start, end in spans:
        cells = [None if cell == GAP else cell for cell in replay.cells_after(start)]
        parts.append({"cells": cells, "moves": replay.moves[start:end]})
    data = {
        "width": replay.width,
        "cell": _CELL,
        "baseline": _baseline(replay),
        "parts": parts,
        "letters": "".join(replay.letter(number)[:1] for number in numbers[1:]),
        "tiles": [f"{replay.tiles[number - 1]} " for number in numbers[1:] if replay.tiles],
        "unplayed": replay.unplayed(),
        "start": tr("The start."),
        "illegal": replay.illegal_sentence(),
        "captions": {move: looked_up(words) for move, words in _CAPTIONS[replay.notation].items()},
    }
    if replay.tiles:
        notes = [*notes, tr("The list names the tiles to push, in order.")]
    figure = Figure(board, *_size(replay), notes)
    return Animation(figure, numbers, "gridhop.puzzle.show", data, replay.ending())


def _size(replay: Replay) -> tuple[int, int]:
    return replay.width * _CELL + 2 * _PAD, replay.height * _CELL + 2 * _PAD


def _font_size(replay: Replay) -> float:
    return round(min(17, 36 / replay.tile_width), 1)


def _baseline(replay: Replay) -> int:
    return _CELL // 2 + round(0.36 * _font_size(replay))


def _empty_board(replay: Replay) -> svg.Group:
    width, height = replay.width * _CELL, replay.height * _CELL
    grid = "".join(f"M{x} 0v{height}" for x in range(_CELL, width, _CELL))
    grid += "".join(f"M0 {y}h{width}" for y in range(_CELL, height, _CELL))
    board = svg.Group(transform=f"translate({_PAD} {_PAD})", text_anchor="middle", fill=INK)
    board.append(svg.Rectangle(0, 0, width, height, fill=_TILE, stroke=_GRID, stroke_width=2))
    board.append(svg.Path(grid, stroke=_GRID))
    return board


def _board(replay: Replay, step: Step) -> svg.Group:
    def corner(cell: int) -> tuple[int, int]:
        return cell % replay.width * _CELL, cell // replay.width * _CELL

    def at(cell: int, marks: list[svg.DrawingElement]) -> svg.Group:
        return svg.Group(marks, transform="translate({} {})".format(*corner(cell)))

    board, tiles = _empty_board(replay), svg.Group(font_size=_font_size(replay))
    for cell, tile in enumerate(step.cells):
        x, y = corner(cell)
        if tile != GAP:
            tiles.append(svg.Text(tile, None, x + _CELL // 2, y + _baseline(replay)))
    board.append(tiles)
    board.append(at(step.cells.index(GAP), [_hole(), *(_cross(step.edge) if step.illegal else [])]))
    if step.moved is not None:
        board.append(at(step.moved, [_ring()]))
    return board


def _hole() -> svg.Rectangle:
    return svg.Rectangle(0, 0, _CELL, _CELL, fill=_HOLE)


def _ring() -> svg.Rectangle:
    return svg.Rectangle(2, 2, 26, 26, rx=7, fill="none", stroke=ACCENT, stroke_width=3)


def _cross(edge: str | None) -> list[svg.DrawingElement]:
    """A cross in the gap, and a bar on the edge that it hits."""
    cross = svg.Path("M9 9l12 12M21 9l-12 12", stroke="#ffffff", stroke_width=3)
    return [cross, svg.Path(_BARS[edge], stroke=ALERT, stroke_width=7)] if edge else [cross]
