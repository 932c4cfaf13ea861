"""Many fleas at once. They jump together mod 2S, and the exact method takes the last few."""

import numpy as np
from numpy.typing import ArrayLike

from gridhop.classics.solving.arrays import Array
from gridhop.flea.exact import escape, first_white_jump
from gridhop.flea.rules import Case

NEVER = -1
SIDE_LIMIT = 1 << 29  # Below it, sums of two residues mod 2S fit 32 bits.

_QUICK_JUMPS = 8
_MAX_JUMPS = 2048  # By then a flea has cost as much as the exact method.
_FEW_FLEAS = 8
_POINTS_A_ROUND = 1 << 19
_ROWS_A_BLOCK = 1 << 15


def escape_many(cases: ArrayLike) -> Array:
    table = np.asarray(cases)
    if table.dtype.kind not in "iu":
        table = np.array(cases, dtype=object)  # NumPy turns some large integers into floats.
    if table.shape == (0,):
        table = table.reshape(0, 5)
    if table.ndim != 2 or table.shape[1] != 5:
        raise ValueError(f"cases must have the shape (n, 5), not {table.shape}")
    jumps = np.empty(len(table), np.int64)
    fits = np.zeros(len(table), bool)
    if table.dtype != object:
        fits = (table[:, 0] >= 1) & (table[:, 0] < SIDE_LIMIT)
    rows = np.flatnonzero(fits)
    for start in range(0, len(rows), _ROWS_A_BLOCK):
        block = rows[start : start + _ROWS_A_BLOCK]
        wide = table[block].T.astype(np.uint64 if table.dtype.kind == "u" else np.int64)
        jumps[block] = first_jumps(wide)
    rest = [escape(*case) for case in table[~fits].tolist()]
    counts = [landing.jumps if landing else NEVER for landing in rest]
    result = jumps.astype(object) if max(counts, default=0) >= 2**63 else jumps
    result[~fits] = counts
    return result


def first_jumps(cases: Array) -> Array:
    """The jumps for each column S, x, y, dx, dy, where 1 <= S < SIDE_LIMIT."""
    # Sums of two residues mod 2S must fit. Half the bits take half the time.
    fleas: Array = np.empty(cases.shape, np.uint16 if cases[0].max() < 1 << 14 else np.uint32)
    fleas[0], fleas[1:] = cases[0], cases[1:] % (2 * cases[0])
    which = np.arange(cases.shape[1])
    jumps = np.full(cases.shape[1], NEVER)
    done = 0
    while fleas.shape[1] > _FEW_FLEAS and done < _MAX_JUMPS:
        # As the fleas thin out, each round looks further ahead, which keeps the rounds few.
        ahead = min(done or 1, _POINTS_A_ROUND // fleas.shape[1] or 1)
        ahead = 1 << (ahead.bit_length() - 1)
        waited = _jump(fleas, ahead)
        landed = np.flatnonzero(waited < ahead)
        jumps[which.take(landed)] = done + waited.take(landed)
        # A first landing takes at most S + 3 jumps.
        flying = np.flatnonzero((waited == ahead) & (fleas[0] + 3 >= done + ahead))
        fleas, which = fleas.take(flying, axis=1), which.take(flying)
        if done < _QUICK_JUMPS <= done + ahead:
            flying = np.flatnonzero(~_is_trapped(fleas))
            fleas, which = fleas.take(flying, axis=1), which.take(flying)
        done += ahead
    for case, index in zip(fleas.T.tolist(), which, strict=True):
        more = first_white_jump(Case(*case))
        jumps[index] = NEVER if more is None else done + more
    return jumps


def _jump(fleas: Array, count: int) -> Array:
    """Make `count` jumps, a power of two. Returns the jumps made before white, at most `count`."""
    side, tile = fleas[0], 2 * fleas[0]
    points, step = np.empty((count, *fleas[1:3].shape), fleas.dtype), fleas[3:]
    points[0], known = fleas[1:3], 1
    while known < count:
        _add(points[:known], step, tile, out=points[known : 2 * known])
        step, known = _add(step, step, tile), 2 * known
    low = points - 1 < side - 1  # 0 wraps round, so neither holds on a border.
    high = points > side
    white = (low[:, 0] & high[:, 1]) | (high[:, 0] & low[:, 1])
    fleas[1:3] = _add(fleas[1:3], step, tile)
    to_go = np.arange(count, 0, -1, dtype=np.int16)[:, np.newaxis]
    waited: Array = count - (white * to_go).max(axis=0)
    return waited


def _add(a: Array, b: Array, tile: Array, out: Array | None = None) -> Array:
    """(a + b) mod tile, with no division: the wrong one of the two candidates is the larger."""
    total = np.add(a, b, out=out)
    least: Array = np.minimum(total, total - tile, out=total)
    return least


def _is_trapped(fleas: Array) -> Array:
    """Which of the fleas that have made the quick jumps are known never to escape.

    White means T(x - y) > T(x + y), as in `exact`. On a diagonal one side is constant, and the
    other takes every value in its class mod a gcd, so its best value decides.
    """
    side, x, y, dx, dy = fleas.astype(np.int64)
    tile = 2 * side
    trapped: Array = (_QUICK_JUMPS * dx % tile == 0) & (_QUICK_JUMPS * dy % tile == 0)
    trapped |= ((x % side == 0) & (dx % side == 0)) | ((y % side == 0) & (dy % side == 0))
    on = np.flatnonzero((dx == dy) | (dx + dy == tile))
    side, x, y, dx, dy, tile = side[on], x[on], y[on], dx[on], dy[on], tile[on]
    fixed = np.where(dx == dy, x - y, x + y + side)
    moving = np.where(dx == dy, x + y, x - y + side)
    trapped[on] |= _distance(fixed, tile) <= _distance(moving, np.gcd(2 * dx, tile))
    return trapped


def _distance(value: Array, modulus: Array) -> Array:
    """The distance from `value` to the nearest multiple of `modulus`."""
    residue = value % modulus
    distance: Array = np.minimum(residue, modulus - residue)
    return distance
