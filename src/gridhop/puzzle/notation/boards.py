"""A board as people write it: in rows, as a list from a program, or drawn in a box."""

import re
from collections.abc import Sequence
from math import isqrt

from gridhop.i18n import N_, tr
from gridhop.i18n.quoting import quote
from gridhop.text import as_typed

GAP_MARKS = frozenset("0_*.")

Rows = list[list[str | None]]

_WRAPPED = re.compile(
    r"""(?sx) \s* (?P<declaration>
        (?: [^\W\d] [^=\n/]* = \s* )?                # int a[3][3] =
        (?: [\w.]*array | new\ [\w\[\] ]+            # np.array, or new int[][]
          | [^{=\n/]* [\w>] \ \w+ [\[\]\d]* \s* (?=\{)  # vector<int> a, with no =
        )? )
    (?P<list> [\[({] .* [\])}] ) \s* ;? \s*"""
)
_STRING = re.compile(r"""(?s)(?:[^\W\d][^=\n/]*=\s*)?(['"])(?P<inside>(?:(?!\1).)+)\1\s*;?\s*""")
_DECLARATION = re.compile(r"\s*[^\W\d][^=\n/]*=\s*[\[{]{2}")
_RULE = re.compile(r"\s*[+|:=\u2500-\u257f-][\s+|:=\u2500-\u257f-]{2,}")
_SIZE = r"\s*([0-9]{1,4})(?:[\s,xX×*]+([0-9]{1,4}))?\s*"
_BAR = "[|│┃║]"
_PUNCTUATION = re.compile(r"""[][(){}<>;|:"'\u2500-\u257f]""")


def read_rows(text: str) -> Rows:
    """Punctuation may be a tile, so it counts as notation only if that leaves plain tiles."""
    text = _unescaped(_unquoted(as_typed(text)))
    rewrites = (_without_brackets, _without_box, _with_slashes, _rows_between_commas)
    rewritten = (rewrite(text) for rewrite in rewrites)
    readings = [_plain_rows(form) for form in rewritten if form and not _PUNCTUATION.search(form)]
    literal = _plain_rows(text)
    if not (readings and (_unknown_notation(literal) or _DECLARATION.match(text))):
        readings.append(literal)
    # These come last, since they are meant only where the text is no board as it stands.
    readings += [_plain_rows(form) for form in (_square_of_words(text), _short_gap(text)) if form]
    rows = next(filter(_is_board, readings), readings[0])
    if mark := _unknown_notation(rows):
        message = N_(
            "{tile} looks like part of a notation that gridhop does not know; "
            "write the board as in '1 2 3/4 5 6/7 8 0'"
        )
        raise ValueError(tr(message, tile=quote(mark)))
    return rows


def _unquoted(text: str) -> str:
    """A string from a program keeps its quotes, and so does '...' in Windows' cmd."""
    string = _STRING.fullmatch(text)
    if not string or re.fullmatch(r"(?s)\s.*\s", string["inside"]):  # There they are two tiles.
        return text
    return string["inside"]


def _unescaped(text: str) -> str:
    """A line end that is spelt out, such as \\n, ends a row unless something else does."""
    if re.search(r"[/\r\n]", text.strip()):
        return text
    return re.sub(r"(?:\\r)?\\n|`n|<br>|↵", "\n", text).replace("\\t", " ")


def _is_board(rows: Rows) -> bool:
    return len(set(map(len, rows))) == 1 and sum(row.count(None) for row in rows) == 1


def _without_brackets(text: str) -> str | None:
    """Rewrite `[1, 2, 3, 0]`, `((1, 2), (3, None))`, `{"AB", "C_"}` or `[1 2; 3 0]`."""
    text = re.sub(r"(?<=[{},;])\s*//.*", "", text.replace("【", "[").replace("】", "]"))
    if not (wrapped := _WRAPPED.fullmatch(text)):
        return None
    text = re.sub("[({]", "[", re.sub("[)}]", "]", wrapped["list"]))
    if text.count("[") != text.count("]"):
        return None
    text = re.sub(r"""\b(?:None|null)\b|(['"]) ?\1""", "_", text)
    lists = re.findall(r"\[([^][]*)\]", text)
    if re.sub(r"\[[^][]*\]|[][\s,;/]", "", text):  # Some tiles stand outside the innermost lists.
        return None
    if len(lists) > 1:
        return "/".join(re.sub(r"""[\s,'"]+""", " ", row).strip() for row in lists)
    words = [word for _, word in re.findall(r"""(['"])(.*?)\1""", lists[0])]
    if words and GAP_MARKS.isdisjoint(words) and "_" not in re.split(r"[\s,]+", lists[0]):
        return "/".join(words)  # Each string is a row.
    flat = re.sub(r"""['"]|,(?=\s*(?:\n|\Z))""", "", lists[0]).strip()
    cells, size = flat.split(","), re.search(r"\]\[([1-9][0-9]{0,3})\]", wrapped["declaration"])
    if size and len(cells) % (width := int(size[1])) == 0:  # C allows a[2][3] = {1, 2, 3, 4, 5, 0}.
        rows = (cells[at : at + width] for at in range(0, len(cells), width))
        return "".join(" ".join(map(str.strip, row)) + "/" for row in rows)
    return _with_slashes(flat) or flat


