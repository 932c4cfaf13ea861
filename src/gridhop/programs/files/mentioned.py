"""The paths that a source names: the folders that they need, and the files that they lead to."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from gridhop.programs.files.confining import local_path
from gridhop.programs.files.purposes import is_input
from gridhop.programs.running.run_folder import Copies, is_inside
from gridhop.programs.source.source import Language, Source
from gridhop.programs.source.syntax import calls, strings, tokens, value_of, without_comments
from gridhop.programs.source.variant import PLAIN, Variant

_STANDARD_STREAMS = "0", "1", "System", "new"  # An argument that starts so names no file.
_LISTS_FILES = re.compile(r"listdir|scandir|glob|iterdir|\bwalk\b|directory_iterator|opendir")
_ASKS_FIRST = re.compile(
    r"\b(?:exists|isfile|is_file)\s*\(|\bif\s*\(\s*(?:std::)?(?:fopen|access|ifstream)\s*\("
    r"|\bexcept\s+(?:FileNotFound|OS|IO)Error"
)
_PLACEHOLDER = re.compile(r"\{[^}]*\}|%\w+|\*+")
_MOST_FILES, _MOST_BYTES = 300, 64 << 20  # Each run must look over all the copies.


def code_of(source: Source, *, keep_strings: bool = False) -> str:
    """Return the source and its neighbours, without comments."""
    grammar = source.language.grammar
    return "\n".join(
        without_comments(one, grammar, keep_strings=keep_strings) for one in source.texts
    )


def uses_files(source: Source) -> bool:
    is_mentioned = any(_uses_files(text, source.language) for text in source.texts)
    return is_mentioned or source.is_seen_to_open_files


def _uses_files(text: str, language: Language) -> bool:
    code = tokens(text, language.grammar)
    if any(token.text in language.file_words for token in code):
        return True
    names = {
        f"{call.owner}.{call.name}"
        for call in calls(code)
        if not call.arguments or code[call.arguments[0].start].text not in _STANDARD_STREAMS
    }
    if language.grammar == "pascal":
        names = set(map(str.lower, names))
    return any(fnmatchcase(name, pattern) for name in names for pattern in language.file_calls)


def redirected(source: Source, *, names_missing_files: bool = False) -> Sequence[Variant]:
    """Return the ways to keep it from the user's files. There may be none."""
    if uses_files(source) or source.language.is_always_redirected:
        return source.language.redirected(source, names_missing_files)
    return [PLAIN]


def asks_whether_its_input_exists(source: Source) -> bool:
    if not (uses_files(source) and _ASKS_FIRST.search(code_of(source))):
        return False
    return any(map(is_input, literals(source)))


def literals(source: Source) -> list[str]:
    found = (one for text in source.texts for one in strings(text, source.language.grammar))
    return list(dict.fromkeys(map(value_of, found)))


def folders_named(source: Source) -> Copies:
    """Return the folders that a program's files would lie in."""
    paths = (local_path(text) for text in literals(source) if re.search(r"\.\w+$|\w[\\/]$", text))
    folders = (os.path.dirname(path) for path in paths if path.isprintable())
    return dict.fromkeys(filter(is_inside, folders))


def files_named(source: Source, arguments: Iterable[str] = ()) -> Copies:
    """Return the user's files that the program names, and so may read."""
    if not uses_files(source):
        return {}
    texts = [*arguments, *literals(source)]
    words = dict.fromkeys(word for text in texts for word in [text, *text.split()])
    if not _LISTS_FILES.search(code_of(source)):  # A dot is then only a cell of a grid.
        words = dict.fromkeys(word for word in words if word.strip("./\\"))
    outside = (local_path(word) for word in words if local_path(word) != word)
    copies: dict[str, Path | None] = dict.fromkeys(map(os.path.dirname, outside))
    homes = dict.fromkeys([Path.cwd(), source.path.absolute().parent])
    found = (
        pair
        for word in words
        if is_inside(local_path(word)) and "\0" not in word
        for home in homes
        for pair in _matches(word, home)
    )
    room = _MOST_BYTES
    for name, path in islice(found, _MOST_FILES):
        if os.path.isdir(path):
            copies.setdefault(name, None)
        elif os.path.isfile(path) and name not in copies and path.stat().st_size <= room:
            copies[name] = path
            room -= path.stat().st_size
    return copies


def _matches(word: str, home: Path) -> Iterator[tuple[str, Path]]:
    """Yield the local and the real path of each file or folder that this word may stand for."""
    real, local = home / os.path.expanduser(word), local_path(word)
    if os.path.exists(real):
        yield local, real
        for folder, subfolders, names in os.walk(real):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            paths = (Path(folder, name) for name in [*sorted(names), *subfolders])
            yield from ((str(local / path.relative_to(real)), path) for path in paths)
    elif os.path.isdir(real.parent):
        folder = os.path.dirname(local)
        if folder:
            yield folder, real.parent
        # The name may be put together at run time, from a pattern or from an extension.
        if re.search(r"\.[A-Za-z]+$", word) and (real.name[0] == "." or _PLACEHOLDER.search(word)):
            pattern = re.sub(r"\*+", "*", _PLACEHOLDER.sub("*", "*" + real.name))
            for path in sorted(real.parent.glob(pattern)):
                yield os.path.join(folder, path.name), path
