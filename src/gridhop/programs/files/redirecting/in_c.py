"""Have a program in C or C++ pass each name through opening.c, as it opens the file."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from gridhop.programs.source.source import Build, Source
from gridhop.programs.source.syntax import (
    Edit,
    Grammar,
    Invocation,
    Token,
    calls,
    declared_names,
    edited,
    start_with_std,
    tokens,
)
from gridhop.programs.source.variant import PLAIN, Variant, support_files
from gridhop.system.children import WRAPPED_FUNCTIONS
from gridhop.system.measured import CAN_PRELOAD

_STREAMS = {
    "ifstream": "r",
    "ofstream": "w",
    "fstream": "+",
    "wifstream": "r",
    "wofstream": "w",
    "wfstream": "+",
}
# Only the linker can redirect these.
_OTHER_STREAMS = "filebuf", "wfilebuf", *(f"basic_{name}" for name in ["filebuf", *_STREAMS])
_OPENERS = "fopen", "freopen"
FILE_WORDS = *_STREAMS, *_OTHER_STREAMS, *_OPENERS, "fopen64", "freopen64"
# For each function, these are the numbers of arguments that it may have, and how many are paths.
_TAKE_PATHS = {
    **dict.fromkeys(["unlink", "rmdir", "chdir", "_mkdir"], ((1,), 1)),
    **dict.fromkeys(["remove", "remove_all", "mkdir"], ((1, 2), 1)),
    **dict.fromkeys(["create_directory", "create_directories"], ((1, 2), 1)),
    "resize_file": ((2, 3), 1),
    **dict.fromkeys(["open", "creat"], ((2, 3), 1)),
    **dict.fromkeys(["access", "stat", "truncate"], ((2,), 1)),
    **dict.fromkeys(["rename", "copy_file"], ((2, 3), 2)),
}
_TAKE_COMMANDS = {"system": 1, "popen": 2, "_popen": 2}
FILE_CALLS = [
    f"{owner}.{name}"
    for name in [*_TAKE_PATHS, *_TAKE_COMMANDS, "fopen_s", "freopen_s"]
    for owner in ("", "std", "fs", "filesystem")
]
_NEEDS_AN_OPENER = re.compile(rb"\0f(?:re)?open(?:64)?@|basic_(?:filebuf|[io]?fstream)I")


def redirected(source: Source, names_missing_files: bool) -> list[Variant]:
    """The linker catches an opening whatever the source looks like, but a Mac's cannot."""
    grammar = source.language.grammar
    texts = [text for text in source.texts if not _is_testlib(text)]
    own_names = {name for text in texts for name in declared_names(text, grammar)}
    words = {token.text for text in texts for token in tokens(text, grammar)} - own_names
    rewrite = partial(_rewritten, grammar=grammar, own_names=own_names)
    is_hidden = source.is_seen_to_open_files or not words.isdisjoint(_OTHER_STREAMS)
    if not is_hidden and all(rewrite(text) == text for text in texts):
        return [PLAIN]
    defines = []
    if names_missing_files or source.settings.required_files:
        defines.append(f"-DGRIDHOP_ENDS_AT_A_MISSING_FILE={names_missing_files:d}")
    support = support_files(__package__, "opening.h", "opening.c")
    linked = Variant("redirected", support=support, objects={"gridhop_opening.c": defines})
    rewritten = Variant(rewrites=[rewrite], flags=["-include", "gridhop_opening.h"])
    variants = [] if is_hidden else [linked.then(rewritten)]
    if not WRAPPED_FUNCTIONS:
        return variants
    wrapped = linked.then(_wrapping(has_streams=is_hidden or not words.isdisjoint(_STREAMS)))
    return [wrapped.then(rewritten), wrapped, *variants]


def _wrapping(*, has_streams: bool) -> Variant:
    """The library's own calls are caught only if it is linked into the program."""
    flags = [f"-Wl,--wrap={name}" for name in WRAPPED_FUNCTIONS]
    if has_streams:
        flags.append("-static-libstdc++")
    support = support_files(__package__, "wrapping.c")
    return Variant(flags=flags, support=support, objects={"gridhop_wrapping.c": []})


def opens_files(built: Build) -> bool:
    """A program that is linked as usual names the functions that it needs of the libraries."""
    if not CAN_PRELOAD or "-static" in built.source.settings.flags:
        return False
    return bool(_NEEDS_AN_OPENER.search(Path(built.program.command[0]).read_bytes()))


def _is_testlib(text: str) -> bool:
    return "_TESTLIB_H_" in text


def _rewritten(text: str, grammar: Grammar, own_names: Collection[str]) -> str:
    if _is_testlib(text):
        return text
    code = tokens(text, grammar)
    edits = [edit for at in range(len(code)) for edit in _name_edits(code, at, own_names)]
    for call in calls(code):
        is_a_method = call.at and code[call.at - 1].text in (".", "->")
        if not is_a_method and call.owner != "ranges" and call.name not in own_names:
            edits += _call_edits(code, call)
    return edited(text, edits)


def _name_edits(code: Sequence[Token], at: int, own_names: Collection[str]) -> Iterator[Edit]:
    """A macro may stand for the bare name, so it need not be called here."""
    name, before = code[at].text, [token.text for token in code[max(at - 2, 0) : at]]
    if name in own_names or before == ["include", "<"] or before[-1:] in (["."], ["->"]):
        return
    if name in _STREAMS:
        stream = f"gridhop_stream<std::{name}, '{_STREAMS[name]}'> "
        yield Edit(start_with_std(code, at), code[at].end, stream)
    elif name in _OPENERS:
        yield Edit(start_with_std(code, at), code[at].end, f"gridhop_{name}")


def _call_edits(code: Sequence[Token], call: Invocation) -> Iterator[Edit]:
    count = len(call.arguments)
    if _TAKE_COMMANDS.get(call.name) == count:
        yield from _wrapped(code, call.arguments[0], "gridhop_local_command")
    elif call.name in _TAKE_PATHS and count in _TAKE_PATHS[call.name][0]:
        for argument in call.arguments[: _TAKE_PATHS[call.name][1]]:
            yield from _wrapped(code, argument, "gridhop_path")


def _wrapped(code: Sequence[Token], argument: range, function: str) -> Iterator[Edit]:
    start, end = code[argument[0]].start, code[argument[-1]].end
    yield from (Edit(start, start, f"{function}("), Edit(end, end, ")"))
