"""Show a flea's jumps."""

from functools import partial

from gridhop.flea.rules import Case
from gridhop.flea.show import steps, svg, terminal
from gridhop.pictures.picture import Picture


def picture(case: Case) -> Picture:
    return Picture(
        steps.summary(case),
        partial(terminal.draw, case),
        partial(svg.static_figure, case),
        partial(svg.animation, case),
    )
