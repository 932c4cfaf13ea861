"""What the tables of a class have in common, on the terminal and in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from gridhop.i18n import joined, tr, tr_n
from gridhop.i18n.quoting import printable
from gridhop.judging.verdicts import Verdict

Cells = Sequence[str | Text]


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def verdict_cell(verdict: Verdict | None) -> Text:
    return Text(verdict or "--", {"AC": "green", None: "yellow"}.get(verdict, "red"))


def titles(words: Iterable[str]) -> Cells:
    return [Text(one_line(title), "bold") for title in words]


def fits(out: Console, rows: Sequence[Cells]) -> bool:
    widths = [max(cell_len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return sum(widths) + 2 * (len(widths) - 1) <= out.width


def print_folded(out: Console, rows: Sequence[Cells]) -> None:
    """A cell that is too wide for the terminal goes on in the next line."""
    if fits(out, rows):
        print_rows(out, rows)
        return
    table = Table.grid(*(Column(overflow="fold") for _ in rows[0]), padding=(0, 2))
    table.columns[0].width = min(max(cell_len(str(row[0])) for row in rows), out.width // 2)
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else Text(one_line(cell)) for cell in row))
    out.print(table)


def print_remarks(out: Console, remarks: Sequence[tuple[str, str]]) -> None:
    lines = [
        Text.assemble((one_line(name), "bold"), ": ", one_line(words))
        for name, words in remarks
        if words
    ]
    if lines:
        out.print(Text("\n").join([Text(), *lines]))


def print_rows(
    out: Console, rows: Sequence[Sequence[str | Text]], least: Sequence[int] = ()
) -> None:
    """Each column but the last is as wide as its widest cell, and at least as wide as `least`."""
    cells = [
        [cell if isinstance(cell, Text) else Text(one_line(cell)) for cell in row] for row in rows
    ]
    widths = [max(cell_len(cell.plain) for cell in column) for column in zip(*cells, strict=True)]
    widths[: len(least)] = map(max, widths, least)
    for row in cells:
        for cell, width in zip(row[:-1], widths, strict=False):
            cell.pad_right(width - cell_len(cell.plain))
        line = Text("  ").join(row)
        line.rstrip()
        out.print(line, soft_wrap=True)


def summary(verdicts: Sequence[Verdict | None], skipped: int) -> str:
    passed, unchecked = verdicts.count("AC"), verdicts.count(None)
    sentences = [tr("Accepted: {passed:,} of {files:,}.", passed=passed, files=len(verdicts))]
    failed = tr_n(
        "{count:,} file could not be checked.", "{count:,} files could not be checked.", unchecked
    )
    sentences += [failed] if unchecked else []
    return joined([*sentences, skipped_files(skipped)] if skipped else sentences)


def skipped_files(count: int) -> str:
    return tr_n(
        "Skipped {count:,} file that is not source.",
        "Skipped {count:,} files that are not source.",
        count,
    )


def spreadsheet(rows: Iterable[Sequence[str | float]]) -> bytes:
    """The file starts with a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading a cell as a formula."""
    cell = one_line(cell)
    return "'" + cell if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
