"""The report of `check` on many files: a table and a tally, or a spreadsheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from gridhop.classics.check.suite import Suite
from gridhop.cli.classics.report.check import JsonObject
from gridhop.cli.console import console
from gridhop.cli.report.table import print_rows, summary, verdict_cell
from gridhop.i18n import tr
from gridhop.i18n.wrapping import wrapped
from gridhop.judging.verdicts import VERDICTS


def _labels(record: JsonObject, tier: str) -> list[str]:
    """Return the id of each mistake, or its verdict if it has no name."""
    return [f["mistake"] or f["verdict"] for f in record["findings"] if f["tier"] == tier]


def _remark(record: JsonObject) -> str:
    """Say why the file was not checked, or what was first seen of a failure with no name."""
    unnamed = (f["notes"][0] for f in record["findings"] if f["notes"] and not f["mistake"])
    return str(record.get("error") or next(unnamed, "")).partition("\n")[0]


def print_marks(records: Sequence[JsonObject], skipped: int, suite: Suite[Any]) -> None:
    out, rows = console(), []
    for record in records:
        likely = [label for label in _labels(record, "likely") if label not in VERDICTS]
        parts = [", ".join(likely), _remark(record) if record["verdict"] != "AC" else ""]
        if allowed := [*_labels(record, "allowed"), *record.get("warnings", ())]:
            parts.append(tr("(warnings: {labels})", labels=", ".join(allowed)))
        rows.append(
            [record["file"], verdict_cell(record["verdict"]), "  ".join(filter(None, parts))]
        )
    print_rows(out, rows, least=[0, 3])
    for line in _tally(records, suite, out.width):
        out.print(line, soft_wrap=True)
    verdicts = [record["verdict"] for record in records]
    out.print("\n" + summary(verdicts, skipped), style="bold", soft_wrap=True)


def _tally(records: Sequence[JsonObject], suite: Suite[Any], columns: int) -> Iterator[str]:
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


def spreadsheet_rows(records: Sequence[JsonObject]) -> Iterator[Sequence[str | float]]:
    yield [tr("file"), tr("verdict"), tr("mistakes"), tr("warnings"), tr("cases"), tr("note")]
    for record in records:
        labels = (" ".join(_labels(record, tier)) for tier in ("likely", "allowed"))
        note = "; ".join(filter(None, [_remark(record), *record.get("warnings", ())]))
        yield [record["file"], record["verdict"] or "", *labels, record["cases"], note]
