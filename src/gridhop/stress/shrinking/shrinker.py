"""Shrink a failing input by shrinking its draws, so that it is always the generator's own."""

from collections.abc import Callable, Iterable, Sequence

from gridhop.stress.draws.record import Draw, Sample


class Shrinker:
    """Holds the smallest failing sample so far. It is all that a pass sees."""

    def __init__(
        self,
        sample: Sample,
        replay: Callable[[Sequence[Draw]], Sample | None],
        fails: Callable[[bytes], bool],
    ) -> None:
        self.best, self._size = sample, sample.size()
        self._replay, self._fails = replay, fails

    @property
    def draws(self) -> Sequence[Draw]:
        return self.best.draws

    def shrink(self, passes: "Iterable[Callable[[Shrinker], None]]") -> None:
        """Go through the passes until none of them helps."""
        before = None
        while self.best is not before:
            before = self.best
            for step in passes:
                step(self)

    def tries(self, draws: Sequence[Draw]) -> bool:
        """Keep the replay of these draws if it is smaller, and still fails."""
        if draws == self.draws or not (sample := self._replay(draws)):
            return False
        if (size := sample.size()) >= self._size or not self._fails(sample.text):
            return False
        self.best, self._size = sample, size
        return True

    def would_fail(self, draws: Sequence[Draw]) -> bool:
        """Ask of draws that are no simpler, and keep nothing."""
        sample = self._replay(draws)
        return not sample or self._fails(sample.text)
