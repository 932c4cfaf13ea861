"""Read a limit line, with the conditions and the kinds of query that it may be confined to."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gridhop.formats.errors import FormatError, NotUnderstood, at_line
from gridhop.formats.polynomial import Call, single
from gridhop.formats.statement.notation import Text
from gridhop.formats.statement.plain import DOTS, unquoted
from gridhop.formats.syntax.chinese import in_english
from gridhop.formats.syntax.comparisons import either_of, facts_of, relations_of
from gridhop.formats.syntax.facts import AllDifferent, AnyOf, Count, Fact, Relation, Stated
from gridhop.formats.syntax.formulas import Chain, Names, chains, letters_in
from gridhop.formats.syntax.phrases import facts_of_phrase
from gridhop.formats.syntax.scope_words import Scope, in_each, without_scope
from gridhop.formats.syntax.wordings import reworded
from gridhop.i18n import N_, tr

_ADVICE = N_(
    "Reword it in a form such as 1 <= A_i <= 10^9, or put // before it. "
    "If an input could then break it, give stress a --validator that checks it."
)
_KINDS = re.compile(
    r"(?i)(?:in|for) (?:an? |each |every |all |the )?query of type "
    r"(?P<kinds>\d(?:(?:, ?\d)*,? (?:and|or) \d)?)[,:] ?(?P<rest>.+)"
)
_CONDITIONAL = [
    r"(?i:if|when) (?P<if>.+?),? then (?P<then>.+)",
    r"(?P<if>.+?) => (?P<then>.+)",
    r"(?P<then>.+?),? (?:if|when|for(?: each| all| every| any)?"
    r"(?: [a-z](?:, ?[a-z])? (?:such that|with))?) (?P<if>.+)",
    r"(?P<then>.+?)[,.]? ?\((?P<if>[^()]*(?:\([^()]*\)[^()]*)*)\)",
]
_RANGES_OF_I_AND_J = r",? ?\((?:,? ?1 ?<= ?[ij](?:, ?j)? ?<= ?\d)+\)"
_MOST_PARTS = 12


def stated_in(limit: Text, names: Names) -> Iterator[Stated]:
    text, kinds = reworded(_without_full_stop(limit.text)), []
    if found := _KINDS.fullmatch(text):
        text, kinds = found["rest"], list(map(int, re.findall(r"\d", found["kinds"])))
    with at_line(limit.line):
        try:
            facts = [
                f
                for one in _for_each_listed_item(text, names)
                for f in _Reader(names).sentences(one)
            ]
        except NotUnderstood as error:
            message = (
                tr(
                    "this limit is not understood, at {word}: {text}",
                    word=error,
                    text=unquoted(limit.text),
                )
                if str(error) and not re.search(r"[a-z]{3} |[\u3400-\u9fff]", text)
                else tr("this limit is not understood: {text}", text=unquoted(limit.text))
            )
            raise FormatError(f"{message}\n{tr(_ADVICE)}") from None
    return (Stated(fact, limit.line, kinds) for fact in facts)


def _without_full_stop(text: str) -> str:
    """A lone dot is a character, and any other dot at the end is a full stop."""
    return re.sub(r"(?<![ ,和与或])[.,]$|(?<=[^\w, ]) \.$|(?<=[\d}])\s+\.$", "", text.strip(" ;"))


def _for_each_listed_item(text: str, names: Names) -> list[str]:
    """If the layout has just x_1 and x_2, then a limit on x_i is one on each of them."""
    for expand in (_for_each_cell, _for_each_j, _for_each_i):
        if limits := expand(text, names):  # There are none if that shape is not in the limit.
            return limits
    return [text]


def _indices_listed(name: str, shape: str, names: Names) -> list[str]:
    """Return the indices of this shape with which the layout writes out a name that is no list."""
    if name in names:
        return []
    return [found[1] for one in names if (found := re.fullmatch(rf"{name}_({shape})", one))]


def _for_each_cell(text: str, names: Names) -> list[str]:
    """A matrix may list its few columns, or may be written out in full."""
    if not (any_cell := re.search(r"\b([A-Za-z]+)_\{i, ?j\}", text)):
        return []
    matrix = any_cell[1]
    if not (cells := _indices_listed(matrix, r"i,\d", names)):
        cells = _indices_listed(matrix, r"\d,\d", names)
        if not (cells and _covers_all(text, *cells[-1].split(","))):
            return []
        text = re.sub(_RANGES_OF_I_AND_J, "", text)
    return [text.replace(any_cell[0], f"{matrix}_{{{cell}}}") for cell in cells]


def _covers_all(text: str, rows: str, columns: str) -> bool:
    """Do the ranges of i and j in this limit, if it has any, reach the last cell?"""
    last = {"i": rows, "j": columns}
    ranges = re.findall(r"\b([ij])(?:, ?(j))? ?<= ?(\d)\b", text)
    return all(last[letter] == end for *letters, end in ranges for letter in letters if letter)


def _for_each_j(text: str, names: Names) -> list[str]:
    unknown = {name for name in re.findall(r"\b([A-Za-z]+)_j\b", text) if name not in names}
    if len(unknown) != 1:
        return []
    [name] = unknown
    numbers = _indices_listed(name, r"\d", names)
    return [re.sub(rf"\b{name}_j\b", f"{name}_{number}", text) for number in numbers]


def _for_each_i(text: str, names: Names) -> list[str]:
    """All the names in the limit must be written out with the same numbers."""
    any_item = re.compile(r"\b([A-Za-z]+)_(?:i\b|\{i\})")
    listings = {tuple(_indices_listed(name, r"\d", names)) for name in any_item.findall(text)}
    if len(listings) != 1 or not (numbers := listings.pop()):
        return []
    listed, ranged = f"i ?= ?{', ?'.join(numbers)}", f"{numbers[0]} ?<= ?i ?<= ?{numbers[-1]}"
    text = re.sub(rf",? ?\((?:{listed}|{ranged})\)", "", text)
    return [any_item.sub(rf"\1_{number}", text) for number in numbers]


class _Reader:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._failed: set[str] = set()

    def sentences(self, text: str) -> list[Fact]:
        """Read the text whole, or else as two parts that can each be read."""
        text = _without_full_stop(text)
        if text in self._failed:
            raise NotUnderstood("")
        self._failed.add(text)
        try:
            facts = self._sentence(text)
        except NotUnderstood:
            if (parts := self._in_two_parts(text)) is None:
                raise
            facts = parts
        self._failed.remove(text)
        return facts

    def _in_two_parts(self, text: str) -> list[Fact] | None:
        gaps = list(
            re.finditer(
                r"(?<=\S)\. |(?<=[\u3400-\u9fff])\.|\.(?=[\u3400-\u9fff])|; ?|,? and |[,且] ?", text
            )
        )
        # A comma may only list names, so it is tried last.
        for gap in sorted(gaps, key=lambda gap: gap[0].strip() == ",")[:_MOST_PARTS]:
            first, second = text[: gap.start()], text[gap.end() :]
            if re.match(r"(?i)(?:if|when) ", first) and "." not in gap[0]:
                continue  # The condition may hold for what follows too.
            with suppress(NotUnderstood):
                return [*self.sentences(first), *self.sentences(second)]
        return None

    def _sentence(self, text: str, conditions: Sequence[Relation] = ()) -> list[Fact]:
        text = re.sub(r"(?i)^if provided,? |,? if provided$", "", in_english(text))
        text = reworded(text)
        if scoped := without_scope(text):
            rest, scope = scoped
            return [in_each(fact, scope) for fact in self._sentence(rest, conditions)]
        # As in "S_i (1 <= i <= N) is a string".
        text = re.sub(r"^(.+?) ?(\([01] ?<= ?[ij] ?<= ?\w+\))( (?:is|are) .+)", r"\1\3 \2", text)
        text = re.sub(r"(?i)^there is no pair i, ?j ?\(i ?!= ?j\) such that (.+?)=", r"\1!=", text)
        for pattern in _CONDITIONAL:
            if found := re.fullmatch(pattern, text):
                with suppress(NotUnderstood):
                    return self._sentence(
                        found["then"], [*conditions, *self._conditions(found["if"])]
                    )
        if found := re.match(r"(?i)(?:if|when|for (?:each|all|every)) ", text):
            for comma in list(re.finditer(",", text))[:_MOST_PARTS]:
                with suppress(NotUnderstood):
                    own = self._conditions(text[found.end() : comma.start()])
                    return self._sentence(text[comma.end() :].strip(), [*conditions, *own])
        if (facts := facts_of_phrase(text, self._names)) is not None:
            return [_confined(fact, conditions) for fact in facts]
        if " or " in text:
            options = [
                relations_of(chains(part, self._names))
                for part in re.split(",? or ", text.removeprefix("either "))
            ]
            lefts, signs, rights = zip(*(option[0] for option in options), strict=True)
            if set(signs) == {"!="} and all(
                len(option) == 1 for option in options
            ):  # This is how two tuples differ.
                sides = [[single(Call("tuple", side))] for side in (lefts, rights)]
                return list(facts_of([Chain(sides, ["!="])], conditions))
            return list(either_of(options, conditions))
        parts = [chain for part in re.split(",? and ", text) for chain in chains(part, self._names)]
        return list(facts_of(parts, conditions))

    def _conditions(self, text: str) -> list[Relation]:
        if re.fullmatch("[ijk](?:, ?[ijk])?", text):  # As in "for i", and "for each i, j".
            return []
        text = re.sub(rf"([a-z]) ?= ?(\d)(?:, ?\d)*, ?{DOTS},? ?([^,]+)", r"\2<=\1<=\3", text)
        if re.fullmatch(r"[ijk](?:_\d)? ?!= ?[ijk](?:_\d)?(?: or .*!=.*)?", text):
            text = text.partition(" or ")[0]  # As in "if i_1 != i_2 or j_1 != j_2".
        return relations_of([c for part in text.split(" and ") for c in chains(part, self._names)])


def _confined(fact: Fact, conditions: Sequence[Relation]) -> Fact:
    sides = [side for one in conditions for side in (one.left, one.right)]
    letters = {letter for side in sides for letter in letters_in(side)}
    if letters == {"i"} and isinstance(fact, AnyOf | Count):
        fact = in_each(fact, Scope("i"))
    if isinstance(fact, AnyOf):
        return fact._replace(conditions=[*fact.conditions, *conditions])
    if not conditions:
        return fact
    # Other facts hold for every item, so they may only be told which items there are.
    has_a_bare_index = any(side.atom and letters_in(side) for side in sides)
    if not (has_a_bare_index and all(map(_bounds_an_index, conditions))):
        raise NotUnderstood("")
    if isinstance(fact, AllDifferent):
        is_one_range = len(fact.names[0].subscripts) > 1 and len(conditions) <= 2
        return fact._replace(is_within_row=is_one_range, ranges=conditions)
    return fact


def _bounds_an_index(condition: Relation) -> bool:
    has_an_index = letters_in(condition.left) or letters_in(condition.right)
    return condition.sign in ("<=", "<") and bool(has_an_index)
