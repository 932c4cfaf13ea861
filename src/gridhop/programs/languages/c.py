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
from itertools import groupby

from gridhop.i18n import N_, tr
from gridhop.programs.caching.c_builds import compile_c
from gridhop.programs.diagnostics import Diagnostic
from gridhop.programs.languages import clang
from gridhop.programs.pitfalls import Pitfall
from gridhop.programs.run import CannotRun
from gridhop.programs.source import COPY, Build, CompileError, Language, Source, tool
from gridhop.programs.syntax import Edit, edited, line_at, strings, tokens
from gridhop.programs.verdicts import Verdict
from gridhop.system.children import EXE, HAS_SHORT_LONG, division_traps, link_flags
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
_NEWER_STANDARDS = "C++17", "C++20", "C++23"
_OLD_GCC = re.compile(r".*\) (?:4\.9|5)\.\d")
_versions: dict[tuple[str, ...], str] = {}  # This is what each compiler has said of itself.

# Each system's linker has its own words.
_NO_MAIN = re.compile(
    r"undefined reference to .(?:main|WinMain(?:@16)?)'|undefined symbol: _?(?:main|WinMain)\b"
    r'|"?\b_main"?, referenced from'
)
_NO_GNU_HEADER = re.compile(
    r"'(ext/pb_ds/\w+\.hpp|ext/(?:rope|numeric)|bits/extc\+\+\.h|tr2/dynamic_bitset)'"
    r" file not found"
)
_ANOTHER_STANDARD = N_(
    "built as {standard}, since the compiler's own standard refuses it; "
    "choose {standard} on the judge"
)
_MAIN_IS_MISSING = N_(
    "{file} has no main function. If it is meant for a grader, which calls your functions, "
    "gridhop does not support that; paste the grader into the file"
)
_ONLY_WITH_GCC = N_(
    "{header} comes only with GCC, as all of pb_ds does, and this compiler is Clang. On a Mac, run "
    "brew install gcc, and name it in the environment variable CXX, as in export CXX=g++-15"
)
_SHORT_LONG = N_(
    "{file}:{line}: long has 32 bits here on Windows, and 64 on most judges; "
    "write long long to have 64 on both."
)
_WARNINGS = ("-Wformat", "-Wuninitialized", "-Wreturn-type", "-Wno-unused-result")
_USEFUL_WARNING = (
    r":(\d+):\d+: warning: (.*) \[-W(?:format(?:=|.*args)?|.*uninitialized|return-type)\]"
)
_WORDS_OF_A_SIZE = "long", "double", "int", "signed", "unsigned", "const"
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


def is_clang(source: Source) -> bool:
    return "clang" in _version_of(source)


def _version_of(source: Source) -> str:
    compiler = tuple(compiler_of(source))
    if compiler not in _versions:
        try:
            _versions[compiler] = source.compile(*compiler, "--version")
        except CompileError:  # The build will meet the same fault, and report it.
            return ""
    return _versions[compiler]


def _build_c(source: Source) -> Build:
    compiler = compiler_of(source)
    if is_clang(source):
        compiler += clang.C_FLAGS
    try:
        return _in_any_standard(source, compiler, _C_STANDARDS, None)
    except CompileError as error:
        if error.hint or not _is_cpp(source):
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
    compiler = compiler_of(source)
    if is_clang(source):
        compiler += clang.CPP_FLAGS
    first = _first_cpp_standard(source)
    try:
        return _in_any_standard(source, compiler, _CPP_STANDARDS, first)
    except CompileError as error:
        if not clang.REFUSES_A_GNU_FORM.search(str(error)):
            raise
    source = replace(source, rewrites=(*source.rewrites, clang.without_gnu_forms))
    source.write(source.copy, source.rewritten(source.text))
    return _in_any_standard(source, compiler, _CPP_STANDARDS, first)


def _first_cpp_standard(source: Source) -> str | None:
    """Left to themselves, Apple's Clang and the GCC of Dev-C++ would take C++98."""
    if is_clang(source):
        return _CPP_STANDARDS["C++17"]
    if _OLD_GCC.match(_version_of(source)):
        return _CPP_STANDARDS["C++14"]
    return None


