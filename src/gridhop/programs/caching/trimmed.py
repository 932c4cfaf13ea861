"""Include only the parts of bits/stdc++.h that a source names, which takes a third of the time.

This is for a further build of a program that has compiled with the whole header already.
"""

import re

from gridhop.programs.source.source import Source

FOLDER = "gridhop_trimmed"
# These cost little more than the first of them does.
_ALWAYS = (
    *("iostream", "algorithm", "cassert", "cctype", "cfloat", "climits", "cstdio", "cstdlib"),
    *("cstring", "ctime", "iterator", "limits", "numeric", "stdexcept", "string", "utility"),
    *("vector", "stdint.h"),
)
# A name that is missing here only makes the build fail. But each function that takes plain numbers
# must be here, since it may be called in place of the source's own function of that name.
_NAMES_IN = {
    "cmath": (
        r"M_\w+|INFINITY|NAN|HUGE_VAL|is(?:nan|inf|finite|normal|less\w*|greater\w*|unordered)"
        r"|(?:f?abs|a?(?:sin|cos|tan)h?|atan2|sincos|exp\w{0,2}|log\w{0,2}|pow|sqrt|cbrt|hypot"
        r"|ceil|floor|trunc|l{0,2}(?:round|rint)|nearbyint|fmod|modf|remainder|remquo|drem|fmin"
        r"|fmax|fdim|fma|frexp|ldexp|ilogb|scalb\w*|next(?:after|toward|up|down)|copysign|nan"
        r"|signbit|significand|finite|fpclassify|erfc?|[lt]?gamma|[jy][01n]|lerp|beta|expint"
        r"|hermite|\w*(?:laguerre|legendre|bessel|neumann|ellint|zeta)\w*)[fl]?"
    ),
    "complex": r"complex|norm|arg|conj|real|imag|polar|proj",
    "functional": r"function|bind\w*|c?ref|invoke|mem_fn|not_fn|hash|identity",
    "memory": r"(?:unique|shared|weak)_ptr|make_(?:unique|shared)|align|destroy\w*",
    "tuple": r"\w*tuple\w*|tie|apply",
    "bit": r"popcount|rot[lr]|count[lr]_\w+|bit_(?:width|ceil|floor|cast)|has_single_bit|byteswap",
    "random": r"mt19937\w*|minstd_rand0?|\w*random_(?:device|engine)|\w+_distribution",
    "iomanip": r"set(?:w|precision|fill|base|iosflags)|resetiosflags|quoted",
    "sstream": r"[io]?stringstream",
    "fstream": r"[io]?fstream",
    "queue": r"(?:priority_)?queue",
    "map": r"(?:multi)?map",
    "set": r"(?:multi)?set",
    "unordered_map": r"unordered_(?:multi)?map",
    "unordered_set": r"unordered_(?:multi)?set",
    "cinttypes": r"(?:PRI|SCN)\w+",
    **{
        name: name
        for name in ("array", "bitset", "chrono", "deque", "list", "optional", "ranges", "stack")
    },
}


def flags_for(source: Source) -> list[str]:
    """Write the shorter header, and return the flags that find it, if the source can use one."""
    has_the_header = source.suffix == ".cpp" and "bits/stdc++.h" in source.text
    if not (source.variant.may_trim and has_the_header) or source.has_its_own_stdcpp:
        return []
    source.write(f"{FOLDER}/bits/stdc++.h", header_for("\n".join(source.copies.values())))
    return ["-I", FOLDER]


def header_for(text: str) -> str:
    names = "\n".join(set(re.findall(r"\w+", text)))
    named = [header for header, its in _NAMES_IN.items() if re.search(f"(?m)^(?:{its})$", names)]
    return "".join(f"#include <{header}>\n" for header in [*_ALWAYS, *named])
