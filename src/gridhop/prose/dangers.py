"""Stop at the limits that a statement in prose often leaves to common sense."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gridhop.formats.building.soundness import no_limit
from gridhop.formats.errors import FormatError
from gridhop.formats.model import Property
from gridhop.formats.polynomial import Polynomial
from gridhop.formats.statement.notation import Text
from gridhop.formats.syntax import facts
from gridhop.formats.syntax.formulas import Name
from gridhop.formats.syntax.limits import stated_in
from gridhop.i18n import N_, tr
from gridhop.prose.lines import Line, Plan

_UNSAID = N_("the statement does not say whether this holds: {limit}")
_ENDS_OF_A_RANGE = [("l", "r"), ("L", "R")]
_NUMBER_ITEMS = {"l", "r", "L", "R", "u", "v"}
_ALL_DIFFERENT = re.compile(
    r"(?i)\b(?:all|pairwise)(?: \w+){0,4} are (?:distinct|different|unique)"
)
_DOT_OF_THOUSANDS = re.compile(r"(?:(?<=[1-9])|(?<=\d0))\.(?=\d{3}(?!\d))")
_ONE_WAY = re.compile(r"(?i)(?<!un)(?<!bi)directed|one-way|unidirectional|[有单]向")

Order = set[tuple[str, str]]  # The first of each pair is at most the second. A number is "".


def unsaid(plan: Plan, limits: Sequence[Text], story: str) -> Iterator[FormatError]:
    stated = []
    for text in limits:
        with suppress(FormatError):
            stated += [one.fact for one in stated_in(text, plan.names)]
    yield from _thousands_with_a_dot(limits)
    order = _order_in(stated)
    graph = {one for fact in stated if isinstance(fact, facts.GraphIs) for one in fact.properties}
    is_any_distinct = any(isinstance(one, facts.AllDifferent | facts.Permutation) for one in stated)
    if not is_any_distinct and _ALL_DIFFERENT.search(story):
        yield from _numberings(plan, order)
    for line in plan.lines:
        yield from _counts_with_no_least(line, plan, order)
        for limit in [
            *_ranges(line, order, story),
            *_places(line, plan, order),
            *_graph(line, plan, order, graph, story),
        ]:
            yield FormatError(tr(_UNSAID, limit=limit), line.place, limit)


def _thousands_with_a_dot(limits: Sequence[Text]) -> Iterator[FormatError]:
    """Some writers mean a hundred thousand by 100.000."""
    for line, text in limits:
        if (proposal := _DOT_OF_THOUSANDS.sub("", text)) != text:
            yield FormatError(tr(_UNSAID, limit=proposal), line, proposal)


def _numberings(plan: Plan, order: Order) -> Iterator[FormatError]:
    """N numbers up to N may be those that the story calls distinct."""
    for line, item in plan.items:
        if (item.stem, item.last or line.times) in order:
            limit = f"All {line.label(item)} are distinct."
            yield FormatError(tr(_UNSAID, limit=limit), line.place, limit)


def _order_in(stated: Sequence[facts.Fact]) -> Order:
    order: Order = set()
    for fact in stated:
        if isinstance(fact, facts.Alphabet | facts.Permutation):
            order.add(("", fact.name.text))
        for left, sign, right in fact.relations if isinstance(fact, facts.AnyOf) else ():
            for lower, upper in [(left, right)] * ("<" in sign or sign == "=") + [(right, left)] * (
                ">" in sign or sign == "="
            ):
                order |= {(a, b) for a in _names(lower) for b in _names(upper)}
    return order


def _names(side: Polynomial) -> set[str]:
    return {atom.text for atom in side.atoms() if isinstance(atom, Name)} or {""}


def _counts_with_no_least(line: Line, plan: Plan, order: Order) -> Iterator[FormatError]:
    """The notation would let a count be 0, and no test may have that."""
    for item in line.items:
        has_most = any(lower == item.stem for lower, _ in order)
        has_least = any(upper == item.stem for _, upper in order)
        if has_most and not has_least and _counts_something(item.stem, plan):
            yield no_limit(item.stem, line.place, has_high=True)


def _counts_something(name: str, plan: Plan) -> bool:
    counts = [
        plan.cases,
        *(line.times for line in plan.lines),
        *(item.last for _, item in plan.items),
    ]
    lengths = (limit for _, item in plan.items if item.is_a_string for limit in item.limits)
    return any(
        re.search(rf"(?<![A-Za-z]){re.escape(name)}\b", one or "") for one in [*counts, *lengths]
    )


def _names_of(line: Line) -> list[str]:
    in_kinds = [word for kind in line.kinds for word in kind.split()[1:]]
    return [*(item.stem for item in line.items if not item.is_a_string), *in_kinds]


def _ranges(line: Line, order: Order, story: str) -> Iterator[str]:
    names = _names_of(line)
    in_brackets = re.findall(r"\[ ?(\w)(?:_\w)? ?(?:,|…|~) ?(\w)(?:_\w)? ?\]", story)
    for first, last in dict.fromkeys([*_ENDS_OF_A_RANGE, *in_brackets]):
        if (
            first != last
            and {first, last} <= set(names)
            and not {(first, last), (last, first)} & order
        ):
            yield f"{first} <= {last}"


def _places(line: Line, plan: Plan, order: Order) -> Iterator[str]:
    """In a list of queries or of edges, these letters number the items of another list."""
    size = next((name for name in ("n", "N") if name in plan.names), None)
    if not (size and line.times):
        return
    others = ((one, item) for one, item in plan.items if one is not line)
    has_another_list = any(one.times or item.last or item.is_a_string for one, item in others)
    bounded = {lower for lower, upper in order if upper}
    for name in _names_of(line):
        is_a_place = name in _NUMBER_ITEMS and (has_another_list or name in "uv")
        if is_a_place and name not in bounded:
            yield f"{name} <= {size}"


def _graph(line: Line, plan: Plan, order: Order, graph: set[Property], story: str) -> Iterator[str]:
    """N - 1 pairs of numbers up to N are nearly always a tree, however the story puts it."""
    nodes = (line.times or "").removesuffix("-1")
    ends = [
        name
        for name in _names_of(line)
        if (name, nodes) in order
        or any((name, b) in order and (b, nodes) in order for b in _names_of(line))
    ]
    is_a_tree = {Property.CONNECTED, Property.ACYCLIC} <= graph
    if line.times and nodes != line.times and len(ends) > 1 and not is_a_tree:
        yield "The graph is a tree."
    if (
        line.times
        and graph & {Property.CONNECTED, Property.ACYCLIC}
        and Property.DIRECTED not in graph
        and _ONE_WAY.search(story)
    ):
        yield "The edges may point either way."
