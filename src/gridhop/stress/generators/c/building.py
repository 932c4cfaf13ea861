"""Build a C or C++ generator so that gridhop chooses its random values."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.programs.build import Adaptation
from gridhop.programs.caching.c_builds import compile_c
from gridhop.programs.languages.c import CPP, compiler_of, is_clang
from gridhop.programs.paths import code_of
from gridhop.programs.redirecting import redirected
from gridhop.programs.source import Source
from gridhop.programs.syntax import Edit, calls, declared_names, edited, start_with_std, tokens
from gridhop.stress.generators.c.constants import constants_in, with_constants_settable
from gridhop.stress.generators.c.ranges import ENGINES, with_ranges
from gridhop.stress.generators.constants import Constant
from gridhop.system.children import IS_WINDOWS
from gridhop.text import decode_file

_HEADER = "gridhop_steer.h"
_HAS_CONSTANTS = "-DGRIDHOP_CONSTANTS"
_C_HEADERS = (
    "assert.h",
    "limits.h",
    "math.h",
    "stdint.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
    "time.h",
)
_CPP_HEADERS = (
    "algorithm",
    "chrono",
    "iomanip",
    "map",
    "numeric",
    "set",
    "sstream",
    "string",
    "vector",
)
_CLOCKS = "time", "clock", "GetTickCount", "GetTickCount64"
_WINDOWS_CLOCK = r"(?i:\bwindows\.h\b)|\b(?:_ftime|_timeb|GetTickCount(?:64)?)\b"
_RAND = r"rand\s*\(\s*\)"
# These take 15 bits for all that there is.
_FIFTEEN_BITS = re.compile(
    rf"{_RAND}\s*\)?\s*<<\s*1[56]\b|3276[78]\w*\s*\*\s*{_RAND}"
    rf"|{_RAND}\s*\)?\s*[*/]\s*\(?\s*(?:\(\w+\)\s*)?(?:3276[78]|0x7fff\b|0x8000\b)"
)
# The first two factors of a product that no cast has widened.
_PRODUCT = re.compile(rf"(?:[=(,+<-]|\breturn)\s*({_RAND}|\w+)\s*\*\s*({_RAND}|\w+)(?![\w.(\[])")
# testlib's other functions all come through these. Bad arguments go on to its own complaints.
_TESTLIB = {
    r"[a-z ]+ next\((?:int|long long) n\)": "if (n > 0) return gridhop_between(0, n - 1);",
    r"(?:int|long|long long) next\((?:int|long|long long) from, [a-z ]+ to\)": (
        "if (from <= to) return gridhop_between(from, to);"
    ),
    r"double next\(\)": "return gridhop_fraction();",
}


def steerable_with_constants(source: Source) -> Source:
    """It does not compile if another constant or a size is worked out from a lowered one."""
    grammar = source.language.grammar
    if not constants_in(source.text, grammar):
        return source

    def settable(text: str) -> str:
        return with_constants_settable(text, grammar) if text == source.text else text

    steered = steerable(source)
    flags = [*steered.own_flags, _HAS_CONSTANTS]
    return replace(steered, rewrites=(settable, *steered.rewrites), own_flags=flags)


def settable_constants(source: Source) -> list[Constant]:
    is_built_so = _HAS_CONSTANTS in source.own_flags
    return constants_in(source.text, source.language.grammar) if is_built_so else []


def with_usual_headers(adaptation: Adaptation) -> Adaptation:
    """On its writer's system, one standard header may have brought in the others."""

    def adapted(source: Source) -> Source:
        names = [*_C_HEADERS, *(_CPP_HEADERS if source.language is CPP else ())]
        includes = [word for name in names for word in ("-include", name)]
        included = replace(source, flags=[*source.flags, *includes])
        return source if (result := adaptation(included)) is included else result

    return adapted


def steerable(source: Source) -> Source:
    for name in ("steer.h", "steer.c"):
        source.write(f"gridhop_{name}", _own_file(name))
    code, compiler = _own_code(source), compiler_of(source)
    has_testlib = "testlib.h" in code_of(source, keep_strings=True)
    if has_testlib:
        source = _with_testlib_beside(source)
    has_own_rand = has_testlib or re.search(r"\bint\s+rand\s*\(\s*(?:void)?\s*\)", code)
    defines = {
        "-DGRIDHOP_OWN_RAND": has_own_rand,
        "-DGRIDHOP_RAND_MAX=32767": _needs_small_rand_max(code),
        "-DGRIDHOP_AS_ON_WINDOWS": re.search(_WINDOWS_CLOCK, code),
        "-DGRIDHOP_ENGINES": re.search(rf"\b(?:{ENGINES}|\w+_distribution)\b", code),
        "-DGRIDHOP_SHUFFLES": not has_testlib and re.search(r"\b(?:random_)?shuffle\b", code),
    }
    wanted = [flag for flag, is_wanted in defines.items() if is_wanted]
    command = [*compiler, "-xc", "-std=gnu99", "-O1", *wanted, "-c", "gridhop_steer.c"]
    compile_c(source, command, "gridhop_steer.o")
    # Without optimization, each call in the source is one call in the program, and so one site.
    flags = ["-O0", "-w", *wanted, "-include", _HEADER, "gridhop_steer.o"]
    if is_clang(source):
        flags += ["-finstrument-functions-after-inlining"]
    else:
        flags += ["-finstrument-functions", "-finstrument-functions-exclude-file-list=/include/"]
    if has_testlib:  # Its copy must be found before the original.
        flags += ["-I."]
    source = portable(source)
    rewrites = (
        *source.rewrites,
        *([_with_testlib_steered] if has_testlib else [_ticking, with_ranges]),
    )
    return replace(source, rewrites=rewrites, own_flags=[*source.own_flags, *flags])


