"""The kinds of small edit. Each is written once, for C, C++ and Python."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise

from tree_sitter import Node

from gridhop.explaining.edits.edit import Kind, SmallEdit
from gridhop.explaining.edits.view import (
    COMPARISONS,
    Dialect,
    Operation,
    arguments_of,
    binds_tightly,
    call_given,
    form_of,
    index_of,
    is_a_condition,
    is_a_target,
    is_an_assignment,
    name_called_in,
    operations_in,
    sign_of,
    unbracketed,
)
from gridhop.programs.source.source import Source
from gridhop.programs.source.syntax import Edit, text_of

_OTHER_SIGNS = {
    "+": ["-", "*"],
    "-": ["+", "%"],
    "*": ["+", "/"],
    "/": ["//", "%", "*"],
    "//": ["/", "%", "*"],
    "%": ["/", "//"],
    "**": ["*"],
    "^": ["**", "|"],
    "|": ["&", "^"],
    "&": ["|", "&&", "%"],
    "<<": [">>", "<"],
    ">>": ["<<"],
    "=": ["+=", "|=", "-="],
    "+=": ["-=", "=", "*="],
    "-=": ["+=", "="],
    "*=": ["+=", "="],
    "/=": ["//=", "%="],
    "//=": ["%="],
    "%=": ["/=", "//="],
    "|=": ["=", "^="],
    "&&": ["||"],
    "||": ["&&"],
    "and": ["or"],
    "or": ["and"],
    "in": ["not in"],
    "not in": ["in"],
}
_ONLY_IN_PYTHON = "//", "//=", "**"
_PAIRS = [
    *(("min", "max"), ("first", "second"), ("front", "back"), ("floor", "ceil"), ("any", "all")),
    *(("lower_bound", "upper_bound"), ("bisect_left", "bisect_right"), ("bisect", "bisect_left")),
    *(("chmin", "chmax"), ("pop", "popleft"), ("append", "appendleft"), ("find", "rfind")),
    *(("int", "round"), ("list", "set"), ("list", "sorted"), ("set", "sorted"), ("sum", "len")),
    *(
        ("min_element", "max_element"),
        ("pop_back", "pop_front"),
        ("sum", "max"),
        ("lower", "upper"),
        ("sort", "reverse"),
    ),
]
_TWINS = [*_PAIRS, *((second, first) for first, second in _PAIRS)]
_REMOVABLE = "abs", "fabs", "llabs", "int", "round", "sorted", "set", "reversed", "min", "max"
_PRINTS = re.compile(r"(?:std::)?(?:cout\s*<<|(?:printf?|puts|putchar)\s*\()")
_SHIFTED_LOOPS: dict[tuple[str, ...], tuple[str, str]] = {
    ("0", "<"): ("1", "<="),
    ("1", "<="): ("0", "<"),
}
_MODULI = "1000000007", "998244353"
_MOST_NAMES = 12  # A variable is tried as so many others, the nearest first.

Found = Iterator[SmallEdit]


class Finder:
    def __init__(self, source: Source, dialect: Dialect, expected: str) -> None:
        self._text, self._dialect, self._expected = source.text, dialect, expected
        self._nodes = list(dialect.nodes())
        remainders = (one for node in self._nodes for one in operations_in(node))
        divisors = (text_of(one.right) for one in remainders if one.sign in ("%", "%="))
        named = re.findall(r"(?i)\bmod\b", source.text)
        large = [one for one in divisors if not re.fullmatch(r"\d{1,3}|[a-z]\[.*|[a-ln-oq-z]", one)]
        self._modulus = next(iter([*named, *large]), None)

    def edits(self) -> Found:
        by_form: dict[str, Callable[[Node], Found]] = {
            "operation": self._of_an_operation,
            "number": self._of_a_number,
            "truth": self._of_a_truth,
            "string": self._of_a_string,
            "name": self._of_a_name,
            "call": self._of_a_call,
            "cell": self._of_a_cell,
            "field_identifier": self._twins_of,
            "prefix": self._of_a_prefix,
            "count": self._of_a_count,
            "jump": self._of_a_jump,
            "statement": self._of_a_statement,
            "if_statement": self._of_an_if,
            "elif_clause": self._of_an_if,
            "for_statement": self._of_a_loop,
            "block": self._of_a_block,
        }
        for node in self._nodes:
            if edits_of := by_form.get(form_of(node)):
                yield from edits_of(node)
            if (
                self._dialect.is_number(node)
                and not is_a_target(node)
                and form_of(node.parent) != "brackets"
            ):
                yield from self._of_a_value(node)
            if is_a_condition(node) and node.type not in (
                "condition_clause",
                "parenthesized_expression",
            ):
                negated = "not ({})" if self._dialect.is_python else "!({})"
                yield self._edit(Kind.REMOVAL, node, negated.format(self._own(node)))

    # Operations.

    def _of_an_operation(self, node: Node) -> Found:
        for operation in operations_in(node):
            if operation.sign in COMPARISONS:
                yield from self._other_comparisons(operation)
            elif self._is_for_numbers(node, operation):
                yield from self._other_signs(operation)
                yield from self._idioms(node, operation)
            yield from self._rearranged(node, operation)

    def _is_for_numbers(self, node: Node, operation: Operation) -> bool:
        is_logic = operation.sign in ("&&", "||")
        subject = operation.left if is_an_assignment(node) else node
        return self._dialect.is_python or is_logic or self._dialect.is_number(subject)

    def _other_comparisons(self, operation: Operation) -> Found:
        for sign in COMPARISONS:
            is_near = sign[0] == operation.sign[0]
            yield self._edit(
                Kind.COMPARISON if is_near else Kind.OPERATOR, operation.operator, sign
            )

    def _other_signs(self, operation: Operation) -> Found:
        for sign in _OTHER_SIGNS.get(operation.sign, ()):
            if self._dialect.is_python or sign not in _ONLY_IN_PYTHON:
                yield self._edit(Kind.OPERATOR, operation.operator, sign)

    def _idioms(self, node: Node, operation: Operation) -> Found:
        sign, is_python = operation.sign, self._dialect.is_python
        left, right = self._own(operation.left), self._own(operation.right)
        if sign in ("/", "//"):
            yield self._edit(
                Kind.IDIOM, node, f"({left} + {right} - 1) {'//' if is_python else '/'} {right}"
            )
        if sign == "/" and not is_python:
            yield self._edit(Kind.IDIOM, node, f"1.0 * {left} / {right}")
        if sign == "%":
            yield self._edit(Kind.IDIOM, node, f"({left} % {right} + {right}) % {right}")
            yield self._summed(Kind.IDIOM, node, f"({left} - 1) % {right} + 1")
        if sign == "-":
            yield self._edit(Kind.IDIOM, node, f"abs({left} - {right})")
            yield self._edit(Kind.IDIOM, node, self._at_least_zero(f"{left} - {right}"))
        if sign == "=" and is_a_condition(node):
            yield self._edit(Kind.COMPARISON, operation.operator, "==")
        elif sign == "=" and self._dialect.is_number(operation.right):
            for best, beats in (("max", ">"), ("min", "<")):
                kept = (
                    f"{best}({left}, {right})"
                    if is_python
                    else f"{right} {beats} {left} ? {right} : {left}"
                )
                yield self._edit(Kind.IDIOM, operation.right, kept)
        if sign in ("+=", "-=", "*=") and self._modulus:
            value = (
                f"({right})" if sign != "+=" and form_of(operation.right) == "operation" else right
            )
            yield self._edit(
                Kind.IDIOM, node, f"{left} = ({left} {sign[0]} {value}) % {self._modulus}"
            )

    def _at_least_zero(self, value: str) -> str:
        return f"max(0, {value})" if self._dialect.is_python else f"({value} > 0 ? {value} : 0)"

    def _rearranged(self, node: Node, operation: Operation) -> Found:
        left, _, right = operation
        sign, is_arithmetic = operation.sign, self._dialect.is_number(node)
        if is_arithmetic and sign in ("-", "/", "//", "%", "**", "<<"):
            yield self._swap(left, right)
        if is_arithmetic or sign in ("&&", "||", "and", "or"):
            is_one = text_of(right) == "1" and sign in ("+", "-")
            yield self._edit(Kind.OFF_BY_ONE if is_one else Kind.REMOVAL, node, self._own(left))
            yield self._edit(Kind.REMOVAL, node, self._own(right))
        if is_an_assignment(node) or (sign in ("<<", ">>") and not is_arithmetic):
            return
        # The brackets may belong elsewhere.
        for inner in operations_in(right)[:1]:
            yield _bracketed(left.start_byte, inner.left.end_byte)
        for inner in operations_in(left)[:1]:
            yield _bracketed(inner.right.start_byte, right.end_byte)
        for side in (left, right):
            if form_of(side) == "brackets" and (inner_part := unbracketed(side)) != side:
                yield self._edit(Kind.ORDER, side, self._own(inner_part))

    # Values.

    def _of_a_value(self, node: Node) -> Found:
        text, parent = self._own(node), node.parent
        is_in_a_sum = sign_of(parent) in ("+", "-") and not binds_tightly(node)
        is_repeated = form_of(parent) == "prefix" or is_in_a_sum
        if form_of(node) not in ("number", "statement") and not is_repeated:
            needs_brackets = sign_of(node) in ("<<", ">>", "&", "|", "^")
            whole = f"({text})" if needs_brackets else text
            yield from (self._summed(Kind.OFF_BY_ONE, node, f"{whole} {sign} 1") for sign in "+-")
            if name_called_in(call_given(node)) == "range":
                yield self._edit(Kind.FAR_CONSTANT, node, f"{whole} + 2")
        is_printed = (
            name_called_in(call_given(node)).startswith("print")
            or "cout" in text_of(parent or node)[:9]
        )
        is_a_result = (
            is_printed
            or is_an_assignment(parent)
            or form_of(parent) in ("return_statement", "init_declarator")
        )
        if not is_a_result or form_of(node) == "number":
            return
        whole = f"({text})" if form_of(node) == "operation" else text
        if self._modulus:
            yield self._edit(Kind.IDIOM, node, f"{whole} % {self._modulus}")
        if is_printed:
            yield self._edit(Kind.IDIOM, node, self._at_least_zero(text))
        if self._dialect.is_python:
            yield self._edit(Kind.IDIOM, node, f"int({text})")
        elif is_printed:
            yield self._edit(Kind.IDIOM, node, f"(long long){whole}")
        yield self._edit(Kind.IDIOM, node, f"abs({text})")

    def _of_a_number(self, node: Node) -> Found:
        found = re.fullmatch(r"(-?(?:0|[1-9]\d{0,18}))([lLuU]*)", text_of(node))
        number = None
        if found:
            number, suffix = int(found[1]), found[2]
            for other in near_constants(number):
                yield self._edit(Kind.CONSTANT, node, f"{other}{suffix}")
        is_a_power = sign_of(node.parent) in ("**", "<<") and node.prev_named_sibling is not None
        if is_a_power:
            for other in (6, 9, 18, 30, 60, 100):
                yield self._edit(Kind.FAR_CONSTANT, node, str(other))
            return
        for constant in self._far_constants(number):
            yield self._edit(Kind.FAR_CONSTANT, node, constant)
        for name in self._dialect.numbers_at(node)[: _MOST_NAMES // 2]:
            yield self._edit(Kind.VALUE_FOR_VALUE, node, name)

    def _far_constants(self, number: int | None) -> list[str]:
        """The number is None unless it is a plain integer."""
        is_python = self._dialect.is_python
        huge = "10**18" if is_python else "1000000000"
        far = [huge, f"-{huge}", "0", "1", "-1", "2", "10"]
        is_large = number is None or abs(number) > 1000
        if is_large and not is_python:
            far += ["1000000000000000000", "2147483647"]
        if number is None or number > 10**8:
            far += [*_MODULI, "1e-9", "10**30" if is_python else "1e18"]
        return far

    def _of_a_truth(self, node: Node) -> Found:
        opposites = {"true": "false", "false": "true", "True": "False", "False": "True"}
        if other := opposites.get(text_of(node)):
            yield self._edit(Kind.CONSTANT, node, other)

    def _of_a_string(self, node: Node) -> Found:
        text = self._own(node)
        if not (found := re.fullmatch(r"""([fr]?["'])(.*?)((?:\\n)?["'])""", text)):
            return
        start, words, end = found.groups()
        is_a_letter = node.type == "char_literal"
        others = [] if is_a_letter else [*respelt(words, self._expected), *other_formats(words)]
        if not is_a_letter:
            others += without_extras(words)
        if len(words) == 1 and words.isalnum():
            others += [
                chr(ord(words) + step) for step in (-1, 1) if chr(ord(words) + step).isalnum()
            ]
        yield from (self._edit(Kind.WORDS, node, start + other + end) for other in others)
        if not (is_a_letter or self._dialect.is_python):
            other_ends = ['"'] if end != '"' else [' "', '\\n"']
            yield from (self._edit(Kind.WORDS, node, start + words + one) for one in other_ends)

    def _of_a_name(self, node: Node) -> Found:
        yield from self._twins_of(node)
        if not self._dialect.is_variable(node):
            return
        # A variable that is compared with itself would switch its branch off.
        compared = [
            side for one in operations_in(node.parent) if one.sign in COMPARISONS for side in one
        ]
        others = [one for one in self._dialect.like(node) if one not in map(text_of, compared)]
        yield from (self._edit(Kind.VARIABLE, node, other) for other in others[:_MOST_NAMES])
        if self._dialect.is_number(node) and not is_a_target(node):
            yield from (self._edit(Kind.VALUE_FOR_VALUE, node, other) for other in "01")

    def _twins_of(self, node: Node) -> Found:
        aliases = self._dialect.aliases
        word = aliases.get(text_of(node), text_of(node))
        if node.type == "identifier" and self._dialect.is_variable(node):
            return
        for twin in (second for first, second in _TWINS if first == word):
            spelt = next((name for name, meaning in aliases.items() if meaning == twin), twin)
            is_of_this_language = self._dialect.is_python or twin not in (
                "set",
                "sorted",
                "len",
                "sum",
                "popleft",
                "round",
            )
            if is_of_this_language:
                yield self._edit(Kind.CALL, node, spelt)

    def _of_a_call(self, node: Node) -> Found:
        name, arguments = name_called_in(node), arguments_of(node)
        if name in _REMOVABLE:
            for argument in arguments:
                yield self._summed(Kind.REMOVAL, node, self._own(argument))
        if name not in ("min", "max", "swap", "scanf"):
            for first, second in pairwise(arguments):
                if self._dialect.is_number(first) and self._dialect.is_number(second):
                    yield self._swap(first, second)
        owner = self._own(node).partition(".")[0]
        if name == "erase" and len(arguments) == 1 and form_of(arguments[0]) != "call":
            yield self._edit(Kind.CALL, arguments[0], f"{owner}.find({self._own(arguments[0])})")
        if self._dialect.is_python:
            yield from self._of_a_python_call(node, name, arguments)

    def _of_a_python_call(self, node: Node, name: str, arguments: Sequence[Node]) -> Found:
        text, values = self._own(node), [self._own(argument) for argument in arguments]
        if name in ("sort", "sorted") and "reverse" not in text:
            comma = "" if text.endswith("()") else ", "
            yield self._edit(Kind.CALL, node, f"{text[:-1]}{comma}reverse=True)")
        if name == "print" and len(values) == 1:
            yield self._edit(Kind.IDIOM, node, f"print(*{values[0]})")
            yield self._edit(Kind.IDIOM, node, f"print(''.join({values[0]}))")
        if name == "input" and values:
            yield self._edit(Kind.STRAY_PRINT, node, "input()")
        if name == "split":
            yield self._edit(Kind.IDIOM, node, f"list(map(int, {text}))")
        if name == "range":
            yield self._edit(Kind.ORDER, node, f"reversed({text})")
        if name == "range" and len(values) == 2:
            yield self._edit(Kind.OFF_BY_ONE, node, f"range({values[1]})")
        if name == "range" and len(values) == 1:
            yield self._edit(Kind.OFF_BY_ONE, arguments[0], f"1, {values[0]}")
            yield self._edit(Kind.OFF_BY_ONE, arguments[0], f"1, {values[0]} + 1")

    def _of_a_cell(self, node: Node) -> Found:
        row, index = node.named_children[0], index_of(node)
        if form_of(row) == "cell" and (first := index_of(row)) and index:
            yield self._swap(first, index)
        if self._dialect.is_python and index and index.type != "slice" and not is_a_target(node):
            yield self._edit(Kind.IDIOM, index, f"{self._own(index)}:")
            yield self._edit(Kind.IDIOM, index, f":{self._own(index)}")

    def _of_a_prefix(self, node: Node) -> Found:
        yield self._edit(Kind.OPERATOR, node, self._own(node.named_children[-1]))

    def _of_a_count(self, node: Node) -> Found:
        sign = "++" if "++" in text_of(node) else "--"
        counter = self._own(node.named_children[0])
        if self._dialect.is_number(node.named_children[0]):
            yield self._edit(Kind.OPERATOR, node, counter + ("--" if sign == "++" else "++"))
            is_before = text_of(node).startswith(sign)
            yield self._edit(Kind.OPERATOR, node, counter + sign if is_before else sign + counter)

    # Statements.

    def _of_a_jump(self, node: Node) -> Found:
        old, new = (
            ("break", "continue") if node.type == "break_statement" else ("continue", "break")
        )
        yield self._edit(Kind.OPERATOR, node, self._own(node).replace(old, new))
        if old == "break":
            leaving = "exit()" if self._dialect.is_python else "return 0;"
            yield self._edit(Kind.IDIOM, node, leaving)

    def _of_a_statement(self, node: Node) -> Found:
        if _PRINTS.match(text_of(node)) and not re.search(r"\+\+|--", text_of(node)):
            yield self._edit(Kind.STRAY_PRINT, node, "pass" if self._dialect.is_python else ";")
        # A statement that does nothing was meant to assign.
        for idle in operations_in(next(iter(node.named_children), None))[:1]:
            if idle.sign in ("==", "+", "-", "*"):
                sign = "=" if idle.sign == "==" else f"{idle.sign}="
                yield self._edit(Kind.OPERATOR, idle.operator, sign)

    def _of_a_loop(self, node: Node) -> Found:
        """It may count from 0 where it should count from 1, or the other way round."""
        head = re.match(r"for\s*\([^;]*=\s*([01])\s*;[^;<]*(<=?)", text_of(node))
        if head and (shifted := _SHIFTED_LOOPS.get(head.groups())):
            places = [
                (node.start_byte + head.start(n), node.start_byte + head.end(n)) for n in (1, 2)
            ]
            changes = (Edit(*place, text) for place, text in zip(places, shifted, strict=True))
            yield SmallEdit(Kind.OFF_BY_ONE, tuple(changes))

    def _of_a_block(self, node: Node) -> Found:
        """In Python, the statement at a block's end may belong on the other side of it."""
        owner, last = node.parent, node.named_children[-1:]
        if not (owner and last and last[0].start_point.row > owner.start_point.row):
            return
        outside, inside = owner.start_point.column, last[0].start_point.column
        if node.named_child_count > 1:
            yield self._indented(last[0], outside - inside)
        if following := owner.next_named_sibling:
            yield self._indented(following, inside - outside)

    def _of_an_if(self, node: Node) -> Found:
        keyword = node.children[0]
        if node.type == "elif_clause":
            yield self._edit(Kind.IDIOM, keyword, "if")
        elif not node.child_by_field_name("alternative"):
            yield self._edit(Kind.IDIOM, keyword, "while")
        if self._dialect.is_python and form_of(node.prev_named_sibling) == "if_statement":
            yield self._edit(Kind.COMPARISON, keyword, "elif")

    # Making an edit.

    def _own(self, node: Node) -> str:
        return self._text[node.start_byte : node.end_byte]

    def _edit(self, kind: Kind, node: Node, text: str) -> SmallEdit:
        joint = self._text[: node.start_byte][-1:] + text[:1]
        if re.fullmatch(r"--|\w\w", joint):  # It would run into the token before it.
            text = f" {text}"
        return SmallEdit(kind, (Edit(node.start_byte, node.end_byte, text),))

    def _summed(self, kind: Kind, node: Node, text: str) -> SmallEdit:
        needs_brackets = binds_tightly(node) and not text.isidentifier()
        return self._edit(kind, node, f"({text})" if needs_brackets else text)

    def _indented(self, node: Node, by: int) -> SmallEdit:
        start = node.start_byte - node.start_point.column
        lines = self._text[start : node.end_byte].split("\n")
        blank = "\t" if "\n\t" in self._text else " "
        moved = (blank * by + line if by > 0 else line[-by:] for line in lines)
        return SmallEdit(Kind.ORDER, (Edit(start, node.end_byte, "\n".join(moved)),))

    def _swap(self, first: Node, second: Node) -> SmallEdit:
        between = self._text[first.end_byte : second.start_byte]
        swapped = self._own(second) + between + self._own(first)
        return SmallEdit(Kind.ORDER, (Edit(first.start_byte, second.end_byte, swapped),))


def _bracketed(start: int, end: int) -> SmallEdit:
    return SmallEdit(Kind.ORDER, (Edit(start, start, "("), Edit(end, end, ")")))


def near_constants(number: int) -> Iterator[int]:
    yield from (number + 1, number - 1)
    if number >= 5:
        yield from (number + 2, number - 2)
    if number >= 10:  # A digit may have been lost, or a bound may be too tight.
        yield from (number * 10, number * 2, number * 100)
    if number >= 100 and number % 10 == 0:
        yield number // 10


def respelt(words: str, expected: str) -> list[str]:
    """Return what the right output has that is nearly these words."""
    lines = [line.strip() for line in expected.splitlines()[:50]]
    known = dict.fromkeys([*lines, *(word for line in lines for word in line.split()[:50])])
    plain = {one.lower(): one for one in known if one.isprintable() and not set(one) & set("\\\"'")}
    close = get_close_matches(words.lower(), plain, 2, 0.6) if words.strip() else []
    is_a_word = bool(re.fullmatch(r"-?\w[\w !.]*", words))
    return [*(plain[one] for one in close), *list(plain.values())[: int(is_a_word)]]


def other_formats(words: str) -> Iterator[str]:
    """Yield it with another conversion of printf's or scanf's."""
    for found in re.finditer(r"%[\d.]*(?:l{0,2}|L|I64)[dfgiu]", words):
        is_real = found[0][-1] in "fg"
        for other in (
            ("%.9f", "%.0f", "%lf", "%d") if is_real else ("%lld", "%d", "%02d", "%f", "%.0f")
        ):
            yield words[: found.start()] + other + words[found.end() :]


def without_extras(words: str) -> list[str]:
    """A label may stand before a value that is printed, or a blank may be one too many."""
    return [words.strip(), words[max(words.find("%"), 0) :]]
