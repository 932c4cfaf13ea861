"""Signs that a program finds the right landing, and slips in what it prints of it."""

from gridhop.check.lab import Lab
from gridhop.check.mistake import Proof
from gridhop.check.remedy import FIRST_ANSWER_ONLY, Remedy
from gridhop.check.suite import Input
from gridhop.check.trial import Trial
from gridhop.flea.checking.facts import is_on_path, jumps_of
from gridhop.flea.checking.groups import PLAIN
from gridhop.flea.rules import Case, Landing
from gridhop.i18n import tr

# Landings after 1 to 3 jumps, with no border or repeat on the way. Some leave white again at once,
# and some are far from the origin, so that no other choice of colours gives the same counts.
_TELLING = [
    Case(9, 20, 37, 3, 1),
    PLAIN[1],
    PLAIN[0],
    Case(7, 15, 2, 12, 2),
    Case(13, 40, 67, 31, 27),
]


def _landings(lab: Lab[Case]) -> dict[Case, Landing]:
    """Empty unless it gets the first of these wrong, and has a landing for each."""
    landings = {}
    for case in _TELLING:
        answer = next(iter(lab.probe(case).answers), None)
        if not isinstance(answer, Landing) or answer == lab.suite.answer(_TELLING[0]):
            return {}
        landings[case] = answer
    return landings


def _recounted(error: int) -> Remedy[Case]:
    def corrects(case: Case, answer: object) -> object:
        return case.after(answer.jumps - error) if isinstance(answer, Landing) else answer

    return Remedy(corrects=corrects)


def _errors_in_count(landings: dict[Case, Landing]) -> set[int]:
    return {landing.jumps - jumps_of(case) for case, landing in landings.items()}


def is_out_by_one(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    errors = _errors_in_count(_landings(lab))
    if errors not in ({1}, {-1}):
        return None
    detail = tr("Its count is out by one on each case that was tried.")
    return Proof(Input((_TELLING[1],)), _recounted(errors.pop()), detail)


def has_only_the_count_wrong(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
    def is_miscounted(case: Case, answer: object) -> bool:
        right = lab.suite.answer(case)
        if not (isinstance(answer, Landing) and isinstance(right, Landing)):
            return False
        # A flea that stays where it is would be at that position after any count.
        return (answer.x, answer.y) == (right.x, right.y) and not is_on_path(case, answer)

    if failure is None or len(failure.input.cases) != 1 or not failure.is_whole:
        return None
    if not is_miscounted(failure.input.cases[0], failure.answers[0]):
        return None
    return Proof(failure.input, Remedy(excuses=is_miscounted))


def prints_another_position(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    landings = _landings(lab)
    astray = [case for case, landing in landings.items() if not is_on_path(case, landing)]
    if not astray or _errors_in_count(landings) != {0}:
        return None
    return Proof(Input((astray[0],)), _recounted(0))


def answers_again(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """It prints the landing, and then more sentences for the same flea."""
    trial = lab.probe(_TELLING[0])
    if not (trial.ran_to_its_end and len(trial.answers) > 1):
        return None
    if trial.answers[0] != lab.suite.answer(_TELLING[0]) or lab.probe().answers:
        return None
    return Proof(trial.input, FIRST_ANSWER_ONLY)
