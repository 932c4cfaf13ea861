"""Add up where the time goes, for --verbose."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

Clock = Callable[[], float]  # Returns seconds, counted from any start.
Status = tuple[str, float | None]  # What is going on, and the share done if that is known.
Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


class Stopwatch:
    """Keeps a sum for each activity. Activities may overlap. No lock guards the sums."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self.clock = clock
        self.seconds: dict[str, float] = {}  # By the activity's label, which is not translated yet.

    def add(self, seconds: Mapping[str, float]) -> None:
        for activity, more in seconds.items():
            self.seconds[activity] = self.seconds.get(activity, 0) + more

    @contextmanager
    def timing(self, activity: str) -> Iterator[None]:
        start = self.clock()
        try:
            yield
        finally:
            self.add({activity: self.clock() - start})

    def timed(
        self, activity: str, function: Callable[Arguments, Returned]
    ) -> Callable[Arguments, Returned]:
        def timed(*arguments: Arguments.args, **named: Arguments.kwargs) -> Returned:
            start = self.clock()
            try:
                return function(*arguments, **named)
            finally:
                self.add({activity: self.clock() - start})

        return timed
