"""Rerun a C or C++ program under the sanitizers, to find the source line that goes wrong."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gridhop.judge.build import Build, CompileError, Source, native
from gridhop.judge.run import Limits, run

_FLAGS = ("-g", "-DONLINE_JUDGE", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_UNDEFINED = re.compile(r"solution\.\w+:(?P<line>\d+):\d+: runtime error: (?P<what>.*)")
_ADDRESS = re.compile(r"AddressSanitizer: (?P<what>[\w-]+)(?s:.*?)solution\.\w+:(?P<line>\d+)")


def complaints(build: Build, inputs: Sequence[str]) -> list[str | None]:
    """For each input, what the sanitizers say of it, if they exist here and say anything."""
    if not (inputs and build.source and build.compiler):
        return [None] * len(inputs)
    try:
        program = native(build.source, build.compiler, *_FLAGS, name="sanitized")
    except CompileError:
        return [None] * len(inputs)
    quiet = replace(program, environment={"ASAN_OPTIONS": "detect_leaks=0"})
    return [_complaint(build.source, run(quiet, text, Limits(1, 2048)).stderr) for text in inputs]


def _complaint(source: Source, stderr: str) -> str | None:
    found = _UNDEFINED.search(stderr) or _ADDRESS.search(stderr)
    if not found:
        return None
    number = int(found["line"])
    line = "".join(source.text.split("\n")[number - 1 : number]).strip()
    return f"The sanitizers stop at {source.name}:{number}: {found['what']}\n    {line[:200]}"
