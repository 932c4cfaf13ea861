"""Run the benchmarks, and print their figures as Markdown tables."""

import argparse
import compileall
import os
import tempfile
from pathlib import Path

import checking
import formats
import large_tests
import marking
import routes
import shortcuts
import speed
import stressing

# A child's peak memory starts at this process's, so the parts that make it grow come late.
PARTS = [
    "route",
    "solve",
    "untidy",
    "start",
    "exact",
    "check",
    "stress",
    "edit",
    "pace",
    "shortcuts",
    "format",
    "contest",
    "large",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run just this part")
    parser.add_argument("--flea", metavar="COMMAND", help="another baseline for the flea")
    parser.add_argument("--puzzle", metavar="COMMAND", help="another baseline for the puzzle")
    parser.add_argument("--runs", type=int, default=5, help="runs of each program (default: 5)")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each workload's size")
    parser.add_argument(
        "--boards",
        metavar="FILE",
        type=Path,
        action="append",
        help="route these boards: a header, then lines of id, optimal length and tiles, "
        "split by tabs; the goal is 0 1 2 ...",
    )
    parser.add_argument(
        "--programs", metavar="DIR", type=Path, help="check the programs in DIR/flea and DIR/puzzle"
    )
    parser.add_argument("--effort", default="1", help="passed to gridhop route")
    args = parser.parse_args()

    compileall.compile_dir(speed.PACKAGE, quiet=1)  # As an ordinary install would have.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        reports = {
            "solve": lambda: speed.report_solve(vars(args), args.runs, args.scale, folder),
            "untidy": lambda: speed.report_untidy(args.runs, args.scale, folder),
            "start": lambda: speed.report_start(args.runs, folder),
            "exact": speed.report_exact,
            "check": lambda: checking.report(args.programs, folder),
            "stress": lambda: stressing.report(folder),
            "edit": lambda: stressing.report_edit(args.runs, folder),
            "pace": lambda: stressing.report_pace(folder),
            "shortcuts": lambda: shortcuts.report(args.runs, folder),
            "format": lambda: formats.report(args.runs),
            "contest": lambda: marking.report(folder),
            "large": lambda: large_tests.report(args.runs, folder),
            "route": lambda: routes.report(args.boards, args.effort, folder),
        }
        for part in sorted(args.only or PARTS, key=PARTS.index):
            os.environ["GRIDHOP_CACHE"] = str(folder / f"cache-{part}")  # Each part starts cold.
            reports[part]()
            print(flush=True)


if __name__ == "__main__":
    main()
