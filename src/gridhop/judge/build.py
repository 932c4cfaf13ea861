"""Turn a source file into a program, as a judge would."""

import re
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gridhop import encoding, system
from gridhop.judge.run import Limits, Program, run

_COMPILER_LIMITS = Limits(seconds=60, memory_mib=4096)
_JUDGE_FLAGS = ("-O2", "-DONLINE_JUDGE")
_QUICK_JVM = (
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:TieredStopAtLevel=1",
    "-Duser.language=en",
)


class CannotRun(Exception):
    """The solution cannot be tried at all, through no fault of its code."""


class CompileError(Exception):
    """Holds the compiler's words."""


@dataclass(frozen=True)
class Source:
    """A copy of the user's file, under an ASCII name and in UTF-8, which every compiler takes."""

    name: str  # The user's own.
    text: str
    folder: Path

    def write(self, name: str) -> str:
        (self.folder / name).write_bytes(self.text.encode())
        return name

    def compile(self, *command: str, copy: str) -> None:
        outcome = run(Program(command, self.folder), "", _COMPILER_LIMITS)
        if outcome.stopped:
            words = outcome.stdout + outcome.stderr or f"the compiler ended with {outcome.stopped}"
            raise CompileError(re.sub(rf"(?<!named ){re.escape(copy)}", lambda _: self.name, words))


@dataclass(frozen=True)
class Build:
    program: Program
    notes: Sequence[str] = ()
    source: Source | None = None
    compiler: Sequence[str] = ()  # For C and C++: the command, to build again with other flags.


def build(path: Path, folder: Path, limits: Limits) -> Build:
    language = LANGUAGES.get(".cpp" if path.suffix == ".C" else path.suffix.lower())
    data = path.read_bytes()
    if language is None:
        known = " ".join(LANGUAGES)
        raise CannotRun(f"the extension is none of {known}; build it and use --run 'COMMAND'")
    return language(Source(path.name, encoding.decode_file(data), folder), limits)


def _tool(*names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise CannotRun(f"{names[0]} is not on the PATH; install it, or use --run 'COMMAND'")


def native(source: Source, compiler: Sequence[str], *flags: str, name: str = "solution") -> Program:
    """`compiler` is a command whose last word is the copy of the source."""
    target = name + system.EXE
    source.compile(*compiler, *flags, "-o", target, "-lm", copy=compiler[-1])
    return Program([str(source.folder / target)], source.folder)


def _with_gets(source: Source, tool: str, copy: str, standard: str, name: str) -> Build:
    """Build with the compiler's own standard, or failing that with one that still has `gets`."""
    compiler: tuple[str, ...] = (tool, source.write(copy))
    try:
        return Build(native(source, compiler, *_JUDGE_FLAGS), (), source, compiler)
    except CompileError as error:
        if not re.search(r"\bgets\b", str(error)):
            raise
    compiler = (tool, f"-std={standard}", copy)
    note = f"built as {name}, because later standards have no gets; use fgets to be safe"
    return Build(native(source, compiler, *_JUDGE_FLAGS), [note], source, compiler)


def _cpp(source: Source, _limits: Limits) -> Build:
    return _with_gets(source, _tool("g++", "clang++"), "solution.cpp", "gnu++11", "C++11")


def _c(source: Source, limits: Limits) -> Build:
    try:
        return _with_gets(source, _tool("gcc", "clang"), "solution.c", "gnu99", "C99")
    except CompileError as error:
        try:
            _cpp(source, limits)
        except (CompileError, CannotRun):
            if not re.search(r"using namespace|<iostream>|<bits/|<cstd", source.text):
                raise error from None
        hint = f"hint: {source.name} is C++, not C; give it the extension .cpp"
        raise CompileError(f"{error}{hint}\n") from None


def _java(source: Source, limits: Limits) -> Build:
    java, javac = _tool("java"), _tool("javac")
    flags = [f"-J{flag}" for flag in _QUICK_JVM]

    def compile_as(copy: str) -> None:
        source.compile(
            javac, *flags, "-encoding", "UTF-8", "-d", ".", source.write(copy), copy=copy
        )

    try:
        compile_as("Main.java")
    except CompileError as error:
        wanted = re.search(r"should be declared in a file named ([\w$]+\.java)", str(error))
        if not wanted:
            raise
        compile_as(wanted[1])
    classes = sorted(source.folder.rglob("*.class"), key=lambda path: (path.stem != "Main", path))
    for path in classes:
        if b"\0\4main" in (code := path.read_bytes()) and b"([Ljava/lang/String;)V" in code:
            main = ".".join(path.relative_to(source.folder).with_suffix("").parts)
            options = [f"-Xmx{limits.memory_mib}m", "-Xmn8m", "-Xss64m", "-DONLINE_JUDGE=true"]
            command = [java, *_QUICK_JVM, *options, "-cp", ".", main]
            # Garbage may fill the heap before it is collected, and that is no fault.
            return Build(Program(command, source.folder, overhead_mib=256))
    raise CompileError(f"{source.name}: no class has public static void main(String[] args)\n")


def _python(source: Source, _limits: Limits) -> Build:
    # The copy is UTF-8, whatever its first two lines declare.
    lines = source.text.split("\n", 2)
    lines[:2] = [re.sub(r"^(\s*#.*coding[:=]\s*)[-\w.]+", r"\1utf-8", line) for line in lines[:2]]
    copy = replace(source, text="\n".join(lines)).write("solution.py")
    source.compile(sys.executable, "-m", "py_compile", copy, copy=copy)
    buffered = {"PYTHONUNBUFFERED": ""}
    return Build(Program([sys.executable, copy], source.folder, environment=buffered))


LANGUAGES: dict[str, Callable[[Source, Limits], Build]] = {
    ".c": _c,
    ".cpp": _cpp,
    ".cc": _cpp,
    ".cxx": _cpp,
    ".java": _java,
    ".py": _python,
}
