"""A format as it was understood. All of it is frozen."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile
from math import inf
from typing import Literal, NamedTuple, TypeVar, cast

from gridhop.formats.polynomial import Atom, Interval, Polynomial, single


class Role(Enum):
    VALUE = auto()
    KIND = auto()  # It says which kind of query follows.
    CHARACTER = auto()  # It is one character of a string.


class Property(Enum):
    """What a graph may be said to be."""

    DIRECTED = auto()
    CONNECTED = auto()
    ACYCLIC = auto()
    NO_LOOPS = auto()
    NO_REPEATS = auto()
    BOTH_WAYS = auto()  # Each node can be reached from each other one.
    HAS_ROUTE = auto()  # The graph's route says from where to where.


Sign = Literal[">=", ">", "==", "!="]
_HOLDS = {">=": operator.ge, ">": operator.gt, "==": operator.eq, "!=": operator.ne}


class Comparison(NamedTuple):
    """Compares an expression with 0."""

    left: Polynomial
    sign: Sign

    def holds(self, values: Mapping[Atom, int]) -> bool:
        try:
            return bool(_HOLDS[self.sign](self.left.value(values), 0))
        except ArithmeticError:
            return False


class Rule(NamedTuple):
    """One of the tests must hold, whenever all the conditions do."""

    tests: tuple[Comparison, ...]
    line: int
    conditions: tuple[Comparison, ...] = ()
    is_derived: bool = False  # It follows from the others, and leaves room for later values.

    def holds(self, values: Mapping[Atom, int]) -> bool:
        applies = all(condition.holds(values) for condition in self.conditions)
        return not applies or any(test.holds(values) for test in self.tests)

    def atoms(self) -> set[Atom]:
        return {atom for one in self.tests + self.conditions for atom in one.left.atoms()}


class Bound(NamedTuple):
    """Says that slope * value + rest is at least 0, or above 0 if it is strict."""

    slope: Polynomial
    rest: Polynomial
    is_strict: bool
    rule: Rule
    varies: bool  # It may differ from one item of the value's list to the next.


class Distinct(NamedTuple):
    """These values, taken together, never repeat within one pass through the repetition."""

    variables: "tuple[Variable, ...]"
    repetition: "Repetition"
    line: int
    is_unordered: bool = False


class Sum(NamedTuple):
    key: str  # The total so far has this key.
    term: Polynomial
    rule: Rule  # It holds for the whole total.
    counted: tuple[str, int] | None = None  # It may count how often this variable has this value.


class Disjoint(NamedTuple):
    """These values of an item never equal those of any item of an earlier list."""

    variables: "tuple[Variable, ...]"
    others: "tuple[Variable, ...]"
    line: int


class Route(NamedTuple):
    start: Polynomial
    end: Polynomial | None  # If it is None, there is a route to every node.


class Graph(NamedTuple):
    """The items of a repetition are edges. With no properties, that only suggests shapes."""

    ends: "tuple[Variable, Variable]"
    nodes: "Variable"
    properties: Mapping[Property, int]  # Each has the line that states it.
    route: "Route | None" = None


@dataclass(frozen=True, eq=False)
class Variable:
    """Every value is a whole number in a walk: a real is scaled, and a choice is its index."""

    # The layout gives these.
    name: str
    key: str
    line: int
    block: "Block" = field(repr=False)
    subscripts: int = 0
    role: Role = Role.VALUE
    is_printed: bool = True
    # Its type gives these.
    choices: Sequence[str] = ()
    allowed: Sequence[int] = ()  # If there are any, it is one of these numbers.
    type_line: int = 0  # This line lists what it may be.
    decimals: int = 0
    pads_decimals: bool = False
    characters: "Variable | None" = None  # Then this variable is the length of a string.
    # The limits give these.
    rules: tuple[Rule, ...] = ()  # This is the last value that they need.
    distinct: Distinct | None = None
    order: Literal[-1, 0, 1] = 0
    is_looked_up: bool = False  # A later value picks one of its items, as in A_x.
    tree_line: int = 0  # This line says that its items are the parents in a tree.
    # Looking ahead gives the rest.
    bounds: tuple[Bound, ...] = ()
    filters: tuple[Rule, ...] = ()  # These rules give no bound.
    fixed_range: tuple[int | float, int | float] = (-inf, inf)  # The constant bounds give this.
    outer_range: Interval = (-inf, inf)  # Every value that it can have is in this.
    names: "tuple[Variable, int] | None" = None  # It numbers the items of this count, from 0 or 1.
    size_degree: int = 0  # The input grows as this power of it.

    @property
    def mirror_key(self) -> str:
        """In a symmetric matrix, the value across the diagonal has this key."""
        return f"{self.key} mirrored"

    @cached_property
    def indexed_by(self) -> "list[Repetition]":
        """These are the lists of its subscripts. A character has one more than its string."""
        lists = self.block.repetitions()
        if self.role is not Role.CHARACTER:
            return lists[len(lists) - self.subscripts :]
        string = next(one for one in lists[-1].parent.variables if one.characters is self)
        return [*string.indexed_by, lists[-1]]

    @property
    def item_key(self) -> str:
        """This, with an item's indices, is the key of that item."""
        return f"{self.key} at"

    @property
    def previous_key(self) -> str:
        return f"{self.key} before"

    @property
    def strict_order(self) -> Rule | None:
        """This is the rule, if there is one, that each value is above or below the last."""
        step = (single(self.key) - single(self.previous_key)) * self.order - 1
        return next(
            (rule for rule in self.rules if self.order and rule.tests[0].left == step), None
        )

    @property
    def label(self) -> str:
        return self.name + ["", "_i", "_{i,j}", "_{i,j,k}"][min(self.subscripts, 3)]

    @property
    def label_in_limits(self) -> str:
        """A limit on a string is one on its length."""
        return f"|{self.label}|" if self.characters else self.label


