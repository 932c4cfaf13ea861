"""Run a program on group after group, and report each of its mistakes once."""

import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from math import inf
from typing import Generic, Literal

from gridhop.judge.lab import Lab
from gridhop.judge.shrink import Shrinker
from gridhop.problem import Case
from gridhop.suite import ODD_LAYOUT, Diagnosis, Input, Mistake, Tier, Trial

DIAGNOSIS_SECONDS = 4
LAYOUT_BYTES = 80  # Room for two simple cases, which is all that a mistake of layout needs.
FAILED_SECONDS = 12  # Once a program has failed, no search for more mistakes starts after this.

_SLOW = "It is too slow for this whole file, though for no single case. A judge may not mind."
_FLAKY = "It did not fail in the same way again. Look for a variable that is used before it is set."


@dataclass(frozen=True)
class Finding(Generic[Case]):
    kind: Literal["fault", "layout", "slowness"]
    tier: Tier
    group: str
    trial: Trial[Case]
    mistake: Mistake[Case] | None = None
    diagnosis: Diagnosis[Case] = Diagnosis()  # noqa: RUF009 (it is frozen)
    notes: tuple[str, ...] = ()

    def outranks(self, other: "Finding[Case]") -> bool:
        """Is its tier at least as serious?"""
        return self.tier == "likely" or other.tier == "allowed"

    def may_explain(self, other: "Finding[Case]") -> bool:
        """Could its mistake be the cause of the other finding too?"""
        if other.mistake:
            return self.mistake == other.mistake
        dodge = self.diagnosis.dodge
        return dodge is None or dodge(other.trial.input) != other.trial.input


