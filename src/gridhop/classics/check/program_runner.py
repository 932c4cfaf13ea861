"""Run one program on one problem's inputs, with the workarounds that have been found so far.

The clock is the sum of the times that the runner reports, so a fake runner is a fake clock too,
and a busy machine does not use up a budget.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, Generic

from gridhop.classics.check import budgets
from gridhop.classics.check.classic import MAX_CASES, Classic, Input
from gridhop.classics.check.trial import Predicate, Trial
from gridhop.classics.check.workaround import RunOnce, Workaround
from gridhop.classics.solving.solver import Case
from gridhop.i18n import N_
from gridhop.judging.failure import confirm
from gridhop.judging.verdicts import has_run_to_its_end
from gridhop.programs.files.solution_runner import SolutionRunner
from gridhop.programs.running.run import Limits, Outcome
from gridhop.programs.running.timing import Stopwatch


@dataclass
class ProgramRunner(Generic[Case]):
    problem: Classic[Case]
    run_once: RunOnce
    limits: Limits
    start_up: float = budgets.NATIVE_START_UP  # This becomes the time of the fastest run.
    # This builds the program again, so that it gets its input in any file that it names.
    with_named_files: Callable[[], SolutionRunner | None] = lambda: None
    stopwatch: Stopwatch = field(default_factory=Stopwatch)

    def __post_init__(self) -> None:
        self.workarounds: list[Workaround[Case]] = []
        self.clock = 0.0
        self.least_timeout = 0.0  # This rises when what seemed a hang turns out to finish.
        self._fastest = inf
        self._outcomes: dict[tuple[RunOnce | None, str], Outcome] = {}
        self._answers: dict[object, dict[Case, Any]] = {}

    @property
    def is_one_by_one(self) -> bool:
        return any(workaround.one_by_one for workaround in self.workarounds)

    def seconds_for(self, budget: budgets.Budget) -> float:
        return budget.seconds + budget.runs * self.start_up

    def timeout(self, cases: int = 1) -> float:
        usual = self.seconds_for(budgets.TIMEOUT) + cases * budgets.TIMEOUT_PER_CASE
        return max(usual, self.least_timeout)

    def raise_timeout(self, seconds: float) -> None:
        self.least_timeout = max(self.least_timeout, seconds)

    def filtered(self, input: Input[Case], *also: Workaround[Case]) -> Input[Case]:
        for workaround in (*self.workarounds, *also):
            input = workaround.filter_cases(input) if workaround.filter_cases else input
        return input

    def text_of(self, input: Input[Case], *also: Workaround[Case]) -> str:
        """Return the text that the program is really given."""
        workarounds = *self.workarounds, *also
        for rewrite_case in filter(None, (w.rewrite_case for w in workarounds)):
            input = input.of(map(rewrite_case, input.cases))
        text = self.problem.write(input)
        for rewrite_text in filter(None, (w.rewrite_text for w in workarounds)):
            text = rewrite_text(input, text)
        return text

    def probe(
        self, *cases: Case, also: Workaround[Case] | None = None, final_newline: bool = True
    ) -> Trial[Case]:
        """Run briefly, with the workarounds for the known mistakes and `also` one more."""
        more = [also] if also else []
        input = self.filtered(Input(cases, final_newline), *more)
        return self.run(input, self.timeout(len(cases)), *more)

    def run(
        self, input: Input[Case], seconds: float = inf, *also: Workaround[Case], anew: bool = False
    ) -> Trial[Case]:
        """Run with the full time limit, unless `seconds` is less. Outcomes are remembered."""
        workarounds, parts = [*self.workarounds, *also], []
        if len(input.cases) > 1 and any(w.one_by_one for w in workarounds):
            for one in input.split(1):
                parts.append(last := self.run(one, seconds, *also, anew=anew))
                if last.outcome.stopped or len(last.got) != 1:
                    break
            total = sum(part.outcome.seconds for part in parts)
            printed = b"".join(part.outcome.stdout for part in parts)
            outcome = replace(last.outcome, stdout=printed, seconds=total)
        else:
            other = next((w.run for w in workarounds if w.run), None)
            text = self.text_of(input, *also)
            outcome = self._outcome(other, text, min(seconds, self.limits.seconds), anew)
            if any(w.ignores_exit_code for w in workarounds) and has_run_to_its_end(outcome):
                outcome = replace(outcome, stopped=None)
        tolerated = [w.tolerates for w in workarounds if w.tolerates]
        return Trial(self.problem, input, outcome, workarounds, tolerated, parts)

    def confirmed(
        self, input: Input[Case], shows: Predicate[Case], *, tolerant: bool = True
    ) -> Trial[Case] | None:
        """Return a new run with the full limits that shows the failure, if there is one."""
        is_slow = False

        def rerun() -> Trial[Case]:
            nonlocal is_slow
            trial = self.run(input, anew=True)
            is_slow = trial.outcome.seconds > budgets.NEAR_TIMEOUT * self.timeout(len(input.cases))
            if is_slow and not trial.outcome.stopped:
                self.raise_timeout(budgets.HEADROOM * trial.outcome.seconds)
            return trial if tolerant else replace(trial, tolerated=())

        return confirm(rerun, shows, lambda _: is_slow)

    def answers_to(self, cases: Sequence[Case]) -> dict[Case, Any]:
        """Return the program's answers to as many of these cases as it gives in a short time."""
        input = self.filtered(Input(tuple(cases)))
        key = input, *(w for w in self.workarounds if w.rewrites or w.one_by_one)
        if key in self._answers:
            return self._answers[key]
        answers = self._answers[key] = {}
        size = budgets.FIRST_PIECE if self.is_one_by_one else MAX_CASES
        waiting, deadline, failures = input.cases, self.clock + self.seconds_for(budgets.MODEL), 0
        while waiting and self.clock < deadline and failures < budgets.MODEL_FAILURES:
            trial = self.probe(*waiting[:size])
            is_in_step = trial.ran_to_its_end and len(trial.answers) == len(trial.input.cases)
            if is_in_step or trial.outcome.stopped:
                got = trial.answers[:-1] if trial.outcome.stopped else trial.answers
                answers |= zip(trial.input.cases, got, strict=False)
            done = size if is_in_step else min(size, len(trial.got) + budgets.MODEL_SKIP)
            waiting = waiting[done:]
            failures += not is_in_step
        return answers

    def _outcome(self, other: RunOnce | None, text: str, seconds: float, anew: bool) -> Outcome:
        known = None if anew else self._outcomes.get((other, text))
        if known and (known.stopped != "TLE" or known.seconds >= budgets.SAME_TIMEOUT * seconds):
            return known
        longest = self.problem.output_per_byte * len(text)
        limits = Limits(seconds, self.limits.memory_mib, self.limits.output_bytes + longest)
        with self.stopwatch.timing(N_("your program")):
            outcome = (other or self.run_once)(text.encode(), limits)
        if outcome.stopped in ("OLE", "TLE"):
            outcome = replace(outcome, stdout=outcome.stdout[: longest + budgets.FLOOD_BYTES])
        self._outcomes[other, text] = outcome
        read_bytes = min(len(text), budgets.COUNTED_BYTES) + max(len(outcome.stdout) - longest, 0)
        self.clock += outcome.seconds + budgets.RUN_COST + budgets.BYTE_COST * read_bytes
        if has_run_to_its_end(outcome):
            self.start_up = self._fastest = min(self._fastest, outcome.seconds)
        return outcome
