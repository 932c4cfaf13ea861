"""The puzzle's tiers, and its seeded test cases."""

import re
from collections.abc import Iterator
from itertools import cycle, product
from random import Random
from string import ascii_uppercase

from gridhop.classics.check.classic import Group, Input, Tier
from gridhop.i18n import N_
from gridhop.puzzle.rules import (
    CELLS,
    GAP,
    MOVES,
    OPPOSITE,
    SIDE,
    Case,
    Illegal,
    neighbours,
    replay,
)

LIKELY_MOVES = 80
ALLOWED_MOVES = 20_000
CENTRE = CELLS // 2
EXITS = neighbours(SIDE, SIDE)

SAMPLE = [
    Case("TRGSJXDOKIM VLNWPABEUQHCF", "ARRBBL"),
    Case("ABCDEFGHIJKLMNOPQRS TUVWX", "AAA\nLLLL"),
    Case("ABCDEFGHIJKLMNOPQRS TUVWX", "AAAAABBRRRLL"),
]
_LONG_SHAPES = list(product([120, 600, 3000, ALLOWED_MOVES], [70, ALLOWED_MOVES]))  # Moves, width.
_VALID_LINES = re.compile("(?:[ABLR]++\n?)*+")


def tier(input: Input[Case]) -> Tier | None:
    for cells, lines in input.cases:
        is_board = len(set(cells)) == CELLS and set(cells) <= set(ascii_uppercase + GAP)
        if not (is_board and _VALID_LINES.fullmatch(lines)):
            return None
    longest = max((len(case.moves) for case in input.cases), default=0)
    if longest > ALLOWED_MOVES:
        return None
    has_z = any("Z" in case.cells for case in input.cases)
    is_likely = input.cases and input.final_newline and longest <= LIKELY_MOVES and not has_z
    return "likely" if is_likely else "allowed"


def tidy(gap: int) -> str:
    """Return the letters in order, around a gap in this cell."""
    return ascii_uppercase[:gap] + GAP + ascii_uppercase[gap : CELLS - 1]


# The gap goes out and back, far from any edge, so that no mistake of logic is likely to show.
PLAIN = [Case(tidy(CENTRE), "AB"), Case(tidy(CENTRE - 1), "RL"), Case(tidy(CENTRE + 1), "BA")]
STILL = Case(tidy(CENTRE), "")
MOVED = Case(tidy(CENTRE), "AL")
AT_EDGE = {"A": tidy(2), "B": tidy(22), "L": tidy(10), "R": tidy(14)}  # Where each is illegal.
OFF_EDGE = {way: Case(cells, way) for way, cells in AT_EDGE.items()}


def final_cells(case: Case) -> str | None:
    final = replay(case)
    return None if isinstance(final, Illegal) else final


def shuffled(rng: Random) -> str:
    tiles = [*rng.sample(ascii_uppercase[:CELLS], CELLS - 1), GAP]
    return "".join(rng.sample(tiles, CELLS))


def legal_moves(rng: Random, cells: str, length: int) -> str:
    gap, moves = cells.index(GAP), []
    for _ in range(length):
        move, gap = rng.choice(list(EXITS[gap].items()))
        moves.append(move)
    return "".join(moves)


def wrapped(moves: str, width: int) -> str:
    return "\n".join(moves[start : start + width] for start in range(0, len(moves), width))


def legal_part(case: Case, more: int = 0) -> Case:
    """Return the case with its list cut before the illegal move, or `more` moves later."""
    final = replay(case)
    return cut(case, final.before + more) if isinstance(final, Illegal) else case


def cut(case: Case, moves: int) -> Case:
    """Return the case with at most so many moves."""
    kept = re.match(f"(?:.\n?){{0,{moves}}}", case.lines)
    return case._replace(lines=kept[0].rstrip() if kept and len(case.moves) > moves else case.lines)


def gap_after(case: Case) -> int:
    """Return where the gap is when the list ends or becomes illegal."""
    return str(replay(legal_part(case))).index(GAP)


