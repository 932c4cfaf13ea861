"""The board, the flea, and the plain simulation that every faster method must agree with.

Squares have side `side`, and the one at the origin is black. The flea starts at (x, y), and each
jump adds (dx, dy). It escapes when it is strictly inside a white square.
"""

from math import gcd
from typing import Literal, NamedTuple

Colour = Literal["black", "white", "border"]


class Landing(NamedTuple):
    """Where the flea is after so many jumps."""

    jumps: int
    x: int
    y: int


class Case(NamedTuple):
    side: int
    x: int
    y: int
    dx: int
    dy: int

    def after(self, jumps: int) -> Landing:
        return Landing(jumps, self.x + jumps * self.dx, self.y + jumps * self.dy)


def colour(side: int, x: int, y: int) -> Colour:
    if x % side == 0 or y % side == 0:
        return "border"
    return "white" if (x // side + y // side) % 2 else "black"


def period(case: Case) -> int:
    """After this many jumps the flea is back at its place in the 2S x 2S tile that repeats."""
    return 2 * case.side // gcd(2 * case.side, case.dx, case.dy)


def stays_on_border(case: Case) -> bool:
    side, x, y, dx, dy = case
    return x % side == dx % side == 0 or y % side == dy % side == 0


def simulate(case: Case) -> Landing | None:
    """The first landing, jump by jump, in O(S) steps."""
    for jumps in range(period(case)):
        landing = case.after(jumps)
        if colour(case.side, landing.x, landing.y) == "white":
            return landing
    return None
