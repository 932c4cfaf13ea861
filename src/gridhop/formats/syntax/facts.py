"""What one limit line may say. Its names are not yet tied to the variables of the layout."""

from collections.abc import Sequence
from typing import NamedTuple

from gridhop.formats.model import Property
from gridhop.formats.polynomial import Polynomial, number
from gridhop.formats.syntax.formulas import Name

# One of these may follow the term of a sum.
OVER_ALL_CASES, OVER_ALL_CELLS = number(0), number(1)


class Relation(NamedTuple):
    left: Polynomial
    sign: str
    right: Polynomial


class AnyOf(NamedTuple):
    relations: Sequence[Relation]
    conditions: Sequence[Relation] = ()
    is_implied: bool = False  # It follows from a chain, and matters only in some kinds of query.
    is_in_each_row: bool = False  # A sum over a matrix is then that of one row.


class Count(NamedTuple):
    """So many items of a list meet this relation."""

    relation: Relation
    sign: str
    amount: Polynomial
    is_in_each_row: bool = False


class Occurs(NamedTuple):
    """This character stands so many times in a string or a grid, which may not be named."""

    name: Name | None
    word: str
    sign: str
    amount: Polynomial
    is_in_each: bool = False  # If a row is named, this holds for each row.


class KindOccurs(NamedTuple):
    kind: int  # At least one query is of this kind, counted from 1.


class NoneInCommon(NamedTuple):
    names: Sequence[Name]
    others: Sequence[Name]


class Symmetric(NamedTuple):
    name: Name


class Ordered(NamedTuple):
    first: Name
    last: Name
    sign: str


class AllDifferent(NamedTuple):
    names: Sequence[Name]
    is_unordered: bool = False
    is_within_row: bool = False
    ends: Sequence[Polynomial] = ()  # If the items are listed, these number the first and the last.
    is_within_case: bool = False
    ranges: Sequence[Relation] = ()  # These say which items there are, and must leave none out.


class Permutation(NamedTuple):
    name: Name
    least: Polynomial
    most: Polynomial | None  # If it is None, it follows from the length of the list.


class Alphabet(NamedTuple):
    name: Name
    words: Sequence[str]
    is_string: bool  # Otherwise the value is one of the words.


class Decimals(NamedTuple):
    name: Name
    places: int
    is_exact: bool


class Integers(NamedTuple):
    names: Sequence[str]


class GraphIs(NamedTuple):
    properties: frozenset[Property]
    ends: Sequence[Name] = ()


class CellIs(NamedTuple):
    """A cell of the grid is this character, or is not."""

    place: tuple[Polynomial, ...]
    sign: str
    word: str


class Reaches(NamedTuple):
    start: Polynomial
    end: Polynomial | None  # If it is None, every node can be reached.


class Parents(NamedTuple):
    """This list gives the parent of each node but the first, and they form a tree."""

    name: Name


Fact = (
    AnyOf
    | CellIs
    | Reaches
    | Parents
    | Count
    | Occurs
    | KindOccurs
    | NoneInCommon
    | Symmetric
    | Ordered
    | AllDifferent
    | Permutation
    | Alphabet
    | Decimals
    | Integers
    | GraphIs
)


class Stated(NamedTuple):
    fact: Fact
    line: int
    kinds: Sequence[int] = ()  # If there are any, it holds only in these kinds of query, from 1.
