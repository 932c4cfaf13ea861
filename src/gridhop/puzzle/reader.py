"""The one forgiving reader of the puzzle's input. docs/classics/puzzle.md lists its forms."""

import re
from collections.abc import Iterator

from gridhop.classics.solving.scanner import Scanner, byte_table
from gridhop.i18n import N_, tr, tr_n
from gridhop.i18n.quoting import quote
from gridhop.puzzle.rules import CELLS, GAP, SIDE, Case

_STRICT_MOVES = byte_table(b"ABLR\n", b"ABLR\n")
_LOOSE_MOVES = byte_table(b"ABLRablr \t\n", b"ABLRABLR  \n")
_TIDY_MOVES = str.maketrans("ablr", "ABLR", " ")
_NOT_A_MOVE = re.compile("[^ABLR]")
_LIST_END = re.compile("[ABLRablr]*0 *")
_GAP_MARKS = "*_."


def read(scanner: Scanner) -> Iterator[Case]:
    """The next case, if there is one."""
    line = scanner.nonblank_line()
    while line is not None and not scanner.cases and not _is_end(line) and _is_title(line):
        scanner.title(line)
        line = scanner.nonblank_line()
    if line is None or _is_end(line):
        if line != "Z":
            scanner.forbid(tr("the input must end with a line that is just 'Z'"))
        scanner.end()
        return
    case = Case(_cells(scanner, _read_rows(scanner, line)), _read_moves(scanner))
    scanner.count()
    yield case


def _is_end(line: str) -> bool:
    return line.strip() in ("Z", "z")


def _is_title(line: str) -> bool:
    has_cjk = any("\u2e80" <= character <= "\ud7af" for character in line[:SIDE])
    return has_cjk or not _may_be_row(line)


def _may_be_row(line: str) -> bool:
    """A row may be indented, and may have lost a gap at its end."""
    if len(line.rstrip()) > SIDE:
        return len(line.strip()) in (SIDE - 1, SIDE)
    return len(line) >= SIDE - 1


def _read_rows(scanner: Scanner, first_line: str) -> dict[int, str]:
    """Five rows, by the numbers of their lines."""
    lines: dict[int, str] = {}
    line: str | None = first_line
    _add_line(scanner, lines, first_line)
    while len(lines) < SIDE:
        line = scanner.nonblank_line()
        if line is None or _is_end(line) or _LIST_END.fullmatch(line):
            scanner.accept_titles()
            message = tr_n(
                "this board ends after {count} row; it needs 5",
                "this board ends after {count} rows; it needs 5",
                len(lines),
            )
            raise scanner.error(message, min(lines))
        _add_line(scanner, lines, line)
    if not (scanner.cases or scanner.strict):
        _drop_short_titles(scanner, lines)
    scanner.accept_titles()
    if max(lines) - min(lines) >= SIDE:
        for number in lines:
            if number + 1 not in lines and number != max(lines):
                message = tr("skipped an empty line inside a board; remove it")
                scanner.warn("blank", message, number + 1)
    if line is not None and line.startswith(" ") and not scanner.strict:
        lines = _dedented(lines)
    return {number: _row(scanner, line, number) for number, line in lines.items()}


def _add_line(scanner: Scanner, lines: dict[int, str], line: str) -> None:
    if len(line) != SIDE and not _may_be_row(line):
        scanner.accept_titles()
        raise _row_error(scanner, line, scanner.line_number)
    if scanner.is_guessed and not line.isascii():
        message = N_(
            "the file is not in UTF-8, and {row} is only a guess at this row; save it as UTF-8"
        )
        scanner.warn("encoding", tr(message, row=quote(line)))
    lines[scanner.line_number] = line


def _drop_short_titles(scanner: Scanner, lines: dict[int, str]) -> None:
    """A title such as "Input" passes for a row, until a sixth row shows that it was none."""

    def repeats_a_tile() -> bool:
        tiles = "".join(lines.values()).replace(GAP, "").upper()
        return len(set(tiles)) < len(tiles) or len(tiles) >= CELLS

    has_dropped = False
    while repeats_a_tile():
        line = scanner.nonblank_line()
        if line is None or not _may_be_row(line) or "0" in line or not line.strip("ABLRablr "):
            if has_dropped:  # Then the extra row was more likely a mistyped line of moves.
                message = N_(
                    "this board has more than five rows; "
                    "is the closing 0 (zero) missing or mistyped?"
                )
                raise scanner.error(tr(message), max(lines))
            scanner.unread(line)
            return
        scanner.title(lines[min(lines)], min(lines))
        del lines[min(lines)]
        _add_line(scanner, lines, line)
        has_dropped = True


