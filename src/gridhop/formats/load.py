"""Take a format's text through its three stages."""

from collections.abc import Sequence
from dataclasses import replace

from gridhop.formats.building import edges, properties, soundness, sums, value_types
from gridhop.formats.building.blocks import names_in, skeleton
from gridhop.formats.building.lookahead import looked_ahead
from gridhop.formats.building.promises import is_directed, stated_promises, unkept_promises
from gridhop.formats.building.rows import fitted_to_samples, with_separators
from gridhop.formats.building.rules import with_cell, with_rules
from gridhop.formats.building.scopes import APART
from gridhop.formats.errors import FormatError, at_line
from gridhop.formats.model import Format, Property
from gridhop.formats.statement.notation import Notation
from gridhop.formats.statement.sections import notation_of, sections_of
from gridhop.formats.syntax import facts
from gridhop.formats.syntax.facts import Stated
from gridhop.formats.syntax.formulas import Names
from gridhop.formats.syntax.layout import layout_of
from gridhop.formats.syntax.limits import stated_in
from gridhop.i18n import tr


def load_format(text: str) -> Format:
    """Raises FormatError."""
    return format_of(notation_of(sections_of(text)))


def format_of(notation: Notation) -> Format:
    """Raises FormatError."""
    for fault in notation.faults:
        raise fault
    format = unchecked_format(notation)
    for fault in soundness.missing_limits(format):
        raise fault
    format = fitted_to_samples(format, notation.samples)
    for fault in unkept_promises(notation, format):
        raise fault
    soundness.require_some_input(format)
    notes = [*format.notes, *soundness.notes_on(format)]
    return replace(format, notes=notes, is_of_a_statement=notation.is_a_statement)


def names_of_layout(notation: Notation) -> Names:
    return names_in(skeleton(layout_of(notation.layout), notation.originals))


def unchecked_format(notation: Notation) -> Format:
    """It may still lack limits, and its samples may break it."""
    layout = layout_of(notation.layout)
    untyped = skeleton(layout, notation.originals)
    names = names_in(untyped)
    stated = [one for limit in notation.limits for one in stated_in(limit, names)]
    stated += [one for _, promised in stated_promises(notation, names) for one in promised]

    # Types come first, since |S| depends on them. Graphs come last, since they need bounds.
    typed = skeleton(layout, notation.originals, value_types.strings_in(untyped, stated))
    limited = _with_limits(_with_types(typed, stated), stated)
    format = with_separators(_with_graphs(limited, stated, is_directed(notation)))
    value_types.require_alphabets(format, stated)
    return format


def _with_types(format: Format, stated: Sequence[Stated]) -> Format:
    for one in stated:
        if isinstance(one.fact, facts.Alphabet | facts.Decimals):
            with at_line(one.line):
                format = value_types.with_type(format, one.fact, one)
    return format


def _with_limits(format: Format, stated: Sequence[Stated]) -> Format:
    for one in stated:
        with at_line(one.line):
            format = _with_limit(format, one)
    with at_line(stated[-1].line if stated else 1):
        return looked_ahead(format)


def _with_limit(format: Format, stated: Stated) -> Format:
    match fact := stated.fact:
        case facts.AnyOf():
            return with_rules(format, fact, stated)
        case facts.CellIs():
            return with_cell(format, fact, stated)
        case facts.Count():
            return sums.with_count(format, fact, stated)
        case facts.Occurs():
            return sums.with_occurrences(format, fact, stated)
        case facts.KindOccurs():
            return sums.with_a_query_of_kind(format, fact, stated)
        case facts.Ordered():
            return properties.with_order(format, fact, stated)
        case facts.AllDifferent():
            return properties.with_distinct(format, fact, stated)
        case facts.NoneInCommon():
            return properties.with_none_in_common(format, fact, stated)
        case facts.Permutation():
            return properties.with_permutation(format, fact, stated)
        case facts.Symmetric():
            return properties.with_symmetry(format, fact, stated)
    return format


def _with_graphs(format: Format, stated: Sequence[Stated], has_arrows: bool) -> Format:
    format = edges.with_possible_graphs(format)
    for one in stated:
        with at_line(one.line):
            format = _with_graph(format, one, has_arrows)
    return format


def _with_graph(format: Format, stated: Stated, has_arrows: bool) -> Format:
    arrows = frozenset([Property.DIRECTED] if has_arrows else [])
    match fact := stated.fact:
        case facts.Parents():
            return edges.with_parents(format, fact, stated)
        case facts.Reaches():
            directed = edges.with_graph(format, facts.GraphIs(arrows), stated)
            return edges.with_route(directed, fact, stated)
        case facts.GraphIs(properties):
            if has_arrows and Property.BOTH_WAYS in properties:
                raise FormatError(tr(APART))
            # A tree that is drawn with arrows is still a tree.
            if not properties >= {Property.CONNECTED, Property.ACYCLIC}:
                fact = fact._replace(properties=properties | arrows)
            return looked_ahead(edges.with_graph(format, fact, stated))
    return format
