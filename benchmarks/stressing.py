"""Measure `gridhop stress` beside a shell loop round the same generator."""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from speed import GRIDHOP

sys.path.append(str(Path(__file__).parent.parent / "tests" / "stress"))
from problems import HERE, MISTAKES, NEED_SIZE, programs

SECONDS = 10
# Prints the number of rounds, and exits 1 if the last one failed.
LOOP = """
n=0 end=$((${EPOCHREALTIME/./} + $3 * 1000000))
while ((${EPOCHREALTIME/./} < end)); do
    "$1" "$2" $((++n)) > in
    ./right < in > right.out
    if ! $4 ./wrong < in > wrong.out || ! cmp -s right.out wrong.out; then echo $n; exit 1; fi
done
echo $n
"""
SMALL_GENERATOR = """
from random import randint
n = randint(1, 10)
print(n)
print(*[randint(-100, 100) for _ in range(n)])
"""


def plain_loop(
    paths: list[Path], folder: Path, limit: str = "timeout 3"
) -> tuple[int | None, float, int]:
    """The bytes of the failure if there is one, the seconds, and the number of inputs."""
    start = time.perf_counter()
    for source, name in zip(paths, ("wrong", "right"), strict=False):
        subprocess.run(["g++", "-O2", "-w", source, "-o", folder / name], check=True)
    command = ["bash", "-c", LOOP, "-", sys.executable, paths[2], str(SECONDS), limit]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    size = (folder / "in").stat().st_size if done.returncode else None
    return size, time.perf_counter() - start, int(done.stdout)


def stress(paths: list[Path]) -> tuple[int | None, float, int]:
    start = time.perf_counter()
    done = subprocess.run([GRIDHOP, "stress", *paths, "--json"], capture_output=True)
    if done.returncode > 1:
        sys.exit(done.stderr.decode())
    record = json.loads(done.stdout)
    size = len(record["findings"][0]["input"]) if record["findings"] else None
    return size, time.perf_counter() - start, record["inputs"]


def report(folder: Path) -> None:
    results = {"`gridhop stress`": {}, "Shell loop": {}}
    for mistake in MISTAKES:
        paths = programs(mistake, folder)
        results["`gridhop stress`"][mistake] = stress(paths)
        results["Shell loop"][mistake] = plain_loop(paths, folder)
    print(
        f"| Of {len(MISTAKES)} programs | Caught | At most 100 bytes | Median bytes | Median "
        "time | Longest |"
    )
    print("|---|---|---|---|---|---|")
    for name, runs in results.items():
        sizes = [size for size, _, _ in runs.values() if size]
        times = [seconds for _, seconds, _ in runs.values()]
        small = sum(size <= 100 for size in sizes)
        print(
            f"| {name} | {len(sizes)} | {small} | {median(sizes):,.0f} | {median(times):.1f} s | "
            f"{max(times):.1f} s |"
        )
    print(f"\n{len(NEED_SIZE)} of them fail on no input of 100 bytes.\n")
    report_pace(folder)


def report_pace(folder: Path) -> None:
    """Two right programs, and lists of up to ten numbers. The loop has no time limit to pay for."""
    (folder / "small.py").write_text(SMALL_GENERATOR)
    paths = [*[HERE / "best_run" / "right.cpp"] * 2, folder / "small.py"]
    rounds = [(stress(paths)[2], plain_loop(paths, folder, "")[2]) for _ in range(3)]
    own, other = (median(counts) / SECONDS for counts in zip(*rounds, strict=True))
    print("| Inputs a second | `gridhop stress` | Shell loop | Ratio |\n|---|---|---|---|")
    print(f"| Small | {own:,.0f} | {other:,.0f} | {median(a / b for a, b in rounds):.1f}x |")
