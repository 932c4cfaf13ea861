"""Turn chains of comparisons into facts."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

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
from gridhop.formats.syntax.formulas import ELLIPSIS, Chain, Index, Name, require_every_item


def facts_of(chains: Sequence[Chain], conditions: Sequence[Relation] = ()) -> Iterator[Fact]:
    """A chain that only says which items are meant, as 1 <= i <= N does, is a condition too."""
    ranges = [chain for chain in chains if _is_range_of_index(chain)]
    conditions = [*conditions, *relations_of(ranges)]
    if len(ranges) == len(chains):
        raise NotUnderstood("")
    for chain in chains:
        if chain in ranges:
            continue
        if different := _all_different(chain):
            if not all(_only_tells_items_apart(condition) for condition in conditions):
                raise NotUnderstood("")
            yield different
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


def _only_tells_items_apart(condition: Relation) -> bool:
    sides = condition.left, condition.right
    indices = [side for side in sides if any(isinstance(a, Index) for a in side.atoms())]
    are_plain = all(isinstance(one.atom, Index) for side in indices for one in members(side))
    return bool(indices) and are_plain and condition.sign in ("!=", "<", "<=", ">", ">=")


def members(operand: Polynomial) -> Sequence[Polynomial]:
    atom = operand.atom
    is_group = isinstance(atom, Call) and atom.function in ("tuple", "set")
    return atom.arguments if is_group and isinstance(atom, Call) else [operand]


def _all_different(chain: Chain) -> AllDifferent | None:
    """Read `A_i != A_j`, and the same of tuples."""
    if list(chain.signs) != ["!="] or any(len(group) > 1 for group in chain.operands):
        return None
    left, right = ([one.atom for one in members(group[0])] for group in chain.operands)
    names = [[a for a in side if isinstance(a, Name) and a.subscripts] for side in (left, right)]
    texts = [[name.text for name in side] for side in names]
    subscripts = [{name.subscripts for name in side} for side in names]
    if (
        len(left) != len(texts[0])
        or sorted(texts[0]) != sorted(texts[1])
        or len(left) != len(right)
    ):
        return None
    if len(subscripts[0]) > 1 or len(subscripts[1]) > 1 or subscripts[0] == subscripts[1]:
        return None
    mine, other = subscripts[0].pop(), subscripts[1].pop()
    if not all(isinstance(subscript.atom, Index) for subscript in mine + other):
        return None
    if len(mine) > 1 and (mine[-1] == other[-1] or set(mine) == set(other)):  # Only some differ.
        return None
    outer = chain.operands[0][0].atom
    is_set = isinstance(outer, Call) and outer.function == "set"
    return AllDifferent(
        names[0], is_set or texts[0] != texts[1], len(mine) > 1 and mine[0] == other[0]
    )


def _none_in_common(chain: Chain) -> NoneInCommon | None:
    """Read `A_i != B_j`, and the same of tuples."""
    if list(chain.signs) != ["!="] or any(len(group) > 1 for group in chain.operands):
        return None
    sides = [members(group[0]) for group in chain.operands]
    left, right = ([one.atom for one in side if isinstance(one.atom, Name)] for side in sides)
    if not len(left) == len(right) == len(sides[0]) == len(sides[1]):
        return None
    match [list({name.subscripts for name in side}) for side in (left, right)]:
        case [[[mine]], [[other]]] if mine != other:
            are_letters = isinstance(mine.atom, Index) and isinstance(other.atom, Index)
            are_other_lists = {name.text for name in left}.isdisjoint(name.text for name in right)
            return NoneInCommon(left, right) if are_letters and are_other_lists else None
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
