"""Measure each mechanism that only buys speed, beside the same command with it switched off."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from stressing import CPP_SOLUTION, SMALL_CPP_GENERATOR, SMALL_GENERATOR, wait_for_the_header

NO_SHORT_HEADER = "from gridhop.programs.caching import trimmed; trimmed.flags_for = lambda *_: []"
NO_NATIVE_FORKS = "from gridhop.system import measured; measured.CAN_PRELOAD = False"
NO_LATE_FORKS = "import gridhop.programs.languages.python_forks as forks; forks._SLOW_SECONDS = 99"
FILES = {
    "wrong.cpp": CPP_SOLUTION.replace("FIRST", "0"),
    "right.cpp": CPP_SOLUTION.replace("FIRST", "LLONG_MIN"),
    "gen.cpp": SMALL_CPP_GENERATOR,
    "gen.py": SMALL_GENERATOR,
    "table.py": "f = [1]\nfor i in range(1, 10**6):\n    f.append(f[-1] * i % 998244353)\n"
    "print(f[int(input())])",
}


def stress(switch: str, folder: Path, *arguments: str) -> tuple[float, int]:
    """The seconds and the number of inputs."""
    code = f"{switch}\nfrom gridhop.cli import run; run()"
    start = time.perf_counter()
    command = [sys.executable, "-c", code, "stress", *arguments, "--json", "--seconds", "5"]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    if done.returncode > 1 or not done.stdout:
        sys.exit(done.stderr.decode())
    return time.perf_counter() - start, json.loads(done.stdout)["inputs"]


def report(runs: int, folder: Path) -> None:
    for name, text in FILES.items():
        (folder / name).write_text(text)
    cache = os.environ["GRIDHOP_CACHE"]

    def first_run(switch: str) -> float:
        os.environ["GRIDHOP_CACHE"] = "off"
        seconds, _ = stress(switch, folder, "wrong.cpp", "right.cpp", "gen.py")
        os.environ["GRIDHOP_CACHE"] = cache
        return seconds

    def cpp_inputs(switch: str) -> float:
        return stress(switch, folder, "right.cpp", "right.cpp", "gen.cpp")[1]

    def python_inputs(switch: str) -> float:
        return stress(switch, folder, "table.py", "table.py", "gen.py")[1]

    cpp_inputs("")  # This fills the cache.
    wait_for_the_header()
    print("| Mechanism | Measure | With it | Without it | Ratio |\n|---|---|---|---|---|")
    for name, unit, measure, switch in [
        ("The shorter header", "Seconds to a failure", first_run, NO_SHORT_HEADER),
        ("Forks of C and C++", "Inputs in 5 s", cpp_inputs, NO_NATIVE_FORKS),
        ("Forks at Python's first read", "Inputs in 5 s", python_inputs, NO_LATE_FORKS),
    ]:
        rounds = [(measure(""), measure(switch)) for _ in range(runs)]
        on, off = (median(figures) for figures in zip(*rounds, strict=True))
        ratio = median(a / b for a, b in rounds)
        print(f"| {name} | {unit} | {on:,.4g} | {off:,.4g} | {ratio:.2f}x |", flush=True)
