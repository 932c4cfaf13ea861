"""Give the lists of the layout their properties: order, no repeats, and symmetry."""

from dataclasses import replace

from gridhop.formats.building.blocks import runs_beside
from gridhop.formats.building.resolver import Resolver
from gridhop.formats.building.revising import revised
from gridhop.formats.building.rules import with_parallel, with_rule, with_rules
from gridhop.formats.building.scopes import APART, counts_the_cases, list_of, variables_named
from gridhop.formats.errors import FormatError
from gridhop.formats.model import Comparison, Disjoint, Distinct, Format, Role, Rule, Variable
from gridhop.formats.polynomial import Atom, Polynomial, number, single
from gridhop.formats.syntax.facts import (
    AllDifferent,
    AnyOf,
    NoneInCommon,
    Ordered,
    Permutation,
    Relation,
    Stated,
    Symmetric,
)
from gridhop.formats.syntax.formulas import ANY_INDEX, Name, letters_in
from gridhop.i18n import tr


def as_written(polynomial: Polynomial, format: Format) -> Polynomial:
    """Give back the names of a polynomial's keys, so that it can stand in a new fact."""
    names: dict[Atom, Polynomial] = {v.key: single(Name(v.name)) for v in format.variables()}
    return polynomial.replaced(names.get)


def with_order(format: Format, fact: Ordered, stated: Stated) -> Format:
    for [variable] in variables_named(format, [fact.first], stated):
        row = list_of(variable)
        ends = [_plain(name.subscripts[-1]) for name in (fact.first, fact.last) if name.subscripts]
        if ends and ends != [number(row.first), as_written(row.last, format)]:
            raise FormatError(
                tr("an order must run over a whole list, as in A_1 < A_2 < ... < A_N")
            )
    before, after = (single(Name(fact.first.text, (at,))) for at in (ANY_INDEX - 1, ANY_INDEX))
    return with_rules(format, AnyOf([Relation(before, fact.sign, after)]), stated)


def with_distinct(format: Format, fact: AllDifferent, stated: Stated) -> Format:
    for variables in variables_named(format, fact.names, stated):
        format = _with_distinct(format, list(map(format.own, variables)), fact, stated.line)
    return format


def with_permutation(format: Format, fact: Permutation, stated: Stated) -> Format:
    for [variable] in variables_named(format, [fact.name], stated):
        most = fact.least + as_written(list_of(variable).count, format) - 1
        if fact.most and _plain(fact.most) != most:
            raise FormatError(
                tr("{name} has another length than this permutation", name=variable.name)
            )
        value = single(Name(fact.name.text))
        for relation in (Relation(fact.least, "<=", value), Relation(value, "<=", most)):
            format = with_rules(format, AnyOf([relation]), stated)
    return with_distinct(format, AllDifferent([Name(fact.name.text)], is_within_row=True), stated)


def with_none_in_common(format: Format, fact: NoneInCommon, stated: Stated) -> Format:
    size = len(fact.names)
    for variables in variables_named(format, [*fact.names, *fact.others], stated):
        variables = list(map(format.own, variables))
        sides = variables[:size], variables[size:]
        earlier, later = sorted(sides, key=lambda side: format.variables().index(side[0]))
        first, second = list_of(earlier[0]), list_of(later[0])
        is_in_its_list = all(v.block is side[0].block for side in sides for v in side)
        has_one_scale = all(
            (a.decimals, a.choices, a.characters) == (b.decimals, b.choices, b.characters)
            for a, b in zip(*sides, strict=True)
        )
        are_items = earlier[0].block is first.body and later[0].block is second.body
        if first is second or first.parent is not second.parent:
            raise FormatError(tr(APART))
        if not (is_in_its_list and has_one_scale and are_items):
            raise FormatError(tr(APART))
        disjoint = Disjoint(tuple(later), tuple(earlier), stated.line)
        format = revised(format, replace(second, disjoint=(*second.disjoint, disjoint)))
    return format


def with_symmetry(format: Format, fact: Symmetric, stated: Stated) -> Format:
    for [variable] in variables_named(format, [fact.name], stated):
        variable = format.own(variable)
        cell = variable.characters or variable
        if (
            len(lists := cell.block.repetitions()) < 2
            or variable.subscripts + bool(variable.characters) != 2
        ):
            raise FormatError(tr(APART))
        rows, row = lists[-2:]
        if variable.characters:
            is_as_long = Comparison(single(variable.key) - rows.count, "==")
            format = with_rule(format, Rule((is_as_long,), stated.line))
        elif rows.count != row.count:
            raise FormatError(tr(APART))
        if rows.first != row.first:
            raise FormatError(tr(APART))
        format = revised(format, replace(format.own(row), mirrored=(cell,)))
        is_mirrored = Comparison(single(cell.key) - single(cell.mirror_key), "==")
        is_below = Comparison(single(rows.key) - single(row.key) - 1, ">=")
        format = with_rule(format, Rule((is_mirrored,), stated.line, (is_below,)))
    return format


def _with_distinct(
    format: Format, variables: list[Variable], fact: AllDifferent, line: int
) -> Format:
    last = max(variables, key=format.variables().index)
    scope = own_list = list_of(last)
    if last.subscripts > 1 and not fact.is_within_row:
        lists = last.block.repetitions()[-last.subscripts :]
        is_in_each_case = fact.is_within_case and counts_the_cases(lists[0], format)
        scope = lists[1] if is_in_each_case else lists[0]
    whole = [number(own_list.first), as_written(own_list.last, format)]
    is_only_a_part = fact.ends and list(map(_plain, fact.ends)) != whole
    is_only_a_part = is_only_a_part or _leaves_items_out(format, variables, fact)
    if is_only_a_part or len(fact.names[0].subscripts) > max(last.subscripts, 1):
        raise FormatError(tr(APART))
    for other in (variable for variable in variables if variable.block is not last.block):
        if other.characters or not runs_beside(own_list, other):
            raise FormatError(tr(APART))
        format = with_parallel(format, own_list, other)
    distinct = Distinct(tuple(variables), scope, line, fact.is_unordered)
    scope, last = format.own(scope), format.own(last)
    scope = replace(scope, distinct=(*scope.distinct, distinct))
    if len(variables) == 1 and not last.characters and not last.distinct:
        return revised(format, scope, replace(last, distinct=distinct))
    return revised(format, scope, replace(last.block, distinct=(*last.block.distinct, distinct)))


def _leaves_items_out(format: Format, variables: list[Variable], fact: AllDifferent) -> bool:
    """As 1 <= i <= K does, in a list of N."""
    named = {one.name: one for one in [*format.variables(), *variables] if one.role is Role.VALUE}
    resolver = Resolver(format, named)
    for name in fact.names:
        resolver.bind_letters(single(name))
    own = {letter for name in fact.names for one in name.subscripts for letter in letters_in(one)}
    for bound in fact.ranges:
        letters = letters_in(bound.left) | letters_in(bound.right)
        is_of_one_list = len(letters) == 1 and letters <= own
        if is_of_one_list and not resolver.is_always(resolver.comparison(bound)):
            return True
    return False


def _plain(polynomial: Polynomial) -> Polynomial:
    return polynomial.replaced(lambda a: single(Name(a.text)) if isinstance(a, Name) else None)
