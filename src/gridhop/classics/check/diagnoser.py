"""Turn a failing trial into findings: name what can be named, state the rest, and repeat none."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from math import inf
from typing import Generic

from gridhop.classics.check import budgets
from gridhop.classics.check.finding import Finding, facts
from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.shrink import shrunk
from gridhop.classics.check.suite import Detector, Mistake, Proof
from gridhop.classics.check.trial import ODD_LAYOUT, Predicate, Trial
from gridhop.classics.check.workaround import Workaround
from gridhop.classics.solving.solver import Case
from gridhop.i18n import N_, tr


class Next(Enum):
    """This is where the search goes after a fault, unless the diagnoser `is_finished`."""

    SAME_INPUT = auto()  # A new workaround or a longer timeout may let the input show more.
    NEXT_GROUP = auto()  # The rest of this group would only fail in the same way.


class Diagnoser(Generic[Case]):
    def __init__(self, runner: ProgramRunner[Case], mistakes: Sequence[Mistake[Case]]) -> None:
        self.findings: list[Finding[Case]] = []
        self.failed_at = inf  # The runner's clock at the first failure in the likely tier.
        self.is_finished = False  # Nothing more can be learnt.
        self._runner, self._mistakes = runner, mistakes
        self._used: list[Detector[Case]] = []
        self._wasted = 0.0  # The time of the rounds of detectors that found nothing.
        self._worked_round: list[str] = []  # The mistakes whose workarounds change the answers.
        self._for_unnamed: list[Workaround[Case]] = []
        self._layouts: set[str] = set()

    def diagnose_fault(self, group: str, trial: Trial[Case]) -> Next:
        """Take these steps in order, until one of them decides what comes next."""
        runner, timeout = self._runner, self._runner.least_timeout
        if self._name_without_shrinking(group) or runner.least_timeout > timeout:
            return Next.SAME_INPUT
        small = shrunk(runner, trial, lambda other: other.fault == trial.fault)
        if self._name(group, small) or runner.least_timeout > timeout:
            return Next.SAME_INPUT
        return (
            self._finish_if_silent()
            or self._separate_the_cases(small)
            or self._report_hang(group, small)
            or self._report_unnamed(group, trial, small)
        )

    def _name_without_shrinking(self, group: str) -> bool:
        used = len(self._used)
        while not self.is_finished and self._name(group, None):
            pass
        return len(self._used) > used

    def _name(self, group: str, failed: Trial[Case] | None) -> bool:
        """Report the next known mistake that can be proved. No mistake excludes another."""
        runner, start = self._runner, self._runner.clock
        deadline = start + runner.seconds_for(budgets.NAMING) - self._wasted
        unused = [(m, d) for m in self._mistakes for d in m.detectors if d not in self._used]
        for mistake, detect in unused:
            if runner.clock > deadline or not (proof := detect(runner, failed)):
                continue
            if trial := runner.confirmed(runner.filtered(proof.input), proof.shows, tolerant=False):
                self._used.append(detect)
                self.add(self._finding(group, trial, mistake, proof.detail))
                self._work_round(mistake, proof)
                return True
        self._wasted += runner.clock - start
        return False

    def _work_round(self, mistake: Mistake[Case], proof: Proof[Case]) -> None:
        if proof.workaround is None:
            self.is_finished = True
            return
        self._runner.workarounds.append(proof.workaround)
        if proof.workaround.changes_the_answers:
            self._worked_round.append(mistake.id)

    def _finish_if_silent(self) -> Next | None:
        """A program that gives no answer even with a workaround has nothing more to show."""
        if not self._worked_round or self._runner.probe(*self._runner.problem.plain).answers:
            return None
        last, note = self.findings[-1], tr("Even with that worked round, it gives no answer.")
        self.findings[-1] = replace(last, notes=(*last.notes, note))
        self.is_finished = True
        return Next.NEXT_GROUP

    def _separate_the_cases(self, small: Trial[Case]) -> Next | None:
        """A workaround, or a fault that one case shows alone, can hide where each answer ends."""
        runner, cases = self._runner, small.input.cases
        if len(cases) < 2 or runner.is_one_by_one or not small.ran_to_its_end:
            return None
        alone = map(runner.probe, cases[: budgets.CASES_TRIED_ALONE])
        if not (small.is_rewritten or any(one.fault or "wording" in one.layout for one in alone)):
            return None
        runner.workarounds.append(Workaround(one_by_one=True))
        return Next.SAME_INPUT

    def _report_hang(self, group: str, small: Trial[Case]) -> Next | None:
        if small.fault != "TLE":
            return None
        runner, timeout = self._runner, self._runner.least_timeout
        if not any(old.kind == "fault" and old.trial.fault == "TLE" for old in self.findings):
            again = runner.confirmed(small.input, lambda trial: trial.fault)
            if not again:  # The program was only slow, or was for once.
                runner.raise_timeout(budgets.TIMEOUT_GROWTH * runner.timeout())
                return Next.SAME_INPUT if timeout < runner.limits.seconds else Next.NEXT_GROUP
            self.add(self._finding(group, again))
        self.is_finished = True  # Each further hang would cost as long again.
        return Next.NEXT_GROUP

    def _report_unnamed(self, group: str, trial: Trial[Case], small: Trial[Case]) -> Next:
        """If the fault is one wrong answer, the search then tolerates answers of that kind."""
        self.add(self._confirmed(group, trial, small, lambda other: other.fault == trial.fault))
        counts = {len(small.input.cases), len(small.got), len(small.answers)}
        if small.fault != "wrong" or counts != {1}:
            self.is_finished = trial.fault in ("MLE", "OLE")  # Each group would meet that limit.
            return Next.NEXT_GROUP
        kind = small.fact(small.input.cases[0], small.got[0]).kind
        self._for_unnamed.append(Workaround(tolerates=lambda c, a: small.fact(c, a).kind == kind))
        self._runner.workarounds.append(self._for_unnamed[-1])
        return Next.SAME_INPUT

    def diagnose_layout(self, group: str, trial: Trial[Case]) -> None:
        """Shrink and report each new mistake of layout. These never hold up the search."""
        for id in sorted(trial.layout - self._layouts):
            if id == ODD_LAYOUT and self._layouts:
                continue

            def shows(other: Trial[Case], id: str = id) -> bool:
                return id in other.layout and bool(trial.fault or not other.fault)

            small = shrunk(self._runner, trial, shows)
            if id == ODD_LAYOUT and (plainer := self._with_a_known_layout(small)):
                self.diagnose_layout(group, plainer)
            elif len(small.stdin) <= budgets.LAYOUT_BYTES:
                mistake = next((m for m in self._mistakes if m.id == id), None)
                finding = self._confirmed(group, trial, small, shows)
                self.add(replace(finding, kind="layout", mistake=mistake))
                self._layouts.add(id)
            elif not trial.fault:  # Something else, such as an overrun buffer, has upset it.
                if not self._name(group, small):
                    self.add(self._confirmed(group, trial, small, shows))
                    self._layouts |= trial.layout
                return

    def _with_a_known_layout(self, trial: Trial[Case]) -> Trial[Case] | None:
        """Which newline is missing after an answer may be clear only when that answer is last."""
        cases = trial.input.cases
        again = self._runner.probe(*cases, *cases[:1], final_newline=trial.input.final_newline)
        return again if again.layout - {ODD_LAYOUT} and not again.fault else None

    def _confirmed(
        self, group: str, trial: Trial[Case], small: Trial[Case], shows: Predicate[Case]
    ) -> Finding[Case]:
        for input in (small.input, trial.input):
            if again := self._runner.confirmed(input, shows):
                return self._finding(group, again)
        return self._finding(group, trial, None, tr("It did not fail in the same way again."))

    def _finding(
        self, group: str, trial: Trial[Case], mistake: Mistake[Case] | None = None, detail: str = ""
    ) -> Finding[Case]:
        runner, cases = self._runner, trial.input.cases
        notes = facts(trial, runner.limits)
        if not mistake and trial.fault and len(cases) > 1 and runner.probe(*cases[:-1]).passes:
            message = N_("Without the last of these {count:,} cases, it passes.")
            notes.append(tr(message, count=len(cases)))
        if self._worked_round:
            message = N_("This is its output with another mistake worked round; fix {ids} first.")
            notes.append(tr(message, ids=", ".join(self._worked_round)))
        elif runner.is_one_by_one and len(cases) > 1:
            message = N_(
                "To get past another failure, gridhop ran it on each of these cases alone. "
                "The output above is that of those runs, put together."
            )
            notes.append(tr(message))
        tier, given = runner.problem.tier(trial.input) or "allowed", runner.text_of(trial.input)
        return Finding("fault", tier, group, trial, tuple(notes), mistake, detail, given)

    def add(self, new: Finding[Case]) -> None:
        """Add a finding, unless one that is at least as serious may have the same cause."""

        def is_alike(old: Finding[Case]) -> bool:
            if old.mistake or new.mistake:
                return old.mistake == new.mistake
            return (old.kind, old.trial.fault) == (new.kind, new.trial.fault)

        if any(is_alike(old) and new.tier in (old.tier, "allowed") for old in self.findings):
            return
        self.findings = [*(old for old in self.findings if not is_alike(old)), new]
        if new.tier == "likely":
            self.failed_at = min(self.failed_at, self._runner.clock)

    def distinct_findings(self) -> list[Finding[Case]]:
        """Leave out the unnamed findings that a mistake which was named later explains."""
        runner = self._runner
        runner.workarounds = [w for w in runner.workarounds if w not in self._for_unnamed]

        def is_explained(finding: Finding[Case]) -> bool:
            trial, later = finding.trial, self.findings[self.findings.index(finding) + 1 :]
            if finding.mistake or finding.kind != "fault" or not trial.fault:
                return False
            if not any(other.mistake and other.tier == finding.tier for other in later):
                return False
            again = runner.probe(*trial.input.cases, final_newline=trial.input.final_newline)
            return not again.fault and (again.input != trial.input or again.actual == trial.actual)

        return [finding for finding in self.findings if not is_explained(finding)]
