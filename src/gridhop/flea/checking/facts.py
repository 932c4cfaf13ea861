"""What is wrong with an answer for one flea."""

from functools import lru_cache

from gridhop.classics.check.classic import Observation
from gridhop.flea.exact import first_landing
from gridhop.flea.rules import Case, Landing, colour
from gridhop.i18n import N_, tr

# The right output, the verdict and each workaround all ask about the same fleas.
right_answer = lru_cache(maxsize=1 << 15)(first_landing)


def is_on_path(case: Case, answer: object) -> bool:
    """Is it a point that the flea comes to, with the right count of jumps?"""
    return isinstance(answer, Landing) and answer.jumps >= 0 and answer == case.after(answer.jumps)


def jumps_of(case: Case) -> int:
    """Return -1 if the flea never lands."""
    landing = right_answer(case)
    return landing.jumps if landing else -1


def fact(case: Case, answer: Landing | None) -> Observation:
    right = right_answer(case)
    if answer and answer.jumps < 0:
        return Observation("off the path", tr("The count of jumps is negative."))
    if answer and not is_on_path(case, answer):
        message = N_("At jump {jumps} the flea is at ({x}, {y}), not at ({said_x}, {said_y}).")
        return Observation(
            "off the path",
            tr(message, said_x=answer.x, said_y=answer.y, **case.after(answer.jumps)._asdict()),
        )
    if answer and (right is None or answer.jumps < right.jumps):
        if colour(case.side, answer.x, answer.y) == "border":
            return Observation("border", tr("({x}, {y}) is on a border.", x=answer.x, y=answer.y))
        return Observation("black", tr("({x}, {y}) is in a black square.", x=answer.x, y=answer.y))
    assert right, "any other wrong answer has passed a landing"
    message = N_("The flea is in a white square at jump {jumps}, at ({x}, {y}).")
    return Observation("late" if answer else "trapped", tr(message, **right._asdict()))
