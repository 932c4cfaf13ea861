"""Rerun a C or C++ program under the sanitizers, to find the source lines that go wrong."""

import re
from contextlib import suppress
from dataclasses import replace
from threading import Thread

from gridhop.i18n import N_, tr
from gridhop.programs.run import CannotRun, Limits, Program, run
from gridhop.programs.source import COPY, Build, CompileError
from gridhop.programs.verdicts import quoted
from gridhop.system.children import EXE

# It goes on after a complaint, so that a harmless one does not hide the next.
_FLAGS = ("-O0", "-g", "-fsanitize=address,undefined", "-fsanitize-recover=address")
_OPTIONS = {"ASAN_OPTIONS": "detect_leaks=0:halt_on_error=0"}
_COMPLAINT = re.compile(
    rf"{COPY}\.\w+:(\d+):\d+: runtime error: (.*)"
    rf"|ERROR: AddressSanitizer: ([\w-]+)(?s:.*?){COPY}\.\w+:(\d+)"
)


class Sanitizer:
    """It says nothing where the language or the machine has no sanitizers."""

    def __init__(self, build: Build) -> None:
        self._build = build
        self._program: Program | None = None
        self._builder = Thread(target=self._compile, daemon=True)

    def prepare(self) -> None:
        """Start to build, in the background."""
        if self._builder.ident is None:
            self._builder.start()

    def complaints(self, stdin: str, seconds: float) -> dict[int, str]:
        """A note for each source line that goes wrong on this input, in the order that they do."""
        self.prepare()
        self._builder.join()
        if not (self._program and (source := self._build.source)):
            return {}
        notes: dict[int, str] = {}
        message = N_("The sanitizers complain at {file}:{line}: {complaint}")
        for found in _COMPLAINT.finditer(run(self._program, stdin, Limits(seconds, 2048)).stderr):
            line, complaint = int(found[1] or found[4]), found[2] or found[3]
            complaint = re.sub(r" ?0x[0-9a-f]{8,}", "", complaint)  # Addresses differ each time.
            sentence = tr(message, file=source.path.name, line=line, complaint=complaint)
            notes.setdefault(line, quoted(sentence, [source.line(line)]))
        return notes

    def _compile(self) -> None:
        if (source := self._build.source) and self._build.compiler:
            with suppress(CompileError, CannotRun, OSError):
                source.compile(*self._build.compiler, *_FLAGS, "-o", "sanitized" + EXE)
                self._program = replace(source.executable("sanitized"), environment=_OPTIONS)
