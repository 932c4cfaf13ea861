"""Write an ICPC problem package, for DOMjudge or Kattis, as a folder or a .zip."""

import argparse
import os
import re
from pathlib import Path

from gridhop.cli.files import staged, write_file
from gridhop.cli.messages import Refusal, say
from gridhop.cli.options import add_seed
from gridhop.cli.problems import add_problem, suite_of
from gridhop.judge.export import package, zipped
from gridhop.phrases import counted, quote

EXAMPLES = """\
  gridhop export flea flea
  gridhop export puzzle puzzle.zip --seed 2718"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument(
        "out", metavar="OUT", type=Path, help="a new or empty folder, or a new .zip"
    )
    add_seed(parser)


def run(args: argparse.Namespace) -> int:
    out: Path = args.out
    is_zip = out.suffix.lower() == ".zip"
    if out.exists() and (is_zip or not out.is_dir()):
        raise Refusal("this exists already; remove it, or choose another name", str(out))
    if out.is_dir() and any(out.iterdir()):
        raise Refusal("this folder is not empty; choose a new or empty one", str(out))

    files = package(args.problem, suite_of(args.problem), args.seed)
    out.parent.mkdir(parents=True, exist_ok=True)
    if is_zip:
        write_file(out, zipped(files))
    else:
        with staged(out) as draft:
            for path, text in files.items():
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                (draft / path).write_bytes(text.encode())
    name = out.stem if is_zip else Path(os.path.abspath(out)).name
    if not re.fullmatch("[a-z0-9]+", name):
        message = f"the format wants a name of lower-case letters and digits, not {quote(name)}"
        say(str(out), "warning", f"{message}; rename it, to {args.problem} for example")
    say(str(out), "note", f"wrote {counted(len(files), 'file')}")
    return 0
