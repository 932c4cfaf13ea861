"""Take a format's text through its three stages."""

from collections.abc import Sequence
from dataclasses import replace

from gridhop.formats.building import edges, properties, soundness, sums, value_types
from gridhop.formats.building.blocks import names_in, skeleton
from gridhop.formats.building.lookahead import looked_ahead
from gridhop.formats.building.promises import is_directed, require_promises_kept, stated_promises
from gridhop.formats.building.rows import fitted_to_samples, with_separators
from gridhop.formats.building.rules import with_rules
from gridhop.formats.building.scopes import APART
from gridhop.formats.errors import FormatError, at_line
from gridhop.formats.model import Format, Property
from gridhop.formats.statement.notation import Notation, Text, written
from gridhop.formats.statement.sections import notation_of
from gridhop.formats.syntax import facts
from gridhop.formats.syntax.facts import Stated
from gridhop.formats.syntax.layout import layout_of
from gridhop.formats.syntax.limits import stated_in
from gridhop.i18n import tr


def load_format(text: str) -> Format:
    """Raises FormatError."""
    return _format_of(notation_of(text))


def as_notation(text: str) -> tuple[str, FormatError | None]:
    """Return a statement as plain notation, and any error that stops it from being read."""
    notation, stop, promises = notation_of(text), None, []
    try:
        names = names_in(skeleton(layout_of(notation.layout), notation.originals))
        promises = [promise for promise, _ in stated_promises(notation, names)]
        repetitions = _format_of(notation).repetitions()
        if any(one.graph and Property.DIRECTED in one.graph.properties for one in repetitions):
            promises.append(Text(0, "The graph is directed."))
    except FormatError as error:
        stop = error
    return written(replace(notation, limits=[*notation.limits, *promises]), stop), stop


def _format_of(notation: Notation) -> Format:
    for fault in notation.faults:
        raise fault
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
    for variable in format.variables():
        soundness.require_limits(variable)
    format = fitted_to_samples(format, notation.samples)
    require_promises_kept(notation, format, names)
    soundness.require_some_input(format)
    return replace(format, notes=[*format.notes, *soundness.notes_on(format)])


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
        if not isinstance(fact := one.fact, facts.GraphIs):
            continue
        if has_arrows and Property.BOTH_WAYS in fact.properties:
            raise FormatError(tr(APART), one.line)
        # A tree that is drawn with arrows is still a tree.
        if has_arrows and not fact.properties >= {Property.CONNECTED, Property.ACYCLIC}:
            fact = fact._replace(properties=fact.properties | {Property.DIRECTED})
        with at_line(one.line):
            format = looked_ahead(edges.with_graph(format, fact, one))
    return format
