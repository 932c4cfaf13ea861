"""Compile C or C++ through the cache, and with a precompiled header if there is one."""

import os
from collections.abc import Sequence
from contextlib import suppress

from gridhop.programs.caching import precompiled, store
from gridhop.programs.caching.builds import cached
from gridhop.programs.caching.c_command import described, parsed
from gridhop.programs.caching.dependencies import (
    CHANGES_BY_ITSELF,
    Dependencies,
    digest_of_file,
    listed_in,
    recorded,
    without_precompiled,
)
from gridhop.programs.source import CompileError, Source


def compile_c(source: Source, words: Sequence[str], target: str) -> str:
    """Make the target from one source file and any objects, and return the compiler's words."""
    command = parsed(source, words) if store.cache_folder() else None
    compiler = command and described(source, command.words("-include"))
    if not (command and compiler) or any(
        CHANGES_BY_ITSELF.search(os.fsencode(word)) for word in words
    ):
        return source.compile(*words, "-o", target)
    rule, header = f"{target}.d", None
    output = ["-o", target, "-MD", "-MF", rule]
    if "gcc version" in compiler.description:  # Or it would list a linked header by its target.
        output.append("-fno-canonical-system-headers")

    def compile() -> str:
        nonlocal header
        if header := precompiled.header_for(source, command):
            with suppress(CompileError):  # The fault may be the header's, and not the source's.
                return source.compile(words[0], "-include", str(header.path), *words[1:], *output)
        said = source.compile(*words, *output)
        if header:
            precompiled.give_up(header)
            header = None
        return said

    def dependencies(start: float) -> Dependencies:
        known = header.dependencies if header else {}
        listed = listed_in(source.folder / rule)
        new = [
            name
            for name in listed
            if name not in known and not (header and header.path.name in name)
        ]
        precompiled_by_the_user = without_precompiled(source.folder, listed, compiler.search_path)
        return {
            **known,
            **precompiled_by_the_user,
            **recorded(new, source.folder, start, compiler.search_path),
        }

    files = [digest_of_file(source.folder / name) for name in command.files]
    # On macOS, the lines of a program are in a folder beside it.
    return cached(
        source,
        [compiler, words, target, files],
        [target, f"{target}.dSYM/**/*"],
        compile,
        dependencies,
    )
