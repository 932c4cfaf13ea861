"""Precompile bits/stdc++.h, which is most of the time that GCC takes over a contest solution."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import NamedTuple

from gridhop.programs.caching import store
from gridhop.programs.caching.c_command import Command, described
from gridhop.programs.caching.dependencies import Dependencies, are_unchanged, listed_in, recorded
from gridhop.programs.meter import kill
from gridhop.programs.run import Program, has_ended
from gridhop.programs.source import Source
from gridhop.programs.syntax import without_comments
from gridhop.system.children import lower_priority, temporary_folder

_INCLUDE = b"#include <bits/stdc++.h>\n"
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
_ROOM_BYTES = 1 << 30  # A header takes about 100 MB, which a disk that is nearly full cannot spare.
_MOST_SECONDS = 60
_ABOUT = "about.json"


class Header(NamedTuple):
    path: Path  # GCC finds the precompiled form beside this.
    dependencies: Dependencies
    key: str


class Precompiler:
    """Builds headers in the background. It belongs to one command, which must close it."""

    def __init__(self) -> None:
        self._asked: set[str] = set()
        self._ends: list[Event] = []  # Ctrl-C in `join` makes Python take a thread for ended.
        self._lock, self._cancel = Lock(), Event()

    @property
    def has_started(self) -> bool:
        return bool(self._ends)

    def want(self, cache: Path, key: str, words: Sequence[str], places: Sequence[str]) -> None:
        """The first command that wants a header only leaves a note, and the second builds it."""
        with self._lock, suppress(OSError):
            if key in self._asked:
                return
            self._asked.add(key)
            if not (note := cache / f"{key}.wanted").exists():
                note.touch()
            elif shutil.disk_usage(cache).free > _ROOM_BYTES:
                note.unlink()  # Of two commands at once, only one can do this.
                work = cache, key, words, places, (end := Event())
                Thread(target=self._build, args=work, daemon=True).start()
                self._ends.append(end)

    def wait(self) -> None:
        while not all(end.wait(0.2) for end in self._ends):
            pass  # On Windows, Ctrl-C does not interrupt an endless wait.

    def close(self) -> None:
        self._cancel.set()
        self.wait()

    def _build(
        self, cache: Path, key: str, words: Sequence[str], places: Sequence[str], end: Event
    ) -> None:
        with suppress(OSError), ExitStack() as stack:
            stack.callback(end.set)
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="gridhop-")))
            start = time.time()
            (folder / "all.h").write_bytes(_INCLUDE)
            command = [*words, "-xc++-header", "all.h", "-o", "all.h.gch", "-MD", "-MF", "all.d"]
            if self._has_compiled(Program(command, folder, environment=temporary_folder(folder))):
                names = [name for name in listed_in(folder / "all.d") if name != "all.h"]
                _keep(cache, key, folder / "all.h.gch", recorded(names, folder, start, places))

    def _has_compiled(self, compiler: Program) -> bool:
        deadline = time.monotonic() + _MOST_SECONDS
        # It outlives the search, whose end is also that of every launcher.
        with compiler.start_worker(subprocess.DEVNULL, compiler.folder) as process:
            lower_priority(process.pid)
            while not has_ended(process, 0.05):
                if self._cancel.is_set() or time.monotonic() > deadline:
                    kill(process)
        return process.returncode == 0


def header_for(source: Source, command: Command) -> Header | None:
    """If the source could use a header that is not built yet, this asks for it."""
    if not (_can_use_it(source, command) and (cache := store.cache_folder())):
        return None
    words = command.words(*_OTHER_FLAGS)
    compiler = described(source, words)
    if not compiler or "gcc version" not in compiler.description:
        return None
    key = store.key_of("header", compiler, words)
    about = json.loads((store.load(cache, key) or {}).get(_ABOUT, "{}"))
    if about.get("is_unusable"):
        return None
    if about and are_unchanged(about["dependencies"], source.folder):
        header = Header(cache / about["name"], about["dependencies"], key)
        if all(path.exists() for path in _files_of(header.path)):
            for path in _files_of(header.path):
                store.note_use(path)
            return header
    if source.want_header:
        source.want_header(cache, key, words, compiler.search_path)
    return None


def give_up(header: Header) -> None:
    """Some builds of MinGW crash on a large precompiled header, so it is not tried again."""
    with suppress(OSError):
        for path in _files_of(header.path):
            path.unlink()
        store.save(header.path.parent, header.key, {_ABOUT: b'{"is_unusable": true}'})


def _can_use_it(source: Source, command: Command) -> bool:
    text = _CONTINUED_LINE.sub("", source.text)  # A backslash carries even a comment on.
    forced = [flag[1] for flag in command.flags if flag[0] == "-include"]
    return (
        source.suffix == ".cpp"
        and any(name.endswith(source.copy) for name in command.files)
        and all(name in _HARMLESS_HEADERS for name in forced)
        and not any(name.endswith("stdc++.h") for name in source.neighbours)
        and bool(_STARTS_WITH_IT.match(without_comments(text, "cpp", keep_strings=True)))
    )


def _files_of(header: Path) -> tuple[Path, Path]:
    return header, header.with_name(header.name + ".gch")


def _keep(cache: Path, key: str, built: Path, dependencies: Dependencies) -> None:
    """The files get a new name, which no command knows until they are whole."""
    header, compiled = _files_of(cache / f"{os.urandom(16).hex()}.h")
    try:
        with built.open("rb") as old, compiled.open("wb") as new:
            shutil.copyfileobj(old, new)
            new.flush()
            os.fsync(new.fileno())  # It is too large to check at each use.
        header.write_bytes(_INCLUDE)
    except OSError:
        compiled.unlink(missing_ok=True)
        raise
    about = {"name": header.name, "dependencies": dependencies}
    store.save(cache, key, {_ABOUT: json.dumps(about).encode()})
