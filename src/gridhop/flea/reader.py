"""The one forgiving reader of the flea's input. docs/flea.md lists the forms that it takes."""

import re
from collections.abc import Iterator
from itertools import islice

from gridhop.flea.rules import Case
from gridhop.phrases import counted, quote
from gridhop.text import MAX_DIGITS, TOO_MANY_DIGITS, Source, byte_table

MAX_SIDE = 1000  # In the statement; gridhop itself takes any.

_WORD = re.compile(r'[^\s,;"]+')
_NUMBER = re.compile(r"[+-]?([0-9]+)(?:\.0*)?")
_MISTYPED_NUMBER = re.compile(r"[+-]?[0-9.]+(?:[A-Za-z][0-9.]*)?")
_PLAIN_LINE = re.compile(rf"\s*+(?:(?:0|[1-9][0-9]{{0,{MAX_DIGITS - 1}}}+)(?:\s++|$)){{5}}")
_SEPARATORS = byte_table(b' \t\n,;"', b' \t\n,;"')
_FIVE = "a case is five numbers, S x y dx dy"


def read(source: Source) -> Iterator[Case]:
    """The cases up to the next line that ends one."""
    line = source.filled_line()
    if line is not None and _PLAIN_LINE.fullmatch(line):
        numbers: Iterator[int] = map(int, line.split())
    else:
        numbers = _odd_lines(source, line)
    for case in map(Case, *[numbers] * 5):
        if case.side == 0:
            if any(case):
                message = "S is 0, which ends the input; mend S, or end with five zeros"
                source.warn("side", message)
                source.accept_titles()
                source.ended = True
            else:
                source.end()
            return
        if source.strict:
            _keep_limits(source, case)
        source.accept_titles()
        source.count()
        yield case


def _odd_lines(source: Source, line: str | None) -> Iterator[int]:
    """The numbers from `line` to the next line that ends a case, once all are known to be good."""
    held: list[int] = []
    first = 0
    while line is not None:
        if held or source.cases or not _is_title(line):
            count = _count_numbers(source, line, len(held))
            source.forbid(f"found {quote(line)}, but {_FIVE}, in plain digits and blanks on a line")
            numbers = (int(word[0].partition(".")[0]) for word in _WORD.finditer(line))
            if held and len(held) + count > 5:
                found = f"{counted(len(held), 'number')}, then {count} on line {source.line_number}"
                raise source.error(f"found {found}, but {_FIVE}; add what is missing", first)
            if count > 5 and count % 5:
                advice = "look for a missing number, or a comma inside one"
                raise source.error(f"found {count:,} numbers, but {_FIVE}; {advice}")
            if count and (len(held) + count) % 5 == 0:
                yield from held
                yield from islice(numbers, count)
                return
            first = first if held else source.line_number
            held += numbers
            source.take(_SEPARATORS)
        else:
            source.title(line)
        line = source.filled_line()
    if held:
        found = counted(len(held), "number")
        raise source.error(f"the input ends after {found}, but {_FIVE}; add the rest", first)
    source.forbid("the input ends without its closing zeros; add the line '0 0 0 0 0'")
    source.end()


def _count_numbers(source: Source, line: str, held: int) -> int:
    """Check each word of a line, as far as the closing zeros."""
    count = zeros = 0
    for word in _WORD.finditer(line):
        if zeros == 5:
            source.warn_of_rest(line[word.start() : word.start() + 40])
            break
        number = _NUMBER.fullmatch(word[0])
        if not number:
            raise source.error(f"{quote(word[0])} is not a whole number; mend or remove it")
        if len(number[1]) > MAX_DIGITS:
            raise source.error(TOO_MANY_DIGITS)
        is_zero = not number[1].strip("0")
        if (held + count) % 5 == 0:
            zeros = 0
            if word[0].startswith("-") and not is_zero and not (held and count):
                raise source.error(f"S is {quote(word[0])}, but a side must be at least 1")
        zeros += is_zero
        count += 1
    return count


def _is_title(line: str) -> bool:
    words = [word[0] for word in islice(_WORD.finditer(line), 100)]
    numbers = sum(bool(_NUMBER.fullmatch(word)) for word in words)
    return numbers < 3 and not all(map(_MISTYPED_NUMBER.fullmatch, words))


def _keep_limits(source: Source, case: Case) -> None:
    if case.side > MAX_SIDE:
        source.forbid(f"S is {quote(str(case.side))}, but the statement's limit is {MAX_SIDE}")
    if not (case.dx and case.dy):
        source.forbid("a step is 0, but the statement has dx and dy of at least 1")
