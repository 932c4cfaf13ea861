"""A flea's jumps on the chessboard, as SVG."""

from itertools import product
from math import dist

import drawsvg as svg

from gridhop.flea.rules import Case
from gridhop.flea.show.steps import COLOURS, Step, Trace, ending, point, trace_of
from gridhop.i18n import N_, looked_up, tr
from gridhop.pictures.picture import MAX_FRAMES, Animation, Figure, short
from gridhop.pictures.svg import ACCENT, INK, PAPER, label

_BOARD, _MOST_SQUARES, _RIGHT = 440, 12, 36
_FONT, _PAGE_FONT = 13, 21  # A phone shows the page's drawing at a little over half its size.
_BLACK, _WHITE = "#6a717b", "#f6f3ea"
_HALO = {"stroke": PAPER, "stroke_width": 3.5, "paint_order": "stroke", "stroke_linejoin": "round"}
_NUMBER_STYLE = {"fill": INK, "font_weight": "bold", **_HALO}
_SOLID = {"stroke": ACCENT, "stroke_width": 2}
_DASHED = {"stroke": ACCENT, "stroke_width": 1.2, "stroke_dasharray": "3 4"}  # Not the true path.
_ROOM = 15  # Between the middles of two marks.
_KEY = {"start": N_("start"), **COLOURS, "white": N_("landing")}

Spot = tuple[float, float]


def static_figure(case: Case) -> Figure:
    trace = trace_of(case, 32, _MOST_SQUARES, _MOST_SQUARES)
    figure, board, spots, width = _layout(trace, _FONT)
    _draw_path(board, trace, spots)
    board.append(_mark("start", *spots[0]))
    for frame in _spaced_out(spots, last_first=True):
        board.append(_mark(trace.steps[frame].colour, *spots[frame]))
    _draw_numbers(board, trace.steps, spots, width)
    return figure


def animation(case: Case) -> Animation:
    trace = trace_of(case, MAX_FRAMES, _MOST_SQUARES, _MOST_SQUARES)
    figure, board, spots, width = _layout(trace, _PAGE_FONT)
    board.append(svg.Path("", id="path", **(_DASHED if trace.is_folded else _SOLID)))
    board.append(_mark("start", *spots[0]))
    for frame in _spaced_out(spots, last_first=False):
        board.append(_mark(trace.steps[frame].colour, *spots[frame], data_first=frame))
    ring = svg.Circle(0, 0, 14, fill="none", stroke="#ff9f1a", stroke_width=3)
    marks = [_mark(kind, 0, 0, data_kind=kind) for kind in COLOURS]
    board.append(svg.Group([*marks, ring], id="flea"))
    board.append(svg.Text("0", _PAGE_FONT, 0, 0, id="label", **_NUMBER_STYLE))
    kinds = list(COLOURS)
    data = {
        "numbers": [str(number) for number in case[1:]],
        "spots": [round(10 * value) for spot in spots for value in spot],
        "colours": "".join(str(kinds.index(step.colour)) for step in trace.steps),
        "kinds": kinds,
        "names": {kind: tr(name) for kind, name in COLOURS.items()},
        "caption": looked_up(N_("Jump {jumps}: {point}, {colour}")),
        "isFolded": trace.is_folded,
        "width": max(width, _key_width(_PAGE_FONT)),
        "font": _PAGE_FONT,
        "margin": _RIGHT,
    }
    jumps = [step.at.jumps for step in trace.steps]
    return Animation(figure, jumps, "gridhop.flea.show", data, ending(case))


def _key_width(font: int) -> int:
    return len(_KEY) * (33 + 4 * font)


