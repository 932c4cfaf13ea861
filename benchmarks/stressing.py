"""Measure `gridhop stress` beside a shell loop round the same generator."""

import json
import os
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from statistics import median

import psutil
from speed import GRIDHOP

sys.path.append(str(Path(__file__).parent.parent / "tests" / "stress"))
from contextlib import suppress

from problems import HERE, MISTAKES, NEED_SIZE, programs

SECONDS = 10
# Prints the number of rounds, and exits 1 if the last one failed.
LOOP = """
n=0 end=$((${EPOCHREALTIME/./} + $4 * 1000000))
while ((${EPOCHREALTIME/./} < end)); do
    $3 $((++n)) > in
    $2 < in > right.out
    if ! $5 $1 < in > wrong.out || ! cmp -s right.out wrong.out; then echo $n; exit 1; fi
done
echo $n
"""
SMALL_GENERATOR = """
from random import randint
n = randint(1, 10)
print(n)
print(*[randint(-100, 100) for _ in range(n)])
"""
SMALL_CPP_GENERATOR = """
#include <cstdlib>
#include <iostream>
int main(int, char **argv) {
    srand(atoi(argv[1]));
    int n = rand() % 10 + 1;
    std::cout << n << "\\n";
    while (n--) std::cout << rand() % 201 - 100 << (n ? " " : "\\n");
}
"""
PYTHON_SOLUTION = """
input()
best = run = -10**18
for value in map(int, input().split()):
    run = max(value, run + value)
    best = max(best, run)
print(best)
"""
CPP_SOLUTION = """#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> values(n);
    for (auto &value : values) cin >> value;
    long long best = FIRST, run = 0;
    for (auto value : values) best = max(best, run = max(value, run + value));
    cout << best << endl;
}
"""


def command_of(source: Path, program: Path) -> str:
    if source.suffix == ".py":
        return f"{sys.executable} {source}"
    subprocess.run(["g++", "-O2", "-w", source, "-o", program], check=True)
    return str(program)


def plain_loop(
    paths: list[Path], folder: Path, limit: str = "timeout 3"
) -> tuple[int | None, float, int]:
    """The bytes of the failure if there is one, the seconds, and the number of inputs."""
    start = time.perf_counter()
    commands = [command_of(path, folder / str(number)) for number, path in enumerate(paths)]
    command = ["bash", "-c", LOOP, "-", *commands, str(SECONDS), limit]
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
    print(f"\n{len(NEED_SIZE)} of them fail on no input of 100 bytes.")


def wait_for_the_header() -> None:
    """It is built in the background, while a learner would be editing."""
    for process in psutil.process_iter(["cmdline"]):
        if "caching.precompiler" in " ".join(process.info["cmdline"] or []):
            with suppress(psutil.NoSuchProcess):
                while process.status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.1)


def report_edit(runs: int, folder: Path) -> None:
    """From an edit of the wrong program to a failure. The loop compiles what has changed."""
    paths = wrong, right, generator = [folder / name for name in ("a.cpp", "b.cpp", "gen.py")]
    right.write_text(CPP_SOLUTION.replace("FIRST", "LLONG_MIN"))
    generator.write_text(
        SMALL_GENERATOR.replace("n = ", "seed(argv[1])\nn = ").replace(
            "import randint", "import randint, seed\nfrom sys import argv"
        )
    )
    others = command_of(right, folder / "b"), command_of(generator, folder / "gen")

    edits = count()

    def by_gridhop() -> float:
        wrong.write_text(CPP_SOLUTION.replace("FIRST", "0") + f"int edit = {next(edits)};\n")
        size, seconds, _ = stress(paths)
        if not size:
            sys.exit("gridhop did not find the mistake")
        return seconds

    def by_the_loop(*, compiles_both: bool = False) -> float:
        start = time.perf_counter()
        if compiles_both:
            command_of(right, folder / "b")
        loop = ["bash", "-c", LOOP, "-", command_of(wrong, folder / "a"), *others, str(SECONDS), ""]
        if not subprocess.run(loop, cwd=folder, capture_output=True).returncode:
            sys.exit("the loop did not find the mistake")
        return time.perf_counter() - start

    rounds = {"First": [], "Second": [], "Later": []}
    for number in range(runs):
        os.environ["GRIDHOP_CACHE"] = str(folder / f"cache-edit-{number}")
        first, second = by_gridhop(), by_gridhop()  # The second shares the cores with the header.
        wait_for_the_header()
        rounds["First"].append((first, by_the_loop(compiles_both=True)))
        rounds["Second"].append((second, by_the_loop()))
        rounds["Later"] += [(by_gridhop(), by_the_loop()) for _ in range(3)]
    print("| Run | `gridhop stress` | `g++` and a shell loop | Ratio |\n|---|---|---|---|")
    for name, pairs in rounds.items():
        own, other = (median(times) for times in zip(*pairs, strict=True))
        ratio = median(a / b for a, b in pairs)
        print(f"| {name} | {own:.2f} s | {other:.2f} s | {ratio:.2f}x |", flush=True)


def main_process_ms(paths: list[Path]) -> float:
    """The CPU time that no core can share, start-up included, for each different input."""
    command = [GRIDHOP, "stress", *paths, "--json"]
    with psutil.Popen(command, stdout=subprocess.PIPE) as process:
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.1)
        user, system, *_ = process.cpu_times()
        return 1000 * (user + system) / json.load(process.stdout)["inputs"]


def report_pace(folder: Path) -> None:
    """Two right programs, and lists of up to ten numbers. The loop has no time limit to pay for."""
    (folder / "small.py").write_text(SMALL_GENERATOR)
    (folder / "small.cpp").write_text(SMALL_CPP_GENERATOR)
    (folder / "right.py").write_text(PYTHON_SOLUTION)
    right = HERE / "best_run" / "right.cpp"
    kinds = {
        "C++ programs, Python generator": [right, right, folder / "small.py"],
        "C++ throughout": [right, right, folder / "small.cpp"],
        "Python throughout": [folder / "right.py", folder / "right.py", folder / "small.py"],
    }
    print("| Inputs a second | `gridhop stress` | Shell loop | Ratio | Main process, each input |")
    print("|---|---|---|---|---|")
    for kind, paths in kinds.items():
        stress(paths)  # This fills the cache.
        wait_for_the_header()
        rounds = [(stress(paths)[2], plain_loop(paths, folder, "")[2]) for _ in range(3)]
        own, other = (median(counts) / SECONDS for counts in zip(*rounds, strict=True))
        ratio = median(a / b for a, b in rounds)
        cpu = main_process_ms(paths)
        print(f"| {kind} | {own:,.0f} | {other:,.0f} | {ratio:.1f}x | {cpu:.2f} ms |", flush=True)
