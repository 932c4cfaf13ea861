"""Python."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.programs.files.mentioned import uses_files
from gridhop.programs.languages.python_forks import forked_python
from gridhop.programs.running.run import Program
from gridhop.programs.source.pitfalls import Pitfall
from gridhop.programs.source.source import Build, CompileError, Language, Source
from gridhop.programs.source.syntax import without_comments
from gridhop.programs.source.variant import Variant
from gridhop.text import decode, packaged_text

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


def _build(source: Source) -> Build:
    for name in (source.copy, *source.neighbours):  # Each copy is UTF-8, whatever it declares.
        lines = (source.folder / name).read_text(encoding="utf-8").split("\n", 2)
        lines[:2] = [re.sub(r"^(\s*#.*coding[:=]\s*)[-\w.]+", r"\1utf-8", top) for top in lines[:2]]
        source.write(name, "\n".join(lines))
    python = [*source.settings.python, "-S", "-Xutf8"]
    try:
        source.compile(*python, "-c", f"compile(open('{source.copy}', 'rb').read(), '', 'exec')")
    except CompileError:  # This way takes three times as long, but it words the error well.
        source.compile(*python, "-m", "py_compile", source.copy)
    command = [*source.settings.python, *source.settings.flags, str(source.folder / source.copy)]
    return Build(
        Program(command, source.folder, environment={**ENVIRONMENT, **source.variant.environment}),
        source,
    )


def _missing_module(source: Source, stderr: str) -> str | None:
    if not (found := re.search(r"ModuleNotFoundError: No module named '([\w.]+)'\s*$", stderr)):
        return None
    message = N_(
        "it imports {module}, which {python} does not have; install it there, "
        "or name a Python that has it with --python COMMAND"
    )
    return tr(message, module=found[1], python=source.settings.python[0])


def _unlike_a_judge(source: Source, is_past_a_limit: bool) -> str | None:
    if is_past_a_limit and "cpython" in _identity(tuple(source.settings.python)):
        return tr(_TRY_PYPY)
    return None


def _imported(text: str) -> Iterator[str]:
    for one, several in re.findall(r"\bfrom\s+(\w+)[\w.]*\s+import\b|\bimport\s+([\w., ]+)", text):
        yield from re.findall(r"(?:^|,)\s*(\w+)", one or several)


def _modules(text: str) -> Iterator[str]:
    for name in _imported(text):
        if name not in sys.stdlib_module_names:
            yield from (f"{name}.py", f"{name}/**/*.py")


def _forked(build: Build) -> Program:
    source = build.source
    if not can_run_gridhop(tuple(source.settings.python)):
        return build.program
    code = without_comments(source.copies[source.copy], "python")
    return forked_python(build.program, source.settings.python[0], set(_imported(code)), code)


def _redirected(source: Source, _names_missing_files: bool) -> list[Variant]:
    """Python runs a module called sitecustomize as it starts."""
    hooks = packaged_text("gridhop.programs.files", "confining.py")
    folders = [str(source.folder / "hooks"), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = {"PYTHONPATH": os.pathsep.join(folders)}
    if uses_files(source):
        environment["GRIDHOP_COMMANDS"] = "1"  # The library that runs them takes a while to load.
    support = {"hooks/sitecustomize.py": hooks}
    return [Variant("redirected", support=support, environment=environment)]


PYTHON = Language(
    "Python",
    [".py", ".py3"],
    "python",
    _build,
    "",
    _modules,
    _PITFALLS,
    forked=_forked,
    file_words=["subprocess", "shutil", "pathlib", "cyaron"],
    file_calls=[
        *("*.open", "*.savetxt", "*.loadtxt", "*.system", "*.popen", "*.chdir", "*.m*dir*"),
        *("*.unlink", "*.rmdir", "*.rename", ".remove", "os.remove", "os.replace"),
    ],
    redirected=_redirected,
    is_always_redirected=True,
    lack_in=_missing_module,
    unlike_a_judge=_unlike_a_judge,
)
