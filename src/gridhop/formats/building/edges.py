"""Find the lists that hold a graph's edges, and give one of them its stated properties."""

from collections.abc import Sequence
from dataclasses import replace

from gridhop.formats.building.properties import as_written
from gridhop.formats.building.revising import revised
from gridhop.formats.building.scopes import APART, list_of, variables_named
from gridhop.formats.errors import FormatError
from gridhop.formats.model import Format, Graph, Property, Repetition, Route, Variable
from gridhop.formats.polynomial import Atom, Polynomial, single
from gridhop.formats.syntax.facts import GraphIs, Parents, Reaches, Stated
from gridhop.formats.syntax.formulas import Name
from gridhop.i18n import N_, tr

_NO_ENDS = N_(
    "gridhop cannot tell which values are the ends of the edges; give both a limit such as "
    "1 <= u_i, v_i <= N, and name them if need be, as in: The graph of (u_i, v_i) is a tree"
)
_NO_PARENTS = N_(
    "the first node has no parent; write the list as {name}_2 ... {name}_N, with 1 <= {name}_i <= N"
)


def with_possible_graphs(format: Format) -> Format:
    """A list may hold edges if two of its values number the same nodes."""
    return revised(format, *(replace(one, graph=_graph_in(one)) for one in format.repetitions()))


def with_graph(format: Format, fact: GraphIs, stated: Stated) -> Format:
    if fact.ends:
        lists = [_named_graph(ends) for ends in variables_named(format, fact.ends, stated)]
    else:
        lists = _first_graph(format)
    if len(lists) != 1 or not (graph := lists[0].graph):
        raise FormatError(tr(_NO_ENDS))
    properties = {**dict.fromkeys(fact.properties, stated.line), **graph.properties}
    return revised(format, replace(lists[0], graph=graph._replace(properties=properties)))


def with_route(format: Format, fact: Reaches, stated: Stated) -> Format:
    format = with_graph(format, GraphIs(frozenset([Property.HAS_ROUTE])), stated)
    [edges] = _first_graph(format)
    known = {one.name: one for block in edges.parent.enclosing() for one in block.variables}

    def key_of(atom: Atom) -> Polynomial:
        if not (isinstance(atom, Name) and atom.text in known):
            raise FormatError(tr(APART))
        return single(known[atom.text].key)

    if not edges.graph or edges.graph.route:
        raise FormatError(tr(APART))
    route = Route(fact.start.replaced(key_of), fact.end and fact.end.replaced(key_of))
    return revised(format, replace(edges, graph=edges.graph._replace(route=route)))


def with_parents(format: Format, fact: Parents, stated: Stated) -> Format:
    for [variable] in variables_named(format, [fact.name], stated):
        row = list_of(variable)
        nodes, root = variable.names or (None, 0)
        if not (nodes and row.first == root + 1 and row.count == single(nodes.key) - 1):
            raise FormatError(tr(_NO_PARENTS, name=variable.name))
        format = revised(format, replace(variable, tree_line=stated.line))
    return format


def _graph_in(repetition: Repetition) -> Graph | None:
    variables = repetition.body.variables
    groups = {v.names: [end for end in variables if end.names == v.names] for v in variables}
    pairs = [(names[0], _ends_among(group)) for names, group in groups.items() if names]
    match [(nodes, ends) for nodes, ends in pairs if len(ends) == 2]:
        case [(nodes, [first, second])]:
            return Graph((first, second), nodes, {})
    return None


def _ends_among(group: list[Variable]) -> list[Variable]:
    """A colour from 1 to N-1 is no node, where two values go up to N."""
    most = max(variable.outer_range[1] for variable in group)
    return group if len(group) == 2 else [one for one in group if one.outer_range[1] == most]


def _first_graph(format: Format) -> list[Repetition]:
    """Queries may name two nodes as well. It is in doubt if only a later list looks like edges."""
    lists = [repetition for repetition in format.repetitions() if repetition.graph]
    likely = [repetition for repetition in lists if _is_counted_as_edges_are(repetition, format)]
    return [] if likely and likely[0] is not lists[0] else lists[:1]


def _is_counted_as_edges_are(repetition: Repetition, format: Format) -> bool:
    assert repetition.graph
    is_m = as_written(repetition.count, format).atom in (Name("M"), Name("m"))
    return is_m or repetition.count == single(repetition.graph.nodes.key) - 1


def _named_graph(ends: Sequence[Variable]) -> Repetition:
    repetition, names = list_of(ends[0]), ends[0].names
    are_alike = all((end.block, end.names) == (repetition.body, names) for end in ends)
    if len(ends) != 2 or not names or not are_alike:
        raise FormatError(tr(_NO_ENDS))
    if repetition.graph and set(repetition.graph.ends) == set(ends):
        return repetition
    first, second = sorted(ends, key=repetition.body.variables.index)
    return replace(repetition, graph=Graph((first, second), names[0], {}))
