"""Build the programs that take part, and put together the judge that they call for."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event

from gridhop.i18n import N_
from gridhop.judging.audit import FLAG_CHOICES, ReferenceAudit
from gridhop.judging.checker import ask_checker
from gridhop.judging.interactive import InteractiveJudge
from gridhop.judging.judge import Judge, OutputCheck
from gridhop.judging.reference import ReferenceJudge
from gridhop.judging.solo import SoloJudge
from gridhop.judging.text import TextCheck
from gridhop.programs.build import Adaptation, build
from gridhop.programs.failure import Failure, Role
from gridhop.programs.folder import FolderPool
from gridhop.programs.languages import language_of
from gridhop.programs.languages.java import with_assertions
from gridhop.programs.named_files import FileNames, SolutionRunner, solution_adaptations
from gridhop.programs.run import CannotRun, Limits
from gridhop.programs.runner import ProcessRunner, Runner
from gridhop.programs.sanitize import SANITIZERS, Sanitizer
from gridhop.programs.source import MOST_STACK_MIB, Build, CompileError, Language, WantHeader
from gridhop.programs.timing import Stopwatch
from gridhop.system.own import wait_for

SOLUTIONS: tuple[Role, ...] = ("source", "reference")
_ACTIVITIES = {
    "source": N_("your program"),
    "reference": N_("the reference"),
    "checker": N_("the checker"),
}
_SANITIZED_SECONDS = 3  # The sanitizers slow a program down. A hang gets a third of this.


@dataclass(frozen=True)
class Rules:
    """These options mean the same in every command that has them."""

    limits: Limits
    flags: Sequence[str]
    flags_language: Language | None  # The flags go to each program in this language.
    text_check: TextCheck
    file_names: FileNames
    want_header: WantHeader | None = None

    def memory_mib(self, role: Role) -> int:
        """No judge runs a generator or a checker, so those get the largest stack."""
        memory_mib = self.limits.memory_mib
        return memory_mib if role in SOLUTIONS else max(memory_mib, MOST_STACK_MIB)


class BuildFailed(Exception):
    def __init__(self, role: Role, error: CompileError | CannotRun) -> None:
        self.role, self.error = role, error


class Setup:
    """Closing `ending` cancels every run and build that was started through this."""

    def __init__(
        self, rules: Rules, stopwatch: Stopwatch, *, sanitizes_early: bool = False
    ) -> None:
        """`sanitizes_early` starts each solution's sanitized build beside its plain one."""
        self._sanitizes_early = sanitizes_early
        self._early: dict[Role, Sanitizer] = {}
        self.rules, self.stopwatch, self.cancel = rules, stopwatch, Event()
        self.ending = ExitStack()
        self.ending.callback(self.cancel.set)

    def build(
        self, role: Role, path: Path, folder: Path, adaptations: Sequence[Adaptation] = ()
    ) -> Build:
        rules = self.rules
        flags = rules.flags if language_of(path) is rules.flags_language else []
        if role in SOLUTIONS:
            adaptations = solution_adaptations(rules.file_names)
        try:
            built = build(
                path,
                folder,
                rules.memory_mib(role),
                flags,
                adaptations,
                self.cancel,
                rules.want_header,
                partial(self._sanitize_early, role),
            )
        except (CompileError, CannotRun) as error:
            raise BuildFailed(role, error) from None
        return with_assertions(built) if role == "reference" else built

    def build_all(
        self,
        programs: Mapping[Role, Path],
        folder: Path,
        pool: Executor,
        adaptations: Mapping[Role, Sequence[Adaptation]] | None = None,
    ) -> dict[Role, Build]:
        with self.stopwatch.timing(N_("building")):
            futures = {
                role: pool.submit(
                    self.build, role, path, folder / role, (adaptations or {}).get(role, ())
                )
                for role, path in programs.items()
            }
            wait_for(futures.values())
            return {role: future.result() for role, future in futures.items()}

    def runner(self, solution: Build) -> SolutionRunner:
        return SolutionRunner(solution, self.cancel, self.rules.file_names)

    def sanitizer(self, solution: Build, role: Role = "source") -> Sanitizer:
        if early := self._early.get(role):
            if early.is_for(solution):
                return early
            early.close()  # The first command did not compile, and a later one did.
        runner_of = partial(SolutionRunner, names=self.rules.file_names)
        return Sanitizer(solution, runner_of, FLAG_CHOICES if role == "reference" else [SANITIZERS])

    def _sanitize_early(self, role: Role, solution: Build) -> None:
        if self._sanitizes_early and role in SOLUTIONS and role not in self._early:
            sanitizer = self._early[role] = self.sanitizer(solution, role)
            sanitizer.prepare()

    def close(self) -> None:
        """End the sanitized builds, which may still be needed after `ending` is closed."""
        for sanitizer in self._early.values():
            sanitizer.close()

    def audit(self, reference: Build) -> ReferenceAudit:
        sanitizer = self.sanitizer(reference, "reference")
        self.ending.callback(sanitizer.close)
        return ReferenceAudit(reference, sanitizer)

    def output_check(self, builds: Mapping[Role, Build]) -> OutputCheck:
        if not (checker := builds.get("checker")):
            return self.rules.text_check
        runner = self.stopwatch.timed(_ACTIVITIES["checker"], ProcessRunner(checker, self.cancel))
        return partial(ask_checker, runner, self.rules.limits)

    def judge(self, builds: Mapping[Role, Build], runners: Mapping[Role, Runner]) -> Judge:
        limits, check, has_checker = (
            self.rules.limits,
            self.output_check(builds),
            "checker" in builds,
        )
        if "interactor" in builds:
            pair = builds["source"], builds["interactor"]
            folders = FolderPool(pair[0].program.folder), FolderPool(pair[1].program.folder)
            return InteractiveJudge(
                pair, folders, check if has_checker else None, limits, self.cancel
            )
        timed = {
            role: self.stopwatch.timed(_ACTIVITIES[role], run) for role, run in runners.items()
        }
        solo = SoloJudge(timed["source"], check, limits, has_checker)
        if "reference" not in runners:
            return solo
        return ReferenceJudge(solo, timed["reference"], self.audit(builds["reference"]))


def with_source_lines(failure: Failure, sanitizer: Sanitizer | None, source: Build) -> Failure:
    """An interactive program has no sanitizer, since it cannot run on its input alone."""
    seconds = _SANITIZED_SECONDS / (3 if failure.verdict == "TLE" else 1)
    complaints = sanitizer.complaints(failure.input, seconds)[:2] if sanitizer else []
    return failure.noting(*(line.note() for line in [*complaints, *source.compiler_warnings]))
