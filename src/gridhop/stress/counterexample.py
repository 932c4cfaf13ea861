"""Find one confirmed failure: try the user's inputs, search, shrink, and confirm."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import NamedTuple

from gridhop.i18n import N_, tr, tr_n
from gridhop.judging.judge import Judge
from gridhop.programs.failure import Failure
from gridhop.programs.timing import Stopwatch
from gridhop.stress.budgets import TRACEABLE_BYTES
from gridhop.stress.generators.generator import GeneratorFailed
from gridhop.stress.schedule import attempts
from gridhop.stress.search import InputSearch, Tally, digest_of
from gridhop.stress.shrinking.minimize import Minimizer


class Example(NamedTuple):
    """An input of the user's own."""

    name: str
    input: str
    answer: str | None


@dataclass(frozen=True)
class Result:
    failure: Failure | None  # It is confirmed, and its culprit may be any of the programs.
    tally: Tally
    warnings: Sequence[str]
    is_generated: bool  # The failure comes from the generator, and not from the user's inputs.


OpenSearch = Callable[[Tally], AbstractContextManager[InputSearch]]


class CounterexampleFinder:
    def __init__(
        self,
        judge: Judge,
        seed: int,
        seconds: float,
        stopwatch: Stopwatch,
        on_failure: Callable[[], None] = lambda: None,
    ) -> None:
        """`on_failure` is called before shrinking, so that other work can start beside it."""
        self._judge, self._seed, self._seconds = judge, seed, seconds
        self._stopwatch, self._on_failure = stopwatch, on_failure
        self._tally, self._start = Tally(), stopwatch.clock()
        self._warnings: list[str] = []
        self._minimizer: Minimizer | None = None

    def status(self) -> tuple[str, float | None]:
        if self._minimizer:
            return tr("shrinking a failure: {size:,} bytes", size=self._minimizer.smallest), None
        label = tr_n("{count:,} input", "{count:,} inputs", self._tally.compared)
        return label, min((self._stopwatch.clock() - self._start) / self._seconds, 1)

    def find(self, examples: Sequence[Example], open_search: OpenSearch | None) -> Result:
        failure = next(filter(None, map(self._try_example, examples)), None)
        own_failure = failure
        is_large = failure and failure.culprit == "source" and len(failure.input) > TRACEABLE_BYTES
        if open_search and (is_large or not failure):
            found = self._generated_failure(open_search)
            if not failure or (
                found and found.culprit == "source" and len(found.input) < len(failure.input)
            ):
                failure = found
        if not (failure or self._tally.compared):
            failure = self._nothing_compared()
        warnings = [*dict.fromkeys(self._warnings), *self._remarks()]
        return Result(failure, self._tally, warnings, failure is not own_failure)

    def _try_example(self, example: Example) -> Failure | None:
        comparison = self._judge.compare(example.input, answer=example.answer)
        self._tally.add(digest_of(example.input), comparison)
        if not (failure := comparison.failure):
            return None
        if failure.culprit == "reference" and failure.verdict in ("WA", "PE"):
            note = tr("Its output is not the answer that lies beside {file}.", file=example.name)
            return replace(failure, notes=[note, *failure.notes])
        origin = tr("This input is {file}, as it was given.", file=example.name)
        return (confirmed := self._confirmed([failure], example.answer)) and confirmed.noting(
            origin
        )

    def _generated_failure(self, open_search: OpenSearch) -> Failure | None:
        try:
            with open_search(self._tally) as search:
                return self._search(search)
        except GeneratorFailed as error:
            return error.failure

    def _search(self, search: InputSearch) -> Failure | None:
        self._start = search.clock()
        deadline, tried = self._start + self._seconds, 0
        while first := next(search.failures(attempts(self._seed, tried + 1), deadline), None):
            self._on_failure()
            tried = first.attempt.number
            self._minimizer = Minimizer(search, first)
            with self._stopwatch.timing(N_("shrinking")):
                failures = self._minimizer.minimize(attempts(self._seed, tried + 1), deadline)
            if confirmed := self._confirmed(failures):
                return confirmed.noting(*self._minimizer.notes_on(confirmed))
            self._minimizer = None
        return None

    def _confirmed(self, failures: Sequence[Failure], answer: str | None = None) -> Failure | None:
        for failure in failures:
            if confirmed := self._judge.confirm(failure, answer):
                return confirmed
        message = N_(
            "an input of {size:,} bytes failed once but not again, so it is not reported; "
            "look for a variable that is used before it is set, or a run near the time limit"
        )
        self._warnings.append(tr(message, size=len(failures[-1].input)))
        return None

    def _nothing_compared(self) -> Failure:
        if slow := self._tally.smallest_ruled_out:
            note = tr("It was too slow on every input, so nothing was compared.")
            return replace(slow, notes=[note])
        if self._tally.generated:
            note = tr("It printed nothing, and wrote no file. A generator gives one input.")
            return Failure("WA", notes=[note], culprit="generator")
        note = tr("It never finished an input in the time allowed, so nothing was compared.")
        return Failure("TLE", notes=[note], culprit="generator")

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
