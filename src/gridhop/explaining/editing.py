"""Find one small edit with which a new search passes."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from gridhop.explaining import budgets
from gridhop.explaining.edits import in_c, in_python
from gridhop.explaining.edits.edit import CHOICE, SmallEdit
from gridhop.explaining.lab import Lab
from gridhop.judging.solution import Solution
from gridhop.programs.files.solution_runner import SolutionRunner
from gridhop.programs.running.run import CannotRun
from gridhop.programs.running.runner import Runner
from gridhop.programs.source.variant import Unbuilt

_BATCH = 32


class EditSearch:
    def __init__(self, solution: Solution, lab: Lab) -> None:
        self.tried = 0
        self._solution, self._lab = solution, lab

    def first_that_passes(self, expected: str) -> tuple[SmallEdit, int] | None:
        """Return it with the number of other inputs that pass."""
        source = self._solution.source
        language = in_c if source.language.is_c else in_python
        try:
            likeliest = sorted(set(language.edits_of(source, expected)))[: budgets.MOST_EDITS]
        except (SyntaxError, RecursionError):  # gridhop's own Python cannot parse it.
            return None
        switched, edits = language.with_edits(self._solution, likeliest)
        if isinstance(switched, Unbuilt):
            return None
        for edit, runner in self._sifted(switched, edits):
            # The search for an earlier edit may have found an input that tells against this one.
            verified = self._lab.verify(runner) if self._mends(runner) else None
            if verified and verified.has_mended_enough:
                return edit, verified.others
        return None

    def _sifted(
        self, switched: SolutionRunner, edits: Sequence[SmallEdit]
    ) -> Iterator[tuple[SmallEdit, Runner]]:
        numbered = enumerate(edits)
        while self._lab.has_time and (batch := list(islice(numbered, _BATCH))):
            runners = [partial(switched, given={CHOICE: b"%d" % number}) for number, _ in batch]
            results = list(self._lab.pool.map(self._mends, runners))
            self.tried += len(batch)
            for (_, edit), runner, mends in zip(batch, runners, results, strict=True):
                if mends and self._lab.has_time:
                    yield edit, runner

    def _mends(self, runner: Runner) -> bool:
        try:
            return self._lab.mends(runner)
        except CannotRun:  # An edit may have changed the name of a file or of a module.
            return False
