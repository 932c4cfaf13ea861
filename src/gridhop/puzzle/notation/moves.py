"""Moves as people write them."""

import re

from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quote
from gridhop.text import as_typed

# The letters for A, B, L and R. A tile goes the opposite way to the gap.
NOTATIONS = {"gap": "ABLR", "tile": "DURL"}
MAX_UNPLAYED = 1000  # A page shows so many of the moves that follow an illegal one.
_RUN = re.compile("([A-Z])([0-9]+)")


def read_moves(text: str, notation: str, longest_run: int) -> str:
    """The gap's moves, one letter each. A run is cut to `longest_run`, by when it is illegal."""
    letters = NOTATIONS[notation]
    text = as_typed(text).rstrip()
    # A judge's list ends in 0, which must not be read as a count.
    text = re.sub(r"(?<![0-9])0$", "", text)
    odd = re.search(rf"[^{letters}{letters.lower()}0-9\s,]|(?<![A-Za-z0-9])[0-9]|(?<![0-9])0", text)
    if odd:
        raise ValueError(_fault(odd.start() + 1, odd[0], notation))
    text = _RUN.sub(lambda run: run[1] * min(int(run[2][:12]), longest_run), text.upper())
    return "".join(text.split()).translate(str.maketrans(letters, NOTATIONS["gap"], ","))


def _fault(number: int, found: str, notation: str) -> str:
    if found in "0123456789":
        message = N_(
            "character {number} of the moves is {found}, "
            "but a count is at least 1 and follows its letter, as in R2"
        )
    elif found.upper() in NOTATIONS["tile"]:
        message = N_(
            "character {number} of the moves is {found}; "
            "for UDLR, the way that the tile goes, add --notation tile"
        )
    elif found.upper() in NOTATIONS["gap"]:
        message = N_(
            "character {number} of the moves is {found}; "
            "for ABLR, the way that the gap goes, drop --notation tile"
        )
    else:
        message = N_("character {number} of the moves is {found}, which is none of {letters}")
    letters = ", ".join(sorted(NOTATIONS[notation]))
    return tr(message, number=number, found=quote(found), letters=letters)


def write_moves(moves: str, notation: str) -> str:
    return moves.translate(str.maketrans(NOTATIONS["gap"], NOTATIONS[notation]))
