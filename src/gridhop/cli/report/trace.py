"""The report of `trace`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from gridhop.cli.console import console
from gridhop.cli.report.parts import print_notes, visible
from gridhop.cli.report.table import one_line
from gridhop.explaining.tracing.folding import folded
from gridhop.explaining.tracing.steps import UNSET, Call, Gap, Instruction, Step, Trace
from gridhop.explaining.tracing.values import cut_to, extents_in, parsed, written
from gridhop.explaining.words import ending_of, gap_words, value_words
from gridhop.i18n import tr
from gridhop.i18n.quoting import printable
from gridhop.i18n.wrapping import padded
from gridhop.programs.running.run import Limits
from gridhop.text import decode

_MOST_STEPS = 150
_CODE_COLUMNS, _DEEPEST, _PRINTED_CHARACTERS = 44, 6, 80
_NUMBER_COLUMNS, _GUTTER = 7, "   "
_READ_VALUES = 12  # The row of a loop that reads shows so many.


def records(trace: Trace) -> Iterator[dict[str, object]]:
    extents = extents_in(trace.steps)

    @cache
    def value_of(text: str, variable: int) -> str | None:
        return None if text == UNSET else written(cut_to(parsed(text), extents[variable]))

    def call_record(call: Call) -> dict[str, object]:
        values = {one.name: value_of(one.text, one.number) for one in call.variables}
        return {"function": call.function, "values": values}

    for step in trace.steps:
        if isinstance(step, Step):
            yield {
                "line": step.line,
                "reads": step.reads,
                "writes": step.writes,
                "printed": decode(step.printed),
                "errors": decode(step.errors),
                "condition": step.condition,
                "returns": step.returns,
                "stack": list(map(call_record, step.after)),
            }


def print_trace(trace: Trace, limits: Limits) -> None:
    out, steps = console(), folded(list(_with_reading_joined(trace.steps)), _MOST_STEPS)
    print_steps(out, steps)
    if trace.why_not:
        print_notes(out, [trace.why_not], "")
    has_all_output = b"".join(step.printed for step in steps) == trace.plain.stdout
    if trace.why_not or not (has_all_output or trace.plain.stopped):
        _print_whole(out, tr("Its output"), decode(trace.plain.stdout))
    if trace.why_not:
        _print_whole(out, tr("Its standard error"), trace.plain.stderr)
    _print_ending(out, ending_of(trace, limits))


def print_changes(trace: Trace, limits: Limits) -> None:
    out, steps = console(), [step for step in trace.steps if isinstance(step, Step)]
    print_steps(out, steps)
    if not steps:
        print_notes(out, [tr("No step was seen to change it.")], "")
    _print_ending(out, ending_of(trace, limits))


def print_steps(out: Console, steps: Sequence[Step | Gap]) -> None:
    room = max(min(_CODE_COLUMNS, out.width * 2 // 5), 10)
    codes = {id(step): _code(step, room) for step in steps if isinstance(step, Step)}
    width = max(map(cell_len, codes.values()), default=0)
    for step in steps:
        if isinstance(step, Gap):
            start = Text(f"     ...  {gap_words(step)}", "dim")
        else:
            start = Text.assemble((f"{step.line:>5}  ", "dim"), padded(codes[id(step)], width))
        _print_row(out, start, list(_effects(step, out)), _NUMBER_COLUMNS + width + len(_GUTTER))


def _print_row(out: Console, start: Text, effects: Sequence[Text], indent: int) -> None:
    """What does not fit goes on in the next line, under the other values."""
    lines = [start]
    for effect in effects:
        for number, part in enumerate(_parts_of(effect, out, max(out.width - indent, 1))):
            part.rstrip()
            gap = " " if number else _GUTTER
            if lines[-1].cell_len + len(gap) + part.cell_len > out.width:
                lines.append(Text(" " * (indent - len(gap))))
            lines[-1] += Text(gap) + part
    for line in lines:
        line.rstrip()
        out.print(line, no_wrap=True, overflow="ellipsis")


def _parts_of(effect: Text, out: Console, room: int) -> Iterator[Text]:
    """A name stays with its value, unless the two are too long for a line."""
    starts = [comma.end() for comma in re.finditer(r", (?=[^\s,]+ = )", effect.plain)]
    for part in effect.divide(starts):
        yield from part.wrap(out, room, overflow="fold")


def _print_ending(out: Console, notes: Sequence[str]) -> None:
    if notes:
        out.print()
        print_notes(out, notes, "")


def _with_reading_joined(steps: Sequence[Step | Gap]) -> Iterator[Step | Gap]:
    """A loop that only reads the input is one row, unless the run ends in it."""
    for loop, group in groupby(steps[:-1], _reading_loop_of):
        turns = list(group)
        rows = [step for step in turns if isinstance(step, Step)]
        if not loop or any(step.printed or step.errors for step in turns):
            yield from turns
            continue
        writes = [
            f"{name} = {text}"
            for row in rows
            if _is_reading(row)
            for name, text in row.writes.items()
        ]
        shown = writes if len(writes) <= _READ_VALUES else [*writes[:_READ_VALUES], "..."]
        yield Step(
            rows[0].statement, loop, rows[0].depth, writes={", ".join(shown): ""} if shown else {}
        )
    yield from steps[-1:]


def _reading_loop_of(step: Step | Gap) -> Instruction | None:
    return step.instruction.reading_loop if isinstance(step, Step) else None


def _is_reading(step: Step) -> bool:
    """The other steps of such a loop only count its turns."""
    return bool(re.search(r">>|\w\s*\(", step.instruction.code.partition("for")[0]))


def _code(step: Step, room: int) -> str:
    indent = "  " * min(step.depth, _DEEPEST, room // 8)
    code = Text(one_line(indent + "... " * step.is_resumed + step.instruction.code))
    if code.cell_len > room:
        code.truncate(room - 3)
        code.append("...")
    return code.plain


def _effects(step: Step | Gap, out: Console) -> Iterator[Text]:
    if isinstance(step, Step):
        if step.reads:
            reads = (f"{name} = {value_words(value)}" for name, value in step.reads.items())
            yield Text(printable(", ".join(reads)), "cyan")
        if results := _results(step):
            yield Text(printable("->  " + ", ".join(results)), "bold")
    for label, data in ((tr("prints"), step.printed), (tr("standard error:"), step.errors)):
        if data:
            text = decode(data[: 4 * _PRINTED_CHARACTERS])
            more = "..." if len(text) > _PRINTED_CHARACTERS else ""
            yield Text.assemble(
                (f"{label} ", "green"), _shown(text[:_PRINTED_CHARACTERS], out), more
            )


def _results(step: Step) -> list[str]:
    results = [f"{name} = {value}" if value else name for name, value in step.writes.items()]
    if step.condition is not None:
        results.append(tr("it is true") if step.condition else tr("it is false"))
    if step.returns is not None:
        results.append(tr("returns") + " " + step.returns)
    return results


def _shown(text: str, out: Console) -> Text:
    """A lone blank between two words can be seen without a mark."""
    return Text(" ").join(visible(part, out) for part in re.split(r"(?<=\S) (?=\S)", text))


def _print_whole(out: Console, label: str, text: str) -> None:
    out.print(f"\n{label}", style="bold")
    out.print(printable(text.expandtabs()).removesuffix("\n") or tr("(nothing)"), soft_wrap=True)
