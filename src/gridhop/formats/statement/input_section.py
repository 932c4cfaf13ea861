"""Tell the lines of the layout from the limits and the words among them."""

import re
from collections.abc import Iterator, Sequence

from gridhop.formats.errors import FormatError
from gridhop.formats.statement.notation import EMPTY_LINE, Text
from gridhop.formats.statement.plain import DOTS, plain, unquoted
from gridhop.i18n import tr

DECORATION = re.compile(r"(?:[-*_=]\s*){3,}|```\w*|~~~|Copy|复制|</?pre>|>")
_PLACEHOLDER = r"(?i:query|case|test_?case|test|event|operation|op)"
# These words say nothing but that a layout follows.
_INTRODUCTION = re.compile(
    r"(?i)(?:(?:the|a|an|input|is|are|given|from|standard|in|following|formats?|forms?|here|where"
    r"|each|of|which|and|denotes|represents?|means|one|two|three|four|five|these|them|first|lines?"
    r"|below|then|follows?|test|cases?|query|queries|events?|operations?|description|for|to|be|as"
    r"|processed|has|types|kinds|either|or|[a-z]-th|i|with|by|formatted|refers?|other|words|representing|denoting|kind|type|specifically|having|on|it|that|is"
    rf"|{_PLACEHOLDER}_\{{?[a-z]\}}?)\b\}}?|[\s,.:]|输入|按|以下|如下|格式|从|标准|给出|每[个组]|询问|测试|数据|为|的)+"
)
_CASES_FOLLOW = re.compile(r"(?i)\b([A-Z]) (?:test cases|lines)\b")
_LIMIT = re.compile(
    r"^\? .*[^.]\.$|[<>=∈∑\u3400-\u9fff]|(?i:\b(?:is|are|the|has|have|consists?|sum|of|graph|tree"
    r"|no|all"
    r"|does|can be|contains|begins|starts|ends|occurs)\b)"
)
_RANGE_OF_ITEMS = re.compile(r"\(1 ?<= ?i ?<= ?\w\)")
# Words may also say in advance what the layout of the queries then shows.
_TELLS_OF_QUERIES = re.compile(
    r"(?i)(?=.*(?:quer|operation|\b\w_i ?= ?\d)).*(?:given first|(?:first|additionally) given"
    r"|one of the following|starts with the (?:query )?type|followed by)"
)
_MAY_PROMISE = re.compile(
    r"(?i)[<>!]|guarantee|distinct|even|odd|prime|sorted|at (?:most|least)|between"
)
_EMPTY_LINE = re.compile(r"(?i)\((?:(?:empty|blank) line|空行)\)")
_NAMES_A_FORMAT = re.compile(r"(?i)format|form\b|follows|格式")
_TELLS_OF_LINES = re.compile(
    r"(?i)\b(?:first|only|single|one|each|next) (?:input )?line\b"
    r"|\b(?:input|each test) (?:file |data )?(?:contains|consists|begins|starts)"
    r"|^(?:you are given |(?:\* )?line 1)|^(?:an?|one|two|three|a single) (?:\S+ )?"
    r"(?:integer|string)"
    r"|第 ?[一1] ?行|[\w一两二三] ?行|[\w一两三] ?个.{0,12}[数串]|多组|^输入 ?[A-Za-z]"
)
_KIND_IN_A_STORY = re.compile(
    r"(?:(?i:type|query) ?\d ?[:.,] ?)?"
    r"(?P<words>(?P<first>\d)(?: [A-Za-z](?:_\w)?)*) ?(?:[:-] .*|:)?"
)
_QUOTATION = re.compile(r"`(\d(?: [A-Za-z](?:_\w)?)+)`")


def content(text: str) -> str:
    """Return the plain words of a line, without Markdown's bullets and rules."""
    if DECORATION.fullmatch(text.strip()):
        return ""
    return plain(re.sub(r"^\s*(?:>(?!=)|[-*•]\s)", "", text))


