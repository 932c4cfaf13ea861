"""The parts that every report is made of."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING

from rich.text import Text

from gridhop.cli.console import console, say
from gridhop.i18n import tr, tr_n
from gridhop.i18n.quoting import printable
from gridhop.i18n.wrapping import wrapped
from gridhop.judging.failure import Cause, Difference, Failure
from gridhop.judging.verdicts import VERDICTS, Verdict
from gridhop.programs.running.timing import Stopwatch
from gridhop.programs.source.source import Build
from gridhop.system.measured import FLOOR_MIB
from gridhop.text import decode

if TYPE_CHECKING:  # It loads slowly, and is needed only after the search.
    from rich.console import Console

_WHOLE_BYTES, _WHOLE_LINES = 300, 20  # An input or output this small is shown whole.
_LINES, _COLUMNS = 10, 90  # This is the most that is shown of a larger one.
_COMPILER_LINES = 8


def heading(verdict: Verdict) -> str:
    return tr("{verdict} ({code})", verdict=tr(VERDICTS[verdict]), code=verdict)


def record_of(failure: Failure) -> dict[str, object]:
    """Return the JSON keys that a finding has in every command."""
    return {
        "verdict": failure.verdict,
        "input": decode(failure.input),
        "expected": decode(failure.expected or b""),
        "actual": decode(failure.actual),
        "notes": failure.sentences(),
        **({"sanitizers_only": True} if failure.is_seen_only_by_sanitizers else {}),
    }


def finding_of(failure: Failure) -> dict[str, object]:
    """Return a finding of `stress` or `test`."""
    record = record_of(failure) | {"causes": [_cause_record(cause) for cause in failure.causes]}
    if failure.experiments:
        record["experiments"] = [experiment._asdict() for experiment in failure.experiments]
    return record


def _cause_record(cause: Cause) -> dict[str, object]:
    change = {} if cause.after is None else {"before": cause.before, "after": cause.after}
    return {"kind": cause.kind, "line": cause.line, **change}


def print_texts(out: "Console", failure: Failure, labels: Sequence[str]) -> bool:
    """Print the input, and the two outputs if they have labels. Was all the input shown?"""
    is_whole = not failure.input or print_text(out, tr("Input"), failure.input)
    outputs = failure.expected, failure.actual
    for label, text, place in zip(
        labels, outputs, failure.difference or Difference(), strict=False
    ):
        if text is not None:
            print_text(out, label, text, *place)
    out.print()
    return is_whole


def say_where_the_time_went(stopwatch: Stopwatch) -> None:
    for activity, seconds in stopwatch.seconds.items():
        message = tr("{activity}: {seconds:.2f} s", activity=tr(activity), seconds=seconds)
        say("gridhop", "note", message)


def memory(mib: float) -> str:
    return tr("under {mib} MiB", mib=FLOOR_MIB) if mib < FLOOR_MIB else f"{mib:,.0f} MiB"


def print_notes(out: "Console", notes: Iterable[str], indent: str = "  ") -> None:
    """Each note is a sentence to wrap, and perhaps lines to show as they are."""
    for note in notes:
        sentence, *quoted = note.split("\n")
        for line in wrapped(printable(sentence), max(min(out.width, 88) - len(indent), 20)):
            out.print(indent + line, soft_wrap=True)
        for line in quoted:
            out.print(indent + printable(line.expandtabs(4)), soft_wrap=True)


def print_text(out: "Console", label: str, data: bytes, line: int = 0, column: int = 0) -> bool:
    """Print the text round one place, with blanks and line ends visible. True if that is all."""
    out.print(f"\n  {label}", style="bold")
    count = data.count(b"\n") + (data[-1:] not in b"\n")
    is_small = len(data) <= _WHOLE_BYTES and count <= _WHOLE_LINES
    most = count if is_small else _LINES
    first = max(min(line - most // 2, count - most), 0)
    shown = _lines(data, first, most)
    if not data:
        out.print("    " + tr("(nothing)"), style="dim")
    if first:
        before = tr_n("({count:,} line before)", "({count:,} lines before)", first)
        out.print("    " + before, style="dim")
    for number, whole in enumerate(shown, first):
        focus = None if is_small else column if number == line else 0
        out.print(_visible(whole, focus, _marks(out)), soft_wrap=True)
    if more := count - first - len(shown):
        out.print("    " + _more_lines(more), style="dim")
    return is_small or (len(shown) == count and all(len(whole) <= _COLUMNS for whole in shown))


def _lines(data: bytes, first: int, count: int) -> list[str]:
    """Only what is shown becomes text, since there may be millions of lines."""
    part = b"".join(islice(BytesIO(data), first, first + count))
    return re.findall(r"[^\n]*\n|[^\n]+", decode(part))


def _more_lines(count: int) -> str:
    return tr_n("({count:,} more line)", "({count:,} more lines)", count)


def _marks(out: "Console") -> str:
    """Return the marks for a blank and for a line end."""
    return "_$" if out.options.ascii_only else "·↵"


def visible(text: str, out: "Console") -> Text:
    return _with_marks(text, _marks(out))


def _with_marks(part: str, marks: str) -> Text:
    text = Text(printable(part).replace(" ", marks[0]).replace("\n", marks[1]))
    text.highlight_words(list(marks), "dim")
    return text


def _visible(line: str, column: int | None, marks: str) -> Text:
    """A long line is cut down to the part round this column, if there is one."""

    def cut(count: int) -> tuple[str, str]:
        return tr("[{count:,} more]", count=count), "dim"

    kept = partial(_with_marks, marks=marks)

    if column is None or len(line) <= _COLUMNS:
        return Text.assemble("    ", kept(line))
    start = column - 25 if column > 40 else 0
    end = start + 50
    before = [cut(start)] if start else []
    rest = len(line) - end
    after = [cut(rest - 10), kept(line[-10:])] if rest > 20 else [kept(line[end:])]
    return Text.assemble("    ", *before, kept(line[start:end]), *after)


def compile_error(failure: Failure) -> str:
    """Return the hint, and then the compiler's first complaint."""
    lines = decode(failure.actual).expandtabs().splitlines()
    if len(lines) > _COMPILER_LINES:
        errors = (
            n for n, line in enumerate(lines) if re.search(r"(?i)error|undefined ref|\.js:\d", line)
        )
        first = min(next(errors, 0), len(lines) - _COMPILER_LINES)
        more = len(lines) - _COMPILER_LINES
        lines = lines[first : first + _COMPILER_LINES]
        lines.append(_more_lines(more))
    words = "\n".join(line[:240] for line in lines)
    return printable("\n\n".join([*failure.notes, words]))


def print_compile_error(failure: Failure) -> None:
    out = console()
    out.print(compile_error(failure), soft_wrap=True)
    out.print("\n" + tr("CE: Compile error."), style="bold red")


def say_how_it_was_built(place: str, build: Build) -> None:
    for note in build.notes:
        say(place, "note", note)
    for warning in build.warnings:
        say(place, "warning", warning)
