"""Judge the source by an interactor, which is called as testlib's are and ends as they do."""

from dataclasses import dataclass, replace
from itertools import groupby
from math import inf
from threading import Event

from gridhop.i18n import N_, tr
from gridhop.judging.checker import ruling
from gridhop.judging.judge import Checked, OutputCheck, confirmed, cost_of
from gridhop.judging.judgement import Failed, Judgement, Passed
from gridhop.judging.solo import ANSWER_BYTES, with_standard_error
from gridhop.programs.dialogue import Dialogue, run_dialogue
from gridhop.programs.failure import Failure, Role
from gridhop.programs.folder import FolderPool
from gridhop.programs.run import Limits
from gridhop.programs.source import Build
from gridhop.programs.verdicts import Verdict, how_it_ended, quoted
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


@dataclass(frozen=True)
class InteractiveJudge:
    builds: tuple[Build, Build]  # These are the source and the interactor.
    folders: tuple[FolderPool, FolderPool]
    checker: OutputCheck | None  # It is given what the interactor has written.
    limits: Limits
    cancel: Event

    def compare(
        self,
        input: bytes,
        timeout: float = inf,
        reference_timeout: float = inf,
        answer: bytes | None = None,
        *,
        is_final: bool = False,
    ) -> Judgement:
        own = replace(self.limits.within(timeout), output_bytes=ANSWER_BYTES)
        other = Limits(2 * self.limits.seconds + _INTERACTOR_SECONDS, 2048, ANSWER_BYTES)
        with self.folders[0].one() as mine, self.folders[1].one() as its:
            its.put("input", input)
            dialogue = run_dialogue(self.builds, (mine, its), (own, other), self.cancel)
        checked = self._ruling(dialogue, input, other)
        written = without_crlf(dialogue.interactor.files.get("output", b""))
        if self.checker and not checked.failure:
            checked = self.checker(input, written if answer is None else answer, written)
        cost = cost_of(input, dialogue.solution)
        if not checked.failure:
            return Passed(cost, "lacks a checker" if written.strip() and not self.checker else None)
        failure = with_standard_error(replace(checked.failure, expected=None), dialogue.solution)
        return Failed(cost, failure.noting(_transcript(dialogue)), checked.share)

    def confirm(self, failure: Failure, answer: bytes | None = None) -> Failure | None:
        return confirmed(lambda: self.compare(failure.input, answer=answer), failure)

    def _ruling(self, dialogue: Dialogue, input: bytes, limits: Limits) -> Checked:
        """The side that went wrong first is to blame, since the other then talks to nobody."""
        run, interactor = dialogue.solution, dialogue.interactor

        def fault(verdict: Verdict, notes: list[str], culprit: Role = "source") -> Checked:
            return Checked(Failure(verdict, input, None, run.stdout, notes, culprit=culprit))

        if dialogue.is_deadlock:
            own, its = dialogue.held_back
            was_its_turn, last = dialogue.messages[-1] if dialogue.messages else (True, "\n")
            if was_its_turn and not (own or last.endswith("\n")):
                return fault("TLE", [tr(_WAITING), tr(_NO_NEWLINE)])
            if was_its_turn and (its or dialogue.interactor_hangs):
                note = quoted(tr(_NOT_FLUSHED), its.splitlines()[:3])
                return fault("TLE", [note if its else tr("It stopped answering.")], "interactor")
            flush = [quoted(tr(_NOT_FLUSHED), own.splitlines()[:3])] if own else []
            return fault("TLE", [tr(_WAITING), *flush])
        is_own_end = run.stopped != "RE" or dialogue.solution_ended_first or not interactor.code
        if run.stopped and is_own_end and interactor.stopped not in ("TLE", "OLE"):
            return fault(run.stopped, how_it_ended(run, self.limits))
        if dialogue.solution_ended_first and "EOFError" in interactor.stderr:
            return fault("WA", [tr("It ended while the interactor was still waiting for it.")])
        about = Failure("WA", input, None, run.stdout, culprit="interactor")
        return ruling(interactor, limits, about)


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
