"""Take a command for GCC or Clang apart, to tell what its result depends on."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from gridhop.programs.caching.dependencies import digest_of_file
from gridhop.programs.source.source import CompileError, Source
from gridhop.system.children import temporary_folder

_TAKE_A_WORD = ("-iquote", "-idirafter", "-isystem", "-include", "-I", "-D", "-U")
# Any other flag may name a library or a profile, which the compiler would not list.
_PLAIN_FLAG = re.compile(
    r"-(?:[DUIO].*|std(?:lib)?=.*|W(?![lpa],).*|Wl,-+(?:stack|wrap)[\w,=]*"
    r"|f(?!.*(?:profile|plugin|list=\w)).*|m(?!.*native).*|g\w*|[cw]|xc|lm|ansi|pedantic.*|no-pie"
    r"|pthread|pipe|static.*)"
)
# Clang names the current folder, and MinGW names a temporary file.
_NEW_EACH_TIME = re.compile(r"compilation-dir[= ]\S+|\bcc\w{6}\b")
_SEARCH_PATH = re.compile(r'(?s)#include "\.\.\." search starts here:(.*)End of search list')


class Command(NamedTuple):
    compiler: str
    flags: Sequence[Sequence[str]]  # Each is one word, or two.
    files: Sequence[str]  # These are in the source's folder.

    def words(self, *left_out: str) -> list[str]:
        """Return the compiler and its flags, without the flags that begin in these ways."""
        kept = (flag for flag in self.flags if not flag[0].startswith(left_out))
        return [self.compiler, *(word for flag in kept for word in flag)]


class Compiler(NamedTuple):
    """A compiler as it describes itself, when it is given a command's flags."""

    digest: str
    description: str  # It has the version, and for GCC a checksum of the compiler proper.
    search_path: Sequence[str]


def parsed(source: Source, words: Sequence[str]) -> Command | None:
    """Return None unless every word is understood."""
    rest, flags, files = iter(words[1:]), [], []
    for word in rest:
        if word in _TAKE_A_WORD:
            flags.append([word, next(rest, "")])
        elif _PLAIN_FLAG.fullmatch(word):
            flags.append([word])
        elif word == source.copy or re.fullmatch(r"gridhop_\w+\.[co]", word):
            files.append(word)
        else:
            return None
    return Command(words[0], flags, files)


def described(source: Source, words: Sequence[str]) -> Compiler | None:
    language = "-xc" if source.suffix == ".c" else "-xc++"
    try:
        said = source.compile(words[0], language, *words[1:], "-v", "-fsyntax-only", "-")
        digest = digest_of_file(words[0])
    except (CompileError, OSError):
        return None
    if not (listing := _SEARCH_PATH.search(said)):
        return None
    places = [os.path.normpath(place) for place in re.findall(r"(?m)^ (.+)", listing[1])]
    description = _NEW_EACH_TIME.sub("", said)
    for spelling in (str(source.folder), temporary_folder(source.folder)["TMPDIR"]):
        description = description.replace(spelling, "")
    # A folder of headers may be a link, which can be pointed elsewhere.
    real_places = [os.path.realpath(place) for place in places if os.path.isabs(place)]
    return Compiler(digest, "\n".join([description, *real_places]), places)
