"""Read what a line holds: how many of what, their names, and what is said of them.

items   = item {"and" item}
item    = [count] {quality} noun [names] {quality}  |  names
"""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gridhop.formats.errors import FormatError, NotUnderstood
from gridhop.formats.statement.plain import DOTS, QUOTED
from gridhop.formats.syntax.alphabets import words_in
from gridhop.formats.syntax.chinese import in_english
from gridhop.prose import phrases
from gridhop.prose.lines import Item
from gridhop.prose.phrases import NAME, NUMBER_WORDS

_MOST_NAMED = 10  # More values than this make a row.
_INDEX = r"(?:_\{(?:[^{}]|\{[^{}]*\})*\}|_?\d*[A-Za-z]?(?:[-+]\d)?)"
_ROW = re.compile(
    r"(?P<name>[A-Za-z]+?)(?P<first>_\{(?:[ij], ?)?\d\}|_\{i\d\}|_?\d)"
    rf"(?:,? ?(?P=name){_INDEX})*"
    rf",? ?(?:{DOTS}|~) ?,? ?(?:(?P=name)_\{{\w ?- ?1\}}, ?)?(?P=name)(?P<last>{_INDEX})"
    r"(?![A-Za-z_])"
    rf"|(?P<short>[A-Za-z]+)_\{{(?P<from>\d) ?(?:~|{DOTS}) ?(?P<to>[^{{}}]+)\}}",
    re.ASCII,
)
_NAME = re.compile(rf"(?<![\w'-]){NAME}(?![\w']|-?th\b)", re.ASCII)
_BETWEEN_NAMES = re.compile(r",? (?:and )?|,|,?[和与及]")
_BEFORE_NAMES = re.compile(r" ?[:,]? ?")
_ANY_ADJECTIVE = re.compile(
    r"(?!integer|the\b|of\b|one\b|two\b)[a-z]{3,}(?= (?:integers?|numbers?)\b)|实(?=数)"
)
_GAP = re.compile(r"[, ]*(?:and |且)?")
_END_OF_AN_ALPHABET = re.compile(r"(?=[ ,;:(]|字符串|串|单词|表示|且|$)")


class Vocabulary(NamedTuple):
    limited: Collection[str]  # Some limit names these, so they are no English words.
    declared: Collection[str]

    def has(self, name: str) -> bool:
        stem = name.partition("_")[0]
        return len(stem.rstrip("0123456789'")) == 1 or stem in self.limited or "_" in name


