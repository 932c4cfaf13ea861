"""Run a program on group after group, within a budget of time."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Generic

from gridhop.classics.check import budgets
from gridhop.classics.check.classic import Input
from gridhop.classics.check.diagnoser import Diagnoser, Next
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.slowness import first_hang, in_pieces, too_slow
from gridhop.classics.check.suite import Mistake
from gridhop.classics.check.trial import Trial
from gridhop.classics.solving.solver import Case
from gridhop.i18n import tr


class Search(Generic[Case]):
    def __init__(self, runner: ProgramRunner[Case], mistakes: Sequence[Mistake[Case]]) -> None:
        self.diagnoser = Diagnoser(runner, mistakes)
        self.cases = 0
        self.cut_short: list[str] = []
        self.activity = ""
        self.on_failure: Callable[[], None] = lambda: None
        self._runner, self._is_slow = runner, False
        runner.probe(runner.problem.plain[0])  # This shows how long the program takes to start.

    def try_group(self, group: str, inputs: Iterable[Input[Case]], seconds: float = inf) -> None:
        """Try the inputs, but start none after the runs that passed have taken `seconds`."""
        runner, diagnoser, spent = self._runner, self.diagnoser, 0.0
        waiting, is_in_pieces = deque(inputs), False
        while waiting and not diagnoser.is_finished:
            if runner.clock > diagnoser.failed_at + runner.seconds_for(budgets.AFTER_FAILURE):
                return
            is_sparing = self._is_slow or runner.is_one_by_one
            if spent > (seconds * budgets.SLOW_SHARE if is_sparing else seconds):
                self.cut_short.append(group)
                return
            if is_sparing and not is_in_pieces and len(waiting[0].cases) > budgets.COSTLY_PIECE:
                waiting, is_in_pieces = deque(in_pieces(runner, waiting)), True
            whole = waiting.popleft()
            input = runner.filtered(whole)
            # An empty file tells nothing new of a program that is given one case a run.
            if not input.cases and (whole.cases or runner.is_one_by_one):
                continue
            self.activity = tr("trying {group}", group=group)
            trial = self._timed(group, input)
            if trial is None:
                spent += runner.timeout() if is_in_pieces else 0
                waiting.extendleft(reversed(input.split(len(input.cases) // 2)))
                continue
            if trial.fault or trial.layout:
                self.activity = tr("shrinking a failure in {group}", group=group)
                self.on_failure()
                diagnoser.diagnose_layout(group, trial)
            after = diagnoser.diagnose_fault(group, trial) if trial.fault else None
            if after is Next.SAME_INPUT and not diagnoser.is_finished:
                waiting.appendleft(input)
                continue
            self.cases += len(trial.input.cases)
            if trial.fault:
                return
            longest = budgets.CHATTY_RATIO * len(trial.expected) + budgets.CHATTY_BYTES
            self._is_slow |= len(trial.actual) > longest
            spent += trial.outcome.seconds - (runner.start_up if is_sparing else 0)

    def _timed(self, group: str, input: Input[Case]) -> Trial[Case] | None:
        """Return a trial of the input, or of its start if that fails, or None if it is too slow."""
        runner = self._runner
        trial = runner.run(input, runner.timeout(len(input.cases)))
        if trial.fault != "TLE":
            return trial
        if (hang := first_hang(runner, trial)) or self._is_slow:
            return hang
        trial = runner.run(input)
        if trial.fault == "TLE":
            self._is_slow = True
            self.diagnoser.add(too_slow(runner, group, trial))
            return None
        self._is_slow = trial.outcome.seconds > budgets.SLOW_SECONDS + runner.start_up
        if not self._is_slow:
            runner.raise_timeout(budgets.HEADROOM * trial.outcome.seconds)
        return trial
