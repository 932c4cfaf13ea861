"""One whole stress test: the user's inputs, the hunt, shrinking, and a second run to confirm."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

from gridhop.i18n import N_, tr, tr_n
from gridhop.programs.source import Build
from gridhop.programs.verdicts import how_it_ended
from gridhop.stress.generator import (
    GeneratorFailed,
    Seeded,
    Steerable,
    generator_of,
)
from gridhop.stress.hunt import Hunt, Pools, Tally, digest_of
from gridhop.stress.plan import attempts
from gridhop.stress.reduce import TRACEABLE_BYTES, Reducer
from gridhop.stress.referee import Bout, Referee

_RERUNS = 4  # For a failure that depends on what happens to be in memory.


class Example(NamedTuple):
    """An input of the user's own."""

    name: str
    input: str
    answer: str | None


@dataclass(frozen=True)
class Result:
    failure: Bout | None  # Confirmed. Its culprit may be any of the programs.
    tally: Tally
    warnings: Sequence[str]


class Stress:
    def __init__(
        self, referee: Referee, seed: int, seconds: float, on_failure: Callable[[], None]
    ) -> None:
        self._on_failure = on_failure  # Called before shrinking, to start other work beside it.
        self._referee, self._seconds = referee, seconds
        self._seed = seed
        self._tally = Tally()
        self._warnings: list[str] = []
        self._start = time.monotonic()
        self._reducer: Reducer | None = None

    def status(self) -> tuple[str, float | None]:
        if self._reducer:
            return tr("shrinking a failure: {size:,} bytes", size=self._reducer.smallest), None
        label = tr_n("{count:,} input", "{count:,} inputs", self._tally.compared)
        return label, min((time.monotonic() - self._start) / self._seconds, 1)

    def run(self, examples: Sequence[Example], generator: Build | None) -> Result:
        failure = next(filter(None, map(self._try_example, examples)), None)
        if generator and (
            failure is None
            or (failure.culprit == "source" and len(failure.input) > TRACEABLE_BYTES)
        ):
            found = self._with_generator(generator)
            if found and (
                failure is None
                or (found.culprit == "source" and len(found.input) < len(failure.input))
            ):
                failure = found
        if not (failure or self._tally.compared):
            failure = self._nothing_compared()
        return Result(failure, self._tally, [*dict.fromkeys(self._warnings), *self._remarks()])

    def _try_example(self, example: Example) -> Bout | None:
        bout = self._referee.bout(example.input)
        self._tally.add(digest_of(example.input), bout)
        origin = tr("This input is {file}, as it was given.", file=example.name)
        if example.answer is not None and bout.culprit != "reference":
            check = self._referee.judged(
                Bout(example.input, expected=example.answer, actual=bout.expected)
            )
            if check.culprit == "source":
                wrong = tr(
                    "Its output is not the answer that lies beside {file}.", file=example.name
                )
                return replace(check, culprit="reference", notes=[wrong, *check.notes])
        confirmed = self._confirmed([bout]) if bout.failed else None
        return confirmed and replace(confirmed, notes=[*confirmed.notes, origin])

    def _with_generator(self, build: Build) -> Bout | None:
        generator, pools = None, Pools()
        try:
            generator = generator_of(build, self._referee.limits, self._referee.closing)
            return self._search(generator, Hunt(self._referee, generator, pools, self._tally))
        except GeneratorFailed as error:
            notes = how_it_ended(error.outcome, error.limits)
            return Bout(
                error.outcome.stdout[: 1 << 16],
                "generator",
                error.outcome.stopped or "RE",
                notes=notes,
            )
        finally:
            self._referee.closing.set()
            pools.close()
            if generator:
                generator.close()

    def _search(self, generator: Seeded | Steerable, hunt: Hunt) -> Bout | None:
        self._start = time.monotonic()
        deadline, plan = self._start + self._seconds, attempts(self._seed)
        while True:
            with closing(hunt.failures(plan, deadline)) as failures:
                first = next(failures, None)
            if first is None:
                self._remark_on_repeats(generator)
                return None
            attempt, bout = first
            self._on_failure()
            plan = attempts(self._seed, attempt.number + 1)
            reducer = self._reducer = Reducer(self._referee, generator, hunt, bout)
            if confirmed := self._confirmed(reducer.reduce(attempt, plan, deadline)):
                self._remark_on_repeats(generator)
                return replace(confirmed, notes=[*confirmed.notes, *reducer.notes])
            self._reducer = None

    def _confirmed(self, bouts: Sequence[Bout]) -> Bout | None:
        """The first of these failures that happens again, under the full limits."""
        for bout in bouts:
            for _ in range(1 if bout.verdict == "TLE" else _RERUNS):
                if (
                    again := self._referee.bout(bout.input)
                ).failed and again.culprit == bout.culprit:
                    return self._cleared_of_doubt(bout, again)
        message = N_(
            "an input of {size:,} bytes failed once but not again, so it is not reported; "
            "look for a variable that is used before it is set, or a run near the time limit"
        )
        self._warnings.append(tr(message, size=len(bouts[-1].input)))
        return None

    def _cleared_of_doubt(self, first: Bout, again: Bout) -> Bout:
        """Blame the source only if the reference agrees with itself, and the checker accepts it."""
        if again.culprit != "source" or again.verdict not in ("WA", "PE"):
            return again
        own = self._referee.judged(
            Bout(again.input, expected=first.expected, actual=again.expected)
        )
        if not own.culprit:
            return again
        if self._referee.checker:
            note = tr("It does not accept the reference's own output.")
            return replace(own, culprit="checker", notes=[note, *own.notes])
        return replace(
            own, culprit="reference", notes=[tr("Two runs of it gave different answers.")]
        )

    def _nothing_compared(self) -> Bout:
        if slow := self._tally.slow_example:
            note = tr("It was too slow on every input, so nothing was compared.")
            return replace(slow, notes=[note])
        if self._tally.generated:
            note = tr("It printed nothing. A generator prints one input to standard output.")
            return Bout("", "generator", "WA", notes=[note])
        note = tr("It never finished an input in the time allowed, so nothing was compared.")
        return Bout("", "generator", "TLE", notes=[note])

    def _remark_on_repeats(self, generator: Seeded | Steerable) -> None:
        runs, different = self._tally.generated, len(self._tally.printed)
        if isinstance(generator, Seeded) and runs >= 10 * different > 0:
            self._warnings.append(
                tr_n(
                    "the generator keeps printing the same input: {count:,} in {runs:,} runs; "
                    "seed it from its argument, as in srand(atoi(argv[1]))",
                    "the generator keeps printing the same inputs: {count:,} in {runs:,} runs; "
                    "seed it from its argument, as in srand(atoi(argv[1]))",
                    different,
                    runs=runs,
                )
            )

    def _remarks(self) -> Iterator[str]:
        if self._tally.ruled_out and self._tally.compared:
            yield tr_n(
                "the reference was too slow on {count:,} input, "
                "so the search favoured smaller ones",
                "the reference was too slow on {count:,} inputs, "
                "so the search favoured smaller ones",
                self._tally.ruled_out,
            )
        if self._tally.blanks_differ:
            yield tr(
                "the outputs differ in blanks at line ends or empty lines at the end; most judges "
                "ignore that, but UVa would not; see it with --compare exact"
            )
