"""Rerun a C or C++ program with all the checks that its compiler has."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from threading import Event, Lock
from typing import Literal, NamedTuple

from gridhop.programs.background import BackgroundBuild
from gridhop.programs.caching.c_builds import compile_c
from gridhop.programs.complaints import (
    OUTSIDE_AN_ARRAY,
    complaints_in,
    is_memory_error,
    lines_that_take_an_address,
    may_only_take_an_address,
)
from gridhop.programs.diagnostics import Diagnostic
from gridhop.programs.forking import with_forking
from gridhop.programs.run import Limits, Outcome
from gridhop.programs.runner import ProcessRunner, Runner
from gridhop.programs.source import Build, CompileError, Source
from gridhop.system.children import EXE, division_traps, is_trap, sanitizer_link_flags


class Checks(NamedTuple):
    """One way to build with checks. Only the sanitizers name a line, and the others just crash."""

    sees: Literal["everything", "overflow and indices", "overflow", "indices"]
    flags: Sequence[str]
    minds_shifts: bool = False


# It goes on after a complaint, so that a harmless one does not hide the next.
_SANITIZERS = (
    *("-O0", "-g1", "-fsanitize=address,undefined", "-fsanitize-recover=address"),
    # On Arm, a division by zero must still end it, but with a complaint in place of a trap.
    *("-fno-sanitize-undefined-trap-on-error", "-fno-sanitize-recover=integer-divide-by-zero"),
)
# The library's own checks see a bad index of a std::array or a string, but they end the program.
# Of libc++'s modes, only this one says what went wrong.
_LIBRARY_CHECKS = "-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"
_STRICT = Checks("everything", (*_LIBRARY_CHECKS, *_SANITIZERS))
_LENIENT = Checks("everything", ("-D_GLIBCXX_NO_ASSERTIONS", *_SANITIZERS))
# Traps need no library, so MinGW has them. Its C++ library has checks only in its debug mode.
_TRAP = "-fsanitize-undefined-trap-on-error"
FOR_A_SOURCE = (
    _STRICT,
    Checks("indices", ("-O0", "-D_GLIBCXX_DEBUG", "-fsanitize=bounds", _TRAP)),
    Checks("indices", ("-O0", "-D_GLIBCXX_DEBUG")),
)
FOR_A_REFERENCE = (
    _STRICT._replace(minds_shifts=True),
    Checks(
        "overflow and indices",
        ("-O0", "-D_GLIBCXX_ASSERTIONS", "-fsanitize=undefined", _TRAP),
        True,
    ),
    Checks("overflow", ("-O0", "-ftrapv"), True),
)
_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:halt_on_error=0:handle_abort=1:verify_asan_link_order=0"
}
# C++ allows 1 << 31, but a loop up to it never runs. Taking 1 from it is an overflow that shows.
_POWER_OF_TWO = re.compile(r"(?<=[(<=])(?<!<<)\s*1 *<< *([a-z]\w*)(?= *[);])")
_DEBUG_MODE_ERROR = re.compile(r"attempt to (?:subscript|access an element|dereference)")
# Where addresses are very random, the sanitizers' own memory may not fit, and another try helps.
_DID_NOT_START = re.compile(
    r"Shadow memory range interleaves|(?:AddressSanitizer:DEADLYSIGNAL\s+){3}"
)
_STARTS = 8

RunnerOf = Callable[[Build, Event], Runner]


def checking_limits(seconds: float) -> Limits:
    return Limits(seconds, memory_mib=2048, output_bytes=64 << 20)


class Inspection(NamedTuple):
    complaints: Sequence[Diagnostic] = ()  # They are in the order in which they came.
    is_whole: bool = False  # The run was checked to its end.


class Sanitizer:
    """This says nothing where the language or the machine has no checks."""

    def __init__(
        self,
        build: Build,
        runner_of: RunnerOf = ProcessRunner,
        choices: Sequence[Checks] = FOR_A_SOURCE,
    ) -> None:
        """It is built with the first of these choices that the compiler takes."""
        self.checks: Checks | None = None
        self._build, self._runner_of, self._choices = build, runner_of, choices
        self._runner = BackgroundBuild(self._compile)
        self._lenient: Sanitizer | None = None
        self._changing = Lock()

    def is_for(self, build: Build) -> bool:
        return build.source is self._build.source and build.compiler == self._build.compiler

    def prepare(self) -> None:
        self._runner.start()

    def wait_until_built(self) -> None:
        self._runner.result()

    def close(self) -> None:
        self._runner.close()
        if self._lenient:
            self._lenient.close()

    def check(self, stdin: bytes, seconds: float) -> Inspection:
        if self._lenient:
            return self._lenient.check(stdin, seconds)
        if not ((outcome := self._run(stdin, seconds)) and (source := self._build.source)):
            return Inspection()
        assert self.checks
        if self.checks.sees == "indices" and self._traps_unchecked(stdin, seconds):
            return Inspection()
        if self.checks.sees != "everything":
            return _by_traps(outcome, source, self.checks)
        complaints = list(complaints_in(outcome.stderr, source))
        was_ended_for_an_address = any(
            "Assertion" in one.message and may_only_take_an_address(one, source)
            for one in complaints
        )
        if not was_ended_for_an_address:
            return Inspection(complaints, is_whole=not outcome.stopped)
        with self._changing:
            self._lenient = self._lenient or Sanitizer(self._build, self._runner_of, [_LENIENT])
        return self._lenient.check(stdin, seconds)

    def complaints(self, stdin: bytes, seconds: float) -> list[Diagnostic]:
        """Return those of the source's own lines, and any memory error that has no line."""
        if not (source := self._build.source):
            return []
        return [
            one
            for one in self.check(stdin, seconds).complaints
            if one.file == source.path.name and one.message != "ABRT"
        ]

    def memory_errors(self, stdin: bytes, seconds: float) -> list[Diagnostic]:
        return [one for one in self.complaints(stdin, seconds) if self.is_memory_error(one)]

    def is_memory_error(self, complaint: Diagnostic) -> bool:
        return bool(self._build.source and is_memory_error(complaint, self._build.source))

    def _traps_unchecked(self, stdin: bytes, seconds: float) -> bool:
        """On Arm, the trap of a division by zero is just like that of a bad index."""
        if not division_traps():
            return False
        plain = self._runner_of(self._build, Event())
        return is_trap(plain(stdin, checking_limits(seconds)).code)

    def _run(self, stdin: bytes, seconds: float) -> Outcome | None:
        if not (runner := self._runner.result()):
            return None
        for _ in range(_STARTS):
            outcome = runner(stdin, checking_limits(seconds))
            if not _DID_NOT_START.search(outcome.stderr):
                return outcome
        return None

    def _compile(self, cancel: Event) -> Runner | None:
        if not (self._build.source and self._build.compiler):
            return None
        source = replace(self._build.source, cancel=cancel)
        for checks in self._choices:
            target = "lenient" if checks is _LENIENT else "sanitized"
            with suppress(CompileError):
                compile_c(source, self._command(source, checks), target + EXE, may_trim=True)
                self.checks = checks
                program = replace(source.executable(target), environment=_OPTIONS)
                built = Build(program, source, compiler=self._build.compiler)
                return self._runner_of(with_forking(built), cancel)
        return None

    def _command(self, source: Source, checks: Checks) -> list[str]:
        words = list(self._build.compiler)
        checked = _POWER_OF_TWO.sub(r"(\1 == 31 ? (1 << \1) - 1 : 1 << \1)", source.text)
        if checks.minds_shifts and checked != source.text:
            source.write(copy := f"strict/{source.copy}", source.rewritten(checked))
            words[words.index(source.copy)] = copy
        return [*words, *checks.flags, *sanitizer_link_flags()]


def _by_traps(outcome: Outcome, source: Source, checks: Checks) -> Inspection:
    """With no line to go by, a source that takes an address may have done no more than that."""
    is_whole = outcome.stopped in (None, "RE")
    if outcome.stopped != "RE":
        return Inspection(is_whole=is_whole)
    if checks.sees != "indices":
        return Inspection([Diagnostic("sanitizer", source.path.name, 0, "")], is_whole)
    is_seen = is_trap(outcome.code) or _DEBUG_MODE_ERROR.search(outcome.stderr)
    if not is_seen or lines_that_take_an_address(source.text, source.language.grammar):
        return Inspection()
    return Inspection([Diagnostic("sanitizer", source.path.name, 0, OUTSIDE_AN_ARRAY)], is_whole)
