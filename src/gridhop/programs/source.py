"""A source file on its way to being a program, and what a language must say of itself."""

import re
import shutil
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event
from typing import NamedTuple

from gridhop.i18n import N_, cause_of, looked_up, tr
from gridhop.programs.diagnostics import Diagnostic
from gridhop.programs.pitfalls import Pitfall
from gridhop.programs.run import CannotRun, Limits, Outcome, Program, no_room, run
from gridhop.programs.syntax import Grammar
from gridhop.programs.verdicts import Verdict
from gridhop.system.children import EXE, temporary_folder
from gridhop.system.pauses import despite_pauses
from gridhop.text import decode

COPY = "solution_"  # With a mark that keeps it apart from any file beside the source.
MOST_STACK_MIB = 1024  # The JVM takes no more, and each thread reserves as much.

# Asks for a precompiled header, given the cache, its key, its command and the compiler's folders.
WantHeader = Callable[[Path, str, Sequence[str], Sequence[str]], None]

_COMPILER_LIMITS = Limits(seconds=60, memory_mib=4096, tick=0.05)
_NO_ROOM = re.compile(
    r"(?i)no space left on device|disk quota exceeded|file too large|file size limit exceeded"
)


class CompileError(Exception):
    """Holds the compiler's words, in English for JSON, and a hint where the cause is known."""

    def __init__(self, words: str, hint: str | None = None) -> None:
        super().__init__(words)
        self.hint = hint


class FileNames(NamedTuple):
    """These are named as the solutions' input and output, with - for a standard stream."""

    reads: Sequence[str] = ()
    writes: Sequence[str] = ()

    @property
    def has_a_file(self) -> bool:
        return any(name != "-" for name in [*self.reads, *self.writes])


@dataclass(frozen=True)
class Source:
    """The user's file. It is built from a copy, in UTF-8 and under an ASCII name."""

    path: Path
    text: str
    language: "Language"
    folder: Path
    memory_mib: int
    flags: Sequence[str] = ()  # The user's own, for the compiler.
    # The text of each file that it needs from beside it, by its path from there.
    neighbours: Mapping[str, str] = field(default_factory=dict)
    encoding: str = "utf-8"  # The user's own file is saved in this.
    # gridhop may adapt the copies, without moving any line, and add flags of its own for C and C++.
    rewrites: tuple[Callable[[str], str], ...] = ()
    own_flags: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)  # It is added for each run.
    python: Sequence[str] = (sys.executable,)  # This command runs it, if it is in Python.
    required_files: FileNames | None = None  # A contest's rule may allow no others.
    cancel: Event = field(default_factory=Event)  # Setting this ends its compilers.
    want_header: WantHeader | None = None
    # This is told of each C or C++ build before it is compiled, and may start another beside it.
    announce: "Callable[[Build], None]" = lambda _: None

    @property
    def suffix(self) -> str:
        return self.language.suffixes[0]

    @property
    def copy(self) -> str:
        return COPY + self.suffix

    @property
    def whole_text(self) -> str:
        """This is for a search of the source together with its neighbours."""
        return "\n".join([self.text, *self.neighbours.values()])

    @property
    def has_its_own_stdcpp(self) -> bool:
        return any(name.endswith("stdc++.h") for name in self.neighbours)

    @property
    def stack_mib(self) -> int:
        return min(self.memory_mib, MOST_STACK_MIB)

    def for_an_online_judge(self, flag: str) -> list[str]:
        """Contests that name the files do not define ONLINE_JUDGE, and students rely on that."""
        return [] if self.required_files and self.required_files.has_a_file else [flag]

    def line(self, number: int) -> str:
        return "".join(self.text.split("\n")[number - 1 : number]).strip()

    def rewritten(self, text: str) -> str:
        for rewrite in self.rewrites:
            text = rewrite(text)
        if self.encoding.startswith("utf"):
            return text
        return self.language.with_strings_in(self.encoding, text)

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        except OSError as error:
            raise no_room(cause_of(error)) from None

    def compile(self, *command: str, copy: str | None = None) -> str:
        """Run a compiler, and return its words."""
        environment = {"LC_ALL": "C", **temporary_folder(self.folder)}
        compiler = Program(command, self.folder, environment=environment)
        outcome = despite_pauses(lambda: run(compiler, b"", _COMPILER_LIMITS, self.cancel))
        words = self.renamed(decode(outcome.stdout) + outcome.stderr, copy)
        if not outcome.stopped:
            return words
        if full := _NO_ROOM.search(words):
            raise no_room(looked_up(full[0]))
        if "terminated with signal" in words:  # As a linker is, when its output does not fit.
            message = N_("the compiler was killed, perhaps for lack of disk or memory: {words}")
            raise CannotRun(tr(message, words=words.strip()))
        raise CompileError(words or f"the compiler ended with {outcome.stopped}")

    def executable(self, name: str = COPY) -> Program:
        return Program([str(self.folder / (name + EXE))], self.folder)

    def renamed(self, words: str, copy: str | None = None) -> str:
        """Put the user's name for the file in place of the copy's, in a tool's words."""
        words = re.sub(re.escape(str(self.folder)) + r"[/\\]", "", words)
        name_of_copy = rf"(?<!named ){re.escape(copy or self.copy)}"
        return re.sub(name_of_copy, lambda _: self.path.name, words)


@dataclass(frozen=True)
class Build:
    program: Program
    source: Source | None = None  # None for a command that the user gave.
    notes: Sequence[str] = ()  # One line each, on how it was built.
    warnings: Sequence[str] = ()  # One line each, on what a judge may refuse.
    compiler_warnings: Sequence[Diagnostic] = ()  # Only those that often explain a failure.
    compiler: Sequence[str] = ()  # For C and C++: the command, to build again with other flags.
    copy: str | None = None  # The copy's name, if it is not the usual one.

    def hints_on(self, verdict: Verdict) -> list[str]:
        if not self.source or verdict == "AC":
            return []
        hint = self.source.language.unlike_a_judge(self.source, verdict)
        return [hint] if hint else []

    def named(self, outcome: Outcome) -> Outcome:
        """Put the user's name for the file in any traceback. Raises CannotRun."""
        if not (self.source and outcome.stderr):
            return outcome
        if outcome.stopped == "RE" and (
            lack := self.source.language.lack_in(self.source, outcome.stderr)
        ):
            raise CannotRun(lack, self.source.path)
        return replace(outcome, stderr=self.source.renamed(outcome.stderr, self.copy))


@dataclass(frozen=True)
class Language:
    name: str
    suffixes: Sequence[str]
    grammar: Grammar
    build: Callable[[Source], Build]
    empty: str  # A program that does nothing. If even that fails, the machine is at fault.
    # The files that a text may need, as glob patterns from its own folder.
    imports: Callable[[str], Iterable[str]] = lambda _: ()
    pitfalls: Sequence[Pitfall] = ()
    # This says what the machine lacks, if that is why a run ended with these words.
    lack_in: Callable[[Source, str], str | None] = lambda *_: None
    # Where a string is the bytes of its source, this keeps them although the copy is in UTF-8.
    with_strings_in: Callable[[str, str], str] = lambda _encoding, text: text
    # This says how a judge may differ from this machine, in a way that bears on such a failure.
    unlike_a_judge: Callable[[Source, Verdict], str | None] = lambda *_: None


def tool(*names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise CannotRun(tr("{tool} is not on the PATH; install it, or add its folder", tool=names[0]))
