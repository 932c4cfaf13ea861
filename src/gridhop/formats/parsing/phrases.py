"""Read the stock phrases of limits. Every word of a line must be accounted for."""

import re
import string
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise

from gridhop.formats.errors import NotUnderstood
from gridhop.formats.parsing import formulas
from gridhop.formats.parsing.comparisons import facts_of, members, relations_of
from gridhop.formats.parsing.facts import (
    AllDifferent,
    Alphabet,
    AnyOf,
    Decimals,
    Fact,
    GraphIs,
    Integers,
    Ordered,
    Permutation,
    Relation,
    SomeItem,
)
from gridhop.formats.parsing.formulas import ANY_INDEX, ELLIPSIS, Name, Names, Quoted
from gridhop.formats.parsing.plain import DOTS, QUOTED, unquoted
from gridhop.formats.polynomial import Call, Polynomial, call, number, single

Reader = Callable[[re.Match[str], Names], Iterator[Fact]]
_PHRASES: list[tuple[re.Pattern[str], Reader]] = []

ORDINALS = ["first", "second", "third", "fourth", "fifth"]
_IS = r" (?:is|are)(?: all| each| both)?"
_INCLUSIVE = r"(?:,? \(?inclusive\)?)?"
_AMOUNT = (
    r"(?:(?:between|from) (?P<least>.+?) (?:and|to) (?P<most>.+?)"
    r"|(?P<from>\S+) (?:and|to) (?P<to>\S+?)"
    r"|(?:at most|up to|not? more than|less than or equal to|<=) (?P<at_most>.+?)"
    r"|(?:at least|greater than or equal to) (?P<at_least>.+?)|(?:exactly )?(?P<exactly>.+?))"
    + _INCLUSIVE
)
_ALL_CASES = (
    r"(?:over|across|in|for|of) (?:all|the|a single|one)(?: the)? (?:test )?(?:cases|input|file)"
    r"(?: in (?:one|a single|each|an) (?:input|file))?"
)


def phrase(pattern: str) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        _PHRASES.append((re.compile(pattern, re.IGNORECASE), reader))
        return reader

    return register


def facts_of_phrase(text: str, names: Names) -> list[Fact] | None:
    for pattern, reader in _PHRASES:
        if found := pattern.fullmatch(text):
            with suppress(NotUnderstood):
                return list(reader(found, names))
    return None


def subjects(text: str, names: Names) -> list[Name]:
    """Read `N and M`, `each of S and T`, or `(A_1, A_2, ..., A_N)`."""
    text = re.sub(
        r"(?i)^(?:(?:each|all|both|every|of|the|values?|elements?|sequences?|pairs?) )+", "", text
    )
    text = re.sub(r"^\w+ ?= ?(?=\()", "", re.sub(r",? and ", ", ", text))
    items = [one for group in formulas.expressions(text, names) for one in members(group)]
    items = [one for group in items for one in members(group)]
    found = [item.atom for item in items if item != ELLIPSIS]
    named = [atom for atom in found if isinstance(atom, Name)]
    if len(named) < len(found):
        raise NotUnderstood(text)
    if ELLIPSIS not in items:
        return named
    anys = {n.text: n.any_item() for n in named}
    return list(anys.values())


def _amount(found: re.Match[str], value: Polynomial, names: Names) -> Iterator[Fact]:
    signs = {">=": ["least", "from", "at_least"], "<=": ["most", "to", "at_most"], "=": ["exactly"]}
    for sign, groups in signs.items():
        for text in filter(None, map(found.group, groups)):
            yield AnyOf([Relation(value, sign, formulas.expression(text, names))])


_ALL_VALUES = (
    r"(?:all |every )?(?:the |of the )?(?:given )?(?:inputs?|values?|numbers)(?: values| numbers)?"
    r"(?: (?:given )?in (?:the )?input)?(?: except(?: for)? (?P<others>.+?))?"
)


@phrase(rf"{_ALL_VALUES}{_IS} integers between (?P<least>.+?) and (?P<most>.+?){_INCLUSIVE}")
def _all_between(found: re.Match[str], names: Names) -> Iterator[Fact]:
    if found["others"]:
        raise NotUnderstood("")
    least, most = (formulas.expression(found[end], names) for end in ("least", "most"))
    for value in (single(Name(name)) for name in names if " " not in name):
        yield from (AnyOf([Relation(least, "<=", value)]), AnyOf([Relation(value, "<=", most)]))


