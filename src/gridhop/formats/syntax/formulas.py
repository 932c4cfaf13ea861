"""Read expressions and chains of comparisons. Nothing here is evaluated as Python."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from gridhop.formats.errors import FormatError, NotUnderstood
from gridhop.formats.polynomial import Call, Polynomial, call, number, single
from gridhop.formats.statement.plain import DOTS, QUOTED, unquoted
from gridhop.i18n import N_, tr

Names = Mapping[str, int]  # The layout declares these, each with so many subscripts.


@dataclass(frozen=True)
class Name:
    text: str
    subscripts: tuple[Polynomial, ...] = ()

    def any_item(self) -> "Name":
        """Return A_i for A_1 or A_N."""
        return Name(self.text, (*self.subscripts[:-1], ANY_INDEX))


@dataclass(frozen=True)
class Index:
    """A letter such as the i of A_i, which stands for any item."""

    letter: str


@dataclass(frozen=True)
class Quoted:
    text: str


ELLIPSIS = single(Quoted(DOTS))
ANY_INDEX = single(Index("any"))


class Chain(NamedTuple):
    """In `1 <= H, W <= 9` the operands are [1], [H, W] and [9]. A tuple is a call of "tuple"."""

    operands: Sequence[Sequence[Polynomial]]
    signs: Sequence[str]


_SIGNS = ("<=", ">=", "!=", "==", "<", ">", "=")
_TOKEN = re.compile(
    r"\s*((?:\d{1,1000}(?:\.\d{1,1000})?|\.\d{1,1000})(?:[eE][+-]?\d+)?|[A-Za-z][A-Za-z0-9]*'*"
    rf"|{'|'.join(_SIGNS)}|{QUOTED}|\S)"
)
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_FUNCTIONS = {"min": (2, 9), "max": (2, 9), "abs": (1, 1), "floor": (1, 1), "ceil": (1, 1)}
_TWO_WAYS = N_(
    "a comma here may list two names, or may separate two limits; "
    "give each limit a line of its own, as in 1 <= K <= N"
)


def letters_in(polynomial: Polynomial) -> set[str]:
    """Return the letter of each index, with those in subscripts."""
    found = {atom.letter for atom in polynomial.atoms() if isinstance(atom, Index)}
    names = (atom for atom in polynomial.atoms() if isinstance(atom, Name))
    return found.union(*(letters_in(subscript) for name in names for subscript in name.subscripts))


def require_every_item(items: Sequence[Polynomial]) -> None:
    """`a_1, a_3, ..., a_n` leaves some out."""
    for one, other in pairwise(items):
        names = (
            next((a for a in item.atoms() if isinstance(a, Name)), None) for item in (one, other)
        )
        match list(names):
            case [Name(text, [*_, at]), Name(next_text, [*_, next_at])] if text == next_text:
                if (next_at - at).constant not in (0, 1):
                    raise NotUnderstood("...")


def expression(text: str, names: Names) -> Polynomial:
    parser = _Parser(text, names)
    result = parser.sum()
    parser.expect("")
    return result


def expressions(text: str, names: Names) -> list[Polynomial]:
    parser = _Parser(text, names)
    result = parser.listed()
    parser.expect("")
    return result


def chains(text: str, names: Names) -> list[Chain]:
    """Read one or more chains, whose commas may list names or may separate the chains."""
    parser = _Parser(text, names)
    pieces = [parser.chain()]
    while parser.takes(","):
        pieces.append(parser.chain())
    parser.expect("")
    result = pieces[:1]
    for piece in pieces[1:]:
        if _continues(result[-1], piece):
            before = result.pop()
            joined = [*before.operands[-1], *piece.operands[0]]
            piece = Chain(
                [*before.operands[:-1], joined, *piece.operands[1:]], [*before.signs, *piece.signs]
            )
        result.append(piece)
    if not all(chain.signs for chain in result):
        raise NotUnderstood("")
    return result


def _continues(before: Chain, after: Chain) -> bool:
    left, right = before.operands[-1][-1], after.operands[0][0]
    if not (before.signs and after.signs):
        if left.constant is not None or right.constant is not None:
            raise NotUnderstood("")
        return True
    if not _is_name(left) or right.constant is not None or after.signs[0] in ("!=", "=", "=="):
        return False
    is_open = len(before.signs) == 1 and before.operands[0][0].constant is not None
    if is_open and _is_name(right):
        return True
    if is_open or _is_name(right):
        raise FormatError(tr(_TWO_WAYS))
    return False


def _is_name(operand: Polynomial) -> bool:
    atom = operand.atom
    if isinstance(atom, Call) and atom.function == "abs":
        return _is_name(atom.arguments[0])
    return isinstance(atom, Name | Index)


class _Parser:
    def __init__(self, text: str, names: Names) -> None:
        self._names, self._at = names, 0
        self._tokens = [*_with_thousands(list(_TOKEN.finditer(text))), ""]
        self._is_in_bars = False

    @property
    def next(self) -> str:
        return self._tokens[self._at]

    def take(self) -> str:
        if not (token := self.next):
            raise NotUnderstood("")
        self._at += 1
        return token

    def takes(self, *tokens: str) -> str:
        return self.take() if self.next in tokens else ""

    def expect(self, token: str) -> None:
        if self.next != token:
            raise NotUnderstood(unquoted(self.next))
        self._at += bool(token)

    def chain(self) -> Chain:
        operands, signs = [[self.sum()]], []
        while sign := self.takes(*_SIGNS):
            signs.append(sign)
            operands.append([self.sum()])
        return Chain(operands, signs)

    def listed(self) -> list[Polynomial]:
        items = [self.sum()]
        while self.takes(",") or DOTS in (self.next, self._tokens[self._at - 1]):
            items.append(self.sum())
        return items

    def sum(self) -> Polynomial:
        terms = [self._product()]
        while sign := self.takes("+", "-"):
            terms.append(self._product() * (1 if sign == "+" else -1))
        if ELLIPSIS in terms[1:-1]:  # As in K_1 + K_2 + ... + K_N.
            require_every_item(terms)
            return single(Call("series", tuple(term for term in terms if term != ELLIPSIS)))
        return sum(terms[1:], terms[0])

    def _product(self) -> Polynomial:
        result = self._signed()
        while result != ELLIPSIS:
            if self.takes("/"):
                result = call("/", result, self._signed())
                if self._starts_factor():
                    raise FormatError(tr("it is not clear what this divides by; add brackets"))
            elif self.takes("%"):
                result = call("mod", result, self._signed())
            elif self.takes("*") or self._starts_factor():
                result *= self._signed()
            else:
                break
        return result

    def _starts_factor(self) -> bool:
        return bool(re.match(r"[A-Za-z(]", self.next)) or (
            self.next == "|" and not self._is_in_bars
        )

    def _signed(self) -> Polynomial:
        if self.takes("-"):
            return self._signed() * -1
        base = self._primary()
        return call("^", base, self._signed()) if self.takes("^") else base

    def _primary(self) -> Polynomial:
        token = self.take()
        if token in _CLOSERS:
            items = self._until(_CLOSERS[token])
            kind = "set" if token == "{" else "tuple"
            return items[0] if len(items) == 1 else single(Call(kind, tuple(items)))
        if token == "|":
            was_in_bars, self._is_in_bars = self._is_in_bars, True
            inside = self.sum()
            self.expect("|")
            self._is_in_bars = was_in_bars
            return call("abs", inside)
        if token == "∑":
            return self._sigma()
        if token == DOTS or re.fullmatch(QUOTED, token):
            return single(Quoted(unquoted(token)))
        if found := re.fullmatch(r"([0-9.]*[0-9])(?:[eE](.+))?", token):
            if "." in token and self.next == "^":  # As in 2.10^5, where the dot means times.
                raise NotUnderstood(token)
            exponent = number(int(found[2][:9]) if found[2] else 0)
            return call("^", number(10), exponent) * Fraction(found[1])
        if token in _FUNCTIONS and self.next in _CLOSERS:
            arguments = self._until(_CLOSERS[self.take()])
            if _FUNCTIONS[token][0] <= len(arguments) <= _FUNCTIONS[token][1]:
                return call(token, *arguments)
        if not (token.isascii() and token[0].isalpha()):
            raise NotUnderstood(token)
        return self._name(token)

    def _until(self, closer: str) -> list[Polynomial]:
        was_in_bars, self._is_in_bars = self._is_in_bars, False
        items = self.listed()
        self.expect(closer)
        self._is_in_bars = was_in_bars
        return items

    def _sigma(self) -> Polynomial:
        """Its arguments are the term, and then the index with its first and last value if given."""
        bounds: list[Polynomial] = []
        if self.takes("_"):
            text = self._script()
            letter, _, first = text.partition("=")
            bounds = [single(Index(letter))]
            if first and self.takes("^"):
                bounds += expression(first, self._names), expression(self._script(), self._names)
            if len(letter) != 1 or len(bounds) != (3 if first else 1):
                raise NotUnderstood(text)
        return single(Call("sum", (self._product(), *bounds)))

    def _script(self) -> str:
        """Take the text of a subscript. Without braces, it is a number or one letter."""
        token = self.take()
        if token not in ("{", "["):
            head = re.match(r"\d+|ij$|.", token)
            assert head
            if rest := token[head.end() :]:
                self._tokens.insert(self._at, rest)
            return head[0]
        text, depth = "", 1
        while depth := depth + (self.next in ("{", "[")) - (self.next in ("}", "]")):
            text += self.take()
        self.take()
        return text

    def _name(self, word: str) -> Polynomial:
        """A word may be a product of names, as HW is, or may end with its index, as ai does."""
        ways = [[word]] if word in self._names else list(self._splits(word))
        has_script = self.next in ("_", "[")
        indexed = [
            (name, word[len(name) :])
            for name, subscripts in self._names.items()
            if subscripts and word not in self._names and not has_script
            if word.startswith(name) and re.fullmatch(r"\d+|[A-Za-z]|ij|[ij]\d", word[len(name) :])
        ]
        if len(indexed) == 1:
            return self._subscripted(indexed[0][0], [indexed[0][1]])
        if len(ways) > 1:
            raise FormatError(tr("{word} can be read in two ways; put * between names", word=word))
        if ways and len(ways[0]) > 1:  # A subscript or a power belongs to the last of them.
            self._tokens[self._at : self._at] = ways[0][1:]
            return self._name(ways[0][0])
        scripts = [self._script()] if self.takes("_") else []
        while self.next == "[":
            scripts.append(self._script())
        if (whole := f"{word}_{''.join(scripts)}") in self._names:
            return single(Name(whole))
        if word in self._names:
            return self._subscripted(word, scripts)
        if re.fullmatch("[a-z]'?", word) and (not scripts or scripts[0].isdecimal()):
            return single(Index(word + "".join(scripts)))
        raise NotUnderstood(word)

    def _splits(self, word: str, most: int = 4) -> Iterator[list[str]]:
        if word in self._names or word in ("i", "j"):
            yield [word]
        for name in self._names:
            if most and word.startswith(name) and word != name:
                yield from ([name, *rest] for rest in self._splits(word[len(name) :], most - 1))

    def _subscripted(self, name: str, scripts: list[str]) -> Polynomial:
        text = ",".join(scripts)
        if self._names[name] == 2 and "," not in text and re.match(r"\w[\w{]", text):
            text = f"{text[0]},{text[1:]}"  # As in A_{ij}.
        # A query may have a value called i, but a subscript i still stands for any item.
        names = {key: value for key, value in self._names.items() if key not in ("i", "j")}
        return single(Name(name, tuple(expressions(text, names)) if text else ()))


def _with_thousands(tokens: Sequence[re.Match[str]]) -> Iterator[str]:
    """A comma between a digit and exactly three more marks thousands, except in a call or a set."""
    words: list[str] = []
    in_list: list[bool] = []
    for token in tokens:
        word = token[1]
        before = token.string[max(token.start(1) - 2, 0) : token.start(1)]
        is_group = re.fullmatch(r"\d,\d{3}", before + word) and words[-2].isdecimal()
        if is_group and not any(in_list):
            words[-2:] = [words[-2] + word]
            continue
        if word in _CLOSERS:
            in_list.append(word == "{" or (bool(words) and words[-1] in _FUNCTIONS))
        elif word in _CLOSERS.values() and in_list:
            in_list.pop()
        words.append(word)
    yield from words
