"""The one forgiving reader of the puzzle's input. docs/puzzle.md lists the forms that it takes."""

import re
from collections.abc import Iterator

from gridhop.phrases import counted, quote
from gridhop.puzzle.rules import CELLS, GAP, SIDE, Case
from gridhop.text import Source, byte_table

_STRICT_MOVES = byte_table(b"ABLR\n", b"ABLR\n")
_LOOSE_MOVES = byte_table(b"ABLRablr \t\n", b"ABLRABLR  \n")
_TIDY_MOVES = str.maketrans("ablr", "ABLR", " ")
_NOT_A_MOVE = re.compile("[^ABLR]")
_LIST_END = re.compile("[ABLRablr]*0 *")
_GAP_MARKS = "*_."


def read(source: Source) -> Iterator[Case]:
    """The next case, if there is one."""
    line = source.filled_line()
    while line is not None and not source.cases and not _is_end(line) and _is_title(line):
        source.title(line)
        line = source.filled_line()
    if line is None or _is_end(line):
        if line != "Z":
            source.forbid("the input must end with a line that is just 'Z'")
        source.end()
        return
    source.accept_titles()
    case = Case(_read_cells(source, line), _read_moves(source))
    source.count()
    yield case


def _is_end(line: str) -> bool:
    return line.strip() in ("Z", "z")


def _is_title(line: str) -> bool:
    has_cjk = any("\u2e80" <= character <= "\ud7af" for character in line[:SIDE])
    return has_cjk or len(line) < SIDE - 1 or len(line.rstrip()) > SIDE


def _read_cells(source: Source, first_row: str) -> str:
    rows = {source.line_number: _row(source, first_row)}
    first = source.line_number
    while len(rows) < SIDE:
        previous = source.line_number
        line = source.filled_line()
        if line is None or _is_end(line) or _LIST_END.fullmatch(line):
            message = f"this board ends after {counted(len(rows), 'row')}; it needs {SIDE}"
            raise source.error(message, first)
        if source.line_number > previous + 1:
            source.warn("blank", "skipped an empty line inside a board; remove it", previous + 1)
        rows[source.line_number] = _row(source, line)

    cells = "".join(rows.values())
    marks = GAP if GAP in cells else _GAP_MARKS
    gaps = sum(map(cells.count, marks))
    for number, row in rows.items():
        if len(row) < SIDE:
            if gaps:
                raise _row_error(source, row, number)
            message = (
                f"the row {quote(row)} has four characters, so its end is taken for the gap; "
                "add the blank where it belongs"
            )
            source.warn("short", message, number)
            gaps = 1
    if gaps != 1:
        found = f"{gaps} gaps" if gaps else "no gap"
        raise source.error(f"this board has {found}; it needs exactly one blank", first)
    if source.strict:
        _keep_letters(source, rows)
    if len(cells) < CELLS:
        return "".join(row.ljust(SIDE) for row in rows.values())
    for mark in marks:
        cells = cells.replace(mark, GAP)
    return cells


def _row(source: Source, line: str) -> str:
    if len(line) > SIDE:
        if len(line.rstrip()) > SIDE:
            raise _row_error(source, line, source.line_number)
        source.forbid(f"the row {quote(line)} has blanks after its five cells; remove them")
    elif len(line) < SIDE - 1:
        raise _row_error(source, line, source.line_number)
    if not line[:SIDE].isprintable() or "\ufffd" in line:
        raise source.error(f"the row {quote(line)} has a character that cannot be a tile")
    return line[:SIDE]


def _row_error(source: Source, row: str, number: int) -> ValueError:
    found = counted(len(row), "character")
    return source.error(f"the row {quote(row)} has {found}; it needs {SIDE}", number)


def _keep_letters(source: Source, rows: dict[int, str]) -> None:
    seen = set()
    for number, row in rows.items():
        for tile in row.replace(GAP, ""):
            if not tile.isalpha():
                source.forbid(f"found {tile!r}, but tiles are letters and the gap a blank", number)
            if tile.upper() in seen:
                source.forbid(f"found {tile!r} again, but the tiles must all differ", number)
            seen.add(tile.upper())


def _read_moves(source: Source) -> str:
    pieces = []
    while (line := source.filled_line()) is not None:
        tidy = line.translate(_TIDY_MOVES)
        if tidy != line:
            source.forbid(f"{quote(line)} has blanks or lower case; write the moves as A, B, L, R")
        moves, zero, rest = tidy.partition("0")
        if rest:
            raise source.error(f"found {quote(rest)} after the closing 0; move it or remove it")
        if odd := _NOT_A_MOVE.search(moves):
            found = f"{odd[0]!r} in {quote(line)} is not a move"
            if not zero:
                raise source.error(f"{found}; is the closing 0 (zero) missing or mistyped?")
            source.warn("move", f"{found}, which makes the list illegal; use A, B, L or R")
        pieces.append(moves)
        if zero:
            return "".join(pieces)
        pieces.append("\n")
        while lines := source.take(_STRICT_MOVES if source.strict else _LOOSE_MOVES):
            pieces.append((lines.replace(b" ", b"") if b" " in lines else lines).decode())
    raise source.error("the input ends among the moves; end them with the digit 0")
