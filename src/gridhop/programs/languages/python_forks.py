"""Fork a Python program before its first line, or after the table that it builds first."""

import re
from dataclasses import replace

from gridhop.programs.running.run import Outcome, Program
from gridhop.system import measured
from gridhop.system.processes import Starter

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


def forked_python(program: Program, python: str, modules: set[str], code: str) -> Program:
    """The code has no comments, and it imports these modules."""
    from gridhop.system.launched import python_forks, while_it_works

    script = program.command[-1]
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
