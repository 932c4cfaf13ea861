"""Build a C or C++ generator so that gridhop chooses its random values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gridhop.i18n import N_, tr
from gridhop.programs.files.mentioned import code_of, redirected
from gridhop.programs.languages.c.compiling import compiler_of, is_clang
from gridhop.programs.source.source import CompileError, Source
from gridhop.programs.source.syntax import (
    Edit,
    bare,
    c_nodes,
    called_in,
    calls,
    declared_names,
    edited,
    operator_of,
    start_with_std,
    text_of,
    tokens,
)
from gridhop.programs.source.variant import Variant, support_files
from gridhop.stress.generators.c.constants import constants_in, with_constants_settable
from gridhop.stress.generators.c.ranges import ENGINES, with_ranges
from gridhop.stress.generators.constants import Constant
from gridhop.system.children import IS_WINDOWS
from gridhop.text import decode_file

if TYPE_CHECKING:
    from tree_sitter import Node

STEERED, WITH_CONSTANTS = "steered", "steered, with constants"

_C_HEADERS = "assert.h limits.h math.h stdint.h stdio.h stdlib.h string.h time.h"
_CPP_HEADERS = f"{_C_HEADERS} algorithm chrono iomanip map numeric set sstream string vector"
_CLOCKS = "time", "clock", "GetTickCount", "GetTickCount64"
_WINDOWS_CLOCK = r"(?i:\bwindows\.h\b)|\b(?:_ftime|_timeb|GetTickCount(?:64)?)\b"
_FIFTEEN_BITS = "32767", "32768", "0x7fff", "0x8000"
# testlib's other functions all come through these. Bad arguments go on to its own complaints.
_TESTLIB = {
    r"[a-z ]+ next\((?:int|long long) n\)": "if (n > 0) return gridhop_between(0, n - 1);",
    r"(?:int|long|long long) next\((?:int|long|long long) from, [a-z ]+ to\)": (
        "if (from <= to) return gridhop_between(from, to);"
    ),
    r"double next\(\)": "return gridhop_fraction();",
}


def steered_variants(source: Source) -> list[Variant]:
    try:
        steered = _steered(source)
    except CompileError:  # It needs a testlib.h that is not there, as its plain build will say.
        return []
    variants = [variant.then(steered) for variant in portable(source)]
    grammar = source.language.grammar
    if constants_in(source.text, grammar):
        # This does not compile if another constant or a size is worked out from a lowered one.
        settable = Variant(WITH_CONSTANTS, with_constants_settable(source.text, grammar))
        variants = [*(variant.then(settable) for variant in variants[:1]), *variants]
    # On its writer's system, one standard header may have brought in the others.
    headers = _CPP_HEADERS if grammar == "cpp" else _C_HEADERS
    included = Variant(flags=[word for name in headers.split() for word in ("-include", name)])
    return [*variants, *map(included.then, variants)]


def settable_constants(source: Source) -> list[Constant]:
    if source.variant.name != WITH_CONSTANTS:
        return []
    return constants_in(source.text, source.language.grammar)


def _steered(source: Source) -> Variant:
    code = _own_code(source)
    has_testlib = "testlib.h" in code_of(source, keep_strings=True)
    has_own_rand = has_testlib or "rand" in declared_names(source.text, source.language.grammar)
    defines = {
        "-DGRIDHOP_OWN_RAND": has_own_rand,
        "-DGRIDHOP_RAND_MAX=32767": _needs_small_rand_max(source),
        "-DGRIDHOP_AS_ON_WINDOWS": re.search(_WINDOWS_CLOCK, code),
        "-DGRIDHOP_ENGINES": re.search(rf"\b(?:{ENGINES}|\w+_distribution)\b", code),
        "-DGRIDHOP_SHUFFLES": not has_testlib and re.search(r"\b(?:random_)?shuffle\b", code),
    }
    wanted = [flag for flag, is_wanted in defines.items() if is_wanted]
    # Without optimization, each call in the source is one call in the program, and so one site.
    flags = ["-O0", "-w", *wanted, "-include", "gridhop_steer.h"]
    if is_clang(source):
        flags += ["-finstrument-functions-after-inlining"]
        flags += ["-fsanitize=signed-integer-overflow", "-fno-sanitize-link-runtime"]
    else:
        flags += ["-finstrument-functions", "-finstrument-functions-exclude-file-list=/include/"]
        flags += ["-ftrapv"]
    support = support_files(__package__, "steer.h", "steer.c")
    steered = Variant(
        STEERED, flags=flags, support=support, objects={"gridhop_steer.c": ["-O1", *wanted]}
    )
    return steered.then(
        _in_testlib(source) if has_testlib else Variant(rewrites=[_ticking, with_ranges])
    )


def _in_testlib(source: Source) -> Variant:
    """Its copy must be found before the original, wherever the compiler would find that."""
    support = {}
    if not any(name.endswith("testlib.h") for name in source.neighbours):
        source.write("find_testlib.cpp", "#include <testlib.h>\n")
        listing = source.compile(
            *compiler_of(source), *source.settings.flags, "-M", "find_testlib.cpp"
        )
        path = re.findall(r"(?:\\ |\S)*testlib\.h", listing)[0].replace("\\ ", " ")
        support["testlib.h"] = _with_testlib_steered(decode_file(Path(path).read_bytes()))
    return Variant(rewrites=[_with_testlib_steered], flags=["-I."], support=support)


def portable(source: Source) -> Sequence[Variant]:
    """Let a generator that is seeded from the clock of Windows build on other systems."""
    if IS_WINDOWS or not re.search(_WINDOWS_CLOCK, _own_code(source)):
        return redirected(source)
    support = support_files(__package__, "windows_clock.h")
    flags = ["-include", *support, "-idirafter", "windows"]
    support |= dict.fromkeys(["windows/windows.h", "windows/Windows.h"], "")
    return [variant.then(Variant(flags=flags, support=support)) for variant in redirected(source)]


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
    if _needs_small_rand_max(source):
        message = N_(
            "{file} seems to count on rand() ending at 32,767, as it does only on Windows; "
            "elsewhere it may overflow, so use mt19937 with uniform_int_distribution"
        )
        yield tr(message, file=name)


def _own_code(source: Source) -> str:
    headers = {name: text for name, text in source.neighbours.items() if "testlib" not in name}
    return code_of(replace(source, neighbours=headers))


def _needs_small_rand_max(source: Source) -> bool:
    """Does it use `rand` in a way that works only if that ends at 32,767?"""
    nodes = c_nodes(source.text, source.language.grammar)
    ints = set() if re.search(r"define\s+int\b", source.text) else _declared_as_int(nodes)
    for node in nodes:
        if node.type != "binary_expression":
            continue
        sign, sides = operator_of(node), [node.named_children[0], node.named_children[-1]]
        for draw, other in (sides, sides[::-1]):
            if called_in(bare(draw)) != "rand":
                continue
            word = text_of(bare(other)).lower().removesuffix(".0").rstrip("ul.")
            takes_fifteen_bits = word in (("15", "16") if sign == "<<" else _FIFTEEN_BITS)
            if takes_fifteen_bits and sign in ("<<", "*", "/"):
                return True
            is_an_int = text_of(other) in ints or called_in(other) == "rand"
            is_an_int |= text_of(other).isdecimal() and word != "1"
            if sign == "*" and is_an_int and draw.type == "call_expression":
                return True
    return False


def _declared_as_int(nodes: Sequence["Node"]) -> set[str]:
    names = set()
    for node in nodes:
        if (kind := node.child_by_field_name("type")) and text_of(kind) == "int":
            declarators = node.children_by_field_name("declarator")
            names |= {text_of(one).partition("=")[0].strip() for one in declarators}
    return names


def _ticking(text: str) -> str:
    """Two seeds from the clock must differ, or all the values that follow them would be equal."""
    code, edits = tokens(text, "cpp"), []
    clocks = set(_CLOCKS) - declared_names(text, "cpp")
    for call in calls(code):
        if call.name in clocks and call.owner in ("", "std"):
            start, end = start_with_std(code, call.at), code[call.end].end
            edits += [Edit(start, start, "("), Edit(end, end, " + gridhop_tick())")]
    return edited(text, edits)


def _with_testlib_steered(text: str) -> str:
    for signature, first_line in _TESTLIB.items():
        text = re.sub(rf"(?m)^    {signature}\s*\{{", rf"\g<0> {first_line}", text)
    return text
