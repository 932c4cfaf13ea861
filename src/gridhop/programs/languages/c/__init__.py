"""C and C++, with GCC or Clang."""

import glob
import re
from collections.abc import Iterator
from dataclasses import replace

from gridhop.programs.files.redirecting import in_c
from gridhop.programs.languages.c import checks, compiling, habits
from gridhop.programs.source.source import Language
from gridhop.programs.source.syntax import Edit, edited, strings


def _includes(text: str) -> Iterator[str]:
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


C = Language(
    "C",
    [".c"],
    "c",
    compiling.build_c,
    "#include <stdio.h>\nint main(void) { return 0; }\n",
    _includes,
    habits.C_PITFALLS,
    build_once=compiling.build_once,
    forked=compiling.forked,
    file_words=in_c.FILE_WORDS,
    file_calls=in_c.FILE_CALLS,
    redirected=in_c.redirected,
    opens_files=in_c.opens_files,
    source_checks=checks.for_a_source,
    reference_checks=checks.for_a_reference,
    unlike_a_judge=habits.short_long,
    with_strings_in=_with_strings_in,
)
CPP = replace(
    C,
    name="C++",
    suffixes=[".cpp", ".cc", ".cxx", ".c++"],
    grammar="cpp",
    build=compiling.build_cpp,
    pitfalls=[*habits.C_PITFALLS, habits.MAIN_WITH_NO_TYPE],
)
