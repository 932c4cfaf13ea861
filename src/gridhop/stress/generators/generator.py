"""The two ways to get an input: from a seed alone, or from draws that gridhop chooses."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from gridhop.judging.failure import Failure
from gridhop.judging.verdicts import how_it_ended, minding_threads
from gridhop.programs.running.run import Limits, Outcome
from gridhop.programs.running.runner import HelperRunner
from gridhop.stress import budgets
from gridhop.stress.budgets import DRAWING_SECONDS, MEDIUM
from gridhop.stress.draws.record import Draw, Sample
from gridhop.stress.draws.requests import Reply, Request
from gridhop.stress.generators.constants import Constant
from gridhop.stress.generators.written import inputs_in
from gridhop.stress.schedule import Attempt

SEED = "{seed}"  # Stands for the seed in a generator's arguments.
_LINES_OF_STDIN = 10
_SEED_SITE = -1  # A steered generator's seed is shrunk as if it were a draw from this site.


class GeneratorFailed(Exception):
    def __init__(self, outcome: Outcome, limits: Limits) -> None:
        verdict, notes = outcome.stopped or "RE", how_it_ended(outcome, limits)
        self.failure = Failure(verdict, outcome.stdout[: 1 << 16], notes=notes, culprit="generator")


def stdin_with(seed: int) -> bytes:
    """Many loops run `echo $i | ./gen`, and a generator may read several numbers."""
    return b"%d\n" % seed * _LINES_OF_STDIN


def with_seed(arguments: Sequence[str], seed: int) -> tuple[str, ...]:
    return tuple(argument.replace(SEED, str(seed)) for argument in arguments)


@dataclass(frozen=True)
class SeededGenerator:
    """Runs a program with a seed among its arguments, as testlib's generators expect."""

    runner: HelperRunner
    limits: Limits
    arguments: Sequence[str]
    why_not_shrunk: str
    is_valid: Callable[[bytes], bool] = lambda _: True

    def generate(self, attempt: Attempt, _seconds: float) -> list[Sample]:
        outcome = minding_threads(
            self.runner(
                stdin_with(attempt.seed), self.limits, with_seed(self.arguments, attempt.seed)
            )
        )
        if outcome.stopped:
            raise GeneratorFailed(outcome, self.limits)
        return list(map(Sample, filter(self.is_valid, inputs_in(outcome.stdout, outcome.files))))


@dataclass(frozen=True)
class SteeredGenerator:
    """Any kind of generator that can handle a request is searched and shrunk through this."""

    handle: Callable[[Request], Reply]  # It raises GeneratorFailed in place of an error reply.
    arguments: Sequence[str] = ()
    file: str = ""  # A format has none.
    reads_stdin: bool = False
    constants: Sequence[Constant] = ()
    lowered: tuple[int, ...] = ()  # If there are any, these are the values of the constants.
    fixed_draws: int = 0
    simplest_bytes: int = 0
    is_small: bool = False  # Its ordinary inputs are small enough to try often.
    # This finds the values that give an input, for each site. Only a format can do that.
    read: Callable[[bytes], dict[int, list[int]] | None] = lambda _: None
    is_valid: Callable[[bytes], bool] = lambda _: True

    def generate(self, attempt: Attempt, seconds: float, *, recorded: bool = False) -> list[Sample]:
        """The seed in its arguments counts the attempts, since it may be used as a size."""
        number, seed, budget, is_narrow = attempt
        large_runs = (number - 1) // budgets.HUGE_EVERY
        request = Request(seed, budget, min(seconds, DRAWING_SECONDS), recorded, large_runs)
        request = request._replace(fixed_draws=self.fixed_draws, is_narrow=is_narrow)
        if self.is_small and budget < MEDIUM and number % budgets.ORDINARY_EVERY == 0:
            request = request._replace(budget=2 * MEDIUM, is_ordinary=True)
        return self._samples(request, number)

    def replay(self, draws: Sequence[Draw], part: int = 0) -> Sample | None:
        values = defaultdict(list)
        for draw in draws:
            values[draw.site].append(draw.value)
        seed = max(values.pop(_SEED_SITE, [1]))
        request = Request(dict(values), 2 * len(draws) + 200, DRAWING_SECONDS)
        samples = self._samples(request, max(seed, 1))
        return samples[min(part, len(samples) - 1)] if samples else None

    def sample_of(self, text: bytes) -> Sample | None:
        if (values := self.read(text)) is None:
            return None
        samples = self._samples(Request(values, budgets.VAST, 10 * DRAWING_SECONDS), 1)
        return samples[0] if samples else None

    def ordinary_size(self, constants: tuple[int, ...]) -> int | None:
        """Return the length of a few ordinary inputs, if it prints any with these constants."""
        requests = (
            Request(n, budgets.BIG, budgets.PROBE_SECONDS, is_ordinary=True) for n in range(3)
        )
        with suppress(GeneratorFailed):
            replies = [replace(self, lowered=constants).reply_to(one, 10) for one in requests]
            if all(reply.inputs for reply in replies):
                return sum(len(text) for reply in replies for text in reply.inputs or ())
        return None

    def reply_to(self, request: Request, seed: int) -> Reply:
        stdin = stdin_with(seed) if self.reads_stdin else b""
        arguments = with_seed(self.arguments, seed)
        return self.handle(
            request._replace(arguments=arguments, stdin=stdin, constants=self.lowered)
        )

    def _samples(self, request: Request, seed: int) -> list[Sample]:
        reply = self.reply_to(request, seed)
        draws = list(map(Draw._make, reply.record or ()))
        if self.reads_stdin or any(SEED in argument for argument in self.arguments):
            draws.insert(0, Draw(_SEED_SITE, seed, 1, 2**31))
        return [
            Sample(text, draws, part, reply.structure)
            for part, text in enumerate(reply.inputs or ())
            if self.is_valid(text)
        ]


Generator = SeededGenerator | SteeredGenerator


def calibrated(generator: SteeredGenerator) -> SteeredGenerator:
    """Learn how large its simplest input is, and whether its ordinary inputs are small."""
    simplest = Request({}, budgets.HUGE, budgets.PROBE_SECONDS)
    with suppress(GeneratorFailed):  # The search will meet that too, and report it.
        reply = generator.reply_to(simplest, 1)
        generator = replace(generator, simplest_bytes=min(map(len, reply.inputs or ()), default=0))
        draws = max(reply.draws, sum(map(len, reply.inputs or ())) // budgets.BYTES_A_DRAW)
        if reply.inputs and 2 * draws > budgets.TINY:
            generator = replace(generator, fixed_draws=2 * draws)
    with suppress(GeneratorFailed):
        ordinary = (simplest._replace(seed=n, budget=MEDIUM, is_ordinary=True) for n in range(3))
        is_small = all(generator.reply_to(request, 1).inputs for request in ordinary)
        generator = replace(generator, is_small=is_small)
    return generator
