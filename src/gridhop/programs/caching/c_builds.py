"""Compile C or C++ through the cache, and with a precompiled header if there is one."""

from collections.abc import Sequence
from contextlib import suppress

from gridhop.programs.caching import precompiled, store
from gridhop.programs.caching.builds import cached
from gridhop.programs.caching.c_command import described, parsed
from gridhop.programs.caching.dependencies import Dependencies, digest_of_file, listed_in, recorded
from gridhop.programs.source import CompileError, Source


def compile_c(source: Source, words: Sequence[str], target: str) -> str:
    """Make the target from one source file and any objects, and return the compiler's words."""
    command = parsed(source, words) if store.cache_folder() else None
    compiler = command and described(source, command.words("-include"))
    if not (command and compiler):
        return source.compile(*words, "-o", target)
    rule, header = f"{target}.d", None
    output = ["-o", target, "-MD", "-MF", rule]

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
        return {**known, **recorded(new, source.folder, start, compiler.search_path)}

    files = [digest_of_file(source.folder / name) for name in command.files]
    return cached(source, [compiler, words, target, files], target, compile, dependencies)
