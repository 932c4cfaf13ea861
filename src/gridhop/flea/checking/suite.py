"""The flea's groups, mistakes and output, gathered as one suite."""

from gridhop.classics.check.classic import MAX_CASES
from gridhop.classics.check.suite import Suite
from gridhop.flea.checking import groups
from gridhop.flea.checking.facts import fact, is_on_path, right_answer
from gridhop.flea.checking.mistakes import MISTAKES
from gridhop.flea.checking.output import read_output
from gridhop.flea.checking.simpler import simpler
from gridhop.flea.reader import MAX_SIDE
from gridhop.flea.solver import SOLVER
from gridhop.i18n import N_

SUITE = Suite(
    solver=SOLVER._replace(answer=right_answer),
    write_case=lambda case: "{} {} {} {} {}\n".format(*case),
    end="0 0 0 0 0",
    output_per_byte=8,
    limits={"max_side": MAX_SIDE, "max_value": groups.LIKELY_VALUE, "max_cases": MAX_CASES},
    tier=groups.tier,
    groups=groups.GROUPS,
    simpler=simpler,
    plain=groups.PLAIN,
    answer=right_answer,
    read_output=read_output,
    is_read_rightly=is_on_path,
    fact=fact,
    is_costly=lambda case: right_answer(case) is None,
    why_costly=N_("The time goes on fleas that never land. A cap of 2S jumps is enough."),
    lenient_judge=N_(
        "a judge that ignores trailing blanks lets through only a blank after a sentence, "
        "or a missing last newline"
    ),
    mistakes=MISTAKES,
)
