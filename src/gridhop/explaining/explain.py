"""Look for the cause of one failure, by experiments on copies of the program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gridhop.explaining import budgets
from gridhop.explaining.editing import EditSearch
from gridhop.explaining.lab import Lab
from gridhop.explaining.narrowing import needed_widening
from gridhop.explaining.tracing.steps import Trace
from gridhop.explaining.tracing.tracer import runs_by_line
from gridhop.i18n import N_, tr, tr_n
from gridhop.judging.failure import Cause, Failure
from gridhop.judging.solution import Solution
from gridhop.programs.languages.c.widening import wider_integers, wider_reals
from gridhop.programs.running.timing import Status
from gridhop.programs.source.source import Source
from gridhop.programs.source.syntax import Edit, edited
from gridhop.stress.budgets import TRACEABLE_BYTES
from gridhop.text import agreeing, decode

_WIDENINGS: dict[Literal["overflow", "precision"], tuple[Callable[[Source], list[Edit]], str]] = {
    "overflow": (wider_integers, N_("wider integers")),
    "precision": (wider_reals, N_("more precise real numbers")),
}


@dataclass
class Explanation:
    """It is filled in step by step, so that a Ctrl-C leaves what has been found."""

    causes: Sequence[Cause] = ()
    tried: list[str] = field(default_factory=list)  # These did not help.
    is_out_of_time: bool = False
    lacks_a_search: bool = False
    trace: Trace | None = None
    activity: str = N_("building")

    def status(self) -> Status:
        return tr("looking for the cause: {activity}", activity=tr(self.activity)), None


class Explainer:
    def __init__(self, solution: Solution, lab: Lab, found: Explanation) -> None:
        self._solution, self._source, self._lab, self._found = solution, solution.source, lab, found

    def causes(self, failure: Failure) -> list[Cause]:
        if failure.verdict != "TLE":
            return self._changes(failure)
        if len(failure.input) > TRACEABLE_BYTES:  # No small change makes a method quick.
            return self._busiest_line(failure)
        changes = self._changes(failure)
        return [*self._busiest_line(failure), *changes]

    def _changes(self, failure: Failure) -> list[Cause]:
        if self._source.language.is_c and (widening := self._widening()):
            return widening
        return self._edit(failure) if self._lab.new_search else []

    def _busiest_line(self, failure: Failure) -> list[Cause]:
        self._found.activity = N_("counting how often each line runs")
        counts = runs_by_line(self._solution, failure.input, budgets.PROFILE_SECONDS)
        counts.pop(0, None)
        # Of lines that tie, the last is the body of the loop.
        busiest = sorted(counts, key=lambda line: (counts[line], line))[-1:]
        return [
            Cause("slow", line, self._source.line(line), times=counts[line]) for line in busiest
        ]

    def _widening(self) -> list[Cause]:
        text = self._source.text
        for kind, (edits_of, activity) in _WIDENINGS.items():
            if not (edits := edits_of(self._source)):
                continue
            self._found.activity = activity
            if found := needed_widening(self._solution, edits, self._lab):
                needed, others = found
                return _changed_lines(kind, text, edited(text, needed), others)
            if self._lab.has_time:  # Or else nothing is known of whether it helps.
                self._found.tried.append(tr(activity))
        return []

    def _edit(self, failure: Failure) -> list[Cause]:
        self._found.activity = N_("small edits")
        search, text = EditSearch(self._solution, self._lab), self._source.text
        if found := search.first_that_passes(decode((failure.expected or b"")[:10_000])):
            edit, others = found
            return _changed_lines("edit", text, edit.applied_to(text), others)
        if search.tried:
            self._found.tried.append(
                tr_n("{count:,} small edit", "{count:,} small edits", search.tried)
            )
        return []


def _changed_lines(
    kind: Literal["overflow", "precision", "edit"], old: str, new: str, others: int
) -> list[Cause]:
    """A statement of several lines that is taken out leaves empty ones, so the numbers agree."""
    before, after = old.split("\n"), new.split("\n")
    first = agreeing(before, after)
    after[first + 1 : first + 1] = [""] * (len(before) - len(after))
    pairs = enumerate(zip(before, after, strict=False), 1)
    return [
        Cause(kind, line, was.strip(), now.strip(), others)
        for line, (was, now) in pairs
        if was != now
    ]
