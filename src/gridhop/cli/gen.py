"""Write seeded test inputs, and with --out their answers."""

import argparse
import sys
from pathlib import Path

from gridhop.cli.files import write_test
from gridhop.cli.messages import Refusal, say
from gridhop.cli.options import add_seed, between
from gridhop.cli.problems import add_problem, suite_of
from gridhop.phrases import counted, quote

EXAMPLES = """\
  gridhop gen flea --list
  gridhop gen flea --group late --count 20
  gridhop gen puzzle --seed 7 --out tests"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("--list", action="store_true", help="list the groups")
    parser.add_argument(
        "--group", metavar="NAME", help="which group (default: random, or with --out every group)"
    )
    add_seed(parser)
    parser.add_argument(
        "--count", metavar="N", type=between(1, 10**7), help="cases a group, if it has so many"
    )
    parser.add_argument("--out", metavar="DIR", type=Path, help="write NAME.in and NAME.out here")


def run(args: argparse.Namespace) -> int:
    suite = suite_of(args.problem)
    groups = {group.name: group for group in suite.groups}
    if args.group is not None and args.group not in groups:
        raise Refusal(f"there is no group {quote(args.group)}; choose from {', '.join(groups)}")
    if args.list:
        for group in suite.groups:
            print(f"{group.name:<12}{group.tier:<9}{group.purpose}")
    elif args.out is None:
        sys.stdout.write(suite.write(groups[args.group or "random"].input(args.seed, args.count)))
    else:
        written = [
            write_test(args.out, name, suite.write(input), suite.expected(input))
            for group in ([groups[args.group]] if args.group else suite.groups)
            for name, input in group.files(args.seed, args.count).items()
        ]
        say(str(args.out), "note", f"wrote {counted(len(written), 'input')}, with answers")
    return 0
