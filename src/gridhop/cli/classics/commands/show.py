"""`gridhop show`."""

import argparse
import os
import sys

from gridhop.classics.solving.scanner import InputError
from gridhop.cli.arguments import between
from gridhop.cli.classics.inputs import add_file, name_of, reading
from gridhop.cli.classics.pictures import add_output, print_picture, write_picture
from gridhop.cli.classics.table import add_problem, picture_of, solver_of
from gridhop.cli.console import Refusal, ignoring_closed_pipe, say
from gridhop.i18n import N_, tr, tr_n

ABOUT = N_("Draw one case, jump by jump or move by move.")
EXAMPLES = """\
  echo 10 2 3 3 2 | gridhop show flea
  gridhop show flea input.txt --case 4 -o case.svg
  gridhop show puzzle input.txt -o case.html"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    add_file(parser)
    about = tr("which case, counted from 1 (default: 1)")
    parser.add_argument("--case", metavar="N", type=between(1, sys.maxsize), default=1, help=about)
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    chosen = error = None
    with reading(args.file) as scanner:
        try:
            for case in solver_of(args.problem).cases(scanner):
                if scanner.cases == args.case:
                    chosen = case
        except InputError as found:
            error = found  # A good case before it is still drawn, as `solve` still answers it.
        if chosen is not None:
            with ignoring_closed_pipe():
                _draw(args, chosen, scanner.cases)
        if error:
            raise error
    if chosen is None:
        message = tr_n(
            "there is no case {number:,}, as the input has {count:,} case",
            "there is no case {number:,}, as the input has {count:,} cases",
            scanner.cases,
            number=args.case,
        )
        raise Refusal(message, name_of(args.file))
    return 0


def _draw(args: argparse.Namespace, case: object, cases: int) -> None:
    picture = picture_of(args.problem, case)
    place = {"file": os.path.basename(name_of(args.file)), "number": args.case, "cases": cases}
    title = tr("{file}, case {number:,} of {cases:,}", **place)
    if args.output:
        write_picture(title, picture, args.output, [args.file])
        say(str(args.output), "note", tr("drew {file}, case {number:,} of {cases:,}", **place))
        return
    if cases > 1:
        title = tr_n(
            "{file}, case {number:,} of {cases:,} ({count:,} other case; --case N picks one)",
            "{file}, case {number:,} of {cases:,} ({count:,} other cases; --case N picks one)",
            cases - 1,
            **place,
        )
    print_picture(title, picture)