def _in_any_standard(
    source: Source, compiler: list[str], standards: Mapping[str, str], first: str | None
) -> Build:
    """Use the first standard, or the compiler's own, or else the first other that builds it."""
    is_chosen = any(flag.startswith(("-std=", "-ansi")) for flag in [*compiler, *source.flags])
    usual = compiler if is_chosen or not first else [*compiler, f"-std={first}"]
    try:
        return _built(source, usual, COPY)
    except CompileError as error:
        if is_chosen or _fails_in_every_standard(error):
            raise _explained(error, source) from None
        errors = [error]
    others = {name: standard for name, standard in standards.items() if standard != first}
    for name, attempt in _attempts(source, compiler, others):
        if isinstance(attempt, Build):
            return replace(attempt, notes=[tr(_ANOTHER_STANDARD, standard=name)])
        is_unknown = f"-std={others[name]}'" in str(attempt)
        if name in _NEWER_STANDARDS and not is_unknown:
            errors.append(attempt)
    # Errors that a newer standard does not have are no mistakes of the learner's.
    raise _explained(min(errors, key=_count_of_errors), source)


def _attempts(
    source: Source, compiler: list[str], standards: Mapping[str, str]
) -> Iterator[tuple[str, Build | CompileError]]:
    def attempt(standard: str) -> Build | CompileError:
        try:
            return _built(source, [*compiler, f"-std={standard}"], standard)
        except CompileError as error:
            return error

    pool = ThreadPoolExecutor(cores())
    try:
        yield from zip(standards, pool.map(attempt, standards.values()), strict=True)
    except (KeyboardInterrupt, SystemExit):
        source.cancel.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _count_of_errors(error: CompileError) -> int:
    return len(re.findall(r":\d+: (?:fatal )?error", str(error)))


def _fails_in_every_standard(error: CompileError) -> bool:
    patterns = _NO_MAIN, _NO_GNU_HEADER, clang.REFUSES_A_GNU_FORM
    return any(pattern.search(str(error)) for pattern in patterns)


def _explained(error: CompileError, source: Source) -> CompileError | CannotRun:
    if header := _NO_GNU_HEADER.search(str(error)):
        return CannotRun(tr(_ONLY_WITH_GCC, header=header[1]), source.path)
    if _NO_MAIN.search(str(error)):
        return CompileError(str(error), tr(_MAIN_IS_MISSING, file=source.path.name))
    return error


def _built(source: Source, start: list[str], target: str) -> Build:
    home = source.path.parent.absolute()
    if home.is_relative_to(source.folder):  # A temporary name would keep it out of the cache.
        home = home.relative_to(source.folder)
    places = ["-iquote", str(home), "-idirafter", ".", "-idirafter", "fallback"]
    judge = ["-O2", *source.for_an_online_judge("-DONLINE_JUDGE"), *link_flags(source.stack_mib)]
    judge += division_traps()
    command = [*start, *judge, *places, source.copy, *source.flags, *source.own_flags, "-lm"]
    # With -Werror, a warning that only gridhop asks for would refuse the program.
    own_warnings = () if "-Werror" in source.flags else _WARNINGS
    whole = [*start, *own_warnings, *command[len(start) :]]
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


def _unlike_a_judge(source: Source, _verdict: Verdict) -> str | None:
    if not HAS_SHORT_LONG:
        return None
    code = tokens(source.text, source.language.grammar)
    for is_a_size, run in groupby(code, lambda token: token.text in _WORDS_OF_A_SIZE):
        words = list(run)
        sizes = [word.text for word in words if word.text in ("long", "double")]
        if is_a_size and sizes == ["long"]:
            return tr(_SHORT_LONG, file=source.path.name, line=line_at(source.text, words[0].start))
    return None


C = Language(
    "C",
    [".c"],
    "c",
    _build_c,
    "#include <stdio.h>\nint main(void) { return 0; }\n",
    includes,
    _PITFALLS,
    with_strings_in=_with_strings_in,
    unlike_a_judge=_unlike_a_judge,
)
CPP = replace(
    C,
    name="C++",
    suffixes=[".cpp", ".cc", ".cxx", ".c++"],
    grammar="cpp",
    build=_build_cpp,
    pitfalls=[*_PITFALLS, _MAIN_TYPE],
)
