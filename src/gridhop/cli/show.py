"""Draw one case, jump by jump or move by move."""

import argparse
import os
import sys

from gridhop.cli.inputs import add_file, name_of, reading
from gridhop.cli.messages import Refusal, say
from gridhop.cli.options import between
from gridhop.cli.pictures import add_output, print_picture, write_picture
from gridhop.cli.problems import add_problem, format_of, picture_of
from gridhop.phrases import counted
from gridhop.text import InputError

EXAMPLES = """\
  echo 10 2 3 3 2 | gridhop show flea
  gridhop show flea input.txt --case 4 -o case.svg
  gridhop show puzzle input.txt -o case.html"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    add_file(parser)
    parser.add_argument(
        "--case",
        metavar="N",
        type=between(1, sys.maxsize),
        default=1,
        help="which case, counted from 1 (default: 1)",
    )
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    name = name_of(args.file)
    chosen = error = None
    with reading(args.file) as source:
        try:
            for case in format_of(args.problem).cases(source):
                if source.cases == args.case:
                    chosen = case
        except InputError as found:
            error = found  # A good case before it is still drawn, as `solve` still answers it.
        if chosen is not None:
            title = f"{os.path.basename(name)}, case {args.case:,} of {source.cases:,}"
            picture = picture_of(args.problem, chosen)
            others = f"{counted(source.cases - 1, 'other case')}; --case N picks one"
            if args.output:
                write_picture(title, picture, args.output)
                say(str(args.output), "note", f"drew {title}")
            else:
                print_picture(title + f" ({others})" * (source.cases > 1), picture)
        if error:
            raise error
    if chosen is None:
        found_cases = counted(source.cases, "case")
        raise Refusal(f"there is no case {args.case:,}, as the input has {found_cases}", name)
    return 0
