"""The SVG tools that the problems share, and a picture as an SVG file."""

from typing import Any

import drawsvg as svg

from gridhop.i18n.wrapping import wrapped
from gridhop.pictures.picture import Picture

INK, PAPER, ACCENT, ALERT = "#1f2328", "#ffffff", "#0b62d6", "#c5221f"
MARGIN = 16


def label(words: str, x: float, y: float, size: float = 13, **style: Any) -> svg.Text:
    """Text on the paper, which a dark page recolours."""
    return svg.Text(words, size, x, y, **{"fill": INK, "class_": "ink", **style})


def canvas(width: float, height: float) -> svg.Drawing:
    fonts = "DejaVu Sans, Arial, Microsoft YaHei, sans-serif"
    return svg.Drawing(round(width), round(height), font_family=fonts)


def svg_file(title: str, picture: Picture) -> str:
    """The static figure, below its title, summary and notes."""
    figure = picture.static_figure()
    width = max(figure.width, 560)
    lines = [(line, "bold") for line in wrapped(title, int(width / 9))]
    for sentence in [*picture.summary, *figure.notes]:
        lines += [(line, "normal") for line in wrapped(sentence, int(width / 8))]
    top = MARGIN + 20 * len(lines) + 10
    drawing = canvas(width + 2 * MARGIN, top + figure.height + MARGIN)
    drawing.append_title(title)
    drawing.append(svg.Rectangle(0, 0, "100%", "100%", fill=PAPER))
    for number, (line, weight) in enumerate(lines):
        drawing.append(label(line, MARGIN, MARGIN + 14 + 20 * number, 14, font_weight=weight))
    drawing.append(svg.Group([figure.group], transform=f"translate({MARGIN} {top})"))
    return str(drawing.as_svg())