@phrase(rf"{_ALL_VALUES}{_IS} (?:an )?integers?")
def _all_integers(found: re.Match[str], names: Names) -> Iterator[Fact]:
    if found["others"]:
        subjects(found["others"], names)
    yield Integers([name for name in names if name not in (found["others"] or "")])


@phrase(rf"(?P<who>.+?){_IS} (?:an? )?(?P<sign>positive |non-negative )?integers?(?: {_AMOUNT})?")
def _integers(found: re.Match[str], names: Names) -> Iterator[Fact]:
    for name in subjects(found["who"], names):
        yield Integers([name.text])
        if found["sign"]:
            yield AnyOf([Relation(single(name), ">=", number(int(found["sign"][0] == "p")))])
        yield from _amount(found, single(name), names)


@phrase(rf"(?P<who>.+?){_IS} (?:an )?integers? (?:satisfying|such that|with) (?P<limits>.+)")
def _integers_satisfying(found: re.Match[str], names: Names) -> Iterator[Fact]:
    subjects(found["who"], names)
    yield from facts_of(formulas.chains(found["limits"], names))


@phrase(rf"(?P<who>.+?){_IS} (?:an? )?(?:(?P<even>even)|odd)(?: integers?| numbers?)?")
def _parity(found: re.Match[str], names: Names) -> Iterator[Fact]:
    for name in subjects(found["who"], names):
        yield AnyOf(
            [Relation(call("mod", single(name), number(2)), "=", number(int(not found["even"])))]
        )


@phrase(rf"(?P<who>.+?){_IS} (?:a multiple of|multiples of|divisible by) (?P<divisor>.+)")
def _multiple(found: re.Match[str], names: Names) -> Iterator[Fact]:
    divisor = formulas.expression(found["divisor"], names)
    for name in subjects(found["who"], names):
        yield AnyOf([Relation(call("mod", single(name), divisor), "=", number(0))])


@phrase(
    rf"(?P<who>.+?){_IS} (?:pairwise |mutually )?(?:distinct|different|unique)"
    r"(?: integers| from each other)?"
)
def _distinct(found: re.Match[str], names: Names) -> Iterator[Fact]:
    named = subjects(found["who"], names)
    if len(named) == 1 or "(" in found["who"]:
        is_row = DOTS in found["who"] and len(named[0].subscripts) > 1
        is_row = is_row and bool(re.search(r"_\{i,", found["who"]))
        yield AllDifferent(named, is_within_row=is_row)
    elif any(name.subscripts or names[name.text] for name in named):
        raise NotUnderstood(found["who"])  # Each list, each item or all of them may be meant.
    else:
        yield from (
            AnyOf([Relation(single(a), "!=", single(b))]) for a, b in combinations(named, 2)
        )


@phrase(
    rf"(?P<who>.+?){_IS} (?:a )?permutations?"
    r"(?: of (?:(?:size|length) (?P<size>.+)"
    r"|(?:the )?(?:integers |numbers )?(?:from )?(?P<range>.+)))?"
)
def _permutation(found: re.Match[str], names: Names) -> Iterator[Fact]:
    least, most = number(1), found["size"] and formulas.expression(found["size"], names)
    if found["range"]:
        ends = _listed(re.sub(r" to | through |~|\.\.", f",{DOTS},", found["range"]), names)
        if ELLIPSIS not in ends[1:-1] or not _counts_up(ends):
            raise NotUnderstood(found["range"])
        least, most = ends[0], ends[-1]
    yield from (Permutation(name, least, most or None) for name in subjects(found["who"], names))


def _listed(text: str, names: Names) -> list[Polynomial]:
    return [one for group in formulas.expressions(text, names) for one in members(group)]


def _counts_up(items: Sequence[Polynomial]) -> bool:
    before, after = items[: items.index(ELLIPSIS)], items[items.index(ELLIPSIS) + 1 :]
    return all(b == a + 1 for run in (before, after) for a, b in pairwise(run))


