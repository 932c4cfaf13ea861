"""Boards and moves as people write them on a command line."""

import re
from collections.abc import Sequence
from math import isqrt

from gridhop.encoding import as_typed
from gridhop.phrases import quote

GAP_MARKS = frozenset("0_*.")
# The letters for A, B, L and R. A tile goes the opposite way to the gap.
NOTATIONS = {"gap": "ABLR", "tile": "DURL"}


def read_rows(text: str) -> list[list[str | None]]:
    text = as_typed(text)
    lines = [line for line in re.split(r"[/\r\n]", text) if line]
    if _is_words(lines):
        rows = [
            _words(line, "," in text and not _has_mark(lines)) for line in lines if line.strip()
        ]
    else:
        rows = [list(line) for line in lines]
    if len(rows) == 1 and "/" not in text and (side := isqrt(len(rows[0]))) ** 2 == len(rows[0]):
        rows = [rows[0][row * side : (row + 1) * side] for row in range(side)]
    return [[cell if cell.strip() and cell not in GAP_MARKS else None for cell in r] for r in rows]


def _is_words(lines: list[str]) -> bool:
    """Do blanks and commas part the cells, or is each character one?"""
    if _has_mark(lines) or any("," in line for line in lines):
        return True
    # With no gap either way, choose the reading whose error makes sense.
    return "".join(lines).count(" ") > 1 and all(len(line.split()) > 1 for line in lines)


def _has_mark(lines: list[str]) -> bool:
    return any(word in GAP_MARKS for line in lines for word in _words(line, False))


def _words(line: str, keep_empty: bool) -> list[str]:
    return [word for part in line.split(",") for word in part.split() or [""] * keep_empty]


def write_rows(rows: Sequence[Sequence[str | None]]) -> str:
    """One row a line, in columns, as `read_rows` takes it."""
    size = max(len(cell or "_") for row in rows for cell in row)
    text = "\n".join(" ".join((cell or "_").rjust(size) for cell in row) for row in rows)
    return text + "/" * (len(rows) == 1)


def read_moves(text: str, notation: str, longest_run: int) -> str:
    """The gap's moves, one letter each. A run is cut to `longest_run`, by when it is illegal."""
    letters = NOTATIONS[notation]
    text = as_typed(text).rstrip()
    # A judge's list ends in 0, which must not be read as a count.
    text = re.sub(r"(?<![0-9])0$", "", text)
    odd = re.search(rf"[^{letters}{letters.lower()}0-9\s,]|(?<![A-Za-z0-9])[0-9]|(?<![0-9])0", text)
    if odd:
        raise ValueError(f"character {odd.start() + 1} of the moves is {_fault(odd[0], notation)}")
    text = re.sub(
        r"([A-Z])([0-9]+)", lambda run: run[1] * min(int(run[2][:12]), longest_run), text.upper()
    )
    return "".join(text.split()).translate(str.maketrans(letters, NOTATIONS["gap"], ","))


def _fault(found: str, notation: str) -> str:
    if found in "0123456789":
        return f"{quote(found)}, but a count is at least 1 and follows its letter, as in R2"
    if found.upper() in NOTATIONS["tile"]:
        return f"{quote(found)}; for UDLR, the way that the tile goes, add --notation tile"
    if found.upper() in NOTATIONS["gap"]:
        return f"{quote(found)}; for ABLR, the way that the gap goes, drop --notation tile"
    return f"{quote(found)}, which is none of {', '.join(sorted(NOTATIONS[notation]))}"


def write_moves(moves: str, notation: str) -> str:
    return moves.translate(str.maketrans(NOTATIONS["gap"], NOTATIONS[notation]))
