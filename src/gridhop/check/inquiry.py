"""From a failing trial to findings: name what can be named, and state the rest. Each once."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Generic

from gridhop.check.confirm import confirmed
from gridhop.check.facts import fact_of, facts
from gridhop.check.finding import Finding
from gridhop.check.lab import Lab
from gridhop.check.mistake import Mistake
from gridhop.check.naming import Namer
from gridhop.check.remedy import Remedy
from gridhop.check.shrink import shrunk
from gridhop.check.trial import ODD_LAYOUT, Trial
from gridhop.i18n import N_, tr
from gridhop.reading.format import Case

LAYOUT_BYTES = 80  # Room for two simple cases, which is all that a mistake of layout needs.
_FEW_CASES = 3  # Of a shrunk failure, so many are also tried alone.

Shows = Callable[[Trial[Case]], bool]


class Inquiry(Generic[Case]):
    def __init__(self, lab: Lab[Case]) -> None:
        self.findings: list[Finding[Case]] = []
        self.failed_at = inf  # On the lab's clock.
        self.is_over = False  # Nothing more can be learnt.
        self._lab, self._namer = lab, Namer(lab)
        self._worked_round: list[str] = []  # The mistakes whose remedies change what is printed.
        self._stand_ins: list[Remedy[Case]] = []  # The remedies for findings that have no name.
        self._layouts: set[str] = set()

    def add(self, new: Finding[Case]) -> None:
        """Unless a finding that is at least as serious may have the same cause."""

        def is_alike(old: Finding[Case]) -> bool:
            if old.mistake or new.mistake:
                return old.mistake == new.mistake
            return (old.kind, old.trial.fault) == (new.kind, new.trial.fault)

        if any(is_alike(old) and new.tier in (old.tier, "allowed") for old in self.findings):
            return
        self.findings = [*(old for old in self.findings if not is_alike(old)), new]
        if new.tier == "likely":
            self.failed_at = min(self.failed_at, self._lab.clock)

    def distinct_findings(self) -> list[Finding[Case]]:
        """Without the unnamed ones that a mistake which was named later turns out to explain."""
        lab = self._lab
        lab.remedies = [remedy for remedy in lab.remedies if remedy not in self._stand_ins]

        def is_explained(finding: Finding[Case]) -> bool:
            input = finding.trial.input
            if finding.mistake or finding.kind != "fault" or not finding.trial.fault:
                return False
            later = self.findings[self.findings.index(finding) + 1 :]
            if not any(other.mistake and other.tier == finding.tier for other in later):
                return False
            again = lab.probe(*input.cases, final_newline=input.final_newline)
            return not again.fault and (
                again.input != input or again.actual == finding.trial.actual
            )

        return [finding for finding in self.findings if not is_explained(finding)]

    def into_layout(self, group: str, trial: Trial[Case]) -> None:
        for id in sorted(trial.layout - self._layouts):
            if id == ODD_LAYOUT and self._layouts:
                continue

            def shows(other: Trial[Case], id: str = id) -> bool:
                return id in other.layout and bool(trial.fault or not other.fault)

            small = shrunk(self._lab, trial, shows)
            if id == ODD_LAYOUT and (plainer := self._with_a_known_layout(small)):
                self.into_layout(group, plainer)
            elif len(small.stdin) <= LAYOUT_BYTES:
                mistake = next((m for m in self._lab.suite.mistakes if m.id == id), None)
                self.add(
                    replace(
                        self._stated(group, trial, small, shows), kind="layout", mistake=mistake
                    )
                )
                self._layouts.add(id)
            elif not trial.fault:  # Something else, such as an overrun buffer, has upset it.
                if not self._name(group, small):
                    self.add(self._stated(group, trial, small, shows))
                    self._layouts |= trial.layout
                return

    def _with_a_known_layout(self, trial: Trial[Case]) -> Trial[Case] | None:
        """Which newline is missing after an answer may be clear only when that answer is last."""
        cases = trial.input.cases
        again = self._lab.probe(*cases, *cases[:1], final_newline=trial.input.final_newline)
        return again if again.layout - {ODD_LAYOUT} and not again.fault else None

    def into_fault(self, group: str, trial: Trial[Case]) -> bool:
        """Returns whether something was learnt that makes the same input worth another try."""
        lab, patience = self._lab, self._lab.least_patience
        is_learnt = False
        while not self.is_over and self._name(group, None):
            is_learnt = True
        if is_learnt or lab.least_patience > patience:
            return True

        def shows(other: Trial[Case]) -> bool:
            return other.fault == trial.fault

        small = shrunk(lab, trial, shows)
        if self._name(group, small) or lab.least_patience > patience:
            return True
        if self._gives_no_answers():
            return False
        if self._may_be_out_of_step(small):
            lab.remedies.append(Remedy(one_by_one=True))
            return True
        if trial.fault == "TLE":
            return self._into_hang(group, small)
        self.add(self._stated(group, trial, small, shows))
        if not (small.fault == "wrong" and len(small.got) == len(small.input.cases) == 1):
            self.is_over = trial.fault in ("MLE", "OLE")  # Each group would meet the same limit.
            return False
        kind = fact_of(small, small.input.cases[0], small.got[0]).kind
        self._stand_ins.append(
            Remedy(excuses=lambda case, answer: fact_of(small, case, answer).kind == kind)
        )
        lab.remedies.append(self._stand_ins[-1])
        return True

    def _may_be_out_of_step(self, small: Trial[Case]) -> bool:
        """A remedy, or a fault that one case shows alone, can hide where each answer ends."""
        lab, cases = self._lab, small.input.cases
        if len(cases) < 2 or lab.is_one_by_one or not small.ran_to_its_end:
            return False
        alone = map(lab.probe, cases[:_FEW_CASES])
        return small.is_remedied or any(one.fault or "wording" in one.layout for one in alone)

    def _name(self, group: str, failure: Trial[Case] | None) -> bool:
        if not (named := self._namer.look(failure)):
            return False
        mistake, proof, trial = named
        self.add(self._finding(group, trial, mistake, proof.detail))
        if proof.remedy is None:
            self.is_over = True
            return True
        self._lab.remedies.append(proof.remedy)
        if proof.remedy.changes_the_answers:
            self._worked_round.append(mistake.id)
        return True

    def _gives_no_answers(self) -> bool:
        """A program that is this far from done has nothing more to show."""
        if not self._worked_round or self._lab.probe(*self._lab.suite.plain).answers:
            return False
        last, note = self.findings[-1], tr("Even with that worked round, it gives no answer.")
        self.findings[-1] = replace(last, notes=(*last.notes, note))
        self.is_over = True
        return True

    def _into_hang(self, group: str, small: Trial[Case]) -> bool:
        lab, patience = self._lab, self._lab.least_patience
        if not any(old.kind == "fault" and old.trial.fault == "TLE" for old in self.findings):
            again = confirmed(lab, small.input, lambda trial: trial.fault)
            if not again:  # It was only slow, or was for once.
                lab.least_patience = max(lab.least_patience, 1.5 * lab.patience())
                return patience < lab.limits.seconds
            self.add(self._finding(group, again))
        self.is_over = True  # Each further hang would cost as long again.
        return False

    def _stated(
        self, group: str, trial: Trial[Case], small: Trial[Case], shows: Shows[Case]
    ) -> Finding[Case]:
        for input in (small.input, trial.input):
            if again := confirmed(self._lab, input, shows):
                return self._finding(group, again)
        flaky = tr(
            "It did not fail in the same way again. "
            "Look for a variable that is used before it is set."
        )
        return self._finding(group, trial, None, flaky)

    def _finding(
        self, group: str, trial: Trial[Case], mistake: Mistake[Case] | None = None, detail: str = ""
    ) -> Finding[Case]:
        lab = self._lab
        notes = facts(trial, lab.limits)
        before = trial.input.cases[:-1]
        if mistake is None and trial.fault and before and not lab.probe(*before).fault:
            notes.append(
                tr("Without the last of these {count:,} cases, it passes.", count=len(before) + 1)
            )
        if self._worked_round:
            message = N_("This is its output with another mistake worked round; mend {ids} first.")
            notes.append(tr(message, ids=", ".join(self._worked_round)))
        elif lab.is_one_by_one and len(trial.input.cases) > 1:
            notes.append(tr("This is its output with each case in a run of its own."))
        tier = lab.suite.tier(trial.input) or "allowed"
        return Finding(
            "fault", tier, group, trial, mistake, tuple(notes), detail, lab.fed(trial.input)
        )
