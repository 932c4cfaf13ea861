"""Cut the lines of a section into plain sentences."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import reduce

from gridhop.formats.statement.notation import Text
from gridhop.formats.statement.plain import DOTS, plain
from gridhop.statements.pages import BREAK

HAN = "\u3400-\u9fff"
BRACKETS = reduce(lambda inner, _: rf"\((?:[^()]|{inner})*\)", range(5), r"\([^()]*\)")

_SIGN = r"(?:[<>≤≥≠=]|\\(?:le|ge|ne|lt|gt|in))"
# Markdown still shows whether a comma is inside a formula, or between two.
_BETWEEN_LIMITS = re.compile(rf"(\$[^$]*{_SIGN}[^$]*\$)\s*[,，、]\s*(?=\$[^$]*{_SIGN})|\$[^$]*\$")
_TWICE_QUOTED = re.compile(r"""["'“‘«]+(`[^`]+`|\$\\(?:texttt|mathtt)\{[^{}]+\}\$)["'”’»]+""")
_TYPEWRITTEN = re.compile(r"\\verb!([^!]+)!|\{\\tt ([^{}]+)\}|\\(?:texttt|tt) \\?(\S)")
_QUOTED_FORMULA = re.compile(r"""["'“]\$([^$\s])\$["'”]""")
_LOOK_ALIKES = re.compile("[\u2f00-\u2fdf\u210e\U0001d400-\U0001d7ff]")
_BULLET = re.compile(r"^\s*(?:>(?!=)|\\?[-+*•]\s|\d[.)]\s(?=\D))")
_STOP = (
    rf"(?<!i\.e)(?<!e\.g)(?<! )[.!](?: |$|(?=[{HAN}]))|(?<=[{HAN}])[.!]| \.(?: ?(?=[A-Z{HAN}])|$)"
)
_END = re.compile(rf"{BRACKETS}|(?P<stop>{_STOP})")
_GOES_ON = re.compile(r"\s*[a-z(),.—-]")
_ENDS_A_PARAGRAPH = re.compile(rf"(?:[.:!{HAN}。：]|^)\s*$")


def sentences_in(lines: Sequence[Text]) -> Iterator[Text]:
    for line, paragraph in paragraphs_in(lines):
        text, start = _plain(paragraph), 0
        for end in _END.finditer(text):
            if end["stop"]:
                yield Text(line, text[start : end.start()].strip())
                start = end.end()
        if rest := text[start:].strip():
            yield Text(line, rest)


def paragraphs_in(lines: Sequence[Text]) -> Iterator[Text]:
    """A browser's copy breaks a sentence after each formula, and an editor wraps it anywhere."""
    paragraphs: list[tuple[int, list[str]]] = []
    is_open = False
    for line, text in lines:
        for part in text.split(BREAK):
            if is_open and _GOES_ON.match(part) and not _BULLET.match(part):
                paragraphs[-1][1].append(part)
            elif part.strip():
                paragraphs.append((line, [_BULLET.sub("", part)]))
            is_open = BREAK not in text and not _ENDS_A_PARAGRAPH.search(part[-9:])
    yield from (Text(line, " ".join(parts)) for line, parts in paragraphs)


def _plain(paragraph: str) -> str:
    text = _LOOK_ALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), paragraph)
    text = re.sub(r"\$+", "$", text)
    text = _TYPEWRITTEN.sub(lambda found: f"`{found[found.lastindex or 0]}`", text)
    text = _QUOTED_FORMULA.sub(r"`\1`", _TWICE_QUOTED.sub(r"\1", text))
    text = _BETWEEN_LIMITS.sub(lambda found: f"{found[1]}; " if found[1] else found[0], text)
    text = re.sub(r"(?<=\s)[—–](?=\S)|(?<=\))[—–]|—", " - ", text.replace("**", ""))
    text = plain(re.sub(r"\s*。", ". ", text))
    text = re.sub(r"\b([A-Za-z]+)\[([ij\dn])\](?!\[)", r"\1_\2", text)
    text = re.sub(r"_\{(\w)\}", r"_\1", re.sub(r"(?<![_^\w])\{(\w+)\}(?=[_^])", r"\1", text))
    text = re.sub(r"\.\.|(?<=, )\*(?=,)", DOTS, text)
    text = re.sub(r" (?=[,;)](?: |$))|(?<=[\w}]) (?=,)|(?<=\() ", "", text)
    return re.sub(rf" (?=[{HAN}])|(?<=[{HAN}]) ", "", text)
