"""`gridhop solve`."""

import argparse
import os
import sys

from gridhop.classics.solving.answering import solve
from gridhop.cli.classics.inputs import add_file, name_of, reading
from gridhop.cli.classics.table import add_problem, solver_of
from gridhop.cli.console import ignoring_closed_pipe
from gridhop.cli.progress import progress
from gridhop.i18n import N_, tr, tr_n
from gridhop.programs.running.timing import Status
from gridhop.system.own import shut_out_numpy_unless_it_fits

ABOUT = N_("Read a judge's input and print the judge's output.")
EXAMPLES = """\
  gridhop solve flea input.txt
  echo 10 2 3 3 2 | gridhop solve flea --json
  gridhop solve puzzle input.txt --strict"""
FOOTNOTE = N_("Limits: 1,000 digits a number, 256 MiB a case.")


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    add_file(parser)
    add = parser.add_argument
    add("--json", action="store_true", help=tr("print one JSON object a case"))
    add("--strict", action="store_true", help=tr("refuse whatever the original statement forbids"))


def run(args: argparse.Namespace) -> int:
    shut_out_numpy_unless_it_fits()
    problem, name = solver_of(args.problem), name_of(args.file)
    with ignoring_closed_pipe(), reading(args.file, strict=args.strict) as scanner:
        size = 0 if args.file == "-" else os.path.getsize(args.file)

        def status() -> Status:
            cases, done = scanner.cases, scanner.bytes_read - len(scanner.buffered())
            label = tr_n("{file}: {count:,} case", "{file}: {count:,} cases", cases, file=name)
            return label, done / size if size else None

        is_typed = args.file == "-" and sys.stdin.isatty()
        with progress(status, delay=1, wanted=not (is_typed or sys.stdout.isatty())):
            solve(problem, scanner, sys.stdout.buffer.write, args.json)
    return 0
