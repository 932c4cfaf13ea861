"""`gridhop export`."""

import argparse
import os
import re
from pathlib import Path

from gridhop.classics.export import fps, icpc, numbered
from gridhop.classics.export.archive import zipped
from gridhop.cli.arguments import add_seed, seed_of
from gridhop.cli.classics.table import add_problem, suite_of
from gridhop.cli.console import Refusal, say
from gridhop.cli.files import staged, write_file
from gridhop.i18n import N_, tr, tr_n
from gridhop.i18n.quoting import quote

ABOUT = N_("Write a problem in a form that a judge can import.")
EXAMPLES = """\
  gridhop export flea flea
  gridhop export puzzle puzzle.zip --seed 2718
  gridhop export puzzle data.zip --format numbered
  gridhop export puzzle puzzle.xml"""
FOOTNOTE = N_(
    "icpc suits DOMjudge, Kattis and Hydro; numbered, Luogu and most others; fps, HUSTOJ and QDUOJ."
)

_TREES = {"icpc": icpc.files, "numbered": numbered.files}


def configure(parser: argparse.ArgumentParser) -> None:
    add_problem(parser)
    add = parser.add_argument
    add("out", metavar="OUT", type=Path, help=tr("a new or empty folder, or a new .zip or .xml"))
    about = tr("default: fps for a name that ends in .xml, or else icpc")
    add("--format", choices=[*_TREES, "fps"], help=about)
    add_seed(parser)


def run(args: argparse.Namespace) -> int:
    out: Path = args.out
    suite, is_zip = suite_of(args.problem), out.suffix.lower() == ".zip"
    format = args.format or ("fps" if out.suffix.lower() == ".xml" else "icpc")
    is_file = is_zip or format == "fps"
    if out.exists() and (is_file or not out.is_dir()):
        raise Refusal(tr("this exists already; remove it, or choose another name"), str(out))
    if out.is_dir() and any(out.iterdir()):
        raise Refusal(tr("this folder is not empty; choose a new or empty one"), str(out))

    if format == "fps":
        files = {f"{args.problem}.xml": fps.document(args.problem, suite, seed_of(args))}
    else:
        files = _TREES[format](args.problem, suite, seed_of(args))
    out.parent.mkdir(parents=True, exist_ok=True)
    if is_file:
        write_file(out, zipped(files) if is_zip else "".join(files.values()).encode())
    else:
        with staged(out) as draft:
            for path, text in files.items():
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                (draft / path).write_bytes(text.encode())

    name = out.stem if is_zip else Path(os.path.abspath(out)).name
    if format != "icpc":
        say(str(out), "note", tr(suite.lenient_judge))
    elif not re.fullmatch("[a-z0-9]+", name):
        message = N_(
            "the format wants a name of lower-case letters and digits, not {name}; "
            "rename it, to {problem} for example"
        )
        say(str(out), "warning", tr(message, name=quote(name), problem=args.problem))
    say(str(out), "note", tr_n("wrote {count:,} file", "wrote {count:,} files", len(files)))
    return 0
