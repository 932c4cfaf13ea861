"""A Flea on a Chessboard (UVa 10620): when does the flea first land inside a white square?"""

from typing import TYPE_CHECKING, Any

from gridhop.flea.exact import escape
from gridhop.flea.rules import Landing

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Landing", "escape", "escape_many"]


def escape_many(cases: "ArrayLike") -> "NDArray[Any]":
    """The number of jumps for each row `S, x, y, dx, dy` of an n x 5 integer array; -1 for never.

    The result is int64, or holds Python integers if a count is too large for that.
    """
    from gridhop.flea.batch import lockstep  # NumPy loads only for those who use it.

    return lockstep.escape_many(cases)
