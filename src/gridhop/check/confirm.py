"""Run a failure again, with the full limits, before anyone is told of it."""

from collections.abc import Callable
from dataclasses import replace

from gridhop.check.lab import Lab
from gridhop.check.suite import Input
from gridhop.check.trial import Trial
from gridhop.reading.format import Case

_RERUNS = 3  # For a failure that depends on what happens to be in memory.


def confirmed(
    lab: Lab[Case],
    input: Input[Case],
    shows: Callable[[Trial[Case]], object],
    *,
    excusing: bool = True,
) -> Trial[Case] | None:
    """A new run that shows the failure. If it was only slow, the lab learns to wait longer."""
    for _ in range(_RERUNS):
        trial = lab.run(input, afresh=True)
        seconds = trial.outcome.seconds
        is_slow = seconds > 0.8 * lab.patience(len(input.cases))
        if is_slow and not trial.outcome.stopped:
            lab.least_patience = max(lab.least_patience, 2 * seconds)
        trial = trial if excusing else replace(trial, excuses=())
        if shows(trial):
            return trial
        if is_slow:
            break
    return None
