"""Tie facts to the variables of the layout, as the rules that a walk follows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from gridhop.formats.errors import FormatError, NotUnderstood
from gridhop.formats.lookahead import attach
from gridhop.formats.model import Block, Choice, Comparison, Format, Repetition, Rule, Sum, Variable
from gridhop.formats.parsing.blocks import is_resolved, share_index
from gridhop.formats.parsing.facts import AnyOf, Relation, SomeItem, Stated
from gridhop.formats.parsing.formulas import ANY_INDEX, Index, Name, Quoted, letters_in
from gridhop.formats.polynomial import Atom, Call, Polynomial, call, number, single
from gridhop.i18n import N_, tr

APART = N_(
    "this limit ties together values that gridhop cannot draw together; "
    "keep to values of one item, as in l_i <= r_i, or write a generator"
)
_NOTHING_REPEATS = N_(
    "nothing repeats here, so there is nothing to add up; for several cases, list them as "
    "case_1, ..., case_T, and describe one below a line case:"
)
_NOT_A_NUMBER = N_("{name} is not a number; for the length of a string, write |{name}|")


def no_alphabet(variable: Variable) -> FormatError:
    message = N_("{name} has no alphabet; add a line such as: {name} consists of lowercase letters")
    return FormatError(tr(message, name=variable.label), variable.line)


def contexts(
    format: Format, names: Sequence[str], kinds: Sequence[int]
) -> Iterator[dict[str, Variable]]:
    """Yield the variables that these names stand for: once, or once for each kind of query."""
    variables = format.variables()
    choices = [b.owner for b in format.top.all_blocks() if isinstance(b.owner, Choice)]
    blocks = [(kind, n) for c in dict.fromkeys(choices) for n, kind in enumerate(c.kinds, 1)]
    seen = []
    for kind, position in blocks or [(format.top, 0)]:

        def is_visible(variable: Variable, kind: Block = kind) -> bool:
            around = variable.block.enclosing()
            return kind in around or not any(b.owner is kind.owner for b in around[1:])

        found = {v.name: v for v in variables if v.name in names and is_visible(v)}
        is_meant = not kinds or (
            position in kinds and any(kind in v.block.enclosing() for v in found.values())
        )
        if is_meant and len(found) == len(set(names)) and found not in seen:
            seen.append(found)
            yield found


def names_of(relations: Sequence[Relation]) -> list[str]:
    def within(polynomial: Polynomial) -> Iterator[str]:
        for atom in polynomial.atoms():
            if isinstance(atom, Name):
                yield atom.text
                yield from (name for subscript in atom.subscripts for name in within(subscript))

    return [name for left, _, right in relations for side in (left, right) for name in within(side)]


def add_rules(format: Format, fact: AnyOf, stated: Stated) -> None:
    own = names_of(fact.relations)
    conditions = [c for c in fact.conditions if not _is_about_other_items(c, fact.relations)]
    found = list(contexts(format, own + names_of(conditions), stated.kinds))
    if fact.is_implied:
        has_kinds = any(isinstance(block.owner, Choice) for block in format.top.all_blocks())
        for variables in found if own and has_kinds else ():
            with suppress(FormatError):
                _Resolver(format, variables, stated.line).add(fact.relations, conditions)
        return
    if not found:
        raise FormatError(tr(APART))
    for variables in found:
        _Resolver(format, variables, stated.line).add(fact.relations, conditions)


def add_some_item(format: Format, fact: SomeItem, stated: Stated) -> None:
    found = list(contexts(format, names_of([fact.relation]), stated.kinds))
    if len(found) != 1:
        raise FormatError(tr(APART))
    _Resolver(format, found[0], stated.line).add_some_item(fact.relation)


def _is_about_other_items(condition: Relation, relations: Sequence[Relation]) -> bool:
    """In `1 <= A_i, B_j <= 9 (1 <= j <= M)`, the brackets say nothing of A_i."""
    own = set().union(*(letters_in(side) for left, _, right in relations for side in (left, right)))
    letters = letters_in(condition.left) | letters_in(condition.right)
    return (
        bool(letters - own)
        and condition.sign in ("<", "<=", ">", ">=")
        and any(
            isinstance(side.atom, Index) or isinstance((side - side.offset).atom, Index)
            for side in (condition.left, condition.right)
        )
    )


class _Resolver:
    """Turns one relation, with its conditions, into rules."""

    def __init__(self, format: Format, variables: dict[str, Variable], line: int) -> None:
        self._format, self._variables, self._line = format, variables, line
        self._letters: dict[str, tuple[Repetition, int]] = {}  # A letter is the index less this.
        self._conditions: list[Comparison] = []
        self._sums: list[tuple[Repetition, str, Polynomial]] = []
        self._compares_words = False
        self._used: list[tuple[Variable, tuple[Polynomial, ...]]] = []

    def add(self, relations: Sequence[Relation], conditions: Sequence[Relation]) -> None:
        for left, _, right in relations:
            self._bind_letters(left - right)
        self._conditions += [c for c in map(self._comparison, conditions) if not self._is_always(c)]
        tests = tuple(map(self._comparison, relations))
        rule = Rule(tests, self._line, tuple(dict.fromkeys(self._conditions)))
        if self._sums:
            self._add_sum(rule)
            return
        self._share_indices()
        for part in _without_calls(rule):
            if not attach(self._format, part) and (part.atoms() or not part.holds({})):
                raise FormatError(tr(APART))
            self._note_order(part)

    def add_some_item(self, relation: Relation) -> None:
        """Count the items that meet it, as a sum that must reach 1."""
        self._bind_letters(relation.left - relation.right)
        left, sign = self._comparison(relation)
        variable, subscripts = self._used[-1] if self._used else (None, ())
        if self._conditions or not (variable and (lists := variable.block.repetitions())):
            raise FormatError(tr(APART))
        repetition = lists[-max(len(subscripts), 1)]
        key = f"sum {len(repetition.sums)} of {repetition.key}"
        self._sums.append((repetition, key, call(sign, left)))
        self._add_sum(Rule((Comparison(single(key) - 1, ">="),), self._line))

    def _bind_letters(self, polynomial: Polynomial) -> None:
        for name in (atom for atom in polynomial.atoms() if isinstance(atom, Name)):
            for repetition, subscript in self._indexed(name):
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

    def _comparison(self, relation: Relation) -> Comparison:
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
        letters = list(map(letters_in, name.subscripts))
        # As in a_{i,j} = a_{j,i}, which ties each item to another that is far away.
        if any(v is variable and list(map(letters_in, s)) != letters for v, s in self._used):
            raise FormatError(tr(APART))
        self._used.append((variable, name.subscripts))
        for (one, first), (other, second) in combinations(self._indexed(name), 2):
            if letters_in(first) & letters_in(second):  # As in a_{i,i}.
                gap = (
                    single(one.key) - single(other.key) - (first - second).replaced(self._resolved)
                )
                self._conditions.append(Comparison(gap, "=="))
        for repetition, subscript in self._indexed(name):
            index, letter = single(repetition.key), (subscript - subscript.offset).atom
            if not isinstance(letter, Index):
                if any(v is variable and s != name.subscripts for v, s in self._used):
                    raise FormatError(tr(APART))
                if (subscript.constant or 0) < repetition.first and subscript.constant is not None:
                    raise FormatError(tr("{name} has no such index in the layout", name=name.text))
                self._conditions.append(
                    Comparison(index - subscript.replaced(self._resolved), "==")
                )
            elif behind := self._letters.get(letter.letter, (None, 0))[1] - subscript.offset:
                if behind != 1 or variable.block is not repetition.body:
                    raise FormatError(tr(APART))
                key = variable.previous_key
                repetition.previous.append(variable)
                self._conditions.insert(0, Comparison(index - (repetition.first + 1), ">="))
        return single(key)

    def _is_always(self, condition: Comparison) -> bool:
        """Does it only repeat the range of a list, as 1 <= i <= N does?"""
        for repetition, _ in self._letters.values():
            for slack in (single(repetition.key) - repetition.first, repetition.items_left):
                spare = (condition.left - slack).constant
                if condition.sign == ">=" and spare is not None and spare >= 0:
                    return True
        return False

    def _share_indices(self) -> None:
        """Two lists may be used together only item by item, under the same letter."""
        order = self._format.variables()
        indexed = [(v, s) for v, s in self._used if v.block.repetitions()]
        if not indexed:
            return
        last, own = max(indexed, key=lambda pair: order.index(pair[0]))
        for variable, subscripts in indexed:
            letters = [set().union(*map(letters_in, s)) - {"any"} for s in (subscripts, own)]
            if all(letters) and not letters[0] <= letters[1] and not letters[1] <= letters[0]:
                raise FormatError(tr(APART))
            if variable.block not in last.block.enclosing():
                is_same_item = all(letters) and subscripts[0] in own
                if not (
                    is_same_item and any(share_index(r, variable) for r in last.block.repetitions())
                ):
                    raise FormatError(tr(APART))

    def _note_order(self, rule: Rule) -> None:
        for variable, _ in self._used:
            rise = single(variable.key) - single(variable.previous_key)
            [test, *others] = rule.tests
            if not others and len(rule.conditions) == 1 and test.sign == ">=":
                for direction in (1, -1):
                    if (test.left - rise * direction).constant in (0, -1):
                        variable.order = 1 if direction > 0 else -1

    def _total(self, atom: Call) -> Polynomial:
        if atom.function == "series":
            atom = self._as_sum(atom.arguments)
        term, *bounds = atom.arguments
        while isinstance(inner := term.atom, Call) and inner.function == "sum":
            term = inner.arguments[0]
        used = len(self._used)
        resolved = term.replaced(self._resolved)
        deepest = max((v.block.repetitions() for v, _ in self._used[used:]), key=len, default=[])
        if not deepest or self._sums:
            raise FormatError(tr(_NOTHING_REPEATS))
        repetition = deepest[-1]
        if bounds and isinstance(letter := bounds[0].atom, Index):
            repetition = self._letters.get(letter.letter, (repetition, 0))[0]
            ends = [end.replaced(self._resolved) for end in bounds[1:]]
            if ends and ends != [number(repetition.first), repetition.last]:
                raise FormatError(tr("a sum must run over a whole list, as in the sum of A_i"))
        elif bounds:
            repetition = deepest[0]
        key = f"sum {len(repetition.sums)} of {repetition.key}"
        self._sums.append((repetition, key, resolved))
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

    def _add_sum(self, rule: Rule) -> None:
        [(repetition, key, term)] = self._sums
        outside = {v.key for block in repetition.parent.enclosing() for v in block.variables}
        inside = [v for v in self._format.variables() if v.key in set(term.atoms())]
        has_fractions = "/" in term.functions() or term != term.with_whole_coefficients()
        is_whole = not has_fractions and len(inside) == len(set(term.atoms()))
        blocks = inside[-1].block.enclosing()
        if (
            rule.conditions
            or not rule.atoms() <= outside | {key}
            or not is_whole
            or any(v.block not in blocks for v in inside)
        ):
            raise FormatError(tr(APART))
        repetition.sums.append(total := Sum(key, term, rule))
        inside[-1].block.sums.append(total)


def _without_calls(rule: Rule) -> Iterator[Rule]:
    """Split `|x| <= 9` and `M <= min(N, 9)` into plain bounds."""
    [(left, sign), *others] = rule.tests
    for factors, coefficient in left.terms if not others and sign in (">=", ">") else ():
        inner = factors[0] if len(factors) == 1 else None
        if isinstance(inner, Call) and inner.function in (
            ("min",) if coefficient > 0 else ("max", "abs")
        ):
            rest = left - single(inner) * coefficient
            cases = [*inner.arguments, *[inner.arguments[0] * -1] * (inner.function == "abs")]
            for case in cases:
                test = Comparison((rest + case * coefficient).with_whole_coefficients(), sign)
                yield from _without_calls(rule._replace(tests=(test,)))
            return
    yield rule
