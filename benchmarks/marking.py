"""Time `gridhop test` on a contest, beside a shell loop that compiles and runs each program."""

import json
import random
import subprocess
import time
from itertools import accumulate
from pathlib import Path

from speed import GRIDHOP
from stressing import wait_for_the_header

STUDENTS, TESTS = 40, 20
PROBLEMS = "first", "second", "third", "fourth"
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
for source in source/*/*.cpp; do
    g++ -O2 $source -o program
    for test in data/$(basename $source .cpp)/*.in; do
        timeout 3 ./program < $test > out && cmp -s out ${test%.in}.ans && echo
    done
done
true
"""


def write_programs(folder: Path, problem: str, first: int) -> None:
    """Two in three include bits/stdc++.h, and one in five is wrong."""
    for number in range(STUDENTS):
        (folder / str(number)).mkdir(parents=True, exist_ok=True)
        headers, start = HEADERS[number % 3 == 0], "a[0]" if number % 5 else "0"
        text = PROGRAM.format(number=first + number, headers=headers, start=start)
        (folder / str(number) / f"{problem}.cpp").write_text(text)


def write_tests(folder: Path) -> None:
    """The sizes grow from 1 to 100,000, and one test in four has only negative numbers."""
    folder.mkdir(parents=True)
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
    """Each problem has the same tests. Every program is different, so none comes from the cache."""
    for number, problem in enumerate(PROBLEMS):
        write_programs(folder / "source", problem, number * STUDENTS)
        write_tests(folder / "data" / problem)
    own, records = timed([GRIDHOP, "test", "source", "--json"], folder)
    wait_for_the_header()
    again, _ = timed([GRIDHOP, "test", "source", "--json"], folder)
    loop, passes = timed(["bash", "-c", LOOP], folder)
    assert sum(json.loads(record)["passed"] for record in records) == len(passes) > 0
    print("| The contest | `gridhop test` | Shell loop | Share |\n|---|---|---|---|")
    for name, seconds in {"With an empty cache": own, "Marked again": again}.items():
        print(f"| {name} | {seconds:.1f} s | {loop:.1f} s | {seconds / loop:.0%} |")
