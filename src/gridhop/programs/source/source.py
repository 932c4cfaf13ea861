"""A source file on its way to being a program, and what a language must say of itself."""

import re
import shutil
import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import NamedTuple

from gridhop.i18n import N_, cause_of, looked_up, tr
from gridhop.programs.running.run import CannotRun, Limits, Outcome, Program, no_room, run
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.programs.source.pitfalls import Pitfall
from gridhop.programs.source.syntax import Grammar
from gridhop.programs.source.variant import PLAIN, Variant
from gridhop.system import measured
from gridhop.system.children import EXE, temporary_folder
from gridhop.system.own import memory_cap_mib
from gridhop.system.pauses import despite_pauses
from gridhop.text import decode

COPY = "solution_"  # With a mark that keeps it apart from any file beside the source.
NESTED = "_/_/_/_/_/_"  # From here, a path such as ../lib/io.h leads to a copy in the same folder.
MOST_STACK_MIB = 1024  # The JVM takes no more, and each thread reserves as much.

# Asks for a precompiled header, given the cache, its key, its command and the compiler's folders.
WantHeader = Callable[[Path, str, Sequence[str], Sequence[str]], None]

_COMPILER_LIMITS = Limits(seconds=60, memory_mib=4096, tick=0.05)
_NO_ROOM = re.compile(
    r"(?i)no space left on device|disk quota exceeded|file too large|file size limit exceeded"
)
_KILLED = re.compile("terminated with signal|Killed signal terminated")
_NO_MEMORY = re.compile(r"(?i)memory exhausted|out of memory|allocate memory|failed to map segment")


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


class BuildSettings(NamedTuple):
    memory_mib: int = Limits.memory_mib
    flags: Sequence[str] = ()  # These are the user's own, for the compiler.
    python: Sequence[str] = (sys.executable,)  # This command runs a source in Python.
    required_files: FileNames | None = None  # A contest's rule may allow no others.
    cancel: Event | None = None  # Setting this ends the compilers.
    want_header: WantHeader | None = None


@dataclass(frozen=True)
class Source:
    """The user's file. It is built from a copy, in UTF-8 and under an ASCII name."""

    path: Path
    text: str
    language: "Language"
    folder: Path
    settings: BuildSettings
    # The text of each file that it needs from beside it, by its path from there.
    neighbours: Mapping[str, str] = field(default_factory=dict)
    encoding: str = "utf-8"  # The user's own file is saved in this.
    variant: Variant = PLAIN
    units: Sequence[str] = ()  # These neighbours are compiled too, and linked with it.
    is_seen_to_open_files: bool = False  # Its build shows that, though its text does not.

    def as_variant(self, variant: Variant) -> "Source":
        return replace(self, variant=self.variant.then(variant))

    @cached_property
    def copies(self) -> dict[str, str]:
        """Return the text that is built, for the source and for each of its neighbours."""
        own = self.text if self.variant.text is None else self.variant.text
        texts = {**self.neighbours, self.copy: own}
        return {name: self._rewritten(text) for name, text in texts.items()}

    @property
    def suffix(self) -> str:
        return self.language.suffixes[0]

    @property
    def copy(self) -> str:
        return COPY + self.suffix

    @property
    def texts(self) -> list[str]:
        """Return the user's own text, and that of each neighbour."""
        return [self.text, *self.neighbours.values()]

    @property
    def has_its_own_stdcpp(self) -> bool:
        return any(name.endswith("stdc++.h") for name in self.neighbours)

    @property
    def stack_mib(self) -> int:
        return min(self.settings.memory_mib, MOST_STACK_MIB)

    def for_an_online_judge(self, flag: str) -> list[str]:
        """Contests that name the files do not define ONLINE_JUDGE, and students rely on that."""
        rule = self.settings.required_files
        return [] if rule and rule.has_a_file else [flag]

    def line(self, number: int) -> str:
        return "".join(self.text.split("\n")[number - 1 : number]).strip()

    def _rewritten(self, text: str) -> str:
        for rewrite in self.variant.rewrites:
            text = rewrite(text)
        if self.encoding.startswith("utf"):
            return text
        return self.language.with_strings_in(self.encoding, text)

    def write_copies(self) -> None:
        for name, text in {**self.variant.support, **self.copies}.items():
            if name.startswith(".."):
                (self.folder / NESTED).mkdir(parents=True, exist_ok=True)
                name = f"{NESTED}/{name}"
            self.write(name, text)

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
        outcome = despite_pauses(lambda: run(compiler, b"", _COMPILER_LIMITS, self.settings.cancel))
        words = self.renamed(decode(outcome.stdout) + outcome.stderr, copy)
        if not outcome.stopped:
            return words
        if full := _NO_ROOM.search(words):
            raise no_room(looked_up(full[0]))
        if _KILLED.search(words) or (memory_cap_mib() and _NO_MEMORY.search(words)):
            message = N_("the compiler was killed, perhaps for lack of disk or memory: {words}")
            raise CannotRun(tr(message, words=words.strip()))
        raise CompileError(words or f"the compiler ended with {outcome.stopped}")

    def executable(self, name: str = COPY) -> Program:
        return Program(
            [str(self.folder / (name + EXE))], self.folder, environment=self.variant.environment
        )

    def renamed(self, words: str, copy: str | None = None) -> str:
        """Put the user's name for the file in place of the copy's, in a tool's words."""
        for folder in (f"{self.folder}/", f"{self.folder}\\", f"{NESTED}/"):
            words = words.replace(folder, "")
        name_of_copy = rf"(?<!named ){re.escape(copy or self.copy)}"
        return re.sub(name_of_copy, lambda _: self.path.name, words)


