"""The report of `check` on many files: a table and a tally, or a spreadsheet."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from gridhop.check.suite import Suite
from gridhop.cli.console import console
from gridhop.cli.report.check import Record
from gridhop.i18n import joined, tr, tr_n
from gridhop.i18n.quoting import printable
from gridhop.i18n.wrapping import padded, wrapped
from gridhop.programs.verdicts import VERDICTS


def _labels(record: Record, tier: str) -> list[str]:
    """Return the id of each mistake, or its verdict if it has no name."""
    return [f["mistake"] or f["verdict"] for f in record["findings"] if f["tier"] == tier]


def _remark(record: Record) -> str:
    """Say why the file was not checked, or what was first seen of a failure with no name."""
    unnamed = (f["notes"][0] for f in record["findings"] if f["notes"] and not f["mistake"])
    return str(record.get("error") or next(unnamed, "")).partition("\n")[0]


def print_marks(records: Sequence[Record], skipped: int, suite: Suite[Any]) -> None:
    out = console()
    names = [printable(record["file"]).replace("\n", " ") for record in records]
    width = max(map(cell_len, names))
    for name, record in zip(names, records, strict=True):
        likely = [label for label in _labels(record, "likely") if label not in VERDICTS]
        parts = [", ".join(likely), printable(_remark(record)) if record["verdict"] != "AC" else ""]
        if allowed := _labels(record, "allowed"):
            parts.append(tr("(warnings: {labels})", labels=", ".join(allowed)))
        style = {"AC": "green", None: "yellow"}.get(record["verdict"], "red")
        verdict = f"{record['verdict'] or '--':<3}", style
        row = Text.assemble(
            padded(name, width), "  ", verdict, "  ", "  ".join(filter(None, parts))
        )
        row.rstrip()
        out.print(row, soft_wrap=True)
    for line in _tally(records, suite, out.width):
        out.print(line, soft_wrap=True)
    out.print("\n" + _summary(records, skipped), style="bold", soft_wrap=True)


def _tally(records: Sequence[Record], suite: Suite[Any], columns: int) -> Iterator[str]:
    meanings = {**VERDICTS, **{mistake.id: mistake.what for mistake in suite.mistakes}}
    headings = {
        "likely": tr("Mistakes, the most common first:"),
        "allowed": tr("Warnings, the most common first:"),
    }
    for tier, heading in headings.items():
        counts = Counter(
            label for record in records for label in dict.fromkeys(_labels(record, tier))
        )
        if counts:
            yield "\n" + heading
        width = max(map(len, counts), default=0)
        for label, count in counts.most_common():
            start = f"{count:>4}  {label:<{width}}  "
            lines = wrapped(tr(meanings[label]), max(min(columns, 100) - len(start), 20))
            yield start + ("\n" + " " * len(start)).join(lines)


def _summary(records: Sequence[Record], skipped: int) -> str:
    verdicts = Counter(record["verdict"] for record in records)
    passed, unchecked = verdicts["AC"], verdicts[None]
    sentences = [tr("Accepted: {passed:,} of {files:,}.", passed=passed, files=len(records))]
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


def spreadsheet(records: Sequence[Record]) -> bytes:
    """The file starts with a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        [tr("file"), tr("verdict"), tr("mistakes"), tr("warnings"), tr("cases"), tr("note")]
    )
    for record in records:
        labels = (" ".join(_labels(record, tier)) for tier in ("likely", "allowed"))
        cells = [record["file"], record["verdict"] or "", *labels]
        writer.writerow([*map(_as_text, cells), record["cases"], _as_text(_remark(record))])
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading a cell as a formula."""
    cell = printable(cell).replace("\n", " ")
    return "'" + cell if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
