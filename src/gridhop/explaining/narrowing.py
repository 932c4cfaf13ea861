"""Find the few lines whose numbers must be wider, by bisecting a widening of them all."""

from collections.abc import Callable, Sequence
from itertools import groupby

from gridhop.explaining import budgets
from gridhop.explaining.lab import Lab
from gridhop.programs.runner import Runner
from gridhop.programs.source import Build, CompileError
from gridhop.programs.syntax import Edit, line_at
from gridhop.programs.widening import widened

Lines = tuple[tuple[Edit, ...], ...]  # These are the edits of each line.

_ROUNDS = 3  # A search may show that one more line is needed.


def needed_widening(
    build: Build, edits: Sequence[Edit], lab: Lab, runner_of: Callable[[Build], Runner]
) -> tuple[list[Edit], int] | None:
    """Return the edits, and how many other inputs pass with them."""
    source = build.source
    assert source
    runners: dict[Lines, Runner | None] = {}

    def runner(lines: Lines) -> Runner | None:
        if lines not in runners:
            try:
                runners[lines] = runner_of(
                    widened(build, [edit for line in lines for edit in line])
                )
            except CompileError:
                runners[lines] = None
        return runners[lines]

    def mends(lines: Lines) -> bool:
        return lab.has_time and (changed := runner(lines)) is not None and lab.mends(changed)

    by_line = groupby(sorted(edits), key=lambda edit: line_at(source.text, edit.start))
    every_line = tuple(tuple(line) for _, line in by_line)
    for _ in range(_ROUNDS):
        if not (every_line and mends(every_line)):
            return None
        fewest = _fewest(every_line, mends, lab)
        changed = runner(fewest)
        # With no edit at all, a format that is fitted to its argument may be what mends it.
        if not changed or len(fewest) > budgets.MOST_LINES or (len(fewest) == 1 and mends(())):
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
