"""Find the simplest small edit with which a new search passes."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from gridhop.explaining import budgets
from gridhop.explaining.edits.declarations import other_constants
from gridhop.explaining.edits.edit import SmallEdit
from gridhop.explaining.edits.finding import edits_of
from gridhop.explaining.edits.switching import Switched, switched
from gridhop.explaining.lab import Lab
from gridhop.explaining.sifting import Sifter
from gridhop.judging.solution import Solution
from gridhop.programs.running.run import CannotRun
from gridhop.programs.running.runner import Runner
from gridhop.programs.source.variant import Unbuilt, Variant


class Mended(NamedTuple):
    edit: SmallEdit
    others: int  # So many other inputs pass with it.


class EditSearch:
    def __init__(self, solution: Solution, lab: Lab, expected: str) -> None:
        """It starts to build at once."""
        self.tried, self.is_out_of_time, self.fails_too_seldom = 0, False, False
        self._solution, self._lab, self._expected = solution, lab, expected
        self._edits: Sequence[SmallEdit] = ()
        self._switched = lab.pool.submit(self._build)

    def first_that_passes(self) -> Mended | Unbuilt | None:
        if isinstance(built := self._switched.result(), Unbuilt):
            return built
        sifter = Sifter(built.runner, self._solution.source, self._lab)
        deadline = min(self._lab.clock() + budgets.SIFTING_SECONDS, self._lab.deadline)
        numbers = iter(built.numbers)
        while batch := list(islice(numbers, budgets.EDITS_AT_ONCE)):
            if mended := self._first_among(batch, sifter, deadline):
                return mended
            if self.fails_too_seldom:
                return None
            if self._lab.clock() >= deadline:
                self.is_out_of_time = True
                return None
            self.tried += len(batch)
        constants = (
            other_constants(self._solution.source) if self._solution.source.language.is_c else ()
        )
        return next(
            filter(None, map(self._as_written, islice(constants, budgets.OWN_BUILDS))), None
        )

    def _build(self) -> Switched | Unbuilt:
        try:
            self._edits = edits_of(self._solution.source, self._expected)[: budgets.MOST_EDITS]
        except RecursionError as error:
            return Unbuilt(str(error))
        return switched(self._solution, self._edits)

    def _first_among(self, edits: list[int], sifter: Sifter, deadline: float) -> Mended | None:
        """An input that rejects one edit is tried at once on all that are left."""
        used = 0
        while edits and self._lab.clock() < deadline and not self.fails_too_seldom:
            if used < len(self._lab.telling):
                edits = sifter.passing(edits, self._lab.telling[used], deadline)
                used += 1
                continue
            simplest = edits.pop(0)
            is_c = self._solution.source.language.is_c
            # A real build of C takes far longer than a short search.
            if is_c and not self._lab.survives(sifter.runner_of(simplest)):
                continue
            if mended := self._as_written(self._edits[simplest]):
                return mended
        return None

    def _as_written(self, edit: SmallEdit) -> Mended | None:
        """Build the very text that would be shown, as the user would."""
        text = edit.applied_to(self._solution.source.text)
        runner = self._solution.runner_of(Variant("edited", text, may_trim=True))
        try:
            if isinstance(runner, Unbuilt) or not self._lab.mends(runner):
                return None
            verified = self._lab.verify(runner)
            if verified and (verified.has_mended_enough or self._mends_rare_failures(runner)):
                return Mended(edit, verified.others)
        except CannotRun:  # An edit may have changed the name of a file or of a module.
            pass
        return None

    def _mends_rare_failures(self, changed: Runner) -> bool:
        self.fails_too_seldom = not self._lab.finds_more_failures()
        return not self.fails_too_seldom and self._lab.mends(changed)
