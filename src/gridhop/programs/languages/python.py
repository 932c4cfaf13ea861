"""Python, as the interpreter that runs gridhop."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gridhop.i18n import N_
from gridhop.programs.pitfalls import Pitfall, without_comments
from gridhop.programs.run import Program
from gridhop.programs.source import Build, Language, Source
from gridhop.system.measured import forking

# As on a Linux judge, input that is not UTF-8 passes through, and is no crash.
ENVIRONMENT = {
    "PYTHONUNBUFFERED": "",
    "PYTHONIOENCODING": "utf-8:surrogateescape",
    "PYTHON_COLORS": "0",
}

# Importing these does nothing that a copy of the process could not share.
_PRELOADED = (
    *("array", "bisect", "collections", "copy", "dataclasses", "datetime", "decimal", "enum"),
    *("fractions", "functools", "heapq", "itertools", "math", "numpy", "operator", "pprint"),
    *("queue", "random", "re", "statistics", "string", "threading", "time", "types", "typing"),
)
_COMMENTS_AND_STRINGS = re.compile(
    r"(?P<comment>#.*)|(?P<long>'{3}|\"{3})(?s:.*?)(?P=long)"
    r"|(?P<short>['\"])(?:\\.|[^\\\n])*?(?P=short)"
)
_PYTHON_2 = N_("this is Python 2; in Python 3, write print(...), input() and range()")
_PITFALLS = [
    Pitfall(r"\bprint(?:[ \t]+[\w\[]|[ \t]*[\"'])|\bexcept +\w+ *, *\w+ *:|<>", _PYTHON_2),
    Pitfall(
        r"\b(?:raw_input|xrange)(?=\()",
        _PYTHON_2,
        may_build=True,
        unless=r"\b(?:raw_input|xrange)\s*=|def (?:raw_input|xrange)|version_info",
    ),
]


def own_program(
    module: str, arguments: Sequence[str], folder: Path, environment: Mapping[str, str]
) -> Program:
    """Return a program that runs the `serve` function of one of gridhop's modules."""
    code = f"import sys; sys.path.append(sys.argv[1]); import {module} as m; m.serve(*sys.argv[2:])"
    command = [sys.executable, "-B", "-P", "-c", code, str(Path(__file__).parents[3]), *arguments]
    return Program(command, folder, environment=environment)


def _build(source: Source) -> Build:
    for name in (source.copy, *source.neighbours):  # Each copy is UTF-8, whatever it declares.
        lines = (source.folder / name).read_text(encoding="utf-8").split("\n", 2)
        lines[:2] = [re.sub(r"^(\s*#.*coding[:=]\s*)[-\w.]+", r"\1utf-8", top) for top in lines[:2]]
        source.write(name, "\n".join(lines))
    source.compile(sys.executable, "-Xutf8", "-m", "py_compile", source.copy)
    command = [sys.executable, *source.flags, str(source.folder / source.copy)]
    return Build(Program(command, source.folder, environment=ENVIRONMENT), source)


def with_forking(build: Build) -> Build:
    """A Python program that will run many times is started once, and then forked."""
    source, program = build.source, build.program
    if not source or source.language is not PYTHON or source.flags:
        return build
    imported = set(_imported(without_comments(source.text, _COMMENTS_AND_STRINGS)))
    libraries = [name for name in _PRELOADED if name in imported]
    forked = forking(program.command[-1], libraries, program.marked_environment)
    return replace(build, program=replace(program, forked=forked))


def _imported(text: str) -> Iterator[str]:
    for one, several in re.findall(r"\bfrom\s+(\w+)[\w.]*\s+import\b|\bimport\s+([\w., ]+)", text):
        yield from re.findall(r"(?:^|,)\s*(\w+)", one or several)


def _modules(text: str) -> Iterator[str]:
    for name in _imported(text):
        if name not in sys.stdlib_module_names:
            yield from (f"{name}.py", f"{name}/**/*.py")


PYTHON = Language("Python", [".py"], _build, "", _modules, _PITFALLS, _COMMENTS_AND_STRINGS)
