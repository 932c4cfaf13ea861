"""A flea's jumps on the chessboard, as SVG."""

from functools import partial
from itertools import product
from typing import Any

import drawsvg as svg

from gridhop.drawing import (
    ACCENT,
    INK,
    MAX_FRAMES,
    PAPER,
    Figure,
    Picture,
    during,
    label,
    short,
)
from gridhop.flea.rules import Case
from gridhop.flea.sketch import sketch
from gridhop.flea.story import Step, Story, point, story, summary

_BOARD, _MOST_SQUARES, _TOP, _RIGHT = 440, 12, 44, 36
_BLACK, _WHITE = "#6a717b", "#f6f3ea"
_HALO = {"stroke": PAPER, "stroke_width": 3.5, "paint_order": "stroke", "stroke_linejoin": "round"}
_KEY = {"start": "start", "black": "black", "border": "border", "white": "landing"}

Spot = tuple[float, float]


def picture(case: Case) -> Picture:
    def film() -> tuple[Figure, list[str]]:
        told = story(case, MAX_FRAMES, _MOST_SQUARES, _MOST_SQUARES)
        captions = [f"Jump {short(s.at.jumps)}: {point(s.at)}, {s.colour}" for s in told.steps]
        return _figure(told, is_film=True), captions

    def still() -> Figure:
        return _figure(story(case, 32, _MOST_SQUARES, _MOST_SQUARES), is_film=False)

    return Picture(summary(case), partial(sketch, case), still, film)


def _figure(told: Story, *, is_film: bool) -> Figure:
    square = _BOARD // max(len(told.columns), len(told.rows))
    width, height = square * len(told.columns), square * len(told.rows)
    left = 28 + 7.5 * max(len(_tick(told, row)) for row in (told.rows.start, told.rows.stop))
    board = svg.Group(transform=f"translate({left} {_TOP})")
    _draw_squares(board, told, square)
    # Integers first, since S may be too large for a float.
    spots = [
        (10 * s.x * square // told.side / 10, 10 * s.y * square // told.side / 10)
        for s in told.steps
    ]
    _draw_path(board, told, spots, is_film)
    _draw_numbers(board, told.steps, spots, width, is_film)
    key = svg.Group(transform=f"translate({left} {_TOP + height + 32})")
    for number, (kind, words) in enumerate(_KEY.items()):
        key.extend([_mark(kind, 8 + 86 * number, 0), label(words, 22 + 86 * number, 4.5)])
    group = svg.Group([board, key])
    return Figure(group, left + max(width, 340) + _RIGHT, _TOP + height + 46, told.notes)


def _tick(told: Story, square: int) -> str:
    value = square * told.side
    return str(value) if abs(value) < 10**7 else f"{short(square) * (square != 1)}S"


def _draw_squares(board: svg.Group, told: Story, square: int) -> None:
    for (i, column), (j, row) in product(enumerate(told.columns), enumerate(told.rows)):
        fill = _WHITE if (column + row) % 2 else _BLACK
        board.append(svg.Rectangle(i * square, j * square, square, square, fill=fill, stroke=INK))
    longest = max(len(_tick(told, end)) for end in (told.columns.start, told.columns.stop))
    for i in range(0, len(told.columns) + (longest < 10), 1 + 8 * longest // square):
        words = _tick(told, told.columns.start + i)
        board.append(label(words, i * square, -13, 12, text_anchor="middle"))
    for j in range(len(told.rows) + 1):
        board.append(
            label(_tick(told, told.rows.start + j), -13, j * square + 4, 12, text_anchor="end")
        )
    suffix = " mod 2S" * told.is_folded
    board.append(label(f"x{suffix} to the right, y{suffix} down", 0, -31, font_style="italic"))


def _draw_path(board: svg.Group, told: Story, spots: list[Spot], is_film: bool) -> None:
    for frame in range(1, len(spots)):
        is_one_jump = told.steps[frame].at.jumps == told.steps[frame - 1].at.jumps + 1
        style: dict[str, Any] = {"stroke": ACCENT, "stroke_width": 2}
        if told.is_folded or not is_one_jump:  # Then the line is not the way that the flea goes.
            style |= {"stroke_dasharray": "3 4", "stroke_width": 1.2}
        if is_film:
            style |= during(frame, frame if told.is_folded else None)
        if is_one_jump or not told.is_folded:
            board.append(svg.Line(*spots[frame - 1], *spots[frame], **style))
    board.append(_mark("start", *spots[0]))
    for frame, (step, spot) in enumerate(zip(told.steps, spots, strict=True)):
        board.append(_mark(step.colour, *spot, **(during(frame) if is_film else {})))
        if is_film:
            ring = {"fill": "none", "stroke": "#ff9f1a", "stroke_width": 3}
            board.append(svg.Circle(*spot, 14, **ring, **during(frame, frame)))


def _draw_numbers(
    board: svg.Group, steps: list[Step], spots: list[Spot], width: int, is_film: bool
) -> None:
    """Number the last jump, then each other that has room. A film numbers only the current one."""
    boxes: list[tuple[float, float, float]] = []
    for frame in [len(steps) - 1, *range(len(steps) - 1)]:
        step, (x, y) = steps[frame], spots[frame]
        words = short(step.at.jumps) + f": {point(step.at)}" * (step.colour == "white")
        size = min(13, 1.5 * width / len(words))
        length = 0.7 * size * len(words)
        x = x + 12 if x + 12 + length < width + _RIGHT else max(x - 12 - length, 0)
        y = y - 11 if y > 24 else y + 23
        if is_film or not any(abs(y - b) < 14 and a - length < x < a + n for a, b, n in boxes):
            boxes.append((x, y, length))
            when = during(frame, frame) if is_film else {}
            board.append(svg.Text(words, size, x, y, fill=INK, font_weight="bold", **_HALO, **when))


def _mark(kind: str, x: float, y: float, **more: int) -> svg.DrawingElement:
    """Each kind has its own shape, so that none relies on colour."""
    style = {"stroke": INK, "transform": f"translate({x} {y})", **more}
    if kind == "start":
        return svg.Rectangle(-8, -8, 16, 16, fill=PAPER, stroke_width=2, **style)
    if kind == "border":
        return svg.Lines(0, -7, 7, 0, 0, 7, -7, 0, close=True, fill="#ffc933", **style)
    if kind == "white":
        star = "M0,-11 L3,-4 L10.5,-3.5 L5,1.5 L6.5,9 L0,5 L-6.5,9 L-5,1.5 L-10.5,-3.5 L-3,-4 Z"
        return svg.Path(star, fill="#21b35b", **style)
    return svg.Circle(0, 0, 4.5, fill="#7db8ff", **style)
