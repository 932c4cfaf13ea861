"""Keep a trace short enough to read, and keep what matters in it."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import groupby, takewhile
from operator import itemgetter

from gridhop.explaining.tracing.plan import most_turns
from gridhop.explaining.tracing.steps import Gap, Step

_LONGEST_TURN, _LEAST_TURNS = 500, 4


def folded(steps: Sequence[Step | Gap], most: int, focus: int | None = None) -> list[Step | Gap]:
    """Keep the last steps, those before the focus, and the first turns of each loop."""
    if sum(isinstance(step, Step) and not step.is_resumed for step in steps) <= most:
        return list(steps)
    kept = set(range(len(steps) - most // 4, len(steps)))
    if focus is not None:
        kept.update(range(focus - most // 4, focus + 2))
    rows = [(at, step) for at, step in enumerate(steps) if isinstance(step, Step)]
    runs = Counter((step.statement, step.is_resumed) for _, step in rows)
    allowed = dict.fromkeys(runs, most_turns(runs.values(), most - len(kept)))
    for at, step in rows:
        if allowed[step.statement, step.is_resumed] and len(kept) < most:
            allowed[step.statement, step.is_resumed] -= 1
            kept.add(at)
    return only(kept, steps)


def only(kept: Container[int], steps: Sequence[Step | Gap]) -> list[Step | Gap]:
    shown: list[Step | Gap] = []
    for at, step in enumerate(steps):
        if at in kept and isinstance(step, Step):
            shown.append(step)
        elif shown and isinstance(shown[-1], Gap):
            shown[-1] = _joined(shown[-1], _as_a_gap(step))
        else:
            shown.append(_as_a_gap(step))
    return shown


def repeated_turn(steps: Sequence[Step | Gap]) -> range | None:
    """Return the first turn of a loop whose steps then recur to the end, with the same values."""
    recorded = list(takewhile(lambda step: isinstance(step, Step), steps))
    # The very last step may have been cut short.
    states = [_state_of(step) for step in recorded[:-1] if isinstance(step, Step)]
    for length in range(1, min(_LONGEST_TURN, len(states) // _LEAST_TURNS)):
        start = len(states) - length
        while start and states[start - 1] == states[start - 1 + length]:
            start -= 1
        if len(states) - start >= max(_LEAST_TURNS * length, len(states) // 4):
            return range(start, start + length)
    return None


def stuck_turn(steps: Sequence[Step | Gap]) -> range | None:
    """Find a loop whose condition recurs with the same values, however long its turns are."""
    tests: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for at, step in enumerate(steps):
        if isinstance(step, Step) and step.condition is not None:
            tests[step.statement].append((at, _state_of(step) if step.condition else at))
    turns = []
    for runs in tests.values():
        _, last_alike = next(groupby(reversed(runs), key=itemgetter(1)))
        same = [at for at, _ in last_alike]
        if len(same) >= _LEAST_TURNS:
            turns.append(range(same[-1], same[-2]))
    return min(turns, key=lambda turn: turn.start, default=None)


def _state_of(step: Step) -> int:
    texts = (variable.text for call in step.after for variable in call.variables)
    return hash((step.statement, *step.reads.items(), *texts))


def _as_a_gap(step: Step | Gap) -> Gap:
    if isinstance(step, Gap):
        return step
    return Gap(int(not step.is_resumed), step.line, step.line, step.printed, step.errors)


def _joined(first: Gap, second: Gap) -> Gap:
    lines = min(first.first_line, second.first_line), max(first.last_line, second.last_line)
    printed, errors = first.printed + second.printed, first.errors + second.errors
    return Gap(first.count + second.count, *lines, printed, errors)
