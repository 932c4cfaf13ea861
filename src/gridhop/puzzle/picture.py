"""A puzzle's steps as SVG: a strip of boards, or one board that changes."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any

import drawsvg as svg

from gridhop.drawing import ACCENT, ALERT, INK, MAX_FRAMES, Figure, Picture, during, label
from gridhop.puzzle.rules import GAP, SIDE, Case
from gridhop.puzzle.sketch import sketch
from gridhop.puzzle.story import Step, Story

_CELL, _PAD, _HEADING, _STRIP_WIDTH = 30, 8, 22, 720
_STRIP_CELLS = 6000  # Keeps the strip of a large board under 1 MB.
_TILE, _HOLE, _JOINT = "#f3e7c9", "#30363d", "#b9a97f"


def picture(case: Case) -> Picture:
    return board_picture(case.cells, SIDE, case.moves, "gap")


def board_picture(cells: Sequence[str], width: int, moves: str, notation: str) -> Picture:
    story = Story(cells, width, moves, notation)
    forms = partial(sketch, story), partial(_strip, story), partial(_film, story)
    return Picture(story.summary(), *forms)


def _strip(story: Story) -> Figure:
    steps, notes = story.steps(min(24, _STRIP_CELLS // (story.width * story.height)))
    heading = max(len(step.heading) for step in steps)
    wide = max(story.width * _CELL, 9 * heading) + 3 * _PAD
    high = story.height * _CELL + 3 * _PAD + _HEADING
    abreast = min(max(_STRIP_WIDTH // wide, 1), len(steps))
    strip = svg.Group()
    for number, step in enumerate(steps):
        row, column = divmod(number, abreast)
        board = _board(story, [step], is_film=False)
        follows_cut = number > 0 and step.number > steps[number - 1].number + 1
        style = {"fill": ALERT} if step.illegal else {}
        words = label(
            "... " * follows_cut + step.heading, _PAD, -2, 14, font_weight="bold", **style
        )
        place = f"translate({column * wide} {row * high + _HEADING - _PAD})"
        strip.append(svg.Group([board, words], transform=place))
    key = "A ring marks the tile that has just moved."
    return Figure(strip, abreast * wide, -(-len(steps) // abreast) * high - _PAD, [key, *notes])


def _film(story: Story) -> tuple[Figure, list[str]]:
    steps, notes = story.steps(MAX_FRAMES)
    size = story.width * _CELL + 2 * _PAD, story.height * _CELL + 2 * _PAD
    return Figure(_board(story, steps, is_film=True), *size, notes), [s.caption for s in steps]


def _board(story: Story, steps: list[Step], *, is_film: bool) -> svg.Group:
    """A tile is drawn once for each stay in a cell, not once a frame, which keeps a film small."""

    def when(first: int, last: int) -> dict[str, Any]:
        return during(first, last) if is_film and (first, last) != (0, len(steps) - 1) else {}

    width, height = story.width * _CELL, story.height * _CELL
    joints = "".join(f"M{x} 0v{height}" for x in range(_CELL, width, _CELL))
    joints += "".join(f"M0 {y}h{width}" for y in range(_CELL, height, _CELL))
    board = svg.Group(transform=f"translate({_PAD} {_PAD})", text_anchor="middle", fill=INK)
    board.append(svg.Rectangle(0, 0, width, height, fill=_TILE, stroke=_JOINT, stroke_width=2))
    board.append(svg.Path(joints, stroke=_JOINT))
    size = round(min(17, 36 / story.tile_width), 1)
    board.append(tiles := svg.Group(font_size=size))
    for cell, history in enumerate(zip(*(step.cells for step in steps), strict=True)):
        x, y, first = cell % story.width * _CELL, cell // story.width * _CELL, 0
        for tile, stay in groupby(history):
            last = first + len(list(stay)) - 1
            if tile == GAP:
                tiles.append(svg.Rectangle(x, y, _CELL, _CELL, fill=_HOLE, **when(first, last)))
            else:
                baseline = y + _CELL // 2 + round(0.36 * size)
                tiles.append(svg.Text(tile, None, x + _CELL // 2, baseline, **when(first, last)))
            first = last + 1
    for frame, step in enumerate(steps):
        board.extend(_marks(step, story.width, **when(frame, frame)))
    return board


def _marks(step: Step, width: int, **when: int) -> list[svg.DrawingElement]:
    """A ring round the tile that has moved, or a cross in the gap and a bar on the edge it hits."""
    cell = step.cells.index(GAP) if step.moved is None else step.moved
    row, column = divmod(cell, width)
    place = {"transform": f"translate({column * _CELL} {row * _CELL})", "fill": "none", **when}
    if step.moved is not None:
        return [svg.Rectangle(2, 2, 26, 26, rx=7, stroke=ACCENT, stroke_width=3, **place)]
    if not step.illegal:
        return []
    marks = [svg.Path("M9 9l12 12M21 9l-12 12", stroke="#ffffff", stroke_width=3, **place)]
    if step.edge:
        bars = {
            "top": "M-4 -2h38",
            "bottom": "M-4 32h38",
            "left": "M-2 -4v38",
            "right": "M32 -4v38",
        }
        marks.append(svg.Path(bars[step.edge], stroke=ALERT, stroke_width=7, **place))
    return marks
