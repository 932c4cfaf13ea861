"""Look for each known mistake in turn. None excludes another."""

from typing import Generic, NamedTuple

from gridhop.check.confirm import confirmed
from gridhop.check.lab import Lab
from gridhop.check.mistake import Mistake, Proof, Sign
from gridhop.check.trial import Trial
from gridhop.reading.format import Case

BUDGET_SECONDS = 4  # For looks that find nothing, and more for a program that starts slowly.
BUDGET_RUNS = 40


class Named(NamedTuple, Generic[Case]):
    mistake: Mistake[Case]
    proof: Proof[Case]
    trial: Trial[Case]  # Of the proof's witness, run again with the full limits.


class Namer(Generic[Case]):
    def __init__(self, lab: Lab[Case]) -> None:
        self._lab = lab
        self._used: list[Sign[Case]] = []
        self._wasted = 0.0

    def look(self, failure: Trial[Case] | None) -> Named[Case] | None:
        """The next mistake that can be proved, with the help of a shrunk failure or without."""
        lab = self._lab
        start = lab.clock
        deadline = start + BUDGET_SECONDS + BUDGET_RUNS * lab.start_up - self._wasted
        for mistake in lab.suite.mistakes:
            for sign in mistake.signs:
                if sign in self._used or lab.clock > deadline or not (proof := sign(lab, failure)):
                    continue
                if trial := confirmed(lab, lab.dodged(proof.witness), proof.shows, excusing=False):
                    self._used.append(sign)
                    return Named(mistake, proof, trial)
        self._wasted += lab.clock - start
        return None
