"""One thing that is wrong with a program, and the facts that show it."""

from dataclasses import dataclass
from typing import Generic, Literal

from gridhop.classics.check.answers import is_stray
from gridhop.classics.check.classic import Tier
from gridhop.classics.check.suite import Mistake
from gridhop.classics.check.trial import Trial
from gridhop.classics.solving.solver import Case
from gridhop.i18n import tr, tr_n
from gridhop.i18n.quoting import quote
from gridhop.judging.failure import Difference, Failure, Place
from gridhop.judging.verdicts import first_difference, how_it_ended
from gridhop.programs.running.run import Limits
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.text import agreeing


@dataclass(frozen=True)
class Finding(Generic[Case]):
    kind: Literal["fault", "layout", "slowness"]
    tier: Tier
    group: str
    trial: Trial[Case]
    notes: tuple[str, ...]  # What was seen.
    mistake: Mistake[Case] | None = None
    detail: str = ""  # What the proof of the mistake saw besides.
    given: str = ""  # The text that the program was really given.
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def failure(self) -> Failure:
        trial = self.trial
        place = Place(agreeing(trial.expected.split("\n"), trial.actual.split("\n")))
        texts = trial.stdin.encode(), trial.expected.encode(), trial.outcome.stdout
        return Failure(trial.verdict, *texts, self.notes, Difference(place, place))


def facts(trial: Trial[Case], limits: Limits) -> list[str]:
    notes = how_it_ended(trial.outcome, limits)
    if not trial.ran_to_its_end:  # Then some of what it printed may have been lost.
        return notes
    count, cases = len(trial.answers), len(trial.input.cases)
    if not trial.actual:
        notes.append(tr("It printed nothing."))
    elif count < cases and trial.got == trial.answers:  # Stray text may hold the other answers.
        notes.append(
            tr_n(
                "It printed {got:,} of {count:,} answer.",
                "It printed {got:,} of {count:,} answers.",
                cases,
                got=count,
            )
        )
    elif count > cases:
        notes.append(
            tr_n(
                "It printed {got:,} answers for {count:,} case.",
                "It printed {got:,} answers for {count:,} cases.",
                cases,
                got=count,
            )
        )
    if stray := next(filter(is_stray, trial.got), None):
        notes.append(tr("It printed {text}, which is no answer.", text=quote(stray.text.strip())))
    for number, (case, answer) in enumerate(zip(trial.input.cases, trial.answers, strict=False), 1):
        if not trial.accepts(case, answer):
            sentence = trial.fact(case, answer).sentence
            notes.append(
                tr("Case {number:,}: {fact}", number=number, fact=sentence)
                if cases > 1
                else sentence
            )
            break
    if not notes and trial.is_rewritten and trial.is_right:
        return [tr("The answers are right, but they are not laid out as the judge wants.")]
    return notes or [first_difference(trial.expected, trial.actual)]
