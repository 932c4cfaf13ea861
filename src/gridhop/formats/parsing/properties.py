"""Give the variables of the layout their types, and its lists their properties."""

import re
from collections.abc import Iterator, Sequence

from gridhop.formats.errors import FormatError
from gridhop.formats.model import Distinct, Format, Graph, Repetition, Variable
from gridhop.formats.parsing.blocks import new_repetition, share_index
from gridhop.formats.parsing.facts import (
    AllDifferent,
    Alphabet,
    AnyOf,
    Decimals,
    GraphIs,
    Integers,
    Ordered,
    Permutation,
    Relation,
    Stated,
)
from gridhop.formats.parsing.formulas import ANY_INDEX, Index, Name
from gridhop.formats.parsing.rules import APART, add_rules, contexts, no_alphabet
from gridhop.formats.polynomial import Atom, Call, Polynomial, number, single
from gridhop.i18n import N_, tr

_NO_LIST = N_("{name} is not a list in the layout; write a list as {name}_1 ... {name}_N")
_NO_ENDS = N_(
    "gridhop cannot tell which values are the ends of the edges; give both a limit such as "
    "1 <= u_i, v_i <= N, and name them if need be, as in: The graph of (u_i, v_i) is a tree"
)


def _variables(format: Format, names: Sequence[Name], stated: Stated) -> Iterator[list[Variable]]:
    found = list(contexts(format, [name.text for name in names], stated.kinds))
    if not found:
        raise FormatError(tr(APART))
    return ([variables[name.text] for name in names] for variables in found)


def add_type(format: Format, fact: Alphabet | Decimals, stated: Stated) -> None:
    for [variable] in _variables(format, [fact.name], stated):
        if isinstance(fact, Decimals):
            variable.decimals, variable.pads_decimals = fact.places, fact.is_exact
            continue
        is_of_a_character = len(fact.name.subscripts) > variable.subscripts > 0
        if fact.is_string or is_of_a_character or variable.characters:
            variable = variable.characters or _make_string(variable)
        elif all(re.fullmatch(r"0|-?[1-9][0-9]{0,99}", word) for word in fact.words):
            _require_every_item(fact.name)
            variable.allowed, variable.type_line = sorted(map(int, fact.words)), stated.line
            continue
        _require_every_item(fact.name)
        if variable.choices and fact.words and set(fact.words) != set(variable.choices):
            raise FormatError(tr("{name} is described twice", name=fact.name.text))
        if fact.words:
            variable.choices, variable.type_line = fact.words, stated.line


def require_alphabets(format: Format, stated: Sequence[Stated]) -> None:
    """With no alphabet, |S| would be read as the size of a number, where a length was meant."""
    integers = {name for one in stated if isinstance(one.fact, Integers) for name in one.fact.names}
    relations = (r for one in stated if isinstance(one.fact, AnyOf) for r in one.fact.relations)
    for left, sign, right in relations:
        for side in (left, right):
            if not (isinstance(bars := side.atom, Call) and bars.function == "abs"):
                continue
            name = bars.arguments[0].atom
            is_at_least = sign == "=" or (side is right and "<" in sign and left.constant != 0)
            for variable in format.variables():
                if isinstance(name, Name) and variable.name == name.text not in integers:
                    is_number = not (variable.characters or variable.decimals)
                    if is_number and (is_at_least or name.text in ("S", "T", "s", "t")):
                        raise no_alphabet(variable)


def _require_every_item(name: Name) -> None:
    if not all(isinstance(subscript.atom, Index) for subscript in name.subscripts):
        raise FormatError(tr("say this of every item, as in: {name}_i is L or R", name=name.text))


def _make_string(length: Variable) -> Variable:
    """Put a row of characters in the place of a value, which then stands for their number."""
    row = new_repetition(length.block, f"item of {length.key}", length.line, 1, "")
    row.last = single(length.key)
    character = Variable(
        f"{length.name} character", f"character of {length.key}", length.line, row.body
    )
    row.body.variables.append(character)
    row.body.parts.append([character])
    for line in length.block.parts:
        if isinstance(line, list) and length in line:
            line[line.index(length)] = row
    length.characters, length.is_printed = character, False
    return character


def _list_of(variable: Variable) -> Repetition:
    if not variable.block.repetitions():
        raise FormatError(tr(_NO_LIST, name=variable.name))
    return variable.block.repetitions()[-1]


