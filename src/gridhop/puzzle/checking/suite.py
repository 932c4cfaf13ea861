"""The puzzle's groups, mistakes and output, gathered as one suite."""

import re

from gridhop.classics.check.classic import MAX_CASES
from gridhop.classics.check.suite import Suite
from gridhop.i18n import N_
from gridhop.puzzle.checking import groups
from gridhop.puzzle.checking.facts import fact
from gridhop.puzzle.checking.mistakes import MISTAKES
from gridhop.puzzle.checking.output import read_output
from gridhop.puzzle.checking.simpler import simpler
from gridhop.puzzle.rules import rows
from gridhop.puzzle.solver import SOLVER

SUITE = Suite(
    solver=SOLVER,
    write_case=lambda case: "\n".join([*rows(case.cells), case.lines]) + "0\n",
    end="Z",
    output_per_byte=8,
    limits={"max_moves": groups.LIKELY_MOVES, "max_cases": MAX_CASES},
    tier=groups.tier,
    groups=groups.GROUPS,
    simpler=simpler,
    plain=groups.PLAIN,
    answer=groups.final_cells,
    read_output=read_output,
    is_read_rightly=lambda case, answer: sorted(answer or "") == sorted(case.cells),
    fact=fact,
    is_costly=lambda case: len(case.lines) > 2 * groups.LIKELY_MOVES,
    why_costly=N_("The time goes on long lists of moves."),
    cleaned=lambda case: case._replace(lines=re.sub(r"\n+", "\n", case.lines).lstrip("\n")),
    lenient_judge=N_(
        "a judge that ignores trailing blanks lets through trailing-space, "
        "and blank-line where the extra line comes last"
    ),
    mistakes=MISTAKES,
)
