"""From a first failure to the smallest: shrink it, and look for others that shrink further."""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from math import inf

from gridhop.i18n import tr
from gridhop.stress.draws import Draw, Sample
from gridhop.stress.generator import GeneratorFailed, Seeded, Steerable
from gridhop.stress.hunt import Hunt
from gridhop.stress.plan import SMALL, Attempt
from gridhop.stress.referee import Bout, Referee
from gridhop.stress.shrink import OutOfTime, Shrinker

SHRINK_SECONDS = 10
TRACEABLE_BYTES = 80  # While the best input is longer, other failures are worth a look.

_LOOK_SECONDS = 5
_LOOK_ATTEMPTS = 5000
_LOOK_FAILURES = 12
_LUCKY_ATTEMPTS = 1500


def _patience(seconds: float) -> float:
    return 0.2 + 3 * seconds


def _is_costly(bout: Bout) -> bool:
    """To shrink: a large input is slow to replay, and a run that hits a limit is slow to end."""
    return len(bout.input) > (TRACEABLE_BYTES if bout.verdict in ("TLE", "MLE") else 10_000)


class Reducer:
    def __init__(
        self, referee: Referee, generator: Seeded | Steerable, hunt: Hunt, first: Bout
    ) -> None:
        self.smallest = len(first.input)
        self.notes: list[str] = []
        self._referee, self._generator, self._hunt, self._first = referee, generator, hunt, first
        self._found = [first]
        self._known: dict[str, Bout] = {}

    def reduce(self, attempt: Attempt, plan: Iterator[Attempt], deadline: float) -> list[Bout]:
        """Failures to confirm, the smallest first. Those out of time had only a short limit."""
        self._hunt.patience = self._source_patience(self._first)
        if isinstance(self._generator, Steerable):
            self._by_shrinking(self._generator, attempt, plan)
        else:
            self._by_luck(plan, deadline)
        self._hunt.patience = self._hunt.longest = inf
        smallest_first = sorted(self._found, key=lambda bout: len(bout.input))
        return list({bout.input: bout for bout in [*smallest_first[:2], self._first]}.values())

    def _source_patience(self, bout: Bout) -> float:
        return _patience(bout.reference_seconds if bout.verdict == "TLE" else bout.seconds)

    def _others(
        self, plan: Iterator[Attempt], deadline: float
    ) -> Generator[tuple[Attempt, Bout], None, None]:
        """Further failures of the same program. With one in hand, other trouble is passed over."""
        with suppress(GeneratorFailed), closing(self._hunt.failures(plan, deadline)) as failures:
            yield from (found for found in failures if found[1].culprit == self._first.culprit)

    def _keep(self, bout: Bout) -> None:
        self._found.append(bout)
        self.smallest = min(self.smallest, len(bout.input))

    def _by_luck(self, plan: Iterator[Attempt], deadline: float) -> None:
        self._hunt.longest = self.smallest
        for _, bout in self._others(islice(plan, _LUCKY_ATTEMPTS), deadline):
            self._keep(bout)
        self.notes.append(
            tr(
                "This is the smallest failure that was met. gridhop could not shrink it, "
                "because it steers only generators that draw from Python's random."
            )
        )

    def _by_shrinking(
        self, generator: Steerable, attempt: Attempt, plan: Iterator[Attempt]
    ) -> None:
        """Failures whose every step is slow wait until the quick ones have had their turn."""
        costly: list[tuple[Attempt, Bout]] = []

        def take(attempt: Attempt, bout: Bout) -> None:
            if _is_costly(bout):
                costly.append((attempt, bout))
            else:
                self._shrink(generator, attempt, bout)

        take(attempt, self._first)
        if self.smallest > TRACEABLE_BYTES:
            small_plan = islice((a for a in plan if a.budget <= SMALL), _LOOK_ATTEMPTS)
            deadline = time.monotonic() + _LOOK_SECONDS
            with closing(self._others(small_plan, deadline)) as others:
                for found in islice(others, _LOOK_FAILURES):
                    take(*found)
                    if self.smallest <= TRACEABLE_BYTES or time.monotonic() > deadline:
                        break
        if costly and self.smallest > TRACEABLE_BYTES:
            self._shrink(generator, *min(costly, key=lambda found: len(found[1].input)))

    def _shrink(self, generator: Steerable, attempt: Attempt, start: Bout) -> None:
        # Each step on a hang waits for a limit, and one on a slow program is seldom confirmed.
        deadline = time.monotonic() + SHRINK_SECONDS / (2 if start.verdict == "TLE" else 1)
        steps = [start]

        def replay(draws: Sequence[Draw]) -> Sample | None:
            if time.monotonic() > deadline:
                raise OutOfTime
            with suppress(GeneratorFailed):
                return generator.replay(draws)
            return None

        def fails(text: str) -> bool:
            if text not in self._known:
                patience = self._source_patience(start), _patience(start.reference_seconds)
                self._known[text] = self._referee.bout(text, *patience)
            bout = self._known[text]
            if (bout.culprit, bout.verdict) != (start.culprit, start.verdict):
                return False
            steps.append(bout)
            self.smallest = min(self.smallest, len(text))
            return True

        with suppress(OutOfTime, GeneratorFailed):
            sample = generator.new(attempt, inf, recorded=True)
            if sample and sample.text == start.input:
                Shrinker(sample, replay, fails).shrink()
            elif sample:
                self.notes[:] = [
                    tr(
                        "gridhop could not shrink this input, because the generator also has "
                        "randomness that does not come from Python's random."
                    )
                ]
        # If what seemed a hang is only slow, it may need the large numbers that it began with.
        longest = _longest_word(start)
        self._keep(steps[-1])
        self._keep([bout for bout in steps if _longest_word(bout) >= longest][-1])


def _longest_word(bout: Bout) -> int:
    return max(map(len, bout.input[:10_000].split()), default=0)
