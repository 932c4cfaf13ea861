"""Ask the user's checker, which is called as testlib's are and has their exit codes."""

from gridhop.i18n import tr
from gridhop.judging.judge import Checked
from gridhop.programs.failure import Failure
from gridhop.programs.run import Limits
from gridhop.programs.runner import Runner
from gridhop.programs.verdicts import Verdict, has_crashed, how_it_ended, quoted

_REJECTIONS: dict[int, Verdict] = {1: "WA", 2: "PE"}


def ask_checker(checker: Runner, limits: Limits, input: str, expected: str, actual: str) -> Checked:
    files = {"input": input, "output": actual, "answer": expected}
    outcome = checker("", limits, list(files), files)
    if not outcome.stopped:
        return Checked()
    if outcome.stopped != "RE" or outcome.code not in _REJECTIONS or has_crashed(outcome):
        notes = how_it_ended(outcome, limits)
        return Checked(Failure(outcome.stopped, input, expected, actual, notes, culprit="checker"))
    words = (outcome.stderr + outcome.stdout).strip().splitlines()[:6]
    note = quoted(tr("The checker rejects this output."), words)
    return Checked(Failure(_REJECTIONS[outcome.code], input, expected, actual, [note]))
