"""A puzzle's steps in a terminal, side by side."""

from rich.cells import cell_len
from rich.console import ConsoleOptions, Group, RenderableType
from rich.text import Text

from gridhop.i18n import tr
from gridhop.puzzle.show.steps import Replay, Step


def draw(replay: Replay, options: ConsoleOptions) -> RenderableType:
    size = replay.tile_width
    per_row = max((options.max_width + 2) // (replay.width * (size + 2) + 4), 1)
    steps, notes = replay.steps(min(per_row * (60 // (replay.height + 4)), 24))
    panels = [_panel(step, replay.width, size, options.ascii_only) for step in steps]
    width = max(line.cell_len for panel in panels for line in panel)
    per_row = max((options.max_width + 2) // (width + 2), 1)

    lines: list[RenderableType] = []
    row: list[list[Text]] = []
    for panel, step, following in zip(panels, steps, [*steps[1:], None], strict=True):
        row.append(panel)
        skips = following is not None and following.number > step.number + 1
        if len(row) == per_row or skips or following is None:
            lines += [*(_joined(parts, width) for parts in zip(*row, strict=True)), ""]
            lines += [f"... {notes[0]}", ""] if skips else []
            row = []
    if steps[-1].edge:
        key = tr("[ ] marks the tile that has just moved, and # the edge that is hit.")
    else:
        key = tr("[ ] marks the tile that has just moved.")
    return Group(*lines, key)


def _joined(parts: tuple[Text, ...], width: int) -> Text:
    line = Text(no_wrap=True, overflow="ignore")
    for number, part in enumerate(parts):
        line.pad_right(number * (width + 2) - line.cell_len)
        line.append(part)
    return line


def _panel(step: Step, width: int, size: int, ascii_only: bool) -> list[Text]:
    across, down, *corners = list("-|++++" if ascii_only else "─│┌┐└┘")

    def side(edge: str, line: str, count: int = 1) -> Text:
        return Text("#" * count, "bold red") if step.edge == edge else Text(line * count, "dim")

    def rule(edge: str, left: str, right: str) -> Text:
        return Text.assemble((left, "dim"), side(edge, across, width * (size + 2)), (right, "dim"))

    def cell(index: int) -> Text:
        tile = " " * (size - cell_len(step.cells[index])) + step.cells[index]
        return Text(f"[{tile}]", "bold cyan") if index == step.moved else Text(f" {tile} ")

    rows = [
        Text.assemble(side("left", down), *map(cell, range(at, at + width)), side("right", down))
        for at in range(0, len(step.cells), width)
    ]
    heading = Text(step.heading, "bold red" if step.illegal else "bold")
    return [heading, rule("top", *corners[:2]), *rows, rule("bottom", *corners[2:])]
