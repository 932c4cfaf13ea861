"""The paths that a source names: the folders that they need, and the files that they lead to."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from gridhop.programs.folder import Copies, is_inside
from gridhop.programs.local_paths import local_path
from gridhop.programs.source import Source
from gridhop.programs.syntax import strings, value_of, without_comments

_USES_FILES = re.compile(
    r"(?i:(?:\b|\bf|\bfre|_)open(?:_s|File|Sync)?\s*\((?!\s*[01]\b))|\b[io]?fstream\b(?!>)"
    r"|\bFile(?:Reader|Writer|InputStream|OutputStream)?\s*\(|\bFiles?(?:::|\.)|FileSync"
    r"|\bPrint(?:Writer|Stream)\s*\(\s*(?!System|new)|(?i:(?<!\.)\bassign(?:File)?\s*\()|\bfs::|\bos\.[A-Z]\w+\("
    r"|\b(?:system|popen|chdir|mkdir|makedirs|Path|IO|savetxt|loadtxt)\s*\(|\b(?:subprocess|shutil)\b"
    r"|(?<![\w.])(?:remove|remove_all|rename|unlink|rmdir|creat|create_director\w+)\s*\("
    r"|\bos\.(?:remove|rename|replace|unlink|rmdir)\b|\bfs\.|\bpathlib\b|\bcyaron\b|RandomAccessFile"
)
_LISTS_FILES = re.compile(r"listdir|scandir|glob|iterdir|\bwalk\b|directory_iterator|opendir")
_PLACEHOLDER = re.compile(r"\{[^}]*\}|%\w+|\*+")
_MOST_FILES, _MOST_BYTES = 300, 64 << 20  # Each run must look over all the copies.


def code_of(source: Source, *, keep_strings: bool = False) -> str:
    """Return the source and its neighbours, without comments."""
    texts, grammar = [source.text, *source.neighbours.values()], source.language.grammar
    return "\n".join(without_comments(text, grammar, keep_strings=keep_strings) for text in texts)


def uses_files(source: Source) -> bool:
    return bool(_USES_FILES.search(code_of(source)))


def literals(source: Source) -> list[str]:
    texts, grammar = [source.text, *source.neighbours.values()], source.language.grammar
    return list(dict.fromkeys(value_of(one) for text in texts for one in strings(text, grammar)))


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
