"""Find the variables that a limit's names stand for, and the one that a rule belongs to."""

from collections.abc import Iterator, Sequence

from gridhop.formats.errors import FormatError
from gridhop.formats.model import Block, Choice, Format, Repetition, Role, Rule, Variable
from gridhop.formats.polynomial import Atom, Polynomial, single
from gridhop.formats.syntax.facts import Relation, Stated
from gridhop.formats.syntax.formulas import Name
from gridhop.i18n import N_, tr

APART = N_(
    "this limit ties together values that gridhop cannot draw together; "
    "keep to values of one item, as in l_i <= r_i, or write a generator, "
    "or put // before it and give stress a --validator that checks it"
)
_NO_LIST = N_("{name} is not a list in the layout; write a list as {name}_1 ... {name}_N")


def contexts(
    format: Format, names: Sequence[str], kinds: Sequence[int]
) -> list[dict[str, Variable]]:
    """Return the variables that these names stand for: once, or once for each kind of query."""
    named = [v for v in format.variables() if v.name in names and v.role is not Role.CHARACTER]
    choices = [node for node in format.nodes.values() if isinstance(node, Choice)]
    blocks = [(kind, number) for one in choices for number, kind in enumerate(one.kinds, 1)]
    found = []
    for kind, number in blocks or [(format.top, 0)]:
        visible = {variable.name: variable for variable in named if _is_visible(variable, kind)}
        has_its_own = any(kind in variable.block.enclosing() for variable in visible.values())
        is_meant = not kinds or (number in kinds and has_its_own)
        if is_meant and len(visible) == len(set(names)) and visible not in found:
            found.append(visible)
    return found


def variables_named(format: Format, names: Sequence[Name], stated: Stated) -> list[list[Variable]]:
    """Return them in the order of the names, for each context."""
    if not (found := contexts(format, [name.text for name in names], stated.kinds)):
        raise FormatError(tr(APART))
    return [[variables[name.text] for name in names] for variables in found]


def list_of(variable: Variable) -> Repetition:
    if not variable.block.repetitions():
        raise FormatError(tr(_NO_LIST, name=variable.name))
    return variable.block.repetitions()[-1]


def counts_the_cases(repetition: Repetition, format: Format) -> bool:
    """An outermost list of T items is a list of cases."""
    counts = (one for one in format.top.variables if one.name in ("T", "t"))
    return any(repetition.count == single(one.key) for one in counts)


def names_of(relations: Sequence[Relation]) -> list[str]:
    return [name for left, _, right in relations for side in (left, right) for name in _names(side)]


def host_of(format: Format, rule: Rule) -> Variable | None:
    """Return the last value that a rule needs, if all that it needs is known by then."""
    atoms = rule.atoms()
    hosts = [v for v in format.variables() if v.key in atoms or v.previous_key in atoms]
    if not hosts:
        return None
    known: set[Atom] = {v.key for block in hosts[-1].block.enclosing() for v in block.variables}
    for repetition in hosts[-1].block.repetitions():
        known |= {repetition.key, *(total.key for total in repetition.sums)}
        known |= {variable.key for variable in repetition.parallel}
        known |= {variable.previous_key for variable in repetition.previous}
        known |= {variable.mirror_key for variable in repetition.mirrored}
    return hosts[-1] if atoms <= known else None


def with_one_more(rules: tuple[Rule, ...], rule: Rule) -> tuple[Rule, ...]:
    is_known = any((old.tests, old.conditions) == (rule.tests, rule.conditions) for old in rules)
    return rules if is_known else (*rules, rule)


def _is_visible(variable: Variable, kind: Block) -> bool:
    around = variable.block.enclosing()
    return kind in around or not any(block.owner is kind.owner for block in around[1:])


def _names(polynomial: Polynomial) -> Iterator[str]:
    for atom in polynomial.atoms():
        if isinstance(atom, Name):
            yield atom.text
            yield from (name for subscript in atom.subscripts for name in _names(subscript))
