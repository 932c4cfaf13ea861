"""The seeded inputs that `solve` is timed on. Each yields the pieces of one file."""

from collections.abc import Iterator
from random import Random

from gridhop.flea.checking.groups import late_landing
from gridhop.flea.exact import first_landing
from gridhop.puzzle.rules import SIDE, neighbours, rows

EXITS = [list(exits.items()) for exits in neighbours(SIDE, SIDE)]
LINE = 70


def flea_random(rng: Random, scale: float) -> Iterator[str]:
    for _ in range(round(1_000_000 * scale)):
        x, y = rng.randint(0, 2000), rng.randint(0, 2000)
        yield f"{rng.randint(1, 1000)} {x} {y} {rng.randint(1, 2000)} {rng.randint(1, 2000)}\n"
    yield "0 0 0 0 0\n"


def flea_hard(rng: Random, scale: float) -> Iterator[str]:
    for number in range(round(200_000 * scale)):
        side = rng.randint(500, 1000)
        x, a = rng.randrange(side), rng.randrange(1, side)
        kinds = f"{x} {a} {a}", f"{x + 1} {a} {a}", f"{x} 1 1", f"0 {a} {2 * side}"
        yield f"{side} {x} {kinds[number % 4]}\n"
    yield "0 0 0 0 0\n"


def flea_late(rng: Random, scale: float) -> Iterator[str]:
    """Each creeps across its square or along a diagonal, and lands after 100 jumps or more."""
    count = round(200_000 * scale)
    while count:
        case = late_landing(rng, rng.randint(500, 1000))
        if (landing := first_landing(case)) and landing.jumps >= 100:
            count -= 1
            yield "{} {} {} {} {}\n".format(*case)
    yield "0 0 0 0 0\n"


def puzzle_many(rng: Random, scale: float) -> Iterator[str]:
    for _ in range(round(200_000 * scale)):
        yield from _puzzle(rng, rng.randint(0, 100))
    yield "Z\n"


def puzzle_long(rng: Random, scale: float) -> Iterator[str]:
    yield from _puzzle(rng, round(20_000_000 * scale))
    yield "Z\n"


def _puzzle(rng: Random, length: int) -> Iterator[str]:
    cells = "".join(rng.sample("ABCDEFGHIJKLMNOPQRSTUVWX ", 25))
    yield "\n".join(rows(cells))
    gap = cells.index(" ")
    for start in range(0, length or 1, LINE):
        line = ["\n"]
        for _ in range(min(LINE, length - start)):
            move, gap = EXITS[gap][int(rng.random() * len(EXITS[gap]))]
            line.append(move)
        yield "".join(line)
    yield "0\n"


WORKLOADS = {
    "flea-random": flea_random,
    "flea-hard": flea_hard,
    "flea-late": flea_late,
    "puzzle-many": puzzle_many,
    "puzzle-long": puzzle_long,
}
# For each, the workload and what to replace in it.
UNTIDY = [
    ("flea-random", "a blank at each line's end", b"\n", b" \n"),
    ("flea-random", "two blanks between numbers", b" ", b"  "),
    ("puzzle-many", "a blank at each line's end", b"\n", b" \n"),
    ("puzzle-many", "an empty line between puzzles", b"0\n", b"0\n\n"),
    ("puzzle-long", "a blank at each line's end", b"\n", b" \n"),
]
