"""What the judge needs to know about the flea."""

from gridhop.flea import groups
from gridhop.flea.format import FORMAT
from gridhop.flea.mistakes import MISTAKES
from gridhop.flea.output import read_output
from gridhop.flea.reader import MAX_SIDE
from gridhop.suite import MAX_CASES, Suite

SUITE = Suite(
    format=FORMAT,
    write_case=lambda case: "{} {} {} {} {}\n".format(*case),
    end="0 0 0 0 0",
    limits={"max_side": MAX_SIDE, "max_value": groups.LIKELY_VALUE, "max_cases": MAX_CASES},
    tier=groups.tier,
    groups=groups.GROUPS,
    smaller=groups.smaller,
    read_output=read_output,
    mistakes=MISTAKES,
)
