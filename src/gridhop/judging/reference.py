"""Judge the source by a reference: an accepted or a brute-force program."""

from dataclasses import replace
from functools import partial

from gridhop.i18n import N_, tr
from gridhop.judging.audit import ReferenceAudit
from gridhop.judging.failure import Failure
from gridhop.judging.judge import Judge, Question
from gridhop.judging.judgement import (
    Cost,
    Failed,
    Judgement,
    Passed,
    RuledOut,
    Undecided,
    doubted_failure_in,
)
from gridhop.judging.solo import ANSWER_BYTES, SoloJudge
from gridhop.judging.verdicts import how_it_ended, minding_threads
from gridhop.programs.running.run import Outcome
from gridhop.programs.running.runner import Runner
from gridhop.programs.source.diagnostics import Diagnostic

_ANOTHER_ANSWER = N_("If the problem has several right answers, add --checker.")
_MAY_BE_WRONG = N_("The expected output is the reference's, and it may be wrong:")


class ReferenceJudge(Judge):
    def __init__(self, solo: SoloJudge, reference: Runner, audit: ReferenceAudit) -> None:
        self._solo, self._reference, self._audit = solo, reference, audit
        self._has_printed = False

    def judged(self, question: Question) -> Judgement:
        input, timeout, reference_timeout, answer, is_final = question
        run_source = partial(self._solo.compare, input, timeout, is_final=is_final)
        if not reference_timeout:
            return _ruled_out(run_source(answer=answer), None)
        right = self._run(input, reference_timeout, is_final)
        self._has_printed |= not right.stopped and bool(right.stdout.strip())
        judgement: Judgement
        if right.stopped:
            fault = self._fault_of(input, right)
            has_only_given_out = _only_gave_out(fault)
            fault = fault.with_diagnostics(*self._audit.missing_returns(input))
            if has_only_given_out:
                judgement = _ruled_out(run_source(answer=answer), fault)
            else:  # The generator may be breaking the limits.
                judgement = Failed(Cost(len(input)), fault)
        elif answer is not None:
            judgement = self._by_known_answer(run_source(answer=answer), input, answer, right)
        else:
            judgement = self._by_reference(run_source(answer=right.stdout), question, right)
        return replace(judgement, cost=judgement.cost._replace(reference_seconds=right.seconds))

    def pass_on(self, input: bytes, timeout: float) -> Passed | None:
        right = self._run(input, timeout, is_plain=False)
        if right.stopped or not self._has_printed:
            return None
        own = self._solo.pass_on(input, timeout, right.stdout)
        return own and Passed(own.cost._replace(reference_seconds=right.seconds))

    def _run(self, input: bytes, timeout: float, is_plain: bool) -> Outcome:
        limits = self._solo.limits.within(timeout, ANSWER_BYTES)
        return minding_threads(self._reference(input, limits, is_plain=is_plain))

    def confirm(self, failure: Failure, answer: bytes | None = None) -> Failure | None:
        again = super().confirm(failure, answer)
        return again and (self._doubt_of(failure, again) or again)

    def _fault_of(self, input: bytes, right: Outcome) -> Failure:
        assert right.stopped
        if right.stopped == "RE" and (where := self._audit.of_crash(input, right)):
            return _gave_out(input, where)
        notes = how_it_ended(right, self._solo.limits)
        return Failure(right.stopped, input, notes=notes, culprit="reference")

    def _by_reference(self, own: Judgement, question: Question, right: Outcome) -> Judgement:
        """`own` is how the source does, if the reference's output is the right answer."""
        match own:
            case Failed(failure=failure) if not _rests_on_the_answer(failure):
                return self._without_a_bad_answer(own, right) if question.is_final else own
            case _ if not self._has_printed:
                difference = doubted_failure_in(own)
                return Undecided(own.cost, "the reference has printed nothing", difference)
            case Undecided(cost, "the checker has accepted nothing", Failure() as failure):
                return Failed(cost, _of_the_checker(failure))
            case Failed():
                return audited(own, right.seconds, self._audit, self._solo)
            case Passed():
                self._audit.note_agreement(question.input)
                return Passed(own.cost)  # The reference's blanks say nothing of what a judge wants.
        return own

    def _without_a_bad_answer(self, own: Failed, right: Outcome) -> Judgement:
        """A crash stands by itself, but its report must not show a wrong answer as expected."""
        input = own.failure.input
        if not (where := self._audit.of_answer(input, right.seconds).complaint):
            return own
        failure = replace(own.failure, expected=None)
        return _ruled_out(replace(own, failure=failure), _gave_out(input, where))

    def _by_known_answer(
        self, own: Judgement, input: bytes, answer: bytes, right: Outcome
    ) -> Judgement:
        """The answer judges the source, and the reference too."""
        wrong = self._solo.check(input, answer, right.stdout).sure_failure
        if not wrong or wrong.culprit != "source":
            self._audit.note_agreement(input)
            return own
        if where := self._audit.of_answer(input, right.seconds).complaint:
            # The known answer shows which is wrong, so only the reference is left out.
            if isinstance(own, Passed | Failed):
                return _ruled_out(own, _gave_out(input, where))
            return own
        if not self._solo.has_checker:
            wrong = wrong.noting(tr(_ANOTHER_ANSWER))
        return Failed(own.cost, replace(wrong, culprit="reference"))

    def _doubt_of(self, first: Failure, again: Failure) -> Failure | None:
        """The source is to blame only if the reference's two outputs are accepted as equal."""
        if again.culprit != "source" or again.verdict not in ("WA", "PE") or first.expected is None:
            return None
        own = self._solo.check(again.input, first.expected, again.expected or b"").sure_failure
        if not own:
            return None
        if self._solo.has_checker:
            return _of_the_checker(own)
        note = tr("Two runs of it gave different answers.")
        return replace(own, culprit="reference", notes=[note])


