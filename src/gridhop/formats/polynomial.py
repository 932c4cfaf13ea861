"""Exact arithmetic on the expressions of a format, which are kept as polynomials."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, inf, lcm

from gridhop.formats.errors import FormatError
from gridhop.i18n import N_, tr

Number = int | Fraction
# A string is the key of a value in a walk. While parsing there are other atoms, such as names.
Atom = Hashable
Interval = tuple[Number | float, Number | float]

_MOST_DIGITS, _MOST_TERMS, _MOST_DEGREE = 1000, 100, 8
_TOO_LARGE = N_(
    "this expression is too large; a number may have up to 1,000 digits, "
    "so describe a longer one as a string of digits"
)


@dataclass(frozen=True)
class Call:
    """A part of an expression that is no polynomial, such as min(N, 100)."""

    function: str
    arguments: "tuple[Polynomial, ...]"


@dataclass(frozen=True)
class Polynomial:
    terms: tuple[tuple[tuple[Atom, ...], Number], ...] = ()  # Factors, and their coefficient.

    @staticmethod
    def of(terms: Iterable[tuple[Iterable[Atom], Number]]) -> "Polynomial":
        sums: dict[tuple[Atom, ...], Number] = {}
        for factors, coefficient in terms:
            key = tuple(sorted(factors, key=repr))
            sums[key] = sums.get(key, 0) + coefficient
        kept = [(key, _checked(value)) for key, value in sums.items() if value]
        if len(kept) > _MOST_TERMS or any(len(key) > _MOST_DEGREE for key, _ in kept):
            raise FormatError(tr(_TOO_LARGE))
        return Polynomial(tuple(sorted(kept, key=lambda term: repr(term[0]))))

    def __add__(self, other: "Polynomial | Number") -> "Polynomial":
        return Polynomial.of([*self.terms, *_lifted(other).terms])

    def __sub__(self, other: "Polynomial | Number") -> "Polynomial":
        return self + _lifted(other) * -1

    def __mul__(self, other: "Polynomial | Number") -> "Polynomial":
        others = _lifted(other).terms
        return Polynomial.of((a + b, x * y) for a, x in self.terms for b, y in others)

    @property
    def constant(self) -> Number | None:
        return None if any(factors for factors, _ in self.terms) else self.offset

    @property
    def offset(self) -> Number:
        return dict(self.terms).get((), 0)

    @property
    def atom(self) -> Atom | None:
        """This is its one atom, if it is nothing else."""
        match self.terms:
            case [[[only], 1]]:
                return only
        return None

    def atoms(self) -> Iterator[Atom]:
        """Yield every atom, with those inside calls in place of the calls."""
        for factor in (factor for factors, _ in self.terms for factor in factors):
            if isinstance(factor, Call):
                yield from (atom for argument in factor.arguments for atom in argument.atoms())
            else:
                yield factor

    def functions(self) -> set[str]:
        """Return the name of each function that it calls, at any depth."""
        calls = [f for factors, _ in self.terms for f in factors if isinstance(f, Call)]
        inner = (argument.functions() for one in calls for argument in one.arguments)
        return {one.function for one in calls}.union(*inner)

    def replaced(self, replacement: "Callable[[Atom], Polynomial | None]") -> "Polynomial":
        """An atom with no replacement stays, but the arguments of a call are still replaced."""
        total = Polynomial()
        for factors, coefficient in self.terms:
            product = number(coefficient)
            for factor in factors:
                if (new := replacement(factor)) is None and isinstance(factor, Call):
                    new = call(
                        factor.function, *(a.replaced(replacement) for a in factor.arguments)
                    )
                product *= single(factor) if new is None else new
            total += product
        return total

    def linear_in(self, atom: Atom) -> "tuple[Polynomial, Polynomial] | None":
        """Return a and b, if this is a * atom + b."""
        slope = [([f for f in fs if f != atom], c) for fs, c in self.terms if fs.count(atom) == 1]
        parts = Polynomial.of(slope), Polynomial.of(t for t in self.terms if t[0].count(atom) != 1)
        return None if any(atom in part.atoms() for part in parts) else parts

    def with_whole_coefficients(self) -> "Polynomial":
        return self * lcm(*(coefficient.denominator for _, coefficient in self.terms))

    def value(self, values: Mapping[Atom, int]) -> Number:
        total: Number = 0
        for factors, product in self.terms:
            for factor in factors:
                if type(factor) is Call:
                    arguments = (argument.value(values) for argument in factor.arguments)
                    product = product * _applied(factor.function, arguments, values)
                else:
                    product = product * values[factor]
            total = total + product
        return total

    def interval(self, ranges: Mapping[Atom, Interval]) -> Interval:
        """Return bounds on its value, which are infinite where nothing is known."""
        total: Interval = 0, 0
        for factors, coefficient in self.terms:
            ends: list[Number | float] = [coefficient]
            for factor in factors:
                span = _call_interval(factor, ranges) if isinstance(factor, Call) else None
                ends = [_times(a, b) for a in ends for b in span or ranges.get(factor, (-inf, inf))]
            total = _plus(total[0], min(ends)), _plus(total[1], max(ends))
        return total


def number(value: Number) -> Polynomial:
    return Polynomial.of([((), value)])


def single(atom: Atom) -> Polynomial:
    return Polynomial((((atom,), 1),))


def call(function: str, *arguments: Polynomial) -> Polynomial:
    """Apply a function. The result is a polynomial wherever it can be."""
    constants = [argument.constant for argument in arguments]
    try:
        if None not in constants and function in _FUNCTIONS:
            return number(_FUNCTIONS[function](*constants))
        if function == "/" and constants[1] is not None:
            return arguments[0] * (1 / Fraction(constants[1]))
    except ArithmeticError:
        raise FormatError(
            tr(_TOO_LARGE) if function == "^" else tr("this divides by zero")
        ) from None
    if function == "^" and constants[1] in (2, 3):
        return arguments[0] * call("^", arguments[0], arguments[1] - 1)
    if function == "^" and constants[1] == 1:
        return arguments[0]
    return single(Call(function, arguments))


def _applied(function: str, arguments: Iterable[Number], values: Mapping[Atom, int]) -> Number:
    """Any other function is a list, whose items are among the values."""
    if function in _FUNCTIONS:
        return _FUNCTIONS[function](*arguments)
    if (item := values.get((function, *arguments))) is None:
        raise ArithmeticError
    return item


def _power(base: Number, exponent: Number) -> Number:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
    if exponent.denominator != 1 or bits * abs(exponent.numerator) > 4 * _MOST_DIGITS:
        raise OverflowError
    return _checked(Fraction(base) ** int(exponent))


_FUNCTIONS: dict[str, Callable[..., Number]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "floor": floor,
    "ceil": ceil,
    "^": _power,
    "/": Fraction,
    "mod": lambda a, b: a % b,
    # These count the items that meet a comparison with 0.
    "==": lambda a: int(a == 0),
    "!=": lambda a: int(a != 0),
    ">=": lambda a: int(a >= 0),
    ">": lambda a: int(a > 0),
}
_LARGEST = 10**_MOST_DIGITS


def _checked(value: Number) -> Number:
    if max(abs(value.numerator), value.denominator) > _LARGEST:
        raise FormatError(tr(_TOO_LARGE))
    return value.numerator if value.denominator == 1 else value


def _lifted(value: Polynomial | Number) -> Polynomial:
    return value if isinstance(value, Polynomial) else number(value)


def _times(a: Number | float, b: Number | float) -> Number | float:
    """A number of hundreds of digits cannot be multiplied by an infinite float."""
    if isinstance(a, float) or isinstance(b, float):
        return 0 if not (a and b) else inf if (a > 0) == (b > 0) else -inf
    return a * b


def _plus(a: Number | float, b: Number | float) -> Number | float:
    return a if isinstance(a, float) else b if isinstance(b, float) else a + b


def _call_interval(factor: Call, ranges: Mapping[Atom, Interval]) -> Interval:
    lows, highs = zip(*(argument.interval(ranges) for argument in factor.arguments), strict=True)
    if factor.function in ("min", "max"):
        return _FUNCTIONS[factor.function](lows), _FUNCTIONS[factor.function](highs)
    if factor.function in ("==", "!=", ">=", ">"):
        return 0, 1
    if factor.function == "^" and lows[0] >= 1 and lows[1] >= 0:
        is_small = highs[0] <= 16 and highs[1] <= 200
        return 1, ceil(highs[0]) ** ceil(highs[1]) if is_small else inf
    return -inf, inf
