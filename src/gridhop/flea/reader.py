"""The one forgiving reader of the flea's input. docs/classics/flea.md lists its forms."""

import re
from collections.abc import Iterator
from itertools import islice

from gridhop.classics.solving.scanner import MAX_DIGITS, Scanner, byte_table, too_many_digits
from gridhop.flea.commas import without_inner_commas
from gridhop.flea.rules import Case
from gridhop.i18n import N_, tr, tr_n
from gridhop.i18n.quoting import quote

MAX_SIDE = 1000  # In the statement; gridhop itself takes any.

_WORD = re.compile(r'[^\s,;"]+')
_NUMBER = re.compile(r"[+-]?([0-9]+)(?:\.0*)?")
_MISTYPED_NUMBER = re.compile(r"[+-]?[0-9.]+(?:[A-Za-z][0-9.]*)?")
_PLAIN_LINE = re.compile(rf"\s*+(?:(?:0|[1-9][0-9]{{0,{MAX_DIGITS - 1}}}+)(?:\s++|$)){{5}}")
_SEPARATORS = byte_table(b' \t\n,;"', b' \t\n,;"')
_NOT_PLAIN = N_(
    "found {line}, but a case is five numbers, S x y dx dy, in plain digits and blanks on a line"
)


def read(scanner: Scanner) -> Iterator[Case]:
    """The cases up to the next line that ends one."""
    line = scanner.nonblank_line()
    if line is not None and _PLAIN_LINE.fullmatch(line):
        numbers: Iterator[int] = map(int, line.split())
    else:
        numbers = _irregular_lines(scanner, line)
    for case in map(Case, *[numbers] * 5):
        if case.side == 0:
            if any(case):
                message = tr("S is 0, which ends the input; fix S, or end with five zeros")
                scanner.warn("side", message)
                scanner.accept_titles()
                scanner.ended = True
            else:
                scanner.end()
            return
        if scanner.strict:
            _check_limits(scanner, case)
        scanner.accept_titles()
        scanner.count()
        yield case


def _irregular_lines(scanner: Scanner, line: str | None) -> Iterator[int]:
    """The numbers from `line` to the next line that ends a case, once all are known to be good."""
    held: list[int] = []
    first = 0
    while line is not None:
        if held or scanner.cases or not _is_title(line):
            line = line if scanner.strict else without_inner_commas(scanner, line)
            count = _count_numbers(scanner, line, len(held))
            scanner.forbid(tr(_NOT_PLAIN, line=quote(line)))
            numbers = (int(word[0].partition(".")[0]) for word in _WORD.finditer(line))
            if held and len(held) + count > 5:
                raise scanner.error(_runs_over(len(held), count, scanner.line_number), first)
            if count > 5 and count % 5:
                raise scanner.error(_not_fives(count))
            if count and (len(held) + count) % 5 == 0:
                yield from held
                yield from islice(numbers, count)
                return
            first = first if held else scanner.line_number
            held += numbers
            scanner.take(_SEPARATORS)
        else:
            scanner.title(line)
        line = scanner.nonblank_line()
    if held:
        raise scanner.error(_cut_off(len(held)), first)
    scanner.forbid(tr("the input ends without its closing zeros; add the line '0 0 0 0 0'"))
    scanner.end()


def _runs_over(held: int, more: int, line: int) -> str:
    return tr_n(
        "found {count:,} number, then {more} on line {line}, "
        "but a case is five numbers, S x y dx dy; add what is missing",
        "found {count:,} numbers, then {more} on line {line}, "
        "but a case is five numbers, S x y dx dy; add what is missing",
        held,
        more=more,
        line=line,
    )


def _not_fives(count: int) -> str:
    return tr(
        "found {count:,} numbers, but a case is five numbers, S x y dx dy; "
        "look for a missing number, or a comma inside one",
        count=count,
    )


def _cut_off(held: int) -> str:
    return tr_n(
        "the input ends after {count:,} number, "
        "but a case is five numbers, S x y dx dy; add the rest",
        "the input ends after {count:,} numbers, "
        "but a case is five numbers, S x y dx dy; add the rest",
        held,
    )


def _count_numbers(scanner: Scanner, line: str, held: int) -> int:
    """Check each word of a line, as far as the closing zeros."""
    count = zeros = 0
    for word in _WORD.finditer(line):
        if zeros == 5:
            scanner.warn_of_rest(line[word.start() : word.start() + 40])
            break
        number = _NUMBER.fullmatch(word[0])
        if not number:
            message = tr("{word} is not a whole number; fix or remove it", word=quote(word[0]))
            raise scanner.error(message)
        if len(number[1]) > MAX_DIGITS:
            raise scanner.error(too_many_digits())
        is_zero = not number[1].strip("0")
        if (held + count) % 5 == 0:
            zeros = 0
            if word[0].startswith("-") and not is_zero and not (held and count):
                message = tr("S is {side}, but a side must be at least 1", side=quote(word[0]))
                raise scanner.error(message)
        zeros += is_zero
        count += 1
    return count


def _is_title(line: str) -> bool:
    words = [word[0] for word in islice(_WORD.finditer(line), 100)]
    numbers = sum(bool(_NUMBER.fullmatch(word)) for word in words)
    return numbers < 3 and not all(map(_MISTYPED_NUMBER.fullmatch, words))


def _check_limits(scanner: Scanner, case: Case) -> None:
    if case.side > MAX_SIDE:
        message = N_("S is {side}, but the statement's limit is {most}")
        scanner.forbid(tr(message, side=quote(str(case.side)), most=MAX_SIDE))
    if not (case.dx and case.dy):
        scanner.forbid(tr("a step is 0, but the statement has dx and dy of at least 1"))
