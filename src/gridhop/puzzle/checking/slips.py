"""Signs that a program reads and plays a puzzle rightly, and slips in what it prints of it."""

from gridhop.check.answers import Garbled, Said
from gridhop.check.lab import Lab
from gridhop.check.mistake import Proof
from gridhop.check.remedy import FIRST_ANSWER_ONLY, Remedy, without_strays
from gridhop.check.trial import Trial
from gridhop.i18n import tr
from gridhop.puzzle.checking.groups import MOVED, OFF_EDGE
from gridhop.puzzle.rules import Case


def echoes_the_board(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """With no header to tell them apart, the board as it was read passes for an answer."""
    trial = lab.probe(MOVED)
    if not (trial.ran_to_its_end and len(trial.answers) == 2):
        return None
    echo, answer = trial.answers
    if echo != MOVED.cells or answer == echo or not lab.suite.is_read_rightly(MOVED, answer):
        return None

    def without_echoes(said: list[Said]) -> list[Said]:
        # The empty line may have gone to an echo, so its place proves nothing.
        return [Said(one.answer, one.layout - {"blank-line"}) for one in without_strays(said)[1::2]]

    remedy: Remedy[Case] = Remedy(reread=without_echoes)
    return Proof(trial.input, remedy, tr("It prints the board before the moves as well."))


def follows_the_message(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """So does a board after the message."""
    trial = lab.probe(OFF_EDGE["A"])
    if trial.answers != [None, OFF_EDGE["A"].cells] or "#" in trial.actual:
        return None
    return Proof(trial.input, FIRST_ANSWER_ONLY, tr("It prints a board after the message."))


def has_its_own_message(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """It ends with the same words at every edge, and never with those after a legal move."""
    first, legal = lab.probe(OFF_EDGE["A"]), lab.probe(MOVED)
    words = first.actual.strip().rpartition("\n")[2]
    if None in first.answers or words in legal.actual or not first.ran_to_its_end:
        return None
    if not legal.is_whole or any(lab.probe(OFF_EDGE[way]).actual != first.actual for way in "BLR"):
        return None

    def meant(said: Said) -> Said:
        is_message = isinstance(said.answer, Garbled) and words in said.answer.text
        return Said(None) if is_message else said

    return Proof(first.input, Remedy(reread=lambda said: list(map(meant, said))))
