"""Give the variables of the layout their types: strings, choices and real numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridhop.formats.building.revising import revised
from gridhop.formats.building.scopes import variables_named
from gridhop.formats.errors import FormatError, at_line
from gridhop.formats.model import Format, Repetition, Role, Variable
from gridhop.formats.polynomial import Call, Polynomial
from gridhop.formats.syntax.facts import Alphabet, AnyOf, Decimals, Integers, Relation, Stated
from gridhop.formats.syntax.formulas import Index, Name
from gridhop.i18n import N_, tr

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,99}")


def no_alphabet(variable: Variable) -> FormatError:
    return no_alphabet_for(variable.label, variable.line)


def no_alphabet_for(name: str, line: int) -> FormatError:
    message = N_("{name} has no alphabet; add a line such as: {name} consists of lowercase letters")
    return FormatError(tr(message, name=name), line, f"{name} consists of ...")


def strings_in(format: Format, stated: Sequence[Stated]) -> set[str]:
    """Return the key of each variable that is said to be a string, or to have characters."""
    sides = (side for left, _, right in _relations(stated) for side in (left, right))
    measured = {_name_in_bars(side) for side in sides}
    strings = set()
    for one in stated:
        if not isinstance(fact := one.fact, Alphabet):
            continue
        with at_line(one.line):
            for [variable] in variables_named(format, [fact.name], one):
                has_one_more_index = len(fact.name.subscripts) > variable.subscripts
                has_characters = variable.subscripts or variable.name in measured
                if fact.is_string or (has_one_more_index and has_characters):
                    strings.add(variable.key)
    return strings


def with_type(format: Format, fact: Alphabet | Decimals, stated: Stated) -> Format:
    variables = [variable for [variable] in variables_named(format, [fact.name], stated)]
    if isinstance(fact, Decimals):
        typed = [replace(v, decimals=fact.places, pads_decimals=fact.is_exact) for v in variables]
    else:
        typed = [_with_alphabet(variable, fact, stated.line) for variable in variables]
    return revised(format, *typed)


def require_alphabets(format: Format, stated: Sequence[Stated]) -> None:
    """With no alphabet, |S| would be read as the size of a number, where a length may be meant."""
    integers = {name for one in stated if isinstance(one.fact, Integers) for name in one.fact.names}
    numbers = {
        variable.name: variable
        for variable in format.variables()
        if variable.role is Role.VALUE and not (variable.characters or variable.decimals)
    }
    for left, sign, right in _relations(stated):
        for side in (left, right):
            name = _name_in_bars(side)
            is_at_least = sign == "=" or (side is right and "<" in sign and left.constant != 0)
            is_doubtful = is_at_least or name in ("S", "T", "s", "t")
            if name in numbers and name not in integers and is_doubtful:
                raise no_alphabet(numbers[name])


def _with_alphabet(variable: Variable, fact: Alphabet, line: int) -> Variable:
    if not all(isinstance(subscript.atom, Index) for subscript in fact.name.subscripts):
        message = N_("say this of every item, as in: {name}_i is L or R")
        raise FormatError(tr(message, name=fact.name.text))
    if " " in fact.words:
        _require_a_line_of_its_own(variable)
    if not variable.characters and all(map(_WHOLE_NUMBER.fullmatch, fact.words)):
        return replace(variable, allowed=sorted(map(int, fact.words)), type_line=line)
    variable = variable.characters or variable
    if variable.choices and fact.words and set(fact.words) != set(variable.choices):
        raise FormatError(tr("{name} is described twice", name=fact.name.text))
    return replace(variable, choices=fact.words, type_line=line) if fact.words else variable


def _require_a_line_of_its_own(string: Variable) -> None:
    row, around = string.characters and string.characters.block.owner, string.block.owner
    is_in_a_row = isinstance(around, Repetition) and around.separator != "\n"
    if is_in_a_row or (row,) not in string.block.parts:
        message = N_("{name} may hold spaces, so it must be a string with a line of its own")
        raise FormatError(tr(message, name=string.label))


def _relations(stated: Sequence[Stated]) -> Iterator[Relation]:
    for one in stated:
        yield from one.fact.relations if isinstance(one.fact, AnyOf) else ()


def _name_in_bars(side: Polynomial) -> str:
    bars = side.atom
    inside = bars.arguments[0].atom if isinstance(bars, Call) else None
    is_in_bars = isinstance(bars, Call) and bars.function in ("abs", "length")
    return inside.text if is_in_bars and isinstance(inside, Name) else ""
