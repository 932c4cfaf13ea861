"""What a failing trial shows, whether or not its mistake has a name."""

from gridhop.check.answers import Garbled, is_stray
from gridhop.check.suite import Fact
from gridhop.check.trial import Trial
from gridhop.i18n import tr, tr_n
from gridhop.i18n.quoting import quote
from gridhop.programs.run import Limits
from gridhop.programs.verdicts import first_difference, how_it_ended
from gridhop.reading.format import Case


def facts(trial: Trial[Case], limits: Limits) -> list[str]:
    notes = how_it_ended(trial.outcome, limits)
    if not trial.ran_to_its_end:  # Then some of what it printed may have been lost.
        return notes
    count, cases = len(trial.answers), len(trial.input.cases)
    if not trial.actual:
        notes.append(tr("It printed nothing."))
    elif count < cases:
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
                "It printed more answers, {got:,}, than the {count:,} case.",
                "It printed more answers, {got:,}, than the {count:,} cases.",
                cases,
                got=count,
            )
        )
    if stray := next(filter(is_stray, trial.got), None):
        notes.append(tr("It printed {text}, which is no answer.", text=quote(stray.text.strip())))
    for number, (case, answer) in enumerate(zip(trial.input.cases, trial.answers, strict=False), 1):
        if not trial.accepts(case, answer):
            sentence = fact_of(trial, case, answer).sentence
            notes.append(
                tr("Case {number:,}: {fact}", number=number, fact=sentence)
                if cases > 1
                else sentence
            )
            break
    if not (notes or trial.is_remedied):
        notes.append(first_difference(trial.expected, trial.actual))
    return notes or [tr("The answers are right, but they are not laid out as the judge wants.")]


def fact_of(trial: Trial[Case], case: Case, answer: object) -> Fact:
    if isinstance(answer, Garbled):
        return Fact("garbled", tr("What it printed cannot be read as an answer."))
    return trial.suite.fact(case, answer)
