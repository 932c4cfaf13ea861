"""Measure the length and time of `gridhop route`."""

import json
import os
from pathlib import Path
from random import Random
from statistics import mean

from speed import GRIDHOP, timed

from gridhop.puzzle import Board, reachable

Task = tuple[Board, Board, int | None]  # Start, goal, and the optimal length if it is known.


def published(path: Path) -> list[Task]:
    tasks = []
    for line in path.read_text().splitlines()[1:]:
        _, optimal, tiles = line.split("\t")
        goal = " ".join(sorted(tiles.split(), key=int))
        tasks.append((Board.parse(tiles), Board.parse(goal), int(optimal)))
    return tasks


def seeded(side: int, count: int) -> list[Task]:
    rng = Random(side)
    tiles = [*map(str, range(1, side * side)), "0"]
    goal, tasks = Board.parse(" ".join(tiles)), []
    while len(tasks) < count:
        start = Board.parse(" ".join(rng.sample(tiles, len(tiles))))
        if reachable(start, goal):
            tasks.append((start, goal, None))
    return tasks


def report(files: list[Path] | None, effort: str, folder: Path) -> None:
    sizes = {3: 10, 4: 10, 5: 10, 6: 5, 10: 3, 30: 1, 64: 1}
    sets = [published(f) for f in files] if files else [seeded(*size) for size in sizes.items()]
    print("| Size | Boards | Mean length | Over optimal | Mean time | Peak memory |")
    print("|---|---|---|---|---|---|")
    for tasks in sets:
        lengths, seconds, peaks = zip(
            *(_route(task, effort, folder) for task in tasks), strict=True
        )
        start, _, known = tasks[0]
        over = f"{sum(lengths) / sum(task[2] for task in tasks):.3f}x" if known else "not known"
        figures = f"{mean(lengths):,.1f} | {over} | {mean(seconds):.2f} s | {max(peaks):.0f} MiB"
        print(f"| {start.height}x{start.width} | {len(tasks)} | {figures} |", flush=True)


def _route(task: Task, effort: str, folder: Path) -> tuple[int, float, float]:
    start, goal, _ = task
    command = [GRIDHOP, "route", str(start), str(goal), "--json", "--effort", effort]
    seconds, peak = timed(command, Path(os.devnull), folder / "route.json")
    moves = json.loads((folder / "route.json").read_text())["moves"]
    if start.play(moves) != goal:
        raise SystemExit(f"this route misses its goal: {moves}")
    return len(moves), seconds, peak
