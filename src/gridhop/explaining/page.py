"""One page for a run: its input, its outputs, its causes, and its source beside its trace."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gridhop.explaining.history import History, Seen
from gridhop.explaining.tracing.folding import folded
from gridhop.explaining.tracing.steps import Gap, Step, Trace, step_that_printed
from gridhop.explaining.tracing.tracer import offset_of, wrong_offset_in
from gridhop.explaining.words import gap_words, value_words
from gridhop.i18n import N_, looked_up, tr
from gridhop.judging.failure import Failure
from gridhop.judging.verdicts import VERDICTS
from gridhop.pictures.page import Played, page_of
from gridhop.problems.files import shown_path
from gridhop.text import decode, decode_file

_MOST_CHARACTERS = 20_000  # So much is shown of an input or an output.
_MOST_BYTES = 2_900_000
_FIGURE = '<div id="run"></div>'


class Shown(NamedTuple):
    source: Path
    run: Failure  # A run that was only traced has the verdict AC, and no expected output.
    trace: Trace | None
    notes: Sequence[str]


def html_of(shown: Shown) -> str:
    steps, offset = shown.trace.steps if shown.trace else [], wrong_offset_in(shown.run)
    focus = None if offset is None else step_that_printed(offset, steps)
    page, most = _page(shown, steps, offset), len(steps)
    while len(page.encode()) > _MOST_BYTES and most > 100:
        most = most * 2 // 3
        page = _page(shown, folded(steps, most, focus), offset)
    return page


def _page(shown: Shown, steps: Sequence[Step | Gap], wrong_offset: int | None) -> str:
    run, name, history = shown.run, shown_path(shown.source.name), History(steps)
    # A crash loses what was not flushed, and a second run may print something else.
    is_traced = bool(steps) and b"".join(step.printed for step in steps).startswith(run.actual)
    pieces = _pieces(
        steps if is_traced else [Gap(0, 0, 0, run.actual)], _start_of(run.actual, wrong_offset)
    )
    codes = {
        step.statement: step.instruction.code[:200] for step in steps if isinstance(step, Step)
    }
    data = {
        "source": decode_file(shown.source.read_bytes()).removesuffix("\n").split("\n"),
        "codes": codes,
        "steps": list(map(_frame, steps, history.seen)),
        "calls": history.calls(),
        "holders": history.holders(),
        "input": decode(run.input[:_MOST_CHARACTERS]),
        "pieces": [(text, step if is_traced else None) for text, step in pieces],
        "wrongAt": _shown_offset(run.actual, wrong_offset),
        **_expected(run),
        "causeLines": [cause.line for cause in run.causes],
        "notes": [*shown.notes, *_remarks(shown)],
        "words": _words(),
    }
    title = name if run.verdict == "AC" else f"{name}: {tr(VERDICTS[run.verdict])}"
    last, first = max(len(steps) - 1, 0), 0
    if shown.trace and shown.trace.plain.stopped == "RE":
        first = last
    elif wrong_offset is not None and is_traced:
        first = step_that_printed(wrong_offset, steps)
    return page_of(Played(title, _FIGURE, [], range(last + 1), __package__, data, "", first))


def _expected(run: Failure) -> dict[str, object]:
    if run.expected is None:
        return {"expected": None}
    offset = offset_of(run.difference.expected, run.expected) if run.difference else None
    text = decode(run.expected[_start_of(run.expected, offset) :][:_MOST_CHARACTERS])
    return {"expected": text, "expectedAt": _shown_offset(run.expected, offset)}


def _start_of(text: bytes, wrong_offset: int | None) -> int:
    """A long output is shown from a line not far before its first difference."""
    if wrong_offset is None or wrong_offset < _MOST_CHARACTERS - 1000:
        return 0
    earliest = wrong_offset - _MOST_CHARACTERS // 2
    return text.find(b"\n", earliest, wrong_offset) + 1 or earliest


def _shown_offset(text: bytes, offset: int | None) -> int | None:
    return None if offset is None else len(decode(text[_start_of(text, offset) : offset]))


def _remarks(shown: Shown) -> list[str]:
    remarks = [shown.trace.why_not] if shown.trace and shown.trace.why_not else []
    texts = shown.run.input, shown.run.expected or b"", shown.run.actual
    if any(len(text) > _MOST_CHARACTERS for text in texts):
        remarks.append(tr("Only {count:,} bytes of each text are shown.", count=_MOST_CHARACTERS))
    return remarks


def _frame(step: Step | Gap, seen: Seen) -> dict[str, object]:
    """What is empty is left out, to keep the page small."""
    parts: dict[str, object] = {
        "printed": decode(step.printed[:200]),
        "errors": decode(step.errors[:200]),
    }
    if isinstance(step, Gap):
        parts["gap"] = gap_words(step)
    else:
        parts |= {
            "line": step.line,
            "code": step.statement,
            "call": seen.call,
            "reads": [
                (name, value_words(text), seen.set_by.get(name))
                for name, text in step.reads.items()
            ],
            "marks": seen.read,
            "writes": list(step.writes.items()),
            "condition": step.condition,
            "returns": step.returns,
            "depth": step.depth,
        }
    return {key: part for key, part in parts.items() if part not in (None, "", [], ())}


def _pieces(steps: Sequence[Step | Gap], start: int) -> Iterator[tuple[str, int]]:
    """Yield the output from this offset on, each piece with the step that printed it."""
    offset = 0
    for number, step in enumerate(steps):
        piece = step.printed[max(start - offset, 0) : max(start + _MOST_CHARACTERS - offset, 0)]
        offset += len(step.printed)
        if piece:
            yield decode(piece), number


def _words() -> dict[str, str]:
    return {
        "input": tr("Input"),
        "expected": tr("Expected"),
        "output": tr("Your output"),
        "line": looked_up(N_("Line {line}: {code}")),
        "reads": tr("reads"),
        "writes": tr("sets"),
        "prints": tr("prints"),
        "errors": tr("standard error:"),
        "true": tr("it is true"),
        "false": tr("it is false"),
        "returns": tr("returns"),
        "nothing": tr("(nothing)"),
        "unset": value_words(None),
        "unshown": tr("(cannot be shown)"),
        "empty": tr("(empty)"),
        "cut": tr("(only the start is shown)"),
        "globals": tr("Globals"),
        "unused": tr("Globals that no step uses"),
        "running": tr("(running)"),
        "leftOut": looked_up(N_("{count} more calls")),
        "notes": tr("Notes"),
        "advice": tr(
            "The Down and Up keys step over calls. Click a piece of output, or an underlined "
            "value, to go to the step that made it."
        ),
        "backOver": tr("Back over a call"),
        "nextOver": tr("Over a call"),
    }
