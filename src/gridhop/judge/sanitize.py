"""Rerun a C or C++ program under the sanitizers, to find the source line that goes wrong."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridhop.judge.build import Build, CompileError, Source, native
from gridhop.judge.run import Limits, run

_FLAGS = ("-g", "-DONLINE_JUDGE", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_UNDEFINED = re.compile(r"solution\.\w+:(?P<line>\d+):\d+: runtime error: (?P<what>.*)")
_ADDRESS = re.compile(r"AddressSanitizer: (?P<what>[\w-]+)(?s:.*?)solution\.\w+:(?P<line>\d+)")


def complaints(build: Build, inputs: Sequence[str]) -> Iterator[str | None]:
    """For each input, what the sanitizers say of it, if they exist here and say anything."""
    program = None
    if inputs and build.source and build.compiler:
        try:
            program = native(build.source, build.compiler, *_FLAGS, name="sanitized")
        except CompileError:
            program = None
    for text in inputs:
        if program and build.source:
            quiet = replace(program, environment={"ASAN_OPTIONS": "detect_leaks=0"})
            yield _complaint(build.source, run(quiet, text, Limits(1, 2048)).stderr)
        else:
            yield None


def _complaint(source: Source, stderr: str) -> str | None:
    found = _UNDEFINED.search(stderr) or _ADDRESS.search(stderr)
    if not found:
        return None
    number = int(found["line"])
    line = "".join(source.text.split("\n")[number - 1 : number]).strip()
    return f"The sanitizers stop at {source.name}:{number}: {found['what']}\n    {line[:200]}"
