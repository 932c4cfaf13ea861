"""Judge the source with no reference: by its limits, and by a known answer or a checker."""

from dataclasses import dataclass, replace

from gridhop.i18n import tr
from gridhop.i18n.quoting import quoted
from gridhop.judging.failure import Failure
from gridhop.judging.judge import Checked, Judge, OutputCheck, Question, cost_of
from gridhop.judging.judgement import Failed, Judgement, Passed, Undecided
from gridhop.judging.verdicts import how_it_ended
from gridhop.programs.running.run import Limits, Outcome
from gridhop.programs.running.runner import Runner

ANSWER_BYTES = 64 << 20  # With no answer to measure it by, an output may be this long.
_STDERR_LINES = 6
_UNJUDGED_BYTES = 1 << 12  # A report shows no more than this.


@dataclass(frozen=True)
class SoloJudge(Judge):
    source: Runner
    check: OutputCheck
    limits: Limits
    has_checker: bool = False

    def judged(self, question: Question) -> Judgement:
        input, timeout, _, answer, is_final = question
        most = self.limits.output_bytes + 2 * len(answer or b"")
        if answer is None or self.has_checker:
            most = max(most, ANSWER_BYTES)
        limits = self.limits.within(timeout, most)
        run = self.source(input, limits, is_plain=is_final)
        checked, cost = self._checked(input, answer, run), cost_of(input, run)
        if not checked.failure and answer is None and not self.has_checker:
            return Passed(cost, unjudged_output=run.stdout[:_UNJUDGED_BYTES])
        if not checked.failure:
            return Passed(cost, "blanks differ" if checked.blanks_differ else None)
        failure = with_standard_error(replace(checked.failure, expected=answer), run)
        if checked.doubt:
            return Undecided(cost, checked.doubt, failure)
        return Failed(cost, failure, checked.share)

    def pass_on(self, input: bytes, timeout: float, answer: bytes | None = None) -> Passed | None:
        judgement = self.compare(input, timeout, answer=answer)
        return judgement if isinstance(judgement, Passed) else None

    def _checked(self, input: bytes, answer: bytes | None, run: Outcome) -> Checked:
        if run.stopped:
            notes = how_it_ended(run, self.limits)
            return Checked(Failure(run.stopped, input, answer, run.stdout, notes))
        if answer is not None:
            return self.check(input, answer, run.stdout)
        return self.check(input, run.stdout, run.stdout) if self.has_checker else Checked()


def with_standard_error(failure: Failure, run: Outcome) -> Failure:
    lines = run.stderr.strip().splitlines()[-_STDERR_LINES:]
    if not lines or failure.verdict == "RE":  # The note on a crash has them already.
        return failure
    return failure.noting(quoted(tr("Its standard error ends with:"), lines))
