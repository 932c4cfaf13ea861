"""Solve the outer rows and columns one by one, as a person would. This always finishes."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple

from gridhop.puzzle.routing.reach import Task, distance
from gridhop.puzzle.routing.shortest import shortest_path
from gridhop.puzzle.rules import neighbours


class Reduction(NamedTuple):
    path: list[int]  # It solves the outer lines.
    core: Task  # What is left to solve.
    cells: list[int]  # For each cell of the core, that of the whole board.

    def then(self, core_path: list[int]) -> list[int]:
        return self.path + [self.cells[cell] for cell in core_path]


def reduce_board(task: Task, is_small: Callable[[int, int], bool]) -> Reduction:
    """Solve lines until the height and width that remain are small. Both must be at least 2."""
    slider = _Slider(task)
    rows = [list(range(at, at + task.width)) for at in range(0, len(task.homes), task.width)]
    while not is_small(len(rows), len(rows[0])):
        # The shorter side, and of its two edges one that the gap need not end in.
        lines = rows if len(rows) >= len(rows[0]) else list(map(list, zip(*rows, strict=True)))
        lines = lines[::-1] if task.gap_home in lines[0] else lines
        slider.solve_line(lines)
        rows = [kept for row in rows if (kept := [c for c in row if c not in slider.locked])]
    cells = [cell for row in rows for cell in row]
    homes = tuple(cells.index(slider.homes[cell]) for cell in cells)
    return Reduction(slider.path, Task(homes, len(rows[0]), cells.index(task.gap_home)), cells)


class _Slider:
    def __init__(self, task: Task) -> None:
        self.homes = list(task.homes)
        self.places = sorted(range(len(task.homes)), key=task.homes.__getitem__)  # By home.
        self.gap = self.places[task.gap_home]
        self.width = task.width
        self.exits = [list(exits.values()) for exits in neighbours(task.height, task.width)]
        self.locked: set[int] = set()
        self.path: list[int] = []

    def solve_line(self, lines: list[list[int]]) -> None:
        """Bring home and lock the tiles of the first line, using the two lines behind it."""
        *easy, a, b = lines[0]
        for home in easy:
            self._carry(home, [home])
            self.locked.add(home)
        if (self.homes[a], self.homes[b]) != (a, b):
            # The last two block each other. Gather them and the gap in a 3x2 corner, and search.
            corner = [cell for line in lines[:3] for cell in line[-2:]]
            self._carry(a, [b])
            self.locked.add(b)
            self._carry(b, corner[::-1])
            self._walk([c for c in corner[::-1] if self.homes[c] not in (a, b)], self.places[b])
            names = {a: "a", b: "b", self.homes[self.gap]: None}
            start = [names.get(self.homes[cell], "other") for cell in corner]
            for cell in shortest_path(start, ["a", "b", None, *["other"] * 3], 2) or []:
                self._slide(corner[cell])
        self.locked |= {a, b}

    def _carry(self, tile: int, targets: list[int]) -> None:
        """Move a tile towards the first target, until it is on any of them."""
        width, target = self.width, targets[0]
        while (at := self.places[tile]) not in targets:
            left = distance(at, target, width)
            nearer = [to for to in self.exits[at] if distance(to, target, width) < left]
            # The side nearest to the gap makes a zigzag, at three moves a step instead of five.
            ways = (to for to in nearer if to not in self.locked)
            self._walk([min(ways, key=lambda to: distance(to, self.gap, width))], at)
            self._slide(at)

    def _walk(self, targets: list[int], avoided: int) -> None:
        """Take the gap to a target, round the locked cells and one more, by best-first search."""
        came_from = {self.gap: self.gap, avoided: avoided}
        waiting: list[tuple[int, int]] = []
        cell = self.gap
        while cell not in targets:
            for to in self.exits[cell]:
                if to not in came_from and to not in self.locked:
                    came_from[to] = cell
                    heappush(waiting, (distance(to, targets[0], self.width), to))
            cell = heappop(waiting)[1]
        steps = []
        while cell != self.gap:
            steps.append(cell)
            cell = came_from[cell]
        for cell in reversed(steps):
            self._slide(cell)

    def _slide(self, to: int) -> None:
        gap, homes = self.gap, self.homes
        homes[gap], homes[to] = homes[to], homes[gap]
        self.places[homes[gap]], self.places[homes[to]] = gap, to
        self.gap = to
        self.path.append(to)
