"""Build the programs that take part, each as its role calls for."""

import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import NamedTuple

from gridhop.i18n import N_
from gridhop.judging.audit import ReferenceAudit
from gridhop.problems.problem import Helper, Problem
from gridhop.programs.background import BackgroundBuild
from gridhop.programs.build import Adaptation, build
from gridhop.programs.diagnostics import Diagnostic
from gridhop.programs.failure import Cause, Failure, Role
from gridhop.programs.languages import language_of
from gridhop.programs.languages.java import with_assertions
from gridhop.programs.languages.python import PYTHON, can_run_gridhop
from gridhop.programs.languages.rust import with_overflow_checks
from gridhop.programs.named_files import SolutionRunner, solution_adaptation
from gridhop.programs.overflows import WITH_CHECKS, OverflowChecks
from gridhop.programs.run import CannotRun
from gridhop.programs.runner import Runner
from gridhop.programs.sanitize import FOR_A_REFERENCE, FOR_A_SOURCE, Sanitizer
from gridhop.programs.source import MOST_STACK_MIB, Build, CompileError, Language, WantHeader
from gridhop.programs.timing import Stopwatch
from gridhop.programs.widening import widened, wider_integers
from gridhop.system.own import wait_for

SOLUTIONS: tuple[Role, ...] = ("source", "reference")
UNPACKED = "package"  # In the folder of a package's program, this holds its own files.
_SANITIZED_SECONDS = 3  # The sanitizers slow a program down. A hang gets a third of this.


class BuildOptions(NamedTuple):
    flags: Sequence[str] = ()
    flags_language: Language | None = None  # The flags go to each program in this language.
    want_header: WantHeader | None = None
    python: Sequence[str] = (sys.executable,)


class BuildFailed(Exception):
    def __init__(self, role: Role, path: Path, error: CompileError | CannotRun) -> None:
        self.role, self.path, self.error = role, path, error


def memory_mib_of(role: Role, problem: Problem) -> int:
    """No judge runs a generator or a checker, so those get the largest stack."""
    return problem.memory_mib if role in SOLUTIONS else max(problem.memory_mib, MOST_STACK_MIB)


