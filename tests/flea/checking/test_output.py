import pytest

from gridhop.classics.check.answers import Garbled
from gridhop.flea.checking.output import read_output

LANDS, NEVER = (
    "After 1 jumps the flea lands at (3, 5).\n",
    "The flea cannot escape from black squares.\n",
)
RIGHT, MISWORDED = ((1, 3, 5), set()), ((1, 3, 5), {"wording"})


@pytest.mark.parametrize(
    ("output", "parsed"),
    [
        ("", []),
        (LANDS + NEVER, [RIGHT, (None, set())]),
        (LANDS.replace("jumps", "jump"), [MISWORDED]),
        (LANDS.replace("1", "01"), [MISWORDED]),
        (LANDS[:-1] + LANDS, [MISWORDED, RIGHT]),
        (LANDS + "\n", [MISWORDED]),
        (NEVER.lower(), [(None, {"wording"})]),
        ("S? " + LANDS, [(Garbled("S? ", True), set()), RIGHT]),
        ("1 3 5\n", [(Garbled("1 3 5\n", True), set())]),
    ],
)
def test_output(output, parsed):
    assert read_output(output) == parsed
