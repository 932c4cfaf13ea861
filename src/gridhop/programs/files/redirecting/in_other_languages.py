"""Change a string only if it is a path that is opened, and is used for nothing else.

In Java, a name that is made as the program runs is also redirected, where it is opened.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from gridhop.programs.files.confining import local_path
from gridhop.programs.source.source import Source
from gridhop.programs.source.syntax import (
    Edit,
    Grammar,
    Invocation,
    Token,
    calls,
    edited,
    tokens,
    value_of,
    word_at,
)
from gridhop.programs.source.variant import Variant

# Each is matched against a call as `owner.name`, and its first argument is a path.
_OPENERS = re.compile(
    r"[\w?]*\.(?:File(?:Reader|Writer|InputStream|OutputStream)|RandomAccessFile|Print(?:Writer|Stream)"
    r"|\w+Sync|create(?:Read|Write)Stream)|(?:Files|File|fs|ioutil)\.\w+"
    r"|os\.(?:Open|Create|Read|Write|Remove|Mkdir|Rename|Chdir)\w*"
)
_OPENS_ONLY_FILES = "Scanner"  # Given a string, it reads the string itself.
_MAKE_PATHS = re.compile(r"\w*\.File|Paths\.get|Path\.(?:of|new)")
_METHODS_OF_FILES = "delete", "exists", "mkdir", "mkdirs", "createNewFile", "renameTo", "isFile"
_PASCAL_OPENERS = "assign", "assignfile"  # Their second argument is the path.
_ENDS_A_VALUE = ";", ",", ")", "+"
_JAVA_TWIN = r"""
class GridhopPath {
    static <T> T local(T other) { return other; }
    static java.lang.String local(java.lang.String name) {
        java.lang.String plain = name.replace('\\', '/');
        java.lang.String local = plain.replaceFirst("^/(?!(dev|proc|sys|usr|bin)/)", "_root/")
            .replaceFirst("^([A-Za-z]):/", "_$1/").replaceFirst("^([.][.]/){3,}", "_up/");
        if (!local.equals(plain)) new java.io.File(local).getParentFile().mkdirs();
        return local;
    }
}
"""


def redirected(source: Source, _names_missing_files: bool) -> list[Variant]:
    rewrite = partial(_rewritten, grammar=source.language.grammar)
    return [Variant("redirected", rewrites=[rewrite])]


def _rewritten(text: str, grammar: Grammar) -> str:
    code, edits = tokens(text, grammar), []
    uses = _Uses(code, text, grammar)
    for at, token in enumerate(code):
        if token.kind != "string" or not (path := value_of(token)):
            continue
        local = local_path(path)
        if local != path.replace("\\", "/") and uses.is_only_opened(at, at):
            quote = "'" if grammar == "pascal" else '"'
            edits.append(Edit(token.start, token.end, f"{quote}{local}{quote}"))
    opened = list(uses.opened_arguments()) if grammar == "java" else []
    for argument in opened:
        start, end = code[argument[0]].start, code[argument[-1]].end
        edits += [Edit(start, start, "GridhopPath.local("), Edit(end, end, ")")]
    return edited(text, edits) + (_JAVA_TWIN if opened else "")


class _Uses:
    def __init__(self, code: Sequence[Token], text: str, grammar: Grammar) -> None:
        self._code, self._text, self._grammar = code, text, grammar
        self._arguments = {
            argument.start: (call, place)
            for call in calls(code)
            for place, argument in enumerate(call.arguments)
        }
        self._word = partial(word_at, code)
        self._following: set[str] = set()

    def opened_arguments(self) -> Iterator[range]:
        """Yield each that is made at run time, and goes straight to a call that opens it."""
        for call, place in self._arguments.values():
            argument = call.arguments[0]
            words = {self._word(at) for at in argument}
            is_a_constant = len(argument) == 1 and self._code[argument[0]].kind == "string"
            is_a_name = not (is_a_constant or words & {"new", "System"})
            is_a_call = self._word(call.at - 1) in ("new", ".")
            if place == 0 and is_a_name and is_a_call and self._is_opened_by(call, 0, False):
                yield argument

    def is_only_opened(self, first: int, last: int, *, is_a_file: bool = False) -> bool:
        """These tokens are a path, or the start of one."""
        if is_a_file and self._word(last + 1) == "." and self._word(last + 2) in _METHODS_OF_FILES:
            return True
        if self._word(first - 1) == "&":
            first -= 1
        if first in self._arguments:
            is_whole = self._word(last + 1) in _ENDS_A_VALUE
            return is_whole and self._is_opened_by(*self._arguments[first], is_a_file)
        if self._word(first - 1) in ("=", ":=") and self._ends_a_value(last):
            return self._is_only_opened_as(self._defined_at(first - 2), is_a_file)
        return False

    def _is_opened_by(self, call: Invocation, place: int, is_a_file: bool) -> bool:
        if self._grammar == "pascal":
            return place == 1 and call.name.lower() in _PASCAL_OPENERS
        name = f"{call.owner}.{call.name}"
        if place == 0 and _MAKE_PATHS.fullmatch(name):
            return self.is_only_opened(self._start_of(call), call.end, is_a_file=True)
        is_opener = _OPENERS.fullmatch(name) or (is_a_file and call.name == _OPENS_ONLY_FILES)
        return bool(is_opener) and (place == 0 or is_a_file)

    def _is_only_opened_as(self, definition: int, is_a_file: bool) -> bool:
        name = self._word(definition)
        if name in self._following:
            return False
        self._following.add(name)
        uses = [
            at for at, token in enumerate(self._code) if token.text == name and at != definition
        ]
        is_only_opened = all(self.is_only_opened(at, at, is_a_file=is_a_file) for at in uses)
        self._following.remove(name)
        # JavaScript and Rust can also use a name from inside a string.
        is_in_a_string = re.search(rf"\{{\s*{re.escape(name)}\b[^\n;]*\}}", self._text)
        return bool(uses) and is_only_opened and not (is_in_a_string and self._grammar != "java")

    def _defined_at(self, before_sign: int) -> int:
        """A type may stand between the name and the sign, as in `const NAME: &str =`."""
        colons = (at for at in range(before_sign - 1, before_sign - 5, -1) if self._word(at) == ":")
        return next(colons, before_sign + 1) - 1 if self._grammar == "rust" else before_sign

    def _ends_a_value(self, last: int) -> bool:
        if self._word(last + 1) in _ENDS_A_VALUE or last + 1 == len(self._code):
            return True
        gap = self._text[self._code[last].end : self._code[last + 1].start]
        return "\n" in gap and self._word(last + 1) != "."

    def _start_of(self, call: Invocation) -> int:
        at = call.at
        while self._word(at - 1) in (".", "::"):
            at -= 2
        return at - 1 if self._word(at - 1) == "new" else at
