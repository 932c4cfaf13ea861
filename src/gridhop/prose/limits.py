"""Account for the words that give no layout. They are limits, or promise nothing, or stop."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gridhop.formats.drafts import is_understood
from gridhop.formats.errors import NotUnderstood
from gridhop.formats.statement.plain import plain
from gridhop.formats.syntax.wordings import reworded
from gridhop.prose import phrases
from gridhop.prose.items import Cursor, predicate
from gridhop.prose.lines import Item, Line, Plan
from gridhop.prose.phrases import NAME
from gridhop.prose.sentences import BRACKETS, HAN

COMPARES = re.compile("[<>=∈]")

_MOST_GAPS = 16
_SUM_IN_A_LIST = re.compile(
    r"(\d ?<= ?[\w, ]{1,30}), ?(∑ ?[\w*| ]{1,9}?) ?<= ?([\d*^{} ]+)", re.ASCII
)
_GAP = re.compile(
    rf"{BRACKETS}|(?P<gap> ?[,;:] ?| - | (?=where |and |\([a-z]_?\w* is )|(?=且|保证|满足))"
)
_CONDITION = re.compile(
    r"(?i)\b(?:if|when|unless|otherwise|for each|for all)\b|若|如果|当|否则|时|对于"
)
_RANGE_OF_AN_INDEX = re.compile(rf"(?:for )?[01] ?<=? ?[ij](?:, ?[ij])? ?<=? ?{phrases.AMOUNT}")
_WORDS = re.compile(
    rf"(?<![\w{{])(?!min|max|floor|ceil|abs)[A-Za-z]{{2,}}(?![\w_])|[{HAN}]", re.ASCII
)
_OF_ALL_STRINGS = re.compile(
    r"(?i)(?:sum of|total) (?:the )?lengths?(?: of [\w' ]{1,25}?)?"
    r"(?= (?:over|across|in|does|is))"
)


def limits_in(text: str, plan: Plan, subject: Line | None, *, is_a_description: bool) -> list[str]:
    """Take the longest parts that can be read. `subject` is the line that "they" would mean.

    Raises NotUnderstood.
    """
    text = re.sub(r"^(?:[ ,;:]|- )+", "", text).rstrip(" ,;:-")
    text = _SUM_IN_A_LIST.sub(r"\1 <= \3; \2 <= \3", text)
    ends = [gap.span() for gap in _GAP.finditer(text) if gap["gap"] is not None][:_MOST_GAPS]
    limits, start = list[str](), 0
    while start < len(text):
        spans = [(len(text), len(text)), *(gap for gap in reversed(ends) if gap[0] > start)]
        spans = [span for span in spans if ";" not in re.sub(BRACKETS, "", text[start : span[0]])]
        may_be_a_limit = not _CONDITION.search(text[:start])
        for end, following in spans:
            part = text[start:end].strip()
            with suppress(NotUnderstood):
                is_loose = is_a_description or bool(start and not limits)
                limits += _part(part, plan, subject, may_be_a_limit, is_loose)
                start = following
                break
        else:
            raise NotUnderstood(text)
    return limits


def _part(
    text: str, plan: Plan, subject: Line | None, may_be_a_limit: bool, is_loose: bool
) -> list[str]:
    if re.fullmatch(BRACKETS, text) and may_be_a_limit:
        return limits_in(text[1:-1], plan, subject, is_a_description=is_loose)
    cursor = Cursor(text)
    opening = cursor.take(phrases.OPENING)
    words = cursor.rest.strip()
    if (
        phrases.NO_PROMISE.fullmatch(words)
        or phrases.SPACED.fullmatch(words)
        or _RANGE_OF_AN_INDEX.fullmatch(words)
    ):
        return []
    if not words or is_a_notice(words):
        return []
    is_guaranteed = opening and phrases.PROMISES.search(opening[0])
    may_describe = not is_guaranteed and (
        is_loose or phrases.REMARK.match(words) or phrases.MEANING.match(words)
    )
    if (
        may_describe
        and not COMPARES.search(phrases.MEANING.sub("", words))
        and promises_nothing(words)
    ):
        return []
    if not may_be_a_limit:
        raise NotUnderstood(text)
    for way in (_of_the_graph, _of_pairs, _as_it_is, _of_an_item):
        if limits := list(way(words, plan, subject)):
            return limits
    raise NotUnderstood(text)


def promises_nothing(text: str) -> bool:
    promises = phrases.PROMISES_OF_A_MEASURE if phrases.MEASURE.match(text) else phrases.PROMISES
    words, meanings = phrases.MEANING.subn("", text)
    if meanings:  # As in "if it is 0, there is no wall".
        words = re.sub(r"\bnot?\b|没有|不", "", words)
    return not promises.search(phrases.HARMLESS.sub("", words))


def _of_the_graph(text: str, plan: Plan, subject: Line | None) -> Iterator[str]:
    yield from (limit for phrase, limit in phrases.OF_THE_GRAPH if phrase.fullmatch(text))


def _of_pairs(text: str, plan: Plan, subject: Line | None) -> Iterator[str]:
    match [line for line in plan.lines if line.times]:
        case [line] if len(line.items) == 2 and phrases.ARE_DISTINCT_PAIRS.fullmatch(text):
            yield f"({', '.join(map(line.label, line.items))}) are distinct"


def _as_it_is(text: str, plan: Plan, subject: Line | None) -> Iterator[str]:
    strings = [line.label(item) for line, item in plan.items if item.is_a_string]
    if len(strings) == 1:
        text = _OF_ALL_STRINGS.sub(f"total length of {strings[0]}", text)
        text = re.sub(
            r"(?<=[<=])(?:字符串|单词)的?长度|^(?:字符串|单词)的?长度(?=<)", f"|{strings[0]}|", text
        )
    text = re.sub(r"([A-Za-z])的长度(?= ?<)", r"|\1|", text)
    if plan.cases:
        text = re.sub(r" \(∑[^()]*<=[^()]*\)$", "", text)
        text = re.sub(r"(?i)\b(?:over|across|for|in) all queries", "over all test cases", text)
        text = re.sub(
            r"^(?:\d ?<=? ?)?∑ ?(?!_)([^<>=;]+?) ?<= ?([^<>=;,]+)$",
            r"the sum of \1 over all test cases is at most \2",
            text,
        )
    text = (
        re.sub(
            r"(?<![\w'{])[A-Za-z](?![A-Za-z'])",
            lambda one: _as_declared(one[0], plan),
            text,
            flags=re.ASCII,
        )
        if COMPARES.search(text)
        else text
    )
    is_a_formula = not any(word not in plan.names for word in _WORDS.findall(text))
    limit = _with_subscripts(text, plan) if is_a_formula else text
    if "∑" in limit and plan.cases and "over all" not in limit and "∑_" not in limit:
        return  # It is read once it stands alone.
    if _names_only_values(limit, plan) and is_understood(limit, plan.names):
        yield _tidied(limit)


def _as_declared(letter: str, plan: Plan) -> str:
    """Luogu's limits often have n for the layout's N."""
    is_the_other_case = letter not in plan.names and letter.swapcase() in plan.names
    return letter.swapcase() if is_the_other_case else letter


def _tidied(limit: str) -> str:
    if re.search("(?i)sum|total", limit):
        limit = reworded(limit)
    limit = re.sub(r" ?([<>!]=|[<>=]) ?", r" \1 ", re.sub(r" ?\* ?", "*", limit))
    limit = re.sub(r"\^\{(\d+)\}", r"^\1", limit)
    return limit[0].upper() + limit[1:] if limit.startswith("the ") else limit


def _with_subscripts(formula: str, plan: Plan) -> str:
    """A statement calls each u_i just u."""
    for line, item in plan.items:
        if item.stem and (label := line.label(item)) != item.stem:
            formula = re.sub(
                rf"(?<![\w{{,]){re.escape(item.stem)}(?![\w\[])|(?<=,){re.escape(item.stem)}(?![\w\[}}])",
                label,
                formula,
            )
    return formula


def _names_only_values(limit: str, plan: Plan) -> bool:
    """The notation would take any other letter for an index, and might drop its limit."""
    if not COMPARES.search(limit):
        return True
    letters = re.findall(r"(?<![\w'])[a-z](?![\w'])", re.sub(r"_\{[^{}]*\}", "", limit), re.ASCII)
    return all(letter in plan.names or letter in "ij" for letter in letters)


def _of_an_item(text: str, plan: Plan, subject: Line | None) -> Iterator[str]:
    """Read "the string consists of digits", or "all these numbers are distinct"."""
    cursor = Cursor(phrases.THE_LENGTH.sub("the string has length ", text, count=1))
    items = _subjects(cursor, plan, subject)
    cursor.take(phrases.IS if not phrases.MADE_OF.match(cursor.rest.lstrip()) else re.compile(""))
    limits = predicate(cursor, is_a_string=items[0][1].is_a_string) if items else []
    if not cursor.rest.strip():
        yield from (limit for line, item in items for limit in filled(limits, line, item))


def _subjects(cursor: Cursor, plan: Plan, subject: Line | None) -> list[tuple[Line, Item]]:
    near = [(line, item) for line, item in plan.items if line is subject] or plan.items
    strings = [(line, item) for line, item in near if item.is_a_string]
    if cursor.take(phrases.THE_STRING):
        name = cursor.take(re.compile(rf" ?({NAME})(?= |[{HAN}])(?<![a-z]{{2}})"))
        return [one for one in plan.items if one[1].stem == Item(name[1]).stem] if name else strings
    if strings and re.match(
        r"(?i)(?:each|every|all) (?:character|symbol)|consists |每个字符|所有字符"
        r"|[仅只]?(?:由|包含)",
        cursor.rest,
    ):
        return strings
    if cursor.take(phrases.ALL_NUMBERS):
        return [(line, item) for line, item in plan.items if not item.is_a_string]
    if cursor.take(phrases.THE_NUMBERS):
        return _only_list(plan.items)
    if subject and cursor.take(phrases.THESE_NUMBERS):
        return strings or _only_list(near)
    if name := cursor.take(
        re.compile(rf"(?:all (?:the )?(?:values )?(?:of )?|所有的?|输入的|每个)?({NAME})(?:的|中)?")
    ):
        return [(line, item) for line, item in plan.items if item.stem == Item(name[1]).stem]
    return []


def _only_list(items: Sequence[tuple[Line, Item]]) -> list[tuple[Line, Item]]:
    lists = [(line, item) for line, item in items if item.last or line.times]
    return lists if len(lists) == 1 and not (lists[0][0].times and lists[0][1].last) else []


def filled(limits: Sequence[str], line: Line, item: Item) -> Iterator[str]:
    label, is_a_list = line.label(item), item.last or line.times
    for limit in limits:
        text = plain(limit.replace("{one}", label).replace("{all}", item.stem))
        if not text.endswith(" are distinct"):
            yield text
        elif len(line.items) > 1 and not item.last:  # The values of one line differ.
            yield f"{', '.join(map(line.label, line.items))} are distinct".replace(
                "_i", "" if not is_a_list else "_i"
            )
        else:
            yield text + (" for each i" if line.times and item.last else "")


def is_a_notice(words: str) -> bool:
    return bool(
        phrases.NOTICE.fullmatch(words)
        and re.search(r"(?i)test|case|quer|set|line|follow|数据|行|多测|组", words)
    )
