"""Build a program with probes, run it beside the plain one, and keep the trace if the two agree."""

from array import array
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from gridhop.explaining.tracing import c_steps, python_steps
from gridhop.explaining.tracing.log import Ending, steps_in
from gridhop.explaining.tracing.preprocessing import Expanded, expanded
from gridhop.explaining.tracing.steps import MOST_RUNS, MOST_STEPS, MOST_VALUES, Instrumented, Trace
from gridhop.i18n import N_, tr
from gridhop.judging.solution import Solution
from gridhop.programs.languages.c.compiling import command_of
from gridhop.programs.running.run import Limits, Outcome
from gridhop.programs.running.runner import Runner
from gridhop.programs.source.source import CompileError, Source
from gridhop.programs.source.variant import Unbuilt, Variant, support_files
from gridhop.text import packaged_text

_LOG, _COUNTS = "gridhop-trace-log", "gridhop-trace-counts"
_PROBED = "gridhop_probed"  # The compiler's complaints name the probed text so.
_BUILDS = 4  # Each failed one drops the values on the lines at fault, and the last drops them all.
_SLOWDOWN, _LEAST_SECONDS, _MOST_SECONDS = 50, 5, 30
_ENDLESS_SECONDS = 3  # A program that did not end by itself is traced for so long.
_MEMORY_MIB, _OUTPUT_BYTES = 2048, 64 << 20

_NOT_BUILT = N_("gridhop could not build this program with its probes, so there is no trace.")
_DIFFERS = N_(
    "With gridhop's probes the program behaved differently, so its trace would mislead. "
    "That happens when it uses a variable before setting it, goes outside an array, "
    "or uses the clock or random numbers."
)


class _Probed(NamedTuple):
    runner: Runner
    program: Instrumented


def trace_of(solution: Solution, input: bytes, limits: Limits) -> Trace:
    plain = solution.runner(input, replace(limits, output_bytes=_OUTPUT_BYTES), is_plain=True)
    if isinstance(probed := _probed(solution, has_values=True), Unbuilt):
        return Trace(plain, why_not=tr(_NOT_BUILT))
    is_endless = plain.stopped in ("TLE", "OLE", "MLE")
    seconds = min(_LEAST_SECONDS + _SLOWDOWN * plain.seconds, _MOST_SECONDS)
    memory_mib = limits.memory_mib if is_endless else max(limits.memory_mib, _MEMORY_MIB)
    own_limits = Limits(_ENDLESS_SECONDS if is_endless else seconds, memory_mib, _OUTPUT_BYTES)
    traced = probed.runner(input, own_limits, is_plain=True)
    if not _agree(plain, traced):
        return Trace(plain, why_not=tr(_DIFFERS))
    program, ending = probed.program, _ending(traced, probed.program)
    streams = traced.stdout, traced.stderr.encode()
    log = traced.files.get(_LOG, b"")
    steps = steps_in(log, program, streams, ending, has_crashed=traced.stopped == "RE")
    return Trace(
        plain, steps, _runs_by_line(program, ending), is_cut_off=traced.stopped not in (None, "RE")
    )


def runs_by_line(solution: Solution, input: bytes, seconds: float) -> Counter[int]:
    """Count how often each line runs in so long."""
    if isinstance(probed := _probed(solution, has_values=False), Unbuilt):
        return Counter()
    traced = probed.runner(input, Limits(seconds, _MEMORY_MIB, _OUTPUT_BYTES), is_plain=True)
    return _runs_by_line(probed.program, _ending(traced, probed.program))


def _agree(plain: Outcome, traced: Outcome) -> bool:
    """A run that is ended loses what it had not flushed, and either may get further."""
    if not (plain.stopped or traced.stopped):
        return plain.stdout == traced.stdout
    shorter, longer = sorted([plain.stdout, traced.stdout], key=len)
    is_cut_off = traced.stopped in ("TLE", "OLE", "MLE")
    return longer.startswith(shorter) and (is_cut_off or plain.stopped == traced.stopped)


def _ending(traced: Outcome, program: Instrumented) -> Ending:
    data = traced.files.get(_COUNTS) or bytes(8 * (2 + len(program.statements)))
    total, last, *runs = array("q", data)
    return Ending(total, last, runs)


def _runs_by_line(program: Instrumented, ending: Ending) -> Counter[int]:
    """A line counts as often as its busiest statement."""
    counts: Counter[int] = Counter()
    for statement, runs in zip(program.statements, ending.runs, strict=True):
        counts[statement.line] = max(counts[statement.line], runs)
    return +counts


def _probed(solution: Solution, *, has_values: bool) -> _Probed | Unbuilt:
    probed_in = _probed_in_c if solution.source.language.is_c else _probed_in_python
    try:
        return probed_in(solution, has_values)
    except (CompileError, SyntaxError, RecursionError) as error:
        return Unbuilt(str(error))


def _probed_in_python(solution: Solution, has_values: bool) -> _Probed | Unbuilt:
    program = python_steps.instrumented(solution.source.text, has_values=has_values)
    support = {f"{python_steps.PROBE}.py": packaged_text(__package__, "python_probe.py")}
    runner = solution.runner_of(Variant("probed", program.text, support=support))
    return runner if isinstance(runner, Unbuilt) else _Probed(runner, program)


def _probed_in_c(solution: Solution, has_values: bool) -> _Probed | Unbuilt:
    source, whole = solution.source, expanded(solution.source)
    sizes = {"RUNS": MOST_RUNS, "STEPS": MOST_STEPS, "VALUES": MOST_VALUES}
    defines = [f"-DGRIDHOP_MOST_{name}={size}" for name, size in sizes.items()]
    probes = Variant(
        "probed",
        flags=["-O0", *_at_least_cpp_11(source)],
        support=support_files(__package__, "probe.h", "probe.c"),
        objects={"gridhop_probe.c": ["-O2", "-D__USE_MINGW_ANSI_STDIO=1", *defines]},
    )
    without_values: set[int] | None = set() if has_values else None
    builds_left = _BUILDS
    while True:
        program = c_steps.instrumented(whole, source.language.grammar, without_values)
        runner = solution.runner_of(replace(probes, text=_with_headers(whole, program)))
        if not isinstance(runner, Unbuilt):
            return _Probed(runner, program)
        if without_values is None:
            return runner
        builds_left -= 1
        at_fault = {line - 1 for line in runner.lines_of(_PROBED)}
        can_drop_more = builds_left > 1 and at_fault - without_values
        without_values = without_values | at_fault if can_drop_more else None


def _with_headers(whole: Expanded, program: Instrumented) -> str:
    count = f"const int gridhop_statements = {len(program.statements)};"
    top = [whole.includes, '#include "gridhop_probe.h"', count, f'#line 1 "{_PROBED}"']
    return "\n".join([*top, program.text])


def _at_least_cpp_11(source: Source) -> list[str]:
    standards = [word for word in command_of(source) if word.startswith("-std=")]
    return ["-std=gnu++11"] if standards and standards[-1].endswith(("++98", "++03")) else []