def audited(own: Failed, seconds: float, audit: ReferenceAudit, solo: SoloJudge) -> Judgement:
    """The source differs from the answer that the reference gave in so many seconds."""
    failure = own.failure

    def is_the_sources(output: bytes) -> bool:
        is_new = output != failure.expected
        return is_new and not solo.check(failure.input, output, failure.actual).failure

    limits = replace(solo.limits, output_bytes=ANSWER_BYTES)
    complaint, is_past_capacity, gaps = audit.of_difference(
        failure.input, seconds, limits, is_the_sources
    )
    if not complaint:
        return replace(own, failure=failure.noting(*gaps))
    disputed = failure.noting(tr(_MAY_BE_WRONG), complaint.note())
    if not is_past_capacity:
        return Undecided(own.cost, "a check speaks against the reference", disputed)
    if not audit.has_run_cleanly():
        return Undecided(own.cost, "the reference has never run cleanly", disputed)
    return RuledOut(own.cost, _gave_out(failure.input, complaint))


def _of_the_checker(rejection: Failure) -> Failure:
    note = tr("It does not accept the reference's own output.")
    return replace(rejection, culprit="checker", notes=[note, *rejection.notes])


def _rests_on_the_answer(failure: Failure) -> bool:
    return failure.verdict in ("WA", "PE") or failure.culprit != "source"


def _gave_out(input: bytes, where: Diagnostic) -> Failure:
    return Failure("RE", input, culprit="reference", diagnostics=[where])


def _only_gave_out(fault: Failure) -> bool:
    """A brute force may run out of time, memory, stack or array on a valid input."""
    return fault.is_past_a_limit or bool(fault.diagnostics)


def _ruled_out(own: Judgement, fault: Failure | None) -> Judgement:
    ruled_out = RuledOut(own.cost, fault)
    return replace(own, ruled_out=ruled_out) if isinstance(own, Failed) else ruled_out
