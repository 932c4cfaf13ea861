"""Conditions on a whole list. Each is a rule about a sum, which a walk checks after the list.

To count the items that meet some test is to add up a 1 for each of them.
"""

from collections.abc import Mapping
from dataclasses import replace

from gridhop.formats.building.resolver import Resolver
from gridhop.formats.building.revising import revised
from gridhop.formats.building.scopes import APART, contexts, names_of
from gridhop.formats.errors import FormatError
from gridhop.formats.model import Format, Repetition, Role, Rule, Sum, Variable
from gridhop.formats.polynomial import Polynomial, call, number, single
from gridhop.formats.syntax.facts import Count, KindOccurs, Occurs, Relation, Stated
from gridhop.formats.syntax.formulas import Index, Name, Quoted
from gridhop.i18n import tr


def with_sum(format: Format, repetition: Repetition, total: Sum) -> Format:
    outside = {v.key for block in repetition.parent.enclosing() for v in block.variables}
    atoms = set(total.term.atoms())
    inside = [variable for variable in format.variables() if variable.key in atoms]
    has_fractions = (
        "/" in total.term.functions() or total.term != total.term.with_whole_coefficients()
    )
    if has_fractions or not inside or len(inside) != len(atoms):
        raise FormatError(tr(APART))
    block = inside[-1].block
    is_of_one_item = all(variable.block in block.enclosing() for variable in inside)
    if total.rule.conditions or not (
        is_of_one_item and total.rule.atoms() <= outside | {total.key}
    ):
        raise FormatError(tr(APART))
    return revised(
        format,
        replace(repetition, sums=(*repetition.sums, total)),
        replace(block, sums=(*block.sums, total)),
    )


def with_count(format: Format, fact: Count, stated: Stated) -> Format:
    found = contexts(
        format, names_of([fact.relation, Relation(fact.amount, "=", number(0))]), stated.kinds
    )
    if len(found) != 1:
        raise FormatError(tr(APART))
    return _with_count(format, fact, found[0], stated.line)


def with_occurrences(format: Format, fact: Occurs, stated: Stated) -> Format:
    """If no variable is named, only one may have this character in its alphabet."""
    holders = [
        variable
        for variable in format.variables()
        if variable.role is Role.VALUE and fact.word in (variable.characters or variable).choices
        if not fact.name or variable.name == fact.name.text
    ]
    if len(holders) != 1 or not (depth := holders[0].subscripts + bool(holders[0].characters)):
        raise FormatError(tr(APART))
    cell = Name(holders[0].name, tuple(single(Index(letter)) for letter in "ijk"[:depth]))
    is_of_each = fact.is_in_each and fact.name and 0 < len(fact.name.subscripts) < depth
    relation = Relation(single(cell), "=", single(Quoted(fact.word)))
    return with_count(format, Count(relation, fact.sign, fact.amount, bool(is_of_each)), stated)


def with_a_query_of_kind(format: Format, fact: KindOccurs, stated: Stated) -> Format:
    kinds = [variable for variable in format.variables() if variable.role is Role.KIND]
    if len(kinds) != 1:
        raise FormatError(tr(APART))
    relation = Relation(single(Name(kinds[0].name)), "=", number(fact.kind - 1))
    return with_count(format, Count(relation, ">=", number(1)), stated)


def _with_count(
    format: Format, fact: Count, variables: Mapping[str, Variable], line: int
) -> Format:
    resolver = Resolver(format, variables)
    resolver.bind_letters(fact.relation.left - fact.relation.right)
    left, sign = resolver.comparison(fact.relation)
    variable, subscripts = resolver.used[-1] if resolver.used else (None, ())
    if (
        resolver.conditions
        or resolver.looked_up
        or not (variable and (lists := variable.block.repetitions()))
    ):
        raise FormatError(tr(APART))
    repetition = lists[-1 if fact.is_in_each_row else -max(len(subscripts), 1)]
    key = f"sum {len(repetition.sums)} of {repetition.key}"
    test = resolver.comparison(Relation(single(key), fact.sign, fact.amount))
    counted = _counted(variable, left) if sign == "==" else None
    return with_sum(format, repetition, Sum(key, call(sign, left), Rule((test,), line), counted))


def _counted(variable: Variable, difference: Polynomial) -> tuple[str, int] | None:
    value = (single(variable.key) - difference).constant
    return (variable.key, value) if isinstance(value, int) else None
