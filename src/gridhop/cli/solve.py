"""Read a judge's input and print the judge's output."""

import argparse
import os
import sys

from gridhop.cli.inputs import add_file, name_of, reading
from gridhop.cli.problems import add_problem, format_of
from gridhop.cli.progress import Status, progress
from gridhop.phrases import counted
from gridhop.solving import judge_output
from gridhop.text import MAX_CASE_BYTES, MAX_DIGITS

EXAMPLES = f"""\
  gridhop solve flea input.txt
  echo 10 2 3 3 2 | gridhop solve flea --json
  gridhop solve puzzle input.txt --strict

Limits: {MAX_DIGITS:,} digits a number, {MAX_CASE_BYTES >> 20} MiB a case."""


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    add_file(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a case")
    parser.add_argument(
        "--strict", action="store_true", help="refuse whatever the original statement forbids"
    )


def run(args: argparse.Namespace) -> int:
    problem = format_of(args.problem)
    with reading(args.file, strict=args.strict) as source:
        size = 0 if args.file == "-" else os.path.getsize(args.file)

        def status() -> Status:
            done = source.bytes_read - len(source.at_hand())
            label = f"{name_of(args.file)}: {counted(source.cases, 'case')}"
            return label, done / size if size else None

        is_typed = args.file == "-" and sys.stdin.isatty()
        with progress(status, delay=1, wanted=not (is_typed or sys.stdout.isatty())):
            if args.json:
                import json

                for case in problem.cases(source):
                    print(json.dumps({"case": source.cases} | problem.record(problem.answer(case))))
            else:
                sys.stdout.buffer.writelines(judge_output(problem, source))
    return 0
