"""Time `gridhop test` on a long output that is wrong, and weigh it on many large tests."""

import subprocess
import time
from pathlib import Path
from statistics import median

import psutil
from speed import GRIDHOP

LINES, TEST_BYTES, FEW_TESTS = 1_000_000, 5_000_000, 4
COPIER = """#include <stdio.h>
char block[1 << 16];
int main(void) {
    for (size_t size; (size = fread(block, 1, sizeof block, stdin));)
        fwrite(block, 1, size, stdout);
}
"""


def write_tests(folder: Path, count: int, input: str, answer: str) -> Path:
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.in").write_text(input)
        (folder / f"{number}.ans").write_text(answer)
    return folder


def seconds_of(source: Path, tests: Path, code: int) -> float:
    start = time.perf_counter()
    done = subprocess.run([GRIDHOP, "test", source, "--input", tests], capture_output=True)
    assert done.returncode == code, done.stderr
    return time.perf_counter() - start


def peak_mib_of(source: Path, tests: Path) -> float:
    command, peak = [GRIDHOP, "test", source, "--input", tests], 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.002)
    assert process.returncode == 0
    return peak / 2**20


def report(runs: int, folder: Path) -> None:
    (source := folder / "copier.c").write_text(COPIER)
    lines = "".join(f"{number}\n" for number in range(LINES))
    right = write_tests(folder / "right", 1, lines, lines)
    wrong = write_tests(folder / "wrong", 1, lines, lines[:-2] + "0\n")
    seconds_of(source, wrong, 1)  # This fills the cache.
    rounds = [(seconds_of(source, wrong, 1), seconds_of(source, right, 0)) for _ in range(runs)]
    own, other = (median(times) for times in zip(*rounds, strict=True))
    print("| `gridhop test` | Measured | Baseline | Ratio |\n|---|---|---|---|")
    ratio = median(a / b for a, b in rounds)
    print(f"| The last of a million lines is wrong | {own:.2f} s | {other:.2f} s | {ratio:.1f}x |")
    text = lines[:TEST_BYTES] + "\n"
    sets = (write_tests(folder / f"set-{n}", n, text, text) for n in (10 * FEW_TESTS, FEW_TESTS))
    many, few = (peak_mib_of(source, tests) for tests in sets)
    print(f"| Ten times the tests | {many:.0f} MiB | {few:.0f} MiB | {many / few:.1f}x |")
