"""Trials of one program on one problem."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from typing import Generic

from gridhop.judge.run import Limits, Program, run
from gridhop.problem import Case
from gridhop.suite import Input, Suite, Trial


class OutOfTime(Exception):
    """The budget for this piece of work is spent."""


class Lab(Generic[Case]):
    def __init__(self, suite: Suite[Case], program: Program, limits: Limits) -> None:
        self.suite = suite
        self.program = program
        self.limits = limits
        self.seconds_a_case = 0.0  # The most that has been seen, on a file of many.
        self._fastest = inf
        self._deadline = inf
        self._known: dict[Input[Case], Trial[Case]] = {}

    def run(self, input: Input[Case], seconds: float = inf) -> Trial[Case]:
        """A new run, with the full time limit unless `seconds` is less."""
        if time.monotonic() > self._deadline:
            raise OutOfTime
        expected = self.suite.expected(input)
        limits = replace(
            self.limits,
            seconds=min(seconds, self.limits.seconds),
            output_bytes=self.limits.output_bytes + len(expected),
        )
        outcome = run(self.program, self.suite.write(input), limits, keep=len(expected))
        if not outcome.stopped:
            self._fastest = min(self._fastest, outcome.seconds)
            pace = (outcome.seconds - self._fastest) / max(len(input.cases), 100)
            self.seconds_a_case = max(self.seconds_a_case, pace)
        return Trial(self.suite, input, expected, outcome)

    def glance(self, input: Input[Case], at_least: float = 0) -> Trial[Case]:
        """A run that takes a few times the program's start-up for a hang. It is remembered."""
        if input not in self._known:
            patience = 0.3 + 4 * self._fastest if self._fastest < inf else self.limits.seconds / 5
            self._known[input] = self.run(input, max(patience, at_least))
        return self._known[input]

    @contextmanager
    def budget(self, seconds: float) -> Iterator[None]:
        """Leave the block at the first run that would start after so long."""
        self._deadline = time.monotonic() + seconds
        try:
            yield
        except OutOfTime:
            pass
        finally:
            self._deadline = inf