class Builder:
    """Closing `ending` cancels every run and build that was started through this."""

    def __init__(
        self,
        problem: Problem,
        options: BuildOptions,
        stopwatch: Stopwatch,
        *,
        sanitizes_early: bool = False,
    ) -> None:
        """`sanitizes_early` starts each solution's sanitized build beside its plain one."""
        self.problem, self.options, self.stopwatch = problem, options, stopwatch
        self._sanitizes_early = sanitizes_early
        self._early: dict[Role, Sanitizer] = {}
        self._early_wide: BackgroundBuild[Runner] | None = None
        self._runner_of = partial(SolutionRunner, names=problem.file_names)
        self.cancel, self.ending = Event(), ExitStack()
        self.ending.callback(self.cancel.set)

    def build(
        self, role: Role, path: Path, folder: Path, adaptations: Sequence[Adaptation] = ()
    ) -> Build:
        flags, flags_language, want_header, python = self.options
        if role in SOLUTIONS:
            adaptations = [self._adaptation(role)]
        elif language_of(path) is PYTHON and not can_run_gridhop(tuple(python)):
            python = [sys.executable]  # No judge's Python runs a generator or a checker.
        helper = self.problem.helpers.get(role)
        try:
            built = build(
                _unpacked(helper, folder / UNPACKED) if helper and helper.files else path,
                folder,
                memory_mib_of(role, self.problem),
                flags
                if language_of(path) is flags_language and not (helper and helper.files)
                else [],
                adaptations,
                self.cancel,
                want_header,
                partial(self._sanitize_early, role),
                python,
                self.problem.file_names
                if role == "source" and self.problem.files_are_a_rule
                else None,
            )
        except (CompileError, CannotRun) as error:
            raise BuildFailed(role, path, error) from None
        return with_assertions(built) if role == "reference" else built

    def build_all(
        self,
        programs: Mapping[Role, Path],
        folder: Path,
        pool: Executor,
        generator_adaptations: Sequence[Adaptation] = (),
    ) -> dict[Role, Build]:
        """Build these programs, and the problem's own, side by side."""
        with self.stopwatch.timing(N_("building")):
            futures = {}
            for role, path in {**programs, **self.problem.programs}.items():
                adaptations = generator_adaptations if role == "generator" else ()
                futures[role] = pool.submit(self.build, role, path, folder / role, adaptations)
            wait_for(futures.values())
            return {role: future.result() for role, future in futures.items()}

    def runner(self, solution: Build, given: Mapping[str, bytes] | None = None) -> SolutionRunner:
        return SolutionRunner(solution, self.cancel, self.problem.file_names, given)

    def sanitizer(self, solution: Build, role: Role = "source") -> Sanitizer:
        if early := self._early.get(role):
            if early.is_for(solution):
                return early
            early.close()  # The first command did not compile, and a later one did.
        return Sanitizer(
            solution, self._runner_of, FOR_A_REFERENCE if role == "reference" else FOR_A_SOURCE
        )

    def audit(self, reference: Build) -> ReferenceAudit:
        if reference.source and reference.source.language.name in WITH_CHECKS:
            checks = OverflowChecks(reference.source, self._runner_of)
            self.ending.callback(checks.close)
            return ReferenceAudit(reference, checks)
        sanitizer = self.sanitizer(reference, "reference")
        self.ending.callback(sanitizer.close)
        wide = self._early_wide if sanitizer is self._early.get("reference") else None
        wide = wide or BackgroundBuild(partial(self._widened, reference))
        self.ending.callback(wide.close)
        return ReferenceAudit(reference, sanitizer, wide.result)

    def close(self) -> None:
        """End the sanitized builds, which may still be needed after `ending` is closed."""
        for early in filter(None, [*self._early.values(), self._early_wide]):
            early.close()

    def _widened(self, reference: Build, cancel: Event) -> Runner | None:
        source = reference.source
        if not (source and reference.compiler and (edits := wider_integers(source))):
            return None
        wide = widened(replace(reference, source=replace(source, cancel=cancel)), edits)
        return self._runner_of(wide, cancel)

    def _adaptation(self, role: Role) -> Adaptation:
        following_files = solution_adaptation(self.problem.file_names)
        if role == "source":
            return following_files
        return lambda source: with_overflow_checks(following_files(source))

    def _sanitize_early(self, role: Role, solution: Build) -> None:
        if self._sanitizes_early and role in SOLUTIONS and role not in self._early:
            sanitizer = self._early[role] = self.sanitizer(solution, role)
            sanitizer.prepare()
            if role == "reference":
                self._early_wide = BackgroundBuild(partial(self._widened, solution))
                self._early_wide.start()


def _unpacked(helper: Helper, folder: Path) -> Path:
    for name, file in (helper.files or {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(file.read(-1))
    return folder / helper.path.name


def with_source_lines(failure: Failure, sanitizer: Sanitizer | None, source: Build) -> Failure:
    """An interactive program has no sanitizer, since it cannot run on its input alone."""
    seconds = _SANITIZED_SECONDS / (3 if failure.verdict == "TLE" else 1)
    complaints = sanitizer.complaints(failure.input, seconds)[:2] if sanitizer else []
    errors = [one for one in complaints if sanitizer and sanitizer.is_memory_error(one)]
    failure = replace(failure, causes=[*failure.causes, *memory_causes(errors)])
    failure = failure.noting(*source.hints_on(failure.verdict))
    return failure.with_diagnostics(*complaints, *source.compiler_warnings)


def memory_causes(errors: Sequence[Diagnostic]) -> list[Cause]:
    return [Cause("memory", error.line) for error in errors[:1] if error.line]
