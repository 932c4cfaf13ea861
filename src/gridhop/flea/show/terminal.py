"""A flea's jumps in a terminal: a table, and a small board."""

from rich import box
from rich.console import ConsoleOptions, Group, RenderableType
from rich.table import Table
from rich.text import Text

from gridhop.flea.rules import Case
from gridhop.flea.show.steps import COLOURS, Trace, point, trace_of
from gridhop.i18n import joined, tr
from gridhop.pictures.picture import short

_STYLES = {"black": "", "border": "yellow", "white": "bold green"}


def draw(case: Case, options: ConsoleOptions) -> RenderableType:
    width = min(options.max_width, 72) - 1
    trace = trace_of(case, 16, width // 8, 6)
    shade = ":::" if options.ascii_only else "░░░"
    key = [tr("{shade} is black. Jumps are numbered, or o where there is no room.", shade=shade)]
    if trace.steps[-1].colour == "white":
        key.append(tr("* is the landing."))
    left, top = trace.columns.start * trace.side, trace.rows.start * trace.side
    axes = tr("The top left corner is {corner}; x goes right and y down.", corner=point(left, top))
    board = _board(trace, width, options.ascii_only)
    return Group(_table(trace), "", board, joined(key), axes, *trace.notes)


def _table(trace: Trace) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(tr("Jump"), justify="right", overflow="fold")
    table.add_column(tr("Position"), overflow="fold")
    table.add_column(tr("Colour"), overflow="fold")
    expected = 0
    for (jumps, x, y), colour, *_ in trace.steps:
        if jumps > expected:
            table.add_row("...", "...", "...")
        table.add_row(short(jumps), point(x, y), tr(COLOURS[colour]), style=_STYLES[colour])
        expected = jumps + 1
    return table


def _board(trace: Trace, width: int, ascii_only: bool) -> Text:
    shade, across, down, cross = list(":-|+" if ascii_only else "░─│┼")
    high = max(min(16 // len(trace.rows), width // len(trace.columns) // 2, 7), 3)
    wide = max(min(width // len(trace.columns), 2 * high + 2), 4)

    def background(row: int, column: int) -> str:
        if row % high == 0 or column % wide == 0:
            return down if row % high else across if column % wide else cross
        is_white = (trace.rows.start + row // high + trace.columns.start + column // wide) % 2
        return " " if is_white else shade

    def scaled(value: int, size: int) -> int:
        """Scale a coordinate so that only a point that is on a border is drawn on one."""
        square, rest = divmod(value, trace.side)
        return square * size + (rest and 1 + rest * (size - 1) // trace.side)

    rows, columns = range(len(trace.rows) * high + 1), range(len(trace.columns) * wide + 1)
    grid = [[background(row, column) for column in columns] for row in rows]
    taken: set[tuple[int, int]] = set()
    for step in sorted(trace.steps, key=lambda step: step.colour != "white"):
        row, column = scaled(step.y, high), scaled(step.x, wide)
        mark = "*" if step.colour == "white" else str(step.at.jumps)
        room = min(wide - column % wide, len(columns) - column, 4)
        if len(mark) > room or any((row, column + n) in taken for n in range(-1, len(mark) + 1)):
            mark = "o"
        if not any((row, column + n) in taken for n in (-1, 0, 1)):
            grid[row][column : column + len(mark)] = mark
            taken |= {(row, column + n) for n in range(len(mark))}
    text = Text("\n".join(map("".join, grid)), no_wrap=True)
    text.highlight_regex(f"[{shade}{down}{cross}{across}]+", "dim")
    text.highlight_regex("[0-9o*]+", "bold")
    return text
