"""Time `gridhop check` on wrong programs: one at a time, and as a class."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from speed import GRIDHOP

from gridhop.classics.export.package import wrong_programs
from gridhop.cli.classics.table import PROBLEMS
from gridhop.programs.languages import language_of


def seconds(problem: str, *paths: Path) -> float:
    start = time.perf_counter()
    done = subprocess.run([GRIDHOP, "check", problem, *paths, "--json"], capture_output=True)
    if done.returncode > 1:
        sys.exit(done.stderr.decode())
    return time.perf_counter() - start


def own_programs(folder: Path) -> Path:
    for problem in PROBLEMS:
        (folder / "programs" / problem).mkdir(parents=True)
        for wrong in wrong_programs(problem):
            (folder / "programs" / problem / f"{wrong.mistake}.c").write_text(wrong.source)
    return folder / "programs"


def report(programs: Path | None, folder: Path) -> None:
    programs = programs or own_programs(folder)
    print("| Problem | Programs | Median | Longest | All at once, over one by one |")
    print("|---|---|---|---|---|")
    for problem in PROBLEMS:
        paths = [path for path in sorted((programs / problem).iterdir()) if language_of(path)]
        times = [seconds(problem, path) for path in paths]
        share = seconds(problem, *paths) / sum(times)
        figures = f"{median(times):.1f} s | {max(times):.1f} s | {share:.0%}"
        print(f"| {problem} | {len(paths)} | {figures} |", flush=True)
