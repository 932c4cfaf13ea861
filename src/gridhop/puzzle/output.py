"""Read what a program under test has printed, forgiving its layout.

An answer is the final cells, or None for no final configuration.
"""

import re

from gridhop.puzzle.format import HEADER, NO_BOARD
from gridhop.puzzle.rules import GAP, SIDE
from gridhop.suite import Garbled, Said, resembles

_HEADER = re.compile(r"((?:[Pp][A-Za-z]?[a-z]{3,5}|PUZZLE|Case) ?#? ?-?\d+(?: ?[:.：])?(?: *\n)?)")


def read_output(output: str) -> list[Said]:
    before, *parts = _HEADER.split(output)
    said = [Said(Garbled(before))] if before.strip() else []
    headers, bodies = parts[::2], parts[1::2]
    # Unless the last answer shows otherwise, a message that has no empty line after it may as
    # well lack its own newline, which is a mistake of wording.
    messages_end = bool(bodies) and bodies[-1].endswith("\n") and _is_message(bodies[-1])
    for number, (header, body) in enumerate(zip(headers, bodies, strict=True), 1):
        answer, layout = _read_body(body.strip("\n"))
        newlines = len(body) - len(body.rstrip("\n"))
        is_last = number == len(bodies)
        if header != HEADER.format(number) or body.startswith("\n") or not newlines:
            layout.add("wording")
        is_clear = answer is not None or messages_end or newlines > 1
        if (newlines not in (0, 2 - is_last) and is_clear) or (number == 1 and "\n" in before):
            layout.add("blank-line")
        said.append(Said(answer, frozenset(layout)))
    return said


def _read_body(body: str) -> tuple[object, set[str]]:
    if _is_message(body):
        return None, set() if body + "\n" == NO_BOARD else {"wording"}
    lines = body.split("\n")
    # The judge's spacing first; then none between cells, or a blank before each.
    for start, step in ((0, 2), (0, 1), (1, 2)):
        width = start + step * (SIDE - 1) + 1
        cells = "".join(line.ljust(width)[start:width:step] for line in lines)
        is_board = len(lines) == SIDE and cells.count(GAP) == 1
        if is_board and cells.replace(GAP, "") == "".join(lines).replace(GAP, ""):
            return cells, {"trailing-space" for line in lines if len(line) != width}
    return Garbled(body), set()


def _is_message(body: str) -> bool:
    is_line = "\n" not in body.strip() and len(body) < 200
    return is_line and resembles(body, NO_BOARD)
