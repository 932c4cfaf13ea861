"""Build a program again from a changed text, in all other ways as it was built."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from gridhop.programs.caching.c_builds import compile_c
from gridhop.programs.source import Build
from gridhop.system.children import EXE


def variant_of(
    build: Build, text: str, flags: Sequence[str] = (), *, may_trim: bool = False
) -> Build:
    """The program is in C, C++ or Python. Raises CompileError. The flags are for a compiler."""
    source = build.source
    assert source
    # The same text gets the same name, so that the cache knows it again.
    name = "variant_" + hashlib.sha256(repr((text, flags)).encode()).hexdigest()[:12]
    if not build.compiler:
        source.write(copy := f"{name}.py", text)
        command = [*build.program.command[:-1], str(source.folder / copy)]
        return Build(
            replace(build.program, command=command, forked=None, forked_later=None),
            source,
            copy=copy,
        )
    source.write(copy := f"{name}_source/{source.copy}", source.rewritten(text))
    words = [copy if word == source.copy else word for word in build.compiler]
    compile_c(replace(source, text=text), [*words, "-w", *flags], name + EXE, may_trim=may_trim)
    return Build(source.executable(name), source, compiler=build.compiler)
