"""What the pictures and the reports both say of a move."""

from gridhop.i18n import N_, tr
from gridhop.puzzle.rules import EDGES

_ILLEGAL = {
    "top": N_("Move {number}, {letter}, is illegal: the gap is at the top edge."),
    "bottom": N_("Move {number}, {letter}, is illegal: the gap is at the bottom edge."),
    "left": N_("Move {number}, {letter}, is illegal: the gap is at the left edge."),
    "right": N_("Move {number}, {letter}, is illegal: the gap is at the right edge."),
    None: N_("Move {number}, {letter}, is illegal: it is none of A, B, L and R."),
}


def illegal_move(number: int, letter: str, move: str) -> str:
    """Say why a move is illegal. `letter` is the move as the user writes it."""
    return tr(_ILLEGAL[EDGES.get(move)], number=number, letter=letter)
