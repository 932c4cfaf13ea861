"""Time a full-size input from a format, beside the manual's Python generator for it."""

import io
import re
import time
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from statistics import median

from gridhop.formats.load import load_format
from gridhop.programs.running.timing import Stopwatch
from gridhop.stress import budgets
from gridhop.stress.generators.from_format import format_generator
from gridhop.stress.schedule import Attempt

SIZE = 200_000
MANUAL = Path(__file__).parent.parent / "docs" / "python-generators.md"
# Each has the number of its generator in the manual, and a format with its sizes fixed.
SHAPES = {
    "array": (0, f"N\nA_1 ... A_N\nN = {SIZE}\n1 <= A_i <= 10^9"),
    "tree": (
        3,
        f"N\nu_1 v_1\n...\nu_{{N-1}} v_{{N-1}}\nN = {SIZE}\n1 <= u_i, v_i <= N\n"
        "The graph is a tree",
    ),
    "simple graph": (
        4,
        f"N M\nu_1 v_1\n...\nu_M v_M\nN = {SIZE}\nM = {SIZE}\n1 <= u_i < v_i <= N\n"
        "The graph is simple",
    ),
}


def from_script(code) -> str:
    with redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    return printed.getvalue()


def from_format(generator, turn: int) -> str:
    [sample] = generator.generate(Attempt(turn * budgets.HUGE_EVERY, turn, budgets.HUGE), 60)
    return sample.text.decode()


def seconds(make) -> float:
    start = time.perf_counter()
    text = make()
    taken = time.perf_counter() - start
    assert len(text.split()) > SIZE, "the input is not of full size"
    return taken


def report(runs: int) -> None:
    scripts = re.findall(r"(?ms)^```python\n(.*?)^```", MANUAL.read_text(encoding="utf-8"))
    print("| Input of 200,000 | Format | Python generator | Ratio |\n|---|---|---|---|")
    for name, (number, text) in SHAPES.items():
        script = re.sub(r"(?m)^([nm]) = randint.*", rf"\1 = {SIZE}", scripts[number])
        code = compile(script, name, "exec")
        generator = format_generator(load_format(text), Stopwatch())
        from_format(generator, 1)  # This loads NumPy.
        pairs = [
            (seconds(partial(from_format, generator, turn)), seconds(partial(from_script, code)))
            for turn in range(1, runs + 1)
        ]
        own, other = map(median, zip(*pairs, strict=True))
        print(f"| {name} | {own * 1000:.0f} ms | {other * 1000:.0f} ms | {own / other:.2f} |")