Line = tuple["str | Variable | Repetition", ...]


@dataclass(frozen=True, eq=False)
class Block:
    """The whole input, one item of a repetition, or one kind of query."""

    key: str
    owner: "Repetition | Choice | None" = field(default=None, repr=False)
    parts: "tuple[Line | Repetition | Choice, ...]" = ()
    # These are drawn before any list in the block, so a limit may name one that is printed later.
    variables: tuple[Variable, ...] = ()
    distinct: tuple[Distinct, ...] = ()  # These are of several values, or of strings.
    sums: tuple[Sum, ...] = ()  # Each pass through the block adds a term.

    @cached_property
    def children(self) -> "list[Repetition | Choice]":
        pieces = (part if isinstance(part, tuple) else (part,) for part in self.parts)
        return [one for piece in pieces for one in piece if isinstance(one, Repetition | Choice)]

    @property
    def fixed_start(self) -> tuple[str, ...]:
        """A kind of query is known by the words that it begins with."""
        first = self.parts[0] if isinstance(self.parts[0], tuple) else ()
        return tuple(map(str, takewhile(lambda part: isinstance(part, str), first)))

    def all_blocks(self) -> "Iterator[Block]":
        yield self
        for child in self.children:
            for block in child.kinds if isinstance(child, Choice) else [child.body]:
                yield from block.all_blocks()

    def enclosing(self) -> "list[Block]":
        """Return this block and those round it, the outermost first."""
        return [*(self.owner.parent.enclosing() if self.owner else []), self]

    def repetitions(self) -> "list[Repetition]":
        return [block.owner for block in self.enclosing() if isinstance(block.owner, Repetition)]


@dataclass(frozen=True, eq=False)
class Repetition:
    """A row, a string, or a run of lines."""

    key: str  # The number of the current item has this key.
    line: int
    parent: Block = field(repr=False)
    first: int
    last: Polynomial
    separator: Literal["\n", " ", ""]
    body: Block
    closing_line: Sequence[str] | None = None  # Its count is not printed, and this ends it.
    touches_dots: bool = False  # It was written with no blank before its dots.
    parallel: tuple[Variable, ...] = ()  # Its items need those of these lists,
    previous: tuple[Variable, ...] = ()  # these values of the last item,
    mirrored: tuple[Variable, ...] = ()  # and these from across the diagonal.
    distinct: tuple[Distinct, ...] = ()
    disjoint: tuple[Disjoint, ...] = ()
    sums: tuple[Sum, ...] = ()
    graph: Graph | None = None
    count_variable: Variable | None = None  # Its length goes up and down by one with this.

    @property
    def is_a_string(self) -> bool:
        return any(variable.role is Role.CHARACTER for variable in self.body.variables)

    @property
    def needs_each_item(self) -> bool:
        """Then a walk cannot take the whole list at once."""
        has_a_route = bool(self.graph and self.graph.route)
        return has_a_route or any(one.is_looked_up or one.tree_line for one in self.body.variables)

    @property
    def count(self) -> Polynomial:
        return self.last - (self.first - 1)

    @property
    def item_line(self) -> Line:
        """An item of a row is one line of values."""
        [line] = self.body.parts
        assert isinstance(line, tuple)
        return line

    @property
    def items_left(self) -> Polynomial:
        return self.last - single(self.key)


@dataclass(frozen=True, eq=False)
class Choice:
    key: str
    variable: Variable
    parent: Block = field(repr=False)
    kinds: tuple[Block, ...] = ()


Node = Variable | Block | Repetition | Choice
AnyNode = TypeVar("AnyNode", bound=Node)


@dataclass(frozen=True, eq=False)
class Format:
    top: Block
    texts: Mapping[int, str]  # The text of each line of its file, to quote a rule.
    samples: Sequence[str] = ()
    notes: Sequence[tuple[int, str]] = ()  # Each has its line.
    is_of_a_statement: bool = False  # Its user has not typed it, and may not have checked it.

    @cached_property
    def nodes(self) -> Mapping[str, Node]:
        """The variables among them are in the order in which they are drawn."""
        nodes: dict[str, Node] = {}
        for block in self.top.all_blocks():
            for node in filter(None, [block.owner, block, *block.variables]):
                nodes[node.key] = node
        return nodes

    def own(self, node: AnyNode) -> AnyNode:
        """Return this format's version of a node of an earlier one."""
        return cast(AnyNode, self.nodes[node.key])

    def variables(self) -> list[Variable]:
        return [node for node in self.nodes.values() if isinstance(node, Variable)]

    def repetitions(self) -> list[Repetition]:
        return [node for node in self.nodes.values() if isinstance(node, Repetition)]
