"""Compile as a judge would, in the first standard that takes the source."""

import os
import re
import shutil
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from threading import Lock

from gridhop.i18n import N_, tr
from gridhop.programs.caching.c_builds import compile_c
from gridhop.programs.files.mentioned import code_of
from gridhop.programs.languages.c import clang
from gridhop.programs.running.run import CannotRun, Outcome, Program
from gridhop.programs.source.diagnostics import Diagnostic
from gridhop.programs.source.source import COPY, NESTED, Build, CompileError, Source, tool
from gridhop.programs.source.variant import Variant
from gridhop.system import measured
from gridhop.system.children import EXE, division_traps, link_flags
from gridhop.system.own import cores
from gridhop.system.processes import Starter
from gridhop.system.shell import words_of
from gridhop.text import packaged_text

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
# A variable that is used before it is set may hold something else in a fork. So a program has these
# runs first, by which most searches are over.
_PLAIN_RUNS = 100
_FORK_SERVER = "gridhop_forks.so"
_building_the_server = Lock()
_versions: dict[tuple[str, ...], str] = {}  # This is what each compiler has said of itself.

# Each system's linker has its own words.
_NO_MAIN = re.compile(
    r"undefined reference to .(?:main|WinMain(?:@16)?)'|undefined symbol: _?(?:main|WinMain)\b"
    r'|"?\b_main"?, referenced from'
)
_UNDEFINED = re.compile(r"(?i)undefined (?:reference|symbol)")
_NO_GNU_HEADER = re.compile(
    r"'(ext/pb_ds/\w+\.hpp|ext/(?:rope|numeric)|bits/extc\+\+\.h|tr2/dynamic_bitset)'"
    r" file not found"
)
_ANOTHER_STANDARD = N_(
    "built as {standard}, since the usual standard refuses it; choose {standard} on the judge"
)
_MAIN_IS_MISSING = N_(
    "{file} has no main function. If it is meant for a grader, which calls your functions, "
    "gridhop does not support that; paste the grader into the file"
)
_ONLY_WITH_GCC = N_(
    "{header} comes only with GCC, as all of pb_ds does, and this compiler is Clang. On a Mac, run "
    "brew install gcc, and name it in the environment variable CXX, as in export CXX=g++-15"
)
_WARNINGS = ("-Wformat", "-Wuninitialized", "-Wreturn-type", "-Wno-unused-result")
_USEFUL_WARNING = (
    r":(\d+):\d+: warning: (.*) \[-W(?:format(?:=|.*args)?|.*uninitialized|return-type)\]"
)
_LOOKS_LIKE_CPP = r"using namespace|<iostream>|<bits/|<cstd"


def compiler_of(source: Source) -> list[str]:
    return _compiler("CC", "gcc", "clang") if source.suffix == ".c" else _cpp_compiler()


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


def build_c(source: Source) -> Build:
    try:
        return _in_any_standard(source, _C_STANDARDS)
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


def build_cpp(source: Source) -> Build:
    try:
        return _in_any_standard(source, _CPP_STANDARDS)
    except CompileError as error:
        if not clang.REFUSES_A_GNU_FORM.search(str(error)):
            raise
        refusal = error
    rewritten = source.as_variant(Variant(rewrites=[clang.without_gnu_forms]))
    rewritten.write_copies()
    try:
        return _in_any_standard(rewritten, _CPP_STANDARDS)
    except CompileError as error:
        if clang.ZEROED in str(error):  # It would quote a line that the user never wrote.
            raise refusal from None
        raise


def build_once(source: Source) -> Build:
    _prepare(source)
    try:
        return _compiled(source.as_variant(Variant(flags=["-w"])), COPY)
    except CompileError as error:
        if "-O0" not in source.variant.flags or not _UNDEFINED.search(str(error)):
            raise
    # A constant that is never defined links only if the optimizer can do away with its address.
    optimized = "-w", "-O2", "-fno-sanitize=null,alignment,object-size"
    return _compiled(source.as_variant(Variant(flags=optimized)), COPY)


def _in_any_standard(source: Source, standards: Mapping[str, str]) -> Build:
    """Use the usual standard, or else the first of the others that builds it."""
    _prepare(source)
    try:
        return _compiled(source, COPY)
    except CompileError as error:
        if "-Werror" in str(error):
            return _by_the_users_warnings(source)
        if _names_a_standard(source) or _fails_in_every_standard(error):
            raise _explained(error, source) from None
        errors = [error]
    usual = _usual_standard(source)
    others = {name: standard for name, standard in standards.items() if standard != usual}
    pool = ThreadPoolExecutor(cores())
    try:
        attempts = pool.map(partial(_in_standard, source), others.values())
        for name, attempt in zip(others, attempts, strict=True):
            if isinstance(attempt, Build):
                return replace(attempt, notes=[tr(_ANOTHER_STANDARD, standard=name)])
            is_unknown = f"-std={others[name]}'" in str(attempt)
            if name in _NEWER_STANDARDS and not is_unknown:
                errors.append(attempt)
    finally:
        pool.shutdown(cancel_futures=True)
    # Errors that a newer standard does not have are no mistakes of the learner's.
    raise _explained(min(errors, key=_count_of_errors), source)


