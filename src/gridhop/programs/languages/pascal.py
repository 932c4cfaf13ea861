"""Pascal, with Free Pascal."""

import re

from gridhop.programs.source import Build, Language, Source, tool

_STACK_BYTES = 63 << 20  # About the most that it takes. Linux ignores it, and gives the usual.


def _build(source: Source) -> Build:
    judge = [
        "-O2",
        "-Sg",
        *source.for_an_online_judge("-dONLINE_JUDGE"),
        f"-Cs{_STACK_BYTES}",
        "-l-",
        "-v0e",
    ]
    source.compile(tool("fpc"), *judge, *source.flags, source.copy)
    return Build(source.executable(), source)


def _units(text: str) -> list[str]:
    names = re.findall(r"\w+", " ".join(re.findall(r"(?i)\buses\b([\w\s,]+);", text)))
    return [f"{spelling}.pas" for name in names for spelling in (name, name.lower())]


PASCAL = Language("Pascal", [".pas", ".pp"], "pascal", _build, "begin end.\n", _units)
