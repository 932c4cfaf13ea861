"""Build a program with probes, run it beside the plain one, and keep the trace if the two agree."""

import re
from array import array
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files

from gridhop.explaining.tracing import c_steps, python_steps
from gridhop.explaining.tracing.log import Ending, steps_in
from gridhop.explaining.tracing.preprocessing import Expanded, expanded
from gridhop.explaining.tracing.steps import MOST_RUNS, MOST_STEPS, MOST_VALUES, Instrumented, Trace
from gridhop.i18n import N_, tr
from gridhop.programs.caching.c_builds import compile_c
from gridhop.programs.languages.c import CPP, C, compiler_of
from gridhop.programs.languages.python import PYTHON
from gridhop.programs.run import Limits, Outcome
from gridhop.programs.runner import Runner
from gridhop.programs.source import Build, CompileError, Language, Source
from gridhop.programs.variants import variant_of

RunnerOf = Callable[[Build], Runner]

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


def can_trace(language: Language | None) -> bool:
    return language in (C, CPP, PYTHON)


def trace_of(build: Build, runner_of: RunnerOf, input: bytes, limits: Limits) -> Trace:
    plain = runner_of(build)(input, replace(limits, output_bytes=_OUTPUT_BYTES), is_plain=True)
    if not (probed := _probed(build, has_values=True)):
        return Trace(plain, why_not=tr(_NOT_BUILT))
    is_endless = plain.stopped in ("TLE", "OLE", "MLE")
    seconds = min(_LEAST_SECONDS + _SLOWDOWN * plain.seconds, _MOST_SECONDS)
    memory_mib = limits.memory_mib if is_endless else max(limits.memory_mib, _MEMORY_MIB)
    own_limits = Limits(_ENDLESS_SECONDS if is_endless else seconds, memory_mib, _OUTPUT_BYTES)
    traced = runner_of(probed[0])(input, own_limits)
    if not _agree(plain, traced):
        return Trace(plain, why_not=tr(_DIFFERS))
    program, ending = probed[1], _ending(traced, probed[1])
    streams = traced.stdout, traced.stderr.encode()
    log = traced.files.get(_LOG, b"")
    steps = steps_in(log, program, streams, ending, has_crashed=traced.stopped == "RE")
    return Trace(
        plain, steps, _runs_by_line(program, ending), is_cut_off=traced.stopped not in (None, "RE")
    )


def runs_by_line(build: Build, runner_of: RunnerOf, input: bytes, seconds: float) -> Counter[int]:
    """Count how often each line runs in so long."""
    if not (probed := _probed(build, has_values=False)):
        return Counter()
    traced = runner_of(probed[0])(input, Limits(seconds, _MEMORY_MIB, _OUTPUT_BYTES))
    return _runs_by_line(probed[1], _ending(traced, probed[1]))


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


def _probed(build: Build, *, has_values: bool) -> tuple[Build, Instrumented] | None:
    assert build.source
    try:
        if build.source.language is not PYTHON:
            return _probed_c(build, build.source, has_values)
        program = python_steps.instrumented(build.source.text, has_values=has_values)
        build.source.write(f"{python_steps.PROBE}.py", _own_file("python_probe.py"))
        return variant_of(build, program.text), program
    except (CompileError, SyntaxError, RecursionError):
        return None


def _probed_c(build: Build, source: Source, has_values: bool) -> tuple[Build, Instrumented]:
    for name in ("probe.h", "probe.c"):
        source.write(f"gridhop_{name}", _own_file(name))
    sizes = {"RUNS": MOST_RUNS, "STEPS": MOST_STEPS, "VALUES": MOST_VALUES}
    defines = [f"-DGRIDHOP_MOST_{name}={size}" for name, size in sizes.items()]
    command = [
        *compiler_of(source),
        "-xc",
        "-std=gnu99",
        "-O2",
        "-D__USE_MINGW_ANSI_STDIO=1",
        *defines,
    ]
    compile_c(source, [*command, "-c", "gridhop_probe.c"], "gridhop_probe.o")
    flags, whole = ["-O0", "gridhop_probe.o"], expanded(build)
    without_values: set[int] | None = set() if has_values else None
    builds_left = _BUILDS
    while True:
        program = c_steps.instrumented(whole, source.language.grammar, without_values)
        try:
            return variant_of(build, _with_headers(whole, program), flags), program
        except CompileError as error:
            if "gridhop needs C++11" in str(error) and "-std=gnu++11" not in flags:
                flags.append("-std=gnu++11")
                continue
            if without_values is None:
                raise
            builds_left -= 1
            at_fault = {int(line) - 1 for line in re.findall(rf"{_PROBED}:(\d+)", str(error))}
            is_any_use = builds_left > 1 and at_fault - without_values
            without_values = without_values | at_fault if is_any_use else None


def _with_headers(whole: Expanded, program: Instrumented) -> str:
    count = f"const int gridhop_statements = {len(program.statements)};"
    top = [whole.includes, '#include "gridhop_probe.h"', count, f'#line 1 "{_PROBED}"']
    return "\n".join([*top, program.text])


def _own_file(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")
