"""Build a C or C++ solution so that it names any file that it opens and does not find."""

import re
from dataclasses import replace

from gridhop.programs.caching.c_builds import compile_c
from gridhop.programs.languages.c import compiler_of, own_header
from gridhop.programs.paths import code_of
from gridhop.programs.pitfalls import C_STYLE, without_comments
from gridhop.programs.source import Source

_OPENING = re.compile(
    r"(?<![\w.>])(?:std\s*)?(?:::\s*)?(?:(?P<call>fopen|freopen)(?=\s*\()"
    r"|(?P<stream>i?fstream)\b(?!>|\.h))"
)


def _rewrite(text: str) -> str:
    for match in reversed(list(_OPENING.finditer(without_comments(text, C_STYLE)))):
        only_reads = str(match["stream"] == "ifstream").lower()
        traced = f"gridhop_stream<std::{match['stream']}, {only_reads}> "
        new = f"gridhop_{match['call']}" if match["call"] else traced
        text = text[: match.start()] + new + text[match.end() :]
    return text


def naming_missing_files(source: Source) -> Source:
    if not _OPENING.search(code_of(source)):
        return source
    for name in ("opening.h", "opening.c"):
        source.write(f"gridhop_{name}", own_header(name))
    compile_c(source, [*compiler_of(source), "-xc", "-c", "gridhop_opening.c"], "gridhop_opening.o")
    flags = [*source.own_flags, "-include", "gridhop_opening.h", "gridhop_opening.o"]
    return replace(source, rewrites=(*source.rewrites, _rewrite), own_flags=flags)
