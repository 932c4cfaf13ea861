"""Turn the names and the subscripts of one relation into the keys that a walk knows."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from gridhop.formats.building.blocks import is_resolved, runs_beside
from gridhop.formats.building.scopes import APART, counts_the_cases
from gridhop.formats.building.value_types import no_alphabet
from gridhop.formats.errors import FormatError, NotUnderstood
from gridhop.formats.model import Comparison, Format, Repetition, Variable
from gridhop.formats.polynomial import Atom, Call, Polynomial, number, single
from gridhop.formats.syntax.facts import OVER_ALL_CASES, Relation
from gridhop.formats.syntax.formulas import ANY_INDEX, Index, Name, Quoted, letters_in
from gridhop.i18n import N_, tr

_NOTHING_REPEATS = N_(
    "nothing repeats here, so there is nothing to add up; for several cases, list them as "
    "case_1, ..., case_T, and describe one below a line case:"
)
_WHICH_SUM = N_(
    "this may be the sum of each row of {name}, or of all its items; write it as "
    "'The sum of {name}_{{i,j}} is ... for each i', or as "
    "'The sum of {name}_{{i,j}} over all i and j is ...'"
)
_NOT_A_NUMBER = N_("{name} is not a number; for the length of a string, write |{name}|")


class Resolver:
    """It serves one relation, and gathers what that needs besides its own comparison."""

    def __init__(
        self, format: Format, variables: Mapping[str, Variable], *, is_in_each_row: bool = False
    ) -> None:
        self._format, self._is_in_each_row = format, is_in_each_row
        self._variables = {name: format.own(variable) for name, variable in variables.items()}
        self._letters: dict[str, tuple[Repetition, int]] = {}  # A letter is the index less this.
        self._compares_words = False
        self.conditions: list[Comparison] = []  # A subscript that picks out items adds one.
        self.sums: list[tuple[Repetition, str, Polynomial]] = []
        self.used: list[tuple[Variable, tuple[Polynomial, ...]]] = []
        # The items of each of these lists must see that variable.
        self.previous: list[tuple[Repetition, Variable]] = []
        self.parallel: list[tuple[Repetition, Variable]] = []
        self.looked_up: list[Variable] = []

    def bind_letters(self, polynomial: Polynomial) -> None:
        for name in (atom for atom in polynomial.atoms() if isinstance(atom, Name)):
            for repetition, subscript in self._indexed(name):
                self.bind_letters(subscript)
                if isinstance(letter := (subscript - subscript.offset).atom, Index):
                    known, offset = self._letters.get(letter.letter, (repetition, -1 << 30))
                    later = max(known, repetition, key=self._format.repetitions().index)
                    self._letters[letter.letter] = later, max(offset, int(subscript.offset))

    def _variable(self, name: Name) -> Variable:
        variable = self._variables[name.text]
        is_character = variable.characters and len(name.subscripts) > variable.subscripts
        return variable.characters if is_character and variable.characters else variable

    def _indexed(self, name: Name) -> list[tuple[Repetition, Polynomial]]:
        repetitions = self._variable(name).block.repetitions()
        if len(name.subscripts) > len(repetitions):
            raise FormatError(tr("{name} has no such index in the layout", name=name.text))
        return list(zip(repetitions[::-1], name.subscripts[::-1], strict=False))

    def comparison(self, relation: Relation) -> Comparison:
        left, sign, right = relation
        for word, other in ((left.atom, right.atom), (right.atom, left.atom)):
            if isinstance(word, Quoted) and isinstance(other, Name) and sign in ("=", "==", "!="):
                variable = self._variable(other)
                if word.text in variable.choices:
                    difference = self._key(other) - variable.choices.index(word.text)
                    return Comparison(difference, "!=" if sign == "!=" else "==")
        self._compares_words = sign in ("=", "==", "!=") and all(
            isinstance(s.atom, Name) for s in (left, right)
        )
        difference = (right - left if "<" in sign else left - right).replaced(self._resolved)
        if not is_resolved(difference):
            raise FormatError(tr(APART))
        difference = difference.with_whole_coefficients()
        if sign in ("<", ">"):
            is_whole = not difference.functions()
            return Comparison(difference - 1, ">=") if is_whole else Comparison(difference, ">")
        return Comparison(
            difference, ">=" if sign in ("<=", ">=") else "!=" if sign == "!=" else "=="
        )

    def _resolved(self, atom: Atom) -> Polynomial | None:
        is_in_bars = isinstance(atom, Call) and atom.function in ("abs", "length")
        if (
            is_in_bars
            and isinstance(atom, Call)
            and isinstance(name := atom.arguments[0].atom, Name)
        ):
            if (variable := self._variable(name)).characters:
                return self._key(name)
            if variable.subscripts and not name.subscripts:  # It is the length of a whole list.
                return variable.block.repetitions()[-variable.subscripts].count
            if atom.function == "length":
                raise no_alphabet(variable)
        if isinstance(atom, Call) and atom.function in ("sum", "series"):
            return self._total(atom)
        if isinstance(atom, Index):
            if atom.letter not in self._letters:
                raise FormatError(tr("{name} is not in the layout", name=atom.letter))
            repetition, offset = self._letters[atom.letter]
            return single(repetition.key) - offset
        if not isinstance(atom, Name):
            return None
        variable = self._variable(atom)
        alphabets = {tuple((v.characters or v).choices) for v in self._variables.values()} - {()}
        if variable.characters or (
            variable.choices and not (self._compares_words and len(alphabets) == 1)
        ):
            raise FormatError(tr(_NOT_A_NUMBER, name=atom.text))
        return self._key(atom) * Fraction(1, 10**variable.decimals)

    def _key(self, name: Name) -> Polynomial:
        """A subscript that picks out some items becomes a condition."""
        variable, key = self._variable(name), self._variable(name).key
        if self._is_picked_by_later_values(name):
            return self._item(name)
        letters = list(map(letters_in, name.subscripts))
        # As in a_{i,j} = a_{j,i}, which ties each item to another that is far away.
        if any(v is variable and list(map(letters_in, s)) != letters for v, s in self.used):
            raise FormatError(tr(APART))
        self.used.append((variable, name.subscripts))
        for (one, first), (other, second) in combinations(self._indexed(name), 2):
            if letters_in(first) & letters_in(second):  # As in a_{i,i}.
                gap = (
                    single(one.key) - single(other.key) - (first - second).replaced(self._resolved)
                )
                self.conditions.append(Comparison(gap, "=="))
        for repetition, subscript in self._indexed(name):
            index, letter = single(repetition.key), (subscript - subscript.offset).atom
            if not isinstance(letter, Index):
                if any(v is variable and s != name.subscripts for v, s in self.used):
                    raise FormatError(tr(APART))
                if (subscript.constant or 0) < repetition.first and subscript.constant is not None:
                    raise FormatError(tr("{name} has no such index in the layout", name=name.text))
                self.conditions.append(Comparison(index - subscript.replaced(self._resolved), "=="))
            elif behind := self._letters.get(letter.letter, (None, 0))[1] - subscript.offset:
                if behind != 1 or variable.block is not repetition.body:
                    raise FormatError(tr(APART))
                key = variable.previous_key
                self.previous.append((repetition, variable))
                self.conditions.insert(0, Comparison(index - (repetition.first + 1), ">="))
        return single(key)

    def _is_picked_by_later_values(self, name: Name) -> bool:
        """So is A_x, if x is in a query that follows the list."""
        atoms = (atom for subscript in name.subscripts for atom in subscript.atoms())
        pickers = [self._variable(atom) for atom in atoms if isinstance(atom, Name)]
        return any(one.block not in self._variable(name).block.enclosing() for one in pickers)

    def _item(self, name: Name) -> Polynomial:
        variable, used = self._variable(name), len(self.used)
        indices = tuple(subscript.replaced(self._resolved) for subscript in name.subscripts)
        order, lists = self._format.variables(), variable.indexed_by
        picker = max((one for one, _ in self.used[used:]), key=order.index)
        is_complete = len(indices) == len(lists) and lists[0].parent in picker.block.enclosing()
        if not is_complete or order.index(picker) < order.index(variable):
            raise FormatError(tr(APART))
        self.looked_up.append(variable)
        return single(Call(variable.item_key, indices))

    def is_always(self, condition: Comparison) -> bool:
        """Does it only repeat the range of a list, as 1 <= i <= N does?"""
        for repetition, _ in self._letters.values():
            for slack in (single(repetition.key) - repetition.first, repetition.items_left):
                spare = (condition.left - slack).constant
                if condition.sign == ">=" and spare is not None and spare >= 0:
                    return True
        return False

    def share_indices(self) -> None:
        """Two lists may be used together only item by item, under the same letter."""
        order = self._format.variables()
        indexed = [(v, s) for v, s in self.used if v.block.repetitions()]
        if not indexed:
            return
        last, own = max(indexed, key=lambda pair: order.index(pair[0]))
        for variable, subscripts in indexed:
            letters = [set().union(*map(letters_in, s)) - {"any"} for s in (subscripts, own)]
            if all(letters) and not letters[0] <= letters[1] and not letters[1] <= letters[0]:
                raise FormatError(tr(APART))
            if variable.block not in last.block.enclosing():
                beside = [r for r in last.block.repetitions() if runs_beside(r, variable)]
                if not (beside and all(letters) and subscripts[0] in own):
                    raise FormatError(tr(APART))
                self.parallel.append((beside[0], variable))

    def _total(self, atom: Call) -> Polynomial:
        if atom.function == "series":
            atom = self._as_sum(atom.arguments)
        term, *bounds = atom.arguments
        is_nested = False
        while isinstance(inner := term.atom, Call) and inner.function == "sum":
            term, is_nested = inner.arguments[0], True
        used = len(self.used)
        resolved = term.replaced(self._resolved)
        deepest = max((v.block.repetitions() for v, _ in self.used[used:]), key=len, default=[])
        if not deepest or self.sums:
            raise FormatError(tr(_NOTHING_REPEATS))
        repetition, indices = deepest[-1], max(v.subscripts for v, _ in self.used[used:])
        if bounds and isinstance(letter := bounds[0].atom, Index):
            repetition = self._letters.get(letter.letter, (repetition, 0))[0]
            ends = [end.replaced(self._resolved) for end in bounds[1:]]
            if ends and ends != [number(repetition.first), repetition.last]:
                raise FormatError(tr("a sum must run over a whole list, as in the sum of A_i"))
            is_down_a_column = indices > 1 and repetition is not deepest[-1] and not is_nested
            if is_down_a_column and any(s and letters_in(s[-1]) for _, s in self.used[used:]):
                raise FormatError(tr(APART))
        elif bounds == [OVER_ALL_CASES]:
            repetition = deepest[0]
        elif bounds or is_nested:
            repetition = deepest[-max(indices, 1)]
        elif indices > 1 and not (
            self._is_in_each_row or counts_the_cases(deepest[-2], self._format)
        ):
            raise FormatError(tr(_WHICH_SUM, name=self.used[-1][0].name))
        key = f"sum {len(repetition.sums)} of {repetition.key}"
        self.sums.append((repetition, key, resolved))
        return single(key)

    def _as_sum(self, terms: Sequence[Polynomial]) -> Call:
        """Read K_1 + K_2 + ... + K_N, whose terms differ only in their last subscript."""
        subscripts: list[Polynomial] = []

        def any_item(atom: Atom) -> Polynomial | None:
            if not (isinstance(atom, Name) and atom.subscripts):
                return None
            subscripts.append(atom.subscripts[-1])
            return single(atom.any_item())

        if len({term.replaced(any_item) for term in terms}) > 1 or not subscripts:
            raise NotUnderstood(tr("a sum must run over a whole list, as in the sum of A_i"))
        ends = subscripts[0], subscripts[-1]
        return Call("sum", (terms[0].replaced(any_item), ANY_INDEX, *ends))
