"""Rerun a program with all the checks that its language and its compiler have."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

from gridhop.i18n import N_, tr
from gridhop.programs.building.background import BackgroundBuild
from gridhop.programs.running.run import CannotRun, Limits, Outcome
from gridhop.programs.running.runner import Runner
from gridhop.programs.source.source import Checks, Inspection, Source
from gridhop.programs.source.variant import PLAIN, Unbuilt, Variant
from gridhop.system.children import division_traps, is_trap

# Where addresses are very random, the sanitizers' own memory may not fit, and another try helps.
_DID_NOT_START = re.compile(
    r"Shadow memory range interleaves|(?:AddressSanitizer:DEADLYSIGNAL\s+){3}"
)
_STARTS = 8
_UNBUILT = N_("{file} could not be built with the checks of its memory and its numbers: {why}")
_NOT_STARTED = N_("{file} was built with the sanitizers, but they could not start on this machine.")
_MEMORY_MIB, _OUTPUT_BYTES = 2048, 64 << 20

RunnerOf = Callable[[Variant], Runner | Unbuilt]


class _Checked(NamedTuple):
    checks: Checks
    runner: Runner


class Inspector:
    def __init__(
        self, source: Source, choices: Sequence[Checks], runner_of: RunnerOf, pool: Executor
    ) -> None:
        """It uses the first of these checks that can be built."""
        self.source, self.has_checks = source, bool(choices)
        self._runner_of, self._pool = runner_of, pool
        self._checked = BackgroundBuild(pool, partial(self._first_built, choices))
        self._plain = BackgroundBuild(pool, partial(runner_of, PLAIN))

    def prepare(self) -> None:
        self._checked.start()

    def wait_until_built(self) -> None:
        self._checked.result()

    def check(self, stdin: bytes, seconds: float) -> Inspection:
        if not self.has_checks:
            return Inspection()
        used, limits = self._checked, Limits(seconds, _MEMORY_MIB, _OUTPUT_BYTES)
        checked = used.result()
        name = self.source.path.name
        if isinstance(checked, Unbuilt):
            return Inspection(gap=tr(_UNBUILT, file=name, why=checked.first_error))
        try:
            outcome = _started(checked.runner, stdin, limits)
        except CannotRun as error:
            return Inspection(gap=str(error))
        if not outcome:
            return Inspection(gap=tr(_NOT_STARTED, file=name))
        if checked.checks.only_traps and self._divides_by_zero(stdin, limits):
            return Inspection()
        inspection = checked.checks.read(self.source, outcome)
        if not (gentler := inspection.try_instead):
            return inspection
        if self._checked is used:  # Another thread may have got here first.
            self._checked = BackgroundBuild(self._pool, partial(self._first_built, [gentler]))
        return self.check(stdin, seconds)

    def check_own_lines(self, stdin: bytes, seconds: float) -> Inspection:
        """Keep the complaints of the source's own lines, and any memory error that has no line."""
        inspection, name = self.check(stdin, seconds), self.source.path.name
        own = [one for one in inspection.complaints if one.file == name and one.message != "ABRT"]
        return inspection._replace(complaints=own)

    def _divides_by_zero(self, stdin: bytes, limits: Limits) -> bool:
        """On Arm, that is a trap too, which looks just like that of a check."""
        if not division_traps() or isinstance(plain := self._plain.result(), Unbuilt):
            return False
        return is_trap(plain(stdin, limits).code)

    def _first_built(self, choices: Sequence[Checks]) -> _Checked | Unbuilt:
        unbuilt = []
        for checks in choices:
            runner = self._runner_of(checks.variant)
            if not isinstance(runner, Unbuilt):
                return _Checked(checks, runner)
            unbuilt.append(runner)
        return unbuilt[0] if unbuilt else Unbuilt("")


def _started(runner: Runner, stdin: bytes, limits: Limits) -> Outcome | None:
    for _ in range(_STARTS):
        outcome = runner(stdin, limits)
        if not _DID_NOT_START.search(outcome.stderr):
            return outcome
    return None
