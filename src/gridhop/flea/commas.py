"""Tell a comma or a dot inside a number from one between numbers."""

import re

from gridhop.classics.solving.scanner import Scanner
from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quote

_QUOTED = re.compile(r'"\s*([+-]?[0-9]+(?:,[0-9]+)+(?:\.[0-9]*)?)\s*"')
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.0*)?")
_ZERO_FRACTION = re.compile(r"([+-]?[0-9]+),(?!000\Z)0+")
_FIELD = re.compile(r'[^\s;",]+(?:,[^\s;",]+)*')
_DOTTED = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2}\.000(?![0-9.])")
_LONGEST = 1 << 16  # A longer line was written by a program, and not by a spreadsheet.


def without_inner_commas(scanner: Scanner, line: str) -> str:
    """The line with only those commas left that part two numbers."""
    if len(line) > _LONGEST:
        return line
    if dotted := _DOTTED.search(line):
        message = N_("took {word} for {value}; if the dot marks thousands, remove it")
        scanner.warn("dot", tr(message, word=quote(dotted[0]), value=dotted[0][:-4]))
    if "," not in line:
        return line

    def cell(match: re.Match[str]) -> str:
        """A spreadsheet quotes a cell that has a comma in it. That may be a whole case."""
        if match[1].count(",") == 4 and match[0] == line.strip(" ,;"):
            return match[0]
        if _THOUSANDS.fullmatch(match[1]):
            return f" {match[1].replace(',', '')} "
        return f" {_whole(scanner, match[1])} " if match[1].count(",") == 1 else match[0]

    line = _QUOTED.sub(cell, line)
    fields = _FIELD.findall(line)
    if len(fields) == 1 and _THOUSANDS.fullmatch(fields[0]) and fields[0].count(",") < 4:
        message = N_("took {word} for several numbers; if the comma marks thousands, remove it")
        scanner.warn("comma", tr(message, word=quote(fields[0])))
    if len(fields) % 5 or all(field.count(",") == 4 for field in fields):
        return line
    # Something else already parts the line into fives.
    return _FIELD.sub(lambda part: _whole(scanner, part[0]) if "," in part[0] else part[0], line)


def _whole(scanner: Scanner, word: str) -> str:
    if number := _ZERO_FRACTION.fullmatch(word):
        return number[1]
    message = N_("{word} has a comma inside it; write a whole number, in plain digits")
    raise scanner.error(tr(message, word=quote(word)))
