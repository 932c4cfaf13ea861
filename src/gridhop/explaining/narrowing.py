"""Find the few lines whose numbers must be wider, by bisecting a widening of them all."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, groupby

from gridhop.explaining import budgets
from gridhop.explaining.lab import Lab
from gridhop.judging.solution import Solution
from gridhop.programs.languages.c.widening import widened
from gridhop.programs.running.runner import Runner
from gridhop.programs.source.syntax import Edit, line_at
from gridhop.programs.source.variant import Unbuilt

Lines = tuple[tuple[Edit, ...], ...]  # These are the edits of each line.

_ROUNDS = 3  # A search may show that one more line is needed.


def needed_widening(
    solution: Solution, edits: Sequence[Edit], lab: Lab
) -> tuple[list[Edit], int] | None:
    """Return the edits, and how many other inputs pass with them."""
    source = solution.source

    @cache
    def runner(lines: Lines) -> Runner | Unbuilt:
        return solution.runner_of(widened(source, list(chain(*lines))))

    def mends(lines: Lines) -> bool:
        if not lab.has_time or isinstance(changed := runner(lines), Unbuilt):
            return False
        return lab.mends(changed)

    by_line = groupby(sorted(edits), key=lambda edit: line_at(source.text, edit.start))
    every_line = tuple(tuple(line) for _, line in by_line)
    for _ in range(_ROUNDS):
        if not (every_line and mends(every_line)):
            return None
        fewest = _fewest(every_line, mends, lab)
        changed = runner(fewest)
        if isinstance(changed, Unbuilt) or len(fewest) > budgets.MOST_LINES:
            return None
        if len(fewest) == 1 and mends(()):  # A format that is fitted to its argument mends it.
            return None
        if verified := lab.verify(changed):
            return [edit for line in fewest for edit in line], verified.others
    return None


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
