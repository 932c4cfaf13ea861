"""What a problem offers to `show`, and the drawing tools that the problems share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import drawsvg as svg
from rich.cells import cell_len, chop_cells
from rich.console import ConsoleOptions, RenderableType

INK, PAPER, ACCENT, ALERT = "#1f2328", "#ffffff", "#0b62d6", "#c5221f"
MARGIN = 16
MAX_FRAMES = 400


@dataclass(frozen=True)
class Figure:
    """Part of an SVG, with its top left corner at the origin."""

    group: svg.Group
    width: float
    height: float
    notes: Sequence[str] = ()  # What a reader must know, such as that steps are left out.


@dataclass(frozen=True)
class Picture:
    """One case in three forms. Each problem makes one with `picture.picture(case)`."""

    summary: Sequence[str]
    sketch: Callable[[ConsoleOptions], RenderableType]  # For a terminal.
    still: Callable[[], Figure]
    film: Callable[[], tuple[Figure, list[str]]]  # Parts marked by `during`, and each caption.


def first_and_last(last: int, most: int) -> list[int]:
    """The steps from 0 to `last`, or if there are more than `most`, those at the two ends."""
    if last < most:
        return list(range(last + 1))
    return [*range((most + 1) // 2), *range(last + 1 - most // 2, last + 1)]


def left_out(steps: Sequence[int], noun: str) -> list[str]:
    """A sentence on what `first_and_last` has dropped, if anything."""
    count = steps[-1] + 1 - len(steps)
    return [f"{short(count)} {noun}{'s are' if count > 1 else ' is'} left out."] if count else []


def short(number: int) -> str:
    digits = str(number)
    return digits if len(digits) <= 40 else f"{digits[:8]}...{digits[-8:]}"


def during(first: int, last: int | None = None) -> dict[str, int]:
    """Attributes that show an element only from one frame of a film to another."""
    return {"data_first": first} if last is None else {"data_first": first, "data_last": last}


def label(words: str, x: float, y: float, size: float = 13, **style: Any) -> svg.Text:
    """Text on the paper, which a dark page recolours."""
    return svg.Text(words, size, x, y, **{"fill": INK, "class_": "ink", **style})


def canvas(width: float, height: float) -> svg.Drawing:
    return svg.Drawing(round(width), round(height), font_family="DejaVu Sans, Arial, sans-serif")


def svg_file(title: str, picture: Picture) -> str:
    """The still figure, below its title, summary and notes."""
    figure = picture.still()
    width = max(figure.width, 560)
    lines = [(line, "bold") for line in _wrapped(title, int(width / 9))]
    for sentence in [*picture.summary, *figure.notes]:
        lines += [(line, "normal") for line in _wrapped(sentence, int(width / 8))]
    top = MARGIN + 20 * len(lines) + 10
    drawing = canvas(width + 2 * MARGIN, top + figure.height + MARGIN)
    drawing.append_title(title)
    drawing.append(svg.Rectangle(0, 0, "100%", "100%", fill=PAPER))
    for number, (line, weight) in enumerate(lines):
        drawing.append(label(line, MARGIN, MARGIN + 14 + 20 * number, 14, font_weight=weight))
    drawing.append(svg.Group([figure.group], transform=f"translate({MARGIN} {top})"))
    return str(drawing.as_svg())


def _wrapped(sentence: str, columns: int) -> list[str]:
    """Like textwrap, but a Chinese character takes two columns."""
    lines = [""]
    for word in (piece for whole in sentence.split() for piece in chop_cells(whole, columns)):
        if cell_len(f"{lines[-1]} {word}".strip()) > columns:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return lines
