"""Try many edits on one input. Each runs in a fork of one process, where the system can fork.

A file in the run's folder has the microseconds and the bytes of output that an edit may use, the
count of edits, and their numbers. The program prints each number, its status, its microseconds,
and its output in hexadecimal. If it is given no microseconds, it simply runs the first edit.
"""

import re
from binascii import unhexlify
from collections.abc import Sequence
from functools import cache, partial
from itertools import chain, compress
from typing import NamedTuple

from gridhop.explaining.edits.switching import CHOICE
from gridhop.explaining.lab import Lab
from gridhop.problems.tests import Contents
from gridhop.programs.files.mentioned import uses_files
from gridhop.programs.files.solution_runner import SolutionRunner
from gridhop.programs.running.run import CannotRun, Limits
from gridhop.programs.running.runner import Runner
from gridhop.programs.source.source import Source
from gridhop.system import measured
from gridhop.system.own import cores
from gridhop.text import without_crlf

UNEDITED = -1
_RESULT = re.compile(rb"(?m)^(-?\d+) (-?\d+) (\d+) ([\da-f]*)\n")
# An edit that runs so much longer than the program is cut off.
_LEAST_SECONDS, _SLOWDOWN = 0.005, 3
_BATCH_SECONDS = 2
_SPARE_BYTES = 4096


class _Ran(NamedTuple):
    edit: int
    has_ended_well: bool
    seconds: float
    output: bytes


class Sifter:
    def __init__(self, runner: SolutionRunner, source: Source, lab: Lab) -> None:
        self._runner, self._lab = runner, lab
        self._forks = measured.CAN_FORK and not uses_files(source)
        self._seconds: dict[bytes, float] = {}

    def runner_of(self, edit: int) -> Runner:
        return partial(self._runner, given={CHOICE: b"0 0 1 %d" % edit})

    def passing(self, edits: Sequence[int], contents: Contents, deadline: float) -> list[int]:
        """Those that there is no time to try do not pass."""
        if not self._forks:
            passes = partial(self._passes_by_itself, contents, deadline)
            return list(compress(edits, self._lab.pool.map(passes, edits)))
        is_right = cache(partial(self._lab.is_right, contents))
        parts = min(cores(), len(edits) // 8 + 1)
        run = partial(self._runs, contents, self._seconds_for(contents, deadline), deadline)
        shares = self._lab.pool.map(run, [edits[part::parts] for part in range(parts)])
        runs = chain.from_iterable(shares)
        outputs = {one.edit: one.output for one in runs if one.has_ended_well}
        return [edit for edit in edits if edit in outputs and is_right(outputs[edit])]

    def _passes_by_itself(self, contents: Contents, deadline: float, edit: int) -> bool:
        try:
            return self._lab.clock() < deadline and self._lab.passes(self.runner_of(edit), contents)
        except CannotRun:  # An edit may have changed the name of a file or of a module.
            return False

    def _seconds_for(self, contents: Contents, deadline: float) -> float:
        """It is timed as the edits will run, unless it hangs or stops early by crashing."""
        if contents.input not in self._seconds:
            usual = self._lab.usual_seconds(contents)
            runs = self._runs(contents, min(0.05 + 10 * usual, 1), deadline, [UNEDITED])
            seconds = next((one.seconds for one in runs if one.has_ended_well), usual)
            self._seconds[contents.input] = _LEAST_SECONDS + _SLOWDOWN * seconds
        return self._seconds[contents.input]

    def _runs(
        self, contents: Contents, seconds: float, deadline: float, edits: Sequence[int]
    ) -> list[_Ran]:
        most_bytes = 2 * len(contents.answer or b"") + _SPARE_BYTES
        limits = Limits(_BATCH_SECONDS + 2 * seconds, self._lab.limits.memory_mib + 64, 64 << 20)
        runs = []
        while edits and self._lab.clock() < deadline:
            words = [round(seconds * 1e6), most_bytes, len(edits), *edits]
            run = self._runner(
                contents.input, limits, given={CHOICE: " ".join(map(str, words)).encode()}
            )
            results = _RESULT.findall(run.stdout)
            runs += [
                _Ran(int(edit), status == b"0", int(spent) / 1e6, without_crlf(unhexlify(text)))
                for edit, status, spent, text in results
            ]
            # An edit that has taken too much memory, or has stood still, is passed over.
            is_only_paused = run.stopped == "TLE" and results
            edits = edits[len(results) + (not is_only_paused) :]
        return runs
