"""Compile C or C++ through the cache, and with a precompiled header if there is one."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress

from gridhop.programs.caching import precompiled, store, trimmed
from gridhop.programs.caching.builds import cached
from gridhop.programs.caching.c_command import described, parsed
from gridhop.programs.caching.dependencies import (
    Dependencies,
    changes_by_itself,
    digest_of_file,
    listed_in,
    recorded,
    without_precompiled,
)
from gridhop.programs.source.source import CompileError, Source

_ERROR_AT_A_LINE = re.compile(r":\d+: (?:fatal )?error")


def compile_c(source: Source, words: Sequence[str], target: str) -> str:
    """Make the target from one source file and any objects, and return the compiler's words."""

    def compile_without_precompiled(*output: str) -> str:
        if source.copy in words and (trimming := trimmed.flags_for(source)):
            try:
                return source.compile(*words, *trimming, *output)
            except CompileError as error:
                if not _ERROR_AT_A_LINE.search(str(error)):  # The linker would say the same again.
                    raise
        return source.compile(*words, *output)

    command = parsed(source, words) if store.cache_folder() else None
    compiler = command and described(source, command.words("-include"))
    if not (command and compiler) or any(changes_by_itself(os.fsencode(word)) for word in words):
        return compile_without_precompiled("-o", target)
    rule, header = f"{target}.d", None
    output = ["-o", target, "-MD", "-MF", rule]
    if "gcc version" in compiler.description:  # Or it would list a linked header by its target.
        output.append("-fno-canonical-system-headers")

    def compile() -> str:
        nonlocal header
        if not (header := precompiled.header_for(source, command)):
            return compile_without_precompiled(*output)
        with suppress(CompileError):  # The fault may be the header's, and not the source's.
            return source.compile(words[0], "-include", str(header.path), *words[1:], *output)
        said = source.compile(*words, *output)  # Only the whole header can show which.
        precompiled.give_up(header)
        header = None
        return said

    def dependencies(start: float) -> Dependencies:
        known = header.dependencies if header else {}
        listed = listed_in(source.folder / rule)
        stand_in = header.path.name if header else trimmed.FOLDER
        new = [name for name in listed if name not in known and stand_in not in name]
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