class Cursor:
    """It takes phrases from the front of a sentence."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def take(self, phrase: re.Pattern[str]) -> re.Match[str] | None:
        if found := phrase.match(self.rest):
            self.rest = self.rest[found.end() :]
        return found


def amount(text: str) -> str:
    """Return it as a formula."""
    text = str(NUMBER_WORDS.get(text.lower(), text))
    return re.sub(r"^[({]([^(){}]*)[)}]$", r"\1", text).replace(" ", "")


def items_in(cursor: Cursor, words: Vocabulary) -> list[Item]:
    """The cursor is left at their description. Raises NotUnderstood."""
    items = _item(cursor, words)
    while items[-1].name:
        further = Cursor(cursor.rest)
        if not further.take(phrases.AND):
            break
        known = words._replace(declared={*words.declared, *(one.stem for one in items)})
        try:
            items += _counted_item(further, known)
        except NotUnderstood:
            break
        cursor.rest = further.rest
    return items


def _item(cursor: Cursor, words: Vocabulary) -> list[Item]:
    for way in (_counted_item, _named_list, _bare_names, _names_after_words):
        attempt = Cursor(cursor.rest)
        with suppress(NotUnderstood):
            items = way(attempt, words)
            cursor.rest = attempt.rest
            return items
    raise NotUnderstood("")


def _counted_item(cursor: Cursor, words: Vocabulary) -> list[Item]:
    """Read "two positive integers n and m", or "a string s of length n"."""
    before = [""] if cursor.take(phrases.SPACED) else []
    count = _count(cursor, words)
    before += _adjectives(cursor)
    if characters := _characters(cursor, count, before, words):
        return characters
    is_natural = cursor.take(phrases.NATURAL_NUMBERS)
    is_a_string = bool(cursor.take(phrases.STRINGS))
    if not (is_natural or is_a_string or cursor.take(phrases.NUMBERS)):
        raise NotUnderstood("")
    limits = [*filter(None, before)]
    limits += ["0 <= {one}"] if is_natural else []
    if is_a_string and re.search("^(?:consisting |of )", cursor.rest.lstrip()):
        limits += qualities(cursor, is_a_string=True)
    items = _named(
        cursor,
        count or ("1" if is_a_string and not _NAME.match(cursor.rest.lstrip()) else None),
        words,
    )
    limits += qualities(cursor, is_a_string=is_a_string)
    return [item._replace(is_a_string=is_a_string, limits=limits) for item in items]


def _count(cursor: Cursor, words: Vocabulary) -> str | None:
    found = phrases.COUNT.match(cursor.rest)
    count = found and (
        "1" if found["one"] or found["single"] else "2" if found["pair"] else amount(found["count"])
    )
    names = re.findall(r"[A-Za-z]\w*", count or "")
    if found and all(words.has(name) or set(name) <= set(words.declared) for name in names):
        cursor.take(phrases.COUNT)
        return count
    cursor.take(re.compile("(?i)the "))
    return None


def _adjectives(cursor: Cursor) -> list[str]:
    """An empty one says that the values have blanks between them."""
    limits: list[str] = []
    tables = [*phrases.OF_STRINGS, *phrases.OF_NUMBERS, *phrases.OF_LISTS]
    while True:
        if cursor.take(phrases.SPACED):
            limits.append("")
        elif said := _quality(cursor, tables) or (
            not cursor.rest[:1].isascii() and _made_of(cursor)
        ):
            limits += said
        elif cursor.take(phrases.NEUTRAL):
            pass
        elif unknown := cursor.take(_ANY_ADJECTIVE):
            limits.append(f"{{one}} is {unknown[0]}")  # This stops, but the draft has the layout.
        else:
            return limits
        cursor.take(re.compile("[, 的]*"))


def _characters(
    cursor: Cursor, count: str | None, before: list[str], words: Vocabulary
) -> list[Item]:
    """So many characters are a string, unless they have blanks between them."""
    attempt = Cursor(cursor.rest)
    alphabet = None if phrases.NUMBERS.match(cursor.rest) else _alphabet(attempt, is_a_noun=True)
    if not (count and (alphabet or attempt.take(phrases.CHARACTERS))):
        return []
    names = _names(attempt, words)
    after = [alphabet] if alphabet else []
    after += qualities(attempt, is_a_string=True, may_list_characters=not alphabet)
    cursor.rest = attempt.rest
    name = names[0].stem if names else ""
    limits = [*filter(None, before), *after]
    if "" in before or phrases.SPACED.search(cursor.rest):
        choices = [limit.replace("consists of", "is one of") for limit in limits]
        return [Item(name, last=count, limits=choices)]
    name = re.sub(r"_\{.*", "", name)
    return [Item(name, is_a_string=True, limits=[f"|{{one}}| = {count}", *limits])]


def _named(cursor: Cursor, count: str | None, words: Vocabulary) -> list[Item]:
    """Give the counted values their names, which may stand only in their description."""
    named = _names(cursor, words)
    if named and named[0].last:
        return [_row(named[0], count), *named[1:]]
    if count is None and named:
        return named
    if count is None:
        raise NotUnderstood("")
    if (
        not named
        and (listed := _ROW.search(cursor.rest))
        and _listed(listed).name not in words.declared
    ):
        return [_row(_listed(listed), count)]
    others = [
        item for item in names_in(cursor.rest, words) if item.stem not in [n.stem for n in named]
    ]
    if count.isdecimal() and int(count) <= _MOST_NAMED:
        if len(named) != int(count) == len(named + others):
            named += others
        return named if len(named) == int(count) else _unnamed(named, int(count))
    if len(named) > 1:
        raise NotUnderstood("")
    [row] = named or (others if len(others) == 1 else [Item("")])
    return [_row(row._replace(name=row.name.partition("_")[0]), count)]


def _unnamed(named: Sequence[Item], count: int) -> list[Item]:
    if len(named) == 1 and named[0].name != named[0].stem:  # As in "four integers a_i".
        return [Item(named[0].stem, last=str(count))]
    if named:
        raise NotUnderstood("")
    return [Item("")] * count


def _row(row: Item, count: str | None) -> Item:
    if not row.last:
        return row._replace(last=count)
    if not count or row.first != 1:
        return row
    if row.last.replace("*", "").lower() != count.replace("*", "").lower():
        raise NotUnderstood("")
    return row._replace(last=count)


def _named_list(cursor: Cursor, words: Vocabulary) -> list[Item]:
    """Read "an array a of n integers", or "the sequence a_1, ..., a_n"."""
    if not (found := cursor.take(phrases.A_LIST_OF)):
        raise NotUnderstood("")
    limits = ["{all} is a permutation"] if found["permutation"] else []
    attempt = Cursor(cursor.rest)
    named = _names(attempt, words)
    if named and named[0].last:
        cursor.rest = attempt.rest
        return [named[0]._replace(limits=limits)]
    if named and attempt.take(re.compile(r",? (?:consisting )?of |: | - ")):
        cursor.rest = attempt.rest
    else:
        named = []
    [row, *others] = _counted_item(cursor, words)
    if others or not row.last:
        raise NotUnderstood("")
    name = row.name or (named[0].name if named else "")
    return [row._replace(name=name, limits=[*row.limits, *limits])]


def _bare_names(cursor: Cursor, words: Vocabulary) -> list[Item]:
    """Read "n and m", or in Chinese "n, m 两个整数"."""
    named = _names(cursor, words)
    is_followed_by_words = not phrases.DESCRIPTION.match(cursor.rest)
    if not named or is_followed_by_words or any(item.stem in words.declared for item in named):
        raise NotUnderstood("")
    if not cursor.rest[:1].isascii():
        with suppress(NotUnderstood):
            attempt = Cursor(cursor.rest)
            kinds = _counted_item(attempt, words)
            if len(kinds) == len(named):
                cursor.rest = attempt.rest
                return [
                    kind._replace(name=one.name) for kind, one in zip(kinds, named, strict=True)
                ]
    return named


def _names_after_words(cursor: Cursor, words: Vocabulary) -> list[Item]:
    """Read "the number of test cases t", whose words are then its description."""
    if not phrases.A_MEASURE.match(cursor.rest):
        raise NotUnderstood("")
    named = list(names_in(cursor.rest, words))
    if not named or len(named) > len(phrases.A_MEASURE.findall(cursor.rest)):
        raise NotUnderstood("")
    cursor.rest = f" - {cursor.rest}"
    return named


def _names(cursor: Cursor, words: Vocabulary) -> list[Item]:
    named: list[Item] = []
    while True:
        attempt = Cursor(cursor.rest)
        if not attempt.take(_BETWEEN_NAMES if named else _BEFORE_NAMES):
            return named
        if row := attempt.take(_ROW):
            named.append(_listed(row))
        elif (name := attempt.take(_NAME)) and _is_a_name(name[0], attempt.rest, words):
            is_again = _as_item(name[0]).stem in [one.stem for one in named]
            if is_again or (
                named
                and re.match(r" (?:is|are|denotes)\b|表示|代表", attempt.rest)
                and name[0] in words.declared
            ):
                return named
            named.append(_as_item(name[0]))
        else:
            return named
        cursor.rest = attempt.rest


def _is_a_name(word: str, after: str, words: Vocabulary) -> bool:
    is_an_article = word in ("a", "A") and re.match(
        r" (?!and |of |is |are |consist|denot|where)[a-z]{2}", after
    )
    is_a_count = (
        re.match(r" (?:\S+ )?(?:integers|numbers|characters)\b|个", after)
        and word in words.declared
    )
    return words.has(word) and not (is_an_article or is_a_count)


def _as_item(name: str) -> Item:
    """A browser's copy has ui for u_i."""
    return Item(re.sub(r"^([a-z])i$", r"\1_i", name) if name not in ("hi", "pi") else name)


