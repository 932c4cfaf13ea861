"""Read the stock phrases of limits. Every word of a line must be accounted for."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise

from gridhop.formats.errors import NotUnderstood
from gridhop.formats.model import Property
from gridhop.formats.polynomial import Call, Polynomial, call, number, single
from gridhop.formats.statement.plain import DOTS, QUOTED, unquoted
from gridhop.formats.syntax import formulas
from gridhop.formats.syntax.alphabets import words_in
from gridhop.formats.syntax.comparisons import facts_of, members, relations_of
from gridhop.formats.syntax.facts import (
    OVER_ALL_CASES,
    OVER_ALL_CELLS,
    AllDifferent,
    Alphabet,
    AnyOf,
    CellIs,
    Count,
    Decimals,
    Fact,
    GraphIs,
    Integers,
    KindOccurs,
    NoneInCommon,
    Occurs,
    Ordered,
    Parents,
    Permutation,
    Reaches,
    Relation,
)
from gridhop.formats.syntax.formulas import ELLIPSIS, Index, Name, Names, Quoted
from gridhop.formats.syntax.graph_words import properties_in

Reader = Callable[[re.Match[str], Names], Iterator[Fact]]
_PHRASES: list[tuple[re.Pattern[str], Reader]] = []

_IS = r" (?:is|are)(?: all| each| both)?"
_INCLUSIVE = r"(?:,? \(?inclusive\)?)?"
_AMOUNT = (
    r"(?:(?:between|from) (?P<least>.+?) (?:and|to) (?P<most>.+?)"
    r"|(?P<from>\S+) (?:and|to) (?P<to>\S+?)"
    r"|(?:at most|up to|not? (?:more|greater) than|not exceeding"
    r"|less than or equal to|<=) (?P<at_most>.+?)"
    r"|(?:at least|greater than or equal to) (?P<at_least>.+?)|(?:exactly )?(?P<exactly>.+?))"
    + _INCLUSIVE
)
_ALL_CASES = "over all test cases"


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
        r"(?i)^(?:(?:each|all|both|every|of|the|values?|elements?|sequences?|pairs?"
        r"|strings?|integers?) )+",
        "",
        text,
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
    formulas.require_every_item(items)
    anys = {n.text: n.any_item() for n in named}
    return list(anys.values())


def _amount(found: re.Match[str], value: Polynomial, names: Names) -> Iterator[Fact]:
    signs = {">=": ["least", "from", "at_least"], "<=": ["most", "to", "at_most"], "=": ["exactly"]}
    for sign, groups in signs.items():
        for text in filter(None, map(found.group, groups)):
            yield AnyOf([Relation(value, sign, formulas.expression(text, names))])


_ALL_VALUES = (
    r"(?:all |every )?(?:the |of the )?(?:given )?(?:numeric(?:al)? )?"
    r"(?:inputs?|values?|numbers)(?: values| numbers)?"
    r"(?: (?:given )?in (?:the )?input)?(?: except(?: for)? (?P<others>.+?))?"
)


@phrase(rf"{_ALL_VALUES}{_IS} integers between (?P<least>.+?) and (?P<most>.+?){_INCLUSIVE}")
def _all_between(found: re.Match[str], names: Names) -> Iterator[Fact]:
    if found["others"]:
        raise NotUnderstood("")
    least, most = (formulas.expression(found[end], names) for end in ("least", "most"))
    for value in (single(Name(name)) for name in names):
        yield from (AnyOf([Relation(least, "<=", value)]), AnyOf([Relation(value, "<=", most)]))


@phrase(rf"{_ALL_VALUES}{_IS} (?:an )?integers?")
def _all_integers(found: re.Match[str], names: Names) -> Iterator[Fact]:
    if found["others"]:
        subjects(found["others"], names)
    if "numeric" not in found[0]:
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


@phrase(
    rf"(?P<who>.+?){_IS} (?:an? )?(?:(?P<even>even)|odd)"
    rf"(?:(?: integers?| numbers?)(?: {_AMOUNT})?)?"
)
def _parity(found: re.Match[str], names: Names) -> Iterator[Fact]:
    for value in _values(found["who"], names):
        remainder = call("mod", value, number(2))
        yield AnyOf([Relation(remainder, "=", number(int(not found["even"])))])
        yield from _amount(found, value, names)


def _values(text: str, names: Names) -> list[Polynomial]:
    """Read some names, one expression, or the sum of a list."""
    if total := re.fullmatch(r"(?i)(?:the )?sum of (?:all )?(.+)", text):
        return [single(Call("sum", (formulas.expression(total[1], names),)))]
    with suppress(NotUnderstood):
        return list(map(single, subjects(text, names)))
    return [formulas.expression(text, names)]


@phrase(rf"(?P<who>.+?){_IS} (?:a multiple of|multiples of|divisible by) (?P<divisor>.+)")
def _multiple(found: re.Match[str], names: Names) -> Iterator[Fact]:
    divisor = formulas.expression(found["divisor"], names)
    for value in _values(found["who"], names):
        yield AnyOf([Relation(call("mod", value, divisor), "=", number(0))])


@phrase(
    rf"(?P<who>.+?){_IS} (?:pairwise |mutually )?(?:distinct|different|unique)"
    r"(?: integers| from each other)?"
)
def _distinct(found: re.Match[str], names: Names) -> Iterator[Fact]:
    named = subjects(found["who"], names)
    if len(named) > 1 and "(" not in found["who"] and found["who"].count(DOTS) == len(named):
        yield from (AllDifferent([name]) for name in named)
        yield from (NoneInCommon([a], [b]) for a, b in combinations(named, 2))
    elif len(named) == 1 or "(" in found["who"]:
        if found["who"].count("(") > 1 and DOTS not in found["who"]:
            raise NotUnderstood("")
        is_row = DOTS in found["who"] and len(named[0].subscripts) > 1
        is_row = is_row and bool(re.search(r"_\{i,", found["who"]))
        yield AllDifferent(named, is_within_row=is_row, ends=_ends(found["who"], names))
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


def _ends(listing: str, names: Names) -> list[Polynomial]:
    """Return the 1 and the K of `A_1, ..., A_K`."""
    found = re.fullmatch(rf"\w+?_(\d),.*{DOTS},? ?\w+?_(\w|\{{[^{{}},]+\}})", listing)
    return [formulas.expression(end, names) for end in found.groups()] if found else []


def _listed(text: str, names: Names) -> list[Polynomial]:
    return [one for group in formulas.expressions(text, names) for one in members(group)]


def _counts_up(items: Sequence[Polynomial]) -> bool:
    before, after = items[: items.index(ELLIPSIS)], items[items.index(ELLIPSIS) + 1 :]
    return all(b == a + 1 for run in (before, after) for a, b in pairwise(run))


@phrase(
    rf"(?P<who>.+?){_IS} (?:sorted )?(?:in (?:the )?)?(?P<strictly>strictly )?"
    r"(?P<way>non-decreasing|non-increasing|increasing|decreasing|ascending)(?: order)?"
)
def _sorted(found: re.Match[str], names: Names) -> Iterator[Fact]:
    signs = {"non-decreasing": "<=", "non-increasing": ">=", "increasing": "<", "decreasing": ">"}
    signs["ascending"] = "<" if found["strictly"] else "<="
    for name in subjects(found["who"], names):
        yield Ordered(Name(name.text), Name(name.text), signs[found["way"].lower()])


@phrase(
    r"the "
    r"(?:(?P<lengths>total length|sum of (?:the )?lengths)|sum|total)"
    rf" of (?:all )?(?P<term>.+?)(?P<all> {_ALL_CASES})? "
    rf"is {_AMOUNT}"
    rf"(?P<after> {_ALL_CASES})?(?P<cells> over all cells)?"
)
def _sum(found: re.Match[str], names: Names) -> Iterator[Fact]:
    if found["lengths"]:
        lengths = [call("length", single(name)) for name in subjects(found["term"], names)]
        term = sum(lengths[1:], lengths[0])
    else:
        term = formulas.expression(found["term"], names)
    is_over_all = found["all"] or found["after"]
    extent = [OVER_ALL_CELLS] if found["cells"] else []
    if is_over_all:
        extent = [OVER_ALL_CASES]
    total = single(Call("sum", (term, *extent)))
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
        words_in(groups["alphabet"]) if groups.get("alphabet") else "01" * bool(found["binary"])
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
    words = words_in(found["alphabet"])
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


_HOW_MANY = r"(?P<how>exactly|at least|at most) (?P<many>\w+)"
_SIGNS = {"exactly": "=", "at least": ">=", "at most": "<="}
_WORD = rf"(?:{QUOTED}|\S)"
_PLACE = r"(?:squares?|cells?|characters?|occurrences? of)"


def _how_many(found: re.Match[str], names: Names) -> tuple[str, Polynomial]:
    return _SIGNS[found["how"].lower()], formulas.expression(found["many"], names)


@phrase(
    rf"(?:there (?:is|are|exists?) )?{_HOW_MANY} (?:[a-z]{{2,}} )?"
    r"(?:(?P<counted>[ijk]|\(i, ?j\)) ?)?(?:\([^()]*\) )?"
    r"(?:such that|with|where|satisf(?:ies|y|ying)) (?P<test>.+)"
)
def _count(found: re.Match[str], names: Names) -> Iterator[Fact]:
    test = re.sub(r"the j-th character of (\w+)_i is ", r"\1_{i,j} = ", found["test"])
    relations = relations_of(formulas.chains(re.sub(" is (?=\\S+$)", " = ", test), names))
    if len(relations) > 1:
        raise NotUnderstood("")
    is_of_a_matrix = bool(re.search(r"_\{i, ?j\}", test))
    if is_of_a_matrix and found["counted"] == "i":  # That counts down each column.
        raise NotUnderstood("")
    is_in_each_row = is_of_a_matrix and found["counted"] == "j"
    yield Count(relations[0], *_how_many(found, names), is_in_each_row)


@phrase(
    rf"(?P<who>.+?) (?:each )?(?:contains?|has|have) {_HOW_MANY} "
    rf"(?:{_PLACE} )?(?P<word>{_WORD})(?:'?s)?"
)
def _contains(found: re.Match[str], names: Names) -> Iterator[Fact]:
    for name in subjects(found["who"], names):
        yield Occurs(name, unquoted(found["word"]), *_how_many(found, names), is_in_each=True)


@phrase(
    rf"(?:each of )?(?:the characters? )?(?P<words>{_WORD}(?:,? (?:and )?{_WORD})*) "
    r"(?:each )?(?:occurs?|appears?|exists?) "
    rf"{_HOW_MANY} times? (?:in|among) (?:one of )?(?P<who>.+)"
)
def _occurs(found: re.Match[str], names: Names) -> Iterator[Fact]:
    [name, *others] = subjects(found["who"], names)
    is_of_one_row = len(name.subscripts) == 1 and not re.search("among|one of", found[0])
    if others or (is_of_one_row and names[name.text]):  # Each row may be meant, or all together.
        raise NotUnderstood("")
    yield from (Occurs(name, word, *_how_many(found, names)) for word in words_in(found["words"]))


@phrase(
    rf"there (?:is|are) {_HOW_MANY} (?:{_PLACE} (?:represented as |with )?)?(?P<first>{_WORD})"
    rf"(?: and (?:exactly )?(?:(?P=many)|(?<=and )one) "
    rf"(?:{_PLACE} (?:represented as |with )?)?(?P<second>{_WORD}))?"
    r"(?: in the grid)?"
)
def _there_is(found: re.Match[str], names: Names) -> Iterator[Fact]:
    for word in filter(None, [found["first"], found["second"]]):
        yield Occurs(None, unquoted(word), *_how_many(found, names))


@phrase(r"there (?:is|exists) (?:at least 1|a) query of type (?P<kind>\d)")
def _some_query(found: re.Match[str], names: Names) -> Iterator[Fact]:
    yield KindOccurs(int(found["kind"]))


@phrase(rf"(?:the )?(?:cell|square) ?(?P<place>\(.+\)) is (?P<not>not )?(?P<word>{_WORD})")
def _cell(found: re.Match[str], names: Names) -> Iterator[Fact]:
    place = _listed(found["place"], names)
    if len(place) != 2:
        raise NotUnderstood("")
    yield CellIs(tuple(place), "!=" if found["not"] else "=", unquoted(found["word"]))


@phrase(rf"(?P<who>.+?){_IS} (?P<not>not )?(?P<word>{QUOTED}|[#.A-Z])")
def _named_cells(found: re.Match[str], names: Names) -> Iterator[Fact]:
    if found["word"] in names:
        raise NotUnderstood("")
    for name in subjects(found["who"], names):
        indices = {one.atom for one in name.subscripts if isinstance(one.atom, Index)}
        if len(indices) == len(name.subscripts) and not found["not"]:
            raise NotUnderstood("")
        sign = "!=" if found["not"] else "="
        yield AnyOf([Relation(single(name), sign, single(Quoted(unquoted(found["word"]))))])


@phrase(
    rf"the (?P<end>first|last) character of (?P<who>.+?) is "
    rf"(?P<not>not )?(?P<word>{QUOTED}|a space|\S)"
)
def _end_of_string(found: re.Match[str], names: Names) -> Iterator[Fact]:
    for name in subjects(found["who"], names):
        place = number(1) if found["end"].lower() == "first" else call("length", single(name))
        character = single(Name(name.text, (*name.subscripts, place)))
        word = single(Quoted(unquoted(found["word"]).replace("a space", " ")))
        yield AnyOf([Relation(character, "!=" if found["not"] else "=", word)])


@phrase(
    r"(?:(?:one can|you can|it is possible to) (?:travel|go|get|move) "
    r"(?:between (?:any|every) (?:two|2|pair of) \w+"
    r"|from (?:any|every) \w+ to (?:any|every)(?: other)? \w+)"
    r"|(?:any|every) (?:two|2|pair of) \w+ (?:can be reached|(?:is|are) reachable) from each other)"
    r"(?: (?:by |via )?(?:(?:using|traversing|traveling through) )?(?:some )?(?:number of )?\w+)?"
)
def _reachable(found: re.Match[str], names: Names) -> Iterator[Fact]:
    yield GraphIs(frozenset([Property.CONNECTED, Property.BOTH_WAYS]))


_NODE = r"(?:vertex|node|city|town) "


@phrase(
    rf"(?:(?P<all>(?:every|each|any|all) \w+)|(?:{_NODE})?(?P<to>\S+)) "
    rf"(?:can be reached|(?:is|are) reachable) from (?:{_NODE})?(?P<from>\S+)"
)
def _route(found: re.Match[str], names: Names) -> Iterator[Fact]:
    end = None if found["all"] else formulas.expression(found["to"], names)
    yield Reaches(formulas.expression(found["from"], names), end)


@phrase(r"(?:the )?parents (?P<who>.+) form a tree")
def _parents(found: re.Match[str], names: Names) -> Iterator[Fact]:
    yield from map(Parents, subjects(found["who"], names))


@phrase(
    r"(?:it|there|the(?: given)? graph) (?:(?:is not necessarily|may not be) connected"
    r"|may (?:have|contain|be)(?:,? (?:and|or|(?:self-)?loops|(?:multi-|multiple )edges))+)"
)
def _no_promise(found: re.Match[str], names: Names) -> Iterator[Fact]:
    yield from ()


@phrase(r"(?P<before>.*?)(?: of (?P<ends>\(.+\)))?(?P<after>(?: [^()]*)?)")
def _graph(found: re.Match[str], names: Names) -> Iterator[Fact]:
    properties = properties_in(found["before"] + found["after"])
    yield GraphIs(properties, subjects(found["ends"], names) if found["ends"] else ())


@phrase(
    rf"(?P<who>.+?) ?(?:∈ ?\{{(?P<set>.+)\}}"
    rf"|(?:{_IS} (?:either |one of )?|= ?(?=.* or ))(?P<list>.+))"
)
def _one_of(found: re.Match[str], names: Names) -> Iterator[Fact]:
    text = (found["set"] or found["list"]).strip()
    if DOTS in text and not re.search(QUOTED, text):
        ends = _listed(text, names)
        if ELLIPSIS not in ends[1:-1] or not _counts_up(ends):
            raise NotUnderstood(text)
        for name in subjects(found["who"], names):
            yield AnyOf([Relation(single(name), ">=", ends[0])])
            yield AnyOf([Relation(single(name), "<=", ends[-1])])
        return
    text = re.sub(rf"\b{re.escape(found['who'])} ?= ?", "", text)  # As in `c = L or c = R`.
    words = words_in(text, is_choice=True)
    if len(words) == 1 and not re.search(QUOTED, text):  # It may be a word such as "prime".
        raise NotUnderstood(text)
    if any(word in names for word in re.split(r"[ ,]+", text) if len(word) > 0) and not all(
        len(w) == 1 for w in words
    ):
        raise NotUnderstood(text)
    yield from (Alphabet(name, words, is_string=False) for name in subjects(found["who"], names))
