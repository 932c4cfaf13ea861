"""Words such as "for each i" confine a limit on a matrix to each of its rows."""

import re
from typing import NamedTuple

from gridhop.formats.errors import NotUnderstood
from gridhop.formats.syntax.facts import (
    AllDifferent,
    AnyOf,
    Count,
    Fact,
    Occurs,
    Ordered,
    Permutation,
)
from gridhop.formats.syntax.formulas import Name, letters_in

_EACH = (
    r"(?:for|in|within) (?:each|every|all|any) "
    r"(?:(?P<letter>[ijk])|quer(?:y|ies)|events?|rows?|lines?|(?P<case>(?:test ?)?cases?))"
)
_AT_THE_START = re.compile(
    rf"(?i){_EACH}(?:, ?| (?![(<>=≤]|such|with|and ))(?![ijk]\b)(?P<rest>.+)"
)
_AT_THE_END = re.compile(rf"(?i)(?P<rest>.+?),? {_EACH}")
_INSIDE = re.compile(rf"(?i)(?P<rest>the (?:sum|total) .+?) {_EACH}(?P<more> (?:is|does) .+)")


class Scope(NamedTuple):
    letter: str | None = None  # With none, it is each row, or else each case.
    is_a_case: bool = False


def without_scope(text: str) -> tuple[str, Scope] | None:
    found = _AT_THE_START.fullmatch(text) or _AT_THE_END.fullmatch(text) or _INSIDE.fullmatch(text)
    if not found:
        return None
    rest = found["rest"] + found.groupdict().get("more", "")
    return rest, Scope(found["letter"], bool(found["case"]))


def in_each(fact: Fact, scope: Scope) -> Fact:
    """Raises NotUnderstood for each column, since gridhop draws a matrix row by row."""
    if scope.is_a_case:
        return fact._replace(is_within_case=True) if isinstance(fact, AllDifferent) else fact
    is_each_column = any(_is_column_of(name, scope.letter) for name in _whole_lists_in(fact))
    if is_each_column or (scope.letter == "j" and isinstance(fact, Ordered)):
        raise NotUnderstood("")
    match fact:
        case AllDifferent():
            return fact._replace(is_within_row=True)
        case AnyOf() | Count():
            return fact._replace(is_in_each_row=True)
        case Occurs(name) if not (name and name.subscripts and fact.is_in_each):
            raise NotUnderstood("")
    return fact


def _whole_lists_in(fact: Fact) -> list[Name]:
    """Return the names of which it says something that no one item shows."""
    match fact:
        case AllDifferent(names):
            return list(names)
        case Permutation(name):
            return [name]
        case Count(relation):
            sides = [relation.left, relation.right]
        case AnyOf(relations):
            sides = [side for left, _, right in relations for side in (left, right)]
            sides = [side for side in sides if "sum" in side.functions()]
        case _:
            return []
    return [atom for side in sides for atom in side.atoms() if isinstance(atom, Name)]


def _is_column_of(name: Name, letter: str | None) -> bool:
    return len(name.subscripts) > 1 and letter in letters_in(name.subscripts[-1])
