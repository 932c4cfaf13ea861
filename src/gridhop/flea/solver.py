"""The flea's answers as the judge prints them."""

from gridhop.classics.solving.solver import Batch, Solver
from gridhop.flea.exact import first_landing
from gridhop.flea.reader import read
from gridhop.flea.rules import Landing

LANDS = "After {} jumps the flea lands at ({}, {}).\n"
NEVER = "The flea cannot escape from black squares.\n"
_LANDS_JSON = '{"case": {}, "jumps": {}, "x": {}, "y": {}}\n'
_NEVER_JSON = '{"case": {}, "jumps": null, "x": null, "y": null}\n'


def text(_number: int, landing: Landing | None) -> str:
    return LANDS.format(*landing) if landing else NEVER


def record(landing: Landing | None) -> dict[str, object]:
    return landing._asdict() if landing else dict.fromkeys(Landing._fields)


def batch(block: memoryview, number: int, as_json: bool) -> Batch:
    from gridhop.flea.batch.text import solve_block

    if as_json:
        return solve_block(block, number, _LANDS_JSON, _NEVER_JSON)
    return solve_block(block, None, LANDS, NEVER)


SOLVER = Solver(read, first_landing, text, record, batch)
