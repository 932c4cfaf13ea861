"""C and C++, with GCC or Clang."""

import glob
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files

from gridhop.i18n import N_, tr
from gridhop.programs.caching.c_builds import compile_c
from gridhop.programs.diagnostics import Diagnostic
from gridhop.programs.pitfalls import Pitfall
from gridhop.programs.run import CannotRun
from gridhop.programs.source import COPY, Build, CompileError, Language, Source, tool
from gridhop.programs.syntax import Edit, edited, strings
from gridhop.system.children import EXE, division_traps, link_flags
from gridhop.system.own import cores
from gridhop.system.shell import words_of

# The standards that judges offer, in the order in which to try them, as old compilers spell them.
_C_STANDARDS = {"C99": "gnu99", "C89": "gnu89", "C11": "gnu11", "C23": "gnu2x"}
_CPP_STANDARDS = {
    "C++11": "gnu++11",
    "C++98": "gnu++98",
    "C++14": "gnu++14",
    "C++17": "gnu++1z",
    "C++20": "gnu++2a",
    "C++23": "gnu++2b",
}
_WARNINGS = ("-Wformat", "-Wuninitialized", "-Wreturn-type", "-Wno-unused-result")
_USEFUL_WARNING = (
    r":(\d+):\d+: warning: (.*) \[-W(?:format(?:=|.*args)?|.*uninitialized|return-type)\]"
)
_LOOKS_LIKE_CPP = r"using namespace|<iostream>|<bits/|<cstd"
_PORTABLE = r"#\s*if.*(?:WIN|_MSC_VER|ONLINE_JUDGE|LOCAL|linux|unix)"

_PITFALLS = [
    Pitfall(
        r"\b__int64\b",
        N_("{found} exists only on Windows; write long long, and %lld to read and print it"),
        may_build=True,
        unless=rf"define\s+__int64|long\s+__int64|{_PORTABLE}",
    ),
    Pitfall(
        r"%\d*I64[dux]",
        N_("{found} works only on Windows; write %lld"),
        may_build=True,
        unless=_PORTABLE,
        in_strings=True,
    ),
    Pitfall(
        r"\b(?:[fs]?scanf|gets|s?printf|str(?:cpy|cat)|fopen|freopen)_s\b",
        N_(
            "{found} is from Microsoft's Visual C++, which judges lack; "
            "use the standard function, such as scanf or fgets"
        ),
        may_build=True,
        unless=rf"define\s+\w+_s\b|{_PORTABLE}",
    ),
    Pitfall(
        r"(?i)\b(?:stdafx|pch)\.h\b",
        N_(
            "{found} belongs to a Visual Studio project; delete this line, "
            "and include the standard headers that you use"
        ),
    ),
    Pitfall(
        r"(?i)\b(?:conio|windows)\.h\b",
        N_("{found} exists only on Windows; delete this line, and any getch() or other call to it"),
        may_build=True,
        unless=_PORTABLE,
    ),
    Pitfall(
        r"\b(?:_ftime|_timeb|GetTickCount(?:64)?)\b",
        N_("{found} exists only on Windows; use time(0), or the clocks of <chrono>"),
    ),
    Pitfall(
        r"\bfflush\s*\(\s*stdin\s*\)",
        N_("{found} skips no input on a Linux judge; read to the end of the line instead"),
        may_build=True,
    ),
]
_MAIN_TYPE = Pitfall(
    r"(?m)^[ \t]*(?:void\s+)?main(?=\s*\()",
    N_("C++ wants int main(), with its type, and some judges insist"),
    may_build=True,
    unless=r"\b(?:int|signed|auto|\w+_t)\s+main\b",
)


def compiler_of(source: Source) -> list[str]:
    return _compiler("CC", "gcc", "clang") if source.language is C else _cpp_compiler()


def _cpp_compiler() -> list[str]:
    return _compiler("CXX", "g++", "clang++")


def _compiler(variable: str, *usual: str) -> list[str]:
    """The variable may hold a path with blanks, or a command with flags."""
    if not (chosen := os.environ.get(variable, "").strip()):
        return [tool(*usual)]
    with suppress(ValueError):
        name, *flags = [chosen] if shutil.which(chosen) else words_of(chosen)
        if found := shutil.which(name):
            return [os.path.abspath(found), *flags]
    message = N_("{variable} names the compiler {name}, which was not found; correct or unset it")
    raise CannotRun(tr(message, variable=variable, name=chosen))


def _build_c(source: Source) -> Build:
    try:
        return _in_any_standard(source, compiler_of(source), _C_STANDARDS)
    except CompileError as error:
        if not _is_cpp(source):
            raise
        hint = tr("{file} is C++, not C; give it the extension .cpp", file=source.path.name)
        raise CompileError(str(error), hint) from None


