"""Judge the source by a reference: an accepted or a brute-force program."""

from dataclasses import dataclass, replace
from math import inf

from gridhop.i18n import tr
from gridhop.judging.judge import Comparison, OutputCheck
from gridhop.programs.failure import Failure, confirm
from gridhop.programs.run import Limits, Outcome
from gridhop.programs.runner import Runner
from gridhop.programs.verdicts import how_it_ended

_REFERENCE_BYTES = 64 << 20


@dataclass(frozen=True)
class ReferenceJudge:
    source: Runner
    reference: Runner
    check: OutputCheck
    limits: Limits
    has_checker: bool = False

    def compare(
        self,
        input: str,
        timeout: float = inf,
        reference_timeout: float = inf,
        answer: str | None = None,
    ) -> Comparison:
        right = self._run(self.reference, input, reference_timeout, _REFERENCE_BYTES)
        result = Comparison(len(input.encode()), reference_seconds=right.seconds)
        if right.stopped:
            notes = how_it_ended(right, self.limits)
            fault = Failure(right.stopped, input, right.stdout, notes=notes, culprit="reference")
            is_slow = right.stopped == "TLE"
            return replace(result, ruled_out=fault) if is_slow else replace(result, failure=fault)
        if answer is not None:
            wrong = self.check(input, answer, right.stdout).failure
            if wrong and wrong.culprit == "source":
                return replace(result, failure=replace(wrong, culprit="reference"))
        most = self.limits.output_bytes + 2 * len(right.stdout)
        mine = self._run(self.source, input, timeout, most)
        if mine.stopped:
            notes = how_it_ended(mine, self.limits)
            failure = Failure(mine.stopped, input, right.stdout, mine.stdout, notes)
            return replace(result, failure=failure, seconds=mine.seconds)
        checked = self.check(input, right.stdout, mine.stdout)
        return replace(result, seconds=mine.seconds, **checked._asdict())

    def confirm(self, failure: Failure) -> Failure | None:
        again = confirm(
            lambda: self.compare(failure.input),
            fails=lambda run: run.failure and run.failure.culprit == failure.culprit,
            is_slow=lambda _: failure.verdict == "TLE",
        )
        if not (again and again.failure):
            return None
        return self._doubt_of(failure, again.failure) or again.failure

    def _doubt_of(self, first: Failure, again: Failure) -> Failure | None:
        """The source is to blame only if the reference's two outputs are accepted as equal."""
        if again.culprit != "source" or again.verdict not in ("WA", "PE"):
            return None
        if not (own := self.check(again.input, first.expected, again.expected).failure):
            return None
        if self.has_checker:
            note = tr("It does not accept the reference's own output.")
            return replace(own, culprit="checker", notes=[note, *own.notes])
        note = tr("Two runs of it gave different answers.")
        return replace(own, culprit="reference", notes=[note])

    def _run(self, runner: Runner, input: str, timeout: float, output_bytes: int) -> Outcome:
        seconds = min(timeout, self.limits.seconds)
        return runner(input, Limits(seconds, self.limits.memory_mib, output_bytes))
