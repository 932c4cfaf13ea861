"""Judge the source by a reference: an accepted or a brute-force program."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf

from gridhop.i18n import tr
from gridhop.judging.audit import Audit
from gridhop.judging.judge import Comparison, confirmed
from gridhop.judging.solo import ANSWER_BYTES, SoloJudge
from gridhop.programs.failure import Failure
from gridhop.programs.run import Outcome
from gridhop.programs.runner import Runner
from gridhop.programs.verdicts import how_it_ended, minding_threads

_RunSource = Callable[..., Comparison]  # Takes the answer to judge it by, if there is one.


class ReferenceJudge:
    def __init__(self, solo: SoloJudge, reference: Runner, audit: Audit) -> None:
        self._solo, self._reference, self._audit = solo, reference, audit
        self._has_printed = False

    def compare(
        self,
        input: str,
        timeout: float = inf,
        reference_timeout: float = inf,
        answer: str | None = None,
        *,
        is_final: bool = False,
    ) -> Comparison:
        run_source = partial(self._solo.compare, input, timeout, is_final=is_final)
        if not reference_timeout:
            return replace(run_source(answer=answer), is_compared=False)
        limits = replace(self._solo.limits.within(reference_timeout), output_bytes=ANSWER_BYTES)
        right = minding_threads(self._reference(input, limits, is_plain=is_final))
        if right.stopped:
            result = self._without_reference(input, run_source, answer, right)
        else:
            self._has_printed |= bool(right.stdout.strip())
            result = self._with_reference(input, run_source, answer, right, is_final)
        return replace(result, reference_seconds=right.seconds)

    def confirm(self, failure: Failure, answer: str | None = None) -> Failure | None:
        again = confirmed(
            lambda: self.compare(failure.input, answer=answer, is_final=True), failure
        )
        return again and (self._doubt_of(failure, again) or again)

    def _without_reference(
        self, input: str, run_source: _RunSource, answer: str | None, right: Outcome
    ) -> Comparison:
        assert right.stopped
        notes = how_it_ended(right, self._solo.limits)
        fault = Failure(right.stopped, input, notes=notes, culprit="reference")
        if right.stopped == "RE" and (where := self._audit.of_crash(input, right)):
            fault = replace(fault, notes=[where])
        elif right.stopped not in ("TLE", "MLE"):  # The generator may be breaking the limits.
            return Comparison(len(input.encode()), fault, is_compared=False)
        return self._ruled_out(run_source(answer=answer), fault)

    def _with_reference(
        self, input: str, run_source: _RunSource, answer: str | None, right: Outcome, is_final: bool
    ) -> Comparison:
        result = run_source(answer=right.stdout if answer is None else answer)
        if answer is not None:
            return self._with_known_answer(result, input, answer, right)
        # Blanks at the reference's line ends say nothing of what the judge wants.
        result, failure = replace(result, blanks_differ=False), result.failure
        is_by_answer = failure and (failure.verdict in ("WA", "PE") or failure.culprit != "source")
        if not self._has_printed and (is_by_answer or not failure):
            return replace(
                result, failure=None, postponed=failure, is_compared=False, is_silent=True
            )
        if not failure:
            self._audit.note_agreement(input)
        if not (failure and (is_by_answer or is_final)):
            return result
        gave_out, caveat, is_settled = self._audit.of_answer(
            input, right.seconds, is_final=is_final
        )
        if not gave_out:
            return (
                replace(result, failure=failure.noting(caveat))
                if caveat and is_by_answer
                else result
            )
        result = replace(
            result,
            failure=None if is_by_answer else replace(failure, expected=None),
            postponed=None if is_settled else failure,
        )
        return self._ruled_out(result, Failure("RE", input, notes=[gave_out], culprit="reference"))

    def _with_known_answer(
        self, result: Comparison, input: str, answer: str, right: Outcome
    ) -> Comparison:
        wrong = self._solo.check(input, answer, right.stdout).failure
        if not wrong or wrong.culprit != "source":
            return result
        if gave_out := self._audit.of_answer(input, right.seconds, is_final=True).gave_out:
            return self._ruled_out(
                result, Failure("RE", input, notes=[gave_out], culprit="reference")
            )
        return replace(result, failure=replace(wrong, culprit="reference"))

    def _ruled_out(self, result: Comparison, fault: Failure) -> Comparison:
        return replace(result, ruled_out=fault, is_compared=False)

    def _doubt_of(self, first: Failure, again: Failure) -> Failure | None:
        """The source is to blame only if the reference's two outputs are accepted as equal."""
        if again.culprit != "source" or again.verdict not in ("WA", "PE") or first.expected is None:
            return None
        if not (own := self._solo.check(again.input, first.expected, again.expected or "").failure):
            return None
        if self._solo.has_checker:
            note = tr("It does not accept the reference's own output.")
            return replace(own, culprit="checker", notes=[note, *own.notes])
        note = tr("Two runs of it gave different answers.")
        return replace(own, culprit="reference", notes=[note])