def _is_cpp(source: Source) -> bool:
    with suppress(CompileError):  # It may be C that only the linker, or a flag, refuses.
        source.compile(*compiler_of(source), "-fsyntax-only", source.copy)
        return False
    if re.search(_LOOKS_LIKE_CPP, source.text):
        return True
    if not re.search(r"\bint\s+main\b", source.text):  # g++ forgives a bare main(), but it is C.
        return False
    with suppress(CompileError, CannotRun):
        source.compile(*_cpp_compiler(), "-fsyntax-only", "-xc++", source.copy)
        return True
    return False


def own_header(name: str) -> str:
    return (files("gridhop.programs.languages") / name).read_text(encoding="utf-8")


def _build_cpp(source: Source) -> Build:
    # Found only if the compiler has none of its own, as Clang with libc++ has not.
    source.write("fallback/bits/stdc++.h", own_header("stdc++.h"))
    if re.search(r"\b__(?:gcd|lg)\b", source.whole_text):
        source.write("gridhop_gnu.h", own_header("gnu_extensions.h"))
        source = replace(source, own_flags=[*source.own_flags, "-include", "gridhop_gnu.h"])
    return _in_any_standard(source, compiler_of(source), _CPP_STANDARDS)


def _in_any_standard(source: Source, compiler: list[str], standards: Mapping[str, str]) -> Build:
    """Use the compiler's own standard, or else the first of the others that builds it."""
    try:
        return _built(source, compiler, COPY)
    except CompileError as error:
        if any(flag.startswith(("-std=", "-ansi")) for flag in source.flags):
            raise
        default_error = error

    def attempt(standard: str) -> Build | None:
        with suppress(CompileError):
            return _built(source, [*compiler, f"-std={standard}"], standard)
        return None

    pool = ThreadPoolExecutor(cores())
    try:
        for name, built in zip(standards, pool.map(attempt, standards.values()), strict=True):
            if built:
                message = N_(
                    "built as {standard}, since the compiler's own standard refuses it; "
                    "choose {standard} on the judge"
                )
                return replace(built, notes=[tr(message, standard=name)])
    except (KeyboardInterrupt, SystemExit):
        source.cancel.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    raise default_error


def _built(source: Source, start: list[str], target: str) -> Build:
    home = source.path.parent.absolute()
    if home.is_relative_to(source.folder):  # A temporary name would keep it out of the cache.
        home = home.relative_to(source.folder)
    places = ["-iquote", str(home), "-idirafter", ".", "-idirafter", "fallback"]
    judge = ["-O2", *source.for_an_online_judge("-DONLINE_JUDGE"), *link_flags(source.stack_mib)]
    command = [*start, *judge, *places, source.copy, *source.flags, *source.own_flags, "-lm"]
    # With -Werror, a warning that only gridhop asks for would refuse the program.
    own_warnings = () if "-Werror" in source.flags else _WARNINGS
    whole = [*start, *own_warnings, *command[len(start) :], *division_traps()]
    built = Build(source.executable(target), source, compiler=command)
    source.announce(built)
    words = compile_c(source, whole, target + EXE)
    return replace(built, compiler_warnings=_warnings(source, words))


def _warnings(source: Source, words: str) -> list[Diagnostic]:
    """Return one warning for each line, for the first few lines."""
    name = source.path.name
    first_of_line = dict(reversed(re.findall(re.escape(name) + _USEFUL_WARNING, words)))
    return [
        Diagnostic("compiler", name, int(line), first_of_line[line], source.line(int(line)))
        for line in sorted(first_of_line, key=int)[:4]
    ]


def includes(text: str) -> Iterator[str]:
    for name in re.findall(r"""#\s*include\s*["<]([\w.][\w./\\ +-]*)[">]""", text):
        if "." in name:  # A program named `queue` may well lie beside the source.
            yield glob.escape(name.replace("\\", "/"))


def _with_strings_in(encoding: str, text: str) -> str:
    """A source in GBK is meant for input in GBK, so its strings must have the same bytes."""

    def as_octal(letters: re.Match[str]) -> str:
        return "".join(f"\\{byte:03o}" for byte in letters[0].encode(encoding, "replace"))

    plain = (string for string in strings(text, "cpp") if string.text[0] in "\"'")
    edits = [Edit(one.start, one.end, re.sub(r"[^\0-\x7f]+", as_octal, one.text)) for one in plain]
    return edited(text, edits)


_EMPTY = "#include <stdio.h>\nint main(void) { return 0; }\n"
C = Language(
    "C", [".c"], "c", _build_c, _EMPTY, includes, _PITFALLS, with_strings_in=_with_strings_in
)
CPP = Language(
    "C++",
    [".cpp", ".cc", ".cxx", ".c++"],
    "cpp",
    _build_cpp,
    _EMPTY,
    includes,
    [*_PITFALLS, _MAIN_TYPE],
    with_strings_in=_with_strings_in,
)