def is_prose(lines: Sequence[Text]) -> bool:
    """It is prose if it tells of the input's lines, and shows none of them before that."""
    if any(text.startswith(">") for _, text in lines):
        return False
    for _, original in lines:
        text = content(original[:500])
        if not text or (_is_an_introduction(text) and _NAMES_A_FORMAT.search(text)):
            continue
        if _TELLS_OF_LINES.search(text):
            return True
        if not _LIMIT.search(text):
            return False
    return False


def layout_and_limits(lines: Sequence[Text], rest: Sequence[Text]) -> tuple[list[Text], list[Text]]:
    """A statement gives the layout of a case or of each kind of query in a paragraph of its own."""
    paragraphs: list[list[Text]] = [[]]
    introductions, limits = [], []
    for line, original in lines:
        text = content(original)
        if _EMPTY_LINE.fullmatch(text):
            paragraphs[-1].append(Text(line, EMPTY_LINE))
        elif _is_an_introduction(text):
            introductions.append(Text(line, text))
            paragraphs.append([])
        elif _LIMIT.search(text):
            limits.append(Text(line, text))
        elif text:
            paragraphs[-1].append(Text(line, text))
    main, *others = [paragraph for paragraph in paragraphs if paragraph] or [[]]
    layout = [line for paragraph in (main, *others) for line in paragraph]
    if any(re.match(r"[A-Za-z_{}\d]+ ?:", text) for _, text in layout):  # It names its own blocks.
        return layout, limits
    if not others and _placeholder(main):
        others = _kinds_in(rest)
    return [*main, *_as_block(main, others, introductions)] if others else main, limits


def _is_an_introduction(text: str) -> bool:
    is_a_sentence = len(text.split()) > (3 if text.isascii() else 0)
    words = _RANGE_OF_ITEMS.sub("", _CASES_FOLLOW.sub("", text))
    tells_of_queries = _TELLS_OF_QUERIES.match(words) and not _MAY_PROMISE.search(words)
    return is_a_sentence and bool(tells_of_queries or _INTRODUCTION.fullmatch(words))


def _placeholder(main: Sequence[Text]) -> str | None:
    found = re.search(rf"(?m)^({_PLACEHOLDER})_", "\n".join(text for _, text in main))
    return found[1] if found else None


def _kinds_in(story: Sequence[Text]) -> list[list[Text]]:
    """The kinds of query may be shown only in the story's list, as `1 x` and `2 l r`."""
    kinds: dict[str, Text] = {}
    for line, original in story:
        if not re.match(r"\s*[-*•] ", original):
            continue
        quoted = _QUOTATION.search(original)
        words = quoted[1] if quoted else unquoted(content(original[:300]))
        if found := _KIND_IN_A_STORY.fullmatch(words):
            kinds.setdefault(found["first"], Text(line, found["words"]))
    are_numbered = list(kinds) == [str(number + 1) for number in range(len(kinds))]
    return [[kind] for kind in kinds.values()] if are_numbered and len(kinds) > 1 else []


def _as_block(
    main: Sequence[Text], others: Sequence[Sequence[Text]], introductions: Sequence[Text]
) -> Iterator[Text]:
    line = others[0][0].line
    placeholder = _placeholder(main)
    count = _CASES_FOLLOW.search(" ".join(text for _, text in introductions))
    if not placeholder:
        if not count:
            message = tr(
                "gridhop cannot tell where this part of the layout belongs; list the cases as "
                "case_1, ..., case_T, and put a line case: above this one"
            )
            raise FormatError(message, line)
        yield from (Text(line, text) for text in ("case_1", DOTS, f"case_{count[1]}"))
    yield Text(line, f"{placeholder or 'case'}:")
    has_kinds = any(re.search(r"(?i)\b(?:one of|either)\b", text) for _, text in introductions)
    has_kinds |= all(re.match(r"\d+\b", text) for paragraph in others for _, text in paragraph)
    for number, one in enumerate(one for paragraph in others for one in paragraph):
        starts_kind = has_kinds and re.match(r"[^A-Za-z:…]", one.text)
        if number and starts_kind:
            yield Text(one.line, "or")
        elif number and any(one is paragraph[0] for paragraph in others):
            raise FormatError(
                tr("if this is another kind of query, put a line or above it"), one.line
            )
        if one.text != "or" or not has_kinds:
            yield one
