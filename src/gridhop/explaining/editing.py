"""Find one small edit with which a new search passes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from gridhop.explaining import budgets
from gridhop.explaining.edits import in_c, in_python
from gridhop.explaining.edits.edit import CHOICE, SmallEdit
from gridhop.explaining.lab import Lab
from gridhop.programs.forking import with_forking
from gridhop.programs.run import CannotRun
from gridhop.programs.runner import Runner
from gridhop.programs.source import Build, CompileError

RunnerOf = Callable[[Build, Mapping[str, bytes]], Runner]  # The files lie in each run's folder.

_BATCH = 32


class EditSearch:
    def __init__(self, build: Build, lab: Lab, runner_of: RunnerOf) -> None:
        self.tried = 0
        self._build, self._lab, self._runner_of = build, lab, runner_of

    def first_that_passes(self, expected: str) -> tuple[SmallEdit, int] | None:
        """Return it with the number of other inputs that pass."""
        try:
            switched, edits = self._built_with_edits(expected)
        except (CompileError, SyntaxError, RecursionError):
            return None
        for edit, runner in self._sifted(switched, edits):
            # The search for an earlier edit may have found an input that tells against this one.
            verified = self._lab.verify(runner) if self._mends(runner) else None
            if verified and verified.has_mended_enough:
                return edit, verified.others
        return None

    def _built_with_edits(self, expected: str) -> tuple[Build, Sequence[SmallEdit]]:
        build, source = self._build, self._build.source
        assert source
        if build.compiler:
            edits = in_c.edits_of(source.text, source.language.grammar, expected)
        else:
            edits = in_python.edits_of(source.text, expected)
        likeliest = sorted(set(edits))[: budgets.MOST_EDITS]
        switched, kept = (in_c if build.compiler else in_python).with_edits(build, likeliest)
        return with_forking(switched), kept

    def _sifted(
        self, switched: Build, edits: Sequence[SmallEdit]
    ) -> Iterator[tuple[SmallEdit, Runner]]:
        numbered = enumerate(edits)
        while self._lab.has_time and (batch := list(islice(numbered, _BATCH))):
            runners = [self._runner_of(switched, {CHOICE: b"%d" % number}) for number, _ in batch]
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
