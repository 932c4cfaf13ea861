"""From a first failure to the smallest: shrink it, and look for others that shrink further."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from math import inf

from gridhop.i18n import N_, tr
from gridhop.judging.failure import Failure
from gridhop.judging.judgement import failure_in, is_compared
from gridhop.stress import budgets
from gridhop.stress.budgets import TRACEABLE_BYTES, short_timeout
from gridhop.stress.draws.record import Draw, Sample
from gridhop.stress.generators.generator import GeneratorFailed, SteeredGenerator, with_seed
from gridhop.stress.schedule import Attempt
from gridhop.stress.search import Found, InputSearch
from gridhop.stress.shrinking.passes import PASSES
from gridhop.stress.shrinking.shrinker import Shrinker

_NOT_REPEATED = N_(
    "gridhop could not shrink this input, because the generator also has "
    "randomness that gridhop does not steer."
)
_FIXED_COUNT = N_(
    "Even with the simplest random values the generator prints {size:,} bytes, so it seems to have "
    "a fixed count. Make that count random, or lower it, for a smaller input."
)
_GOES_AWAY = N_("The failure went away on every smaller input that gridhop tried.")
_OUT_OF_TIME = N_("The time for shrinking ran out, so a smaller input may fail too.")


class _OutOfTime(Exception):
    """Ends a shrinker's work."""