@phrase(
    rf"(?P<who>.+?){_IS} (?:sorted )?(?:in (?:the )?)?(?P<strictly>strictly )?"
    r"(?P<way>non-decreasing|non-increasing|increasing|decreasing)(?: order)?"
)
def _sorted(found: re.Match[str], names: Names) -> Iterator[Fact]:
    signs = {"non-decreasing": "<=", "non-increasing": ">=", "increasing": "<", "decreasing": ">"}
    for name in subjects(found["who"], names):
        yield Ordered(Name(name.text), Name(name.text), signs[found["way"].lower()])


@phrase(
    rf"(?:(?P<before>in (?:a single|one|each) input), )?(?:the )?"
    r"(?:(?P<lengths>total length|sum of (?:the )?lengths)|sum|total)"
    rf" of (?:all )?(?P<term>.+?)(?P<all> {_ALL_CASES})? "
    rf"(?:(?P<cap>does not exceed|doesn't exceed|<=) (?P<limit>.+)|is {_AMOUNT})"
    rf"(?P<after> {_ALL_CASES})?"
)
def _sum(found: re.Match[str], names: Names) -> Iterator[Fact]:
    if found["lengths"]:
        lengths = [call("length", single(name)) for name in subjects(found["term"], names)]
        term = sum(lengths[1:], lengths[0])
    else:
        term = formulas.expression(found["term"], names)
    is_over_all = found["before"] or found["all"] or found["after"]
    total = single(Call("sum", (term, number(0)) if is_over_all else (term,)))
    if found["cap"]:
        yield AnyOf([Relation(total, "<=", formulas.expression(found["limit"], names))])
    else:
        yield from _amount(found, total, names)


@phrase(rf"the lengths? of (?P<who>.+?){_IS} (?:(?P<equal>equal)|{_AMOUNT})")
def _length(found: re.Match[str], names: Names) -> Iterator[Fact]:
    lengths = [call("length", single(name)) for name in subjects(found["who"], names)]
    for length in lengths:
        if found["equal"]:
            yield AnyOf([Relation(length, "=", lengths[0])])
        else:
            yield from _amount(found, length, names)


_OF_LENGTH = rf",?(?: and)? (?:of|with|has|have)(?: an?)? lengths?(?: of)? {_AMOUNT}(?: each)?"
_CONSISTING = (
    r",?(?: and| that| which)?(?: each)?(?: only)? (?:consist(?:s|ing)?|composed|made)"
    r"(?: only)? of(?: only)? (?P<alphabet>.+?)(?: only)?"
)
_STRING = rf"(?P<who>.+?)(?:{_IS} (?:an? )?(?P<filled>non-empty )?(?P<binary>binary )?strings?)?"


def _string(found: re.Match[str], names: Names) -> Iterator[Fact]:
    groups = found.groupdict()
    alphabet = (
        _words(groups["alphabet"]) if groups.get("alphabet") else "01" * bool(found["binary"])
    )
    if any(len(word) != 1 for word in alphabet) or not (alphabet or "least" in groups):
        raise NotUnderstood("")
    for name in subjects(found["who"], names):
        yield Alphabet(name, list(alphabet), is_string=True)
        length = call("length", single(name))
        if found["filled"]:
            yield AnyOf([Relation(length, ">=", number(1))])
        if "least" in groups:
            yield from _amount(found, length, names)


_OF_LETTERS = r"(?<=string) of (?P<alphabet>(?:lower|upper).+?)"
for _parts in (
    [_OF_LETTERS, _OF_LENGTH],
    [_OF_LETTERS],
    [_OF_LENGTH, _CONSISTING],
    [_CONSISTING, _OF_LENGTH],
    [_CONSISTING],
    [_OF_LENGTH],
    [],
):
    phrase(_STRING + "".join(_parts))(_string)


@phrase(r"(?:each|every) character (?:of|in) (?P<who>.+?) is (?:either |one of )?(?P<alphabet>.+)")
def _characters(found: re.Match[str], names: Names) -> Iterator[Fact]:
    words = _words(found["alphabet"])
    if any(len(word) != 1 for word in words):
        raise NotUnderstood("")
    yield from (Alphabet(name, words, is_string=True) for name in subjects(found["who"], names))


