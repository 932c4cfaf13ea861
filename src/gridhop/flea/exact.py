"""The first landing, by runs of Euclid's algorithm, as docs/classics/flea-method.md derives it.

With T(v) the distance from v to the nearest multiple of 2S, a point is white exactly when
T(x - y) > T(x + y). Tested against `rules.simulate` on every residue for small S.
"""

from operator import index

from gridhop.flea.rules import Case, Landing, colour, period, stays_on_border

_QUICK_JUMPS = 4  # Nine random cases in ten land within these.


def escape(side: int, x: int, y: int, dx: int, dy: int) -> Landing | None:
    """The flea's first landing inside a white square, or None if there is none.

    `side` is at least 1, and the rest are any integers.
    """
    case = Case(index(side), index(x), index(y), index(dx), index(dy))
    if case.side < 1:
        raise ValueError("the side of a square must be at least 1")
    return first_landing(case)


def first_landing(case: Case) -> Landing | None:
    side, x, y, dx, dy = case
    for quick in range(_QUICK_JUMPS):
        if colour(side, x, y) == "white":
            return Landing(quick, x, y)
        x, y = x + dx, y + dy
    jumps = first_white_jump(case)
    return None if jumps is None else case.after(jumps)


def first_white_jump(case: Case) -> int | None:
    """The least k >= 0 with T(u + k du) > T(v + k dv), where u = x - y and v = x + y."""
    if stays_on_border(case):
        return None
    side, x, y, dx, dy = case
    tile = 2 * side
    u, du = x - y, (dx - dy + side) % tile - side
    v, dv = x + y, (dx + dy + side) % tile - side
    if abs(du) > abs(dv):  # Let u be the slower wave, by T(w + S) = S - T(w).
        u, du, v, dv = v + side, dv, u + side, du
    if du < 0:
        u, du = -u, -du

    start, end = 0, period(case)
    while start < end:
        # For `length` jumps from `start`, T(u + k du) is `reach` and changes by `slope` a jump.
        phase = (u + start * du) % tile
        if du == 0:
            reach, slope, length = min(phase, tile - phase), 0, end
        elif phase == 0:
            reach, slope, length = 0, 0, 1
        elif phase < side:
            reach, slope, length = phase, du, (side - phase) // du + 1
        else:
            reach, slope, length = tile - phase, -du, _ceil(tile - phase, du)
        if reach:
            centre = (v + start * dv) % tile
            k = first_between(dv - slope, centre - reach + 1, dv + slope, centre + reach - 1, tile)
            if k is not None and k < length:
                return start + k
        start += length
    return None


def first_between(a: int, b: int, c: int, d: int, m: int) -> int | None:
    """The least k >= 0 with a multiple of m in [a k + b, c k + d]. Needs b <= d.

    That is the first lattice point on or between two lines, found as Euclid would.
    """
    p = q = m  # The lower line is (a k + b) / p, and the upper is (c k + d) / q.
    swaps = []
    while True:
        row = _ceil(b, p)
        if row * q <= d:
            k = 0
            break
        # Move both lines to start between rows 0 and 1, and shear the upper slope into [0, 1).
        b, d = b - (row - 1) * p, d - (row - 1) * q
        whole = c // q
        a, c = a - whole * p, c - whole * q
        if a >= p or (c == 0 and a >= 0):  # They never leave that strip before they cross.
            return None
        if a <= 0:  # They diverge, and the first to reach a row meets a lattice point.
            falls = [_ceil(b, -a)] if a else []
            rises = [_ceil(q - d, c)] if c else []
            k = min(falls + rises)
            break
        # Both slopes are in (0, 1). Swap the axes, and ask for the first row from 1 up.
        a, b, p, c, d, q = q, q - d, c, p, p - b, a
        swaps.append((a, b, p))
    for a, b, p in reversed(swaps):
        k = _ceil(a * k + b, p)
    return k


def _ceil(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)
