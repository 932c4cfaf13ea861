"""Rerun a C or C++ program under the sanitizers, to find the source lines that go wrong."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PureWindowsPath
from threading import Event, Lock, Thread

from gridhop.programs.caching.c_builds import compile_c
from gridhop.programs.diagnostics import Diagnostic
from gridhop.programs.run import Cancelled, CannotRun, Limits, Outcome
from gridhop.programs.runner import ProcessRunner, Runner
from gridhop.programs.source import Build, CompileError, Source
from gridhop.system.children import EXE

# It goes on after a complaint, so that a harmless one does not hide the next. Without optimization,
# GCC 15 turns on the library's own checks, which would end it before a sanitizer names the line.
SANITIZERS = (
    *("-O0", "-g", "-D_GLIBCXX_NO_ASSERTIONS"),
    *("-fsanitize=address,undefined", "-fsanitize-recover=address"),
)
# For a verdict on a reference, the library's checks help: they see a bad index of a std::array.
STRICT_SANITIZERS = ("-D_GLIBCXX_ASSERTIONS", *SANITIZERS)
# These need no library, so MinGW has them. They only crash the program, and name no line.
TRAPS = (
    "-O0",
    "-D_GLIBCXX_ASSERTIONS",
    "-fsanitize=undefined",
    "-fsanitize-undefined-trap-on-error",
)
_OPTIONS = {"ASAN_OPTIONS": "detect_leaks=0:halt_on_error=0:handle_abort=1"}
# C++ allows 1 << 31, but a loop up to it never runs. Taking 1 from it is an overflow that shows.
_POWER_OF_TWO = re.compile(r"(?<=[(<=])(?<!<<)\s*1 *<< *([a-z]\w*)(?= *[);])")
_MEMORY_MIB = 2048
_MEMORY_ERROR = re.compile(
    r"out of bounds|insufficient space|null pointer|buffer-(?:over|under)flow|use-after|SEGV"
)


class Sanitizer:
    """This says nothing where the language or the machine has no sanitizers."""

    def __init__(
        self,
        build: Build,
        runner_of: Callable[[Build, Event], Runner] = ProcessRunner,
        choices: Sequence[Sequence[str]] = (SANITIZERS,),
    ) -> None:
        """It is built with the first of these choices of flags that the compiler takes."""
        self.flags: Sequence[str] = ()
        self._build, self._runner_of, self._choices = build, runner_of, choices
        self._runner: Runner | None = None
        self._cancel, self._starting = Event(), Lock()
        self._builder = Thread(target=self._compile, daemon=True)

    def is_for(self, build: Build) -> bool:
        return build.source is self._build.source and build.compiler == self._build.compiler

    def prepare(self) -> None:
        """Start to build, in the background."""
        with self._starting:
            if self._builder.ident is None:
                self._builder.start()

    def close(self) -> None:
        self._cancel.set()
        if self._builder.ident is not None:
            self._builder.join()

    def run(self, stdin: bytes, seconds: float) -> Outcome | None:
        self.prepare()
        while self._builder.is_alive():
            self._builder.join(0.2)  # On Windows, Ctrl-C does not interrupt an endless wait.
        return self._runner(stdin, Limits(seconds, _MEMORY_MIB)) if self._runner else None

    def complaints(self, stdin: bytes, seconds: float) -> list[Diagnostic]:
        """Return one for each source line that goes wrong on this input, in the order they do."""
        if not ((outcome := self.run(stdin, seconds)) and (source := self._build.source)):
            return []
        found = complaints_in(outcome.stderr, source)
        return [one for one in found if one.file == source.path.name and one.message != "ABRT"]

    def memory_errors(self, stdin: bytes, seconds: float) -> list[Diagnostic]:
        return [one for one in self.complaints(stdin, seconds) if _MEMORY_ERROR.search(one.message)]

    def _compile(self) -> None:
        if not (self._build.source and self._build.compiler):
            return
        source = replace(self._build.source, cancel=self._cancel)
        for flags in self._choices:
            with suppress(CompileError, CannotRun, Cancelled, OSError):
                compile_c(source, self._command(source, flags), "sanitized" + EXE)
                program = replace(source.executable("sanitized"), environment=_OPTIONS)
                self.flags, self._runner = (
                    flags,
                    self._runner_of(Build(program, source), self._cancel),
                )
                return

    def _command(self, source: Source, flags: Sequence[str]) -> list[str]:
        if flags == SANITIZERS:
            return [*self._build.compiler, *flags]
        checked = _POWER_OF_TWO.sub(r"(\1 == 31 ? (1 << \1) - 1 : 1 << \1)", source.text)
        source.write(copy := f"strict/{source.copy}", source.rewritten(checked))
        return [*(copy if word == source.copy else word for word in self._build.compiler), *flags]


def complaints_in(stderr: str, source: Source) -> Iterator[Diagnostic]:
    """Yield the first complaint of each line, which may be in a header."""
    name, seen = source.path.name, set()
    undefined = r"^(?P<file>.+?):(?P<line>\d+):\d+: runtime error: (?P<what>.*)"
    kind = r"ERROR: AddressSanitizer: (?P<kind>(?:attempting )?[\w-]+)"
    address = rf"{kind}(?s:.*?){re.escape(name)}:(?P<at>\d+)"
    for found in re.finditer(f"(?m){undefined}|{address}", stderr):
        # The program's own debugging may stand before the file's name.
        is_own = not found["file"] or found["file"].endswith(name)
        file = name if is_own else PureWindowsPath(found["file"]).name
        line = int(found["line"] or found["at"])
        message = re.sub(r" ?0x[0-9a-f]{8,}", "", found["what"] or found["kind"])  # Addresses vary.
        if message == "ABRT" and (check := re.search(r"Assertion '.*' failed", stderr)):
            message = check[0]
        if (file, line) not in seen:
            seen.add((file, line))
            yield Diagnostic("sanitizer", file, line, message, source.line(line) if is_own else "")
