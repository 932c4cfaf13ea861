"""Show a puzzle's moves."""

from functools import partial

from gridhop.pictures.picture import Picture
from gridhop.puzzle.rules import SIDE, Case
from gridhop.puzzle.show import svg, terminal
from gridhop.puzzle.show.steps import Replay


def picture(case: Case) -> Picture:
    return board_picture(Replay(case.cells, SIDE, case.moves, "gap"))


def board_picture(replay: Replay) -> Picture:
    return Picture(
        replay.summary(),
        partial(terminal.draw, replay),
        partial(svg.static_figure, replay),
        partial(svg.animation, replay),
    )
