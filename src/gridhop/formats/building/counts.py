"""Find the values that say how long a list is, and those that number the items of one."""

from collections import Counter
from dataclasses import replace

from gridhop.formats.building.revising import revised
from gridhop.formats.model import Format, Repetition, Variable
from gridhop.formats.polynomial import Polynomial


def with_counts(format: Format) -> Format:
    """The bounds must be known."""
    counts = {one: _count_variable(format, one) for one in format.repetitions()}
    degrees = Counter[Variable]()
    for repetition in format.repetitions():
        sized = [one for one in repetition.body.repetitions() if one.last.constant is None]
        for outer in sized:
            named = (format.nodes.get(str(atom)) for atom in outer.last.atoms())
            for count in (one for one in [counts[outer], *named] if isinstance(one, Variable)):
                inside = [one for one in sized if count.block in one.parent.enclosing()]
                degrees[count] = max(degrees[count], len(inside), 1)
    variables = [
        replace(variable, names=_numbered_by(format, variable), size_degree=degrees[variable])
        for variable in format.variables()
    ]
    lists = [replace(repetition, count_variable=count) for repetition, count in counts.items()]
    return revised(format, *variables, *lists)


def _plain_variable(format: Format, polynomial: Polynomial) -> Variable | None:
    """Return the N of N or of N - 1."""
    node = format.nodes.get(str((polynomial - polynomial.offset).atom))
    return node if isinstance(node, Variable) else None


def _count_variable(format: Format, repetition: Repetition) -> Variable | None:
    """The length of a string may be fixed by a limit such as |S| = N."""
    if not (count := _plain_variable(format, repetition.last)):
        return None
    equal = [bound.rest for bound in count.bounds if bound.rule.tests[0].sign == "=="]
    return next(filter(None, (_plain_variable(format, other) for other in equal)), count)


def _numbered_by(format: Format, variable: Variable) -> tuple[Variable, int] | None:
    names, least = variable.names, variable.outer_range[0]
    if variable.decimals or not 0 <= least <= 2:
        return names
    for bound in variable.bounds:
        count, beyond = _plain_variable(format, bound.rest), bound.rest.offset
        is_an_upper_end = bound.slope.constant == -1 and not bound.rule.conditions
        if not (count and is_an_upper_end and count.block is not variable.block):
            continue
        if least > 0 and -2 <= beyond <= 0:
            names = count, 1
        elif least == 0 and -2 <= beyond < 0:
            names = count, 0
    return names
