"""Signs of the flea's mistakes that neither a model nor a cure can see: hangs and crashes."""

from dataclasses import replace

from gridhop.check.lab import Lab
from gridhop.check.mistake import Proof
from gridhop.check.remedy import Remedy, changing, keeping
from gridhop.check.suite import Input
from gridhop.check.trial import Trial
from gridhop.flea.checking.facts import is_on_path, jumps_of
from gridhop.flea.checking.groups import PLAIN, reduced
from gridhop.flea.rules import Case, Landing
from gridhop.i18n import tr
from gridhop.system.children import is_division_by_zero

INT_LIMIT = 2**31
# The first never lands, even if its coordinates overflow.
_TRAPPED = [Case(1, 1, 1, 1, 1), Case(2, 2, 1, 2, 1), Case(8, 3, 3, 6, 6)]


def _without_zeros(case: Case) -> Case:
    return Case(*(value or 2 * case.side for value in case))


def stops_at_any_zero(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
    suspects = failure.input.cases[:1] if failure else [Case(8, 0, 1, 9, 1), Case(8, 1, 0, 1, 9)]
    for case in (case for case in suspects if 0 in case):
        trial = lab.probe(case, *PLAIN)
        has_stopped = trial.ran_to_its_end and not trial.answers
        if has_stopped and lab.probe(_without_zeros(case), *PLAIN).is_whole:
            detail = tr("It stops at a case that has a 0 in it.")
            return Proof(Input((case,)), changing(_without_zeros), detail)
    return None


def divides_by_closing_zero(lab: Lab[Case], _failure: Trial[Case] | None) -> Proof[Case] | None:
    """For a program that does not stop at the end of the file either, and so has no cure."""
    outcome = lab.probe(PLAIN[0]).outcome
    if not (is_division_by_zero(outcome.code) or "by zero" in outcome.stderr):
        return None
    # A crash loses the output that is still buffered, so ask for more than a buffer holds.
    many = lab.probe(*PLAIN * 300)
    if lab.probe().fault != "RE" or len(many.answers) < len(many.input.cases) // 2:
        return None
    return Proof(Input((PLAIN[0],)), None, tr("It divides by the S of the closing zeros."))


def _runs_away(lab: Lab[Case], case: Case) -> bool:
    trial = lab.probe(case)
    is_too_deep = any(word in trial.outcome.stderr for word in ("RecursionError", "StackOverflow"))
    # On large squares, even a recursion that does stop may go too deep.
    return trial.fault in ("TLE", "MLE") or (is_too_deep and case.side <= 50)


def never_stops(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
    if not lab.probe(*PLAIN).is_whole:
        return None
    for case in failure.input.cases[-1:] if failure else _TRAPPED:
        if jumps_of(case) < 0 and _runs_away(lab, case):
            # Squares of side 1 have no inside, and may upset a program in other ways.
            if case.side == 1 and not any(_runs_away(lab, c) for c in _TRAPPED[1:]):
                continue
            remedy: Remedy[Case] = keeping(lambda c: jumps_of(c) >= 0)
            detail = tr("This flea never lands in a white square.")
            return Proof(Input((case,)), remedy, detail, lambda trial: bool(trial.outcome.stopped))
    return None


def _reach(case: Case, answer: object) -> int:
    """The largest number that the input, the right answer or this answer calls for."""
    jumps = max(jumps_of(case), answer.jumps if isinstance(answer, Landing) else 0)
    return max(*case, sum(case.after(jumps)[1:]))


def int_overflow(lab: Lab[Case], failure: Trial[Case] | None) -> Proof[Case] | None:
    if failure is None or len(failure.input.cases) != 1:
        return None
    case, answer = failure.input.cases[0], next(iter(failure.answers), None)
    if _reach(case, answer) < INT_LIMIT:
        return None
    is_wrapped = False
    if isinstance(answer, Landing):
        errors = [said - true for said, true in zip(answer, case.after(answer.jumps), strict=True)]
        is_wrapped = any(errors) and not any(error % 2**32 for error in errors)
    if not is_wrapped and lab.probe(_without_zeros(reduced(*case))).fault:
        return None
    # Numbers that only just fit must work, or the cause is something else.
    fitting = lab.probe(*(c._replace(x=c.x + 10**9, y=c.y + 10**9) for c in PLAIN))
    if fitting.fault or any(
        a and not is_on_path(c, a)
        for c, a in zip(fitting.input.cases, fitting.answers, strict=True)
    ):
        return None
    remedy: Remedy[Case] = keeping(lambda c: jumps_of(c) >= 0 and _reach(c, None) < INT_LIMIT)
    # Another mistake can carry the flea that far, even where the right answer is near.
    remedy = replace(remedy, excuses=lambda c, said: _reach(c, said) >= INT_LIMIT)
    return Proof(failure.input, remedy, tr("On the way, a number passes 2,147,483,647."))
