"""A program that will run many times is started once, and then forked for each run."""

import os
import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from gridhop.programs.languages.python import PYTHON, can_run_gridhop, imported
from gridhop.programs.run import Outcome, Program
from gridhop.programs.source import Build, CompileError, Source
from gridhop.programs.syntax import without_comments
from gridhop.system import measured
from gridhop.system.processes import Starter

# A variable that is used before it is set may hold something else in a fork. So a compiled program
# has these runs first, by which most searches are over.
_PLAIN_RUNS = 100
_SLOW_SECONDS = 0.1  # A Python program that has taken so long may be building a table first.

# These do nothing before a program reads that its copies could not share.
_ONLY_COMPUTE = (
    *("array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum", "fractions"),
    *("functools", "heapq", "itertools", "math", "numpy", "operator", "pprint", "re", "statistics"),
    *("string", "types", "typing"),
)
# Importing these does nothing that a copy could not share.
_PRELOADED = (*_ONLY_COMPUTE, "datetime", "queue", "random", "threading", "time")
_MAY_DO_MORE = re.compile(r"__del__|__import__|random|fromfile|\bload|\bopen\b(?!\(0\b)")


def with_forking(build: Build) -> Build:
    source = build.source
    if not source or source.flags or not measured.CAN_FORK:
        return build
    if source.language is PYTHON and can_run_gridhop(tuple(source.python)):
        return replace(build, program=_forking_python(build.program, source.python[0]))
    if build.compiler and measured.CAN_PRELOAD and "LD_PRELOAD" not in os.environ:
        return replace(build, program=_forking_native(build.program, source, build.compiler[0]))
    return build


def _forking_python(program: Program, python: str) -> Program:
    from gridhop.system.launched import python_forks, while_it_works

    script = program.command[-1]
    code = without_comments(Path(script).read_text(encoding="utf-8"), "python")
    modules = set(imported(code))
    libraries = sorted(modules.intersection(_PRELOADED) - measured.UNFORKABLE_LIBRARIES)
    at_the_start = python_forks(python, ["start", script, *libraries], program.marked_environment)

    def at_the_first_read(_number: int, run: Outcome) -> Starter | None:
        """This run shows that what comes before the first read ends within the limits."""
        if run.stopped or not run.has_read_stdin or run.seconds < _SLOW_SECONDS:
            return None
        forks = python_forks(python, ["read", script, *libraries], program.marked_environment)
        return while_it_works(forks, at_the_start)

    harmless = {"sys", *_ONLY_COMPUTE} - measured.UNFORKABLE_LIBRARIES
    is_safe = modules <= harmless and not _MAY_DO_MORE.search(code)
    return replace(
        program, forked=at_the_start, forked_later=at_the_first_read if is_safe else None
    )


def _forking_native(program: Program, source: Source, compiler: str) -> Program:
    from gridhop.system.launched import native_forks, while_it_works

    @cache  # Several runners may share the program.
    def starter() -> Starter:
        library = _fork_server_for(program, source, compiler)
        if not library:
            return measured.start
        return while_it_works(native_forks(library, program.marked_environment), measured.start)

    return replace(program, forked_later=lambda n, _: starter() if n == _PLAIN_RUNS else None)


def _fork_server_for(program: Program, source: Source, compiler: str) -> str | None:
    name = f"{Path(program.command[0]).name}_forks"  # Other builds of the source share its folder.
    source.write(f"{name}.c", (files("gridhop.system") / "fork_server.c").read_text("utf-8"))
    flags = "-xc", "-std=gnu99", "-O1", "-w", "-shared", "-fPIC", "-nodefaultlibs"
    try:
        source.compile(compiler, *flags, f"{name}.c", "-lc", "-o", f"{name}.so")
    except CompileError:
        return None
    return str(source.folder / f"{name}.so")
