"""Have a program in C or C++ pass each name through opening.c, as it opens the file."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from gridhop.programs.source.source import Source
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

STREAMS = {"ifstream": "r", "ofstream": "w", "fstream": "+"}
_OPENERS = {"fopen": 2, "freopen": 3}  # Each has so many arguments.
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
    for name in [*_OPENERS, *_TAKE_PATHS, *_TAKE_COMMANDS, "fopen_s", "freopen_s"]
    for owner in ("", "std", "fs", "filesystem")
]


def redirected(source: Source, names_missing_files: bool) -> Variant:
    grammar = source.language.grammar
    texts = [text for text in source.texts if not _is_testlib(text)]
    own_names = {name for text in texts for name in declared_names(text, grammar)}
    rewrite = partial(_rewritten, grammar=grammar, own_names=own_names)
    if all(rewrite(text) == text for text in texts):
        return PLAIN
    defines = []
    if names_missing_files or source.settings.required_files:
        defines.append(f"-DGRIDHOP_ENDS_AT_A_MISSING_FILE={names_missing_files:d}")
    return Variant(
        "redirected",
        rewrites=[rewrite],
        flags=["-include", "gridhop_opening.h"],
        support=support_files(__package__, "opening.h", "opening.c"),
        objects={"gridhop_opening.c": defines},
    )


def _is_testlib(text: str) -> bool:
    return "_TESTLIB_H_" in text


def _rewritten(text: str, grammar: Grammar, own_names: Collection[str]) -> str:
    if _is_testlib(text):
        return text
    code = tokens(text, grammar)
    edits = [edit for at in range(len(code)) for edit in _stream_edits(code, at, own_names)]
    for call in calls(code):
        is_a_method = call.at and code[call.at - 1].text in (".", "->")
        if not is_a_method and call.owner != "ranges" and call.name not in own_names:
            edits += _call_edits(code, call)
    return edited(text, edits)


def _stream_edits(code: Sequence[Token], at: int, own_names: Collection[str]) -> Iterator[Edit]:
    name = code[at].text
    if name not in STREAMS or name in own_names:
        return
    is_a_header = [token.text for token in code[max(at - 2, 0) : at]] == ["include", "<"]
    if not is_a_header:
        stream = f"gridhop_stream<std::{name}, '{STREAMS[name]}'> "
        yield Edit(start_with_std(code, at), code[at].end, stream)


def _call_edits(code: Sequence[Token], call: Invocation) -> Iterator[Edit]:
    count = len(call.arguments)
    if _OPENERS.get(call.name) == count:
        yield Edit(start_with_std(code, call.at), code[call.at].end, f"gridhop_{call.name}")
    elif _TAKE_COMMANDS.get(call.name) == count:
        yield from _wrapped(code, call.arguments[0], "gridhop_local_command")
    elif call.name in _TAKE_PATHS and count in _TAKE_PATHS[call.name][0]:
        for argument in call.arguments[: _TAKE_PATHS[call.name][1]]:
            yield from _wrapped(code, argument, "gridhop_path")


def _wrapped(code: Sequence[Token], argument: range, function: str) -> Iterator[Edit]:
    start, end = code[argument[0]].start, code[argument[-1]].end
    yield from (Edit(start, start, f"{function}("), Edit(end, end, ")"))
