"""Build a program with probes in it."""

from dataclasses import replace
from typing import NamedTuple

from gridhop.explaining.tracing import c_steps, plan, python_steps, steps, values
from gridhop.explaining.tracing.preprocessing import Expanded, expanded
from gridhop.explaining.tracing.steps import Instrumented
from gridhop.judging.solution import Solution
from gridhop.programs.files.solution_runner import SolutionRunner
from gridhop.programs.languages.c.compiling import command_of
from gridhop.programs.source.source import CompileError, Source
from gridhop.programs.source.variant import Unbuilt, Variant, support_files

_PROBED = "gridhop_probed"  # The compiler's complaints name the probed text so.
_BUILDS = 4  # Each failed one drops the values on the lines at fault, and the last drops them all.
_LIMITS = {
    "MOST_VALUES": steps.MOST_VALUES,
    "OUTER_CALLS": steps.OUTER_CALLS,
    "INNER_CALLS": steps.INNER_CALLS,
    "LIST_ITEMS": values.LIST_ITEMS,
    "TABLE_SIDE": values.TABLE_SIDE,
    "BRIEF_ITEMS": values.BRIEF_ITEMS,
    "LOOK_EVERY": plan.LOOK_EVERY,
    "MOST_WATCHED": plan.MOST_WATCHED,
}


class Probed(NamedTuple):
    runner: SolutionRunner
    program: Instrumented


def probed(solution: Solution, *, has_values: bool) -> Probed | Unbuilt:
    probed_in = _probed_in_c if solution.source.language.is_c else _probed_in_python
    try:
        return probed_in(solution, has_values)
    except (CompileError, SyntaxError, RecursionError) as error:
        return Unbuilt(str(error))


def _probed_in_python(solution: Solution, has_values: bool) -> Probed | Unbuilt:
    program = python_steps.instrumented(solution.source.text, _LIMITS, has_values=has_values)
    support = support_files(__package__, "python_probe.py", "python_showing.py")
    runner = solution.runner_of(Variant("probed", program.text, support=support))
    return runner if isinstance(runner, Unbuilt) else Probed(runner, program)


def _probed_in_c(solution: Solution, has_values: bool) -> Probed | Unbuilt:
    source, whole = solution.source, expanded(solution.source)
    defines = [f"-DGRIDHOP_{name}={size}" for name, size in _LIMITS.items()]
    probes = Variant(
        "probed",
        flags=["-O0", *_at_least_cpp_11(source)],
        support=support_files(__package__, "probe.h", "probe.c", "showing.c"),
        objects={"gridhop_probe.c": ["-O1", "-w", "-D__USE_MINGW_ANSI_STDIO=1", *defines]},
    )
    without_values: set[int] | None = set() if has_values else None
    builds_left = _BUILDS
    while True:
        program = c_steps.instrumented(whole, source.language.grammar, without_values)
        runner = solution.runner_of(replace(probes, text=_with_headers(whole, program)))
        if not isinstance(runner, Unbuilt):
            return Probed(runner, program)
        if without_values is None:
            return runner
        builds_left -= 1
        at_fault = {line - 1 for line in runner.lines_of(_PROBED)}
        can_drop_more = builds_left > 1 and at_fault - without_values
        without_values = without_values | at_fault if can_drop_more else None


def _with_headers(whole: Expanded, program: Instrumented) -> str:
    statements, variables = len(program.statements), len(program.variables)
    counts = f"const int gridhop_statements = {statements}, gridhop_variables = {variables};"
    top = [whole.includes, '#include "gridhop_probe.h"', counts, f'#line 1 "{_PROBED}"']
    return "\n".join([*top, program.text])


def _at_least_cpp_11(source: Source) -> list[str]:
    standards = [word for word in command_of(source) if word.startswith("-std=")]
    return ["-std=gnu++11"] if standards and standards[-1].endswith(("++98", "++03")) else []
