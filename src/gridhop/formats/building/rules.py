"""Turn comparisons into the rules that a walk follows."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from gridhop.formats.building.resolver import Resolver
from gridhop.formats.building.revising import revised
from gridhop.formats.building.scopes import APART, contexts, host_of, names_of, with_one_more
from gridhop.formats.building.sums import with_sum
from gridhop.formats.errors import FormatError
from gridhop.formats.model import Choice, Comparison, Format, Repetition, Rule, Sum, Variable
from gridhop.formats.polynomial import Call, single
from gridhop.formats.syntax.facts import AnyOf, CellIs, Relation, Stated
from gridhop.formats.syntax.formulas import Index, Name, Quoted, letters_in
from gridhop.i18n import tr


def with_rules(format: Format, fact: AnyOf, stated: Stated) -> Format:
    own = names_of(fact.relations)
    conditions = [c for c in fact.conditions if not _is_about_other_items(c, fact.relations)]
    found = contexts(format, own + names_of(conditions), stated.kinds)
    fact = fact._replace(conditions=conditions)
    if fact.is_implied:
        is_for_some_values = any(one.sign in ("=", "==") for one in conditions)
        has_kinds = any(isinstance(node, Choice) for node in format.nodes.values())
        for variables in found if own and (has_kinds or is_for_some_values) else ():
            with suppress(FormatError):
                format = _with_relations(format, fact, variables, stated.line)
        return format
    if not found:
        raise FormatError(tr(APART))
    for variables in found:
        format = _with_relations(format, fact, variables, stated.line)
    return format


def with_cell(format: Format, fact: CellIs, stated: Stated) -> Format:
    """Only one grid may have this character in its alphabet."""
    cells = [one for one in format.variables() if fact.word in one.choices]
    grids = [cell for cell in cells if len(cell.indexed_by) == 2]
    if len(grids) != 1:
        raise FormatError(tr(APART))
    cell = single(Name(grids[0].name, fact.place))
    return with_rules(format, AnyOf([Relation(cell, fact.sign, single(Quoted(fact.word)))]), stated)


def with_rule(format: Format, rule: Rule) -> Format:
    if host := host_of(format, rule):
        return revised(
            format, _in_order(replace(host, rules=with_one_more(host.rules, rule)), rule)
        )
    if rule.atoms() or not rule.holds({}):
        raise FormatError(tr(APART))
    return format


def _with_relations(
    format: Format, fact: AnyOf, variables: Mapping[str, Variable], line: int
) -> Format:
    resolver = Resolver(format, variables, is_in_each_row=fact.is_in_each_row)
    for left, _, right in fact.relations:
        resolver.bind_letters(left - right)
    stated = [
        one for one in map(resolver.comparison, fact.conditions) if not resolver.is_always(one)
    ]
    resolver.conditions += stated
    tests = tuple(map(resolver.comparison, fact.relations))
    rule = Rule(tests, line, tuple(dict.fromkeys(resolver.conditions)))
    for variable in resolver.looked_up:
        format = revised(format, replace(format.own(variable), is_looked_up=True))
    if resolver.sums:
        [(repetition, key, term)] = resolver.sums
        return with_sum(format, repetition, Sum(key, term, rule))
    resolver.share_indices()
    for repetition, variable in resolver.previous:
        repetition = format.own(repetition)
        previous = dict.fromkeys([*repetition.previous, format.own(variable)])
        format = revised(format, replace(repetition, previous=tuple(previous)))
    for repetition, variable in resolver.parallel:
        format = with_parallel(format, repetition, variable)
    for part in _without_calls(rule):
        format = with_rule(format, part)
    return format


def with_parallel(format: Format, repetition: Repetition, other: Variable) -> Format:
    """Let the items of a repetition see those of an earlier list that has the same range."""
    repetition = format.own(repetition)
    parallel = dict.fromkeys([*repetition.parallel, format.own(other)])
    return revised(format, replace(repetition, parallel=tuple(parallel)))


def _in_order(variable: Variable, rule: Rule) -> Variable:
    """The rule may say that each value is above or below the last."""
    rise = single(variable.key) - single(variable.previous_key)
    [test, *others] = rule.tests
    if others or len(rule.conditions) != 1 or test.sign != ">=":
        return variable
    if (test.left - rise).constant in (0, -1):
        return replace(variable, order=1)
    return replace(variable, order=-1) if (test.left + rise).constant in (0, -1) else variable


def _is_about_other_items(condition: Relation, relations: Sequence[Relation]) -> bool:
    """In `1 <= A_i, B_j <= 9 (1 <= j <= M)`, the brackets say nothing of A_i."""
    own = set().union(*(letters_in(side) for left, _, right in relations for side in (left, right)))
    letters = letters_in(condition.left) | letters_in(condition.right)
    return (
        bool(letters - own)
        and condition.sign in ("<", "<=", ">", ">=")
        and any(
            isinstance(side.atom, Index) or isinstance((side - side.offset).atom, Index)
            for side in (condition.left, condition.right)
        )
    )


def _without_calls(rule: Rule) -> Iterator[Rule]:
    """Split `|x| <= 9` and `M <= min(N, 9)` into plain bounds."""
    [(left, sign), *others] = rule.tests
    for factors, coefficient in left.terms if not others and sign in (">=", ">") else ():
        inner = factors[0] if len(factors) == 1 else None
        if isinstance(inner, Call) and inner.function in (
            ("min",) if coefficient > 0 else ("max", "abs")
        ):
            rest = left - single(inner) * coefficient
            cases = [*inner.arguments, *[inner.arguments[0] * -1] * (inner.function == "abs")]
            for case in cases:
                test = Comparison((rest + case * coefficient).with_whole_coefficients(), sign)
                yield from _without_calls(rule._replace(tests=(test,)))
            return
    yield rule
