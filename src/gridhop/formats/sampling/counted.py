"""Place the values that a limit counts, such as a maze's one start, anywhere in their list."""

from collections.abc import Callable
from random import Random

from gridhop.formats.model import Repetition, Sum, Variable
from gridhop.formats.walk import Walk, count_of

_MOST_WANTED = 20  # A walk still holds a larger count to its rule, but only at the end.


def spread(variable: Variable, pick: Callable[[], int], walk: Walk, rng: Random) -> int:
    rare, wanted, places = set(), [], 1
    for repetition in variable.block.repetitions():
        for total in repetition.sums:
            if not (total.counted and total.counted[0] == variable.key):
                continue
            enough = [more for more in range(_MOST_WANTED) if _holds(total, more, walk)]
            wanted += [total.counted[1]] * min(enough, default=0)
            if enough and enough[-1] < _MOST_WANTED - 1:
                rare.add(total.counted[1])
            places = max(places, _places_left(variable, repetition, walk))
    if rng.randrange(places) < len(wanted):
        return rng.choice(wanted)
    value = pick()
    is_still_allowed = not wanted and rng.randrange(places) < _MOST_WANTED // 4
    if value not in rare or is_still_allowed:
        return value
    listed = variable.allowed or range(len(variable.choices))
    usual = [other for other in listed if other not in rare]
    return usual[value % len(usual)] if usual else value


def _holds(total: Sum, more: int, walk: Walk) -> bool:
    values = {atom: walk.values[atom] for atom in total.rule.atoms()}
    return total.rule.holds({**values, total.key: values[total.key] + more})


def _places_left(variable: Variable, outermost: Repetition, walk: Walk) -> int:
    """Count this one too, and take later rows to be as long as this row."""
    lists = variable.block.repetitions()
    left, item_size = 1, 1
    for repetition in reversed(lists[lists.index(outermost) :]):
        left += int(repetition.items_left.value(walk.values)) * item_size
        item_size *= count_of(repetition, walk.values)
    return left
