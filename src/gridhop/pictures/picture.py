"""What a problem offers to `show`, and how a long case is cut short."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import drawsvg as svg
from rich.console import ConsoleOptions, RenderableType

MAX_FRAMES = 10_001  # The start, and 10,000 steps.


@dataclass(frozen=True)
class Figure:
    """Part of an SVG, with its top left corner at the origin."""

    group: svg.Group
    width: float
    height: float
    notes: Sequence[str] = ()  # What a reader must know, such as that steps are left out.


@dataclass(frozen=True)
class Animation:
    """A case for the page, where the problem's own script draws each step from `data`."""

    figure: Figure
    steps: Sequence[int]  # The number of the step that each frame shows.
    # The package whose animation.js defines `animation(data)`. That returns a function
    # which draws a frame and returns its caption.
    package: str
    data: Mapping[str, object]
    ending: str  # Why the steps end.


@dataclass(frozen=True)
class Picture:
    """One case in three forms. Each problem makes one with `show.picture(case)`."""

    summary: Sequence[str]
    terminal: Callable[[ConsoleOptions], RenderableType]
    static_figure: Callable[[], Figure]
    animation: Callable[[], Animation]


def first_and_last(last: int, most: int) -> list[int]:
    """The steps from 0 to `last`, or if there are more than `most`, those at the two ends."""
    if last < most:
        return list(range(last + 1))
    return [*range((most + 1) // 2), *range(last + 1 - most // 2, last + 1)]


def left_out(steps: Sequence[int]) -> int:
    """How many steps `first_and_last` has dropped."""
    return steps[-1] + 1 - len(steps)


def short(number: int) -> str:
    """The number's digits, or only those at its two ends if it is long."""
    digits = str(number)
    return digits if len(digits) <= 40 else f"{digits[:8]}...{digits[-8:]}"
