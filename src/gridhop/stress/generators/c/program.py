"""Run a steered C or C++ generator. Each run gets its whole plan at once, and draws by itself."""

import re
import time
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain

from gridhop.i18n import N_, tr
from gridhop.judging.verdicts import how_it_ended
from gridhop.programs.building.build import build_confined
from gridhop.programs.running.run import Outcome
from gridhop.programs.running.runner import ProcessRunner
from gridhop.programs.source.variant import PLAIN
from gridhop.stress import budgets
from gridhop.stress.draws.requests import Reply, Request, RunPlan, handle
from gridhop.stress.draws.strategies import Strategy
from gridhop.stress.generators.built import BuiltGenerator
from gridhop.stress.generators.c.building import (
    STEERED,
    WITH_CONSTANTS,
    portable,
    settable_constants,
    windows_hints,
)
from gridhop.stress.generators.generator import Generator, GeneratorFailed, stdin_with, with_seed
from gridhop.stress.generators.written import inputs_in

# The same names are in steer.c.
_PLAN, _RECORD = "gridhop-plan", "gridhop-draws"
_COUNTS = re.compile(r"<gridhop-counts (\d+) (\d+) (\d+) ([01]) ([01])>")
_NOT_BUILT = N_(
    "gridhop could not shrink it, because the generator does not compile with gridhop's "
    "stand-ins for rand and <random>."
)
_OWN_ARITHMETIC = N_(
    "gridhop could not shrink it, because the generator does not draw from rand, "
    "<random> or testlib."
)


@contextmanager
def open_c(built: BuiltGenerator) -> Iterator[Generator]:
    source = built.source
    if source.variant.name not in (STEERED, WITH_CONSTANTS):
        yield built.seeded(built.build, tr(_NOT_BUILT))
        return
    built.warnings += windows_hints(source)
    program = _Program(built)
    if any(map(program.draws_anything, budgets.PROBE_SEEDS)):
        program.is_probing = False
        yield built.steered(program.handle, built.arguments_or_seed, settable_constants(source))
    else:
        unsteered = build_confined(replace(source, variant=PLAIN), portable(source))
        yield built.seeded(unsteered, tr(_OWN_ARITHMETIC))


class _Program:
    def __init__(self, built: BuiltGenerator) -> None:
        self._built = built
        self._runner = ProcessRunner(built.build.forked(), built.cancel, built.copies)
        self._sites = [1, 1]  # So many plans are sent for whole numbers, and for fractions.
        self.is_probing = True
        self._has_crashed = False

    def draws_anything(self, seed: int) -> bool:
        """Run it with the simplest values, and with ordinary ones. One of the two must work."""
        arguments = with_seed(self._built.arguments_or_seed, seed)
        simplest = Request({}, budgets.HUGE, budgets.PROBE_SECONDS, arguments=arguments)
        simplest = simplest._replace(stdin=stdin_with(seed))
        ordinary = simplest._replace(seed=0, is_ordinary=True)
        replies = []
        with suppress(GeneratorFailed):
            replies.append(self.handle(simplest))
        if not (replies and replies[0].inputs and replies[0].draws):
            replies.append(self.handle(ordinary))
        else:  # It may have sites that only larger inputs reach.
            with suppress(GeneratorFailed):
                self.handle(ordinary._replace(budget=budgets.MEDIUM))
        return any(reply.draws for reply in replies)

    def handle(self, request: Request) -> Reply:
        deadline = time.monotonic() + request.seconds
        return handle(request, partial(self._run, request), lambda: time.monotonic() > deadline)

    def _run(self, request: Request, plan: RunPlan) -> Reply:
        constants = len(request.constants), *request.constants
        words = chain(_limits(plan, request.seconds), constants, self._values(plan))
        stdin, given = " ".join(map(str, words)).encode(), {}
        if self._built.reads_stdin:  # A file is slower, so it is used only then.
            stdin, given = request.stdin, {_PLAN: stdin}
        outcome = self._runner(stdin, self._built.limits, request.arguments, given)
        files = dict(outcome.files)
        record = files.pop(_RECORD, b"")
        if outcome.stopped:
            return self._failed(replace(outcome, stderr=_COUNTS.sub("", outcome.stderr)))
        counts = _COUNTS.findall(outcome.stderr) or [(0, 0, 0, 0, 0)]
        draws, *sites, is_abandoned, has_overflowed = map(int, counts[-1])
        if self.is_probing:
            self._sites = [
                max(known, new and new + budgets.SPARE_SITES)
                for known, new in zip(self._sites, sites, strict=True)
            ]
        if is_abandoned:
            return Reply(None, draws)
        fields = [iter(array("q", record[: len(record) // 32 * 32]))] * 4
        inputs = inputs_in(outcome.stdout, files)
        self._note_overflow(inputs, bool(has_overflowed))
        return Reply(inputs, draws, list(zip(*fields, strict=True)))

    def _note_overflow(self, inputs: Sequence[bytes], has_overflowed: bool) -> None:
        known = self._built.overflowed
        if has_overflowed or known:  # Most generators never do, and then nothing is kept.
            for key in map(hash, inputs):
                known[key] = known.get(key, True) and has_overflowed

    def _failed(self, outcome: Outcome) -> Reply:
        """Steering meets what real runs hardly do, such as `rand() % (n - 1)` with n = 1."""
        if self.is_probing or outcome.stopped != "RE":
            raise GeneratorFailed(outcome, self._built.limits)
        if not self._has_crashed:
            self._has_crashed = True
            message = N_("the generator fails with some random values, which were skipped. {how}")
            self._built.warnings.append(
                tr(message, how=how_it_ended(outcome, self._built.limits)[0])
            )
        return Reply(None, budgets.SMALL)

    def _values(self, plan: RunPlan) -> Iterator[object]:
        """Yield the words that `start` in steer.c reads: a record, or a plan for each site."""
        if isinstance(plan.values, Mapping):
            yield from (1, len(plan.values))
            for name, values in plan.values.items():
                yield from (name, len(values), *values)
            return
        yield 0
        for is_fraction, count in enumerate(self._sites):
            yield count
            for _ in range(count):
                site = plan.values.next_site(bool(is_fraction))
                yield from (site.rng.getrandbits(32), site.ceiling or 0, int(site.is_echoed))
                yield from (_words(site.first or ("none",)), _words(site.usual))


def _limits(plan: RunPlan, seconds: float) -> list[int]:
    stuck_after = plan.budget * (budgets.STUCK_SHARE if plan.may_get_stuck else 1)
    return [plan.budget, int(stuck_after), int(plan.recorded), int(1000 * seconds)]


@lru_cache(4096)
def _words(strategy: Strategy) -> str:
    return " ".join(_words(part) if isinstance(part, tuple) else str(part) for part in strategy)
