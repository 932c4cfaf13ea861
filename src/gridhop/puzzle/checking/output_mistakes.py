"""Detectors for a program that reads and plays a puzzle rightly, but prints it wrongly."""

from gridhop.classics.check.answers import Garbled, ParsedAnswer
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.suite import Proof
from gridhop.classics.check.workaround import FIRST_ANSWER_ONLY, Workaround, without_strays
from gridhop.i18n import tr
from gridhop.puzzle.checking.groups import MOVED, OFF_EDGE
from gridhop.puzzle.rules import Case


def echoes_the_board(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """With no header to tell them apart, the board as it was read passes for an answer."""
    trial = runner.probe(MOVED)
    if not (trial.ran_to_its_end and len(trial.answers) == 2):
        return None
    echo, answer = trial.answers
    if echo != MOVED.cells or answer == echo or not runner.problem.is_read_rightly(MOVED, answer):
        return None

    def without_echoes(parsed: list[ParsedAnswer]) -> list[ParsedAnswer]:
        # The empty line may have gone to an echo, so its place proves nothing.
        kept = without_strays(parsed)[1::2]
        return [ParsedAnswer(one.answer, one.layout - {"blank-line"}) for one in kept]

    workaround: Workaround[Case] = Workaround(rewrite_output=without_echoes)
    return Proof(trial.input, workaround, tr("It prints the board before the moves as well."))


def follows_the_message(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """A board after the message passes for another answer."""
    trial = runner.probe(OFF_EDGE["A"])
    if trial.answers != [None, OFF_EDGE["A"].cells] or "#" in trial.actual:
        return None
    return Proof(trial.input, FIRST_ANSWER_ONLY, tr("It prints a board after the message."))


def has_its_own_message(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """The output ends with the same words at every edge, but never after a legal move."""
    first, legal = runner.probe(OFF_EDGE["A"]), runner.probe(MOVED)
    words = first.actual.strip().rpartition("\n")[2]
    if None in first.answers or words in legal.actual or not first.ran_to_its_end:
        return None
    others = (runner.probe(OFF_EDGE[way]).actual for way in "BLR")
    if not legal.is_whole or any(actual != first.actual for actual in others):
        return None

    def meant(parsed: ParsedAnswer) -> ParsedAnswer:
        is_message = isinstance(parsed.answer, Garbled) and words in parsed.answer.text
        return ParsedAnswer(None) if is_message else parsed

    return Proof(first.input, Workaround(rewrite_output=lambda parsed: list(map(meant, parsed))))
