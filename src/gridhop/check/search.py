"""Run a program on group after group, within a budget of time."""

from collections import deque
from collections.abc import Callable, Iterable
from math import inf
from typing import Generic

from gridhop.check.finding import Finding
from gridhop.check.inquiry import Inquiry
from gridhop.check.lab import Lab
from gridhop.check.pace import first_stall, in_pieces, why_slow
from gridhop.check.suite import Input
from gridhop.check.trial import Trial
from gridhop.i18n import N_, tr
from gridhop.reading.format import Case

SLOW_SECONDS = 0.5  # A program that takes longer on one file gets small files from then on,
SLOW_SHARE = 0.1  # and this share of the time for each group.
FAILED_SECONDS = 3  # Once a program has failed, the search for more mistakes lasts about so long,
FAILED_RUNS = 60  # and for some runs more, for a program that starts slowly.
_CHATTY = 4  # Times the right output. Reading so much debugging is as slow as a slow program.


class Search(Generic[Case]):
    def __init__(self, lab: Lab[Case], on_failure: Callable[[], None] = lambda: None) -> None:
        self.inquiry = Inquiry(lab)
        self.cases = 0
        self.cut_short: list[str] = []
        self.passed: str | None = None  # The text of an input that the program gets right.
        self.activity = ""
        self._lab, self._on_failure = lab, on_failure
        self._is_slow = False
        lab.probe(lab.suite.plain[0])  # To learn how long the program takes to start.

    def try_group(self, group: str, inputs: Iterable[Input[Case]], seconds: float = inf) -> None:
        """Try the inputs, but start none after the runs that passed have taken `seconds`."""
        lab, spent = self._lab, 0.0
        waiting, is_in_pieces = deque(inputs), False
        while waiting and not self._has_said_enough():
            is_sparing = self._is_slow or lab.is_one_by_one
            if spent > (seconds * SLOW_SHARE if is_sparing else seconds):
                self.cut_short.append(group)
                return
            if is_sparing and not is_in_pieces and len(waiting[0].cases) > 3:
                waiting, is_in_pieces = deque(in_pieces(lab, waiting)), True
            whole = waiting.popleft()
            input = lab.dodged(whole)
            # An empty file tells nothing new of a program that is given one case a run.
            if not input.cases and (whole.cases or lab.is_one_by_one):
                continue
            self.activity = tr("trying {group}", group=group)
            trial = self._timed(group, input)
            if trial is None:
                spent += lab.patience() if is_in_pieces else 0
                waiting.extendleft(reversed(input.split(len(input.cases) // 2)))
                continue
            if trial.fault or trial.layout:
                self.activity = tr("shrinking a failure in {group}", group=group)
                self._on_failure()
                self.inquiry.into_layout(group, trial)
            if trial.fault and self.inquiry.into_fault(group, trial):
                waiting.appendleft(input)
                continue
            self.cases += len(trial.input.cases)
            if trial.fault:
                return
            self._is_slow |= len(trial.actual) > _CHATTY * len(trial.expected) + 10_000
            self.passed = self.passed or lab.fed(input)
            spent += trial.outcome.seconds - (lab.start_up if is_sparing else 0)

    def _has_said_enough(self) -> bool:
        lab = self._lab
        deadline = self.inquiry.failed_at + FAILED_SECONDS + FAILED_RUNS * lab.start_up
        return self.inquiry.is_over or lab.clock > deadline

    def _timed(self, group: str, input: Input[Case]) -> Trial[Case] | None:
        """A trial of the input, or of its start if that fails. None if it is merely too slow."""
        lab = self._lab
        trial = lab.run(input, lab.patience(len(input.cases)))
        if trial.fault != "TLE":
            return trial
        if stall := first_stall(lab, trial):
            return stall
        if self._is_slow:
            return None
        trial = lab.run(input)
        self._is_slow = trial.fault == "TLE" or trial.outcome.seconds > SLOW_SECONDS + lab.start_up
        if trial.fault != "TLE":
            if not self._is_slow:
                lab.least_patience = max(lab.least_patience, 2 * trial.outcome.seconds)
            return trial
        message = N_(
            "It needs more than {seconds:g} s for a file of {cases:,} cases, "
            "though not for any one of them."
        )
        seen = tr(message, seconds=lab.limits.seconds, cases=len(input.cases))
        self.inquiry.add(
            Finding("slowness", "allowed", group, trial, notes=(seen, why_slow(lab, input)))
        )
        return None
