"""Use a precompiled bits/stdc++.h, which is most of GCC's work on a contest solution."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gridhop.programs.caching import store
from gridhop.programs.caching.c_command import Command, described
from gridhop.programs.caching.dependencies import Dependencies, are_unchanged
from gridhop.programs.source.source import Source
from gridhop.programs.source.syntax import without_comments

# The header is put before the first line. That changes nothing if only standard headers precede it.
_STARTS_WITH_IT = re.compile(
    r"\s*(?:#\s*include\s*<(?:\w+|std\w+\.h|math\.h|string\.h)>\s*)*"
    r'#\s*include\s*["<]bits/stdc\+\+\.h[">]'
)
_CONTINUED_LINE = re.compile(r"\\[ \t\r]*\n")
# These are for the linker, for warnings, or for the folder of one source.
_OTHER_FLAGS = (
    "-iquote",
    "-idirafter",
    "-include",
    "-W",
    "-w",
    "-fpermissive",
    "-no-pie",
    "-static",
    "-lm",
)
# These may follow it as well as lead.
_HARMLESS_HEADERS = ("gridhop_opening.h", "gridhop_gnu.h", "gridhop_wide.h", "gridhop_edit.h")
ABOUT = "about.json"


class Header(NamedTuple):
    path: Path  # GCC finds the precompiled form beside this.
    dependencies: Dependencies
    key: str


def header_for(source: Source, command: Command) -> Header | None:
    """If the source could use a header that is not built yet, this asks for it."""
    if not (_can_use_it(source, command) and (cache := store.cache_folder())):
        return None
    words = command.words(*_OTHER_FLAGS)
    compiler = described(source, words)
    if not compiler or "gcc version" not in compiler.description:
        return None
    key = store.key_of("header", compiler, words)
    about = json.loads((store.load(cache, key) or {}).get(ABOUT, "{}"))
    if about.get("is_unusable"):
        return None
    if about and are_unchanged(about["dependencies"], source.folder):
        header = Header(cache / about["name"], about["dependencies"], key)
        if all(path.exists() for path in files_of(header.path)):
            for path in files_of(header.path):
                store.note_use(path)
            return header
    if source.settings.want_header:
        source.settings.want_header(cache, key, words, compiler.search_path)
    return None


def give_up(header: Header) -> None:
    """Some builds of MinGW crash on a large precompiled header, so it is not tried again."""
    with suppress(OSError):
        for path in files_of(header.path):
            path.unlink()
        remember_as_unusable(header.path.parent, header.key)


def remember_as_unusable(cache: Path, key: str) -> None:
    store.save(cache, key, {ABOUT: b'{"is_unusable": true}'})


def _can_use_it(source: Source, command: Command) -> bool:
    text = _CONTINUED_LINE.sub("", source.copies[source.copy])  # Even a comment may go on so.
    forced = [flag[1] for flag in command.flags if flag[0] == "-include"]
    return (
        source.suffix == ".cpp"
        and source.copy in command.files
        and all(name in _HARMLESS_HEADERS for name in forced)
        and not source.has_its_own_stdcpp
        and bool(_STARTS_WITH_IT.match(without_comments(text, "cpp", keep_strings=True)))
    )


def files_of(header: Path) -> tuple[Path, Path]:
    return header, header.with_name(header.name + ".gch")