def _without_box(text: str) -> str | None:
    lines = [line.strip() for line in text.splitlines() if line.strip() and not _is_rule(line)]
    if not lines or not all(re.search(_BAR, line) for line in lines) or "\n" not in text.strip():
        return None
    rows = [re.split(_BAR, line) for line in lines]
    if all(not row[0] and not row[-1] for row in rows):
        rows = [row[1:-1] for row in rows]
    if all(len(row) == 1 for row in rows):
        return "/".join(row[0] for row in rows) + "/"
    return "/".join(" ".join(cell.strip() or "_" for cell in row) for row in rows) + "/"


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line)) and bool(re.search("[=─━═-]", line))


def _with_slashes(text: str) -> str | None:
    """`;` or `|` parts the rows of one line, and the cells of several."""
    if not re.search("[;|]", text):
        return None
    text = re.sub(r"(?m)[;|][ \r]*$", "", text.strip("\r\n"))
    text = text if "\n" in text else text.removeprefix("|")
    return re.sub("[;|]", "," if re.search(r"[/\r\n]", text) else "/", text)


def _rows_between_commas(text: str) -> str | None:
    """Rewrite `1 0 2, 3 4 5`."""
    rows = text.split(",")
    if re.search(r"[/\r\n]", text.strip()) or min(len(row.split()) for row in rows) < 2:
        return None
    return "/".join(rows)


def _square_of_words(text: str) -> str | None:
    """Rewrite `123 456 708`."""
    rows = text.split()
    return "/".join(rows) if len(rows) > 2 and set(map(len, rows)) == {len(rows)} else None


def _short_gap(text: str) -> str:
    """Rewrite `01 02/03 00`, where the gap is as wide as the tiles."""
    return re.sub(r"\b(?:00+|__+)\b", "_", text)


def _unknown_notation(rows: Rows) -> str | None:
    """A tile that is more likely punctuation, round tiles that are numbers or single letters."""
    tiles = [tile for row in rows for tile in row if tile]
    words = re.findall(r"[^\W_]+", " ".join(tiles))
    if words and (marked := [tile for tile in tiles if _PUNCTUATION.search(tile)]):
        are_short = all(len(word) == 1 or word.isdecimal() for word in words)
        is_stuck_on = any(len(tile) > 1 for tile in marked)
        if all(map(str.isdecimal, words)) or (are_short and is_stuck_on):
            return marked[0]
    between = {tile for row in rows for tile in row[1::2]}  # As in 1-2-3.
    if len(tiles) > 4 and all(len(row) % 2 for row in rows) and between in ({"-"}, {":"}, {"+"}):
        return between.pop()
    return None


def _plain_rows(text: str) -> Rows:
    lines = [line for line in re.split(r"[/\r\n]", text) if line]
    if _is_words(lines):
        keep_empty = "," in text and not _has_mark(lines)
        rows = [_words(line, keep_empty) for line in lines if line.strip()]
    else:
        rows = [list(line) for line in lines]
    if len(rows) == 1 and "/" not in text and (side := isqrt(len(rows[0]))) ** 2 == len(rows[0]):
        rows = [rows[0][row * side : (row + 1) * side] for row in range(side)]
    return [[cell if cell.strip() and cell not in GAP_MARKS else None for cell in r] for r in rows]


def _is_words(lines: list[str]) -> bool:
    """Do blanks and commas part the cells, or is each character one?"""
    if _has_mark(lines) or any("," in line for line in lines):
        return True
    # With no gap either way, choose the reading whose error makes sense.
    return "".join(lines).count(" ") > 1 and all(len(line.split()) > 1 for line in lines)


def _has_mark(lines: list[str]) -> bool:
    return any(word in GAP_MARKS for line in lines for word in _words(line, False))


def _words(line: str, keep_empty: bool) -> list[str]:
    parts = [part for part in line.split(",") if keep_empty or part.strip()]
    return [word for part in parts for word in part.split() or [""]]


def read_file_rows(text: str) -> Rows:
    """A file may also have comments, a code fence, and a first line that gives the size."""
    text = _unescaped(as_typed(text))
    lines = [re.sub(r"(?:^|\s+)(?:#|//).*", "", line) for line in text.split("\n")]
    lines = [line for line in lines if line.strip() and not line.strip().startswith("```")]
    if len(lines) > 1 and (size := re.fullmatch(_SIZE, lines[0])):
        height, width = int(size[1]), int(size[2] or size[1])
        rows = read_rows("\n".join(lines[1:]))
        cells = [cell for row in rows for cell in row]
        # Two numbers over two columns may as well be tiles, unless they come again below.
        may_be_row = (
            size[2]
            and all(len(row) == 2 for row in rows)
            and not re.search("[xX×*]", size[0])
            and {size[1], size[2]}.isdisjoint(cells)
            and any(str(c).isdecimal() for c in cells)
        )
        if len(cells) == height * width and not may_be_row:
            if len(lines) > 2:
                return rows
            return [cells[at : at + width] for at in range(0, len(cells), width)]
    return read_rows("\n".join(lines))


def write_rows(rows: Sequence[Sequence[str | None]]) -> str:
    """Write one row a line, in columns, as `read_rows` takes it."""
    size = max(len(cell or "_") for row in rows for cell in row)
    text = "\n".join(" ".join((cell or "_").rjust(size) for cell in row) for row in rows)
    return text + "/" if len(rows) == 1 else text
