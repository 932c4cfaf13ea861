"""Cut a failing input to the fewest cases, then to the simplest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from gridhop.judge.lab import Lab
from gridhop.problem import Case
from gridhop.suite import Input, Trial

BUDGET_SECONDS = 4


@dataclass(frozen=True)
class Shrinker(Generic[Case]):
    lab: Lab[Case]
    fails: Callable[[Trial[Case]], bool]  # In the way that is being shrunk.
    may_try: Callable[[Input[Case]], bool]
    patience: float = 0  # For a failure that takes time to show.

    def shrink(self, trial: Trial[Case]) -> Trial[Case]:
        with self.lab.budget(BUDGET_SECONDS):
            before = None
            while trial is not before:
                before = trial
                for step in (self._fewer, self._simpler):
                    while better := step(trial):
                        trial = better
        return trial

    def _first_failing(self, inputs: Iterator[Input[Case]]) -> Trial[Case] | None:
        trials = (self.lab.glance(input, self.patience) for input in filter(self.may_try, inputs))
        return next(filter(self.fails, trials), None)

    def _fewer(self, trial: Trial[Case]) -> Trial[Case] | None:
        cases = trial.input.cases
        parts = (part for part in _parts(cases, trial.right) if 0 < len(part) < len(cases))
        return self._first_failing(map(trial.input.of, parts))

    def _simpler(self, trial: Trial[Case]) -> Trial[Case] | None:
        input, smaller = trial.input, self.lab.suite.smaller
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
        if len(cases) < 2:
            return self._first_failing(iter([input] * len(cases)))
        trial = self.lab.glance(input, self.patience)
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