def is_steerable(source: Source) -> bool:
    return _HEADER in source.own_flags


def portable(source: Source) -> Source:
    """Let a generator that is seeded from the clock of Windows build on other systems."""
    source = redirected(replace(source, rewrites=(), own_flags=()))
    if IS_WINDOWS or not re.search(_WINDOWS_CLOCK, _own_code(source)):
        return source
    for name in ("gridhop_clock.h", "windows/windows.h", "windows/Windows.h"):
        source.write(name, "" if "/" in name else _own_file("windows_clock.h"))
    return replace(
        source,
        own_flags=[*source.own_flags, "-include", "gridhop_clock.h", "-idirafter", "windows"],
    )


def windows_hints(source: Source) -> Iterator[str]:
    code, name = _own_code(source), source.path.name
    if IS_WINDOWS:
        return
    if found := re.search(_WINDOWS_CLOCK, code):
        message = N_(
            "{file} uses {found}, which exists only on Windows, so gridhop stood in for it; "
            "the generator needs no clock, since gridhop chooses its random values"
        )
        yield tr(message, file=name, found=found[0])
    if _needs_small_rand_max(code):
        message = N_(
            "{file} seems to count on rand() ending at 32,767, as it does only on Windows; "
            "elsewhere it may overflow, so use mt19937 with uniform_int_distribution"
        )
        yield tr(message, file=name)


def _own_code(source: Source) -> str:
    headers = {name: text for name, text in source.neighbours.items() if "testlib" not in name}
    return code_of(replace(source, neighbours=headers))


def _needs_small_rand_max(code: str) -> bool:
    """Does it use `rand` in a way that works only if that ends at 32,767?"""
    declarations = "" if re.search(r"define\s+int\b", code) else code
    ints = re.findall(r"\w+", " ".join(re.findall(r"(?<!long )\bint\s+([\w\s,=]+)", declarations)))
    for factors in _PRODUCT.findall(code):
        draws = [factor for factor in factors if re.fullmatch(_RAND, factor)]
        others = set(factors) - set(draws)
        if draws and all(f != "1" and (f.isdecimal() or f in ints) for f in others):
            return True
    return bool(_FIFTEEN_BITS.search(code))


def _own_file(name: str) -> str:
    return (files("gridhop.stress.generators.c") / name).read_text("utf-8")


def _with_testlib_beside(source: Source) -> Source:
    """Make testlib a neighbour wherever the compiler finds it, so that it too is rewritten."""
    if any(name.endswith("testlib.h") for name in source.neighbours):
        return source
    source.write("find_testlib.cpp", "#include <testlib.h>\n")
    listing = source.compile(*compiler_of(source), *source.flags, "-M", "find_testlib.cpp")
    path = re.findall(r"(?:\\ |\S)*testlib\.h", listing)[0].replace("\\ ", " ")
    neighbours = {**source.neighbours, "testlib.h": decode_file(Path(path).read_bytes())}
    return replace(source, neighbours=neighbours)


def _ticking(text: str) -> str:
    """Two seeds from the clock must differ, or all the values that follow them would be equal."""
    code, edits = tokens(text, "cpp"), []
    clocks = set(_CLOCKS) - declared_names(text, "cpp")
    for call in calls(code):
        before = [token.text for token in code[max(call.at - 2, 0) : call.at]]
        is_a_member = before[-1:] in (["."], ["->"], ["::"]) and before != ["std", "::"]
        if call.name in clocks and not is_a_member:
            start, end = start_with_std(code, call.at), code[call.end].end
            edits += [Edit(start, start, "("), Edit(end, end, " + gridhop_tick())")]
    return edited(text, edits)


def _with_testlib_steered(text: str) -> str:
    for signature, first_line in _TESTLIB.items():
        text = re.sub(rf"(?m)^    {signature}\s*\{{", rf"\g<0> {first_line}", text)
    return text
