"""Tell a hang from slowness, by how the time grows with the number of cases."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress, cycle, filterfalse, islice

from gridhop.classics.check import budgets
from gridhop.classics.check.classic import MAX_CASES, Input
from gridhop.classics.check.finding import Finding
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.trial import Trial
from gridhop.classics.solving.solver import Case
from gridhop.i18n import N_, tr


def first_hang(runner: ProgramRunner[Case], timed_out: Trial[Case]) -> Trial[Case] | None:
    """Return the shortest start of the input that fails, or None if the time only adds up.

    A hang comes from nowhere: the cases before it take next to no time.
    """
    input, timeout = timed_out.input, runner.timeout(len(timed_out.input.cases))
    good, bad = 0, len(input.cases)
    while bad - good > 1:
        size = min(max(2 * good, 1), (good + bad) // 2)  # Double, and then halve the gap.
        trial = runner.run(input.of(input.cases[:size]), timeout)
        if trial.fault == "TLE":
            bad, timed_out = size, trial
        elif trial.fault:
            return trial
        elif trial.outcome.seconds - runner.start_up > budgets.ADDS_UP_SHARE * timeout:
            return None
        else:
            good = size
    return timed_out


def in_pieces(runner: ProgramRunner[Case], inputs: Sequence[Input[Case]]) -> Iterator[Input[Case]]:
    """A slow program gets ever larger files of the cheap cases, and then small costly ones."""
    cases = [case for input in inputs for case in input.cases]
    costly = list(map(runner.problem.is_costly, cases))
    cheap = [case for case, is_costly in zip(cases, costly, strict=True) if not is_costly]
    size = budgets.FIRST_PIECE
    while cheap:
        yield inputs[0].of(cheap[:size])
        cheap = cheap[size:]
        size = min(2 * size, budgets.ONE_BY_ONE_PIECE if runner.is_one_by_one else MAX_CASES)
    if any(costly):
        yield from inputs[0].of(compress(cases, costly)).split(budgets.COSTLY_PIECE)


def too_slow(runner: ProgramRunner[Case], group: str, trial: Trial[Case]) -> Finding[Case]:
    cases = trial.input.cases
    message = N_(
        "It needs more than {seconds:g} s for a file of {cases:,} cases. "
        "The time adds up from case to case."
    )
    notes = [tr(message, seconds=runner.limits.seconds, cases=len(cases))]
    cheap = chain(filterfalse(runner.problem.is_costly, cases), cycle(runner.problem.plain))
    seconds = runner.probe(*islice(cheap, budgets.CHEAP_CASES)).outcome.seconds
    if seconds >= budgets.QUICK_SHARE * runner.timeout():
        notes.append(tr("Even easy cases are slow."))
    elif any(map(runner.problem.is_costly, cases)):
        notes.append(tr(runner.problem.why_costly))
    return Finding("slowness", "allowed", group, trial, tuple(notes))
