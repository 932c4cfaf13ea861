"""Expand a source's own macros, and none of the library's, keeping track of its lines."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gridhop.programs.languages.c.compiling import command_of
from gridhop.programs.source.source import Source
from gridhop.programs.source.syntax import Edit, Grammar, declared_names, edited, without_comments

_INCLUDE = re.compile(r'(?m)^[ \t]*#[ \t]*include[ \t]*([<"]([^">\n]+)[>"]).*')
_KEPT = "#pragma gridhop "
_LINE_MARKER = re.compile(r'# (\d+) "(.*)"')
# These change what the library's headers declare.
_FOR_THE_LIBRARY = re.compile(r"(?m)^[ \t]*(#[ \t]*define[ \t]+(?:NDEBUG|_[A-Z]\w+)\b.*)(?<!\\)$")
_FOR_THE_PREPROCESSOR = "-D", "-U", "-I", "-std", "-Wno-"
_BRACKETED_COUNTER = re.compile(
    r"\bfor\s*\(\s*(?:[\w:]+\s+)*(?P<type>[\w:]+)\s*(?P<opening>\()\s*\w+\s*(?P<closing>\))\s*=(?!=)"
)
_FOLDER = "expanded"


class Expanded(NamedTuple):
    includes: str  # These are the lines that include the library.
    text: str
    lines: Sequence[int]  # Each line came from this line of the source, or 0 for another file.


def expanded(source: Source) -> Expanded:
    """Raises CompileError."""
    own = {name.rpartition("/")[2] for name in source.neighbours}

    def set_aside(include: re.Match[str]) -> str:
        is_own = include[2].replace("\\", "/").rpartition("/")[2] in own
        return include[0] if is_own else f"{_KEPT}#include {include[1]}"

    for name, text in {**source.neighbours, source.copy: source.text}.items():
        if not name.startswith(".."):
            source.write(f"{_FOLDER}/{name}", _INCLUDE.sub(set_aside, text))
    compiler, *words = command_of(source)
    flags = [word for word in words if word.startswith(_FOR_THE_PREPROCESSOR)]
    places = ["-I", _FOLDER, "-iquote", str(source.path.parent.absolute())]
    output = f"{_FOLDER}/output"
    source.compile(compiler, "-E", "-w", *flags, *places, f"{_FOLDER}/{source.copy}", "-o", output)
    defines = _FOR_THE_LIBRARY.findall(source.text)
    whole = _with_lines(
        (source.folder / output).read_text("utf-8", "replace"), source.copy, defines
    )
    return whole._replace(text=_with_bare_counters(whole.text, source.language.grammar))


def _with_bare_counters(text: str, grammar: Grammar) -> str:
    """A macro may give `for (int (i) = 0; ...)`, which the parser takes for a call."""
    functions = declared_names(text, grammar)
    edits = [
        Edit(*counter.span(bracket), " ")
        for counter in _BRACKETED_COUNTER.finditer(without_comments(text, grammar))
        if counter["type"] not in functions
        for bracket in ("opening", "closing")
    ]
    return edited(text, edits)


def _with_lines(output: str, copy: str, defines: Sequence[str]) -> Expanded:
    includes, kept, numbers = list(defines), [], []
    number, is_own = 1, False
    for line in output.split("\n"):
        if marker := _LINE_MARKER.match(line):
            number, is_own = int(marker[1]), marker[2].endswith(copy)
            continue
        if line.startswith(_KEPT):
            includes.append(line.removeprefix(_KEPT))
        elif line.strip() and not line.lstrip().startswith("#"):
            kept.append(line)
            numbers.append(number if is_own else 0)
        number += 1
    return Expanded("\n".join(includes), "\n".join(kept) + "\n", numbers)
