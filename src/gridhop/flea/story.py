"""Which of a flea's jumps to show, on which part of the board, and what to say of them."""

from typing import NamedTuple

from gridhop.drawing import first_and_last, left_out, short
from gridhop.flea.exact import first_landing
from gridhop.flea.rules import Case, Colour, Landing, colour, period, stays_on_border


class Step(NamedTuple):
    at: Landing
    colour: Colour
    x: int  # From the corner of the squares that are shown.
    y: int


class Story(NamedTuple):
    side: int
    steps: list[Step]
    columns: range  # Of the squares that are shown.
    rows: range
    is_folded: bool
    notes: list[str]


def point(landing: Landing) -> str:
    return f"({short(landing.x)}, {short(landing.y)})"


def summary(case: Case) -> list[str]:
    side, x, y, dx, dy = map(short, case)
    start = f"S = {side}. The flea starts at ({x}, {y}), and each jump adds ({dx}, {dy})."
    if landing := first_landing(case):
        return [
            start,
            f"After {_jumps(landing.jumps)} it is inside a white square, at {point(landing)}.",
        ]
    if stays_on_border(case):
        axis = "x" if case.x % case.side == case.dx % case.side == 0 else "y"
        return [
            start,
            f"It never escapes: it stays on a border, as {axis} is always a multiple of S.",
        ]
    why = f"it repeats after {_jumps(period(case))} without landing on white"
    return [start, f"It never escapes: {why}."]


def _jumps(count: int) -> str:
    return f"{short(count)} jump{'s' * (count != 1)}"


def story(case: Case, most_steps: int, most_columns: int, most_rows: int) -> Story:
    side, landing = case.side, first_landing(case)
    last = landing.jumps if landing else period(case)
    if stays_on_border(case):  # A few jumps make that plain.
        last = min(last, 6)
    jumps = first_and_last(last, most_steps)
    end, notes = case.after(last), left_out(jumps, "jump")
    columns, rows = _squares(side, case.x, end.x), _squares(side, case.y, end.y)
    is_folded = columns.stop - columns.start > most_columns or rows.stop - rows.start > most_rows
    if is_folded:
        columns = rows = range(2)
        notes.append("The path is long, so it is folded onto the 2S x 2S tile that repeats.")

    def step(at: Landing) -> Step:
        x, y = at.x - columns.start * side, at.y - rows.start * side
        if is_folded:
            x, y = x % (2 * side), y % (2 * side)
        return Step(at, colour(side, at.x, at.y), x, y)

    return Story(side, [step(case.after(k)) for k in jumps], columns, rows, is_folded, notes)


def _squares(side: int, a: int, b: int) -> range:
    """At least two squares that cover a and b, from the origin if that is near."""
    first, last = min(a, b) // side, -(-max(a, b) // side)
    first = 0 if first == 1 else first
    return range(first, max(last, first + 2))
