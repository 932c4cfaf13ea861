"""Keep a trace short enough to read, by folding long loops to their first turns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from gridhop.explaining.tracing.steps import MOST_RUNS, Gap, Step

_FIRST_TURNS = 3


def folded(steps: Sequence[Step | Gap], most: int) -> list[Step | Gap]:
    """The statements that ran most are folded first, until about `most` steps are left."""
    runs = Counter(
        step.statement for step in steps if isinstance(step, Step) and not step.is_resumed
    )
    busy = _busiest(runs, most)
    shown: list[Step | Gap] = []
    new_places: dict[int, int] = {}
    turns: Counter[int] = Counter()
    for place, step in enumerate(steps):
        if isinstance(step, Step):
            turns[step.statement] += not step.is_resumed
            is_last = place == len(steps) - 1
            is_early = turns[step.statement] <= _FIRST_TURNS
            if is_last or (len(new_places) < 2 * most and (step.statement not in busy or is_early)):
                new_places[place] = len(shown)
                shown.append(_relinked(step, new_places))
                continue
            step = Gap(int(not step.is_resumed), step.line, step.line, step.printed, step.errors)
        if shown and isinstance(before := shown[-1], Gap):
            shown[-1] = _joined(before, step)
        else:
            shown.append(step)
    return shown


def _busiest(runs: Counter[int], most: int) -> set[int]:
    busy, size = set(), runs.total()
    for statement, count in runs.most_common():
        if count < MOST_RUNS and (size <= most or count <= _FIRST_TURNS):
            break
        busy.add(statement)
        size -= count - _FIRST_TURNS
    return busy


def _relinked(step: Step, new_places: dict[int, int]) -> Step:
    reads = {
        name: value._replace(set_at=None if value.set_at is None else new_places.get(value.set_at))
        for name, value in step.reads.items()
    }
    return replace(step, reads=reads)


def _joined(first: Gap, second: Gap) -> Gap:
    lines = min(first.first_line, second.first_line), max(first.last_line, second.last_line)
    printed, errors = first.printed + second.printed, first.errors + second.errors
    return Gap(first.count + second.count, *lines, printed, errors)
