"""Turn chains of comparisons into facts."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from gridhop.formats.errors import NotUnderstood
from gridhop.formats.polynomial import Call, Polynomial, single
from gridhop.formats.syntax.facts import (
    AllDifferent,
    AnyOf,
    Fact,
    NoneInCommon,
    Ordered,
    Relation,
    Symmetric,
)
from gridhop.formats.syntax.formulas import (
    ELLIPSIS,
    Chain,
    Index,
    Name,
    letters_in,
    require_every_item,
)


def facts_of(chains: Sequence[Chain], conditions: Sequence[Relation] = ()) -> Iterator[Fact]:
    """A chain that only says which items are meant, as 1 <= i <= N does, is a condition too."""
    ranges = [chain for chain in chains if _is_range_of_index(chain)]
    conditions = [*conditions, *relations_of(ranges)]
    if len(ranges) == len(chains):
        raise NotUnderstood("")
    for chain in chains:
        if chain in ranges:
            continue
        if different := _as_all_different(chain):
            if not all(_only_tells_items_apart(condition) for condition in conditions):
                raise NotUnderstood("")
            yield different._replace(ranges=_ranges_of_items(different, conditions))
            continue
        if apart := _none_in_common(chain):
            if not all(_only_tells_items_apart(one) and one.sign != "!=" for one in conditions):
                raise NotUnderstood("")
            yield apart
            continue
        if [ELLIPSIS] in chain.operands:
            equalities, chain = _without_equal_ends(chain)
            yield from (AnyOf([relation]) for relation in equalities)
            ordered, chain = _without_ellipsis(chain)
            if any(not _is_about_items(c.left - c.right) for c in conditions):
                raise NotUnderstood("")
            yield ordered
        for relation in _each_link(chain):
            if (matrix := _mirrored(relation)) and all(map(_only_tells_items_apart, conditions)):
                yield Symmetric(matrix)
            elif not _is_about_items(relation.left - relation.right):
                yield from (AnyOf(relations, conditions) for relations in _spelt_out(relation))
        yield from (AnyOf([relation], conditions, is_implied=True) for relation in _implied(chain))


def relations_of(chains: Sequence[Chain]) -> list[Relation]:
    return [
        Relation(left, sign, right)
        for operands, signs in chains
        for at, sign in enumerate(signs)
        for left, right in product(operands[at], operands[at + 1])
    ]


def _each_link(chain: Chain) -> list[Relation]:
    """In `A = B = 0`, each of them is 0."""
    *others, [last, *more] = chain.operands
    if (
        len(chain.signs) > 1
        and set(chain.signs) == {"="}
        and last.constant is not None
        and not more
    ):
        return [Relation(one, "=", last) for group in others for one in group]
    return relations_of([chain])


def _implied(chain: Chain) -> Iterator[Relation]:
    """A kind of query may lack the value between two others, as it may lack r in l < r <= N."""
    for start, end in combinations(range(len(chain.operands)), 2):
        if end - start > 1 and set(chain.signs[start:end]) <= {"<", "<="}:
            pairs = product(chain.operands[start], chain.operands[end])
            yield from (Relation(left, "<=", right) for left, right in pairs)


def _is_about_items(polynomial: Polynomial) -> bool:
    atoms = list(polynomial.atoms())
    has_item = any(isinstance(a, Name) and a.subscripts for a in atoms)
    is_count = all(not isinstance(a, Name) or not a.subscripts for a in atoms)
    return any(isinstance(atom, Index) for atom in atoms) and is_count and not has_item


def _is_range_of_index(chain: Chain) -> bool:
    return (
        any(isinstance(o.atom, Index) for group in chain.operands for o in group)
        and all(
            any(isinstance(atom, Index) for atom in (relation.left - relation.right).atoms())
            for relation in relations_of([chain])
        )
        and not any(
            isinstance(o.atom, Name) and o.atom.subscripts
            for group in chain.operands[1:-1] or chain.operands
            for o in group
        )
    )


def _ranges_of_items(different: AllDifferent, conditions: Sequence[Relation]) -> list[Relation]:
    """In A_i != A_j, both letters number the one list. So j <= K is written as i <= K."""
    own, *further = different.names[0].subscripts
    if further:
        return []

    def with_its_letter(side: Polynomial) -> Polynomial:
        return side.replaced(lambda atom: own if isinstance(atom, Index) else None)

    ranges = (one for one in conditions if not (letters_in(one.left) and letters_in(one.right)))
    return [Relation(with_its_letter(a), sign, with_its_letter(b)) for a, sign, b in ranges]


def _only_tells_items_apart(condition: Relation) -> bool:
    sides = condition.left, condition.right
    indices = [side for side in sides if any(isinstance(a, Index) for a in side.atoms())]
    are_plain = all(isinstance(one.atom, Index) for side in indices for one in members(side))
    return bool(indices) and are_plain and condition.sign in ("!=", "<", "<=", ">", ">=")


def members(operand: Polynomial) -> Sequence[Polynomial]:
    atom = operand.atom
    is_group = isinstance(atom, Call) and atom.function in ("tuple", "set")
    return atom.arguments if is_group and isinstance(atom, Call) else [operand]


class _Items(NamedTuple):
    """One side of a `!=`: an item of a list, or a tuple of items that have the same indices."""

    names: list[Name]
    indices: Sequence[Polynomial]

    @property
    def lists(self) -> list[str]:
        return [name.text for name in self.names]


def _unequal_items(chain: Chain) -> tuple[_Items, _Items] | None:
    """Return the sides, if they have as many items, with letters as indices that are not alike."""
    if list(chain.signs) != ["!="] or any(len(group) > 1 for group in chain.operands):
        return None
    left, right = (_items_in(group[0]) for group in chain.operands)
    if left and right and len(left.names) == len(right.names) and left.indices != right.indices:
        return left, right
    return None


def _items_in(operand: Polynomial) -> _Items | None:
    atoms = [member.atom for member in members(operand)]
    names = [atom for atom in atoms if isinstance(atom, Name) and atom.subscripts]
    if len(names) < len(atoms) or len({name.subscripts for name in names}) != 1:
        return None
    indices = names[0].subscripts
    return _Items(names, indices) if all(isinstance(one.atom, Index) for one in indices) else None


def _as_all_different(chain: Chain) -> AllDifferent | None:
    """Read `A_i != A_j`, and the same of tuples."""
    if not (sides := _unequal_items(chain)):
        return None
    left, right = sides
    if sorted(left.lists) != sorted(right.lists):
        return None
    is_matrix = len(left.indices) > 1
    is_same_column = left.indices[-1] == right.indices[-1]
    is_mirrored = set(left.indices) == set(right.indices)
    if is_matrix and (is_same_column or is_mirrored):  # Then only some of its items differ.
        return None
    outer = chain.operands[0][0].atom
    is_a_set = isinstance(outer, Call) and outer.function == "set"
    is_crossed = left.lists != right.lists  # As in (A_i, B_i) != (B_j, A_j).
    is_in_either_order = is_a_set or is_crossed
    is_within_a_row = is_matrix and left.indices[0] == right.indices[0]
    return AllDifferent(left.names, is_in_either_order, is_within_a_row)


def _none_in_common(chain: Chain) -> NoneInCommon | None:
    """Read `A_i != B_j`, and the same of tuples."""
    if not (sides := _unequal_items(chain)):
        return None
    left, right = sides
    if len(left.indices) == len(right.indices) == 1 and set(left.lists).isdisjoint(right.lists):
        return NoneInCommon(left.names, right.names)
    return None


def _mirrored(relation: Relation) -> Name | None:
    """Read `A_{i,j} = A_{j,i}`."""
    match relation.left.atom, relation.sign, relation.right.atom:
        case Name(text, [i, j]) as name, "=" | "==", other if other == Name(text, (j, i)) != name:
            return name if isinstance(i.atom, Index) and isinstance(j.atom, Index) else None
    return None


def either_of(
    options: Sequence[Sequence[Relation]], conditions: Sequence[Relation]
) -> Iterator[AnyOf]:
    """All the relations of one option must hold, as in `A = -1 or 1 <= A <= N`."""
    match options:
        case [[only], [low, high]] | [[low, high], [only]] if only.sign == "=":
            value, gap = only.left, (low.left - only.right).constant
            if not (low.right == value == high.left and {low.sign, high.sign} <= {"<", "<="}):
                raise NotUnderstood("or")
            if gap is None or gap < 0:
                raise NotUnderstood("or")
            yield AnyOf([Relation(only.right, "<=", value)], conditions)
            yield from (AnyOf([high], conditions), AnyOf([only, low], conditions))
        case _ if all(len(option) == 1 for option in options):
            yield AnyOf([option[0] for option in options], conditions)
        case _:
            raise NotUnderstood("or")


def _without_equal_ends(chain: Chain) -> tuple[list[Relation], Chain]:
    """In `1 = A_1 < ... < A_N`, the first item is 1, and so all are at least 1."""
    operands, signs, equalities = chain.operands, list(chain.signs), []
    weak = signs[len(signs) // 2][0] + "="
    for at in {0, len(signs) - 1}:
        if signs[at] == "=" and weak in ("<=", ">="):
            equalities += relations_of([Chain(operands[at : at + 2], ["="])])
            signs[at] = weak
    return equalities, Chain(operands, signs)


def _without_ellipsis(chain: Chain) -> tuple[Ordered, Chain]:
    """Read `1 <= A_1 < A_2 < ... < A_N <= K` as an order, and as `1 <= A_i <= K`."""
    at = list(chain.operands).index([ELLIPSIS])
    atoms = [group[0].atom if len(group) == 1 else None for group in chain.operands]
    listed = atoms[at - 1] if 0 < at < len(atoms) - 1 else None
    if not (isinstance(listed, Name) and listed.subscripts):
        raise NotUnderstood("...")
    items = {n: a for n, a in enumerate(atoms) if isinstance(a, Name) and a.text == listed.text}
    start, end = min(items), max(items)
    require_every_item([group[0] for group in chain.operands[start : end + 1]])
    signs = set(chain.signs[start:end])
    if end < at or len(items) != end - start or len(signs) > 1 or signs & {"!=", "=", "=="}:
        raise NotUnderstood("...")
    # A bound on the smallest item is one on all of them only if it points the same way.
    if any(sign[0] != chain.signs[start][0] for sign in chain.signs):
        raise NotUnderstood("...")
    any_item = single(listed.any_item())
    operands = [*chain.operands[:start], [any_item], *chain.operands[end + 1 :]]
    rest = Chain(operands, [*chain.signs[:start], *chain.signs[end:]])
    return Ordered(items[start], items[end], signs.pop()), rest


def _spelt_out(relation: Relation) -> Iterator[list[Relation]]:
    """Yield lists of simpler relations. One in each list must hold."""
    left, sign, right = relation
    if len(members(left)) == len(members(right)) > 1 and sign in ("!=", "=", "=="):
        pairs = [Relation(a, sign, b) for a, b in zip(members(left), members(right), strict=True)]
        yield from [pairs] if sign == "!=" else ([pair] for pair in pairs)
    else:
        yield [relation]
