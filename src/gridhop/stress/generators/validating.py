"""Try only the inputs that the user's validator passes."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b
from threading import Event

from gridhop.i18n import N_, tr
from gridhop.judging.checker import HELPER_LIMITS
from gridhop.judging.verdicts import how_it_ended
from gridhop.programs.running.run import CannotRun
from gridhop.programs.running.runner import ProcessRunner
from gridhop.programs.running.timing import Stopwatch
from gridhop.programs.source.source import Build
from gridhop.stress.generators.generator import Generator

VALIDATING = N_("validating")
_VALID_CODES = 0, 42  # testlib's validators exit with the first, and the ICPC's with the second.
_HARDLY_ANY = 0.05
_ENOUGH_TO_TELL = 20
_FEW_PASS = N_(
    "the validator passed only {passed:,} of {count:,} inputs, so few were tried; "
    "give the format or the generator tighter limits"
)


class Validator:
    def __init__(self, build: Build, cancel: Event, stopwatch: Stopwatch) -> None:
        self._path = build.source.path
        self._runner = stopwatch.timed(VALIDATING, ProcessRunner(build.forked(), cancel))
        self._rulings: dict[bytes, bool] = {}

    def over(self, generator: Generator) -> Generator:
        return replace(generator, is_valid=self._passes)

    @property
    def has_refused_all(self) -> bool:
        return bool(self._rulings) and not any(self._rulings.values())

    def warnings(self) -> Iterator[str]:
        passed, count = sum(self._rulings.values()), len(self._rulings)
        if count and (not passed or (count >= _ENOUGH_TO_TELL and passed < _HARDLY_ANY * count)):
            yield tr(_FEW_PASS, passed=passed, count=count)

    def _passes(self, input: bytes) -> bool:
        key = blake2b(input, digest_size=16).digest()
        if key not in self._rulings:
            outcome = self._runner(input, HELPER_LIMITS)
            if outcome.stopped not in (None, "RE"):
                raise CannotRun(how_it_ended(outcome, HELPER_LIMITS)[0], self._path)
            self._rulings[key] = outcome.code in _VALID_CODES
        return self._rulings[key]
