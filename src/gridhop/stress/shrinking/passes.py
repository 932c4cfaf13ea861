"""The passes of the shrinker. Each proposes simpler draws in one way."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from gridhop.stress.budgets import FEW_DRAWS, MANY_DRAWS
from gridhop.stress.draws.record import Draw, Loop, loops, possible_counts, scope
from gridhop.stress.shrinking.items import delete_whole_items
from gridhop.stress.shrinking.shrinker import Shrinker

_COUNTED_UP = 500


def _changed(draws: Sequence[Draw], changes: Iterable[tuple[int, Draw]]) -> list[Draw]:
    result = list(draws)
    for index, draw in changes:
        result[index] = draw
    return result


def _lower(shrinker: Shrinker, indices: Sequence[int]) -> None:
    """Move these draws towards their simplest values, all by the same amount."""
    draws = shrinker.draws
    nearest = min(draws[index].distance for index in indices)

    def works(distance: int) -> bool:
        step = nearest - distance
        moved = ((i, draws[i].at(draws[i].distance - step)) for i in indices)
        return shrinker.tries(_changed(draws, moved))

    # Small values first, then powers of ten, and then halve the gap that is left.
    good, bad, exact_below = nearest, -1, 10**6 if len(draws) <= FEW_DRAWS else 1000
    for distance in (0, 1, 2, 3, 4, 6, *(10**n for n in range(1, nearest.bit_length() // 3))):
        if distance >= good or works(distance):
            good = min(good, distance)
            break
        bad = distance
    while good - bad > (1 if good < exact_below else good // 16):
        middle = (good + bad) // 2
        good, bad = (middle, bad) if works(middle) else (good, middle)
    if good - bad == 1 and good > 2 and bad > 4:  # A failure may need an even or an odd number.
        works(good - 2)


def lower_counts(shrinker: Shrinker) -> None:
    """Lower each count, so that its list loses its end."""
    number = 0
    while number < len(counts := possible_counts(shrinker.draws)):
        _lower(shrinker, [counts[number]])
        number += 1


def delete_items(shrinker: Shrinker) -> None:
    """Lower a count by k, and delete k turns from the loops that it seems to govern."""
    number = 0
    while not shrinker.best.structure.lists and number < len(
        counts := possible_counts(shrinker.draws)
    ):
        _delete_from(shrinker, counts[number])
        number += 1


def _delete_from(shrinker: Shrinker, count: int) -> None:
    size = min(shrinker.draws[count].distance, max(shrinker.draws[count].value // 2, 1))
    while size and (len(shrinker.draws) <= FEW_DRAWS or 8 * size >= shrinker.draws[count].value):
        start = 0
        while start < shrinker.draws[count].value and size <= shrinker.draws[count].distance:
            within = scope(shrinker.draws, count)
            found = loops(shrinker.draws, within)
            if not any(len(loop) >= shrinker.draws[count].value - 2 for loop in found):
                return
            items = range(start, start + size)
            if not any(map(shrinker.tries, _without(shrinker.draws, count, within, found, items))):
                start += size
        size //= 2


def _without(
    draws: Sequence[Draw], count: int, within: range, found: list[Loop], items: range
) -> Iterator[list[Draw]]:
    total = draws[count].value
    fewer = _changed(draws, [(count, draws[count].at(draws[count].distance - len(items)))])
    # Draws that name an item, as the ends of an edge do, follow it to its new number.
    names = [i for i in within if draws[i].high <= total and draws[i].distance > items.start]
    closed_up = (max(draws[i].distance - len(items), items.start - 1, 0) for i in names)
    moved = ((i, draws[i].at(distance)) for i, distance in zip(names, closed_up, strict=True))
    renumbered = _changed(fewer, moved)
    for gone in _guesses(found, total, items):
        for version in (renumbered, fewer) if names else (fewer,):
            yield [draw for index, draw in enumerate(version) if index not in gone]


def _guesses(found: list[Loop], total: int, items: range) -> Iterator[set[int]]:
    """Yield the draws that may belong to these items: in all loops, and then in each alone."""
    by_loop = [
        [
            {index for turn in turns if 0 <= turn < len(loop) for index in loop[turn]}
            for turns in ways
        ]
        for loop in found
        if (ways := _turns_of(len(loop), total, items))
    ]
    if len(by_loop) > 1:
        yield set().union(*(guesses[0] for guesses in by_loop))
    for guesses in by_loop:
        yield from guesses


def _turns_of(turns: int, total: int, items: range) -> list[Iterable[int]]:
    """Return the ways in which the turns of a loop may belong to items."""
    if total - 2 <= turns <= total:  # A list; or one that skips the first item, as parents do.
        skipped = total - turns
        return [range(max(items.start - skipped, 0), max(items.stop - skipped, len(items)))]
    if turns < total:
        return []
    ways: list[Iterable[int]] = []
    if turns % total == 0:
        width = turns // total
        rows = range(items.start * width, items.stop * width)
        columns = [turn for turn in range(turns) if turn % total in items]
        ways += [rows, columns, [*rows, *columns]] if width == total else [rows, columns]
    if turns == total * (total - 1) // 2:
        pairs = enumerate(combinations(range(total), 2))
        ways.append([turn for turn, (a, b) in pairs if a in items or b in items])
    return ways or [items]  # A loop that rejects some of its turns.


def _by(draws: Sequence[Draw], key: Callable[[Draw], object]) -> list[list[int]]:
    groups = defaultdict(list)
    for index, draw in enumerate(draws):
        groups[key(draw)].append(index)
    return [group for group in groups.values() if len(group) > 1]


def _groups(draws: Sequence[Draw]) -> list[list[int]]:
    """Return groups of draws that may be of one kind: from like ranges, or from one site."""
    groups = [
        *_by(draws, lambda draw: draw.high)[:8],
        *_by(draws, lambda draw: draw.site),
        *_by(draws, lambda draw: draw.distance > 0),
    ]
    return [list(group) for group in dict.fromkeys(map(tuple, groups))]


def _zeroed(distances: list[int]) -> list[int]:
    return [0] * len(distances)


def _ranked(distances: list[int]) -> list[int]:
    """This keeps which are equal and which is larger, as the nodes of a graph need."""
    ranks = {distance: rank for rank, distance in enumerate(sorted(set(distances)))}
    return [ranks[distance] for distance in distances]


def _divided(divisor: int) -> Callable[[list[int]], list[int]]:
    return lambda distances: [distance // divisor for distance in distances]


def simplify_groups(shrinker: Shrinker) -> None:
    _change_groups(shrinker, [_zeroed])


def simplify_long_input(shrinker: Shrinker) -> None:
    """A long input may well need its length. Short values then save more than any deletion."""
    is_long = len(shrinker.draws) > MANY_DRAWS
    for group in _by(shrinker.draws, lambda draw: draw.site) if is_long else []:
        draws = shrinker.draws
        if len(group) > MANY_DRAWS // 10 and group[-1] < len(draws):
            shrinker.tries(_changed(draws, ((i, draws[i].at(0)) for i in group)))


def scale_groups(shrinker: Shrinker) -> None:
    _change_groups(shrinker, [_ranked, _divided(1000), _divided(10), _divided(2)])


def _change_groups(
    shrinker: Shrinker, changes_to_try: Iterable[Callable[[list[int]], list[int]]]
) -> None:
    """Change all the values of a kind at once."""
    for change in changes_to_try:
        number = 0
        while number < len(groups := _groups(draws := shrinker.draws)):
            group = groups[number]
            distances = change([draws[index].distance for index in group])
            changes = ((i, draws[i].at(d)) for i, d in zip(group, distances, strict=True))
            if not shrinker.tries(_changed(draws, changes)):
                number += 1


def drop_turns(shrinker: Shrinker) -> None:
    """Delete a turn that no count accounts for, as when a rejection loop threw it away."""
    number = 0
    while len(draws := shrinker.draws) <= FEW_DRAWS:
        turns = [turn for loop in loops(draws, range(len(draws))) for turn in loop]
        if number >= len(turns):
            return
        if not shrinker.tries([*draws[: turns[number].start], *draws[turns[number].stop :]]):
            number += 1


def lower_together(shrinker: Shrinker) -> None:
    """Values that are equal, or of one kind, may have to keep their differences."""
    number = 0
    while len(draws := shrinker.draws) <= FEW_DRAWS:
        groups = [*_by(draws, lambda draw: draw.value), *_groups(draws)]
        if number >= len(groups):
            return
        _lower(shrinker, groups[number])
        number += 1


def lower_each(shrinker: Shrinker) -> None:
    index = 0
    while index < len(shrinker.draws) <= FEW_DRAWS:
        if (draw := shrinker.draws[index]).value < 0:
            shrinker.tries(_changed(shrinker.draws, [(index, draw._replace(value=-draw.value))]))
        if index < len(shrinker.draws):
            _lower(shrinker, [index])
        index += 1


def lower_pairs(shrinker: Shrinker) -> None:
    """In a very small input, any two values may depend on each other."""
    for pair in combinations(range(10), 2):
        if pair[1] < len(shrinker.draws) <= 10:
            _lower(shrinker, pair)


def count_up(shrinker: Shrinker) -> None:
    """A failure on scattered values has no threshold to find, so small ones are tried in turn."""
    draws = shrinker.draws
    large = [at for at, draw in enumerate(draws) if draw.distance > 10 * _COUNTED_UP]
    if len(large) != 1 or len(draws) > 10:
        return
    [at] = large
    above = (draws[at].at(draws[at].distance + step) for step in (2, 6, 60))
    if all(shrinker.would_fail(_changed(draws, [(at, draw)])) for draw in above):
        return
    for distance in range(_COUNTED_UP):
        if shrinker.tries(_changed(draws, [(at, draws[at].at(distance))])):
            return


PASSES = [
    simplify_long_input,
    delete_whole_items,
    lower_counts,
    simplify_groups,
    delete_items,
    scale_groups,
    drop_turns,
    lower_together,
    lower_each,
    lower_pairs,
    count_up,
]
