"""Make one kind of change to every line, and then bisect it to find the few lines that need it."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

from gridhop.explaining.lab import Lab
from gridhop.judging.solution import Solution
from gridhop.programs.source.syntax import Edit, line_at
from gridhop.programs.source.variant import Unbuilt, Variant

Lines = tuple[tuple[Edit, ...], ...]  # These are the edits of each line.

_ROUNDS = 3  # A search may show that one more line is needed.


class Narrowed(NamedTuple):
    edits: Sequence[Edit]
    others: int  # So many other inputs pass with them.


def by_line(edits: Sequence[Edit], text: str) -> Lines:
    lines = groupby(sorted(edits), key=lambda edit: line_at(text, edit.start))
    return tuple(tuple(line) for _, line in lines)


class Narrowing:
    def __init__(
        self,
        solution: Solution,
        lines: Lines,
        variant_with: Callable[[Sequence[Edit]], Variant],
        lab: Lab,
    ) -> None:
        """It starts to build at once."""
        self._lab = lab
        self._runner = cache(lambda lines: solution.runner_of(variant_with(list(chain(*lines)))))
        self._every_line = lines
        self._first_build = lab.pool.submit(self._runner, self._every_line)

    def needed(self) -> Narrowed | Unbuilt | None:
        if isinstance(built := self._first_build.result(), Unbuilt):
            return built
        for _ in range(_ROUNDS):
            if not self._mends(self._every_line):
                return None
            fewest = _fewest(self._every_line, self._mends, self._lab)
            if len(fewest) == 1 and self._mends(()):  # Merely building it again has mended it.
                return None
            changed = self._runner(fewest)
            if not isinstance(changed, Unbuilt) and (verified := self._lab.verify(changed)):
                return Narrowed(list(chain(*fewest)), verified.others)
        return None

    def _mends(self, lines: Lines) -> bool:
        if not self._lab.has_time or isinstance(changed := self._runner(lines), Unbuilt):
            return False
        return self._lab.mends(changed)


def _fewest(lines: Lines, mends: Callable[[Lines], bool], lab: Lab) -> Lines:
    """Leave out ever smaller runs of lines, two ways at a time, while the rest still mend it."""
    size = (len(lines) + 1) // 2
    while size and len(lines) > 1:
        at = 0
        while at < len(lines) and len(lines) > 1:
            starts = [start for start in (at, at + size) if start < len(lines)]
            rests = [rest for start in starts if (rest := lines[:start] + lines[start + size :])]
            better = [
                rest for rest, does in zip(rests, lab.pool.map(mends, rests), strict=True) if does
            ]
            if better:
                lines, at = better[0], at if better[0] == rests[0] else at + size
                if size >= len(lines):
                    break
            else:
                at += 2 * size
        size = (min(size, len(lines)) + 1) // 2 if size > 1 else 0
    return lines
