"""`gridhop gen`."""

import argparse
import sys
from itertools import zip_longest
from pathlib import Path
from typing import Any, get_args

from gridhop.classics.check.classic import Input, Tier
from gridhop.cli.arguments import add_seed, between, seed_of
from gridhop.cli.classics.table import add_problem, suite_of
from gridhop.cli.console import Refusal, ignoring_closed_pipe, say
from gridhop.cli.files import write_test
from gridhop.i18n import N_, tr, tr_n
from gridhop.i18n.quoting import quote

ABOUT = N_("Write seeded test inputs, and with --out their answers.")
EXAMPLES = """\
  gridhop gen flea --list
  gridhop gen flea --group late --count 20
  gridhop gen puzzle --seed 7 --tier likely --out tests"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    add = parser.add_argument
    add("--list", action="store_true", help=tr("list the groups"))
    about = tr("which group (default: random, or with --out every group)")
    add("--group", metavar="NAME", help=about)
    add("--tier", choices=get_args(Tier), help=tr("use only the groups of this tier"))
    add_seed(parser)
    add("--count", metavar="N", type=between(1, 10**7), help=tr("cases a group, if it has so many"))
    add("--out", metavar="DIR", type=Path, help=tr("write NAME.in and NAME.out here"))


def run(args: argparse.Namespace) -> int:
    suite = suite_of(args.problem)
    groups = {group.name: group for group in suite.groups if args.tier in (None, group.tier)}
    if args.group is not None and args.group not in groups:
        message = N_("there is no group {name}; choose from {groups}")
        raise Refusal(tr(message, name=quote(args.group), groups=", ".join(groups)))
    if args.list:
        with ignoring_closed_pipe():
            for group in groups.values():
                print(f"{group.name:<12}{group.tier:<9}{tr(group.purpose)}")
    elif args.out is None:
        name = args.group or "random"
        chosen = [groups[name]] if name in groups else groups.values()
        inputs = [group.input(seed_of(args), args.count) for group in chosen]
        text = suite.write(_mixed(inputs, args.count or suite.limits["max_cases"]))
        with ignoring_closed_pipe():
            sys.stdout.write(text)
    else:
        written = [
            write_test(args.out, name, suite.write(input).encode(), suite.expected(input).encode())
            for group in ([groups[args.group]] if args.group else groups.values())
            for name, input in group.files(seed_of(args), args.count).items()
        ]
        count = len(written)
        note = tr_n(
            "wrote {count:,} input, with answers", "wrote {count:,} inputs, with answers", count
        )
        say(str(args.out), "note", note)
    return 0


def _mixed(inputs: list[Input[Any]], most: int) -> Input[Any]:
    """Take a case from each input in turn."""
    turns = zip_longest(*(input.cases for input in inputs))
    return inputs[0].of([case for turn in turns for case in turn if case is not None][:most])
