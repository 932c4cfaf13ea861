"""Judge the source by a reference: an accepted or a brute-force program."""

from dataclasses import dataclass, replace
from math import inf

from gridhop.i18n import tr
from gridhop.judging.judge import Comparison, confirmed
from gridhop.judging.solo import ANSWER_BYTES, SoloJudge
from gridhop.programs.failure import Failure
from gridhop.programs.runner import Runner
from gridhop.programs.verdicts import how_it_ended


@dataclass(frozen=True)
class ReferenceJudge:
    solo: SoloJudge
    reference: Runner

    def compare(
        self,
        input: str,
        timeout: float = inf,
        reference_timeout: float = inf,
        answer: str | None = None,
    ) -> Comparison:
        limits = replace(self.solo.limits.within(reference_timeout), output_bytes=ANSWER_BYTES)
        right = self.reference(input, limits)
        result = Comparison(len(input.encode()), reference_seconds=right.seconds)
        if right.stopped:
            notes = how_it_ended(right, self.solo.limits)
            fault = Failure(right.stopped, input, notes=notes, culprit="reference")
            is_slow = right.stopped == "TLE"
            return replace(result, ruled_out=fault) if is_slow else replace(result, failure=fault)
        if answer is not None:
            wrong = self.solo.check(input, answer, right.stdout).failure
            if wrong and wrong.culprit == "source":
                return replace(result, failure=replace(wrong, culprit="reference"))
        result = self.solo.compare(input, timeout, answer=right.stdout)
        return replace(result, reference_seconds=right.seconds)

    def confirm(self, failure: Failure, answer: str | None = None) -> Failure | None:
        again = confirmed(self, failure, answer)
        return again and (self._doubt_of(failure, again) or again)

    def _doubt_of(self, first: Failure, again: Failure) -> Failure | None:
        """The source is to blame only if the reference's two outputs are accepted as equal."""
        if again.culprit != "source" or again.verdict not in ("WA", "PE"):
            return None
        if not (
            own := self.solo.check(again.input, first.expected or "", again.expected or "").failure
        ):
            return None
        if self.solo.has_checker:
            note = tr("It does not accept the reference's own output.")
            return replace(own, culprit="checker", notes=[note, *own.notes])
        note = tr("Two runs of it gave different answers.")
        return replace(own, culprit="reference", notes=[note])
