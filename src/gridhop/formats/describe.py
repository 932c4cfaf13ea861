"""Say how each value of a format was understood."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits

from gridhop.formats.building.bounds import sorted_rules
from gridhop.formats.model import Bound, Format, Property, Repetition, Role, Rule, Sum, Variable
from gridhop.formats.polynomial import Atom, Call, Number, Polynomial, number, single
from gridhop.formats.printing import word_of
from gridhop.i18n import N_, tr

_PROPERTIES = {
    Property.DIRECTED: N_("directed"),
    Property.CONNECTED: N_("connected"),
    Property.ACYCLIC: N_("no cycle"),
    Property.NO_LOOPS: N_("no loops"),
    Property.NO_REPEATS: N_("no edge twice"),
}
_FROM_BELOW, _FROM_ABOVE = 1, -1  # These are the slopes of bounds.
_RUNS_OF_CHARACTERS = {ascii_lowercase: "a-z", ascii_uppercase: "A-Z", digits: "0-9"}
_OF_A_TREE = {Property.CONNECTED, Property.ACYCLIC, Property.NO_LOOPS, Property.NO_REPEATS}


def descriptions(format: Format) -> Iterator[tuple[str, str]]:
    """Yield the name of each value or graph, and what is known of it."""
    labels: dict[Atom, str] = {}
    for v in format.variables():
        labels[v.key] = (
            v.label_in_limits
            if v.role is not Role.CHARACTER
            else tr("a character of {name}", name=v.name)
        )
        labels[v.item_key] = v.name
        labels[v.mirror_key] = v.name + "_{j,i}"
        labels[v.previous_key] = v.name + ("_{i,j-1}" if v.subscripts > 1 else "_{i-1}")
    for r in format.repetitions():
        labels[r.key] = (
            "j"
            if len(r.body.repetitions()) > 1
            and r.body.variables[:1]
            and (r.body.variables[0].subscripts > 1 or r.is_a_string)
            else "i"
        )
        labels |= {total.key: _sum_label(format, total, r, labels) for total in r.sums}
    for variable in format.variables():
        if variable.role is Role.VALUE:
            yield variable.label, "; ".join(dict.fromkeys(_clauses(format, variable, labels)))
    for r in format.repetitions():
        for total in r.sums:
            test = _test(*total.rule.tests[0], total.key, {**labels, total.key: tr("it")})
            yield labels[total.key], _in_words(test)
        for distinct in r.distinct:
            if len(distinct.variables) > 1:
                message = (
                    N_("all different, in either order")
                    if distinct.is_unordered
                    else N_("all different")
                )
                yield f"({', '.join(v.label for v in distinct.variables)})", tr(message)
        for own, others, _ in r.disjoint:
            own_labels, other_labels = (", ".join(v.label for v in side) for side in (own, others))
            yield own_labels, tr("different from every {others}", others=other_labels)
        if r.graph and (route := r.graph.route):
            end = tr("every node") if route.end is None else _written(route.end, labels)
            yield end, tr("can be reached from {start}", start=_written(route.start, labels))
        if r.graph and r.graph.properties.keys() & _PROPERTIES.keys():
            words = ", ".join(
                tr(text) for name, text in _PROPERTIES.items() if name in r.graph.properties
            )
            if r.graph.properties.keys() == _OF_A_TREE:
                words = tr("a tree")
            yield (
                f"({r.graph.ends[0].label}, {r.graph.ends[1].label})",
                tr(
                    "the edges of a graph on {nodes} nodes: {properties}",
                    nodes=r.graph.nodes.label,
                    properties=words,
                ),
            )


def _sum_label(format: Format, total: Sum, over: Repetition, labels: dict[Atom, str]) -> str:
    test = total.term.atom
    is_for_each_row = over.separator != "\n" and over.parent.owner
    if isinstance(test, Call) and test.function in ("==", "!=", ">=", ">"):
        counted = _with_words(format, test.arguments[0], test.function, labels)
        message = N_("how often {test} in a row") if is_for_each_row else N_("how often {test}")
        return tr(message, test=counted)
    lengths: dict[Atom, str] = {v.key: f"|{v.label}|" for v in format.variables() if v.characters}
    term = _written(total.term, {**labels, **lengths})
    is_a_case = len(over.body.parts) > 1 or any(not one.subscripts for one in over.body.variables)
    if is_a_case and not over.parent.owner:
        return tr("the sum of {term} over all cases", term=term)
    message = N_("the sum of {term} in each list") if over.parent.owner else N_("the sum of {term}")
    return tr(message, term=term)


def _in_words(test: str) -> str:
    subject, sign, amount = test.split(" ", 2)
    words = {
        "<=": N_("at most {amount}"),
        ">=": N_("at least {amount}"),
        "=": N_("exactly {amount}"),
    }
    return tr(words[sign], amount=amount) if subject == tr("it") and sign in words else test


def _with_words(format: Format, left: Polynomial, sign: str, labels: dict[Atom, str]) -> str:
    """A choice is kept as its number, and is shown as its word."""
    subject = next(left.atoms(), "")
    variable, choice = format.nodes.get(str(subject)), (single(subject) - left).constant
    if isinstance(variable, Variable) and variable.role is Role.KIND and isinstance(choice, int):
        return f"{labels[subject]} {sign.replace('==', '=')} {choice + 1}"
    if isinstance(variable, Variable) and variable.choices and isinstance(choice, int):
        return f"{labels[subject]} {sign.replace('==', '=')} {variable.choices[choice]!r}"
    return _test(left, sign, subject, labels)


def _clauses(format: Format, variable: Variable, labels: dict[Atom, str]) -> Iterator[str]:
    lower, upper = _named_bound(variable, _FROM_BELOW), _named_bound(variable, _FROM_ABOVE)
    least, most = _ends(variable)
    if lower:
        least = _written(lower.rest * -1, labels)
    if upper:
        most = _written(upper.rest, labels)
    yield _kind_and_range(variable, least, most)
    in_the_range = [bound.rule for bound in (lower, upper) if bound]
    for rule in _rules_beyond_the_range(variable):
        if rule not in in_the_range:
            yield _order_in(rule, variable) or _rule_in_words(format, rule, variable, labels)
    lists = variable.block.repetitions()
    for distinct in (distinct for one in lists for distinct in one.distinct):
        if distinct.variables == (variable,):
            is_in_each_row = variable.subscripts > 1 and distinct.repetition is lists[-1]
            yield tr("all different within each row") if is_in_each_row else tr("all different")
    if variable.tree_line:
        yield tr("the parents in a tree")
    if isinstance(owner := variable.block.owner, Repetition):
        is_matrix = variable.subscripts > 1
        message = N_("there are {count} for each i") if is_matrix else N_("there are {count}")
        if variable.subscripts:
            yield tr(message, count=_written(owner.count, labels))
        else:
            yield tr(
                "one for each of the {count} cases or queries", count=_written(owner.count, labels)
            )
    if not (variable.is_printed or variable.characters):
        yield tr("not printed")


def _ends(variable: Variable) -> list[str]:
    """Return its least and its greatest value, each as `?` if it is no plain number."""
    if variable.choices:
        return ["?", "?"]
    return [
        _with_power(word_of(variable, end)) if isinstance(end, int) else "?"
        for end in variable.outer_range
    ]


def _order_in(rule: Rule, variable: Variable) -> str | None:
    """Say it in one word, if the rule only compares each item with the one before."""
    rise = single(variable.key) - single(variable.previous_key)
    orders = {
        rise: N_("non-decreasing"),
        rise - number(1): N_("increasing"),
        rise * -1: N_("non-increasing"),
        rise * -1 - number(1): N_("decreasing"),
    }
    match rule.tests:
        case [(left, ">=")] if variable.order and left in orders:
            return tr(orders[left])
    return None


def _named_bound(variable: Variable, slope: int) -> Bound | None:
    """Return its one bound on this side, such as n, unless a number is stated there too."""
    stated = [rule for rule in variable.rules if not (rule.is_derived or rule.conditions)]
    fixed_range, bounds, _ = sorted_rules(variable, stated)
    on_this_side = [one for one in bounds if one.slope.constant == slope and not one.is_strict]
    fixed_end = fixed_range[0] if slope == _FROM_BELOW else fixed_range[1]
    is_any_length = variable.characters and fixed_end == 0
    has_a_number = isinstance(fixed_end, int) and not is_any_length
    is_plain = not (has_a_number or variable.decimals or variable.order)
    return (
        on_this_side[0]
        if is_plain and len(on_this_side) == 1 and "?" not in _ends(variable)
        else None
    )


def _kind_and_range(variable: Variable, least: str, most: str) -> str:
    if variable.characters:
        message = N_("a string of {least} to {most} characters from {alphabet}")
        if least == most:
            message = N_("a string of {most} characters from {alphabet}")
        alphabet = "".join(variable.characters.choices)
        for run, short in _RUNS_OF_CHARACTERS.items():
            alphabet = alphabet.replace(run, short)
        return tr(message, least=least, most=most, alphabet=alphabet)
    if words := variable.choices or variable.allowed:
        return tr("one of {words}", words=" ".join(map(str, words)))
    if "?" in (least, most):
        return tr("a number") if variable.decimals else tr("a whole number")
    if variable.decimals:
        message = N_("a number from {least} to {most}, with {count} decimals")
        return tr(message, least=least, most=most, count=variable.decimals)
    return tr("a whole number from {least} to {most}", least=least, most=most)


def _rules_beyond_the_range(variable: Variable) -> Iterator[Rule]:
    has_no_range = "?" in _ends(variable)
    of_its_characters = variable.characters.rules if variable.characters else ()
    for rule in [*variable.rules, *of_its_characters]:
        names_another = len(rule.atoms()) > 1
        if not rule.is_derived and (has_no_range or names_another or rule in variable.filters):
            yield rule


def _rule_in_words(format: Format, rule: Rule, variable: Variable, labels: dict[Atom, str]) -> str:
    if variable.choices or (variable.characters and variable.characters.rules):
        tests = [_with_words(format, *test, labels) for test in rule.tests]
    else:
        tests = [_test(*test, variable.key, labels) for test in rule.tests]
    either = tr(" or ").join(tests)
    if not rule.conditions:
        return either
    conditions = (_test(*one, next(one.left.atoms(), ""), labels) for one in rule.conditions)
    return tr("{tests} if {conditions}", tests=either, conditions=", ".join(conditions))


def _test(left: Polynomial, sign: str, subject: Atom, labels: dict[Atom, str]) -> str:
    """Write a comparison with 0 so that the terms of its subject stand on the left."""
    own = Polynomial.of(term for term in left.terms if subject in Polynomial((term,)).atoms())
    if own.terms and own.terms[0][1] < 0:
        own, left, sign = own * -1, left * -1, sign.replace(">", "<")
    return f"{_written(own, labels)} {sign.replace('==', '=')} {_written(own - left, labels)}"


def _written(polynomial: Polynomial, labels: dict[Atom, str]) -> str:
    def factor(atom: Atom) -> str:
        if not isinstance(atom, Call):
            return labels.get(atom, "?")
        arguments = [_written(argument, labels) for argument in atom.arguments]
        if atom.function in labels:
            return f"{labels[atom.function]}_{{{','.join(arguments)}}}"
        if atom.function == "abs":
            return f"|{arguments[0]}|"
        if atom.function.isalpha() and atom.function != "mod":
            return f"{atom.function}({', '.join(arguments)})"
        bracketed = (f"({one})" if re.search("[ */-]", one) else one for one in arguments)
        return atom.function.replace("mod", " mod ").join(bracketed)

    def term(factors: tuple[Atom, ...], coefficient: Number) -> str:
        size = [] if abs(coefficient) == 1 and factors else [_with_power(str(abs(coefficient)))]
        return ("- " if coefficient < 0 else "+ ") + "*".join([*size, *map(factor, factors)])

    terms = sorted(polynomial.terms, key=lambda one: (one[1] < 0, not one[0]))
    text = " ".join(term(*one) for one in terms).removeprefix("+ ") or "0"
    return "-" + text[2:] if text.startswith("- ") else text


def _with_power(whole: str) -> str:
    """Nobody can count the zeros of 1000000000."""
    found = re.fullmatch(r"(-?)([1-9])(0{5,})", whole)
    if not found:
        return whole
    return f"{found[1]}{'' if found[2] == '1' else found[2] + '*'}10^{len(found[3])}"