def _listed(row: re.Match[str]) -> Item:
    if row["short"]:
        return Item(row["short"], last=amount(row["to"]), first=int(row["from"]))
    first = int(row["first"].rstrip("}")[-1])
    last = re.sub(r"^_?\{(.*)\}$|^_", r"\1", row["last"])
    last = (
        re.sub(r"^[ij], ?|^i(?=[a-z]$)", "", last)
        if "i" in row["first"] or "j" in row["first"]
        else last
    )
    return Item(row["name"], last=amount(last), first=first)


def names_in(description: str, words: Vocabulary) -> Iterator[Item]:
    """Yield the names that are new here, and that some limit speaks of."""
    seen = {"i", "j", *words.declared}
    for found in _NAME.finditer(description):
        item = _as_item(re.sub(r"_\{i, ?j\}", "_i", found[0]))
        stem = item.name.partition("_")[0]
        is_limited = stem in words.limited or (stem.lower() in words.limited and stem != "A")
        if (
            is_limited
            and item.stem not in seen
            and _is_a_name(found[0], description[found.end() :], words)
        ):
            seen.add(item.stem)
            yield item


def qualities(cursor: Cursor, *, is_a_string: bool, may_list_characters: bool = False) -> list[str]:
    """Take all that is next said of an item."""
    limits: list[str] = []
    table = [*(phrases.OF_STRINGS if is_a_string else phrases.OF_NUMBERS), *phrases.OF_LISTS]
    while True:
        attempt = Cursor(cursor.rest)
        attempt.take(_GAP)
        if attempt.take(phrases.SPACED):
            said = [""]
        elif not is_a_string:
            attempt.take(re.compile(r"each(?: one| of them| of which)? (?:is )?|每个数均?"))
            said = _quality(attempt, table)
        else:
            said = _quality(attempt, table) or _made_of(attempt)
            if not said and may_list_characters and not limits and re.match(QUOTED, attempt.rest):
                said = list(filter(None, [_alphabet(attempt)]))
        if not said or not _END_OF_AN_ALPHABET.match(attempt.rest):
            return limits
        limits += filter(None, said)
        cursor.rest = attempt.rest


