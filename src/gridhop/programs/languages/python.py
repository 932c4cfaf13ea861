"""Python."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.programs.pitfalls import Pitfall
from gridhop.programs.run import Program
from gridhop.programs.source import Build, CompileError, Language, Source
from gridhop.programs.verdicts import Verdict
from gridhop.text import decode

# As on a Linux judge, input that is not UTF-8 passes through, and is no crash.
ENVIRONMENT = {
    "PYTHONUNBUFFERED": "",
    "PYTHONIOENCODING": "utf-8:surrogateescape",
    "PYTHON_COLORS": "0",
}

_PYTHON_2 = N_("this is Python 2; in Python 3, write print(...), input() and range()")
_TRY_PYPY = N_("Judges often offer PyPy as well as this Python; to use it, add --python pypy3.")
_PITFALLS = [
    Pitfall(r"\bprint(?:[ \t]+[\w\[]|[ \t]*[\"'])|\bexcept +\w+ *, *\w+ *:|<>", _PYTHON_2),
    Pitfall(
        r"\b(?:raw_input|xrange)(?=\()",
        _PYTHON_2,
        may_build=True,
        unless=r"\b(?:raw_input|xrange)\s*=|def (?:raw_input|xrange)|version_info",
    ),
]


def usual_python() -> list[str]:
    """Return that of the active virtual environment, or else gridhop's own."""
    home = os.environ.get("VIRTUAL_ENV")
    if not home or Path(home).resolve() == Path(sys.prefix).resolve():
        return [sys.executable]
    folders = os.pathsep.join(os.path.join(home, name) for name in ("bin", "Scripts"))
    return [shutil.which("python", path=folders) or sys.executable]


@cache
def _identity(python: tuple[str, ...]) -> tuple[str, ...]:
    """Return the name of its implementation, and the two numbers of its version."""
    if python == (sys.executable,):
        return sys.implementation.name, *map(str, sys.version_info[:2])
    question = "import sys; print(sys.implementation.name, *sys.version_info[:2])"
    asked = subprocess.run([*python, "-c", question], capture_output=True, stdin=subprocess.DEVNULL)
    return tuple(decode(asked.stdout).split()[-3:])


def can_run_gridhop(python: tuple[str, ...]) -> bool:
    """Only such a Python can be forked, or can run a steered generator."""
    match _identity(python):
        case "cpython", "3", minor:
            return len(python) == 1 and int(minor) >= 11
    return False


def own_program(
    module: str,
    arguments: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    python: str = sys.executable,
) -> Program:
    """Return a program that runs the `serve` function of one of gridhop's modules."""
    code = f"import sys; sys.path.append(sys.argv[1]); import {module} as m; m.serve(*sys.argv[2:])"
    command = [python, "-B", "-P", "-c", code, str(Path(__file__).parents[3]), *arguments]
    return Program(command, folder, environment=environment)


def _build(source: Source) -> Build:
    for name in (source.copy, *source.neighbours):  # Each copy is UTF-8, whatever it declares.
        lines = (source.folder / name).read_text(encoding="utf-8").split("\n", 2)
        lines[:2] = [re.sub(r"^(\s*#.*coding[:=]\s*)[-\w.]+", r"\1utf-8", top) for top in lines[:2]]
        source.write(name, "\n".join(lines))
    python = [*source.python, "-S", "-Xutf8"]
    try:
        source.compile(*python, "-c", f"compile(open('{source.copy}', 'rb').read(), '', 'exec')")
    except CompileError:  # This way takes three times as long, but it words the error well.
        source.compile(*python, "-m", "py_compile", source.copy)
    command = [*source.python, *source.flags, str(source.folder / source.copy)]
    return Build(
        Program(command, source.folder, environment={**ENVIRONMENT, **source.environment}), source
    )


def _missing_module(source: Source, stderr: str) -> str | None:
    if not (found := re.search(r"ModuleNotFoundError: No module named '([\w.]+)'\s*$", stderr)):
        return None
    message = N_(
        "it imports {module}, which {python} does not have; install it there, "
        "or name a Python that has it with --python COMMAND"
    )
    return tr(message, module=found[1], python=source.python[0])


def _unlike_a_judge(source: Source, verdict: Verdict) -> str | None:
    if verdict in ("TLE", "MLE") and "cpython" in _identity(tuple(source.python)):
        return tr(_TRY_PYPY)
    return None


def imported(text: str) -> Iterator[str]:
    for one, several in re.findall(r"\bfrom\s+(\w+)[\w.]*\s+import\b|\bimport\s+([\w., ]+)", text):
        yield from re.findall(r"(?:^|,)\s*(\w+)", one or several)


def _modules(text: str) -> Iterator[str]:
    for name in imported(text):
        if name not in sys.stdlib_module_names:
            yield from (f"{name}.py", f"{name}/**/*.py")


PYTHON = Language(
    "Python",
    [".py", ".py3"],
    "python",
    _build,
    "",
    _modules,
    _PITFALLS,
    _missing_module,
    unlike_a_judge=_unlike_a_judge,
)
