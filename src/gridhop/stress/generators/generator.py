"""The two ways to get an input: from a seed alone, or from draws that gridhop chooses."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gridhop.programs.failure import Failure
from gridhop.programs.run import Limits, Outcome
from gridhop.programs.runner import Runner
from gridhop.programs.verdicts import how_it_ended
from gridhop.stress.budgets import DRAWING_SECONDS, HUGE_EVERY
from gridhop.stress.draws.record import Draw, Sample
from gridhop.stress.draws.requests import Reply, Request
from gridhop.stress.schedule import Attempt


class GeneratorFailed(Exception):
    def __init__(self, outcome: Outcome, limits: Limits) -> None:
        verdict, notes = outcome.stopped or "RE", how_it_ended(outcome, limits)
        self.failure = Failure(verdict, outcome.stdout[: 1 << 16], notes=notes, culprit="generator")


@dataclass(frozen=True)
class SeededGenerator:
    """Runs a program with a seed as its argument, as testlib's generators expect."""

    runner: Runner
    limits: Limits

    def generate(self, attempt: Attempt, _seconds: float) -> Sample | None:
        outcome = self.runner("", self.limits, [str(attempt.seed)])
        if outcome.stopped:
            raise GeneratorFailed(outcome, self.limits)
        return Sample(outcome.stdout)


@dataclass(frozen=True)
class SteeredGenerator:
    """Any kind of generator that can handle a request is searched and shrunk through this."""

    handle: Callable[[Request], Reply]  # It raises GeneratorFailed in place of an error reply.

    def generate(
        self, attempt: Attempt, seconds: float, *, recorded: bool = False
    ) -> Sample | None:
        seconds, large_runs = min(seconds, DRAWING_SECONDS), (attempt.number - 1) // HUGE_EVERY
        return self._sample(Request(attempt.seed, attempt.budget, seconds, recorded, large_runs))

    def replay(self, draws: Sequence[Draw]) -> Sample | None:
        values = defaultdict(list)
        for draw in draws:
            values[draw.site].append(draw.value)
        return self._sample(Request(dict(values), 2 * len(draws) + 200, DRAWING_SECONDS))

    def _sample(self, request: Request) -> Sample | None:
        reply = self.handle(request)
        if reply.text is None:
            return None
        return Sample(reply.text, list(map(Draw._make, reply.record or ())))


Generator = SeededGenerator | SteeredGenerator