@phrase(
    rf"(?P<who>.+?)(?:{_IS} (?:an? )?(?:real numbers?|reals?|decimals?),?)?"
    r"(?: (?:is |are )?given)? (?:with|has|have) (?:(?P<up_to>at most|up to)|exactly)? ?"
    r"(?P<count>\d{1,2})"
    r" (?:decimals?|decimal (?:places?|digits?)|digits? after the decimal point)"
)
def _real(found: re.Match[str], names: Names) -> Iterator[Fact]:
    for name in subjects(found["who"], names):
        yield Decimals(name, int(found["count"]), is_exact=not found["up_to"])


@phrase(
    r"there (?:is|exists) (?:at least one|one or more|an?) (?:integer |pair )?(?:[ijk]|\(i, ?j\))"
    r"(?: ?\([^()]*\))? such that (?P<test>.+)"
)
def _some_item(found: re.Match[str], names: Names) -> Iterator[Fact]:
    relations = relations_of(formulas.chains(found["test"], names))
    if len(relations) > 1:
        raise NotUnderstood("")
    yield SomeItem(relations[0])


@phrase(rf"(?P<who>.+?) (?:contains|has) at least one (?P<character>{QUOTED})")
def _some_character(found: re.Match[str], names: Names) -> Iterator[Fact]:
    for name in subjects(found["who"], names):
        if names[name.text]:
            raise NotUnderstood("")
        character = single(Name(name.text, (ANY_INDEX,)))
        yield SomeItem(Relation(character, "=", single(Quoted(unquoted(found["character"])))))


@phrase(
    r"there (?:is|exists) (?:at least one|a) query (?:of|in) "
    rf"(?:type (?P<number>\d)|the (?P<ordinal>{'|'.join(ORDINALS)}) (?:type|kind|format))"
)
def _some_query(found: re.Match[str], names: Names) -> Iterator[Fact]:
    kind = int(found["number"] or ORDINALS.index(found["ordinal"].lower()) + 1)
    kinds = [name for name in names if name.endswith(" kind")]
    if len(kinds) != 1:
        raise NotUnderstood("")
    yield SomeItem(Relation(single(Name(kinds[0])), "=", number(kind - 1)))


@phrase(
    r"(?:one can|it is possible to) (?:travel|go|get) (?:between any two \w+|from any \w+ to any"
    r"(?: other)? \w+)(?: (?:by )?(?:using|traversing)(?: some)?(?: number of)? \w+)?"
)
def _reachable(found: re.Match[str], names: Names) -> Iterator[Fact]:
    yield GraphIs(frozenset(["connected", "both ways"]))


@phrase(
    r"(?:it|there|the(?: given)? graph) (?:(?:is not necessarily|may not be) connected"
    r"|may (?:have|contain|be)(?:,? (?:and|or|(?:self-)?loops|(?:multi-|multiple )edges))+)"
)
def _no_promise(found: re.Match[str], names: Names) -> Iterator[Fact]:
    yield from ()


_GRAPH_WORDS = {
    r"(?:a )?dag|directed acyclic": ["directed", "acyclic"],
    r"tree": ["connected", "acyclic", "no loops", "no repeats"],
    r"forest|acyclic|no cycles?": ["acyclic"],
    r"simple": ["no loops", "no repeats"],
    r"(?:self[- ]?)?loops?": ["no loops"],
    r"(?:multi-?|(?:multiple|repeated|parallel|duplicate) )edges?": ["no repeats"],
    r"connected": ["connected"],
    r"undirected": [],
    r"directed": ["directed"],
}
_GRAPH_FILLER = (
    r"the|given|input|graph|in|is|an?|and|or|nor|it|has|have|there|are|no|edges|forms?|rooted"
    r"|weighted|contains?|without|with|does|not"
)


