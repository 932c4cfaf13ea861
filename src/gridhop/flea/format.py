"""The flea's answers as the judge prints them."""

from gridhop.flea.exact import first_landing
from gridhop.flea.reader import read
from gridhop.flea.rules import Landing
from gridhop.problem import Format, Run

LANDS = "After {} jumps the flea lands at ({}, {}).\n"
NEVER = "The flea cannot escape from black squares.\n"


def text(_number: int, landing: Landing | None) -> str:
    return LANDS.format(*landing) if landing else NEVER


def record(landing: Landing | None) -> dict[str, object]:
    return landing._asdict() if landing else dict.fromkeys(Landing._fields)


def batch(block: memoryview, _number: int) -> Run:
    from gridhop.flea.batch import solve_block

    return solve_block(block, LANDS, NEVER)


FORMAT = Format(read, first_landing, text, record, batch)
