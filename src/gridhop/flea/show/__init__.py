"""Show a flea's jumps."""

from functools import partial

from gridhop.drawing.picture import Picture
from gridhop.flea.rules import Case
from gridhop.flea.show import steps, svg, terminal


def picture(case: Case) -> Picture:
    return Picture(
        steps.summary(case),
        partial(terminal.draw, case),
        partial(svg.static_figure, case),
        partial(svg.animation, case),
    )
