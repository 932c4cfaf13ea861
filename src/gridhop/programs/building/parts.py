"""Tell which sources of a folder make one program."""

import glob
import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from gridhop.programs.languages import language_of
from gridhop.programs.source.syntax import (
    Grammar,
    nodes_in,
    text_of,
    tokens,
    tree_of,
    without_comments,
)
from gridhop.text import decode_file

if TYPE_CHECKING:
    from tree_sitter import Node

_MAIN = re.compile(r"\bmain\s*\(")


def programs_among(texts: Mapping[Path, str]) -> list[Path]:
    """Return those that are no part of another."""
    parts = {part for main in texts for part in _parts_of(main, texts)}
    return [path for path in texts if path not in parts] or list(texts)


def units_of(main: Path, texts: Mapping[Path, str]) -> list[Path]:
    """Return the sources in C or C++ that have no main, and define what this program lacks."""
    language = language_of(main)
    if not (language and language.is_c and _has_a_main(texts[main], language.grammar)):
        return []
    same_language = (path for path in texts if language_of(path) is language)
    parts = [path for path in same_language if not _has_a_main(texts[path], language.grammar)]
    if not parts:
        return []
    included = _imported_by(main, texts)
    others = {
        path: _defined_in(texts[path], language.grammar) for path in parts if path not in included
    }
    defined = _defined_in(texts[main], language.grammar)
    units = [main]
    for unit in units:
        used = {token.text for token in tokens(texts[unit], language.grammar)}
        for path, names in others.items():
            if names & (used - defined):
                units.append(path)
                defined |= names
    return units[1:]


def sources_in(folder: Path) -> dict[Path, str]:
    texts = {}
    for path in filter(language_of, sorted(folder.iterdir())):
        with suppress(OSError):  # Such a file gets a row of its own, which says why.
            texts[path] = decode_file(path.read_bytes()) if path.is_file() else ""
    return texts


def _parts_of(main: Path, texts: Mapping[Path, str]) -> list[Path]:
    language = language_of(main)
    assert language
    imported = _imported_by(main, texts)
    if language.grammar != "python":
        imported = [path for path in imported if not _has_a_main(texts[path], language.grammar)]
    return [*imported, *units_of(main, texts)]


@cache
def _has_a_main(text: str, grammar: Grammar) -> bool:
    return "main" in text and bool(_MAIN.search(without_comments(text, grammar)))


def _imported_by(main: Path, texts: Mapping[Path, str]) -> list[Path]:
    language = language_of(main)
    assert language
    code = without_comments(texts[main], language.grammar, keep_strings=True)
    patterns = [f"{glob.escape(main.parent.as_posix())}/{one}" for one in language.imports(code)]
    patterns = [posixpath.normpath(pattern.replace("**/", "")) for pattern in patterns]
    others = (path for path in texts if path != main)
    return [path for path in others if any(fnmatchcase(path.as_posix(), one) for one in patterns)]


def _defined_in(text: str, grammar: Grammar) -> set[str]:
    """Return the names of its functions and global variables. A method goes by its class too."""
    names: set[str] = set()
    waiting = list(tree_of(text, grammar).named_children)
    while waiting:
        node = waiting.pop()
        if node.type.startswith(("preproc_if", "preproc_el", "namespace_def", "declaration_list")):
            waiting += node.named_children
        elif node.type in ("function_definition", "declaration"):
            names.update(_names_given_by(node))
    return names


def _names_given_by(node: "Node") -> Iterator[str]:
    if re.match(r"(?:extern|static)\b", text_of(node)):
        return
    for declarator in node.children_by_field_name("declarator"):
        is_a_prototype = node.type == "declaration" and any(
            inner.type == "function_declarator" for inner in nodes_in(declarator)
        )
        if not is_a_prototype:
            while inner := declarator.child_by_field_name("declarator"):
                declarator = inner
            yield from re.findall(r"\w+", text_of(declarator))