@dataclass(frozen=True)
class Build:
    program: Program
    source: Source
    notes: Sequence[str] = ()  # One line each, on how it was built.
    warnings: Sequence[str] = ()  # One line each, on what a judge may refuse.
    compiler_warnings: Sequence[Diagnostic] = ()  # Only those that often explain a failure.
    copy: str | None = None  # The copy's name, if it is not the usual one.

    def forked(self) -> Program:
        """A program that will run many times is started once, and then forked for each run."""
        if self.source.settings.flags or not measured.CAN_FORK:
            return self.program
        return self.source.language.forked(self)

    def hints(self, *, is_past_a_limit: bool) -> list[str]:
        """Say how a judge may differ from this machine, in a way that bears on a failure."""
        hint = self.source.language.unlike_a_judge(self.source, is_past_a_limit)
        return [hint] if hint else []


class Inspection(NamedTuple):
    """What a run with checks has shown."""

    complaints: Sequence[Diagnostic] = ()  # They are in the order in which they came.
    is_whole: bool = False  # The run was checked to its end.
    gap: str | None = None  # This says what these checks cannot see, or why there were none.
    try_instead: "Checks | None" = None  # These checks have ended the run for something harmless.

    @property
    def is_clean(self) -> bool:
        return self.is_whole and not self.complaints


class Checks(NamedTuple):
    """One way to build with checks, and to read what they have seen in a run."""

    variant: Variant
    read: Callable[[Source, Outcome], Inspection]
    only_traps: bool = False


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
    # This builds a variant, if `build` would try more than one way.
    build_once: Callable[[Source], Build] | None = None
    forked: Callable[[Build], Program] = lambda build: build.program

    # A program may use files if it has one of these words, or of these calls, as `owner.name`.
    file_words: Collection[str] = ()
    file_calls: Collection[str] = ()
    opens_files: Callable[[Build], bool] = lambda _: False
    # The first of these that builds is used. It is told whether to name a file that is missing.
    redirected: Callable[[Source, bool], Sequence[Variant]] = lambda *_: ()
    is_always_redirected: bool = False  # Any library of its own may open a file.

    # Of each list of checks, the first that builds is used.
    source_checks: Callable[[Source], Sequence[Checks]] = lambda _: ()
    reference_checks: Callable[[Source], Sequence[Checks]] = lambda _: ()
    as_a_reference: Variant = PLAIN

    # This says what the machine lacks, if that is why a run ended with these words.
    lack_in: Callable[[Source, str], str | None] = lambda *_: None
    unlike_a_judge: Callable[[Source, bool], str | None] = lambda *_: None
    # Where a string is the bytes of its source, this keeps them although the copy is in UTF-8.
    with_strings_in: Callable[[str, str], str] = lambda _encoding, text: text

    @property
    def is_c(self) -> bool:
        """It is C or C++."""
        return self.grammar in ("c", "cpp")

    @property
    def can_be_traced(self) -> bool:
        return self.is_c or self.grammar == "python"


def tool(*names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise CannotRun(tr("{tool} is not on the PATH; install it, or add its folder", tool=names[0]))
