"""Tell a hang from slowness, by how the time grows with the number of cases."""

from collections.abc import Iterator, Sequence
from itertools import compress

from gridhop.check.lab import Lab
from gridhop.check.suite import Input
from gridhop.check.trial import Trial
from gridhop.i18n import tr
from gridhop.reading.format import Case


def first_stall(lab: Lab[Case], stalled: Trial[Case]) -> Trial[Case] | None:
    """The shortest start of an input that fails, or None if the time only adds up case by case.

    A hang comes from nowhere: the cases before it take next to no time.
    """
    input, patience = stalled.input, lab.patience(len(stalled.input.cases))
    good, bad = 0, len(input.cases)
    while bad - good > 1:
        size = min(max(2 * good, 1), (good + bad) // 2)  # Double, and then halve the gap.
        trial = lab.run(input.of(input.cases[:size]), patience)
        if trial.fault == "TLE":
            bad, stalled = size, trial
        elif trial.fault:
            return trial
        elif trial.outcome.seconds - lab.start_up > patience / 4:
            return None
        else:
            good = size
    return stalled


def in_pieces(lab: Lab[Case], inputs: Sequence[Input[Case]]) -> Iterator[Input[Case]]:
    """For a slow program: ever larger files of the cheap cases, and then the costly, a few each."""
    cases = [case for input in inputs for case in input.cases]
    costly = list(map(lab.suite.is_costly, cases))
    cheap = [case for case, is_costly in zip(cases, costly, strict=True) if not is_costly]
    size = 8
    while cheap:
        yield inputs[0].of(cheap[:size])
        cheap = cheap[size:]
        size = min(2 * size, 32 if lab.is_one_by_one else lab.suite.limits["max_cases"])
    if any(costly):
        yield from inputs[0].of(compress(cases, costly)).split(3)


def why_slow(lab: Lab[Case], input: Input[Case]) -> str:
    cheap = [case for case in input.cases if not lab.suite.is_costly(case)][:200]
    if len(cheap) < len(input.cases) and lab.probe(*cheap).outcome.seconds < lab.patience() / 2:
        return tr(lab.suite.why_costly)
    return tr("Even easy cases are slow. Look for a large array that is cleared for every case.")
