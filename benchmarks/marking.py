"""Time `gridhop test` on a class, beside a shell loop that compiles and runs each program."""

import json
import os
import random
import subprocess
import time
from itertools import accumulate
from pathlib import Path
from statistics import median

from speed import GRIDHOP

STUDENTS, TESTS, ROUNDS = 30, 20, 3
# Prints the greatest sum of a prefix. Where `best` starts at 0, lists of negative numbers fail.
PROGRAM = """// Student {number}
{headers}
using namespace std;
int main() {{
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long sum = 0, best = {start};
    for (auto x : a) best = max(best, sum += x);
    cout << best << endl;
}}
"""
HEADERS = "#include <bits/stdc++.h>", "#include <iostream>\n#include <vector>"
# Prints a line for each test that is passed.
LOOP = """
for source in class/*.cpp; do
    g++ -O2 $source -o program
    for test in data/*.in; do
        timeout 3 ./program < $test > out && cmp -s out ${test%.in}.ans && echo
    done
done
true
"""


def write_class(folder: Path) -> None:
    """Two in three include bits/stdc++.h, and one in five is wrong."""
    folder.mkdir()
    for number in range(STUDENTS):
        headers, start = HEADERS[number % 3 == 0], "a[0]" if number % 5 else "0"
        text = PROGRAM.format(number=number, headers=headers, start=start)
        (folder / f"{number}.cpp").write_text(text)


def write_tests(folder: Path) -> None:
    """The sizes grow from 1 to 100,000, and one test in four has only negative numbers."""
    folder.mkdir()
    rng = random.Random(1)
    for number in range(TESTS):
        size, most = round(10 ** (5 * number / (TESTS - 1))), 10**9 if number % 4 else -1
        numbers = [rng.randint(-(10**9), most) for _ in range(size)]
        (folder / f"{number}.in").write_text(f"{size}\n{' '.join(map(str, numbers))}\n")
        (folder / f"{number}.ans").write_text(f"{max(accumulate(numbers))}\n")


def timed(command: list, folder: Path) -> tuple[float, list[bytes]]:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True)
    return time.perf_counter() - start, done.stdout.splitlines()


def report(folder: Path) -> None:
    write_class(folder / "class")
    write_tests(folder / "data")
    command = [GRIDHOP, "test", "class", "--input", "data", "--json"]
    rounds = []
    for number in range(ROUNDS):
        os.environ["GRIDHOP_CACHE"] = str(folder / f"cache-of-round-{number}")
        (first, records), (again, _) = timed(command, folder), timed(command, folder)
        loop, passes = timed(["bash", "-c", LOOP], folder)
        assert sum(json.loads(record)["passed"] for record in records) == len(passes) > 0
        rounds.append((first, again, loop))
    firsts, agains, loops = zip(*rounds, strict=True)
    print("| A class | `gridhop test` | Shell loop | Share |\n|---|---|---|---|")
    for name, times in {"With an empty cache": firsts, "Marked again": agains}.items():
        share = median(own / loop for own, loop in zip(times, loops, strict=True))
        print(f"| {name} | {median(times):.1f} s | {median(loops):.1f} s | {share:.0%} |")
