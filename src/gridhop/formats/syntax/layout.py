"""Read the layout lines: values, rows, runs of lines, and named blocks."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from gridhop.formats.errors import FormatError, at_line
from gridhop.formats.statement.notation import EMPTY_LINE, Text
from gridhop.formats.statement.plain import BRACES, DOTS, QUOTED, unquoted
from gridhop.i18n import N_, tr


class Value(NamedTuple):
    name: str
    subscripts: tuple[str, ...] = ()
    touches_next: bool = False


class Row(NamedTuple):
    values: tuple[Value, ...]  # These make its first item.
    first: int
    last: str
    is_joined: bool
    touches_dots: bool


class Words(NamedTuple):
    line: int
    parts: Sequence[str | Value | Row]


class Lines(NamedTuple):
    line: int
    item: Sequence[Words]  # This is its first item.
    first: int
    last: str


Paragraph = Sequence[Words | Lines]


class Layout(NamedTuple):
    main: Paragraph
    blocks: dict[str, list[Paragraph]]  # Each name has one paragraph for each kind.


_TOKEN = re.compile(
    rf"(?P<name>[A-Za-z][A-Za-z0-9]*'*)(?P<script>_{BRACES}|(?:\[[^\]]*\])+"
    r"|_(?:[0-9]+(?=[A-Za-z]+[_\[])|[A-Za-z0-9]+(?:[-+,][A-Za-z0-9]+)*))?"
    rf"|(?P<dots>{DOTS})|(?P<word>-?[0-9]+(?!\S)|{QUOTED}|(?<!\S)[-+*/?!#@]+(?!\S))|(?P<other>\S+)"
)
# A comma between values is only how a statement lists them.
_COMMA = re.compile(rf",(?![^{{\[]*[}}\]])(?: |(?={DOTS}|[A-Za-z]+[_\d])|(?<={DOTS},))")
_ROW = N_("this row is not understood; write a row as A_1 A_2 ... A_N")
_RUN = N_(
    "the lines round these dots do not match; write the first item, "
    "a line of dots and the last item, as in u_1 v_1, then ..., then u_M v_M"
)


def layout_of(lines: Sequence[Text]) -> Layout:
    paragraphs: dict[str, list[list[Text]]] = {"": [[]]}
    name = ""
    for line, text in _with_underscores(
        [Text(line, _COMMA.sub(" ", text)) for line, text in lines]
    ):
        if opening := re.fullmatch(r"([A-Za-z_]+?)(?:_\{?\w\}?)? ?:\s*(.*)", text):
            name, text = opening[1].lower(), opening[2]
            if name in paragraphs:
                raise FormatError(tr("{name} is described twice", name=opening[1]), line)
            paragraphs[name] = [[]]
        if name and text.lower() == "or":
            paragraphs[name].append([])
        elif text:
            paragraphs[name][-1].append(Text(line, text))
    if not all(kind for kinds in paragraphs.values() for kind in kinds):
        message = tr(
            "the layout is missing; begin with the input's first line, such as N M, or for an "
            "interactive problem write a generator"
        )
        raise FormatError(message, lines[-1].line if lines else 1)
    blocks = {name: [_paragraph(kind) for kind in kinds] for name, kinds in paragraphs.items()}
    return Layout(blocks.pop("")[0], blocks)


def _is_dots(text: str) -> bool:
    return not text.strip(f" :.{DOTS}")


def _with_underscores(lines: Sequence[Text]) -> Iterator[Text]:
    """Write `a1 … an` as `a_1 … a_n`. A name is a list if a word after dots begins with it."""
    whole = "\n".join(text for _, text in lines)
    numbered = set(re.findall(r"(?<![\w{,])([A-Za-z]+)[012]\d?(?![\w{])", whole))
    ends = re.findall(rf"(?m){DOTS} *(\S.*)|^[ :.{DOTS}]+\n(.+(?:\n.+)?)", whole)
    last_words = {
        word for end in ends for word in re.findall(r"\S+", " ".join(end)) if "_" not in word
    }
    lists = [n for n in numbered if any(re.fullmatch(rf"{n}\d*[A-Za-z].*", w) for w in last_words)]

    def respelt(word: re.Match[str]) -> str:
        for name in sorted(lists, key=len, reverse=True):
            rest = word[0].removeprefix(name)
            if rest and rest != word[0] and (rest.isdecimal() or word[0] in last_words):
                return f"{name}_{{{rest}}}"
        return word[0]

    return (Text(line, re.sub(rf"[^\s{DOTS}]+", respelt, text)) for line, text in lines)


def _paragraph(lines: Sequence[Text]) -> Paragraph:
    waiting: list[Words | int] = []  # A number stands for a line of dots.
    for line, text in lines:
        with at_line(line):
            if text == EMPTY_LINE:
                waiting.append(Words(line, ()))
            elif not _is_dots(text):
                waiting.append(Words(line, _with_rows(list(_tokens(text)))))
            elif not (waiting and isinstance(waiting[-1], int)):
                waiting.append(line)
    done: list[Words | Lines] = []
    while waiting:
        if isinstance(part := waiting.pop(0), int):
            with at_line(part):
                done.append(_run_of_lines(part, done, waiting))
        else:
            done.append(part)
    return done


def _tokens(text: str) -> Iterator[str | Value | None]:
    """None stands for dots."""
    for token in _TOKEN.finditer(text):
        if token["other"]:
            message = N_(
                "{word} is not understood in a layout; write names such as N or A_1 with blanks "
                "between them, and put a fixed word in quotation marks"
            )
            raise FormatError(tr(message, word=unquoted(token["other"])))
        if token["name"]:
            script = (token["script"] or "").lstrip("_").replace("][", ",").replace(" ", "")
            script = script[1:-1] if script[:1] in "{[" else script
            subscripts = tuple(re.split(r",(?![^{]*\})", script)) if script else ()
            yield Value(
                token["name"], subscripts, bool(text[token.end() : token.end() + 1].strip())
            )
        else:
            yield None if token["dots"] else unquoted(token["word"])


def _with_rows(tokens: list[str | Value | None]) -> list[str | Value | Row]:
    done: list[str | Value | Row] = []
    while tokens:
        token = tokens.pop(0)
        done.append(_row(done, tokens) if token is None else token)
    if any(isinstance(part, Value) and part.touches_next for part in done):
        raise FormatError(tr("put a blank between values, or write a row as C_1C_2...C_N"))
    return done


def _row(before: list[str | Value | Row], after: list[str | Value | None]) -> Row:
    """Take the values of one row from both sides of its dots."""

    def name_of(part: object) -> str:
        return part.name if isinstance(part, Value) and part.subscripts else ""

    left, right = list(map(name_of, before)), list(map(name_of, after))
    if not (right and right[0] and right[0] in left):
        raise FormatError(tr(_ROW))
    group = left[len(left) - 1 - left[::-1].index(right[0]) :]
    size = len(group)
    items: list[list[Value]] = []
    while left[-size:] == group and all(group):
        items.insert(0, [v for v in before[-size:] if isinstance(v, Value)])
        del before[-size:], left[-size:]
    listed = len(items)
    while right[:size] == group:
        items.append([v for v in after[:size] if isinstance(v, Value)])
        del after[:size], right[:size]
    if not 0 < listed < len(items):
        raise FormatError(tr(_ROW))
    if re.fullmatch(r"\w\d", ",".join(items[0][0].subscripts)):  # As in A_{11} ... A_{1W}.
        items = [
            [v._replace(subscripts=(v.subscripts[0][0], v.subscripts[0][1:])) for v in i]
            for i in items
        ]
    is_regular = len({v.subscripts[:-1] for item in items for v in item}) == 1 and all(
        len({v.subscripts for v in item}) == 1 for item in items
    )
    ends = _ends([item[0].subscripts[-1] for item in items], listed)
    if not (is_regular and ends):
        raise FormatError(tr(_ROW))
    touches = items[0][0].touches_next
    return Row(tuple(items[0]), *ends, touches and listed * size > 1, touches)


def _ends(numbers: Sequence[str], listed: int) -> tuple[int, str] | None:
    """Check that the first `listed` numbers count up, and that the rest lead to the last."""
    if not all(re.fullmatch("[0-9]{1,3}", number) for number in numbers[:listed]):
        return None
    tail = [f"{numbers[-1]}-{back}" for back in range(len(numbers) - listed - 1, 0, -1)]
    counts_up = all(int(a) + 1 == int(b) for a, b in pairwise(numbers[:listed]))
    return (
        (int(numbers[0]), numbers[-1]) if counts_up and tail == list(numbers[listed:-1]) else None
    )


def _run_of_lines(line: int, before: list[Words | Lines], after: list[Words | int]) -> Lines:
    """Take the items, which may have several lines each, from both sides of a line of dots."""
    pattern_of = partial(_pattern, {name for part in before for name in _lone_names(part)})
    for height in range(1, min(len(before), len(after)) + 1):
        if (pattern := pattern_of(before[-height:])) and pattern == pattern_of(after[:height]):
            break
    else:
        raise FormatError(tr(_RUN))
    items: list[list[Words]] = []
    while pattern_of(before[-height:]) == pattern:
        items.insert(0, [words for words in before[-height:] if isinstance(words, Words)])
        del before[-height:]
    listed = len(items)
    while pattern_of(after[:height]) == pattern:
        items.append([words for words in after[:height] if isinstance(words, Words)])
        del after[:height]
    if not (ends := _ends([next(_values(item)).subscripts[0] for item in items], listed)):
        raise FormatError(tr(_RUN))
    return Lines(line, items[0], *ends)


def _values(item: Sequence[Words]) -> Iterator[Value]:
    for part in (part for words in item for part in words.parts):
        if not isinstance(part, str):
            yield from part.values if isinstance(part, Row) else [part]


def _lone_names(part: Words | Lines) -> Iterator[str]:
    """Yield names such as W_1 that stand outside any row."""
    for value in part.parts if isinstance(part, Words) else ():
        if isinstance(value, Value):
            yield "_".join([value.name, *value.subscripts])


def _pattern(counts: set[str], lines: Sequence[object]) -> list[object] | None:
    """Return what every item of a run has in common: all but its own number."""
    item = [words for words in lines if isinstance(words, Words)]
    numbers = {value.subscripts[:1] for value in _values(item)}
    if len(item) < len(lines) or len(numbers) != 1 or numbers == {()}:
        return None
    own = re.escape(numbers.pop()[0])
    pattern: list[object] = []
    for words in item:
        for part in words.parts:
            if isinstance(part, Row):
                # In K_1 X_{1,1} ... X_{1,K_1}, the count is the item's own.
                is_own = part.last.partition("_")[0].strip("{") in {v.name for v in _values(item)}
                is_shared = part.last in counts and not is_own
                last = (
                    part.last if is_shared else re.sub(rf"_(?:{own}|\{{{own}\}})", "_i", part.last)
                )
                pattern.append(([value.name for value in part.values], part.first, last))
            else:
                pattern.append(part if isinstance(part, str) else (part.name, part.subscripts[1:]))
        pattern.append("\n")
    return pattern