def _layout(trace: Trace, font: int) -> tuple[Figure, svg.Group, list[Spot], int]:
    """The figure with its squares and key; the board to draw on; each step's spot; its width."""
    square = _BOARD // max(len(trace.columns), len(trace.rows))
    width, height = square * len(trace.columns), square * len(trace.rows)
    digits = max(len(_tick(trace, row)) for row in (trace.rows.start, trace.rows.stop))
    left, top = 28 + round(0.6 * font * digits), 18 + 2 * font
    board = svg.Group(transform=f"translate({left} {top})")
    _draw_squares(board, trace, square, font)
    # Integers first, since S may be too large for a float.
    spots = [
        (10 * s.x * square // trace.side / 10, 10 * s.y * square // trace.side / 10)
        for s in trace.steps
    ]
    key = svg.Group(transform=f"translate({left} {top + height + 32})")
    for number, (kind, words) in enumerate(_KEY.items()):
        x = 8 + number * _key_width(font) // len(_KEY)
        key.extend([_mark(kind, x, 0), label(tr(words), x + 14, font // 3, font)])
    size = left + max(width, _key_width(font)) + _RIGHT, top + height + 46
    return Figure(svg.Group([board, key]), *size, trace.notes), board, spots, width


def _spaced_out(spots: list[Spot], *, last_first: bool) -> list[int]:
    """The frames whose marks have room. The outlines of closer ones would merge into a bar."""
    kept: dict[tuple[float, float], list[int]] = {}
    frames = range(len(spots))
    for frame in [frames[-1], *frames] if last_first else frames:
        column, row = (value // _ROOM for value in spots[frame])
        around = product((column - 1, column, column + 1), (row - 1, row, row + 1))
        near = (other for at in around for other in kept.get(at, ()))
        if all(dist(spots[frame], spots[other]) >= _ROOM for other in near):
            kept.setdefault((column, row), []).append(frame)
    return sorted(frame for cell in kept.values() for frame in cell)


def _tick(trace: Trace, square: int) -> str:
    value = square * trace.side
    if abs(value) < 10**7:
        return str(value)
    return "S" if square == 1 else f"{short(square)}S"


def _draw_squares(board: svg.Group, trace: Trace, square: int, font: int) -> None:
    for (i, column), (j, row) in product(enumerate(trace.columns), enumerate(trace.rows)):
        fill = _WHITE if (column + row) % 2 else _BLACK
        board.append(svg.Rectangle(i * square, j * square, square, square, fill=fill, stroke=INK))
    longest = max(len(_tick(trace, end)) for end in (trace.columns.start, trace.columns.stop))
    for i in range(
        0, len(trace.columns) + (longest < 10), 1 + (2 * font * longest // 3 + 2) // square
    ):
        words = _tick(trace, trace.columns.start + i)
        board.append(label(words, i * square, -13, font - 1, text_anchor="middle"))
    for j in range(len(trace.rows) + 1):
        words = _tick(trace, trace.rows.start + j)
        board.append(label(words, -13, j * square + font // 3, font - 1, text_anchor="end"))
    if trace.is_folded:
        axes = tr("x mod 2S to the right, y mod 2S down")
    else:
        axes = tr("x to the right, y down")
    board.append(label(axes, 0, -18 - font, font, font_style="italic"))


def _draw_path(board: svg.Group, trace: Trace, spots: list[Spot]) -> None:
    for frame in range(1, len(spots)):
        is_one_jump = trace.steps[frame].at.jumps == trace.steps[frame - 1].at.jumps + 1
        if is_one_jump or not trace.is_folded:
            style = _SOLID if is_one_jump and not trace.is_folded else _DASHED
            board.append(svg.Line(*spots[frame - 1], *spots[frame], **style))


def _draw_numbers(board: svg.Group, steps: list[Step], spots: list[Spot], width: int) -> None:
    """Number the last jump, then each other that has room."""
    boxes: list[tuple[float, float, float]] = []
    for frame in [len(steps) - 1, *range(len(steps) - 1)]:
        step, (x, y) = steps[frame], spots[frame]
        words = short(step.at.jumps)
        if step.colour == "white":
            words += f": {point(step.at.x, step.at.y)}"
        size = min(_FONT, 1.5 * width / len(words))
        length = 0.7 * size * len(words)
        x = x + 12 if x + 12 + length < width + _RIGHT else max(x - 12 - length, 0)
        y = y - 11 if y > 24 else y + 23
        if not any(abs(y - b) < 14 and a - length < x < a + n for a, b, n in boxes):
            boxes.append((x, y, length))
            board.append(svg.Text(words, size, x, y, **_NUMBER_STYLE))


def _mark(kind: str, x: float, y: float, **more: object) -> svg.DrawingElement:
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