class Minimizer:
    def __init__(self, search: InputSearch, first: Found, seconds: float) -> None:
        self.smallest = len(first.failure.input)
        self.smallest_found = first  # This is the smallest as it was found, before any shrinking.
        self._seeds = {first.failure.input: first.attempt.seed if first.attempt else 0}
        self._not_repeated: set[bytes] = set()
        self._search, self._first = search, first
        self._end = search.clock() + seconds
        self._failures = [first.failure]
        self._costly: list[Found] = []
        self._minimal: set[bytes] = set()  # On each of these, a shrinker finished its work.
        self._known: dict[bytes, Failure | None] = {}

    def do_quick_work(self, plan: Iterator[Attempt], search_deadline: float) -> None:
        """Look for other failures, and shrink those that are quick to replay."""
        if isinstance(generator := self._search.generator, SteeredGenerator):
            self._by_shrinking(generator, plan)
            return
        lucky = islice(plan, budgets.LUCKY_ATTEMPTS)
        for found in self._others(lucky, search_deadline, self.smallest):
            self._failures.append(found.failure)
            self.smallest = min(self.smallest, len(found.failure.input))
            self._seeds[found.failure.input] = found.attempt.seed if found.attempt else 0

    def do_costly_work(self, seconds: float) -> None:
        """Shrink a failure whose every step is slow, if the others have stayed too large."""
        generator = self._search.generator
        is_needed = self._costly and self.smallest > TRACEABLE_BYTES
        if is_needed and isinstance(generator, SteeredGenerator):
            self._shrink(generator, min(self._costly, key=_size), self._search.clock() + seconds)

    def failures(self) -> list[Failure]:
        """Return failures to confirm, the smallest first. A hang had only a short timeout."""
        # Of two that are as long, the later has had its values lowered.
        latest_first = reversed(self._failures)
        best = sorted(latest_first, key=lambda failure: len(failure.input))
        by_input = {failure.input: failure for failure in best}
        return [
            by_input[text]
            for text in dict.fromkeys([*islice(by_input, 2), self._first.failure.input])
        ]

    def notes_on(self, failure: Failure) -> list[str]:
        """Say why this failure is no smaller, if there is a reason."""
        if isinstance(generator := self._search.generator, SteeredGenerator):
            if failure.input in self._not_repeated:
                return [tr(_NOT_REPEATED)]
            is_large = (
                len(failure.input) > budgets.LARGE_RESULT_BYTES and failure.culprit == "source"
            )
            return self._why_large(failure, generator) if is_large else []
        arguments = " ".join(with_seed(generator.arguments, self._seeds[failure.input]))
        message = N_("This is the smallest failure that was met, with the arguments: {arguments}")
        return [tr(message, arguments=arguments or tr("(nothing)")), generator.why_not_shrunk]

    def _why_large(self, failure: Failure, generator: SteeredGenerator) -> list[str]:
        is_near_the_least = 2 * generator.simplest_bytes > len(failure.input)
        if generator.file and is_near_the_least:
            return [tr(_FIXED_COUNT, size=generator.simplest_bytes)]
        if failure.input not in self._minimal:
            return [tr(_OUT_OF_TIME)]
        smaller = [one for text, one in self._known.items() if len(text) < len(failure.input)]
        kinds = {(one.culprit, one.verdict) for one in smaller if one}
        return [tr(_GOES_AWAY)] if smaller and ("source", failure.verdict) not in kinds else []

    def _others(
        self, plan: Iterable[Attempt], deadline: float, shorter: float = inf
    ) -> Iterator[Found]:
        """Yield more failures of the same program. With one in hand, other trouble is ignored."""
        with suppress(GeneratorFailed):
            for found in self._search.failures(plan, deadline, _timeout(self._first), shorter):
                if found.failure.culprit == self._first.failure.culprit:
                    self.smallest_found = min(self.smallest_found, found, key=_size)
                    yield found

    def _by_shrinking(self, generator: SteeredGenerator, plan: Iterator[Attempt]) -> None:
        def take(found: Found) -> None:
            if _is_costly(found):
                self._costly.append(found)
            else:
                self._shrink(generator, found, self._end)

        if self._first.attempt:
            take(self._first)
        else:  # The search may never meet what the user's own input shows.
            self._shrink(generator, self._first, self._end)
        if self.smallest <= TRACEABLE_BYTES:
            return
        deadline = self._search.clock() + _look_seconds(self._first)
        self._end = max(self._end, deadline)
        small = islice((one for one in plan if one.budget <= budgets.SMALL), budgets.LOOK_ATTEMPTS)
        for found in islice(self._others(small, deadline), budgets.LOOK_FAILURES):
            take(found)
            if self.smallest <= TRACEABLE_BYTES or self._search.clock() > deadline:
                break

    def _shrink(self, generator: SteeredGenerator, found: Found, deadline: float) -> None:
        start, clock = found.failure, self._search.clock
        if start.verdict == "TLE":
            deadline = min(deadline, clock() + budgets.HANG_SHRINK_SECONDS)
        # A failure that needs no answer, on an input that had none, needs no reference either.
        is_alone = start.culprit == "source" and not is_compared(found.judgement)
        reference_timeout = 0 if is_alone else short_timeout(found.judgement.cost.reference_seconds)
        timeouts = _timeout(found), reference_timeout
        # If what seemed a hang is only slow, it may need the large numbers that it began with.
        # So the last step that still has them is kept, and then the last step of all.
        with_long_numbers, last = len(self._failures), len(self._failures) + 1
        self._failures += start, start
        longest_word = _longest_word(start)

        def replay(part: int, draws: Sequence[Draw]) -> Sample | None:
            if clock() > deadline:
                raise _OutOfTime
            with suppress(GeneratorFailed):
                return generator.replay(draws, part)
            return None

        def fails(text: bytes) -> bool:
            if text not in self._known:
                self._known[text] = failure_in(self._search.judge.compare(text, *timeouts))
            failure = self._known[text]
            if not failure or (failure.culprit, failure.verdict) != (start.culprit, start.verdict):
                return False
            self._failures[last] = failure
            if _longest_word(failure) >= longest_word:
                self._failures[with_long_numbers] = failure
            self.smallest = min(self.smallest, len(text))
            return True

        with suppress(_OutOfTime, GeneratorFailed):
            samples = generator.generate(found.attempt, inf, recorded=True) if found.attempt else []
            same = (one for one in samples if one.text == start.input)
            if sample := next(same, None) if found.attempt else generator.sample_of(start.input):
                Shrinker(sample, partial(replay, sample.part), fails).shrink(PASSES)
                self._minimal.add(self._failures[last].input)
            elif samples:
                self._not_repeated.add(start.input)


def _is_costly(found: Found) -> bool:
    return _size(found) > (
        TRACEABLE_BYTES if found.failure.is_past_a_limit else budgets.COSTLY_BYTES
    )


def _look_seconds(first: Found) -> float:
    """A program that is slow and wrong may be as slow on small inputs, so it gets more time."""
    if first.failure.is_past_a_limit or not _is_costly(first):
        return budgets.LOOK_SECONDS
    seconds = first.judgement.cost.seconds + first.judgement.cost.reference_seconds
    return min(budgets.LOOK_SECONDS + budgets.LOOK_RUNS * seconds, budgets.LONGEST_LOOK_SECONDS)


def _size(found: Found) -> int:
    return found.judgement.cost.input_bytes


def _timeout(found: Found) -> float:
    """The source should take as long as it did then, or as the reference did if the source hung."""
    run = found.judgement.cost
    if found.failure.verdict != "TLE":
        return short_timeout(run.seconds)
    return short_timeout(run.reference_seconds if is_compared(found.judgement) else 0)


def _longest_word(failure: Failure) -> int:
    return max(map(len, failure.input[: budgets.COSTLY_BYTES].split()), default=0)
