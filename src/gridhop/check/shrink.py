"""Cut a failing input to the fewest cases, then to the simplest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Generic

from gridhop.check.lab import Lab
from gridhop.check.suite import Input
from gridhop.check.trial import Trial
from gridhop.reading.format import Case

BUDGET_SECONDS = 1.5  # And time for some runs, for a program that starts slowly.
BUDGET_RUNS = 30
_FEW_CASES = 8  # More than these are not worth simplifying one by one.


def shrunk(lab: Lab[Case], trial: Trial[Case], fails: Callable[[Trial[Case]], bool]) -> Trial[Case]:
    """`fails` says whether a trial fails in the way that is being shrunk."""
    deadline = lab.clock + BUDGET_SECONDS + BUDGET_RUNS * lab.start_up
    # A failure that takes time to show must be given that time.
    patience = 0 if trial.fault == "TLE" else 2 * trial.outcome.seconds
    shrinker = _Shrinker(lab, fails, {"likely", lab.suite.tier(trial.input)}, patience, deadline)
    before = None
    while trial is not before:
        before = trial
        for step in (shrinker.fewer, shrinker.simpler):
            while better := step(trial):
                trial = better
    return trial


@dataclass(frozen=True)
class _Shrinker(Generic[Case]):
    lab: Lab[Case]
    fails: Callable[[Trial[Case]], bool]
    tiers: set[str | None]
    patience: float
    deadline: float

    def may_try(self, input: Input[Case]) -> bool:
        return self.lab.suite.tier(input) in self.tiers and self.lab.dodged(input) == input

    def _run(self, input: Input[Case]) -> Trial[Case]:
        return self.lab.run(input, max(self.patience, self.lab.patience(len(input.cases))))

    def _first_failing(self, inputs: Iterator[Input[Case]]) -> Trial[Case] | None:
        in_time = takewhile(lambda _: self.lab.clock < self.deadline, inputs)
        return next(filter(self.fails, map(self._run, filter(self.may_try, in_time))), None)

    def fewer(self, trial: Trial[Case]) -> Trial[Case] | None:
        cases = trial.input.cases
        suspect = len(cases) - 1 if trial.fault == "TLE" else trial.right
        parts = (part for part in _parts(cases, suspect) if 0 < len(part) < len(cases))
        return self._first_failing(map(trial.input.of, parts))

    def simpler(self, trial: Trial[Case]) -> Trial[Case] | None:
        input, smaller = trial.input, self.lab.suite.simpler
        if len(input.cases) > _FEW_CASES:
            return None
        if len(input.cases) == 1:
            cases = [case for case in smaller(input.cases[0]) if self.may_try(input.of([case]))]
            return self._sift(input.of(cases[:1])) or self._sift(input.of(cases[1:]))
        return self._first_failing(
            input.of([*input.cases[:at], simpler, *input.cases[at + 1 :]])
            for at, case in reversed(list(enumerate(input.cases)))
            for simpler in smaller(case)
        )

    def _sift(self, input: Input[Case]) -> Trial[Case] | None:
        """The first case that fails alone. One run clears many, which suits a slow starter."""
        cases = input.cases
        if len(cases) < 2 or self.lab.is_one_by_one or self.lab.clock > self.deadline:
            return self._first_failing(input.of([case]) for case in cases)
        trial = self._run(input)
        if not (trial.fault or self.fails(trial)):
            return None
        start, middle = 0, len(cases) // 2
        if trial.fault in ("wrong", "missing") and not trial.layout:
            start, middle = trial.right, trial.right + 1
        return self._sift(input.of(cases[start:middle])) or self._sift(input.of(cases[middle:]))


def _parts(cases: Sequence[Case], suspect: int) -> Iterator[Sequence[Case]]:
    """The case with the first bad answer, alone and with those before; then less and less cut."""
    yield cases[suspect : suspect + 1]
    yield cases[max(suspect - 1, 0) : suspect + 1]
    yield cases[: suspect + 1]
    size = len(cases)
    while size := size // 2:
        for start in reversed(range(0, len(cases), size)):
            yield [*cases[:start], *cases[start + size :]]
