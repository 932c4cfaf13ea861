"""Rerun a C or C++ program under the sanitizers, to find the source lines that go wrong."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import Thread

from gridhop.programs.diagnostics import Diagnostic
from gridhop.programs.run import CannotRun, Limits
from gridhop.programs.runner import ProcessRunner, Runner
from gridhop.programs.source import Build, CompileError
from gridhop.system.children import EXE

# It goes on after a complaint, so that a harmless one does not hide the next.
_FLAGS = ("-O0", "-g", "-fsanitize=address,undefined", "-fsanitize-recover=address")
_OPTIONS = {"ASAN_OPTIONS": "detect_leaks=0:halt_on_error=0"}


class Sanitizer:
    """This says nothing where the language or the machine has no sanitizers."""

    def __init__(self, build: Build, runner_of: Callable[[Build], Runner] = ProcessRunner) -> None:
        self._build, self._runner_of = build, runner_of
        self._runner: Runner | None = None
        self._builder = Thread(target=self._compile, daemon=True)

    def prepare(self) -> None:
        """Start to build, in the background."""
        if self._builder.ident is None:
            self._builder.start()

    def complaints(self, stdin: str, seconds: float) -> list[Diagnostic]:
        """Return one for each source line that goes wrong on this input, in the order they do."""
        self.prepare()
        self._builder.join()
        if not (self._runner and (source := self._build.source)):
            return []
        by_line: dict[int, Diagnostic] = {}
        place = re.escape(source.path.name) + r":(\d+)"
        pattern = (
            rf"{place}:\d+: runtime error: (.*)|ERROR: AddressSanitizer: ([\w-]+)(?s:.*?){place}"
        )
        for found in re.finditer(pattern, self._runner(stdin, Limits(seconds, 2048)).stderr):
            line, message = int(found[1] or found[4]), found[2] or found[3]
            message = re.sub(r" ?0x[0-9a-f]{8,}", "", message)  # Addresses differ each time.
            complaint = Diagnostic("sanitizer", source.path.name, line, message, source.line(line))
            by_line.setdefault(line, complaint)
        return list(by_line.values())

    def _compile(self) -> None:
        if (source := self._build.source) and self._build.compiler:
            with suppress(CompileError, CannotRun, OSError):
                source.compile(*self._build.compiler, *_FLAGS, "-o", "sanitized" + EXE)
                program = replace(source.executable("sanitized"), environment=_OPTIONS)
                self._runner = self._runner_of(Build(program, source))
