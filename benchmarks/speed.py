"""Time `gridhop solve` against compiled programs, and `flea.escape` against the size of S."""

import filecmp
import os
import shlex
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from random import Random
from statistics import median

from workloads import UNTIDY, WORKLOADS

import gridhop

GRIDHOP = str(Path(sysconfig.get_path("scripts"), "gridhop"))
PACKAGE = Path(gridhop.__file__).parent
EXAMPLES = Path(__file__).parent.parent / "examples"


def timed(command: list[str], source: Path, target: Path) -> tuple[float, float]:
    """Seconds and peak MiB of a whole process, from file to file."""
    target.unlink(missing_ok=True)
    with source.open("rb") as stdin, target.open("wb") as stdout:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=stdin, stdout=stdout)
        peak = float("nan")
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
        if process.wait():
            sys.exit(f"{shlex.join(command)} exited with {process.returncode}")
        return time.perf_counter() - start, peak


def race(ours: list[str], theirs: list[str], source: Path, runs: int, folder: Path) -> list[float]:
    """Median seconds of each, the median of their ratios, and our peak MiB."""
    rounds = []
    for _ in range(runs):
        other, _ = timed(theirs, source, folder / "theirs.out")
        own, peak = timed(ours, source, folder / "ours.out")
        rounds.append((own, other, other / own, peak))
    *times, peaks = zip(*rounds, strict=True)
    return [*map(median, times), max(peaks)]


def own_baseline(problem: str, folder: Path) -> list[str]:
    program = str(folder / problem)
    source = PACKAGE / problem / "package" / "solution.c"
    subprocess.run([os.environ.get("CC", "gcc"), "-O2", source, "-o", program], check=True)
    return [program]


def report_solve(baselines: dict[str, str], runs: int, scale: float, folder: Path) -> None:
    print("| Workload | gridhop | Baseline | Speed-up | Peak memory |\n|---|---|---|---|---|")
    source = folder / "input"
    for name, workload in WORKLOADS.items():
        problem = name.partition("-")[0]
        with source.open("w", newline="\n") as file:
            file.writelines(workload(Random(name), scale))
        given = baselines[problem]
        theirs = shlex.split(given) if given else own_baseline(problem, folder)
        own, other, ratio, peak = race([GRIDHOP, "solve", problem], theirs, source, runs, folder)
        require_equal_outputs(name, folder)
        print(
            f"| {name} | {own:.2f} s | {other:.2f} s | {ratio:.1f}x | {peak:.0f} MiB |", flush=True
        )


def report_start(runs: int, folder: Path) -> None:
    print("| Sample | gridhop | `python -c pass` | Ratio |\n|---|---|---|---|")
    for problem in ("flea", "puzzle"):
        commands = [GRIDHOP, "solve", problem], [sys.executable, "-c", "pass"]
        own, other, ratio, _ = race(*commands, EXAMPLES / f"{problem}.in", 5 * runs, folder)
        print(f"| {problem} | {own * 1000:.0f} ms | {other * 1000:.0f} ms | {1 / ratio:.1f}x |")


def report_exact() -> None:
    """Fleas that creep along the diagonal, so that no quick jump or shortcut answers them."""
    print("| S | Median | Slowest of 25 |\n|---|---|---|")
    rng = Random("exact")
    for digits in (3, 9, 18, 100, 1000):
        side, times = 10**digits, []
        for _ in range(25):
            x, step = rng.randrange(side), rng.randrange(side)
            start = time.perf_counter()
            gridhop.flea.escape(side, x, x, step, step + 1)
            times.append((time.perf_counter() - start) * 1000)
        print(f"| 10^{digits} | {median(times):.3f} ms | {max(times):.3f} ms |")


def report_untidy(runs: int, scale: float, folder: Path) -> None:
    print("| Workload | With | Time over the clean file's |\n|---|---|---|")
    clean, other = folder / "clean", folder / "untidy"
    for name in dict.fromkeys(row[0] for row in UNTIDY):
        data = "".join(WORKLOADS[name](Random(name), scale)).encode()
        clean.write_bytes(data)
        solve = [GRIDHOP, "solve", name.partition("-")[0]]
        for _, change, old, new in (row for row in UNTIDY if row[0] == name):
            other.write_bytes(data.replace(old, new))
            ratio = race(solve, [*solve, str(other)], clean, runs, folder)[2]
            require_equal_outputs(name, folder)
            print(f"| {name} | {change} | {ratio:.1f}x |", flush=True)
        print(
            f"| {name} | `--json` | {race(solve, [*solve, '--json'], clean, runs, folder)[2]:.1f}x "
            "|"
        )


def require_equal_outputs(name: str, folder: Path) -> None:
    filecmp.clear_cache()
    if not filecmp.cmp(folder / "ours.out", folder / "theirs.out", shallow=False):
        sys.exit(f"{name}: the outputs differ")