class Search(Generic[Case]):
    """After a mistake is named, inputs are rewritten to dodge it, so what still fails is new."""

    def __init__(self, lab: Lab[Case]) -> None:
        self.lab = lab
        self.findings: list[Finding[Case]] = []
        self.cases = 0
        self.activity = ""
        self.cut_short: list[str] = []
        self._start = time.monotonic()
        self._cases_a_run = sys.maxsize

    def try_group(self, group: str, inputs: Iterable[Input[Case]], seconds: float = inf) -> None:
        """Try the inputs, but start none after the runs that passed have taken `seconds`."""
        waiting, spent = list(inputs), 0.0
        while waiting and not self._has_said_enough():
            if spent > (seconds / 4 if self._of_kind("slowness") else seconds):
                self.cut_short.append(group)
                return
            whole = waiting.pop(0)
            input, *rest = self._dodged(whole).split(self._cases_a_run)
            waiting[:0] = rest
            if whole.cases and not input.cases:
                continue
            self.activity = f"trying {group}"
            trial = self.lab.run(input)
            self.cases += len(input.cases)
            self.activity = f"shrinking a failure in {group}"
            self._report_layout(group, trial)
            if not trial.fault:
                spent += trial.outcome.seconds
            elif self._report_fault(group, trial):
                waiting.insert(0, input)
            else:
                return

    def _of_kind(self, kind: str) -> list[Finding[Case]]:
        return [finding for finding in self.findings if finding.kind == kind]

    def _has_said_enough(self) -> bool:
        likely = [finding for finding in self.findings if finding.tier == "likely"]
        if any(f.trial.fault in ("TLE", "MLE", "OLE") and not f.diagnosis.dodge for f in likely):
            return True  # Each further group would only run into the same limit.
        return bool(likely) and time.monotonic() > self._start + FAILED_SECONDS

    def _dodged(self, input: Input[Case]) -> Input[Case]:
        for finding in self.findings:
            if finding.diagnosis.dodge:
                input = finding.diagnosis.dodge(input)
        return input

    def _report_layout(self, group: str, trial: Trial[Case]) -> None:
        for id in sorted(trial.layout):
            mistake = next((m for m in self.lab.suite.mistakes if m.id == id), None)
            if any(id == ODD_LAYOUT or f.mistake == mistake for f in self._of_kind("layout")):
                continue

            def shows(other: Trial[Case], id: str = id) -> bool:
                return id in other.layout and bool(trial.fault or not other.fault)

            finding = self._shrunk(group, trial, shows)
            if len(finding.trial.stdin) <= LAYOUT_BYTES:
                self.findings.append(replace(finding, kind="layout", mistake=mistake))
            else:  # Something else, such as an overrun buffer, has upset the layout.
                self._add_fault(self._diagnosed(finding))

    def _report_fault(self, group: str, trial: Trial[Case]) -> bool:
        """Returns whether the same input is now worth another try."""
        new = self._shrunk(group, trial, lambda other: other.fault == trial.fault)
        if new.kind == "slowness":
            self.findings += [] if self._of_kind("slowness") else [new]
            return True
        return self._add_fault(self._diagnosed(new)) and self._dodged(trial.input) != trial.input

    def _add_fault(self, new: Finding[Case]) -> bool:
        """Add it unless it may be one that is known, in place of any that it may explain."""
        faults = self._of_kind("fault")
        if any(old.outranks(new) and old.may_explain(new) for old in faults):
            return False
        for old in faults:
            if new.outranks(old) and new.may_explain(old):
                self.findings.remove(old)
        if new.trial.fault == "TLE":  # What seemed slow had this hang in it.
            self.findings = [old for old in self.findings if old.kind != "slowness"]
        self.findings.append(new)
        return True

    def _shrunk(
        self, group: str, trial: Trial[Case], fails: Callable[[Trial[Case]], bool]
    ) -> Finding[Case]:
        tier_of = self.lab.suite.tier
        tiers = {"likely", tier_of(trial.input)}

        def may_try(input: Input[Case]) -> bool:
            return tier_of(input) in tiers and self._dodged(input) == input

        patience = 0 if trial.fault == "TLE" else 2 * trial.outcome.seconds
        small = Shrinker(self.lab, fails, may_try, patience).shrink(trial)
        could_be_slowness = trial.fault == "TLE" and len(trial.input.cases) > 1
        is_slowness = could_be_slowness and self._adds_up(small.input)
        again = small if is_slowness else self.lab.run(small.input)
        if is_slowness or (could_be_slowness and not fails(again)):
            self._cases_a_run = max(len(small.input.cases) // 2, 1)
            return Finding("slowness", "allowed", group, trial, notes=(_SLOW,))
        if not fails(again):
            again = self.lab.run(trial.input)
        shown, notes = (again, ()) if fails(again) else (trial, (_FLAKY,))
        return Finding("fault", tier_of(shown.input) or "allowed", group, shown, notes=notes)

    def _adds_up(self, input: Input[Case]) -> bool:
        """Is this a sum of slow cases? A true hang needs at most three, each quick when alone."""
        alone = (self.lab.glance(one).fault == "TLE" for one in input.split(1))
        return len(input.cases) > 3 or (len(input.cases) > 1 and any(alone))

    def _diagnosed(self, finding: Finding[Case]) -> Finding[Case]:
        failure = finding.trial

        def probe(
            *cases: Case, final_newline: bool | None = None, patient: bool = False
        ) -> Trial[Case]:
            ending = failure.input.final_newline if final_newline is None else final_newline
            if patient:
                return self.lab.run(Input(cases, ending))
            return self.lab.glance(Input(cases, ending), 2 * self.lab.seconds_a_case * len(cases))

        if failure.outcome.read_input and _FLAKY not in finding.notes:
            with self.lab.budget(DIAGNOSIS_SECONDS):
                for mistake in self.lab.suite.mistakes:
                    if mistake.diagnose and (proof := mistake.diagnose(failure, probe)):
                        trial = proof.witness or failure
                        return replace(finding, trial=trial, mistake=mistake, diagnosis=proof)
        return finding
