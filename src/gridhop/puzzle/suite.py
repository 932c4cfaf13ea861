"""What the judge needs to know about the puzzle."""

from gridhop.puzzle import groups
from gridhop.puzzle.format import FORMAT
from gridhop.puzzle.mistakes import MISTAKES
from gridhop.puzzle.output import read_output
from gridhop.puzzle.rules import rows
from gridhop.suite import MAX_CASES, Suite

SUITE = Suite(
    format=FORMAT,
    write_case=lambda case: "\n".join([*rows(case.cells), case.lines]) + "0\n",
    end="Z",
    limits={"max_moves": groups.LIKELY_MOVES, "max_cases": MAX_CASES},
    tier=groups.tier,
    groups=groups.GROUPS,
    smaller=groups.smaller,
    read_output=read_output,
    mistakes=MISTAKES,
)
