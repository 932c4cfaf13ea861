"""The paths that a source file names: keep them in its own folder, and copy what they lead to."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from gridhop.programs.folder import Copies, is_inside
from gridhop.programs.pitfalls import without_comments
from gridhop.programs.source import Source

_USES_FILES = re.compile(
    r"(?i:(?:\b|\bf|\bfre|_)open(?:_s|File|Sync)?\s*\((?!\s*[01]\b))|\b[io]?fstream\b(?!>)"
    r"|\bFile(?:Reader|Writer|InputStream|OutputStream)?\s*\(|\bFiles?(?:::|\.)|FileSync"
    r"|\bPrint(?:Writer|Stream)\s*\(\s*\"|(?i:(?<!\.)\bassign(?:File)?\s*\()|\bfs::|\bos\.[A-Z]\w+\("
    r"|\b(?:system|popen|chdir|mkdir|makedirs|Path|IO|savetxt|loadtxt)\s*\(|\b(?:subprocess|shutil)\b"
)
_LISTS_FILES = re.compile(r"listdir|scandir|glob|iterdir|\bwalk\b|directory_iterator|opendir")
_LITERAL = re.compile(r"""(?<!include )(?<!include)(["'])((?:\\.|(?!\1)[^\\\n])*)\1""")
_OUTSIDE = re.compile(
    r"^(?P<raw>\(?)(?:(?P<drive>[A-Za-z]):(?=[\\/]+\w)|(?P<home>~)(?=/\w)"
    r"|(?=/(?!(?:dev|proc|sys|usr|bin)/)\w[\w -]*[/.]))"
)
_PLACEHOLDER = re.compile(r"\{[^}]*\}|%\w+|\*+")
_MOST_FILES, _MOST_BYTES = 300, 64 << 20  # Each run must look over all the copies.


def code_of(source: Source, *, keep_strings: bool = False) -> str:
    """Return the source and its neighbours, without comments."""
    text = "\n".join([source.text, *source.neighbours.values()])
    return without_comments(text, source.language.comments_and_strings, keep_strings=keep_strings)


def uses_files(source: Source) -> bool:
    return bool(_USES_FILES.search(code_of(source)))


def literals(source: Source) -> list[str]:
    found = _LITERAL.finditer(code_of(source, keep_strings=True))
    return list(dict.fromkeys(match[2].replace("\\\\", "\\") for match in found))


def local_path(path: str) -> str:
    """Return a relative path that stands for an absolute one, or for one with a drive letter."""

    def folder(match: re.Match[str]) -> str:
        return f"{match['raw']}_{match['drive'] or ('home' if match['home'] else 'root')}"

    return _OUTSIDE.sub(folder, path)


def with_local_paths(source: Source) -> Source:
    """Have the program's absolute paths lead into its own folder."""

    def rewrite(text: str) -> str:
        return _LITERAL.sub(lambda match: match[1] + local_path(match[2]) + match[1], text)

    return replace(source, rewrites=(*source.rewrites, rewrite)) if uses_files(source) else source


def folders_named(source: Source) -> Copies:
    """Return the folders that a solution's files would lie in."""
    paths = (local_path(text) for text in literals(source) if re.search(r"\.\w+$|\w[\\/]$", text))
    return dict.fromkeys(filter(is_inside, map(os.path.dirname, paths)))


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
