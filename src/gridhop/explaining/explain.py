"""Look for the cause of one failure, by experiments on copies of the program."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from gridhop.explaining import budgets
from gridhop.explaining.editing import EditSearch, Mended
from gridhop.explaining.edits.declarations import larger_arrays, zeroings
from gridhop.explaining.edits.edit import Kind
from gridhop.explaining.lab import Lab
from gridhop.explaining.narrowing import Lines, Narrowed, Narrowing, by_line
from gridhop.explaining.tracing.steps import Trace
from gridhop.explaining.tracing.tracer import runs_by_line
from gridhop.i18n import N_, tr
from gridhop.judging.failure import Cause, CauseKind, Experiment, ExperimentKind, Failure
from gridhop.judging.solution import Solution
from gridhop.programs.languages.c.widening import widened, wider_integers, wider_reals
from gridhop.programs.running.timing import Status
from gridhop.programs.source.syntax import Edit, edited
from gridhop.programs.source.variant import Unbuilt, Variant
from gridhop.stress.budgets import TRACEABLE_BYTES
from gridhop.text import agreeing, decode

ACTIVITIES: dict[ExperimentKind, str] = {
    "unset": N_("starting every variable at zero"),
    "overflow": N_("wider integers"),
    "size": N_("larger arrays"),
    "precision": N_("more precise real numbers"),
    "edit": N_("small edits"),
}
_SEEN_TO_OVERFLOW = re.compile(r"signed integer overflow|shift (?:exponent|of)|outside the range")
_FILLS_BY_BYTES = re.compile(r"memset\s*\([^,;]*,(?!\s*(?:0|-1|false)\s*,)")
_LARGEST_INT = 2**31 - 1


@dataclass
class Explanation:
    """It is filled in step by step, so that a Ctrl-C leaves what has been found."""

    causes: Sequence[Cause] = ()
    experiments: list[Experiment] = field(default_factory=list)
    edits_tried: int = 0
    lacks_a_search: bool = False
    trace: Trace | None = None
    activity: str = N_("building")

    def status(self) -> Status:
        return tr("looking for the cause: {activity}", activity=tr(self.activity)), None


class Explainer:
    def __init__(self, solution: Solution, lab: Lab, failure: Failure, found: Explanation) -> None:
        self._solution, self._source, self._lab = solution, solution.source, lab
        self._failure, self._found = failure, found
        self._has_a_memory_error = any(cause.kind == "memory" for cause in failure.causes)

    def causes(self) -> list[Cause]:
        if self._failure.verdict != "TLE":
            return self._changes()
        if len(self._failure.input) > TRACEABLE_BYTES:  # No small change makes a method quick.
            return self._busiest_line()
        changes = self._changes()
        return [*self._busiest_line(), *changes]

    def _changes(self) -> list[Cause]:
        """All the builds start together."""
        narrowings = dict(self._narrowings()) if self._source.language.is_c else {}
        expected = decode((self._failure.expected or b"")[:10_000])
        search = EditSearch(self._solution, self._lab, expected) if self._lab.new_search else None
        larger_arrays = narrowings.pop("size", None)
        for kind, narrowing in narrowings.items():
            if causes := self._narrowed(kind, narrowing):
                return causes
        # A larger array also hides an index that is wrong, so an edit is better.
        causes = self._edit(search) if search else []
        return causes or (self._narrowed("size", larger_arrays) if larger_arrays else [])

    def _narrowings(self) -> Iterator[tuple[ExperimentKind, Narrowing]]:
        source = self._source

        def as_written(edits: Sequence[Edit]) -> Variant:
            return Variant("edited", edited(source.text, edits), may_trim=True)

        may_leave_an_array = self._has_a_memory_error or self._failure.verdict == "RE"
        widening = partial(widened, source)
        arrays = larger_arrays(source) if may_leave_an_array else []
        plans: dict[ExperimentKind, tuple[Lines, Callable[[Sequence[Edit]], Variant]]] = {
            # A line often declares many variables, so each of these stands alone.
            "unset": (tuple((edit,) for edit in zeroings(source)), as_written),
            "overflow": (by_line(wider_integers(source), source.text), widening),
            "precision": (by_line(wider_reals(source), source.text), widening),
            "size": (by_line(arrays, source.text), as_written),
        }
        for kind, (lines, variant_with) in plans.items():
            if lines:
                yield kind, Narrowing(self._solution, lines, variant_with, self._lab)

    def _narrowed(self, kind: ExperimentKind, narrowing: Narrowing) -> list[Cause]:
        self._found.activity = ACTIVITIES[kind]
        if not isinstance(needed := narrowing.needed(), Narrowed):
            self._note_a_miss(kind, needed, is_out_of_time=not self._lab.has_time)
            return []
        text = self._source.text
        causes = _changed_lines(self._reason(kind), text, edited(text, needed.edits), needed.others)
        is_many = len(causes) > budgets.MOST_LINES
        self._found.experiments.append(
            Experiment(kind, "needs many lines" if is_many else "helped")
        )
        return causes

    def _reason(self, kind: ExperimentKind) -> CauseKind:
        """Without a reason that was seen, there is only the change."""
        if kind == "overflow":
            return "overflow" if self._has_overflowed() else "edit"
        if kind == "size" or (kind == "precision" and self._has_a_memory_error):
            return "edit"
        return kind

    def _has_overflowed(self) -> bool:
        """The sanitizers miss a long number that is stored in an int, but a text may show it."""
        failure = self._failure
        if any(_SEEN_TO_OVERFLOW.search(one.message) for one in failure.diagnostics):
            return True
        numbers = re.findall(
            rb"(?<![\d.])\d{10,30}", (failure.expected or b"") + b" " + failure.input
        )
        has_a_long_number = any(int(number) > _LARGEST_INT for number in numbers)
        is_explained_otherwise = self._has_a_memory_error or _FILLS_BY_BYTES.search(
            self._source.text
        )
        return has_a_long_number and not is_explained_otherwise

    def _edit(self, search: EditSearch) -> list[Cause]:
        self._found.activity = ACTIVITIES["edit"]
        mended = search.first_that_passes()
        self._found.edits_tried = search.tried
        if not mended and search.fails_too_seldom:
            self._found.experiments.append(Experiment("edit", "could not be checked"))
            return []
        if not isinstance(mended, Mended):
            self._note_a_miss("edit", mended, is_out_of_time=search.is_out_of_time)
            return []
        self._found.experiments.append(Experiment("edit", "helped"))
        text = self._source.text
        causes = _changed_lines("edit", text, mended.edit.applied_to(text), mended.others)
        if mended.edit.kind is Kind.VALUE_FOR_VALUE:
            return [cause._replace(after=None) for cause in causes]
        return causes

    def _note_a_miss(
        self, kind: ExperimentKind, result: Unbuilt | None, *, is_out_of_time: bool
    ) -> None:
        if isinstance(result, Unbuilt):
            self._found.experiments.append(Experiment(kind, "could not be built"))
        else:
            self._found.experiments.append(
                Experiment(kind, "ran out of time" if is_out_of_time else "did not help")
            )

    def _busiest_line(self) -> list[Cause]:
        self._found.activity = N_("counting how often each line runs")
        counts = runs_by_line(self._solution, self._failure.input, budgets.PROFILE_SECONDS)
        counts.pop(0, None)
        # Of lines that tie, the last is the body of the loop.
        busiest = sorted(counts, key=lambda line: (counts[line], line))[-1:]
        return [
            Cause("slow", line, self._source.line(line), times=counts[line]) for line in busiest
        ]


def _changed_lines(kind: CauseKind, old: str, new: str, others: int) -> list[Cause]:
    """A statement of several lines that is taken out leaves empty ones, so the numbers agree."""
    before, after = old.split("\n"), new.split("\n")
    first = agreeing(before, after)
    after[first + 1 : first + 1] = [""] * (len(before) - len(after))
    pairs = enumerate(zip(before, after, strict=False), 1)
    return [
        Cause(kind, line, *_trimmed(was, now), others) for line, (was, now) in pairs if was != now
    ]


def _trimmed(before: str, after: str) -> tuple[str, str]:
    """The blanks at the start are kept only as far as they differ."""
    shared = agreeing(before, after)
    indent = min(shared, len(before) - len(before.lstrip()))
    return before[indent:].rstrip(), after[indent:].rstrip()
