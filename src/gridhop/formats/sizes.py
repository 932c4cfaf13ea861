"""How many values the inputs of a format may have."""

from gridhop.formats.model import Block, Choice, Format
from gridhop.formats.polynomial import Atom, Interval

MOST_VALUES = 6_000_000  # So many numbers of 64 bits still fit in 128 MiB.


def most_values(format: Format) -> int:
    """Return how many values an input may have, which is fewer if they are very long."""
    digits = [len(str(end)) for v in format.variables() for end in v.outer_range if v.block.owner]
    return MOST_VALUES * 20 // max([20, *digits])


def smallest_size(format: Format) -> float:
    return _size(format.top, {v.key: v.outer_range for v in format.variables()}, 0)


def largest_size(format: Format) -> float:
    """This is 0 where a limit on a sum or a product makes it hard to tell."""
    variables = format.variables()
    has_product = any(b.slope.constant is None for v in variables for b in v.bounds)
    if has_product or any(repetition.sums for repetition in format.repetitions()):
        return 0
    return _size(format.top, {v.key: v.outer_range for v in variables}, 1)


def _size(block: Block, ranges: dict[Atom, Interval], end: int) -> float:
    total = float(len(block.variables))
    for child in block.children:
        if isinstance(child, Choice):
            total += (max if end else min)(_size(kind, ranges, end) for kind in child.kinds)
        else:
            total += float(min(max(child.count.interval(ranges)[end], 0), 10**18)) * _size(
                child.body, ranges, end
            )
    return total