def _as_written(polynomial: Polynomial, format: Format) -> Polynomial:
    """Give back the names of a polynomial's keys, so that it can stand in a new fact."""
    names: dict[Atom, Polynomial] = {v.key: single(Name(v.name)) for v in format.variables()}
    return polynomial.replaced(names.get)


def _plain(polynomial: Polynomial) -> Polynomial:
    return polynomial.replaced(lambda a: single(Name(a.text)) if isinstance(a, Name) else None)


def add_order(format: Format, fact: Ordered, stated: Stated) -> None:
    for [variable] in _variables(format, [fact.first], stated):
        row = _list_of(variable)
        ends = [_plain(name.subscripts[-1]) for name in (fact.first, fact.last) if name.subscripts]
        if ends and ends != [number(row.first), _as_written(row.last, format)]:
            raise FormatError(
                tr("an order must run over a whole list, as in A_1 < A_2 < ... < A_N")
            )
    before, after = (single(Name(fact.first.text, (at,))) for at in (ANY_INDEX - 1, ANY_INDEX))
    add_rules(format, AnyOf([Relation(before, fact.sign, after)]), stated)


def add_distinct(format: Format, fact: AllDifferent, stated: Stated) -> None:
    for variables in _variables(format, fact.names, stated):
        last = max(variables, key=format.variables().index)
        scope, repetitions = _list_of(last), last.block.repetitions()
        if last.subscripts > 1 and not fact.is_within_row:
            scope = repetitions[-last.subscripts :][0]
        if len(fact.names[0].subscripts) > max(last.subscripts, 1):
            raise FormatError(tr(APART))
        for other in variables:
            if other.block is not last.block and (
                other.characters or not share_index(repetitions[-1], other)
            ):
                raise FormatError(tr(APART))
        distinct = Distinct(tuple(variables), scope, stated.line, fact.is_unordered)
        scope.distinct.append(distinct)
        if len(variables) == 1 and not last.characters and not last.distinct:
            last.distinct = distinct
        else:
            last.block.distinct.append(distinct)


def add_permutation(format: Format, fact: Permutation, stated: Stated) -> None:
    for [variable] in _variables(format, [fact.name], stated):
        most = fact.least + _as_written(_list_of(variable).count, format) - 1
        if fact.most and _plain(fact.most) != most:
            raise FormatError(
                tr("{name} has another length than this permutation", name=variable.name)
            )
        value = single(Name(fact.name.text))
        for relation in (Relation(fact.least, "<=", value), Relation(value, "<=", most)):
            add_rules(format, AnyOf([relation]), stated)
    add_distinct(format, AllDifferent([Name(fact.name.text)], is_within_row=True), stated)


def find_graphs(format: Format) -> None:
    """A list may hold edges if two of its values number the same nodes."""
    for repetition in format.repetitions():
        variables = repetition.body.variables
        groups = {v.names: [end for end in variables if end.names == v.names] for v in variables}
        pairs = [(names[0], ends) for names, ends in groups.items() if names and len(ends) == 2]
        if len(pairs) == 1:
            [(nodes, [first, second])] = pairs
            repetition.graph = Graph((first, second), nodes, {})


def add_graph(format: Format, fact: GraphIs, stated: Stated) -> None:
    if fact.ends:
        lists = [_named_graph(ends) for ends in _variables(format, fact.ends, stated)]
    else:
        lists = [repetition for repetition in format.repetitions() if repetition.graph]
        if len(lists) > 1:  # Queries may name two nodes as well.
            lists = [r for r in lists if r.graph and _is_count_of_edges(r, r.graph.nodes, format)]
    if len(lists) != 1 or not (graph := lists[0].graph):
        raise FormatError(tr(_NO_ENDS))
    properties = {**dict.fromkeys(fact.properties, stated.line), **graph.properties}
    lists[0].graph = graph._replace(properties=properties)


def _is_count_of_edges(repetition: Repetition, nodes: Variable, format: Format) -> bool:
    is_m = _as_written(repetition.count, format).atom in (Name("M"), Name("m"))
    return is_m or repetition.count == single(nodes.key) - 1


def _named_graph(ends: Sequence[Variable]) -> Repetition:
    repetition, names = _list_of(ends[0]), ends[0].names
    if (
        len(ends) != 2
        or not names
        or any((e.block, e.names) != (repetition.body, names) for e in ends)
    ):
        raise FormatError(tr(_NO_ENDS))
    if not repetition.graph or set(repetition.graph.ends) != set(ends):
        first, second = sorted(ends, key=repetition.body.variables.index)
        repetition.graph = Graph((first, second), names[0], {})
    return repetition