def _dedented(lines: dict[int, str]) -> dict[int, str]:
    """At most one row starts with the gap. Pasting may have trimmed the first line alone."""
    indent = " " * min(len(line) - len(line.lstrip(" ")) for line in list(lines.values())[1:])
    return {number: line.removeprefix(indent) for number, line in lines.items()}


def _cells(scanner: Scanner, rows: dict[int, str]) -> str:
    cells, first = "".join(rows.values()), min(rows)
    marks = GAP if GAP in cells else _GAP_MARKS
    gaps = sum(map(cells.count, marks))
    for number, row in rows.items():
        if len(row) < SIDE:
            if gaps:
                raise _row_error(scanner, row, number)
            message = tr(
                "the row {row} has four characters, so its end is taken for the gap; "
                "add the blank where it belongs",
                row=quote(row),
            )
            scanner.warn("short", message, number)
            gaps = 1
    if not gaps:
        raise scanner.error(tr("this board has no gap; it needs exactly one blank"), first)
    if gaps > 1:
        message = tr("this board has {count} gaps; it needs exactly one blank", count=gaps)
        raise scanner.error(message, first)
    if scanner.strict:
        _check_letters(scanner, rows)
    if len(cells) < CELLS:
        return "".join(row.ljust(SIDE) for row in rows.values())
    for mark in marks:
        cells = cells.replace(mark, GAP)
    return cells


def _row(scanner: Scanner, line: str, number: int) -> str:
    if len(line.rstrip()) > SIDE or len(line) < SIDE - 1:
        raise _row_error(scanner, line, number)
    if len(line) > SIDE:
        message = tr("the row {row} has blanks after its five cells; remove them", row=quote(line))
        scanner.forbid(message, number)
    if not line[:SIDE].isprintable() or "\ufffd" in line:
        message = tr("the row {row} has a character that cannot be a tile", row=quote(line))
        raise scanner.error(message, number)
    return line[:SIDE]


def _row_error(scanner: Scanner, row: str, number: int) -> ValueError:
    message = tr_n(
        "the row {row} has {count:,} character; it needs 5",
        "the row {row} has {count:,} characters; it needs 5",
        len(row),
        row=quote(row),
    )
    return scanner.error(message, number)


def _check_letters(scanner: Scanner, rows: dict[int, str]) -> None:
    seen = set()
    for number, row in rows.items():
        for tile in row.replace(GAP, ""):
            if not tile.isalpha():
                message = tr("found {tile!r}, but tiles are letters and the gap a blank", tile=tile)
                scanner.forbid(message, number)
            if tile.upper() in seen:
                message = tr("found {tile!r} again, but the tiles must all differ", tile=tile)
                scanner.forbid(message, number)
            seen.add(tile.upper())


def _read_moves(scanner: Scanner) -> str:
    pieces = []
    while (line := scanner.nonblank_line()) is not None:
        tidy = line.translate(_TIDY_MOVES)
        if tidy != line:
            message = N_("{line} has blanks or lower case; write the moves as A, B, L, R")
            scanner.forbid(tr(message, line=quote(line)))
        moves, zero, rest = tidy.partition("0")
        if rest:
            message = tr("found {text} after the closing 0; move it or remove it", text=quote(rest))
            raise scanner.error(message)
        if odd := _NOT_A_MOVE.search(moves):
            _report_odd_move(scanner, odd[0], line, is_closed=bool(zero))
        pieces.append(moves)
        if zero:
            return "".join(pieces)
        pieces.append("\n")
        while lines := scanner.take(_STRICT_MOVES if scanner.strict else _LOOSE_MOVES):
            pieces.append((lines.replace(b" ", b"") if b" " in lines else lines).decode())
    raise scanner.error(tr("the input ends among the moves; end them with the digit 0"))


def _report_odd_move(scanner: Scanner, odd: str, line: str, *, is_closed: bool) -> None:
    if not is_closed:
        message = N_(
            "{odd!r} in {line} is not a move; is the closing 0 (zero) missing or mistyped?"
        )
        raise scanner.error(tr(message, odd=odd, line=quote(line)))
    message = N_("{odd!r} in {line} is not a move, which makes the list illegal; use A, B, L or R")
    scanner.warn("move", tr(message, odd=odd, line=quote(line)))
