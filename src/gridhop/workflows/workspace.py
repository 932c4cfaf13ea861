"""One problem's programs, built in a scratch folder. It offers their runners, judges and inputs."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from gridhop.i18n import N_, tr
from gridhop.judging.audit import Reference, ReferenceAudit
from gridhop.judging.choice import UNPACKED, Judges
from gridhop.judging.doubts import InputDoubtingJudge
from gridhop.judging.judge import Judge
from gridhop.judging.reference import ReferenceJudge
from gridhop.judging.solution import Solution
from gridhop.problems.problem import Helper, Problem, Role
from gridhop.programs.building.background import BackgroundBuild
from gridhop.programs.building.build import build, build_confined, build_variant, read_source
from gridhop.programs.building.inspector import Inspector
from gridhop.programs.building.parts import sources_in, units_of
from gridhop.programs.files.mentioned import asks_whether_its_input_exists, redirected
from gridhop.programs.files.solution_runner import SolutionRunner
from gridhop.programs.languages import language_of
from gridhop.programs.languages.c.widening import widened, wider_integers
from gridhop.programs.languages.python import can_run_gridhop
from gridhop.programs.running.run import CannotRun
from gridhop.programs.running.runner import Runner
from gridhop.programs.running.scratch import scratch
from gridhop.programs.running.timing import Status
from gridhop.programs.source.source import (
    MOST_STACK_MIB,
    Build,
    Checks,
    CompileError,
    Language,
    Source,
)
from gridhop.programs.source.variant import PLAIN, Unbuilt, Variant
from gridhop.system.own import cores, wait_for
from gridhop.workflows.job import Job

if TYPE_CHECKING:
    from gridhop.workflows.inputs import Inputs


class BuildFailed(Exception):
    def __init__(self, role: Role, path: Path, error: CompileError) -> None:
        self.role, self.path, self.error = role, path, error


def memory_mib_of(role: Role, problem: Problem) -> int:
    """No judge runs a generator or a checker, so those get the largest stack."""
    if role in ("source", "reference"):
        return problem.memory_mib
    return max(problem.memory_mib, MOST_STACK_MIB)


class Workspace(ExitStack):
    """Leaving it ends every build and run that was started through it."""

    def __init__(self, job: Job, problem: Problem, language: Language | None) -> None:
        """The user's flags go to each program in this language."""
        super().__init__()
        self.job, self.problem, self._language = job, problem, language
        self.cancel = Event()
        self.status: Callable[[], Status] = lambda: (tr("building"), None)
        self.folder = self.enter_context(scratch())
        # Compilers that share a core slow each other by a third, so builds wait their turn.
        self._pool = ThreadPoolExecutor(cores())
        self.callback(self._pool.shutdown, cancel_futures=True)
        self._numbers = count()
        self._helpers: dict[Role, Build] = {}
        self.reference: Reference | None = None
        self.units: Mapping[Path, Sequence[Path]] = {}  # These are built with a source.
        self._trusts_reference = job.trusts_reference or bool(problem.main_solution)

    def __exit__(self, *trouble: Any) -> bool | None:
        self.cancel.set()
        return super().__exit__(*trouble)

    def build_source(self, path: Path, *, for_a_search: bool = False) -> Solution | CompileError:
        """Build it beside the helpers. Raises BuildFailed for a helper."""
        own = self._pool.submit(self.solution_at, path, for_a_search=for_a_search)
        try:
            self.build_helpers(for_a_search=for_a_search, beside=[own])
        except BuildFailed:
            if not isinstance(own.result(), CompileError):
                raise
        return own.result()

    def build_helpers(self, *, for_a_search: bool, beside: Sequence[Future[Any]] = ()) -> None:
        """Raises BuildFailed."""
        others = {**self.job.helpers, **self.problem.programs}
        path = others.pop("reference", None)
        reference = self._pool.submit(self._reference_at, path, for_a_search)
        helpers = {role: self._pool.submit(self._helper, role, others[role]) for role in others}
        with self.job.stopwatch.timing(N_("building")):
            wait_for([*beside, reference, *helpers.values()])
        self.reference = reference.result()
        self._helpers = {role: future.result() for role, future in helpers.items()}

    def solution_at(self, path: Path, *, for_a_search: bool = False) -> Solution | CompileError:
        """For a search, its runs are forked, and its checks are built beside it."""
        try:
            return self._solution("source", path, for_a_search)
        except CompileError as error:
            return error

    @cached_property
    def judges(self) -> Judges:
        return Judges(self._helpers, self.cancel, self.job.stopwatch)

    def judge(self, problem: Problem, source: Runner, reference: Runner | None = None) -> Judge:
        """It judges by the reference if there is one, and may be given another runner of that."""
        solo = self.judges.solo(problem, source)
        if not self.reference:
            return self.doubting_inputs(solo)
        runner = reference or self.reference.solution.runner
        timed = self.job.stopwatch.timed(N_("the reference"), runner)
        return self.doubting_inputs(ReferenceJudge(solo, timed, self.reference.audit))

    def doubting_inputs(self, judge: Judge) -> Judge:
        return InputDoubtingJudge(judge, self.inputs.note_on_overflow) if self.inputs else judge

    @cached_property
    def inputs(self) -> "Inputs | None":
        if not self.job.draws_inputs:
            return None
        from gridhop.workflows.inputs import Inputs  # It loads slowly.

        return self.enter_context(Inputs(self.job, self.problem, self._helpers, self.cancel))

    def _solution(self, role: Role, path: Path, for_a_search: bool) -> Solution:
        plain = self._source(role, path)
        if role == "reference" and not self._trusts_reference:
            plain = plain.as_variant(plain.language.as_a_reference)
        is_left_to_choose = self.problem.reads or asks_whether_its_input_exists(plain)
        confine = partial(redirected, names_missing_files=not is_left_to_choose)
        variants = confine(plain)
        likeliest = plain.as_variant(variants[0]) if variants else plain
        inspector = self._inspector(role, likeliest)
        if for_a_search and plain.language.is_c and not self.problem.interactor:
            inspector.prepare()
        with _naming(path):
            built = build_confined(plain, variants)
            if variants == [PLAIN] and plain.language.opens_files(built):
                plain = replace(plain, is_seen_to_open_files=True)
                built = build_confined(plain, confine(plain))
        source = built.source
        if source != inspector.source:  # It needed another standard, for one.
            inspector = self._inspector(role, source)
        program = built.forked() if for_a_search else built.program
        runner = SolutionRunner(program, source, self.problem.file_names)
        return Solution(built, runner, inspector, partial(self._runner_of, source))

    def _inspector(self, role: Role, source: Source) -> Inspector:
        checks: Sequence[Checks] = ()
        if role == "source":
            checks = source.language.source_checks(source)
        elif not self._trusts_reference:
            checks = source.language.reference_checks(source)
        return Inspector(source, checks, partial(self._runner_of, source), self._pool)

    def _runner_of(self, source: Source, variant: Variant) -> SolutionRunner | Unbuilt:
        if isinstance(built := build_variant(source, variant), Unbuilt):
            return built
        return SolutionRunner(built.forked(), built.source, self.problem.file_names)

    def _reference_at(self, path: Path | None, for_a_search: bool) -> Reference | None:
        if not path:
            return None
        with _blaming("reference", path):
            solution = self._solution("reference", path, for_a_search)
        source = solution.source
        is_widened = source.language.is_c and not self._trusts_reference
        if not (is_widened and (edits := wider_integers(source))):
            return Reference(solution, ReferenceAudit(solution.build, solution.inspector))
        wide = BackgroundBuild(self._pool, partial(solution.runner_of, widened(source, edits)))
        if for_a_search:
            wide.start()
        return Reference(solution, ReferenceAudit(solution.build, solution.inspector, wide.result))

    def _helper(self, role: Role, path: Path) -> Build:
        with _blaming(role, path), _naming(path):
            source = self._source(role, path)
            if role != "generator":
                return build(source)
            from gridhop.stress.generators.kinds import generator_variants

            return build_confined(source, generator_variants(source))

    def _source(self, role: Role, path: Path) -> Source:
        folder = self.folder / f"{role}-{next(self._numbers)}"
        settings = self.job.building._replace(
            memory_mib=memory_mib_of(role, self.problem), cancel=self.cancel
        )
        if role == "source" and self.problem.files_are_a_rule:
            settings = settings._replace(required_files=self.problem.file_names)
        helper = self.problem.helpers.get(role)
        if language_of(path) is not self._language or (helper and helper.files):
            settings = settings._replace(flags=())
        if role not in ("source", "reference") and not can_run_gridhop(tuple(settings.python)):
            # No judge's Python runs a helper.
            settings = settings._replace(python=[sys.executable])
        with _naming(path):
            if not (helper and helper.files):
                return read_source(path, folder, settings, self.units.get(path, ()))
            own = _unpacked(helper, folder / UNPACKED)
            is_a_validator = helper.convention == "icpc"
            units = units_of(own, sources_in(own.parent)) if is_a_validator else ()
            return read_source(own, folder, settings, units)


@contextmanager
def _blaming(role: Role, path: Path) -> Iterator[None]:
    try:
        yield
    except CompileError as error:
        raise BuildFailed(role, path, error) from None


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except CannotRun as error:
        raise CannotRun(str(error), path) from None


def _unpacked(helper: Helper, folder: Path) -> Path:
    for name, file in (helper.files or {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(file.read(-1))
    return folder / helper.path.name
