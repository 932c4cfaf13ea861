"""Detectors for the hangs and crashes that neither a model nor a rewritten input explains."""

from dataclasses import replace

from gridhop.classics.check.classic import Input
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.suite import Proof
from gridhop.classics.check.trial import Trial
from gridhop.classics.check.workaround import Workaround, changing, keeping
from gridhop.flea.checking.facts import jumps_of
from gridhop.flea.checking.groups import PLAIN, reduced
from gridhop.flea.rules import Case, Landing
from gridhop.i18n import tr
from gridhop.system.children import is_division_by_zero

_COPIES = 300  # So many copies of the plain cases print more than a crash can lose of a buffer.
INT_LIMIT = 2**31
# The first never lands, even if its coordinates overflow.
_TRAPPED = [Case(1, 1, 1, 1, 1), Case(2, 2, 1, 2, 1), Case(8, 3, 3, 6, 6)]
_FROM_A_CORNER = Case(3, 3, 3, 1, 2)  # It meets both colours, so only the border can hold it up.


def _without_zeros(case: Case) -> Case:
    return Case(*(value or 2 * case.side for value in case))


def stops_at_any_zero(
    runner: ProgramRunner[Case], failed: Trial[Case] | None
) -> Proof[Case] | None:
    suspects = failed.input.cases[:1] if failed else [Case(8, 0, 1, 9, 1), Case(8, 1, 0, 1, 9)]
    for case in (case for case in suspects if 0 in case):
        trial = runner.probe(case, *PLAIN)
        has_stopped = trial.ran_to_its_end and not trial.answers
        if has_stopped and runner.probe(_without_zeros(case), *PLAIN).is_whole:
            detail = tr("It stops at a case that has a 0 in it.")
            return Proof(Input((case,)), changing(_without_zeros), detail)
    return None


def divides_by_closing_zero(runner: ProgramRunner[Case], _failed: object) -> Proof[Case] | None:
    """The program does not stop at the end of the file either, so no rewritten input helps."""
    outcome = runner.probe(PLAIN[0]).outcome
    if not (is_division_by_zero(outcome.code) or "by zero" in outcome.stderr):
        return None
    # A crash loses the output that is still buffered, so ask for more than a buffer holds.
    many = runner.probe(*PLAIN * _COPIES)
    if runner.probe().fault != "RE" or len(many.answers) < len(many.input.cases) // 2:
        return None
    return Proof(Input((PLAIN[0],)), None, tr("It divides by the S of the closing zeros."))


def _runs_away(runner: ProgramRunner[Case], case: Case) -> bool:
    trial = runner.probe(case)
    # On large squares, even a recursion that does stop may go too deep.
    return trial.fault in ("TLE", "MLE") or (trial.is_too_deep and case.side <= 50)


def never_stops(runner: ProgramRunner[Case], failed: Trial[Case] | None) -> Proof[Case] | None:
    if not runner.probe(*PLAIN, _FROM_A_CORNER).is_whole:
        return None
    for case in failed.input.cases[-1:] if failed else _TRAPPED:
        if jumps_of(case) < 0 and _runs_away(runner, case):
            # Squares of side 1 have no inside, and may upset a program in other ways.
            if case.side == 1 and not any(_runs_away(runner, c) for c in _TRAPPED[1:]):
                continue
            landing: Workaround[Case] = keeping(lambda c: jumps_of(c) >= 0)
            detail = tr("This flea never lands in a white square.")
            return Proof(Input((case,)), landing, detail, lambda trial: trial.outcome.stopped)
    return None


def _reach(case: Case, answer: object) -> int:
    """Return the largest number that the input, the right answer or this answer calls for."""
    jumps = max(jumps_of(case), answer.jumps if isinstance(answer, Landing) else 0)
    return max(*case, sum(case.after(jumps)[1:]))


def _is_right(runner: ProgramRunner[Case], cases: list[Case]) -> bool:
    """No workaround may keep these cases from the program."""
    return runner.run(Input(tuple(cases)), runner.timeout(len(cases))).is_right


def _moved(distance: int) -> list[Case]:
    return [case._replace(x=case.x + distance, y=case.y + distance) for case in PLAIN]


def int_overflow(runner: ProgramRunner[Case], failed: Trial[Case] | None) -> Proof[Case] | None:
    if failed is None or len(failed.input.cases) != 1:
        return None
    case, answer = failed.input.cases[0], next(iter(failed.answers), None)
    if _reach(case, answer) < INT_LIMIT:
        return None
    is_wrapped = False
    if isinstance(answer, Landing):
        errors = [got - true for got, true in zip(answer, case.after(answer.jumps), strict=True)]
        is_wrapped = any(errors) and not any(error % 2**32 for error in errors)
    if not is_wrapped and not (
        _is_right(runner, [_without_zeros(reduced(*case))]) and not _is_right(runner, _moved(2**32))
    ):
        return None
    if not _is_right(runner, _moved(10**9)):  # Numbers that only just fit must work.
        return None
    near: Workaround[Case] = keeping(lambda c: jumps_of(c) >= 0 and _reach(c, None) < INT_LIMIT)
    # Another mistake can carry the flea that far, even where the right answer is near.
    workaround = replace(near, tolerates=lambda c, got: _reach(c, got) >= INT_LIMIT)
    return Proof(failed.input, workaround, tr("On the way, a number passes 2,147,483,647."))
