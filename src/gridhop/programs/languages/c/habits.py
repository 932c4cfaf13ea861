"""What learners write in C and C++, and a judge refuses or treats in another way."""

import re
from itertools import groupby

from gridhop.i18n import N_, tr
from gridhop.programs.source.pitfalls import Pitfall
from gridhop.programs.source.source import Source
from gridhop.programs.source.syntax import line_at, tokens, without_comments
from gridhop.system.children import HAS_SHORT_LONG

_WORDS_OF_A_SIZE = "long", "double", "int", "signed", "unsigned", "const"
_SHORT_LONG = N_(
    "{file}:{line}: long has 32 bits here on Windows, and 64 on most judges; "
    "write long long to have 64 on both."
)
_EARLY_CLOSE = N_(
    "{file}:{line}: after sync_with_stdio(false), fclose(stdout) loses what cout has not yet "
    "written; delete the fclose."
)
_PORTABLE = r"#\s*if.*(?:WIN|_MSC_VER|ONLINE_JUDGE|LOCAL|linux|unix)"

C_PITFALLS = [
    Pitfall(
        r"\b__int64\b",
        N_("{found} exists only on Windows; write long long, and %lld to read and print it"),
        may_build=True,
        unless=rf"define\s+__int64|long\s+__int64|{_PORTABLE}",
    ),
    Pitfall(
        r"%\d*I64[dux]",
        N_("{found} works only on Windows; write %lld"),
        may_build=True,
        unless=_PORTABLE,
        in_strings=True,
    ),
    Pitfall(
        r"\b(?:[fs]?scanf|gets|s?printf|str(?:cpy|cat)|fopen|freopen)_s\b",
        N_(
            "{found} is from Microsoft's Visual C++, which judges lack; "
            "use the standard function, such as scanf or fgets"
        ),
        may_build=True,
        unless=rf"define\s+\w+_s\b|{_PORTABLE}",
    ),
    Pitfall(
        r"(?i)\b(?:stdafx|pch)\.h\b",
        N_(
            "{found} belongs to a Visual Studio project; delete this line, "
            "and include the standard headers that you use"
        ),
    ),
    Pitfall(
        r"(?i)\b(?:conio|windows)\.h\b",
        N_("{found} exists only on Windows; delete this line, and any getch() or other call to it"),
        may_build=True,
        unless=_PORTABLE,
    ),
    Pitfall(
        r"\b(?:_ftime|_timeb|GetTickCount(?:64)?)\b",
        N_("{found} exists only on Windows; use time(0), or the clocks of <chrono>"),
    ),
    Pitfall(
        r"\bfflush\s*\(\s*stdin\s*\)",
        N_("{found} skips no input on a Linux judge; read to the end of the line instead"),
        may_build=True,
    ),
]
MAIN_WITH_NO_TYPE = Pitfall(
    r"(?m)^[ \t]*(?:void\s+)?main(?=\s*\()",
    N_("C++ wants int main(), with its type, and some judges insist"),
    may_build=True,
    unless=r"\b(?:int|signed|auto|\w+_t)\s+main\b",
)


def short_long(source: Source, _is_past_a_limit: bool) -> str | None:
    if not HAS_SHORT_LONG:
        return None
    code = tokens(source.text, source.language.grammar)
    for is_a_size, run in groupby(code, lambda token: token.text in _WORDS_OF_A_SIZE):
        words = list(run)
        sizes = [word.text for word in words if word.text in ("long", "double")]
        if is_a_size and sizes == ["long"]:
            return tr(_SHORT_LONG, file=source.path.name, line=line_at(source.text, words[0].start))
    return None


def early_close(source: Source) -> str | None:
    code = without_comments(source.text, source.language.grammar)
    close = re.search(r"\bfclose\s*\(\s*stdout\s*\)", code)
    if close and "cout" in code and re.search(r"sync_with_stdio\s*\(\s*(?:0|false)", code):
        return tr(_EARLY_CLOSE, file=source.path.name, line=line_at(code, close.start()))
    return None
