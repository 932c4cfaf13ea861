"""One page for a run: its input, its outputs, its causes, and its source beside its trace."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gridhop.explaining.tracing.folding import folded
from gridhop.explaining.tracing.steps import Gap, Step, Trace
from gridhop.explaining.words import gap_words, value_words
from gridhop.i18n import N_, looked_up, tr
from gridhop.judging.failure import Failure, Place
from gridhop.judging.verdicts import VERDICTS
from gridhop.pictures.page import Played, page_of
from gridhop.problems.files import shown_path
from gridhop.text import decode, decode_file

_MOST_STEPS = 3000
_MOST_CHARACTERS = 20_000  # So much is shown of an input or an output.
_ALIAS = re.compile(r"[\w>] ?[&*]+ ?(\w+)\s*[=:,);]")
_FIGURE = '<div id="run"></div>'


class Shown(NamedTuple):
    source: Path
    run: Failure  # A run that was only traced has the verdict AC, and no expected output.
    trace: Trace | None
    notes: Sequence[str]


def html_of(shown: Shown) -> str:
    run, name = shown.run, shown_path(shown.source.name)
    steps = folded(shown.trace.steps, _MOST_STEPS) if shown.trace else []
    # A crash loses what was not flushed, and a second run may print something else.
    is_traced = b"".join(step.printed for step in steps).startswith(run.actual)
    pieces = (
        _pieces(steps) if is_traced and steps else [(decode(run.actual[:_MOST_CHARACTERS]), None)]
    )
    expected = None if run.expected is None else decode(run.expected[:_MOST_CHARACTERS])
    wrong_at = (
        _offset("".join(piece for piece, _ in pieces), run.difference.actual)
        if run.difference
        else None
    )
    text = decode_file(shown.source.read_bytes())
    data = {
        "source": text.removesuffix("\n").split("\n"),
        "steps": [_frame(step) for step in steps],
        "input": decode(run.input[:_MOST_CHARACTERS]),
        "expected": expected,
        "expectedAt": _offset(expected or "", run.difference.expected) if run.difference else None,
        "pieces": pieces,
        "wrongAt": wrong_at,
        # A write through one of these may change any other variable.
        "aliases": sorted(set(_ALIAS.findall(text))),
        "causeLines": [cause.line for cause in run.causes],
        "notes": [*shown.notes, *_remarks(shown)],
        "words": _words(),
    }
    title = name if run.verdict == "AC" else f"{name}: {tr(VERDICTS[run.verdict])}"
    last = max(len(steps) - 1, 0)
    first = (
        last if run.verdict == "RE" else 0 if wrong_at is None else _step_at(pieces, wrong_at, last)
    )
    summary = [
        tr(
            "The Down and Up keys step over calls. Click a piece of output, or a value that was "
            "read, to go to the step that made it."
        )
    ]
    return page_of(Played(title, _FIGURE, summary, range(last + 1), __package__, data, "", first))


def _remarks(shown: Shown) -> list[str]:
    remarks = [shown.trace.why_not] if shown.trace and shown.trace.why_not else []
    texts = shown.run.input, shown.run.expected or b"", shown.run.actual
    if any(len(text) > _MOST_CHARACTERS for text in texts):
        remarks.append(
            tr("Only the first {count:,} bytes of each text are shown.", count=_MOST_CHARACTERS)
        )
    return remarks


def _frame(step: Step | Gap) -> dict[str, object]:
    streams = {"printed": decode(step.printed[:200]), "errors": decode(step.errors[:200])}
    if isinstance(step, Gap):
        return {"gap": gap_words(step), **streams}
    return {
        "line": step.line,
        "code": step.code[:200],
        "depth": step.depth,
        "isResumed": step.is_resumed,
        "reads": [[name, value_words(value), value.set_at] for name, value in step.reads.items()],
        "writes": list(step.writes.items()),
        "condition": step.condition,
        **streams,
    }


def _pieces(steps: Sequence[Step | Gap]) -> list[tuple[str, int | None]]:
    """Return the output in pieces, each with the step that printed it."""
    pieces: list[tuple[str, int | None]] = []
    room = _MOST_CHARACTERS
    for number, step in enumerate(steps):
        if step.printed and room > 0:
            pieces.append((decode(step.printed[:room]), number))
            room -= len(step.printed)
    return pieces


def _offset(text: str, place: Place) -> int:
    return sum(len(line) + 1 for line in text.split("\n")[: place.line]) + place.column


def _step_at(pieces: Sequence[tuple[str, int | None]], offset: int, last: int) -> int:
    for text, step in pieces:
        if (offset := offset - len(text)) < 0:
            return step or 0
    return last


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
        "variables": tr("Values, and the line where each was last seen"),
        "backOver": tr("Back over a call"),
        "nextOver": tr("Over a call"),
    }