def predicate(cursor: Cursor, *, is_a_string: bool) -> list[str]:
    """Take "consists of digits", or "a positive integer that does not exceed 9"."""
    attempt = Cursor(cursor.rest)
    attempt.take(re.compile("an? |一个"))
    limits = _adjectives(attempt)
    if not attempt.take(phrases.STRINGS if is_a_string else phrases.NUMBERS):
        return qualities(cursor, is_a_string=is_a_string)
    cursor.rest = attempt.rest
    return [*filter(None, limits), *qualities(cursor, is_a_string=is_a_string)]


def _quality(cursor: Cursor, table: Sequence[tuple[re.Pattern[str], str]]) -> list[str]:
    for phrase, limit in table:
        if found := cursor.take(phrase):
            amounts = map(amount, found.groups(""))
            return [limit.format(*amounts, one="{one}", all="{all}")]
    return []


def _made_of(cursor: Cursor) -> list[str]:
    attempt = Cursor(cursor.rest)
    if not attempt.take(phrases.MADE_OF):
        return []
    limits = []
    if found := attempt.take(phrases.HOW_MANY_CHARACTERS):
        limits.append(f"|{{one}}| {'<=' if found['at_most'] else '='} {amount(found['length'])}")
        limits += [f"{amount(found['least'])} <= |{{one}}|"] if found["least"] else []
    if alphabet := _alphabet(attempt):
        limits.append(alphabet)
    elif not (found and attempt.take(phrases.CHARACTERS)):
        return []
    cursor.rest = attempt.rest
    return limits


def _alphabet(cursor: Cursor, *, is_a_noun: bool = False) -> str | None:
    """Take the longest list of characters that the notation reads."""
    ends = [end.start() for end in _END_OF_AN_ALPHABET.finditer(cursor.rest[:120])]
    if is_a_noun:
        ends += [end.end() for end in re.finditer("字母", cursor.rest[:12])]
    for end in sorted(ends, reverse=True):
        text = cursor.rest[:end].strip()
        if is_a_noun and not re.search("(?:letters?|alphabet|lowercase.*characters|字母)$", text):
            continue
        if phrases.SOME_LETTERS.fullmatch(text):
            continue
        for phrase, replacement in phrases.ALPHABETS:
            text = phrase.sub(replacement, text)
        text = in_english(text)
        if _is_an_alphabet(text) and not re.match(
            r",? (?:and|or) (?!each|of|has|its|the)", cursor.rest[end:]
        ):
            cursor.rest = cursor.rest[end:]
            return f"{{one}} consists of {text}"
    return None


def _is_an_alphabet(text: str) -> bool:
    try:
        characters = words_in(text)
    except FormatError:
        return False
    is_bare = re.search(
        r"(?<![\w-])[a-z](?![\w-])|[\u3400-\u9fff]", text
    )  # It may be a name, or "a".
    return len(characters) > 1 and all(len(one) == 1 for one in characters) and not is_bare
