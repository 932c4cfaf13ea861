"""What is wrong with an answer for one puzzle."""

from gridhop.classics.check.classic import Observation
from gridhop.i18n import N_, tr, tr_n
from gridhop.puzzle.rules import SIDE, Case, Illegal, replay, rows
from gridhop.puzzle.sentences import illegal_move
from gridhop.text import agreeing


def fact(case: Case, answer: str | None) -> Observation:
    final = replay(case)
    if isinstance(final, Illegal):
        return Observation("accepted", illegal_move(final.before + 1, final.move, final.move))
    if answer is None:
        return Observation("refused", _all_legal(case.moves))
    row = agreeing(final, answer) // SIDE
    message = N_("Row {row} should be {right!r}, but it has {said!r}.")
    return Observation(
        "board", tr(message, row=row + 1, right=rows(final)[row], said=rows(answer)[row])
    )


def _all_legal(moves: str) -> str:
    if not moves:
        return tr("There is no move, so none is illegal.")
    return tr_n(
        "Move {count:,}, {letter}, is legal.",
        "Move {count:,}, {letter}, is legal, and so is each before it.",
        len(moves),
        letter=moves[-1],
    )
