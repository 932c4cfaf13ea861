"""Which of a flea's jumps to show, on which part of the board, and what to say of them."""

from typing import NamedTuple

from gridhop.flea.exact import first_landing
from gridhop.flea.rules import Case, Colour, Landing, colour, period, stays_on_border
from gridhop.i18n import N_, tr, tr_n
from gridhop.pictures.picture import first_and_last, left_out, short

COLOURS = {"black": N_("black"), "border": N_("border"), "white": N_("white")}


class Step(NamedTuple):
    at: Landing
    colour: Colour
    x: int  # From the corner of the squares that are shown.
    y: int


class Trace(NamedTuple):
    side: int
    steps: list[Step]
    columns: range  # Of the squares that are shown.
    rows: range
    is_folded: bool
    notes: list[str]


def point(x: int, y: int) -> str:
    return f"({short(x)}, {short(y)})"


def summary(case: Case) -> list[str]:
    start = N_("S = {side}. The flea starts at ({x}, {y}), and each jump adds ({dx}, {dy}).")
    numbers = {name: short(value) for name, value in case._asdict().items()}
    return [tr(start, **numbers), _outcome(case)]


def _outcome(case: Case) -> str:
    if landing := first_landing(case):
        return tr_n(
            "After {jumps} jump it is inside a white square, at {point}.",
            "After {jumps} jumps it is inside a white square, at {point}.",
            landing.jumps,
            jumps=short(landing.jumps),
            point=point(landing.x, landing.y),
        )
    if stays_on_border(case):
        axis = "x" if case.x % case.side == case.dx % case.side == 0 else "y"
        message = N_("It never escapes: it stays on a border, as {axis} is always a multiple of S.")
        return tr(message, axis=axis)
    return tr_n(
        "It never escapes: it repeats after {jumps} jump without landing on white.",
        "It never escapes: it repeats after {jumps} jumps without landing on white.",
        period(case),
        jumps=short(period(case)),
    )


def ending(case: Case) -> str:
    if first_landing(case):
        return tr("The flea has escaped.")
    if stays_on_border(case):
        return tr("It stays on a border for ever, so the steps end here.")
    return tr(
        "It is back at its first place in the 2S x 2S tile, and will only repeat itself, "
        "so the steps end here."
    )


def trace_of(case: Case, most_steps: int, most_columns: int, most_rows: int) -> Trace:
    side, landing = case.side, first_landing(case)
    last = landing.jumps if landing else period(case)
    if stays_on_border(case):  # A few jumps make that plain.
        last = min(last, 6)
    jumps = first_and_last(last, most_steps)
    end, notes = case.after(last), []
    if cut := left_out(jumps):
        notes.append(
            tr_n("{jumps} jump is left out.", "{jumps} jumps are left out.", cut, jumps=short(cut))
        )
    columns, rows = _squares(side, case.x, end.x), _squares(side, case.y, end.y)
    is_folded = columns.stop - columns.start > most_columns or rows.stop - rows.start > most_rows
    if is_folded:
        columns = rows = range(2)
        notes.append(tr("The path is long, so it is folded onto the 2S x 2S tile that repeats."))

    def step(at: Landing) -> Step:
        x, y = at.x - columns.start * side, at.y - rows.start * side
        if is_folded:
            x, y = x % (2 * side), y % (2 * side)
        return Step(at, colour(side, at.x, at.y), x, y)

    return Trace(side, [step(case.after(k)) for k in jumps], columns, rows, is_folded, notes)


def _squares(side: int, a: int, b: int) -> range:
    """At least two squares that cover a and b, from the origin if that is near."""
    first, last = min(a, b) // side, -(-max(a, b) // side)
    first = 0 if first == 1 else first
    return range(first, max(last, first + 2))
