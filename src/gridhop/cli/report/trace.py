"""The report of `trace`."""

import re
from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from gridhop.cli.console import console
from gridhop.cli.report.parts import print_notes, visible
from gridhop.explaining.tracing.folding import folded
from gridhop.explaining.tracing.steps import Gap, Step, Trace
from gridhop.explaining.words import ending_of, gap_words, value_words
from gridhop.i18n import tr
from gridhop.i18n.quoting import printable
from gridhop.programs.running.run import Limits
from gridhop.text import decode

_MOST_STEPS = 150
_CODE_COLUMNS, _DEEPEST, _PRINTED_CHARACTERS = 44, 6, 80


def records(trace: Trace) -> Iterator[dict[str, object]]:
    for step in trace.steps:
        if isinstance(step, Step):
            yield {
                "line": step.line,
                "reads": {name: value.text for name, value in step.reads.items()},
                "writes": step.writes,
                "printed": decode(step.printed),
                "errors": decode(step.errors),
                "condition": step.condition,
            }


def print_trace(trace: Trace, limits: Limits) -> None:
    out, steps = console(), folded(trace.steps, _MOST_STEPS)
    codes = [_code(step) for step in steps if isinstance(step, Step)]
    width = max(map(cell_len, codes), default=0)
    for step in steps:
        if isinstance(step, Gap):
            start = Text(f"     ...  {gap_words(step)}", "dim")
        else:
            code = _code(step)
            start = Text.assemble(
                (f"{step.line:>5}  ", "dim"), code + " " * (width - cell_len(code))
            )
        line = Text("   ").join([start, *_effects(step, out)])
        line.rstrip()
        out.print(line, soft_wrap=True)
    if trace.why_not:
        print_notes(out, [trace.why_not], "")
    has_all_output = b"".join(step.printed for step in steps) == trace.plain.stdout
    if trace.why_not or not (has_all_output or trace.plain.stopped):
        _print_whole(out, tr("Its output"), decode(trace.plain.stdout))
    if trace.why_not:
        _print_whole(out, tr("Its standard error"), trace.plain.stderr)
    if notes := ending_of(trace, limits):
        out.print()
        print_notes(out, notes, "")


def _code(step: Step) -> str:
    code = printable(
        "  " * min(step.depth, _DEEPEST) + ("... " if step.is_resumed else "") + step.code
    )
    code = code.replace("\n", " ")
    return code if len(code) <= _CODE_COLUMNS else code[: _CODE_COLUMNS - 3] + "..."


def _effects(step: Step | Gap, out: Console) -> Iterator[Text]:
    if isinstance(step, Step):
        if step.reads:
            reads = (f"{name} = {value_words(value)}" for name, value in step.reads.items())
            yield Text(printable(", ".join(reads)), "cyan")
        results = [f"{name} = {value}" for name, value in step.writes.items()]
        if step.condition is not None:
            results.append(tr("it is true") if step.condition else tr("it is false"))
        if results:
            yield Text(printable("->  " + ", ".join(results)), "bold")
    for label, data in ((tr("prints"), step.printed), (tr("standard error:"), step.errors)):
        if data:
            text = decode(data[: 4 * _PRINTED_CHARACTERS])
            more = "..." if len(text) > _PRINTED_CHARACTERS else ""
            yield Text.assemble(
                (f"{label} ", "green"), _shown(text[:_PRINTED_CHARACTERS], out), more
            )


def _shown(text: str, out: Console) -> Text:
    """A lone blank between two words can be seen without a mark."""
    return Text(" ").join(visible(part, out) for part in re.split(r"(?<=\S) (?=\S)", text))


def _print_whole(out: Console, label: str, text: str) -> None:
    out.print(f"\n{label}", style="bold")
    out.print(printable(text.expandtabs()).removesuffix("\n") or tr("(nothing)"), soft_wrap=True)
