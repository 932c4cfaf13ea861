"""Judge the source with no reference: by its limits, and by a known answer or a checker."""

from dataclasses import dataclass, replace
from math import inf

from gridhop.i18n import tr
from gridhop.judging.judge import Checked, Comparison, OutputCheck, confirmed
from gridhop.programs.failure import Failure
from gridhop.programs.run import Limits, Outcome
from gridhop.programs.runner import Runner
from gridhop.programs.verdicts import how_it_ended, quoted

ANSWER_BYTES = 64 << 20  # With no answer to measure it by, an output may be this long.
_STDERR_LINES = 6


@dataclass(frozen=True)
class SoloJudge:
    source: Runner
    check: OutputCheck
    limits: Limits
    has_checker: bool = False

    def compare(
        self,
        input: str,
        timeout: float = inf,
        reference_timeout: float = inf,
        answer: str | None = None,
        *,
        is_final: bool = False,
    ) -> Comparison:
        most = ANSWER_BYTES if answer is None else self.limits.output_bytes + 2 * len(answer)
        limits = replace(self.limits.within(timeout), output_bytes=most)
        run = self.source(input, limits, is_plain=is_final)
        checked = Checked()
        if run.stopped:
            notes = how_it_ended(run, self.limits)
            checked = Checked(Failure(run.stopped, input, answer, run.stdout, notes))
        elif answer is not None or self.has_checker:
            checked = self.check(input, run.stdout if answer is None else answer, run.stdout)
        if failure := checked.failure:
            failure = with_standard_error(replace(failure, expected=answer), run)
        return Comparison(
            len(input.encode()),
            failure,
            seconds=run.seconds,
            memory_mib=run.memory_mib,
            share=checked.share,
            blanks_differ=checked.blanks_differ,
        )

    def confirm(self, failure: Failure, answer: str | None = None) -> Failure | None:
        return confirmed(lambda: self.compare(failure.input, answer=answer, is_final=True), failure)


def with_standard_error(failure: Failure, run: Outcome) -> Failure:
    lines = run.stderr.strip().splitlines()[-_STDERR_LINES:]
    if not lines or failure.verdict == "RE":  # The note on a crash has them already.
        return failure
    return failure.noting(quoted(tr("Its standard error ends with:"), lines))
