"""A format as it was understood. Parsing fills these in, and nothing changes them afterwards."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple

from gridhop.formats.polynomial import Atom, Interval, Polynomial, single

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


class Graph(NamedTuple):
    """The items of a repetition are edges. With no properties, that only suggests shapes."""

    ends: "tuple[Variable, Variable]"
    nodes: "Variable"
    properties: Mapping[str, int]  # The line that states each, such as "connected".


@dataclass(eq=False)
class Variable:
    """Every value is a whole number in a walk: a real is scaled, and a choice is its index."""

    name: str
    key: str
    line: int
    block: "Block" = field(repr=False)
    subscripts: int = 0
    is_printed: bool = True
    choices: Sequence[str] = ()
    allowed: Sequence[int] = ()  # If there are any, it is one of these numbers.
    type_line: int = 0  # This line lists what it may be.
    decimals: int = 0
    pads_decimals: bool = False
    characters: "Variable | None" = None  # Then this variable is the length of a string.
    rules: list[Rule] = field(default_factory=list)  # This is the last value that they need.
    distinct: Distinct | None = None
    order: Literal[-1, 0, 1] = 0
    # The rest is worked out from the rules.
    bounds: list[Bound] = field(default_factory=list)
    filters: list[Rule] = field(default_factory=list)  # These rules give no bound.
    fixed_range: tuple[int | float, int | float] = (-inf, inf)  # The constant bounds give this.
    outer_range: Interval = (-inf, inf)  # Every value that it can have is in this.
    names: "tuple[Variable, int] | None" = None  # It numbers the items of this count, from 0 or 1.
    size_degree: int = 0  # The input grows as this power of it.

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


Line = list["str | Variable | Repetition"]


@dataclass(eq=False)
class Block:
    """The whole input, one item of a repetition, or one kind of query."""

    owner: "Repetition | Choice | None" = field(default=None, repr=False)
    parts: "list[Line | Repetition | Choice]" = field(default_factory=list)
    # These are drawn before any list in the block, so a limit may name one that is printed later.
    variables: list[Variable] = field(default_factory=list)
    distinct: list[Distinct] = field(default_factory=list)  # Of several values, or of strings.
    sums: list[Sum] = field(default_factory=list)  # Each pass through the block adds a term.

    def inner(self) -> "Iterator[Repetition | Choice]":
        for part in self.parts:
            inside = part if isinstance(part, list) else [part]
            yield from (one for one in inside if isinstance(one, Repetition | Choice))

    @cached_property
    def children(self) -> "list[Repetition | Choice]":
        """Use `inner` instead, until parsing is over."""
        return list(self.inner())

    def all_blocks(self) -> "Iterator[Block]":
        yield self
        for child in self.inner():
            for block in child.kinds if isinstance(child, Choice) else [child.body]:
                yield from block.all_blocks()

    def enclosing(self) -> "list[Block]":
        """Return this block and those round it, the outermost first."""
        return [*(self.owner.parent.enclosing() if self.owner else []), self]

    def repetitions(self) -> "list[Repetition]":
        return [block.owner for block in self.enclosing() if isinstance(block.owner, Repetition)]


@dataclass(eq=False)
class Repetition:
    """A row, a string, or a run of lines."""

    key: str  # The number of the current item has this key.
    line: int
    parent: Block = field(repr=False)
    first: int
    separator: Literal["\n", " ", ""]
    last: Polynomial = field(default_factory=Polynomial)
    body: Block = field(default_factory=Block)
    closing_line: Sequence[str] | None = None  # Its count is not printed, and this ends it.
    touches_dots: bool = False  # It was written with no blank before its dots.
    parallel: list[Variable] = field(default_factory=list)  # Its items need those of these lists.
    previous: list[Variable] = field(default_factory=list)  # Its items need these of the last one.
    distinct: list[Distinct] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)
    graph: Graph | None = None
    count_variable: Variable | None = None  # Its length goes up and down by one with this.

    @property
    def count(self) -> Polynomial:
        return self.last - (self.first - 1)

    @property
    def item_line(self) -> Line:
        """An item of a row is one line of values."""
        [line] = self.body.parts
        assert isinstance(line, list)
        return line

    @property
    def items_left(self) -> Polynomial:
        return self.last - single(self.key)


@dataclass(eq=False)
class Choice:
    variable: Variable
    parent: Block = field(repr=False)
    kinds: list[Block] = field(default_factory=list)


@dataclass(eq=False)
class Format:
    top: Block
    texts: Mapping[int, str]  # The text of each line of its file, to quote a rule.
    samples: Sequence[str] = ()
    notes: list[tuple[int, str]] = field(default_factory=list)  # Each has its line.

    def variables(self) -> list[Variable]:
        """Return them in the order in which they are drawn."""
        return [variable for block in self.top.all_blocks() for variable in block.variables]

    def repetitions(self) -> list[Repetition]:
        return [b.owner for b in self.top.all_blocks() if isinstance(b.owner, Repetition)]