def _legal(rng: Random, lengths: range = range(1, 13)) -> Iterator[Case]:
    while True:
        cells = shuffled(rng)
        yield Case(cells, legal_moves(rng, cells, rng.choice(lengths)))


def _lines(rng: Random) -> Iterator[Case]:
    for cells, moves in _legal(rng, range(2, 13)):
        yield Case(cells, wrapped(moves, rng.randint(1, 5)) + rng.choice(["", "", "\n"]))


def _illegal(rng: Random) -> Iterator[Case]:
    for case in _legal(rng, range(4)):
        way = rng.choice("ABLR")
        moves = legal_part(case._replace(lines=case.lines + way * SIDE), 1).moves
        back = OPPOSITE[way]
        rest = rng.choice(["", back, back * 2, "".join(rng.choices("ABLR", k=rng.randint(1, 30)))])
        yield case._replace(lines=wrapped(moves + rest, rng.choice([2, 5, LIKELY_MOVES])))
        yield from [next(_legal(rng))] * rng.randint(0, 1)


def _full(rng: Random) -> Iterator[Case]:
    for width in cycle([LIKELY_MOVES, LIKELY_MOVES, 70, 10, 1]):
        cells, moves = next(_legal(rng, range(LIKELY_MOVES, LIKELY_MOVES + 1)))
        yield Case(cells, wrapped(moves, width))


def _random(rng: Random) -> Iterator[Case]:
    for cells, moves in _legal(rng, range(LIKELY_MOVES + 1)):
        if moves and rng.random() < 0.3:
            at = rng.randrange(len(moves))
            moves = moves[:at] + rng.choice("ABLR") + moves[at + 1 :]
        yield Case(cells, wrapped(moves, rng.choice([7, 30, LIKELY_MOVES])))


def _z_tiles(rng: Random) -> Iterator[Case]:
    for number, (cells, moves) in enumerate(_legal(rng)):
        if (tile := cells[number % CELLS]) != GAP:
            yield Case(cells.replace(tile, "Z"), moves)


def _long(rng: Random) -> Iterator[Case]:
    for length, width in cycle(_LONG_SHAPES):
        cells = shuffled(rng)
        yield Case(cells, wrapped(legal_moves(rng, cells, length), width))


def _long_illegal(rng: Random) -> Iterator[Case]:
    for length, width in cycle(_LONG_SHAPES):
        way = rng.choice("ABLR")
        yield Case(AT_EDGE[way], wrapped(way + "".join(rng.choices("ABLR", k=length - 1)), width))


GROUPS = [
    Group("sample", "likely", N_("the statement's sample"), lambda _: SAMPLE),
    Group(
        "alone",
        "likely",
        N_("one puzzle a file, with no moves and the gap in a corner"),
        lambda _: [Case(tidy(gap), "") for gap in (0, CELLS - 1)],
        per_file=1,
    ),
    Group("legal", "likely", N_("short legal lists, on one line"), _legal, 50),
    Group(
        "edges",
        "likely",
        N_("each gap cell with each move, and with none"),
        lambda _: [Case(tidy(gap), move) for gap in range(CELLS) for move in [*MOVES, ""]],
    ),
    Group("lines", "likely", N_("legal lists over several lines"), _lines, 50),
    Group(
        "illegal", "likely", N_("illegal moves, then more moves, lines and puzzles"), _illegal, 150
    ),
    Group("full", "likely", N_("lists of 80 moves"), _full, 20),
    Group("random", "likely", N_("many puzzles of every kind in a file"), _random, 300),
    Group("z-tiles", "allowed", N_("the tile Z in each cell"), _z_tiles, 50),
    Group("long", "allowed", N_("lists of up to 20,000 moves"), _long, 8, per_file=2),
    Group(
        "long-after",
        "allowed",
        N_("long lists after an illegal move"),
        _long_illegal,
        8,
        per_file=2,
    ),
    Group("no-newline", "allowed", N_("no newline after the Z"), _legal, 2, final_newline=False),
    Group("empty", "allowed", N_("no puzzle, only the Z"), lambda _: []),
]
