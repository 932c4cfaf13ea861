"""Judge the source by an interactor, which talks to it and then rules as a checker does."""

from dataclasses import dataclass, replace
from itertools import groupby
from threading import Event

from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quoted
from gridhop.judging.checker import (
    HELPER_LIMITS,
    arguments_of,
    checked_by,
    files_for,
    helpers_ruling,
)
from gridhop.judging.conventions import LIKE_TESTLIB
from gridhop.judging.failure import Failure
from gridhop.judging.judge import Checked, Judge, OutputCheck, Question, cost_of
from gridhop.judging.judgement import Failed, Judgement, Passed, Undecided
from gridhop.judging.solo import ANSWER_BYTES, with_standard_error
from gridhop.judging.verdicts import how_it_ended
from gridhop.problems.problem import Helper, Problem
from gridhop.programs.running.dialogue import Dialogue, Speaker, run_dialogue
from gridhop.programs.running.run import Limits, Program
from gridhop.programs.running.run_folder import FolderPool
from gridhop.system.pauses import despite_pauses
from gridhop.text import without_crlf

_SHOWN_LINES = 24
_INTERACTOR_SECONDS = 10  # On top of twice the source's limit, since no judge is strict with it.
_WAITING = N_("It was not slow: it was waiting, and so was the interactor.")
_NO_NEWLINE = N_("Its last line has no newline, so the interactor may be waiting for the rest.")
LACKS_CHECKER = N_(
    "the interactor writes an output file, which nothing has judged; "
    "if it leaves the verdict to a checker, give --checker"
)
_NOT_FLUSHED = N_(
    "This output came only once its input was closed, so it was probably never flushed. "
    "Flush after each line: cout << endl, fflush(stdout), or print(..., flush=True)."
)


class Talker:
    """One side's program, with a folder for each of its runs."""

    def __init__(self, program: Program) -> None:
        self.program, self.folders = program, FolderPool(program.folder)


@dataclass(frozen=True)
class InteractiveJudge(Judge):
    solution: Talker
    helper: Talker
    checker: OutputCheck | None  # It is given what the interactor has written.
    interactor: Helper
    problem: Problem
    cancel: Event

    def judged(self, question: Question) -> Judgement:
        input, timeout, _, answer, _ = question
        own = self.problem.limits.within(timeout, ANSWER_BYTES)
        dialogue = despite_pauses(lambda: self._dialogue(input, answer, own))
        checked = self._ruling(dialogue, input)
        written = without_crlf(dialogue.interactor.files.get("output", b""))
        if self.checker and not checked.failure:
            checked = self.checker(input, written if answer is None else answer, written)
        cost = cost_of(input, dialogue.solution)
        if not checked.failure:
            return Passed(cost, "lacks a checker" if written.strip() and not self.checker else None)
        failure = with_standard_error(replace(checked.failure, expected=None), dialogue.solution)
        if checked.doubt:
            return Undecided(cost, checked.doubt, failure)
        return Failed(cost, failure.noting(_transcript(dialogue)), checked.share)

    def _dialogue(self, input: bytes, answer: bytes | None, own: Limits) -> Dialogue:
        other = replace(HELPER_LIMITS, seconds=2 * self.problem.seconds + _INTERACTOR_SECONDS)
        files = {"input": input, "answer": answer or b"", **files_for(self.interactor)}
        arguments = arguments_of(self.interactor, self.problem)
        if answer is None and self.interactor.convention in LIKE_TESTLIB:
            arguments.remove("answer")
        with self.solution.folders.one() as mine, self.helper.folders.one() as its:
            for name, data in files.items():
                its.put(name, data)
            solution = Speaker(self.solution.program, mine, own)
            interactor = Speaker(self.helper.program, its, other, arguments)
            return run_dialogue(solution, interactor, self.cancel)

    def _ruling(self, dialogue: Dialogue, input: bytes) -> Checked:
        """The side that went wrong first is to blame, since the other then talks to nobody."""
        run, interactor = dialogue.solution, dialogue.interactor
        about = Failure("WA", input, None, run.stdout)
        if dialogue.is_deadlock:
            return Checked(_deadlock(dialogue, replace(about, verdict="TLE")))
        ruling = helpers_ruling(self.interactor, interactor, self.problem)
        checked = checked_by(
            self.interactor, ruling, interactor, replace(about, culprit="interactor")
        )
        has_rejected = bool(checked.failure and checked.failure.culprit == "source")
        is_own_end = run.stopped != "RE" or dialogue.solution_ended_first or not checked.failure
        if run.stopped and is_own_end and interactor.stopped not in ("TLE", "OLE"):
            # What the interactor has said of itself may be why the solution crashed.
            complaint = (
                checked.failure.notes
                if checked.failure and has_rejected and run.stopped == "RE"
                else []
            )
            notes = [*how_it_ended(run, self.problem.limits), *complaint]
            return Checked(replace(about, verdict=run.stopped, notes=notes))
        if dialogue.solution_ended_first and "EOFError" in interactor.stderr:
            return Checked(
                about.noting(tr("It ended while the interactor was still waiting for it."))
            )
        return checked


def _deadlock(dialogue: Dialogue, about: Failure) -> Failure:
    if dialogue.has_stopped_reading:
        return about.noting(
            tr("It stopped reading what the interactor said, until both had to wait.")
        )
    own, its = dialogue.held_back
    solution_spoke_last, last = dialogue.messages[-1] if dialogue.messages else (True, "\n")
    if solution_spoke_last and not (own or last.endswith("\n")):
        return about.noting(tr(_WAITING), tr(_NO_NEWLINE))
    if solution_spoke_last and (its or dialogue.interactor_hangs):
        note = _not_flushed(its) if its else tr("It stopped answering.")
        return replace(about, notes=[note], culprit="interactor")
    return about.noting(tr(_WAITING), *([_not_flushed(own)] if own else []))


def _not_flushed(words: str) -> str:
    return quoted(tr(_NOT_FLUSHED), words.splitlines()[:3])


def _transcript(dialogue: Dialogue) -> str:
    speakers = {True: tr("you"), False: tr("judge")}
    lines = [
        f"{speakers[is_source]:>5}: {line}"
        for is_source, messages in groupby(dialogue.messages, key=lambda message: message[0])
        for line in "".join(text for _, text in messages).splitlines()
    ]
    if not lines:
        return tr("Neither side printed anything.")
    if len(lines) > _SHOWN_LINES:
        return quoted(tr("The dialogue ended like this:"), lines[-_SHOWN_LINES:])
    return quoted(tr("This was the dialogue:"), lines)
