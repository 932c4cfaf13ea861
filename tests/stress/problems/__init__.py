"""Problems of many shapes, with learners' kinds of mistakes, for the tests and the benchmark."""

import tomllib
from pathlib import Path

from gridhop.classics.export.package import edited

HERE = Path(__file__).parent
MISTAKES = {
    f"{problem}/{name}": edits
    for problem, table in tomllib.loads((HERE / "mistakes.toml").read_text()).items()
    for name, edits in table.items()
}
# No small input shows these.
NEED_SIZE = {
    "best_run/short_array",
    "equal_pairs/overflows",
    "equal_pairs/quadratic",
    "longest_repeat/byte_counter",
}


def programs(mistake, folder):
    """The paths of the wrong program, the right one and the generator."""
    home, wrong = HERE / mistake.split("/")[0], folder / "wrong.cpp"
    wrong.write_text(edited((home / "right.cpp").read_text(), MISTAKES[mistake]))
    return wrong, home / "right.cpp", home / "gen.py"