@phrase(r"(?P<before>.*?)(?: of (?P<ends>\(.+\)))?(?P<after>(?: [^()]*)?)")
def _graph(found: re.Match[str], names: Names) -> Iterator[Fact]:
    text, properties = (found["before"] + found["after"]).lower(), set()
    text = re.sub(r"^(?:the (?:given )?graph )?g\b", "graph", text)
    is_denied = re.search(r"\b(?:no|not|without)\b", text)
    if re.search(r"\bnot (?!contain|have)", text) or (
        ("loop" in text or "edge" in re.sub(r"^the edges", "", text)) and not is_denied
    ):
        raise NotUnderstood("")
    if re.search(
        r"\b(?:no|contain|have|or|nor|without) (?:an? )?"
        r"(?:tree|forest|simple|connected|dag|acyclic)",
        text,
    ):
        raise NotUnderstood("")
    is_stated = False
    for pattern, meaning in _GRAPH_WORDS.items():
        text, count = re.subn(rf"\b(?:{pattern})\b", " ", text)
        properties |= set(meaning * count)
        is_stated |= bool(count)
    if not is_stated or re.sub(rf"\b(?:{_GRAPH_FILLER})\b|[ ,]", "", text):
        raise NotUnderstood("")
    yield GraphIs(frozenset(properties), subjects(found["ends"], names) if found["ends"] else ())


@phrase(
    rf"(?P<who>.+?) ?(?:∈ ?\{{(?P<set>.+)\}}"
    rf"|(?:{_IS} (?:either |one of )?|= ?(?=.* or ))(?P<list>.+))"
)
def _one_of(found: re.Match[str], names: Names) -> Iterator[Fact]:
    text = (found["set"] or found["list"]).strip()
    if DOTS in text:
        ends = _listed(text, names)
        if ELLIPSIS not in ends[1:-1] or not _counts_up(ends):
            raise NotUnderstood(text)
        for name in subjects(found["who"], names):
            yield AnyOf([Relation(single(name), ">=", ends[0])])
            yield AnyOf([Relation(single(name), "<=", ends[-1])])
        return
    text = re.sub(rf"{re.escape(found['who'])} ?= ?", "", text)  # As in `c = L or c = R`.
    words = _words(text, is_choice=True)
    if len(words) == 1 and not re.search(QUOTED, text):  # It may be a word such as "prime".
        raise NotUnderstood(text)
    if any(word in names for word in re.split(r"[ ,]+", text) if len(word) > 0) and not all(
        len(w) == 1 for w in words
    ):
        raise NotUnderstood(text)
    yield from (Alphabet(name, words, is_string=False) for name in subjects(found["who"], names))


_LETTERS = r"(?: english| latin)? (?:letters?|alphabets?|characters?)"
_CLASSES = {
    rf"(?:upper|lower)-? ?case (?:and|or) (?:upper|lower)-? ?case{_LETTERS}": string.ascii_letters,
    rf"(?:english )?lower-? ?case{_LETTERS}": string.ascii_lowercase,
    rf"(?:english )?upper-? ?case{_LETTERS}": string.ascii_uppercase,
    r"(?:english |latin )?letters?": string.ascii_letters,
    r"(?:decimal )?digits?(?! from)": string.digits,
}


def _words(text: str, *, is_choice: bool = False) -> list[str]:
    """Read a list of characters, classes and ranges. A choice may also list numbers or words."""
    words: list[str] = []
    text = (
        re.sub(r"(?i)\b(?:the )?characters? (?=\S)(?!only)", "", text)
        if re.search(QUOTED, text)
        else text
    )
    one = rf"{QUOTED}|-?\d+\b|[A-Z][A-Za-z]*\b|\S" if is_choice else rf"{QUOTED}|\S"
    while text:
        named = next(
            (
                (m, v)
                for k, v in _CLASSES.items()
                if (m := re.match(rf"(?i)(?:an? )?(?:{k})\b", text))
            ),
            None,
        )
        span = re.match(
            r"(?:digits |letters )?(?:from )?(\S)(?: through | to |-)(\S)(?![^\s,])", text
        )
        if named:
            found, words = named[0], [*words, *named[1]]
        elif span:
            found, (first, last) = span, (ord(unquoted(end)) for end in span.groups())
            words += map(chr, range(first, min(last, first + 99) + 1))
        else:
            found = re.match(one, text)  # type: ignore[assignment]
            if not found:
                raise NotUnderstood(text)
            words.append(unquoted(found[0]))
        if not (separator := re.match(r" ?,? (?:and|or) | ?, ?(?=\S)|$", text[found.end() :])):
            raise NotUnderstood(text)
        text = text[found.end() + separator.end() :]
    if not words or any(word.isspace() or " " in word for word in words):
        raise NotUnderstood("")
    return list(dict.fromkeys(words))