def _by_the_users_warnings(source: Source) -> Build:
    """The user has made warnings errors. Those that only gridhop's flags bring must not count."""
    ours = "-O2", *_WARNINGS
    command = command_of(source)
    for flag in ours:
        command.remove(flag)
    compile_c(source, command, COPY + EXE)
    return _compiled(source.as_variant(Variant(flags=["-w"])), COPY)


def _in_standard(source: Source, standard: str) -> Build | CompileError:
    try:
        return _compiled(source.as_variant(Variant(flags=[f"-std={standard}"])), standard)
    except CompileError as error:
        return error


def _names_a_standard(source: Source) -> bool:
    words = [*compiler_of(source), *source.settings.flags]
    return any(word.startswith(("-std=", "-ansi")) for word in words)


def _usual_standard(source: Source) -> str | None:
    """Left to themselves, Apple's Clang and the GCC of Dev-C++ would take C++98."""
    if source.suffix == ".c" or _names_a_standard(source):
        return None
    if is_clang(source):
        return _CPP_STANDARDS["C++17"]
    if _OLD_GCC.match(_version_of(source)):
        return _CPP_STANDARDS["C++14"]
    return None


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
    return CompileError(str(error), clang.hint_on(str(error)))


def _prepare(source: Source) -> None:
    # The first is found only if the compiler has none of its own, as Clang with libc++ has not.
    source.write("fallback/bits/stdc++.h", packaged_text(__package__, "stdc++.h"))
    source.write("gridhop_gnu.h", packaged_text(__package__, "gnu_extensions.h"))
    for name, flags in source.variant.objects.items():
        command = [*compiler_of(source), "-xc", "-std=gnu99", *flags, "-c", name]
        compile_c(source, command, _object_of(name))


def _object_of(name: str) -> str:
    return name.removesuffix(".c") + ".o"


def command_of(source: Source) -> list[str]:
    command = compiler_of(source)
    if is_clang(source):
        command += clang.C_FLAGS if source.suffix == ".c" else clang.CPP_FLAGS
    if standard := _usual_standard(source):
        command.append(f"-std={standard}")
    command += [*_WARNINGS, "-O2", *source.for_an_online_judge("-DONLINE_JUDGE")]
    command += [*link_flags(source.stack_mib), *division_traps()]

    home = source.path.parent.absolute()
    if home.is_relative_to(source.folder):  # A temporary name would keep it out of the cache.
        home = home.relative_to(source.folder)
    if any(name.startswith("..") for name in source.neighbours):
        command += ["-iquote", NESTED]
    command += ["-iquote", str(home), "-idirafter", ".", "-idirafter", "fallback"]

    units = [f"./{name}" for name in source.units]  # A name may begin as a flag does.
    command += [source.copy, *units, *source.settings.flags, *source.variant.flags]
    if source.suffix == ".c" and "-O0" in source.variant.flags and _has_plain_inline(source):
        command.append("-fgnu89-inline")
    if source.suffix == ".cpp" and re.search(r"\b__(?:gcd|lg)\b", "\n".join(source.texts)):
        command += ["-include", "gridhop_gnu.h"]
    return [*command, *map(_object_of, source.variant.objects), "-lm"]


def _has_plain_inline(source: Source) -> bool:
    """Unless it is inlined, such a function is missing, or is the library's of the same name."""
    code = code_of(source)
    return "inline" in code and not re.search(r"\bextern\s+inline\b", code)


def _compiled(source: Source, target: str) -> Build:
    words = compile_c(source, command_of(source), target + EXE)
    return Build(source.executable(target), source, compiler_warnings=_warnings(source, words))


def _warnings(source: Source, words: str) -> list[Diagnostic]:
    """Return one warning for each line, for the first few lines."""
    name = source.path.name
    first_of_line = dict(reversed(re.findall(re.escape(name) + _USEFUL_WARNING, words)))
    return [
        Diagnostic("compiler", name, int(line), first_of_line[line], source.line(int(line)))
        for line in sorted(first_of_line, key=int)[:4]
    ]


def forked(build: Build) -> Program:
    if not measured.CAN_PRELOAD or "LD_PRELOAD" in os.environ:
        return build.program
    from gridhop.system.launched import native_forks, while_it_works

    source = build.source

    def after_the_plain_runs(number: int, _: Outcome) -> Starter | None:
        is_sanitized = source.variant.name == "sanitized"  # Its plain runs cost the most.
        library = _built_server(source) if is_sanitized else None
        if number == _PLAIN_RUNS:
            with _building_the_server:  # All the programs of a search get here at about one time.
                library = _built_server(source) or _new_server(source)
        if not library:
            return None
        forks = native_forks(library, build.program.marked_environment)
        return while_it_works(forks, measured.start)

    return replace(build.program, forked_later=after_the_plain_runs)


def _built_server(source: Source) -> str | None:
    """One serves all the programs that lie in the same scratch folder."""
    return next(map(str, source.folder.parent.glob(f"*/{_FORK_SERVER}")), None)


def _new_server(source: Source) -> str | None:
    source.write("gridhop_forks.c", packaged_text("gridhop.system", "fork_server.c"))
    flags = "-xc", "-std=gnu99", "-O1", "-w", "-shared", "-fPIC", "-nodefaultlibs"
    try:
        source.compile(compiler_of(source)[0], *flags, "gridhop_forks.c", "-lc", "-o", "draft.so")
    except CompileError:  # Then each run starts anew, which is only slower.
        return None
    return str((source.folder / "draft.so").replace(source.folder / _FORK_SERVER))
