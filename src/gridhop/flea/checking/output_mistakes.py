"""Detectors for a program that finds the right landing, but prints it wrongly."""

from gridhop.classics.check.classic import Input
from gridhop.classics.check.io_mistakes import is_fixed
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.suite import Proof
from gridhop.classics.check.trial import Trial
from gridhop.classics.check.workaround import FIRST_ANSWER_ONLY, Workaround
from gridhop.flea.checking.facts import is_on_path, jumps_of
from gridhop.flea.checking.groups import PLAIN
from gridhop.flea.checking.output import in_other_words
from gridhop.flea.rules import Case, Landing
from gridhop.i18n import tr

# Landings after 1 to 3 jumps, with no border or repeat on the way. Some leave white again at once,
# and some are far from the origin, so that no other choice of colours gives the same counts.
_PROBES = [
    Case(9, 20, 37, 3, 1),
    PLAIN[1],
    PLAIN[0],
    Case(7, 15, 2, 12, 2),
    Case(13, 40, 67, 31, 27),
]


def _landings(runner: ProgramRunner[Case]) -> dict[Case, Landing]:
    """The result is empty unless the program gets the first probe wrong, and lands on each."""
    landings = {}
    for case in _PROBES:
        answer = next(iter(runner.probe(case).answers), None)
        if not isinstance(answer, Landing) or answer == runner.problem.answer(_PROBES[0]):
            return {}
        landings[case] = answer
    return landings


def _recounted(error: int) -> Workaround[Case]:
    def correct_answer(case: Case, answer: object) -> object:
        return case.after(answer.jumps - error) if isinstance(answer, Landing) else answer

    return Workaround(correct_answer=correct_answer)


def _errors_in_count(landings: dict[Case, Landing]) -> set[int]:
    return {landing.jumps - jumps_of(case) for case, landing in landings.items()}


def is_out_by_one(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    errors = _errors_in_count(_landings(runner))
    if errors not in ({1}, {-1}):
        return None
    detail = tr("Its count is out by one on each case that was tried.")
    return Proof(Input((_PROBES[1],)), _recounted(errors.pop()), detail)


def has_only_the_count_wrong(
    runner: ProgramRunner[Case], failed: Trial[Case] | None
) -> Proof[Case] | None:
    def is_miscounted(case: Case, answer: object) -> bool:
        right = runner.problem.answer(case)
        if not (isinstance(answer, Landing) and isinstance(right, Landing)):
            return False
        # A flea that stays where it is would be at that position after any count.
        return (answer.x, answer.y) == (right.x, right.y) and not is_on_path(case, answer)

    if failed is None or len(failed.input.cases) != 1 or not failed.is_whole:
        return None
    if not is_miscounted(failed.input.cases[0], failed.answers[0]):
        return None
    # If it goes astray on other fleas, it may have come to this position by chance.
    others = [Case(20, 21 - 2 * jumps, 1, 2, 40) for jumps in (2, 4, 5)]
    landings = zip(others, runner.probe(*others).answers, strict=False)
    if not all(is_on_path(*landing) or is_miscounted(*landing) for landing in landings):
        return None
    return Proof(failed.input, Workaround(tolerates=is_miscounted))


def prints_another_position(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    landings = _landings(runner)
    astray = [case for case, landing in landings.items() if not is_on_path(case, landing)]
    if not astray or _errors_in_count(landings) != {0}:
        return None
    return Proof(Input((astray[0],)), _recounted(0))


def has_its_own_words(
    runner: ProgramRunner[Case], failed: Trial[Case] | None
) -> Proof[Case] | None:
    """Words with no number mean no escape only if the program has others for a landing."""
    meant: Workaround[Case] = Workaround(rewrite_output=in_other_words)
    if failed is None or not is_fixed(runner, failed, meant):
        return None
    lands = any(isinstance(answer, Landing) for answer in runner.probe(*PLAIN, also=meant).answers)
    return Proof(failed.input, meant) if lands else None


def answers_again(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """The program prints the landing, and then more sentences for the same flea."""
    trial = runner.probe(_PROBES[0])
    if not (trial.ran_to_its_end and len(trial.answers) > 1):
        return None
    if trial.answers[0] != runner.problem.answer(_PROBES[0]) or runner.probe().answers:
        return None
    return Proof(trial.input, FIRST_ANSWER_ONLY)
